// The list of money in and out, and the dialog that corrects a line of it.

import { act } from "../lib/api.js";
import { button, byId, dated, h, isDealer } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { amountField, formValues, openForm, radioButtons, tick } from "./forms.js";
import { fittedTable } from "./table_panel.js";

/** @import { BankLineView, PublicLedger } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @type {Record<BankLineView["kind"], string>} */
const KINDS = {
  "buy-in": "Buy-in",
  "missed-buy-in": "Missed buy-in",
  "cash-out": "Cash-out",
  count: "Stack counted",
  adjustment: "Share of the difference",
  payment: "Payment",
  rake: "Rake",
  fee: "House fee",
  cost: "Shared cost",
  "side-bet": "Side bet, on the tab",
  "side-bet-in-chips": "Side bet, in chips",
  "amendment-in-chips": "Chips for an amended hand",
};

/** @param {BankLineView} entry */
const partiesOf = ({ name, to }) => (to ? `${name} to ${to}` : name);

/**
 * Correcting an entry leaves its cash alone unless the host says otherwise, so they are asked, with no answer ticked.
 * @param {PublicLedger} state
 * @param {BankLineView} entry
 */
function openEntry(state, entry) {
  const { currency } = state.stakes;
  const [amount, cash] = [typed(entry.amount, currency), typed(entry.cash || null, currency)];
  const handed = `${entry.name} ${entry.kind === "cash-out" ? "was paid" : "paid"}`;
  const answers = {
    stands: [`Yes, ${handed} ${money(entry.cash ?? 0, currency)}`, "Any difference goes on the tab."],
    follows: ["No, the cash was entered wrongly too", "It is corrected along with the entry."],
  };
  const question = h(
    "fieldset",
    { class: "choices", hidden: true, disabled: true },
    h("legend", {}, "Did that cash really change hands?"),
    radioButtons("really", answers, ""),
  );
  for (const radio of question.querySelectorAll("input")) radio.required = true;
  const content = [
    h(
      "div",
      { class: "fields" },
      entry.kind !== "adjustment" && amountField("Amount", "amount", amount),
      entry.cash !== null && amountField("Cash handed over at the time", "cash", cash),
    ),
    tick("Strike it out", "struck", entry.struck),
    question,
  ];
  const form = openForm(`${KINDS[entry.kind]}: ${partiesOf(entry)}`, "Save", content, (data, request) => {
    const [struck, follows] = [data.has("struck"), data.get("really") === "follows"];
    const change = {
      amount: data.get("amount"),
      struck,
      cash: follows ? (struck ? "" : data.get("amount")) : data.get("cash"),
    };
    return act({ do: "change-entry", entry: entry.entry, session: state.session, ...change }, null, request);
  });
  form.addEventListener("input", () => {
    const data = formValues(form);
    const isCorrected = data.get("amount") !== amount || (data.has("struck") && !entry.struck);
    question.hidden = question.disabled = !(entry.cash && isCorrected && data.get("cash") === cash);
  });
}

export function unfoldEntries() {
  const fold = byId("entries", HTMLDetailsElement);
  fold.open = true;
  fold.scrollIntoView();
}

/** @param {PublicLedger} state */
export function entriesTable(state) {
  /** @param {number} amount */
  const write = (amount) => money(amount, state.stakes.currency);
  /** @param {BankLineView} entry */
  const sharing = ({ kind, among }) =>
    among.length > 0 &&
    h(
      "span",
      { class: "quiet", title: among.join(", ") },
      kind === "fee" ? ` from each of ${among.length}` : ` among ${among.length}`,
    );
  /** @type {Record<string, (entry: BankLineView) => Child>} */
  const columns = {
    Player: (entry) => [h("bdi", {}, entry.name), entry.to && [" to ", h("bdi", {}, entry.to)]],
    Entry: (entry) => [
      entry.note && entry.kind === "cost"
        ? h("bdi", {}, entry.note)
        : [KINDS[entry.kind], entry.note && [": ", h("bdi", {}, entry.note)]],
      sharing(entry),
    ],
    Time: (entry) => dated(entry.time, state.entries[0].time),
    Amount: (entry) => [entry.was !== null && [h("s", { class: "quiet" }, write(entry.was)), " "], write(entry.amount)],
    "In cash": (entry) => Boolean(entry.cash) && h("span", { class: "stands" }, write(entry.cash ?? 0)),
    "": (entry) =>
      isDealer &&
      button("Change", () => openEntry(state, entry), {
        "aria-label": `Change: ${KINDS[entry.kind]}, ${partiesOf(entry)}`,
        "data-key": `entry${entry.entry}`,
      }),
  };
  return fittedTable("Money in and out", state.entries.toReversed(), columns, (entry) => entry.struck && "struck");
}
