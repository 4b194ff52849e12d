// The table in which the host changes a tournament's levels and breaks.

import { button, buttonRow, h, show, within } from "../../lib/dom.js";
import { textInput } from "./bound_fields.js";

/** @import { TypedLevel } from "../../api.d.ts" */

const MOST_LEVELS = 100; // with the breaks
const LONGEST_LEVEL = 600; // minutes
const BREAK = { small_blind: "", big_blind: "", ante: "", minutes: 10, is_break: true };
const AMOUNTS = /** @type {const} */ ([
  ["small_blind", "Small blind"],
  ["big_blind", "Big blind"],
  ["ante", "Ante"],
]);

/**
 * What players call the level at that index. A break has the number of the level before it.
 * @param {TypedLevel[]} levels
 * @param {number} index
 */
export const levelNumber = (levels, index) => levels.slice(0, index + 1).filter((level) => !level.is_break).length;

/**
 * Returns its element, and a function that draws it again once the levels have been replaced.
 * @param {{ levels: TypedLevel[] }} rules
 * @param {() => void} onEdit
 */
export function levelsEditor(rules, onEdit) {
  const element = h("div", { class: "levels", oninput: onEdit });

  /**
   * @param {number} index
   * @param {number} removed
   * @param {TypedLevel[]} added
   */
  function splice(index, removed, ...added) {
    rules.levels.splice(index, removed, ...added);
    draw();
    if (added.length) within(element.children[index + 1], "input")?.focus();
    onEdit();
  }

  /**
   * @param {TypedLevel} level
   * @param {number} index
   */
  function row(level, index) {
    const number = levelNumber(rules.levels, index);
    const title = level.is_break ? `the break after level ${number}` : `level ${number}`;
    const limits = { type: "number", min: 1, max: LONGEST_LEVEL, required: true };
    const minutes = h("input", { ...limits, value: level.minutes, "aria-label": `Minutes of ${title}` });
    minutes.addEventListener("input", () => Object.assign(level, { minutes: Number(minutes.value) }));
    const played = rules.levels.slice(0, index + 1).findLast((earlier) => !earlier.is_break) ?? level;
    const [isFull, isLast] = [rules.levels.length >= MOST_LEVELS, index === rules.levels.length - 1];
    /**
     * @param {string} label
     * @param {string} meaning
     * @param {() => void} change
     * @param {boolean} disabled
     */
    const tool = (label, meaning, change, disabled) =>
      button(label, change, { "aria-label": meaning, title: meaning, "data-key": meaning, disabled });
    return h(
      "div",
      {},
      h("span", { class: "quiet" }, !level.is_break && number),
      level.is_break
        ? h("span", { class: "break" }, "Break")
        : AMOUNTS.map(([key, label]) => textInput(level, key, { "aria-label": `${label} of ${title}` })),
      minutes,
      buttonRow(
        tool("+ Level", `Add a level after ${title}`, () => splice(index + 1, 0, { ...played }), isFull),
        tool(
          "+ Break",
          `Add a break after ${title}`,
          () => splice(index + 1, 0, { ...BREAK }),
          isFull || isLast || level.is_break,
        ),
        tool("✕", `Remove ${title}`, () => splice(index, 1), rules.levels.length < 2),
      ),
    );
  }

  function draw() {
    const headings = ["", ...AMOUNTS.map(([, label]) => label), "Minutes"].map((label) => h("span", {}, label));
    show(element, h("div", { class: "quiet", "aria-hidden": "true" }, headings), rules.levels.map(row));
  }

  draw();
  return { element, draw };
}
