// A tournament's clock in one line: above the felt on a TV, and on a player's own phone.

import { blindsOf, chipCount } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { blindsAndAnte, callsOf, levelToPlay, newSeats, phaseOf, stageOf, timeOf } from "./clock_facts.js";

/** @import { PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */

const MOST_NAMED = 3; // moves, beyond which there is no room to name the players

/**
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 */
function notes({ state, level, next }, { left, players, starting_stack: stack, money: purse }) {
  if (state !== "waiting")
    return [next && !level.is_break && `Next ${blindsAndAnte(next)}`, `${left} left in the tournament`];
  const prizes = purse?.pool ? `, ${money(purse.pool, purse.currency)} in prizes` : "";
  return [`${players} players${prizes}`, `${chipCount(stack)} chips each`];
}

/**
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 * @param {boolean} namesMoves whether it says who has been given a new seat
 */
export function clockStrip(reading, tournament, namesMoves = true) {
  const [played, moved] = [levelToPlay(reading), namesMoves ? newSeats(tournament) : []];
  const moves = moved.map(({ name, table, seat }) => `${name} goes to table ${table}, seat ${seat}.`);
  const calls = [...callsOf(tournament), ...(moves.length > MOST_NAMED ? ["New seats have been drawn."] : moves)];
  const letters = (stageOf(reading) + timeOf(reading) + blindsAndAnte(played)).length;
  return h(
    "section",
    { class: ["clock-strip", phaseOf(reading)], style: { "--letters": letters }, "aria-label": "Tournament clock" },
    h("p", {}, h("span", { class: "clock-stage" }, stageOf(reading)), h("b", { role: "timer" }, timeOf(reading))),
    h(
      "p",
      {},
      reading.level.is_break && h("small", {}, "Then"),
      h("b", {}, blindsOf(played)),
      played.ante > 0 && h("small", {}, `ante ${chipCount(played.ante)}`),
    ),
    h(
      "ul",
      {},
      notes(reading, tournament).map((note) => note && h("li", {}, note)),
    ),
    calls.length > 0 && h("p", { class: "clock-call" }, calls.join(" ")),
  );
}
