// The dialogs for money beside the poker: a rake, a house fee, a shared cost and a side bet.

import { act } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { amountField, labelled, openForm, selectField, tick } from "./forms.js";
import { BANK } from "./payments.js";

/** @import { AddExtra, PublicLedger } from "../api.d.ts" */
/** @import { Night } from "./bank.js" */

const WORDS = {
  rake: ["Rake", "Taken from the pots", "It goes to"],
  fee: ["House fee", "From each player", "It goes to"],
  cost: ["Shared cost", "In all", "Paid by"],
};

/** @param {PublicLedger} state */
const parties = (state) => [[BANK, "The bank"], ...state.ledger.map((row) => [row.player, row.name])];

/** @param {string} placeholder */
const noteField = (placeholder) => labelled("What for", h("input", { name: "note", maxlength: 40, placeholder }));

/**
 * @param {PublicLedger} state
 * @param {AddExtra["kind"]} kind
 * @param {number | null} amount
 */
export function openExtra(state, kind, amount = null) {
  const [title, howMuch, whose] = WORDS[kind];
  const anyBought = state.ledger.some((row) => row.bought);
  const content = [
    h(
      "div",
      { class: "fields" },
      amountField(howMuch, "amount", typed(amount, state.stakes.currency)),
      selectField(whose, "to", parties(state), state.banker),
      kind === "cost" && noteField("Pizza"),
    ),
    kind !== "rake" &&
      h(
        "div",
        { class: "ticks", role: "group", "aria-label": "Who pays it" },
        state.ledger.map((row) =>
          tick(row.name, "among", anyBought ? row.bought > 0 : row.is_playing || !state.open, row.player),
        ),
      ),
  ];
  openForm(title, "Add it", content, (data, request) => {
    const who = { to: Number(data.get("to")), among: data.getAll("among").map(Number) };
    const what = { kind, amount: data.get("amount") ?? "", note: data.get("note") ?? "" };
    return act({ do: "extra", ...what, ...who, session: state.session }, null, request);
  });
}

/** @param {Night} state */
export function openSideBet(state) {
  const players = state.ledger.map((row) => [row.player, row.name]);
  const [loser, winner] = state.ledger.filter((row) => row.is_playing || row.bought).map((row) => row.player);
  const hasChips = state.ledger.filter((row) => row.holds_chips).length > 1;
  const content = [
    h(
      "div",
      { class: "fields" },
      selectField("Lost by", "loser", players, loser),
      selectField("Won by", "winner", players, winner),
    ),
    h("div", { class: "fields" }, amountField("Amount", "amount"), noteField("Red or black")),
    hasChips && tick("Paid in chips now (otherwise it goes on the tab)", "in_chips", true),
  ];
  openForm("Side bet", "Add it", content, (data, request) => {
    const who = { loser: Number(data.get("loser")), winner: Number(data.get("winner")) };
    const what = { amount: data.get("amount") ?? "", note: data.get("note") ?? "", in_chips: data.has("in_chips") };
    return act({ do: "side-bet", ...who, ...what, session: state.session }, null, request);
  });
}
