// Draws the overlay's two areas. The rail has players' name plates or the standings. The desk has the board, the
// winner or a replay.

import { ORDINALS } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { localisedFor, money } from "../lib/money.js";
import { brandHeader, portrait } from "./branding.js";
import { besideTheTournament, hasItsOwnGame } from "./clock_facts.js";
import { HALVES, highlighter } from "./felt.js";
import { beginDrawing, card, classIfNew, player } from "./overlay_pieces.js";
import { madeLines, plates } from "./overlay_plates.js";
import { tournamentStandings } from "./overlay_tournament.js";
import { rerunStep } from "./rerun.js";
import { cash, points, showsPoints } from "./standings.js";

/** @import { HandView, OverlayState, PublicTournament, SeatView, Standing } from "../api.d.ts" */
/** @import { Highlight } from "./felt.js" */
/** @import { Parts } from "./overlay_pieces.js" */

const MOST_STANDINGS = 10; // rows that fit the height of the screen
const FEW = 3; // players, who have room for larger plates

/**
 * @param {string} title
 * @param {string} note
 * @param {HTMLElement[]} rows
 */
const standingsPanel = (title, note, rows) =>
  rows.length > 0 &&
  h(
    "section",
    { class: ["panel", "standings", classIfNew("standings")] },
    h("header", { class: "strip" }, h("b", {}, title), h("span", {}, note)),
    h("ol", {}, rows),
  );

/**
 * @param {OverlayState} state
 * @param {PublicTournament} tournament
 */
function places(state, tournament) {
  const { title, rows } = tournamentStandings(tournament, MOST_STANDINGS);
  const items = rows.map((row) =>
    h(
      "li",
      {},
      h("span", { class: "place" }, row.place),
      portrait(state.show, row.player),
      player(row.name),
      row.note && h("span", { class: "quiet" }, row.note),
      row.amount && h("b", { class: "cash" }, row.amount),
    ),
  );
  return standingsPanel(title, `${tournament.entries} entries`, items);
}

/**
 * @param {OverlayState} state
 * @param {HandView} hand
 */
function standings(state, hand) {
  const { tournament, stakes, has_money: hasMoney, final, show: branding } = state;
  if (tournament && !hasItsOwnGame({ ...state, tournament, hand }, state.rerun[0])) return places(state, tournament);
  const ledger = besideTheTournament(state);
  const forPoints = showsPoints(ledger, stakes);
  if (!forPoints && !hasMoney) return null;
  /** @param {Standing} row */
  const place = (row) => 1 + ledger.findIndex((other) => other.points === row.points && other.result === row.result);
  const rows = ledger
    .slice(0, MOST_STANDINGS)
    .map((row) =>
      h(
        "li",
        {},
        h("span", { class: "place" }, place(row)),
        portrait(branding, row.player),
        player(row.name),
        forPoints && h("b", {}, points(row.points)),
        hasMoney && h("b", { class: "cash" }, cash(row, stakes)),
      ),
    );
  const note = [forPoints && "Points", hasMoney && "Money"].filter(Boolean).join(" · ");
  return standingsPanel(final ? "Final standings" : "Standings", note, rows);
}

/** @param {HandView} hand */
function winningFives(hand) {
  return hand.boards.flatMap((_, n) =>
    HALVES.map((half) => {
      const winners = hand.seats.filter((seat) => seat.makes[n]?.[`wins_${half}`]);
      const made = winners[0]?.makes[n];
      const which = [hand.boards.length > 1 && `${ORDINALS[n]} board`, hand.game.has_low && half]
        .filter(Boolean)
        .join(", ");
      const who =
        which &&
        h(
          "p",
          { class: "takers" },
          `${which}: `,
          winners.map((seat, m) => [m > 0 && ", ", h("bdi", {}, seat.name)]),
        );
      const five = made?.[`${half}_cards`].map((name) => card(name, half === "high" ? "plays" : "plays-low", "five"));
      return (
        made &&
        h(
          "div",
          { class: ["five", half] },
          h("div", { class: "cards" }, five),
          h("div", {}, h("p", { class: "made" }, made[half]), who),
        )
      );
    }),
  );
}

/** @param {HandView} hand */
function winner(hand) {
  const leads = hand.outcome === "leading";
  if (!leads && hand.seats.every((seat) => seat.share === "0")) return null;
  return h(
    "section",
    {
      class: ["panel", "reveal", leads && "provisional", classIfNew(hand.headline)],
      role: "status",
    },
    h("h1", { dir: "ltr" }, hand.headline),
    leads || hand.outcome === "uncontested"
      ? h("p", { class: "takers" }, leads ? hand.why : "Everyone else is out")
      : winningFives(hand),
  );
}

