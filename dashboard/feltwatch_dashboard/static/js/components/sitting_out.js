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
 * It names whichever are fewer: those who play, or those who do not.
 * @param {NextLineUp} next
 */
function nextLine({ playing, sitting_out: out }) {
  const [title, names] = playing.length < out.length ? ["Playing next:", playing] : ["Sitting out next:", out];
  return line(
    title,
    names.map((name) => h("bdi", {}, name)),
  );
}

/** @param {Child[]} lines */
const strip = (...lines) => lines.some(Boolean) && h("div", { class: "sitting-out" }, lines);

/**
 * @param {HandView} hand
 * @param {NextLineUp | null} next
 * @param {(seat: number) => void} [onTap]
 */
export function sittingOut(hand, next, onTap) {
  /** @param {SeatView} seat */
  const tappable = ({ name, number }) => {
    const attributes = { "aria-label": `Options for ${name}`, "data-key": `seat-${number}` };
    return onTap ? h("button", { ...attributes, onclick: () => onTap(number) }, name) : h("bdi", {}, name);
  };
  return strip(line("Sitting out this hand:", hand.seats.filter(sitsOut).map(tappable)), next && nextLine(next));
}

/**
 * For while an earlier hand is on show.
 * @param {HandView} coming
 */
export function sittingOutNext({ seats }) {
  /** @param {(seat: SeatView) => boolean} which */
  const names = (which) => seats.filter(which).map((seat) => seat.name);
  return strip(nextLine({ playing: names((seat) => seat.dealt_in), sitting_out: names(sitsOut) }));
}
