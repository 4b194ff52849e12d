// The overlay's standings: as a panel beside the table, or as the chip counts of a break.

import { h } from "../lib/dom.js";
import { gain, money } from "../lib/money.js";
import { portrait } from "./branding.js";
import { besideTheTournament, hasItsOwnGame } from "./clock_facts.js";
import { amount, classIfNew, player } from "./overlay_pieces.js";
import { tournamentStandings } from "./overlay_tournament.js";
import { byProfit, cash, points, profit, showsPoints } from "./standings.js";

/** @import { HandView, OverlayState, PublicTournament, Standing } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @typedef {{ place: Child, player: number, name: string, figures: Child }} Row */
/** @typedef {{ title: string, note: string, rows: Row[] }} Ranking */

const MOST_STANDINGS = 10; // rows that fit the height of the screen
const MOST_IN_A_COLUMN = 4; // of the panel under the picture

/**
 * @param {PublicTournament} tournament
 * @returns {Ranking}
 */
function tournamentRanking(tournament) {
  const { title, rows } = tournamentStandings(tournament, MOST_STANDINGS);
  /** @param {(typeof rows)[number]} row */
  const figures = (row) => [
    row.note && h("span", { class: "quiet" }, row.note),
    row.amount && h("b", { class: "cash" }, row.amount),
  ];
  return { title, note: `${tournament.entries} entries`, rows: rows.map((row) => ({ ...row, figures: figures(row) })) };
}

/**
 * @param {Standing} row
 * @param {OverlayState} state
 */
function moneyFigures(row, { stakes, ledger }) {
  const [stack, up] = [row.stack ?? row.estimate?.amount, profit(row)];
  if (stack === undefined) return h("b", { class: "cash" }, cash(row, stakes));
  return [
    h("b", { class: "cash" }, amount(stack, stakes.currency, row.estimate?.sure === false)),
    ledger.some(profit) && h("span", { class: "profit" }, Boolean(up) && gain(up ?? 0, stakes.currency)),
  ];
}

/**
 * Nobody has a place while all are level, nor does anyone of whom only the buy-in is known.
 * @param {OverlayState} state
 * @param {HandView} hand the one being played, or else the next
 * @returns {Ranking}
 */
function nightRanking(state, hand) {
  const [{ stakes, has_money: hasMoney, final }, everyone] = [state, besideTheTournament(state)];
  const forPoints = showsPoints(everyone, stakes);
  const hasFigures = hasMoney && everyone.some((row) => profit(row) !== null);
  const hasStacks = hasMoney && everyone.some((row) => row.stack !== null || row.estimate);
  /** @param {Standing} row */
  const score = (row) => `${profit(row)} ${row.points}`;
  const isRanked = new Set(everyone.map(score)).size > 1;
  const ledger = byProfit(everyone);
  /** @param {Standing} row */
  const hasPlace = (row) => isRanked && (forPoints || profit(row) !== null);
  const rows = ledger.slice(0, MOST_STANDINGS).map((row) => ({
    ...row,
    place: hasPlace(row) && 1 + ledger.filter(hasPlace).findIndex((other) => score(other) === score(row)),
    figures: [forPoints && h("b", {}, points(row.points)), hasFigures && moneyFigures(row, state)],
  }));
  const bought = everyone.reduce((sum, row) => sum + row.bought, 0);
  if (!forPoints && !hasFigures)
    return { title: "At the table", note: bought ? `${money(bought, stakes.currency)} bought in` : "", rows };
  const when = hand.id ? "Before this hand" : hand.number > 1 ? `After hand ${hand.number - 1}` : "";
  if (hasStacks && !forPoints && !final) return { title: "Chip counts", note: when, rows };
  const note = [forPoints && "Points", hasFigures && "Money"];
  return { title: final ? "Final standings" : "Standings", note: note.filter(Boolean).join(" · "), rows };
}

/**
 * A night with neither points nor money to show has none, unless it is wanted `anyway`.
 * @param {OverlayState} state
 * @param {HandView} hand
 */
export function standings(state, hand, anyway = false) {
  const { tournament, ledger, stakes } = state;
  const isTournaments = tournament && !hasItsOwnGame({ ...state, tournament, hand }, state.rerun[0]);
  if (!(isTournaments || state.has_money || showsPoints(ledger, stakes) || anyway)) return null;
  const { title, note, rows } = isTournaments ? tournamentRanking(tournament) : nightRanking(state, hand);
  const hasPlaces = rows.some((row) => row.place);
  /** @param {Row} row */
  const item = (row) =>
    h(
      "li",
      {},
      hasPlaces && h("span", { class: "place" }, row.place),
      portrait(state.show, row.player),
      player(row.name),
      row.figures,
    );
  const columns = Math.ceil(rows.length / MOST_IN_A_COLUMN);
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: ["panel", "standings", classIfNew("standings")] },
      h("header", { class: "strip" }, h("b", {}, title), h("span", {}, note)),
      h("ol", { style: { "--rows": Math.ceil(rows.length / columns) } }, rows.map(item)),
    )
  );
}
