// The list of money in and out, and the dialog that corrects a line of it.

import { act } from "../lib/api.js";
import { button, dated, h, isDealer, quietText } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { amountField, openForm, tick } from "./forms.js";
import { tablePanel } from "./table_panel.js";

/** @import { BankLineView, PublicLedger } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @type {Record<BankLineView["kind"], string>} */
const KINDS = {
  "buy-in": "Buy-in",
  "missed-buy-in": "Missed buy-in",
  "cash-out": "Cash-out",
  count: "Stack counted",
  adjustment: "Difference",
  payment: "Payment",
  rake: "Rake",
  fee: "House fee",
  cost: "Shared cost",
};

/** @param {BankLineView} entry */
const mayBeCash = (entry) => ["buy-in", "missed-buy-in", "cash-out"].includes(entry.kind);

/**
 * @param {PublicLedger} state
 * @param {BankLineView} entry
 */
function openEntry(state, entry) {
  const asksPaid = mayBeCash(entry) && !entry.covered;
  const content = [
    entry.kind !== "adjustment" && amountField("Amount", "amount", typed(entry.amount, state.stakes.currency)),
    asksPaid && tick("Paid in cash at the time (otherwise it is on the tab)", "paid", entry.paid),
    mayBeCash(entry) && entry.covered && quietText(`It went on the tab, where ${entry.name} has since settled up.`),
    tick("Strike it out", "struck", entry.struck),
  ];
  openForm(`${KINDS[entry.kind]}: ${entry.name}`, "Save", content, (data, request) => {
    const change = { amount: data.get("amount"), paid: asksPaid ? data.has("paid") : null, struck: data.has("struck") };
    return act({ do: "change-entry", entry: entry.entry, session: state.session, ...change }, null, request);
  });
}

/** @param {PublicLedger} state */
export function entriesPanel(state) {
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
    Entry: (entry) => [entry.note ? h("bdi", {}, entry.note) : KINDS[entry.kind], sharing(entry)],
    Time: (entry) => dated(entry.time, state.entries[0].time),
    Amount: (entry) => [entry.was !== null && [h("s", { class: "quiet" }, write(entry.was)), " "], write(entry.amount)],
    Paid: (entry) =>
      entry.kind !== "count" &&
      entry.amount !== 0 &&
      (entry.paid ? "Paid" : h("span", { class: "quiet" }, "On the tab")),
    "": (entry) =>
      isDealer &&
      button("Change", () => openEntry(state, entry), {
        "aria-label": `Change: ${KINDS[entry.kind]}, ${entry.name}`,
        "data-key": `entry${entry.entry}`,
      }),
  };
  return tablePanel("Money in and out", state.entries.toReversed(), columns, (entry) => entry.struck && "struck");
}
