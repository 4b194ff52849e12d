// Draws playing cards.

import { h, svg } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

export const RANKS = [..."AKQJT98765432"];
/** @type {Record<string, string>} */
export const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

const corners = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
const six = [...corners, [-1, 0], [1, 0]];
const eight = [...corners, ...corners.map(([x, y]) => [x, y / 3])];
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [
    [0, -1],
    [0, 1],
  ],
  3: [
    [0, -1],
    [0, 0],
    [0, 1],
  ],
  4: corners,
  5: [...corners, [0, 0]],
  6: six,
  7: [...six, [0, -0.5]],
  8: [...six, [0, -0.5], [0, 0.5]],
  9: [...eight, [0, 0]],
  T: [...eight, [0, -0.67], [0, 0.67]],
};

/** @param {string} rank */
export const printed = (rank) => (rank === "T" ? "10" : rank);
/** @param {string} suit */
export const ink = (suit) => ("hd".includes(suit) ? "red" : "black");
/** @param {string} card */
export const cardName = ([rank, suit]) => `${RANK_WORDS[rank] ?? rank} of ${SUITS[suit]}`;

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const transform = y > 70 ? `rotate(180 ${x} ${y})` : null;
  return svg("use", { href: `#pip-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size, transform });
}

/** @param {() => Child} draw */
const withRotatedCopy = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

/**
 * @param {string} rank
 * @param {string} suit
 */
function body(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => pip(suit, 50 + x * 14, 70 + y * 40, 18));
  const frame = svg("rect", {
    x: 26,
    y: 15,
    width: 48,
    height: 110,
    rx: 2,
    fill: "#fbf1d6",
    stroke: "#22304f",
    "stroke-width": 0.6,
  });
  return [frame, withRotatedCopy(() => [svg("use", { href: `#court-${rank}` }), pip(suit, 32.5, 23, 10)])];
}

/** @param {string} card */
export function face([rank, suit]) {
  const squeeze = rank === "T" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = () => [svg("text", { x: 14, y: 25, ...squeeze }, printed(rank)), pip(suit, 14, 40, 17)];
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: ink(suit), "aria-hidden": "true" },
    svg("rect", { width: 100, height: 140, fill: "#fdfbf5" }),
    body(rank, suit),
    withRotatedCopy(index),
  );
}

/** @param {string} card */
export const faceUpCard = (card) => h("div", { class: "card", role: "img", "aria-label": cardName(card) }, face(card));

export function back() {
  const lattice = [];
  for (let y = 19; y < 130; y += 17) for (let x = 24.5; x < 80; x += 17) lattice.push(pip("d", x, y, 14));
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("rect", { width: 100, height: 140, fill: "#efe9da" }),
    svg("rect", { x: 6, y: 6, width: 88, height: 128, rx: 4, fill: "#7d2433" }),
    svg("g", { fill: "#a8495a" }, lattice),
  );
}

/**
 * A face with only a large rank and suit, which can be read through a video stream's compression.
 * @param {string} card
 */
export function boldFace([rank, suit]) {
  const squeeze = rank === "T" ? { textLength: 78, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: [ink(suit), `suit-${suit}`], "aria-hidden": "true" },
    svg("rect", { width: 100, height: 140, fill: "#fdfbf5" }),
    svg("text", { x: 50, y: 64, ...squeeze }, printed(rank)),
    svg("use", { href: `#pip-${suit}`, x: 22, y: 75, width: 56, height: 56 }),
  );
}

/**
 * Cards of one rank in a line of text: the rank, and a pip for each.
 * @param {string | string[]} named
 */
export function inlineCard(named) {
  const cards = [named].flat();
  const [rank, first] = cards[0];
  /** @param {string} card */
  const mark = (card) =>
    svg("svg", { viewBox: "0 0 10 10", class: [ink(card[1]), `suit-${card[1]}`] }, pip(card[1], 5, 5, 10));
  return h(
    "span",
    { class: ["chip", cards.length === 1 && ink(first)], role: "img", "aria-label": cards.map(cardName).join(", ") },
    printed(rank),
    cards.map(mark),
  );
}
