// Words and figures for a seat's odds.

import { ORDINALS } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { inlineCard } from "./cards.js";

/** @import { BeatView, BoardOdds, Game, HandView, SeatOdds, SeatView } from "../api.d.ts" */

const MOST_FIGURES = 7; // percentages on a screen at once

/**
 * Only a certainty reads 0% or 100%.
 * @param {number} share
 */
export function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 0 && share > 1e-12) return "<1%";
  return rounded === 100 && share < 1 - 1e-12 ? ">99%" : `${rounded}%`;
}

/**
 * When some odds held, such as "on the turn".
 * @param {Pick<BeatView, "street" | "before_swaps">} odds
 */
export const onStreet = ({ street, before_swaps: beforeSwaps }) =>
  `${street === "pre-flop" ? "before the flop" : `on the ${street}`}${beforeSwaps ? ", before swaps" : ""}`;

/**
 * The odds that a bad beat lost, such as "93% on the turn".
 * @param {BeatView} beat
 */
export const oddsLost = (beat) => `${percent(beat.equity)} ${onStreet(beat)}`;

/**
 * The parts of a hand's equity, by board or by half. A game with one prize has none.
 * @param {SeatOdds} odds
 * @param {Game} game
 */
function breakdown({ boards, high, low }, game) {
  const byBoard = Object.fromEntries(boards.map((board, n) => [ORDINALS[n], board.high + board.low]));
  const parts = boards.length > 1 ? byBoard : game.has_low ? { high, low } : {};
  return Object.entries(parts).map(([name, share]) => `${name}\u00a0${percent(share)}`);
}

/**
 * The breakdown in words, unless all the seats' together would be too many figures to take in.
 * @param {HandView} hand
 * @param {SeatOdds} odds
 */
export function breakdownIfFew(hand, odds) {
  const parts = breakdown(odds, hand.game);
  return Object.keys(hand.odds ?? {}).length * (1 + parts.length) <= MOST_FIGURES && parts.join(" · ");
}

/**
 * The one percentage for a seat, and what it stands for. Once the board is out, only a swap has any.
 * @param {HandView} hand
 * @param {SeatOdds} odds
 */
export function figure(hand, { equity, with_swap: withSwap, swap_card: card, before_swaps: beforeSwaps }) {
  if (card) return { share: withSwap ?? 0, words: ["by swapping ", inlineCard(card)] };
  return beforeSwaps && hand.street === "river" ? null : { share: equity, words: beforeSwaps && "before any swaps" };
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 */
export function feltOdds(hand, seat) {
  const [all, odds] = [Object.values(hand.odds ?? {}), hand.odds?.[seat.number]];
  if (!odds) return null;
  const own = figure(hand, odds);
  const isAmongTheBest = all.sort((a, b) => b.equity - a.equity).indexOf(odds) < MOST_FIGURES;
  const words = own?.words || breakdownIfFew(hand, odds);
  return [
    own && isAmongTheBest && h("p", { class: "odds" }, h("b", {}, percent(own.share)), words && h("span", {}, words)),
    !own && odds.with_swap === 0 && h("p", { class: "aside" }, "No swap can win it"),
    !odds.swap_card && outRows(odds),
  ];
}

/**
 * Cards of one rank share a chip, so that twenty outs still fit on a line or two.
 * @param {BoardOdds} boardOdds
 */
function outChips({ outs, split_outs: splitting }) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const card of outs) {
    const group = card[0] + splitting.includes(card);
    groups.set(group, [...(groups.get(group) ?? []), card]);
  }
  return [...groups.values()].map((cards) =>
    h("span", { class: splitting.includes(cards[0]) && "split" }, inlineCard(cards)),
  );
}

/**
 * A row for each board that has outs; boards that so far are the same have one between them.
 * @param {SeatOdds} seatOdds
 */
export function outRows({ boards }) {
  const distinct = boards.some(({ outs }) => String(outs) !== String(boards[0].outs));
  /**
   * @param {number} count
   * @param {number} n
   */
  const label = (count, n) => `${distinct ? `${ORDINALS[n]}: ` : ""}${count} out${count > 1 ? "s" : ""}`;
  /**
   * @param {BoardOdds} board
   * @param {number} n
   */
  const row = (board, n) =>
    board.outs.length > 0 && h("p", { class: "outs" }, h("b", {}, label(board.outs.length, n)), outChips(board));
  return boards.slice(0, distinct ? boards.length : 1).map(row);
}
