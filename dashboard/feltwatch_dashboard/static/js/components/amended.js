// Says whether an amendment moved chips or went on the tab, with a button to choose the other.

import { act } from "../lib/api.js";
import { button, h, isDealer } from "../lib/dom.js";
import { money } from "../lib/money.js";

/** @import { AmendedChips, Currency } from "../api.d.ts" */

/**
 * @param {AmendedChips} amended
 * @param {Currency} currency
 */
export function amendedChips({ hand, number, moved, settled, transfers }, currency) {
  const each = transfers.map(({ payer_name: from, payee_name: to, amount }) =>
    moved
      ? `${money(amount, currency)} in chips goes from ${from} to ${to}`
      : `${from} ${settled ? "owed" : "owes"} ${to} ${money(amount, currency)}`,
  );
  const otherwise = moved ? "The chips stay: put it on the tab" : "It was paid in chips";
  return [
    h(
      "p",
      {},
      `Hand ${number} was amended: `,
      h("b", {}, each.join(", and ")),
      moved ? "." : settled ? ". That has been settled." : ", on the tab.",
    ),
    isDealer &&
      !settled &&
      h(
        "div",
        {},
        button(otherwise, () => act({ do: "amended-chips", amended: hand, moved: !moved })),
      ),
  ];
}

/**
 * A button that settles every hand that was finished without its bets.
 * @param {number} session
 */
export const settleByCount = (session) =>
  button("No bets were typed: go by the counted chips", () => act({ do: "settle-by-count", session }), {
    class: "primary",
  });
