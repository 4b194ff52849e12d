// Statistics in panels. Each figure says what it means, and what it rests on.

import { h } from "../lib/dom.js";

/** @import { Child, Children } from "../lib/dom.js" */

/**
 * @param {string} name
 * @param {Child} value
 * @param {Children} notes a line each
 */
export function figure(name, value, ...notes) {
  const large = h("b", {}, value);
  large.style.setProperty("--letters", String(large.textContent?.length)); // so that a long amount shrinks to fit
  const lines = notes.map((note) => note && h("p", { class: "quiet" }, note));
  return h("div", { role: "group", "aria-label": name }, h("h3", {}, name), large, lines);
}

/**
 * A bar that is filled to a fraction. The figure beside it says the same in words.
 * @param {number} fraction
 */
export const bar = (fraction) =>
  h("span", { class: "fraction", "aria-hidden": "true", style: { "--filled": `${100 * fraction}%` } });

/**
 * It is left out if all its figures are.
 * @param {string} title
 * @param {Children} figures
 */
export const figuresPanel = (title, ...figures) =>
  figures.some(Boolean) &&
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), h("div", { class: "figures" }, figures));
