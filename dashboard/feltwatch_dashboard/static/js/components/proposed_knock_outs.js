// Asks the dealer whether a player is out, after an all-in or once their seat gets no cards.

import { act } from "../lib/api.js";
import { button, buttonRow, dialogButton, h, openDialog, quietText, TABLE } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { listing } from "../lib/words.js";

/** @import { DealerState, DealerTournament, PlayerName, ProposedKnockOut, ProposedLoser } from "../api.d.ts" */

/** @param {PlayerName} person */
const named = ({ name }) => `\u2068${name}\u2069`; // isolated, so that a right-to-left name moves no other word

/**
 * @param {PlayerName[]} people
 * @param {"conjunction" | "disjunction"} type
 */
const names = (people, type = "conjunction") => listing(people.map(named), type);

/**
 * Gives the answer that is tapped. If the dialog is closed instead, it never does.
 * @template T
 * @param {string} title
 * @param {string} hint
 * @param {[string, T][]} answers
 * @returns {Promise<T>}
 */
const choose = (title, hint, answers) =>
  new Promise((resolve) => {
    const buttons = answers.map(([label, answer]) => dialogButton(label, () => resolve(answer)));
    openDialog(title, quietText(hint), buttonRow(buttons));
  });

/**
 * Those who may have won a side pot from a loser, if all who are asked about are out.
 * @param {ProposedLoser} loser
 * @param {ProposedLoser[]} everyone
 */
const othersWhoWon = (loser, everyone) =>
  loser.or_by.filter(({ player }) => !everyone.some((out) => out.player === player));

/**
 * Nothing, unless the same winners take every bounty.
 * @param {ProposedLoser[]} out
 * @param {DealerTournament} tournament
 */
function whoTakesTheBounty(out, { money: terms }) {
  const [{ by }] = out;
  const sum = out.reduce((total, { bounty }) => total + bounty, 0);
  if (!sum || !terms || !by.length || out.some((loser) => names(loser.by) !== names(by))) return "";
  const amount = money(sum, terms.currency);
  const what = out.length > 1 ? `${amount} in bounties` : `the ${amount} bounty`;
  const unless = out.some((loser) => othersWhoWon(loser, out).length) ? ", unless a side pot went to another" : "";
  const half = terms.progressive ? " Half is added to their own." : "";
  return `${names(by)} ${by.length > 1 ? "share" : "takes"} ${what}${unless}.${half}`;
}

/**
 * Asks only what the cards cannot tell.
 * @param {ProposedLoser} loser
 * @param {ProposedLoser[]} everyone who goes out in that hand
 */
function takersOf(loser, everyone) {
  const others = othersWhoWon(loser, everyone).map((other) => [other]);
  if (!others.length) return loser.by;
  const choices = loser.by.length ? [loser.by, ...others] : [...others, []];
  return choose(
    `Who put ${named(loser)} out?`,
    `It is whoever won the last pot that ${named(loser)} was in.`,
    choices.map((takers) => [names(takers) || "Not known", takers]),
  );
}

/**
 * From the largest stack. Those who are together began the hand with the same.
 * @param {ProposedLoser[]} losers
 * @returns {Promise<ProposedLoser[][]>}
 */
async function byStack(losers) {
  if (losers.length < 2) return [losers];
  const largest = await choose(
    `Who began the hand with ${losers.length > 2 ? "most" : "more"} chips?`,
    "They finish higher. Equal stacks share the places.",
    [...losers.map((loser) => [loser]), losers].map((tied) => [tied[1] ? "The same" : named(tied[0]), tied]),
  );
  const rest = losers.filter((loser) => !largest.includes(loser));
  return rest.length ? [largest, ...(await byStack(rest))] : [largest];
}

/** @param {ProposedKnockOut} proposal */
async function putOut({ hand, out }) {
  const areCounted = out.every(({ reason }) => reason === "no-chips");
  const losers = [];
  const order = areCounted ? [out] : await byStack(out);
  for (const tied of order)
    for (const loser of tied) {
      const by = (await takersOf(loser, out)).map(({ player }) => player);
      losers.push({ player: loser.player, by, ties: loser !== tied[0] });
    }
  await act({ do: "knock-out", in_hand: hand, out: losers });
}

/**
 * @param {string} title
 * @param {ProposedLoser[]} losers
 * @returns {ProposedLoser[] | Promise<ProposedLoser[]>}
 */
function whichOf(title, losers) {
  if (losers.length < 2) return losers;
  const choices = [...losers.map((loser) => [loser]), losers];
  const everyone = losers.length > 2 ? "All of them" : "Both";
  return choose(
    title,
    "The question stays for anyone else.",
    choices.map((chosen) => [chosen === losers ? everyone : names(chosen), chosen]),
  );
}

/**
 * @param {ProposedLoser[]} out
 * @param {DealerTournament} tournament
 */
function rebuyButton(out, { offers, is_selling, money: terms }) {
  const offer = offers.find(({ kind }) => kind === "rebuy");
  const able = out.filter(({ player }) => offer?.players.includes(player));
  if (!(offer && able.length && is_selling && terms)) return null;
  return button("Rebuy", async () => {
    const buyers = await whichOf("Who rebuys?", able);
    const price = `${money(offer.cost, terms.currency)}${buyers.length > 1 ? " each" : ""}`;
    const paid = await choose(`Rebuy for ${names(buyers)}`, `${price} for ${offer.chips.toLocaleString()} chips.`, [
      ["Paid in cash now", true],
      ["On the tab", false],
    ]);
    await act({ do: "buy-chips", kind: "rebuy", players: buyers.map(({ player }) => player), paid });
  });
}

/** @param {ProposedKnockOut} proposal */
async function keepIn({ hand, out }) {
  const players = (await whichOf("Who is still in?", out)).map(({ player }) => player);
  await act({ do: "still-in", players, after_hand: hand });
}

/**
 * @param {ProposedKnockOut} proposal
 * @param {DealerTournament} tournament
 */
function question(proposal, tournament) {
  const { out, table } = proposal;
  const asked = `${out.length > 1 ? "Are" : "Is"} ${names(out)} out${table === TABLE ? "" : ` at table ${table}`}?`;
  const grounds = [...out.map(({ why }) => why), whoTakesTheBounty(out, tournament)];
  return h(
    "div",
    { class: "alert" },
    h("p", {}, h("strong", {}, asked), ` ${grounds.join(" ")}`),
    buttonRow(
      button(["Out", "Both out"][out.length - 1] ?? "All out", () => putOut(proposal), { class: "primary" }),
      rebuyButton(out, tournament),
      button("Still in", () => keepIn(proposal)),
    ),
  );
}

/**
 * This table's questions come first.
 * @param {DealerState} state
 */
export const proposedKnockOuts = ({ tournament }) =>
  tournament?.proposed
    .slice()
    .sort((a, b) => Number(b.table === TABLE) - Number(a.table === TABLE))
    .map((proposal) => question(proposal, tournament));
