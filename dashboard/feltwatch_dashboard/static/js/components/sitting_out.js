// Who sits this hand out, and who the next.

import { h } from "../lib/dom.js";

/** @import { HandView, NextLineUp, SeatView } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @param {SeatView} seat */
export const sitsOut = (seat) => Boolean(seat.player) && !seat.dealt_in && !seat.cards.length;

/**
 * @param {string} title
 * @param {Child[]} names
 */
const line = (title, names) =>
  names.length > 0 &&
  h(
    "p",
    {},
    h("span", { class: "label" }, title),
    names.map((name, n) => [n > 0 ? ", " : " ", name]),
  );

/**
 * Of the next hand, it names whichever are fewer: those who play, or those who do not.
 * @param {HandView} hand
 * @param {NextLineUp | null} next
 * @param {{ onTap?: (seat: number) => void, title?: string }} options
 */
export function sittingOut(hand, next, { onTap, title = "Sitting out this hand:" } = {}) {
  /** @param {SeatView} seat */
  const tappable = ({ name, number }) => {
    const attributes = { "aria-label": `Options for ${name}`, "data-key": `seat-${number}` };
    return onTap ? h("button", { ...attributes, onclick: () => onTap(number) }, name) : h("bdi", {}, name);
  };
  const fewerPlay = next && next.playing.length < next.sitting_out.length;
  const coming = (next?.[fewerPlay ? "playing" : "sitting_out"] ?? []).map((name) => h("bdi", {}, name));
  const lines = [
    line(title, hand.seats.filter(sitsOut).map(tappable)),
    line(fewerPlay ? "Playing next:" : "Sitting out next:", coming),
  ];
  return lines.some(Boolean) && h("div", { class: "sitting-out" }, lines);
}
