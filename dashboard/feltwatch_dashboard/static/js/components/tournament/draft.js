// A tournament's rules while they are being typed, with the levels and the prizes that the server proposes for them.

import { ask } from "../../lib/api.js";
import { chipCount } from "../../lib/clock.js";
import { decimalComma } from "../../lib/money.js";
import { levelNumber } from "./levels_editor.js";

/** @import { Payouts, ProposedStructure, TypedLevel, TypedRules } from "../../api.d.ts" */

/** @typedef {ReturnType<typeof draftOf>} Draft */
/** @typedef {{ value: string, count: string }} Colour */

const USUAL_SET = { 25: 150, 100: 150, 500: 100, 1000: 50, 5000: 50 }; // how many chips of each value
const PLAYERS_TO_A_SET = 18;
const USUAL_PLAN = { hours: "3", antes: false, counts: [], chips_each: {}, is_edited: false };

/** @type {TypedRules} */
const FIRST_RULES = {
  name: "",
  entry: "",
  fee: "",
  bounty: "",
  progressive: false,
  stack: "",
  levels: [],
  big_blind_ante: true,
  entry_ends: 0,
  re_entry: null,
  rebuy: null,
  add_on: null,
  shares: [],
  unit: "1",
  seats: 9,
  chips: [],
  entered: "nothing",
  plan: USUAL_PLAN,
};

/**
 * The number of the level before the first break, or with no break a third of the way through.
 * @param {TypedLevel[]} levels
 */
function usualEndOfEntry(levels) {
  const firstBreak = levels.findIndex((level) => level.is_break);
  return firstBreak < 0 ? Math.ceil(levels.length / 3) : levelNumber(levels, firstBreak);
}

/** @param {number} players */
const usualCase = (players) =>
  Object.entries(USUAL_SET).map(([value, count]) => ({
    value,
    count: String(count * Math.max(1, Math.ceil(players / PLAYERS_TO_A_SET))),
  }));

/**
 * The chips that make a starting stack, unless it is no longer the one that was proposed.
 * @param {Pick<TypedRules, "stack" | "plan">} rules
 */
export function stackLine({ stack, plan }) {
  const chips = Object.entries(plan?.chips_each ?? {}).map(([value, count]) => [Number(value), count]);
  const worth = chips.reduce((sum, [value, count]) => sum + value * count, 0);
  const parts = chips.map(([value, count]) => `${count} × ${chipCount(value)}`);
  return worth > 0 && String(worth) === stack ? `A stack is ${parts.join(", ")}.` : "";
}

/** @param {TypedRules | null} from */
export function draftOf(from) {
  const rules = structuredClone(from ?? FIRST_RULES);
  const plan = rules.plan ?? { ...USUAL_PLAN, is_edited: true };
  const colours = rules.chips.map((value, n) => ({ value, count: plan.counts[n] ?? "" }));
  return {
    rules,
    plan,
    colours,
    isOwnCase: plan.counts.length > 0,
    endsAsUsual: rules.entry_ends === usualEndOfEntry(rules.levels),
    shares: rules.shares.join(" "),
    /** @type {ProposedStructure | null} */
    proposal: null,
    proposedFor: "",
    /** @type {Payouts | null} */
    payouts: null,
    refusal: "",
  };
}

/** @param {Draft} draft */
const sharesOf = (draft) => draft.shares.split(decimalComma ? /,(?!\d)|[;/%\s]/ : /[,;/%\s]/).filter(Boolean);

/** @param {Draft} draft */
const coloursOf = (draft) => draft.colours.filter(({ value, count }) => (value + count).trim());

/**
 * Asks for levels, unless the host has edited them, and for the prizes. It resolves to what to change in the draft.
 * @param {Draft} draft
 * @param {number} players
 * @param {number} entries
 * @param {string} currency
 */
export async function proposeFor(draft, players, entries, currency) {
  const { rules, plan } = draft;
  let refusal = "";
  /** @param {string} error */
  const refused = (error) => {
    refusal ||= error;
  };
  const colours = draft.isOwnCase || (plan.is_edited && draft.colours.length) ? coloursOf(draft) : usualCase(players);
  // About a third of a field buys in again, and half of it takes an add-on.
  const extra = Math.ceil(players * ((rules.rebuy || rules.re_entry ? 1 / 3 : 0) + (rules.add_on ? 1 / 2 : 0)));
  const forLevels = new URLSearchParams([
    ...Object.entries({ players, hours: plan.hours, antes: plan.antes, extra }).map((pair) => pair.map(String)),
    ...colours.flatMap(({ value, count }) => [
      ["chip", value],
      ["count", count],
    ]),
  ]);
  const forPrizes = new URLSearchParams([
    ...Object.entries({ entries: String(entries), entry: rules.entry, unit: rules.unit, currency }),
    ...sharesOf(draft).map((share) => ["share", share]),
  ]);
  const isKnown = draft.proposal && draft.proposedFor === String(forLevels);
  const [proposal, payouts] = await Promise.all([
    plan.is_edited ? null : isKnown ? draft.proposal : ask("/api/tournament/proposal", forLevels, refused),
    ask("/api/tournament/payouts", forPrizes, refused),
  ]);
  const isOtherCase = !draft.isOwnCase && JSON.stringify(colours) !== JSON.stringify(draft.colours);
  return { proposal, proposedFor: String(forLevels), payouts, refusal, ...(isOtherCase && { colours }) };
}

/**
 * @param {Draft} draft
 * @param {Awaited<ReturnType<typeof proposeFor>>} proposed
 */
export function takeUp(draft, proposed) {
  const isNew = proposed.proposal !== draft.proposal;
  const { rules, proposal } = Object.assign(draft, proposed);
  if (proposal && isNew) {
    [rules.stack, draft.plan.chips_each] = [String(proposal.stack), proposal.chips_each];
    rules.levels = proposal.levels.map((level) => ({
      ...level,
      small_blind: String(level.small_blind || ""),
      big_blind: String(level.big_blind || ""),
      ante: String(level.ante || ""),
    }));
  }
  if (draft.endsAsUsual) rules.entry_ends = usualEndOfEntry(rules.levels);
}

/**
 * @param {Draft} draft
 * @param {number} mostSeats that the game has cards for
 * @returns {TypedRules}
 */
export function rulesOf(draft, mostSeats) {
  const { rules, plan } = draft;
  const colours = coloursOf(draft);
  return {
    ...rules,
    progressive: rules.progressive && Boolean(rules.bounty.trim()),
    shares: sharesOf(draft),
    seats: Math.min(rules.seats, mostSeats),
    chips: colours.map(({ value }) => value),
    plan: { ...plan, counts: draft.isOwnCase ? colours.map(({ count }) => count) : [] },
  };
}
