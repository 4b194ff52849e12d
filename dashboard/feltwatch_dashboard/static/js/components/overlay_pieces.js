// What the overlay's plates and panels share: cards, names, and a memory of what was drawn before.

import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { back, boldFace, cardName } from "./cards.js";

/** @import { Currency, OverlayOptions } from "../api.d.ts" */

/** @typedef {Set<OverlayOptions["parts"][number]>} Parts */

/** @type {Map<string, unknown>} */
let before = new Map();
let now = before;

export function beginDrawing() {
  [before, now] = [now, new Map()];
}

/**
 * Stores a value, and returns the one that the last drawing stored under that name. Only changes are animated.
 * @template Kept
 * @param {string} name
 * @param {Kept} kept
 */
export function recall(name, kept) {
  now.set(name, kept);
  return /** @type {Kept | undefined} */ (before.get(name));
}

/** @param {string} name */
export const classIfNew = (name) => !recall(name, true) && "fresh";

/**
 * @param {string | null} name
 * @param {string | (string | false)[]} classes
 * @param {string} where
 */
export function card(name, classes, where) {
  if (!name) return h("div", { class: "card" }, back());
  return h(
    "div",
    {
      class: ["card", classes, classIfNew(where + name)],
      role: "img",
      "aria-label": cardName(name),
      "data-card": name,
    },
    boldFace(name),
  );
}

/** @param {string} name */
export const player = (name) => h("bdi", { class: "name" }, name);

/**
 * An amount, with a small "about" before it if it is the camera's and is not sure.
 * @param {number} value
 * @param {Currency} currency
 * @param {boolean} isAbout
 */
export const amount = (value, currency, isAbout) =>
  h("span", { class: "sum" }, isAbout && h("small", { class: "about" }, "about "), money(value, currency));
