// Lets the host drag zones over the picture. The layout given is changed in place.

import { $, h, show, svg } from "../lib/dom.js";

/** @import { Layout } from "../api.d.ts" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
export function placeAt(element, x, y) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return element;
}

/**
 * Moves points together, as far as the picture's edges allow.
 * @param {number[][]} points
 * @param {number[]} by
 */
function shift(points, by) {
  for (const axis of [0, 1]) {
    const values = points.map((point) => point[axis]);
    const step = Math.min(Math.max(by[axis], -Math.min(...values)), 1 - Math.max(...values));
    for (const point of points) point[axis] = Math.round((point[axis] + step) * 1e4) / 1e4;
  }
}

/**
 * @template {Element & GlobalEventHandlers} Handle
 * @param {Handle} element
 * @param {number[][]} points
 * @param {() => void} redraw
 */
function draggable(element, points, redraw) {
  let last = { clientX: 0, clientY: 0 };
  element.onpointerdown = (event) => {
    last = event;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { width, height } = $("stage").getBoundingClientRect();
    shift(points, [(event.clientX - last.clientX) / width, (event.clientY - last.clientY) / height]);
    last = event;
    redraw();
  };
  element.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    shift(
      points,
      ARROWS[event.key].map((step) => step * (event.shiftKey ? 0.04 : 0.008)),
    );
    redraw();
  };
  return element;
}

/**
 * @param {string} name
 * @param {number[][]} points
 */
function zoneParts(name, points, isBoard = false) {
  const tone = isBoard && "board";
  const outline = draggable(svg("polygon"), points, redraw);
  const tab = draggable(
    h("button", { class: ["name", tone], "aria-label": `Move zone: ${name}` }, name),
    points,
    redraw,
  );
  const corners = points.map((point, n) =>
    draggable(h("button", { class: ["corner", tone], "aria-label": `${name}, corner ${n + 1}` }), [point], redraw),
  );
  function redraw() {
    outline.setAttribute("points", points.join(" "));
    const [first, second] = [...points].sort((a, b) => a[1] - b[1]);
    placeAt(tab, (first[0] + second[0]) / 2, (first[1] + second[1]) / 2);
    for (const [n, corner] of corners.entries()) placeAt(corner, points[n][0], points[n][1]);
  }
  redraw();
  return { outline, handles: [tab, corners] };
}

/** @param {Layout} layout */
export function editZones(layout) {
  const parts = [
    zoneParts("Board", layout.board, true),
    ...layout.seats.map((seat) => zoneParts(seat.name, seat.zone)),
  ];
  show(
    $("zones"),
    parts.map((part) => part.outline),
  );
  show(
    $("handles"),
    parts.map((part) => part.handles),
  );
}
