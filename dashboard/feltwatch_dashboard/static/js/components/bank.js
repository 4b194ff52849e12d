// The dialogs where money comes in and goes out.

import { act } from "../lib/api.js";
import { h, quietText } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { countingSheet } from "./counting.js";
import { amountField, openForm, tick } from "./forms.js";

/** @import { PublicLedger, DealerState, Standing } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @typedef {DealerState | PublicLedger} Night */

/**
 * It offers the usual amount, to everyone at first and then to whoever has run out.
 * @param {Night} state
 * @param {{ missed?: boolean, player?: number }} which a `missed` buy-in was made earlier and never entered
 */
export function openBuyIn(state, { missed = false, player } = {}) {
  const firstRound = state.ledger.every((row) => !row.bought);
  /** @param {Standing} row */
  const offered = (row) => (player ? row.player === player : !missed && (firstRound || row.stack === 0));
  const content = [
    amountField("Amount each", "amount", typed(state.cash_box.usual_buy_in, state.stakes.currency)),
    h(
      "div",
      { class: "ticks" },
      state.ledger.map((row) => tick(row.name, "player", offered(row), row.player)),
    ),
    h("hr"),
    tick("Paid in cash now (otherwise it goes on the tab)", "paid", true),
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
 * @param {Night} state
 * @param {Standing[]} rows
 * @param {{ title?: string, verb?: string, more?: Child, after?: () => unknown }} leaving
 */
export function openCashOut(state, rows, { title = "Cash out", verb = "Cash out", more, after } = {}) {
  const inFront = rows.map((row) => ({ ...row, amount: row.stack && Math.max(0, row.stack - row.in_pot) }));
  const everyone = state.ledger.every((row) => !row.holds_chips || rows.some((own) => own.player === row.player));
  const sheet = countingSheet(state, inFront, everyone);
  const content = [
    quietText(
      "Count the chips, and enter 0 for none. Sums work: 40+9.25.",
      rows.length > 1 && " Leave blank anyone who plays on.",
    ),
    sheet.element,
    tick("Paid in cash now (otherwise it goes on the tab)", "paid", false),
    more,
  ];
  openForm(title, verb, content, async (data, request) => {
    const amounts = Object.fromEntries(Object.entries(sheet.typed()).filter(([, text]) => text.trim()));
    const done = await act({ do: "cash-out", amounts, paid: data.has("paid"), session: state.session }, null, request);
    if (done) await after?.();
    return done;
  });
}

/**
 * @param {Night} state
 * @param {{ player: number, name: string, amount: number }} stack
 */
export function openCount(state, stack) {
  const sheet = countingSheet(state, [stack], false);
  const content = [
    sheet.element,
    quietText("During a hand, give what they began it with. A rebuy since then is added."),
  ];
  openForm("Count a stack", "Save", content, (_, request) =>
    act({ do: "count", player: stack.player, amount: sheet.typed()[stack.player] }, null, request),
  );
}
