// What every screen says of a tournament, so that the TV, the overlay and the phones use the same words.

import { blindsOf, chipCount, countdown } from "../lib/clock.js";
import { TABLE } from "../lib/dom.js";
import { ordinal } from "../lib/words.js";

/** @import { FinishView, HandView, LevelView, PublicTournament, SeatGiven, Standing } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */

const NEW_SEAT_MS = 120000; // long enough to finish a hand and carry one's chips over

/** @param {FinishView} finish */
export const placeOf = ({ best, worst }) => `${best < worst ? "joint " : ""}${ordinal(best)}`;

/** @param {Reading} reading */
export function phaseOf({ state, level, secondsLeft }) {
  if (state === "waiting" || state === "paused") return state;
  if (level.is_break) return "break";
  return secondsLeft === null ? "last-level" : secondsLeft <= 60 ? "last-minute" : "playing";
}

/** @param {Reading} reading */
export function stageOf({ state, level }) {
  if (state === "waiting") return "Not started";
  return state === "paused" ? "Paused" : level.is_break ? "Break" : `Level ${level.number}`;
}

/** @param {Reading} reading */
export const timeOf = ({ secondsLeft }) => (secondsLeft === null ? "Last level" : countdown(secondsLeft));

/**
 * The level at which the next hand is played.
 * @param {Reading} reading
 */
export const levelToPlay = ({ level, next }) => (level.is_break && next ? next : level);

/** @param {LevelView} level */
export const blindsAndAnte = (level) => `${blindsOf(level)}${level.ante ? `, ante ${chipCount(level.ante)}` : ""}`;

/**
 * @param {number} chips
 * @param {Reading} reading
 */
export const inBigBlinds = (chips, reading) => Math.round(chips / levelToPlay(reading).big_blind);

/**
 * What the room must do now.
 * @param {PublicTournament} tournament
 */
export const callsOf = ({ advice, hand_for_hand: isHandForHand }) => [
  ...advice.map(({ kind, text, chips }) =>
    kind === "colour-up" ? `Colour up the ${chips.map((chip) => `${chipCount(chip)}s`).join(" and ")}.` : text,
  ),
  ...(isHandForHand ? ["Hand for hand: wait for every table before you deal."] : []),
];

/** @param {PublicTournament} tournament */
export function resultOf({ finishes, deal }) {
  if (deal && !deal.left) return `A deal between ${deal.shares.length} players`;
  return `${finishes[0].name} wins`;
}

/** @type {Map<string, { given: SeatGiven, draw: string, until: number }>} */
const seatsGiven = new Map();

/**
 * The seats that were given out in the last two minutes, but for the first draw. That time starts again for as long as
 * the clock is paused, or the player has a hand to finish.
 * @param {PublicTournament} tournament
 */
export function newSeats({ moved, seats, entries, clock }) {
  /** @param {Pick<SeatGiven, "player" | "table" | "seat">} place */
  const keyOf = ({ player, table, seat }) => `${player} ${table} ${seat}`;
  const [now, taken] = [performance.now(), new Set(seats.map(keyOf))];
  const isFirstDraw = clock.state === "waiting" || moved.length === entries;
  const draw = moved.map(keyOf).join(); // a new draw may give a player the seat that they had
  for (const given of moved) {
    const known = seatsGiven.get(keyOf(given));
    const until = known?.draw === draw ? known.until : isFirstDraw ? 0 : now + NEW_SEAT_MS;
    const waits = until > now && (clock.state === "paused" || given.after_hand);
    seatsGiven.set(keyOf(given), { given, draw, until: waits ? now + NEW_SEAT_MS : until });
  }
  for (const key of seatsGiven.keys()) if (!taken.has(key)) seatsGiven.delete(key);
  return [...seatsGiven.values()].filter(({ until }) => until > now).map(({ given }) => given);
}

/**
 * Whether this table has a game of its own, beside the tournament or after it.
 * @param {{ tournament: PublicTournament, hand: HandView, ledger: Standing[] }} state
 * @param {HandView | null | undefined} last the last hand that was played here
 */
export function hasItsOwnGame({ tournament, hand, ledger }, last) {
  if (tournament.status === "cancelled") return true;
  if (tournament.tables.includes(TABLE) || hand.stakes.tournament) return false;
  const seated = hand.seats.flatMap((seat) => (seat.player ? [seat.name] : []));
  // Those who are left at the end keep their seats, which does not make a game.
  const survivors = tournament.status === "running" ? [] : [tournament.finishes[0], ...(tournament.deal?.shares ?? [])];
  if (hand.id || seated.some((name) => survivors.every((survivor) => survivor.name !== name))) return true;
  const isPlayedOn = last && !last.stakes.tournament && seated.length > 1;
  return isPlayedOn || ledger.some((row) => row.holds_chips && seated.includes(row.name));
}

/**
 * The standings of a game beside a tournament leave out those who have played only in that.
 * @param {{ tournament: PublicTournament | null, hand: HandView | null, ledger: Standing[] }} state
 */
export function besideTheTournament({ tournament, hand, ledger }) {
  if (tournament?.status !== "running") return ledger;
  const entrants = new Set([...tournament.seats, ...tournament.finishes].map(({ player }) => player));
  /** @param {Standing} row */
  const playsHere = (row) => row.bought > 0 || row.points !== "0" || hand?.seats.some(({ name }) => name === row.name);
  return ledger.filter((row) => !entrants.has(row.player) || playsHere(row));
}
