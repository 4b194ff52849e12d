// A finished hand's files for other programs.

import { h } from "../lib/dom.js";

/** @import { DealerState } from "../api.d.ts" */

/**
 * A link for each format that can hold the hand and, if it `explains`, why each of the others cannot.
 * @param {DealerState} state
 * @param {boolean} explains
 */
export function handDownloads({ hand, no_pokerstars, no_ohh, no_phh }, explains) {
  const formats = [
    { name: "PokerStars text", ending: "/pokerstars.txt", whyNot: no_pokerstars },
    { name: "OHH", ending: ".ohh", whyNot: no_ohh },
    { name: "PHH", ending: ".phh", whyNot: no_phh },
    { name: "JSON", ending: ".json" },
  ];
  return formats.map(({ name, ending, whyNot }) =>
    whyNot
      ? explains && h("span", { class: "quiet" }, `No ${name}: ${whyNot}.`)
      : h("a", { href: `/api/hands/${hand.id}${ending}`, download: true }, `Download as ${name}`),
  );
}
