// The dialogs where money comes in and goes out.

import { act } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { amountField, openForm, tick } from "./forms.js";

/** @import { Currency, PublicLedger, PublicState, Standing } from "../api.d.ts" */

/**
 * A `missed` buy-in was made earlier and never entered.
 * @param {PublicState | PublicLedger} state
 */
export function openBuyIn(state, missed = false) {
  const firstRound = !missed && state.ledger.every((row) => !row.bought);
  const content = [
    amountField("Amount each", "amount"),
    h(
      "div",
      { class: "ticks" },
      state.ledger.map((row) => tick(row.name, "player", firstRound, row.player)),
    ),
    h("hr"),
    tick("Paid now (otherwise it is owed)", "paid", true),
  ];
  openForm(missed ? "A buy-in was missed" : "Buy in or rebuy", "Buy in", content, (data, request) => {
    const entry = {
      players: data.getAll("player").map(Number),
      amount: data.get("amount") ?? "",
      paid: data.has("paid"),
    };
    return act({ do: "buy-in", ...entry, missed, session: state.session }, null, request);
  });
}

/**
 * @param {PublicState | PublicLedger} state
 * @param {Standing[]} rows
 */
export function openCashOut(state, rows) {
  const { currency } = state.stakes;
  const fields = rows.map((row) =>
    amountField(row.name, String(row.player), typed(row.stack && Math.max(0, row.stack), currency)),
  );
  const content = [
    h("p", { class: "quiet" }, "Count each player's chips, and enter 0 for none. Leave blank anyone who plays on."),
    h("div", { class: "fields" }, fields),
    tick("Paid now (otherwise it is owed)", "paid", false),
  ];
  openForm("Cash out", "Cash out", content, (data, request) => {
    const amounts = Object.fromEntries([...data].filter(([name, value]) => name !== "paid" && value.trim()));
    return act({ do: "cash-out", amounts, paid: data.has("paid") }, null, request);
  });
}

/**
 * @param {number} player
 * @param {string} name
 * @param {number} stack
 * @param {Currency} currency
 */
export function openCount(player, name, stack, currency) {
  const content = [
    amountField(`${name}'s chips`, "amount", typed(stack, currency)),
    h("p", { class: "quiet" }, "During a hand, give what they began it with."),
  ];
  openForm("Count a stack", "Save", content, (data, request) =>
    act({ do: "count", player, amount: data.get("amount") ?? "" }, null, request),
  );
}
