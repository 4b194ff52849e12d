// The end of the night: what must be put right first, who pays whom, and closing it.

import { act, requestId } from "../lib/api.js";
import { button, buttonRow, copy, h, isDealer, openDialog, quietText } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { amendedMoney, isOpenToChange, settleByCount } from "./amended.js";
import { openBuyIn } from "./bank.js";
import { unfoldEntries } from "./entries.js";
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
    h("p", { class: "trouble" }, `The cash-outs come to ${gap} than the buy-ins.`),
    state.open && quietText("Tonight's results go on the tab once the two are equal."),
    isDealer &&
      buttonRow(
        button("Correct an entry", unfoldEntries),
        button("Spread it evenly", () => assign(null)),
        button("Assign it to one player", toOne),
        difference > 0
          ? button("A buy-in was missed", () => openBuyIn(state, { missed: true }))
          : button("It is the rake", () => openExtra(state, "rake", -difference)),
      ),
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
export function confirmClose(state) {
  const isOwed = state.settlement.balances.length > 0;
  const text = [
    "The next night starts with the same players and stakes.",
    isOwed && " Whatever is unpaid stays on the tab, and you can still tick it off later.",
  ];
  openForm("Close the night?", "Close the night", h("p", {}, text), async (_, request) => {
    const closed = await act({ do: "close-session" }, null, request);
    if (closed) location.search = `?session=${state.session}`;
    return closed;
  });
}

/**
 * Whatever keeps the night from being settled.
 * @param {PublicLedger} state
 */
export function obstaclesPanel(state) {
  const { difference, unbalanced } = state.settlement;
  const review = state.review.map((hand, n) => [
    n > 0 && ", ",
    handLink(hand.id, hand.number),
    hand.counts && " (its chips count as before until then)",
  ]);
  const obstacles = [
    review.length > 0 && h("p", { class: "trouble" }, "Waiting for review: ", review, "."),
    isDealer && state.lacks_bets && buttonRow(settleByCount(state.session)),
    difference ? imbalance(state, difference) : null,
    ...unbalanced.map((night) =>
      h("p", { class: "trouble" }, "Who pays whom cannot be worked out until ", nightLink(night), " adds up."),
    ),
  ];
  const title = "To put right";
  return (
    obstacles.some(Boolean) &&
    h("section", { class: "panel stack obstacles", "aria-label": title }, h("h2", {}, title), obstacles)
  );
}

/** @param {PublicLedger} state */
function messageButton(state) {
  const { message, balances } = state.settlement;
  return (
    isDealer &&
    message &&
    (balances.length > 0 || state.entries.length > 0 || state.ledger.some((row) => row.result)) &&
    button("Message for the group chat", () => openMessage(inOwnNotation(message, state)))
  );
}

/** @param {PublicLedger | DealerLedger} state */
export function whoPaysWhomPanel(state) {
  const { difference, plan, balances } = state.settlement;
  const isListed = plan && (balances.length > 0 || shownPayments(state).length > 0);
  const isSquare = plan && difference === 0 && state.ledger.some((row) => row.bought || row.staked || row.result);
  const amended = state.amended.filter(isOpenToChange);
  const otherTabs = "other_tabs" in state ? state.other_tabs : [];
  const title = "Who pays whom";
  return (
    Boolean(isListed || isSquare || amended.length || otherTabs.length) &&
    h(
      "section",
      { class: "panel stack who-pays", "aria-label": title },
      h("header", {}, h("h2", {}, title), messageButton(state)),
      (isListed || isSquare) && paymentList(state),
      amended.map((each) => h("div", { class: "amended" }, amendedMoney(each, state.stakes.currency))),
      state.tournament?.status === "running"
        ? quietText("The bank holds the tournament's prizes until it is over.")
        : difference === null && quietText("What a player owes or is due for this night is added when they cash out."),
      otherTabs.map((night) => quietText("Money is still on the tab in another currency: see ", nightLink(night), ".")),
      balances.length > 0 &&
        h(
          "div",
          { class: "reasons" },
          h("h3", {}, "Why these amounts?"),
          h(
            "ul",
            {},
            balances.map(({ why }) => h("li", {}, inOwnNotation(why, state))),
          ),
        ),
    )
  );
}
