// The end of the night: cash out, balance, and who pays whom.

import { act, requestId } from "../lib/api.js";
import { button, h, isDealer } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { openBuyIn, openCashOut } from "./bank.js";
import { openForm, selectField } from "./forms.js";
import { handLink } from "./standings.js";

/** @import { PublicLedger } from "../api.d.ts" */

const BANK = 0; // stands where a player's id would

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
    isDealer &&
      h(
        "div",
        { class: "buttons" },
        button("Spread it evenly", () => assign(null)),
        button("Assign it to one player", toOne),
        difference > 0 && button("A buy-in was missed", () => openBuyIn(state, true)),
      ),
  ];
}

/** @param {PublicLedger} state */
function transfers(state) {
  const { currency } = state.stakes;
  const stamp = requestId();
  const rows = state.settlement.transfers.map(({ payer, payee, amount, payer_name: from, payee_name: to }, n) => {
    const paid = () =>
      act(
        { do: "payment", payer, payee, amount: typed(amount, currency), session: state.session },
        null,
        `${stamp}${n}`,
      );
    const words = h(
      "span",
      {},
      h("bdi", {}, payer === BANK ? "The bank" : from),
      " pays ",
      h("bdi", {}, to),
      " ",
      h("b", {}, money(amount, currency)),
    );
    return h(
      "li",
      {},
      words,
      isDealer && button("Paid", paid, { "aria-label": `Paid: ${from} to ${to}`, "data-key": `paid-${n}` }),
    );
  });
  return rows.length ? h("ol", { class: "transfers" }, rows) : h("p", {}, "Nobody owes anything.");
}

/** @param {PublicLedger} state */
function confirmClose(state) {
  const text =
    "It stays here and in History, where payments can still be ticked off. The next one starts from nothing, with the same table.";
  openForm("Close the session?", "Close the session", h("p", {}, text), async (_, request) => {
    const closed = await act({ do: "close-session" }, null, request);
    if (closed) location.search = `?session=${state.session}`;
    return closed;
  });
}

/** @param {PublicLedger} state */
export function settlePanel(state) {
  const holding = state.ledger.filter((row) => row.holds_chips);
  const { difference } = state.settlement;
  const bankers = [[BANK, "Someone not playing"], ...state.ledger.map((row) => [row.player, row.name])];
  const banker = selectField("The bank is kept by", "banker", bankers, state.banker, (player) =>
    act({ do: "banker", player: Number(player), session: state.session }),
  );
  const cashOut = [
    h(
      "p",
      { class: "quiet" },
      isDealer
        ? "To close the session, cash out everyone who still has chips."
        : "Who pays whom shows here once everyone has cashed out.",
    ),
    isDealer && button("Cash everyone out", () => openCashOut(state, holding), { class: "primary" }),
  ];
  return (
    (isDealer || state.has_money || state.review.length > 0) &&
    h(
      "section",
      { class: "panel stack", "aria-label": "Settling up" },
      h("h2", {}, "Settling up"),
      state.review.map((hand) =>
        h(
          "p",
          { class: "trouble" },
          handLink(hand.id, hand.number),
          " needs review, and counts for nothing until it is settled.",
        ),
      ),
      state.has_money && [
        holding.length ? cashOut : difference ? imbalance(state, difference) : transfers(state),
        isDealer && state.entries.length > 0 && banker,
      ],
      isDealer &&
        state.open &&
        difference === 0 &&
        button("Close session", () => confirmClose(state), { class: "primary" }),
      !state.open &&
        h(
          "p",
          { class: "quiet" },
          "This session is closed. ",
          isDealer && h("a", { href: "/ledger" }, "See the open one."),
        ),
    )
  );
}
