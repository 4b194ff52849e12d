// Draws the night's winner and its rankings, for both the picture and the video.

import { money } from "../../lib/money.js";
import { counted, listing } from "../../lib/words.js";
import { eased, INSIDE, MARGIN, TONES, WIDTH } from "./painter.js";

/** @import { Ranked, Ranking, SharedNight } from "../../api.d.ts" */
/** @import { Box, Painter } from "./painter.js" */

const MOST_ROWS = 30; // of a ranking; more could not be read on a phone
const MOST_WINNERS = 3; // who tie; with more, nobody is singled out
const PADDING = 10; // above a ranking's first row, and below its last
const BETWEEN_COLUMNS = 32;
const BROWN = "#5c3d08";
export const WINNER_HEIGHT = 160;

/** @param {SharedNight} night */
export const titleOf = ({ show }) => show.title || "Poker night";

/** @param {SharedNight} night */
export const dateOf = ({ day }) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { dateStyle: "full" }).replace(",", "");

/**
 * How many players and hands there were.
 * @param {SharedNight} night
 */
export function countsOf({ rankings, recap }) {
  const players = new Set(rankings.flatMap(({ rows }) => rows.map(({ player }) => player))).size;
  return [players > 0 && counted(players, "player"), recap.hands > 0 && counted(recap.hands, "hand")].filter(Boolean);
}

/**
 * @param {Ranking} ranking
 * @param {Ranked} row
 */
function scoreOf({ unit, currency }, { score }) {
  if (score === null) return "playing";
  if (unit === "prizes") return score ? money(score, currency) : "";
  if (unit === "money") return `${score > 0 ? "+" : ""}${money(score, currency)}`;
  return score.toLocaleString(undefined, { maximumFractionDigits: 2, numberingSystem: "latn" }).replace("-", "−");
}

/**
 * @param {Ranking} ranking
 * @param {Ranked} row
 */
function toneOf({ unit }, { score }) {
  if (!score) return TONES.quiet;
  return score < 0 ? TONES.down : ["money", "prizes"].includes(unit) ? TONES.up : TONES.text;
}

/**
 * Those who came first, once that is known, and the rows that are left to list.
 * @param {Ranking} ranking
 */
export function winnersOf({ unit, rows }) {
  const first = rows.filter(({ place, score }) => place === 1 && (unit === "prizes" || (score ?? 0) > 0));
  const winners = first.length <= MOST_WINNERS && rows.every(({ place }) => place) ? first : [];
  return { winners, others: rows.slice(winners.length) };
}

/**
 * @param {Painter} painter
 * @param {number} x of the middle of its rim
 * @param {number} y
 */
function drawCrown(painter, x, y) {
  painter.moved({ x, y, turn: -0.32 }, () => {
    const crown = new Path2D("M-22 2l-6-31 16 13 12-21 12 21 16-13-6 31z");
    Object.assign(painter.context, { fillStyle: "#fff3c4", strokeStyle: BROWN, lineWidth: 4, lineJoin: "round" });
    painter.context.fill(crown);
    painter.context.stroke(crown);
  });
}

/**
 * What the winners won, such as "+$185" or "7 points each". It is empty for a tournament with no prizes.
 * @param {Ranking} ranking
 * @param {Ranked[]} winners
 */
function winningsOf(ranking, winners) {
  const scores = [...new Set(winners.map((winner) => scoreOf(ranking, winner)))];
  const noun = { points: " point", hands: " hand", money: "", prizes: "" }[ranking.unit];
  const each = scores[0] && scores.length < winners.length ? " each" : "";
  return `${scores.join(" · ")}${noun}${noun && winners[0].score !== 1 ? "s" : ""}${each}`;
}

/**
 * The winnings go beside the name if both fit, and else under it.
 * @param {Painter} painter
 * @param {Ranking} ranking
 * @param {Ranked[]} winners
 * @param {number} y of its top
 */
