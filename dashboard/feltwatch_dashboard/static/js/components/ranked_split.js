// Ways to set a deal, with their places and strengths.

import { h } from "../lib/dom.js";
import { ordinal } from "../lib/words.js";
import { inlineCard } from "./cards.js";

/** @import { SplitsView, SplitView } from "../api.d.ts" */

/** @param {SplitsView} splits */
export const placeText = ({ given, ways }) =>
  `${given.place === 1 ? "the best" : ordinal(given.place)} of ${ways.toLocaleString("en")}`;

/**
 * @param {SplitView} split
 * @param {boolean} isGiven
 */
export const splitRow = ({ place, hands, strength, makes }, isGiven, label = ordinal(place)) =>
  h(
    "li",
    { class: ["split", isGiven && "given"] },
    h("b", {}, label),
    h(
      "span",
      { class: "hands" },
      hands.map((hand) => h("span", { class: "chips" }, hand.map(inlineCard))),
      makes && h("span", { class: "quiet" }, makes),
    ),
    h("span", { class: "strength" }, `${(100 * strength).toFixed(1)}%`),
  );

export const STRENGTH = "The percentage is how often the best of the hands beats one random hand at the river.";
