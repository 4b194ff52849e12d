// The house rules that a game has. Tonight, the dealer's screen and its questions all name them this way.

/** @import { Game, HouseRules } from "../api.d.ts" */

const PRE_FLOP = 0; // a street is named by the size of the board
const TURN = 4;
const RIVER = 5;
const WHOLE_DECK = 52;

export const SWITCHES = {
  turn_swap: "Mystery swap on the turn",
  river_swap: "Mystery swap on the river",
  point_each: "Tied winners take a point each",
  discard_first: "Discard before the first betting",
  trips_beat_straight: "Three of a kind beats a straight",
};

/**
 * @param {Game} game
 * @param {boolean} forPoints
 */
export function switchesOf(game, forPoints) {
  const has = {
    turn_swap: game.swaps.includes(TURN),
    river_swap: game.swaps.includes(RIVER),
    point_each: forPoints && !game.has_low,
    discard_first: game.may_fold && game.discards.some(({ after }) => after === PRE_FLOP),
    trips_beat_straight: game.deck < WHOLE_DECK,
  };
  return /** @type {[keyof HouseRules, string][]} */ (Object.entries(SWITCHES)).filter(([name]) => has[name]);
}
