// Words and figures for a seat's odds.

import { ORDINALS } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { inlineCard } from "./cards.js";

/** @import { BoardOdds, Game, SeatOdds } from "../api.d.ts" */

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
 * @param {SeatOdds} odds
 * @param {Game} game
 */
export function breakdown(odds, game, roomy = false) {
  if (odds.with_swap !== null) return `no swaps · ${percent(odds.with_swap)} with a swap`;
  const [first, second] = odds.boards;
  const winning = { [game.has_low ? "wins high" : "win"]: first.win, tie: first.tie };
  const halves = { high: odds.high, low: odds.low, scoop: first.scoop, ...(roomy ? winning : {}) };
  const figures = second
    ? Object.fromEntries(odds.boards.map(({ high, low }, n) => [ORDINALS[n], high + low]))
    : game.has_low
      ? halves
      : winning;
  return Object.entries(figures)
    .map(([name, share]) => `${name} ${percent(share)}`.replaceAll(" ", "\u00a0"))
    .join(" · ");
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
