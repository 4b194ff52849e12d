// The overlay's panels for a tournament: its clock, and its standings.

import { blindsOf, chipCount, clockNow, countdown } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { blindsAndAnte, inBigBlinds, levelToPlay, stageOf, timeOf } from "./clock_facts.js";

/** @import { PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */

/**
 * What is in the clock's panel. It is drawn again each second, and the rest of the overlay is not.
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 */
export function clockFace(reading, tournament) {
  const { left, players, average_stack: average, money: purse } = tournament;
  const [{ level, next, secondsToBreak }, played] = [reading, levelToPlay(reading)];
  const stage = `${stageOf(reading)}${tournament.hand_for_hand ? " · Hand for hand" : ""}`;
  const notes = [
    !level.is_break && next && `Next ${blindsAndAnte(next)}`,
    !level.is_break && secondsToBreak && `Break in ${countdown(secondsToBreak)}`,
    `Average ${chipCount(average)} (${inBigBlinds(average, reading)} BB)`,
    purse?.pool && `Prizes ${money(purse.pool, purse.currency)}`,
  ];
  return [
    h("header", { class: "strip" }, h("b", {}, stage), h("span", {}, `${left} of ${players} left`)),
    h(
      "div",
      {},
      h("b", { role: "timer" }, timeOf(reading)),
      h(
        "p",
        {},
        `${level.is_break ? "Then " : ""}${blindsOf(played)}`,
        played.ante > 0 && h("small", {}, `Ante ${chipCount(played.ante)}`),
      ),
    ),
    h(
      "footer",
      {},
      notes.map((note) => Boolean(note) && h("span", {}, note)),
    ),
  ];
}

/**
 * Those who are left, by their chips if those are known, and then those who are out. A list of some of those who are
 * left, in no order, would say nothing, so then it has only the last ones out.
 * @param {PublicTournament} tournament
 * @param {number} most
 */
export function tournamentStandings(tournament, most) {
  const { status, seats, finishes, money: purse } = tournament;
  const [hasStacks, reading] = [seats.some(({ stack }) => stack !== null), clockNow(tournament)];
  const listed = status === "running" && (hasStacks || seats.length <= most) ? [...seats] : [];
  listed.sort((a, b) => (b.stack ?? 0) - (a.stack ?? 0) || b.knock_outs - a.knock_outs);
  const left = listed.map(({ player, name, stack, knock_outs: made }) => ({
    place: stack === null ? "" : 1 + listed.findIndex((other) => other.stack === stack),
    player,
    name,
    note: stack === null ? made > 0 && `${made} knock-out${made > 1 ? "s" : ""}` : `${inBigBlinds(stack, reading)} BB`,
    amount: stack !== null && chipCount(stack),
  }));
  const out = finishes.map(({ best, player, name, prize }) => ({
    place: best,
    player,
    name,
    note: status === "running" && listed.length > 0 && "Out",
    amount: Boolean(prize) && purse && money(prize ?? 0, purse.currency),
  }));
  const running = hasStacks ? "Chip counts" : listed.length ? "Players" : "Last out";
  return { title: status === "running" ? running : "Final standings", rows: [...left, ...out].slice(0, most) };
}