export function drawWinners(painter, ranking, winners, y) {
  const gold = painter.context.createLinearGradient(MARGIN, y, WIDTH - MARGIN, y + 2 * WINNER_HEIGHT);
  for (const [n, colour] of ["#ffe9a3", TONES.gold, "#d99c2b"].entries()) gold.addColorStop(n / 2, colour);
  painter.box({ x: MARGIN, y, width: INSIDE, height: WINNER_HEIGHT }, 24, gold);
  const [radius, apart] = winners.length > 1 ? [40, 52] : [50, 0];
  const [first, middle] = [MARGIN + 28 + radius, y + WINNER_HEIGHT / 2 + 9];
  for (const [n, winner] of [...winners.entries()].reverse()) {
    const [x, ring] = [first + n * apart, radius + 4];
    painter.box({ x: x - ring, y: middle - ring, width: 2 * ring, height: 2 * ring }, ring, BROWN);
    painter.avatar(winner, x, middle, radius);
  }
  drawCrown(painter, first - 0.3 * radius, middle - 0.9 * radius);
  const [x, right] = [first + (winners.length - 1) * apart + radius + 26, WIDTH - MARGIN - 26];
  const [names, won] = [listing(winners.map(({ name }) => name)), winningsOf(ranking, winners)];
  const large = { size: 58, weight: 800, colour: TONES.dark, room: right - x };
  const isBeside = !won || painter.measure(names, large) + painter.measure(won, large) + 24 < right - x;
  const title = ranking.unit === "prizes" ? "Champion" : "Winner";
  painter.label(winners.length > 1 ? `Joint ${title}s` : title, x, y + (isBeside ? 50 : 30), { colour: BROWN });
  painter.text(names, x, y + (isBeside ? 98 : 72), { ...large, size: isBeside ? 58 : 44, weight: 700, serif: true });
  if (isBeside) painter.text(won, right, y + 98, { ...large, align: "right" });
  else painter.text(won, x, y + 122, { ...large, size: 42, isFigure: true });
}

/**
 * How rows are laid out: in one column with bars, or when there are more than `inOneColumn`, in two without.
 * @param {Ranked[]} rows
 * @param {number} inOneColumn
 * @param {number} tallest a row's height, if there is room
 * @param {number} room
 */
export function layOutRows(rows, inOneColumn, tallest, room, most = MOST_ROWS) {
  const shown = rows.slice(0, most);
  const columns = shown.length > inOneColumn ? 2 : 1;
  const [down, more] = [Math.ceil(shown.length / columns), rows.length - shown.length];
  const lines = down + (more ? 0.8 : 0);
  const step = Math.min(tallest, (room - 2 * PADDING) / lines);
  return { shown, columns, down, more, step, height: shown.length && lines * step + 2 * PADDING };
}

/**
 * An arrow and a count, for a move in the season's table.
 * @param {Painter} painter
 * @param {number} rise
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function drawRise(painter, rise, x, y, size) {
  const colour = rise > 0 ? TONES.up : TONES.down;
  painter.moved({ x: x + 6, y, turn: rise > 0 ? 0 : Math.PI }, () => {
    painter.context.fillStyle = colour;
    painter.context.fill(new Path2D("M-6 5l6-11 6 11z"));
  });
  painter.text(String(Math.abs(rise)), x + 14, y, { size: 0.72 * size, weight: 700, colour });
}

/**
 * A bar from the line of zero, which is placed so that the best and the worst of the rows both fit in the box.
 * @param {Painter} painter
 * @param {Ranked[]} rows
 * @param {Ranked} row
 * @param {Box} box
 * @param {number} grown
 */
