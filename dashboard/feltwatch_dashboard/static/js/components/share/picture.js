// The night's picture: the results, the best hand, the worst beat and the season's table, for a phone's screen.

import { sentence } from "../../lib/dom.js";
import { counted, listing } from "../../lib/words.js";
import { onStreet, percent } from "../odds.js";
import { INSIDE, MARGIN, Painter, TONES, WIDTH } from "./painter.js";
import { countsOf, dateOf, drawRows, drawWinners, layOutRows, titleOf, WINNER_HEIGHT, winnersOf } from "./results.js";

/** @import { BeatView, Ranking, SeasonRanking, SharedNight, ShownHighView } from "../../api.d.ts" */
/** @import { loadArt } from "./painter.js" */

/** @typedef {{ height: number, draw: (painter: Painter, top: number) => void }} Section */
/** @typedef {{ title: string, cards: string[], figure?: string, player: string, lines: string[] }} Feat */

const SCALE = 1.5; // which makes it 1080 pixels wide
const GAP = 16; // between sections
const FOOT = 48;
const SEASON_ROWS = 10;

/**
 * @param {SharedNight} night
 * @returns {Section}
 */
const header = (night) => ({
  height: 116,
  draw(painter) {
    const logo = painter.logo({ x: WIDTH - MARGIN - 170, y: 24, width: 170, height: 60 }, 1);
    painter.text(titleOf(night), MARGIN, 56, { size: 46, weight: 700, serif: true, room: INSIDE - logo - 16 });
    painter.text([dateOf(night), ...countsOf(night)].join(" · "), MARGIN, 100, { size: 23, colour: TONES.quiet });
  },
});

/**
 * @param {string} title
 * @returns {Section}
 */
const heading = (title, note = "") => ({
  height: 22,
  draw(painter, top) {
    const [y, room] = [top + 15, 0.75 * INSIDE];
    painter.text(title, MARGIN + 4, y, { size: 26, weight: 700, serif: true, colour: TONES.gold, room });
    painter.text(note, WIDTH - MARGIN - 4, y, { size: 20, colour: TONES.quiet, align: "right" });
  },
});

/**
 * @param {Ranking} ranking
 * @param {ReturnType<typeof layOutRows>} layout
 * @returns {Section}
 */
const rowsSection = (ranking, layout) => ({
  height: layout.height,
  draw: (painter, top) => drawRows(painter, ranking, layout, top),
});

/**
 * @param {Ranking} ranking
 * @param {number} index
 * @param {Ranking[]} all
 * @returns {Section[]}
 */
function rankingSections(ranking, index, all) {
  const { winners, others } = index ? { winners: [], others: ranking.rows } : winnersOf(ranking);
  const isTitled = all.length > 1 || ranking.unit === "prizes" || !winners.length;
  const isLong = others.length > (all.length > 1 ? 4 : 9);
  const layout = isLong ? layOutRows(others, 0, 46, 640) : layOutRows(others, Infinity, 54, 430);
  /** @type {Section} */
  const first = { height: WINNER_HEIGHT, draw: (painter, top) => drawWinners(painter, ranking, winners, top) };
  return [
    isTitled ? heading(ranking.title) : [],
    winners.length ? first : [],
    others.length ? rowsSection(ranking, layout) : [],
  ].flat();
}

/**
 * @param {ShownHighView} best
 * @returns {Feat}
 */
const bestHand = ({ cards, player, name }) => ({
  title: "Best hand",
  cards,
  player,
  lines: name.replace(/^an? /, "").split(", ").map(sentence),
});

/**
 * @param {SharedNight} night
 * @param {BeatView} beat
 * @returns {Feat}
 */
function worstBeat({ highlights }, beat) {
  const winners = highlights.find(({ id }) => id === beat.hand)?.seats.filter(({ wins }) => wins) ?? [];
  const made = winners.length === 1 && winners[0].makes.length === 1 ? winners[0].makes[0] : "";
  const kind = made.replace(/^an? ([a-z]+-high )?/, "").split(",")[0];
  const names = listing(winners.map(({ name }) => name));
  return {
    title: "Worst beat",
    cards: beat.cards,
    figure: percent(beat.equity),
    player: beat.player,
    lines: [`Favourite ${onStreet(beat)}`, `Lost to ${names}${kind && `'s ${kind}`}`],
  };
}

/**
 * Side by side, or one alone with its words beside its cards.
 * @param {Feat[]} feats
 * @returns {Section}
 */
function featsSection(feats) {
  const isAlone = feats.length === 1;
  const [width, height] = isAlone ? [INSIDE, 148] : [(INSIDE - GAP) / 2, 238];
  return {
    height,
    draw(painter, top) {
      for (const [n, { title, cards, figure, player, lines }] of feats.entries()) {
        const left = MARGIN + n * (width + GAP) + 18;
        const room = isAlone ? 300 : width - 36;
        painter.box({ x: left - 18, y: top, width, height }, 20, TONES.panel);
        painter.label(title, left, top + 28, figure ? { colour: TONES.down } : {});
        const step = Math.min(58, (room + 6 - (figure ? 104 : 0)) / cards.length);
        for (const [k, card] of cards.entries()) painter.card(card, left + (k + 0.45) * step, top + 88, 0.9 * step);
        const after = left + cards.length * step + 8;
        const large = { size: 58, weight: 800, colour: TONES.down, room: left + room - after, isFigure: true };
        if (figure) painter.text(figure, after, top + 88, large);
        const [x, y] = isAlone ? [left + room + 20, top + 60 - 13 * (lines.length - 1.5)] : [left, top + 153];
        painter.text(player, x, y, { size: 28, weight: 700, room });
        for (const [k, line] of lines.entries())
          painter.text(line, x, y + 31 + 25 * k, { size: 20, colour: TONES.quiet, room });
      }
    },
  };
}

/** @param {SeasonRanking} season */
const seasonSections = (season) => [
  heading(season.title, counted(season.nights, "night")),
  rowsSection(season, layOutRows(season.rows, 3, 42, Infinity, SEASON_ROWS)),
];

/**
 * @param {SharedNight} night
 * @param {Awaited<ReturnType<typeof loadArt>>} art
 */
export function drawPicture(night, art) {
  const { best, beaten } = night.recap;
  const feats = [best ? bestHand(best) : [], beaten ? worstBeat(night, beaten) : []].flat();
  const sections = [
    header(night),
    night.rankings.flatMap(rankingSections),
    feats.length ? featsSection(feats) : [],
    night.season ? seasonSections(night.season) : [],
  ].flat();
  const painter = new Painter(
    night,
    art,
    sections.reduce((sum, { height }) => sum + height + GAP, FOOT),
    SCALE,
  );
  let top = 0;
  for (const { height, draw } of sections) {
    draw(painter, top);
    top += height + GAP;
  }
  painter.signature();
  return painter.file("image/png");
}
