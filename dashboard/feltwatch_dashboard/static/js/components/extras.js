// The dialogs for money beside the poker: a rake, a house fee, a shared cost, and a payment of any size.

import { act } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { amountField, labelled, openForm, selectField, tick } from "./forms.js";

/** @import { AddExtra, PublicLedger } from "../api.d.ts" */

export const BANK = 0; // stands where a player's id would
const WORDS = {
  rake: ["Rake", "Taken from the pots", "It goes to"],
  fee: ["House fee", "From each player", "It goes to"],
  cost: ["Shared cost", "In all", "Paid by"],
};

/** @param {PublicLedger} state */
const parties = (state) => [[BANK, "The bank"], ...state.ledger.map((row) => [row.player, row.name])];

/**
 * @param {PublicLedger} state
 * @param {AddExtra["kind"]} kind
 * @param {number | null} amount
 */
export function openExtra(state, kind, amount = null) {
  const [title, howMuch, whose] = WORDS[kind];
  const note = labelled("What for", h("input", { name: "note", maxlength: 40, placeholder: "Pizza" }));
  const content = [
    h(
      "div",
      { class: "fields" },
      amountField(howMuch, "amount", typed(amount, state.stakes.currency)),
      selectField(whose, "to", parties(state), state.banker),
      kind === "cost" && note,
    ),
    kind !== "rake" &&
      h(
        "div",
        { class: "ticks", role: "group", "aria-label": "Who pays it" },
        state.ledger.map((row) => tick(row.name, "among", true, row.player)),
      ),
  ];
  openForm(title, "Add it", content, (data, request) => {
    const who = { to: Number(data.get("to")), among: data.getAll("among").map(Number) };
    const what = { kind, amount: data.get("amount") ?? "", note: data.get("note") ?? "" };
    return act({ do: "extra", ...what, ...who, session: state.session }, null, request);
  });
}

/** @param {PublicLedger} state */
export function openPayment(state) {
  const listed = state.settlement.payments.flatMap((row) => [
    [row.payer, row.payer_name],
    [row.payee, row.payee_name],
  ]);
  const choices = [...parties(state), ...listed].filter(
    ([party], n, all) => all.findIndex(([other]) => other === party) === n,
  );
  const next = state.settlement.payments.find((payment) => !payment.paid);
  const fields = [
    selectField("From", "payer", choices, next?.payer),
    selectField("To", "payee", choices, next?.payee),
    amountField("Amount", "amount"),
  ];
  openForm("Another payment", "It was paid", h("div", { class: "fields" }, fields), (data, request) => {
    const who = { payer: Number(data.get("payer")), payee: Number(data.get("payee")) };
    return act({ do: "payment", ...who, amount: data.get("amount") ?? "", session: state.session }, null, request);
  });
}
