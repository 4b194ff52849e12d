// A tournament's clock in one line: above the felt on a TV, and on a player's own phone.

import { blindsOf, chipCount } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { blindsAndAnte, callsOf, levelToPlay, newSeats, phaseOf, stageOf, timeOf } from "./clock_facts.js";

/** @import { PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */

const MOST_NAMED = 3; // moves, beyond which there is no room to name the players

/**
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 */
export function clockStrip(reading, tournament) {
  const { level, next } = reading;
  const [played, moved] = [levelToPlay(reading), newSeats(tournament)];
  const moves = moved.map(({ name, table, seat }) => `${name} goes to table ${table}, seat ${seat}.`);
  const calls = [...callsOf(tournament), ...(moves.length > MOST_NAMED ? ["New seats have been drawn."] : moves)];
  return h(
    "section",
    { class: ["clock-strip", phaseOf(reading)], "aria-label": "Tournament clock" },
    h("p", {}, h("span", { class: "clock-stage" }, stageOf(reading)), h("b", { role: "timer" }, timeOf(reading))),
    h(
      "p",
      {},
      level.is_break && h("small", {}, "Then"),
      h("b", {}, blindsOf(played)),
      played.ante > 0 && h("small", {}, `ante ${chipCount(played.ante)}`),
    ),
    h(
      "ul",
      {},
      next && !level.is_break && h("li", {}, `Next ${blindsAndAnte(next)}`),
      h("li", {}, `${tournament.left} of ${tournament.players} left`),
    ),
    calls.length > 0 && h("p", { class: "clock-call" }, calls.join(" ")),
  );
}