function drawBar(painter, rows, row, box, grown) {
  const scores = [0, ...rows.map(({ score }) => score ?? 0)];
  const least = Math.min(...scores);
  const perUnit = box.width / (Math.max(...scores) - least);
  if (!row.score) return;
  const [zero, width] = [box.x - least * perUnit, Math.max(3, Math.abs(row.score) * perUnit) * grown];
  const colour = row.score > 0 ? TONES.up : TONES.down;
  painter.box({ ...box, x: row.score > 0 ? zero : zero - width, width }, 4, `${colour}c0`);
}

/**
 * @param {Painter} painter
 * @param {Ranking} ranking
 * @param {ReturnType<typeof layOutRows>} layout
 * @param {number} top
 * @param {number} at how far the rows have come in, from 0 to 1
 */
export function drawRows(painter, ranking, { shown, columns, down, more, step, height }, top, at = 1) {
  if (!shown.length) return;
  painter.box({ x: MARGIN, y: top, width: INSIDE, height }, 20, TONES.panel);
  const size = Math.min(columns > 1 ? 25 : 32, 0.56 * step);
  const width = (INSIDE - 2 * 18 - (columns - 1) * BETWEEN_COLUMNS) / columns;
  const figures = { size, weight: 700 };
  /** @param {Ranking} written */
  const widest = (written) => Math.max(...shown.map((row) => painter.measure(scoreOf(written, row), figures)));
  const most = 0.4 * width;
  // Long amounts lose their currency's symbol, and are then all made smaller alike.
  const written =
    widest(ranking) > 1.15 * most ? { ...ranking, currency: { ...ranking.currency, symbol: "" } } : ranking;
  const [forScore, scoreSize] = [Math.min(widest(written), most), size * Math.min(1, most / widest(written))];
  const forPlace = painter.measure(String(shown.length + MOST_WINNERS), figures);
  const forRise = shown.some(({ rise }) => rise) ? 1.55 * size : 0;
  const radius = columns > 1 ? 0 : 0.36 * Math.min(step, 64);
  const from = forPlace + 10 + (radius && 2 * radius + 16);
  const forName = width - from - forRise - forScore - 14;
  const longest = Math.max(...shown.map(({ name }) => painter.measure(name, { size, weight: 600 })));
  const forBar = columns > 1 ? 0 : Math.min(260, forName - longest - 36);
  for (const [n, row] of shown.entries()) {
    const [x, y] = [
      MARGIN + 18 + Math.floor(n / down) * (width + BETWEEN_COLUMNS),
      top + PADDING + ((n % down) + 0.5) * step,
    ];
    const entered = eased(at, (0.5 * n) / shown.length, 0.5 + (0.5 * n) / shown.length);
    const right = x + width - forScore;
    painter.moved({ y: 24 * (1 - entered), opacity: entered }, () => {
      if (n % down) painter.box({ x, y: y - step / 2, width, height: 1 }, 0, TONES.line);
      const place = { size: 0.86 * size, weight: 700, colour: row.place === 1 ? TONES.gold : TONES.quiet };
      painter.text(String(row.place ?? ""), x + forPlace / 2, y, { ...place, align: "center" });
      if (radius) painter.avatar(row, x + from - 14 - radius, y, radius);
      painter.text(row.name, x + from, y, { size, weight: 600, room: forName });
      const bar = { x: right - forRise - 18 - forBar, y: y - 7, width: forBar, height: 14 };
      if (forBar >= 80 && shown.length > 1) drawBar(painter, shown, row, bar, entered);
      if (row.rise) drawRise(painter, row.rise, right - forRise, y, size);
      const score = { ...figures, size: scoreSize, colour: toneOf(ranking, row) };
      painter.text(scoreOf(written, row), x + width, y, { ...score, align: "right" });
    });
  }
  if (columns > 1) painter.box({ x: WIDTH / 2, y: top + 18, width: 1, height: down * step - 16 }, 0, TONES.line);
  const last = top + PADDING + (down + 0.4) * step;
  if (more) painter.text(`and ${more} more`, WIDTH / 2, last, { size: 19, colour: TONES.quiet, align: "center" });
}
