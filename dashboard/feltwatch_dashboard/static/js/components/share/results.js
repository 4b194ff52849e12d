// Draws the night's winner and its rankings, for both the picture and the video.

import { money } from "../../lib/money.js";
import { counted, listing } from "../../lib/words.js";
import { eased, INSIDE, MARGIN, TONES, WIDTH } from "./painter.js";

/** @import { Ranked, Ranking, SharedNight } from "../../api.d.ts" */
/** @import { Box, Painter } from "./painter.js" */

const MOST_ROWS = 30; // of a ranking; more could not be read on a phone
const MOST_WINNERS = 3; // who tie; with more, nobody is singled out
const PADDING = 10; // above a ranking's first row, and below its last
export const WINNER_HEIGHT = 168;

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
function crown(painter, x, y) {
  painter.moved({ x, y, turn: -0.32 }, () => {
    painter.context.fillStyle = "#ffdd7a";
    painter.context.fill(new Path2D("M-24 0l-7-34 18 15 13-24 13 24 18-15-7 34z"));
    painter.box({ x: -25, y: -4, width: 50, height: 8 }, 3, "#d9a431");
  });
}

/**
 * @param {Painter} painter
 * @param {Ranking} ranking
 * @param {Ranked[]} winners
 * @param {number} y of its top
 */
export function drawWinners(painter, ranking, winners, y) {
  const glow = painter.context.createLinearGradient(MARGIN, y, WIDTH - MARGIN, y + WINNER_HEIGHT);
  glow.addColorStop(0, "#f0c35a40");
  glow.addColorStop(1, "#f0c35a0d");
  const box = { x: MARGIN, y, width: INSIDE, height: WINNER_HEIGHT };
  painter.box(box, 24, TONES.panel);
  painter.box(box, 24, glow, "#f0c35aaa");
  const [radius, apart] = winners.length > 1 ? [44, 46] : [54, 0];
  const [first, middle] = [MARGIN + 28 + radius, y + WINNER_HEIGHT / 2 + 7];
  for (const [n, winner] of [...winners.entries()].reverse()) painter.avatar(winner, first + n * apart, middle, radius);
  crown(painter, first - 0.3 * radius, middle - 0.88 * radius);
  const x = first + (winners.length - 1) * apart + radius + 26;
  const room = WIDTH - MARGIN - 24 - x;
  const { score } = winners[0];
  const noun = { points: "point", hands: "hand", money: "", prizes: "" }[ranking.unit];
  const each = winners.length > 1 && winners.every((winner) => winner.score === score) && score ? " each" : "";
  const scores = [...new Set(winners.map((winner) => scoreOf(ranking, winner)))].join(" · ");
  const won = `${scores}${noun && ` ${noun}${score === 1 ? "" : "s"}`}${each}`;
  const title = ranking.unit === "prizes" ? "Champion" : "Winner";
  const top = y + (won ? 33 : 58);
  painter.label(winners.length > 1 ? `Joint ${title}s` : title, x, top);
  painter.text(listing(winners.map(({ name }) => name)), x, top + 44, { size: 48, weight: 700, serif: true, room });
  painter.text(won, x, top + 98, { size: 44, weight: 800, colour: TONES.gold, room });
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
 * A bar from the line of zero, which is placed so that the ranking's best and worst both fit in the box.
 * @param {Painter} painter
 * @param {Ranking} ranking
 * @param {Ranked} row
 * @param {Box} box
 * @param {number} grown
 */
function drawBar(painter, ranking, row, box, grown) {
  const scores = [0, ...ranking.rows.map(({ score }) => score ?? 0)];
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
  const width = (INSIDE - 2 * 18 - (columns - 1) * 22) / columns;
  const figures = { size, weight: 700 };
  const widest = Math.max(...shown.map((row) => painter.measure(scoreOf(ranking, row), figures)));
  const forScore = Math.min(widest + 2, 0.42 * width);
  const forPlace = painter.measure(String(shown.length + MOST_WINNERS), figures);
  const forRise = shown.some(({ rise }) => rise) ? 1.55 * size : 0;
  const radius = columns > 1 ? 0 : 0.36 * Math.min(step, 64);
  const from = forPlace + 10 + (radius && 2 * radius + 16);
  const forName = width - from - forRise - forScore - 8;
  const longest = Math.max(...shown.map(({ name }) => painter.measure(name, { size, weight: 600 })));
  const forBar = columns > 1 ? 0 : Math.min(230, forName - longest - 36);
  for (const [n, row] of shown.entries()) {
    const [x, y] = [MARGIN + 18 + Math.floor(n / down) * (width + 22), top + PADDING + ((n % down) + 0.5) * step];
    const entered = eased(at, (0.5 * n) / shown.length, 0.5 + (0.5 * n) / shown.length);
    const right = x + width - forScore;
    painter.moved({ y: 24 * (1 - entered), opacity: entered }, () => {
      if (n % down) painter.box({ x, y: y - step / 2, width, height: 1 }, 0, TONES.line);
      const place = { size: 0.86 * size, weight: 700, colour: row.place === 1 ? TONES.gold : TONES.quiet };
      painter.text(String(row.place ?? ""), x + forPlace / 2, y, { ...place, align: "center" });
      if (radius) painter.avatar(row, x + from - 14 - radius, y, radius);
      painter.text(row.name, x + from, y, { size, weight: 600, room: forName });
      if (forBar >= 80)
        drawBar(
          painter,
          ranking,
          row,
          { x: right - forRise - 18 - forBar, y: y - 7, width: forBar, height: 14 },
          entered,
        );
      if (row.rise) drawRise(painter, row.rise, right - forRise, y, size);
      const score = { ...figures, colour: toneOf(ranking, row), room: forScore };
      painter.text(scoreOf(ranking, row), x + width, y, { ...score, align: "right" });
    });
  }
  const last = top + PADDING + (down + 0.4) * step;
  if (more) painter.text(`and ${more} more`, WIDTH / 2, last, { size: 19, colour: TONES.quiet, align: "center" });
}
