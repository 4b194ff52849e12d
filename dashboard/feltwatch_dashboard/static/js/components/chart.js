// Running totals as lines.

import { h, present, svg } from "../lib/dom.js";

/** @import { ChartStep } from "../api.d.ts" */

const WIDTH = 720; // of the drawing, which is scaled to fit
const HEIGHT = 250;
const LETTER = 11; // room for each character of an amount, at a phone's size of text
const EDGE = 14; // room for a line of text
export const COLOURS = [
  "#86cdf5",
  "#f58f8f",
  "#8fe0a8",
  "#c9a7f5",
  "#ffb27a",
  "#f5a7d7",
  "#2fb8ae",
  "#d8d8d8",
  "#d4e05a",
  "#6f8cf7",
];

/**
 * @param {number} low
 * @param {number} high
 */
function gridValues(low, high) {
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((n) => n * power).find((size) => size >= rough) ?? rough;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(1, Math.ceil(high / step) - first) + 1 }, (_, n) => (first + n) * step);
}

/**
 * @param {string} title
 * @param {string[]} names
 * @param {ChartStep[]} points
 * @param {(value: number) => string} write
 */
export function chart(title, names, points, write) {
  const steps = [{ label: "Start", values: names.map(() => 0) }, ...points];
  const all = steps.flatMap((step) => step.values);
  const grid = gridValues(Math.min(...all), Math.max(...all));
  const [top, last] = [Math.max(...grid), present(steps.at(-1))];
  const left = LETTER * Math.max(6, ...grid.map((value) => write(value).length));
  /** @param {number} n */
  const x = (n) => left + (n / points.length) * (WIDTH - left - EDGE);
  /** @param {number} value */
  const y = (value) => EDGE + ((top - value) / (top - grid[0])) * (HEIGHT - 4 * EDGE);
  /** @param {number} n */
  const colour = (n) => COLOURS[n % COLOURS.length];
  const every = Math.ceil(steps.length / (last.label.length > 8 ? 5 : 7));
  /** @param {number} n a step whose label a phone has no room for */
  const isSpare = (n) => last.label.length > 8 && points.length > 3 && (points.length - n) % (2 * every) > 0;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    grid.map((value) => [
      svg("line", { x1: left, x2: WIDTH - EDGE, y1: y(value), y2: y(value), class: value === 0 && "zero" }),
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, write(value)),
    ]),
    steps.map(
      (step, n) =>
        (points.length - n) % every === 0 &&
        svg(
          "text",
          {
            x: x(n),
            y: HEIGHT - 6,
            "text-anchor": n === points.length ? "end" : "middle",
            class: isSpare(n) && "spare",
          },
          step.label,
        ),
    ),
    names.map((name, p) => [
      svg(
        "polyline",
        { points: steps.map((step, n) => `${x(n)},${y(step.values[p])}`).join(" "), stroke: colour(p) },
        svg("title", {}, name),
      ),
      svg("circle", { cx: x(points.length), cy: y(last.values[p]), r: 4, fill: colour(p) }),
    ]),
  );
  const key = names.map((name, p) =>
    h("li", { style: { "--colour": colour(p) } }, h("bdi", {}, name), h("b", {}, write(last.values[p]))),
  );
  return h("section", { class: "panel chart" }, h("h2", {}, title), picture, h("ul", {}, key));
}

const SMALL = [120, 30]; // the width and height of one player's own chart

/**
 * One running total, small enough for a table's row.
 * @param {string} label
 * @param {number[]} totals
 */
export function sparkline(label, totals) {
  const values = [0, ...totals];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} value */
  const y = (value) => 2 + ((high - value) / (high - low || 1)) * (SMALL[1] - 4);
  const line = values.map((value, n) => `${(n / totals.length) * SMALL[0]},${y(value)}`).join(" ");
  return svg(
    "svg",
    {
      class: ["spark", present(values.at(-1)) < 0 && "down"],
      viewBox: `0 0 ${SMALL.join(" ")}`,
      role: "img",
      "aria-label": label,
    },
    svg("line", { x1: 0, x2: SMALL[0], y1: y(0), y2: y(0) }),
    svg("polyline", { points: line }),
  );
}
