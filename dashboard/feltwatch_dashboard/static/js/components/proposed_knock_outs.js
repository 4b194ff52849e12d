// Asks the dealer whether a player is out, after an all-in or once their seat gets no cards.

import { act } from "../lib/api.js";
import { button, buttonRow, dialogButton, h, openDialog, quietText, TABLE } from "../lib/dom.js";
import { money } from "../lib/money.js";

/** @import { DealerState, DealerTournament, PlayerName, ProposedKnockOut, ProposedLoser } from "../api.d.ts" */

/** @param {PlayerName} person */
const named = ({ name }) => `\u2068${name}\u2069`; // isolated, so that a right-to-left name moves no other word

/**
 * @param {PlayerName[]} people
 * @param {"conjunction" | "disjunction"} type
 */
const names = (people, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(people.map(named));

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
 * @param {ProposedLoser} loser
 * @param {DealerTournament} tournament
 */
function whoTakesTheBounty({ bounty, by, or_by }, { money: terms }) {
  if (!bounty || !terms || !by.length) return "";
  const whole = `the ${money(bounty, terms.currency)} bounty`;
  const takes = `${names(by)} ${by.length > 1 ? "share" : "takes"} ${whole}`;
  const unless = or_by.length ? `, unless ${names(or_by, "disjunction")} won a side pot` : "";
  return `${takes}${unless}.${terms.progressive ? " Half of it is added to their own." : ""}`;
}

/**
 * Asks only what the cards cannot tell.
 * @param {ProposedLoser} loser
 * @param {ProposedLoser[]} everyone who goes out in that hand, and so won no pot
 */
function takersOf(loser, everyone) {
  const others = loser.or_by.filter(({ player }) => !everyone.some((out) => out.player === player));
  if (!others.length) return loser.by;
  /** @type {PlayerName[][]} */
  const choices = [...(loser.by.length ? [loser.by] : []), ...others.map((other) => [other])];
  return choose(
    `Who put ${named(loser)} out?`,
    `It is whoever won the last pot that ${named(loser)} was in.`,
    [...choices, ...(loser.by.length ? [] : [[]])].map((takers) => [names(takers) || "Not known", takers]),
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
 * @param {ProposedLoser} loser
 * @param {DealerTournament} tournament
 * @param {string} label
 */
function rebuyButton(loser, { offers, is_selling, money: terms }, label) {
  const offer = offers.find(({ kind, players }) => kind === "rebuy" && players.includes(loser.player));
  if (!(offer && is_selling && terms)) return null;
  const rebuy = async () => {
    const sale = `${money(offer.cost, terms.currency)} for ${offer.chips.toLocaleString()} chips.`;
    const paid = await choose(`${named(loser)} rebuys`, sale, [
      ["Paid in cash now", true],
      ["On the tab", false],
    ]);
    await act({ do: "buy-chips", kind: "rebuy", players: [loser.player], paid });
  };
  return button(label, rebuy);
}

/**
 * @param {ProposedKnockOut} proposal
 * @param {DealerTournament} tournament
 */
function question(proposal, tournament) {
  const { out, hand, table } = proposal;
  const several = out.length > 1;
  /** @param {ProposedLoser} loser */
  const otherAnswers = (loser) => [
    rebuyButton(loser, tournament, several ? `${named(loser)} rebuys` : "Rebuy"),
    button(several ? `${named(loser)} is still in` : "Still in", () =>
      act({ do: "still-in", players: [loser.player], after_hand: hand }),
    ),
  ];
  /** @param {ProposedLoser} loser */
  const grounds = (loser) => {
    const or_by = loser.or_by.filter(({ player }) => !out.some((other) => other.player === player));
    return ` ${loser.why} ${whoTakesTheBounty({ ...loser, or_by }, tournament)}`;
  };
  const asked = `${several ? "Are" : "Is"} ${names(out)} out${table === TABLE ? "" : ` at table ${table}`}?`;
  const yes = several ? `${out.length > 2 ? "All" : "Both"} out` : "Out";
  return h(
    "div",
    { class: "alert" },
    h("p", {}, h("strong", {}, asked), out.map(grounds)),
    buttonRow(
      button(yes, () => putOut(proposal), { class: "primary", "data-key": `out-in-${hand}` }),
      out.map(otherAnswers),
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
