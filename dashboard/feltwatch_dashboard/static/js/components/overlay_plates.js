// The overlay's name plate for each player who is in the hand.

import { ORDINALS } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { portrait } from "./branding.js";
import { inlineCard } from "./cards.js";
import { prizeText } from "./felt.js";
import { breakdownIfFew, figure, outRows, percent } from "./odds.js";
import { amount, card, player, recall } from "./overlay_pieces.js";

/** @import { HandView, SeatOdds, SeatView, Branding, SwapView } from "../api.d.ts" */
/** @import { Highlight } from "./felt.js" */
/** @import { Parts } from "./overlay_pieces.js" */

const FOLD_ANIMATION_MS = 2600; // for which a folded plate lingers, as overlay.css has it
const ACTION_LABELS = { fold: "Folds", check: "Checks", call: "Calls", bet: "Bets", raise: "Raises" };
/** @type {Map<string, number>} when each seat of this hand was first drawn as out */
const foldedAt = new Map();

/**
 * What a player has just done, or must answer.
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {Parts} parts
 */
export function actionText(hand, seat, parts) {
  const { all_in: allIn, to_act: toAct, last_action: action, bet, call } = seat.chips;
  /** @param {number} value */
  const write = (value) =>
    value > 0 && parts.has("pot") && amount(value, hand.stakes.currency, seat.chips.bet_is_about);
  if (!seat.playing) return seat.mark === "dead" ? "Dead hand" : "Folds";
  if (seat.swapping && parts.has("swaps")) return "Swapping";
  if (toAct) return write(call) ? [write(call), " to call"] : "To act";
  const verb = allIn ? "All in" : action ? ACTION_LABELS[action] + (action === "raise" && write(bet) ? " to" : "") : "";
  return verb && write(bet) ? [verb, " ", write(bet)] : verb || write(bet);
}

/** @param {SeatView} seat */
export const madeLines = ({ makes }) =>
  makes.map(
    (made, n) =>
      made &&
      h(
        "p",
        { class: "makes" },
        makes.length > 1 && `${ORDINALS[n]}: `,
        made.high,
        made.low && [" ", h("span", { class: "low" }, `· ${made.low}`)],
      ),
  );

/**
 * @param {SeatView} seat
 * @param {SeatOdds} odds
 */
function equityBar(seat, odds) {
  const from = recall(`odds ${seat.number}`, odds) ?? { high: 0, low: 0 };
  /** @param {"high" | "low"} half */
  const part = (half) =>
    h("i", { class: half, style: { "--from": `${100 * from[half]}%`, width: `${100 * odds[half]}%` } });
  return h("div", { class: "bar" }, part("high"), part("low"));
}

/** @param {SeatView} seat */
function swaps(seat) {
  /** @param {SwapView} swap */
  const trade = ({ street, given, taken }) => [
    h("b", {}, `${street} swap`),
    h("span", { class: "given" }, inlineCard(given)),
    "→",
    inlineCard(taken),
  ];
  return seat.swaps.length > 0 && h("p", { class: "swap" }, seat.swaps.map(trade));
}

/**
 * A seat's cards, in the hands that they were set into.
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {Highlight} highlight
 */
function holeCards({ game, backs }, seat, highlight) {
  const names = seat.cards.length ? seat.cards.map((entry) => entry.card) : Array(backs).fill(null);
  const size = game.hands > 1 && names.length % game.hole === 0 ? game.hole : names.length;
  const hands = names.flatMap((_, n) => (n % size ? [] : [names.slice(n, n + size)]));
  return h(
    "div",
    { class: "holding" },
    hands.map((cards) =>
      h(
        "div",
        { class: "cards" },
        cards.map((name) => card(name, highlight(name), "seat")),
      ),
    ),
  );
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {{ highlight: Highlight, parts: Parts, branding: Branding }} drawing
 * @param {number | undefined} gone milliseconds since it folded
 */
function plate(hand, seat, { highlight, parts, branding }, gone) {
  const odds = hand.odds?.[seat.number];
  const shown = parts.has("odds") && odds && figure(hand, odds);
  const equity = shown && odds;
  const words = shown && (shown.words || breakdownIfFew(hand, odds));
  const best = equity && Object.values(hand.odds ?? {}).every((other) => other.equity <= odds.equity);
  const [{ stack, all_in: allIn, to_act: toAct, receives }, { currency }] = [seat.chips, hand.stakes];
  const prize =
    parts.has("winner") &&
    (receives ? amount(receives, currency, seat.chips.receives_is_about) : prizeText(hand, seat));
  const behind = parts.has("pot") && stack !== null && !allIn && amount(stack, currency, seat.chips.stack_is_about);
  const [done, place] = [actionText(hand, seat, parts), seat.button ? "D" : seat.position];
  const shape = !seat.cards.length ? "slim" : seat.cards.length > hand.game.hole + 1 && "several";
  return h(
    "section",
    {
      class: ["plate", shape, prize && "winner", best && "best", toAct && "to-act", !seat.playing && "out"],
      style: { "--hole": hand.game.hole, "--gone": `${-(gone ?? 0)}ms` },
      "aria-label": seat.name,
    },
    holeCards(hand, seat, highlight),
    h(
      "div",
      { class: "who" },
      h("h2", {}, portrait(branding, seat.player), player(seat.name)),
      (equity || prize) && h("p", { class: equity ? "equity" : "prize" }, shown ? percent(shown.share) : prize),
      (place || done || behind) &&
        h(
          "p",
          { class: "status" },
          place && h("span", { class: seat.button ? "puck" : "position" }, place),
          h("b", {}, done),
          h("span", { class: "behind" }, behind),
        ),
      madeLines(seat),
      words && h("p", { class: "breakdown" }, words),
    ),
    equity && equityBar(seat, odds),
    parts.has("outs") && odds && outRows(odds),
    parts.has("swaps") && swaps(seat),
  );
}

/**
 * The plates, and the milliseconds until a folded player's is to be removed.
 * @param {HandView} hand
 * @param {{ highlight: Highlight, parts: Parts, branding: Branding }} drawing
 * @returns {[HTMLElement[], number]}
 */
export function plates(hand, drawing) {
  // Odds or a result mean that every live hand is known, so a seat with nothing up is out of it.
  const isSettled = hand.odds || hand.closed || hand.seats.some((seat) => seat.share !== "0");
  /** @param {SeatView} seat */
  const isIn = (seat) => seat.playing && (!isSettled || seat.cards.length || seat.share !== "0" || seat.chips.receives);
  let wait = Infinity;
  const drawn = hand.seats.flatMap((seat) => {
    const name = `${hand.id} ${seat.number}`;
    const wasIn = recall(`in ${name}`, Boolean(isIn(seat)));
    if (isIn(seat)) return plate(hand, seat, drawing, undefined);
    if (wasIn && !seat.playing) foldedAt.set(name, performance.now());
    const gone = performance.now() - (foldedAt.get(name) ?? -Infinity);
    if (gone >= FOLD_ANIMATION_MS) {
      foldedAt.delete(name);
      return [];
    }
    wait = Math.min(wait, FOLD_ANIMATION_MS - gone);
    return plate(hand, seat, drawing, gone);
  });
  return [drawn, wait];
}
