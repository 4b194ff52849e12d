// The end of the night: cash out, balance, and who pays whom.

import { act, requestId } from "../lib/api.js";
import { button, buttonRow, copy, h, isDealer, openDialog, quietText } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { settleByCount } from "./amended.js";
import { openBuyIn, openCashOut } from "./bank.js";
import { openExtra } from "./extras.js";
import { openForm, selectField } from "./forms.js";
import { inOwnNotation, paymentList, shownPayments } from "./payments.js";
import { handLink, sessionLabel } from "./standings.js";

/** @import { DealerLedger, PublicLedger, SessionRow } from "../api.d.ts" */

/** @param {SessionRow} night */
const nightLink = (night) =>
  h(isDealer ? "a" : "b", { href: isDealer && `/ledger?session=${night.id}` }, sessionLabel(night));

/**
 * @param {PublicLedger} state
 * @param {number} difference
 */
function imbalance(state, difference) {
  /** @param {number | null} player */
  const assign = (player, request = requestId()) =>
    act({ do: "assign-difference", player, session: state.session }, null, request);
  const players = state.ledger.map((row) => [row.player, row.name]);
  const toOne = () =>
    openForm("Assign the difference", "Assign it", selectField("To", "player", players), (data, request) =>
      assign(Number(data.get("player")), request),
    );
  const gap = `${money(Math.abs(difference), state.stakes.currency)} ${difference > 0 ? "more" : "less"}`;
  return [
    h(
      "p",
      { class: "trouble" },
      `The cash-outs come to ${gap} than the buy-ins.`,
      isDealer && " Correct an entry, or share out the difference.",
    ),
    state.open && quietText("Tonight's results go on the tab once the two are equal."),
    isDealer &&
      buttonRow(
        button("Spread it evenly", () => assign(null)),
        button("Assign it to one player", toOne),
        difference > 0
          ? button("A buy-in was missed", () => openBuyIn(state, { missed: true }))
          : button("It is the rake", () => openExtra(state, "rake", -difference)),
      ),
  ];
}

/** @param {PublicLedger} state */
function cashingOut(state) {
  const holding = state.ledger.filter((row) => row.holds_chips);
  return [
    h("p", { class: "in-play" }, h("b", {}, money(state.cash_box.in_play, state.stakes.currency)), " in play"),
    quietText("What a player owes or is due for the night is known once they cash out."),
    isDealer && button("Cash everyone out", () => openCashOut(state, holding), { class: "primary" }),
  ];
}

/** @param {string} message */
function openMessage(message) {
  const text = h("textarea", {
    readonly: true,
    rows: Math.min(18, message.split("\n").length + 1),
    "aria-label": "The message",
  });
  text.value = message;
  openDialog(
    "For the group chat",
    text,
    button("Copy", () => copy(text), { class: "primary" }),
  );
}

/** @param {PublicLedger} state */
function confirmClose(state) {
  const text =
    "Whatever is unpaid stays on the tab, and counts when you next settle up. The next session has the same table.";
  openForm("Close the session?", "Close the session", h("p", {}, text), async (_, request) => {
    const closed = await act({ do: "close-session" }, null, request);
    if (closed) location.search = `?session=${state.session}`;
    return closed;
  });
}

/** @param {PublicLedger | DealerLedger} state */
export function settlePanel(state) {
  const { difference, plan, balances, unbalanced, message } = state.settlement;
  const balanced = difference === 0;
  const owing = balances.length > 0;
  const listed = owing || shownPayments(state).length > 0;
  const isBegun =
    state.entries.length > 0 ||
    ("sessions" in state && state.sessions.some(({ id, day }) => id === state.session && day));
  return (
    ((isDealer && (isBegun || !state.open)) || state.has_money || owing || state.review.length > 0) &&
    h(
      "section",
      { class: "panel stack", "aria-label": "Settling up" },
      h("h2", {}, "Settling up"),
      state.review.length > 0 &&
        h(
          "p",
          { class: "trouble" },
          "Waiting for review: ",
          state.review.map((hand, n) => [
            n > 0 && ", ",
            handLink(hand.id, hand.number),
            hand.counts && " (its money counts as before until then)",
          ]),
          ".",
        ),
      isDealer && state.lacks_bets && settleByCount(state.session),
      difference === null ? cashingOut(state) : !balanced && imbalance(state, difference),
      plan && !balanced && listed && h("h2", {}, "On the tab so far"),
      plan && (listed || (balanced && state.has_money)) && paymentList(state),
      unbalanced.map((night) =>
        h("p", { class: "trouble" }, "Who pays whom cannot be worked out until ", nightLink(night), " balances."),
      ),
      "other_tabs" in state &&
        state.other_tabs.map((night) =>
          quietText("Money is still on the tab in another currency: see ", nightLink(night), "."),
        ),
      (owing || state.entries.length > 0 || state.ledger.some((row) => row.result)) &&
        message &&
        button("Message for the group chat", () => openMessage(inOwnNotation(message, state))),
      isDealer &&
        state.open &&
        isBegun &&
        balanced &&
        button("Close session", () => confirmClose(state), { class: "primary" }),
      !state.open &&
        quietText("This session is closed. ", isDealer && h("a", { href: "/ledger" }, "See the open one.")),
    )
  );
}
