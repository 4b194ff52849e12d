// Places and prizes.

import { h } from "../../lib/dom.js";
import { money } from "../../lib/money.js";
import { ordinal } from "../../lib/words.js";

/** @import { FinishView, PublicTournament } from "../../api.d.ts" */

const METHODS = { icm: "by ICM", chips: "by chips", agreed: "as agreed" };

/** @param {FinishView} finish */
export const placeOf = ({ best, worst }) => `${best < worst ? "Tied " : ""}${ordinal(best)}`;

/**
 * An amount of the tournament's money.
 * @param {PublicTournament} tournament
 * @param {number | null} amount
 */
export const prizeMoney = (tournament, amount) =>
  tournament.money ? money(amount ?? 0, tournament.money.currency) : "";

/** @param {PublicTournament} tournament */
export function dealLine(tournament) {
  const { deal, status } = tournament;
  if (!deal) return "";
  const shares = deal.shares.map(({ name, amount }) => `${name} ${prizeMoney(tournament, amount)}`).join(", ");
  const left = deal.left ? `, with ${prizeMoney(tournament, deal.left)} left to play for` : "";
  return `A deal ${METHODS[deal.method]}${status === "running" || left ? `: ${shares}` : ""}${left}.`;
}

/**
 * Everyone's place, and what they won.
 * @param {PublicTournament} tournament
 */
export const finishesList = (tournament) =>
  h(
    "ol",
    { class: "listing" },
    tournament.finishes.map((finish) =>
      h(
        "li",
        {},
        h("span", { class: "quiet" }, placeOf(finish)),
        h("bdi", {}, finish.name),
        h(
          "span",
          { class: "won" },
          Boolean(finish.prize) && h("b", {}, prizeMoney(tournament, finish.prize)),
          Boolean(finish.bounties) && h("small", {}, `${prizeMoney(tournament, finish.bounties)} in bounties`),
        ),
      ),
    ),
  );
