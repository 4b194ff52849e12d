// A tournament on a player's own phone: the clock, and their seat, or their place once they are out.

import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { newSeats, placeOf, resultOf } from "./clock_facts.js";
import { prizeList } from "./clock_lists.js";
import { figures } from "./clock_screen.js";
import { clockStrip } from "./clock_strip.js";

/** @import { PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */

/**
 * @param {PublicTournament} tournament
 * @param {number} player
 */
function ownPlace(tournament, player) {
  const { seats, finishes, players, money: purse } = tournament;
  /** @param {number | null} amount */
  const sum = (amount) => purse && amount && money(amount, purse.currency);
  const [own, finish] = [seats.find((at) => at.player === player), finishes.find((at) => at.player === player)];
  /**
   * @param {string} headline
   * @param {unknown[]} notes
   */
  const panel = (headline, notes, isDue = false) =>
    h(
      "section",
      { class: ["own-place", isDue && "due"], "aria-label": "Your place" },
      h("strong", {}, headline),
      h("span", {}, notes.filter(Boolean).join(" ")),
    );
  if (finish) {
    const [prize, bounties] = [sum(finish.prize), sum(finish.bounties)];
    const won = [prize, bounties && `${bounties} in bounties`].filter(Boolean).join(" and ");
    const result = tournament.status === "finished" && finish.place > 1 && `${resultOf(tournament)}.`;
    return panel(`You finished ${placeOf(finish)} of ${players}`, [won && `You win ${won}.`, result]);
  }
  if (!own) return null;
  const [move, bounty] = [newSeats(tournament).find((given) => given.player === player), sum(own.bounty)];
  const notes = [move?.after_hand && "Finish this hand first.", bounty && `The bounty on you is ${bounty}.`];
  return panel(`${move ? "Go to table" : "Table"} ${own.table}, seat ${own.seat}`, notes, Boolean(move));
}

/**
 * What goes above their cards, and what goes below.
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 * @param {number} player
 */
export function ownTournament(reading, tournament, player) {
  const isRunning = tournament.status === "running";
  return {
    above: [isRunning && clockStrip(reading, tournament, false), ownPlace(tournament, player)],
    below: isRunning && [figures(reading, tournament), prizeList(tournament)],
  };
}