/**
 * @param {HandView} hand
 * @param {number} number
 * @param {Highlight} highlight
 */
function boardRow(hand, number, highlight) {
  const shared = Array.from({ length: number ? (hand.shared ?? 0) : 0 }, () => h("div", { class: "card" }));
  const cards = [
    ...shared,
    ...hand.boards[number].slice(0, 5).map((entry) => card(entry.card, highlight(entry.card, true), "board")),
  ];
  while (cards.length < 5) cards.push(h("div", { class: "card slot" }));
  return h("div", { class: "cards board" }, cards);
}

/**
 * @param {OverlayState} state
 * @param {HandView} hand
 * @param {Highlight} highlight
 * @param {Parts} parts
 */
function table(state, hand, highlight, parts) {
  const pot = hand.betting?.pot ?? hand.seats.reduce((sum, seat) => sum + seat.chips.receives, 0);
  const isRerun = hand !== state.hand;
  const tag = (isRerun && "Replay") || (state.sample && "Sample") || (state.simulated && "Simulated");
  const street = hand.status === "ruled" ? "Showdown" : hand.street;
  const title =
    (parts.has("title") || isRerun) &&
    h(
      "header",
      { class: "strip" },
      h("b", {}, hand.game.name),
      h(
        "span",
        {},
        tag && h("em", {}, tag),
        hand.id ? `Hand ${hand.number}` : state.final ? "Good night" : `Next: hand ${hand.number}`,
      ),
    );
  const board = hand.id && (parts.has("board") || isRerun);
  const left =
    board &&
    h("span", { class: "street" }, street, parts.has("swaps") && hand.swaps_open && h("em", {}, "Mystery swap"));
  const stakes = parts.has("title") && hand.betting?.name && h("small", {}, localisedFor(hand.betting.name, hand));
  const right =
    parts.has("pot") && pot > 0 && h("span", { class: "pot" }, h("small", {}, "Pot"), money(pot, hand.stakes.currency));
  const body = [
    title,
    board && hand.boards.map((_, n) => boardRow(hand, n, highlight)),
    hand.id && (left || right) && h("footer", {}, left, stakes, right),
  ];
  return (
    body.some(Boolean) &&
    h(
      "section",
      {
        class: ["panel", "table", hand.boards.length > 1 && "several-boards", !hand.boards[0].length && "bare"],
        style: { "--boards": hand.boards.length },
      },
      body,
    )
  );
}

/**
 * The hands of the last showdown, as they stood on one street.
 * @param {HandView} step
 * @param {Highlight} highlight
 */
function rerunHands(step, highlight) {
  /** @param {SeatView} seat */
  const row = (seat) =>
    h(
      "li",
      { class: seat.share !== "0" && "won" },
      h(
        "div",
        { class: "cards" },
        seat.cards.map((entry) => card(entry.card, highlight(entry.card), "seat")),
      ),
      h("div", {}, player(seat.name), madeLines(seat)),
    );
  return h(
    "section",
    { class: ["panel", "rerun", classIfNew("rerun")] },
    h("h1", { dir: "ltr" }, step.headline || "The last showdown"),
    h("ul", {}, step.seats.map(row)),
  );
}

/**
 * What goes where, and the milliseconds after which it must be drawn again.
 * @param {OverlayState} state
 * @param {Parts} parts
 * @param {boolean} framed whether they go round the table picture, where there is room to fill
 */
export function graphics(state, parts, framed) {
  beginDrawing();
  const [step, nextStep] = rerunStep(parts.has("replay") ? state.rerun : []);
  const hand = step ?? state.hand;
  if (!hand) return { wait: Infinity };
  const [highlight, isLive] = [parts.has("winner") ? highlighter(hand) : () => [], hand.id && !step];
  const [players, nextGoing] =
    isLive && parts.has("players") ? plates(hand, { highlight, parts, branding: state.show }) : [];
  const result = step ? rerunHands(step, highlight) : parts.has("winner") && winner(hand);
  const ranked = parts.has("standings") && (!isLive || (framed && !result)) && standings(state, state.hand ?? hand);
  return {
    title: parts.has("title") && brandHeader(state.show),
    rail: isLive ? players : ranked,
    desk: [result, isLive && ranked, table(state, hand, highlight, parts)],
    isFew: (players?.length ?? Infinity) <= FEW,
    wait: Math.min(nextStep, nextGoing ?? Infinity),
  };
}
