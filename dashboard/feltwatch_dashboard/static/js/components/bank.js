// The dialogs where money comes in and goes out.

import { act, ask } from "../lib/api.js";
import { closeDialog, h, present, quietText, toast } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { countingSheet } from "./counting.js";
import { amountField, formValues, openForm, tick } from "./forms.js";
import { openLeaving } from "./payments.js";

/** @import { PublicLedger, DealerState, Standing } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @typedef {DealerState | PublicLedger} Night */

/**
 * It offers the usual amount, to everyone who is playing at first and then to whoever has run out. It is in cash only
 * if that is how those players last bought in.
 * @param {Night} state
 * @param {{ missed?: boolean, player?: number }} which a `missed` buy-in was made earlier and never entered
 */
export function openBuyIn(state, { missed = false, player } = {}) {
  const firstRound = state.ledger.every((row) => !row.bought);
  /** @param {Standing} row */
  const offered = (row) =>
    player
      ? row.player === player
      : !missed && row.is_playing && !row.is_in_a_tournament && (firstRound || row.stack === 0);
  /** @param {Standing[]} buyers */
  const inCash = (buyers) => (buyers.length ? buyers : state.ledger).every((row) => row.pays_cash);
  const ticks = h(
    "div",
    { class: "ticks" },
    state.ledger.map((row) => tick(row.name, "player", offered(row), row.player)),
  );
  const paid = tick("Paid in cash now (otherwise it goes on the tab)", "paid", inCash(state.ledger.filter(offered)));
  const content = [
    amountField("Amount each", "amount", typed(state.cash_box.usual_buy_in, state.stakes.currency)),
    ticks,
    h("hr"),
    paid,
  ];
  /** @param {URLSearchParams} data */
  const buyers = (data) => data.getAll("player").map(Number);
  const form = openForm(missed ? "A buy-in was missed" : "Buy in or rebuy", "Buy in", content, (data, request) => {
    const entry = { players: buyers(data), amount: data.get("amount") ?? "", paid: data.has("paid") };
    return act({ do: "buy-in", ...entry, missed, session: state.session }, null, request);
  });
  ticks.onchange = () => {
    const ticked = buyers(formValues(form));
    present(paid.querySelector("input")).checked = inCash(state.ledger.filter((row) => ticked.includes(row.player)));
  };
  paid.onchange = () => {
    ticks.onchange = null; // the host has said
  };
}

/** @param {Standing} row */
const inFront = (row) => row.stack && Math.max(0, row.stack - row.in_pot);

/**
 * If a stack changes while it is open, sending it is refused, and it opens again with that stack as it now is.
 * @param {Night} state
 * @param {Standing[]} rows
 * @param {{ title?: string, verb?: string, more?: Child, after?: () => unknown, last?: () => unknown }} leaving
 *   `after` is called once they have cashed out, and `last` once they have been told what they owe
 * @param {{ texts: Record<string, string>, paid: boolean }} kept what was entered before it opened again
 */
export function openCashOut(state, rows, leaving = {}, kept = { texts: {}, paid: false }) {
  const { title = "Cash out", verb = "Cash out", more, after, last } = leaving;
  const stacks = rows.map((row) => ({ ...row, amount: inFront(row), text: kept.texts[row.player] }));
  const shown = Object.fromEntries(stacks.flatMap(({ player, amount }) => (amount === null ? [] : [[player, amount]])));
  const everyone = state.ledger.every((row) => !row.holds_chips || rows.some((own) => own.player === row.player));
  const sheet = countingSheet(state, stacks, everyone);
  const content = [
    quietText(
      "Count the chips, and enter 0 for none. Sums work: 40+15.",
      rows.length > 1 && " Leave blank anyone who plays on.",
    ),
    sheet.element,
    tick("Paid in cash now by the bank (otherwise it goes on the tab)", "paid", kept.paid),
    rows.length === 1 &&
      rows[0].bought_on_the_tab > 0 &&
      quietText(
        `${rows[0].name} bought ${money(rows[0].bought_on_the_tab, state.stakes.currency)} of chips on the tab.`,
      ),
    more,
  ];
  /** @param {boolean} paid */
  async function catchUp(paid) {
    const now = await ask("/api/ledger", { session: state.session });
    if (!now) return;
    // They keep their order, so that nobody's count is typed into another's field.
    const still = rows.flatMap(({ player }) => now.ledger.filter((row) => row.holds_chips && row.player === player));
    const same = still.filter((row) => inFront(row) === (shown[row.player] ?? null));
    if (same.length === rows.length) return;
    if (!still.length) {
      closeDialog();
      return toast("Those chips have already been cashed out, so this was not entered.");
    }
    const texts = Object.fromEntries(same.map(({ player }) => [player, sheet.typed()[player]]));
    openCashOut(now, still, leaving, { texts, paid });
    toast("Nobody was cashed out, since the stacks had changed. These are the stacks now: check them again.");
  }
  openForm(title, verb, content, async (data, request) => {
    const amounts = Object.fromEntries(Object.entries(sheet.typed()).filter(([, text]) => text.trim()));
    const paid = data.has("paid");
    const done = await act({ do: "cash-out", amounts, paid, shown, session: state.session }, null, request);
    if (!done) return catchUp(paid).then(() => false);
    await after?.();
    await openLeaving(state.session, Object.keys(amounts).map(Number), last);
    return true;
  });
}

/**
 * @param {Night} state
 * @param {{ player: number, name: string, amount: number | null, estimate?: Standing["estimate"] }} stack
 */
export function openCount(state, stack) {
  const sheet = countingSheet(state, [stack], false);
  const { player, amount: shown } = stack;
  const content = [
    sheet.element,
    quietText(
      "During a hand, give what they began it with",
      shown === null ? ", and any rebuy since then." : ". A rebuy since then is added.",
    ),
  ];
  openForm("Count a stack", "Save", content, async (_, request) => {
    if (await act({ do: "count", player, amount: sheet.typed()[player], shown }, null, request)) return true;
    const now = await ask("/api/ledger", { session: state.session });
    const row = now?.ledger.find((own) => own.player === player);
    if (now && row && row.stack !== null && row.stack - row.waiting !== shown) {
      openCount(now, { ...stack, amount: row.stack - row.waiting });
      toast("That was not saved, since the stack had changed. This is the stack now: check it again.");
    }
    return false;
  });
}
