// Says whether an amendment moved chips or went on the tab, with a button to choose the other.

import { act } from "../lib/api.js";
import { button, h, isDealer } from "../lib/dom.js";
import { money } from "../lib/money.js";

/** @import { AmendedMoney, Currency } from "../api.d.ts" */

/** @type {Record<AmendedMoney["how"], string[]>} what is said before, between and after the amount and the players */
const WORDS = {
  move: ["was amended: ", " in chips goes", "."],
  "were moved": ["was amended: ", " in chips was to go", ", so nothing went on the tab."],
  "go back": ["has its first result again. If any chips were moved, ", " goes back", "."],
  "on the tab": ["was amended: ", "", " was added to the tab."],
  "paid in chips": ["was amended: ", "", " was paid in chips."],
};

/**
 * It never says whether a debt has been paid. The list of who pays whom does.
 * @param {AmendedMoney} amended
 * @param {Currency} currency
 */
export function amendedMoney({ hand, number, how, reversible, transfers }, currency) {
  const [before, between, after] = WORDS[how];
  const each = transfers.map(
    ({ payer_name: from, payee_name: to, amount }) => `${money(amount, currency)}${between} from ${from} to ${to}`,
  );
  const moved = how === "on the tab";
  const otherwise = moved ? "It was paid in chips" : "The chips stay: put it on the tab";
  return [
    h("p", {}, `Hand ${number} ${before}`, h("b", {}, each.join(", and ")), after),
    isDealer &&
      reversible &&
      h(
        "div",
        {},
        button(otherwise, () => act({ do: "amended-chips", amended: hand, moved })),
      ),
  ];
}

/**
 * Whether it went on the tab, and the host may yet say that it was paid in chips.
 * @param {AmendedMoney} amended
 */
export const isOpenToChange = ({ how, reversible }) => isDealer && how === "on the tab" && reversible;

/**
 * A button that settles every hand that was finished without its bets.
 * @param {number} session
 */
export const settleByCount = (session) =>
  button("No bets were typed: go by the counted chips", () => act({ do: "settle-by-count", session }), {
    class: "primary",
  });
