// How to play a game, for guests: numbered steps with pictures, made from the game's definition.

import { h } from "../lib/dom.js";
import { back, faceUpCard } from "./cards.js";

/** @import { Game, HandView, HouseRules } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/** @typedef {{ title: string, text: (string | false)[], picture: Child }} Step */

const [PRE_FLOP, FLOP, TURN, RIVER] = [0, 3, 4, 5]; // a street is named by the size of the board
const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");
const SHORT_DECK = 36;
// However many of these a game deals, the best hand is the flush in the first two and the flop. None is under a six.
const HOLE = ["As", "Ks", "9d", "7c", "6h", "Jd"];
const BOARD = ["Qs", "8s", "6s", "Td", "9h"];
const LOW = ["8c", "6d", "4h", "2s", "Ad"];

/** @param {number} count */
const number = (count) => NUMBERS[count] ?? String(count);

/**
 * @param {number} count
 * @param {string} thing
 */
const some = (count, thing) => `${number(count)} ${thing}${count > 1 ? "s" : ""}`;

/** @param {number} count */
const backs = (count) => Array.from({ length: count }, () => h("div", { class: "card" }, back()));

/**
 * Cards that overlap, as they are held.
 * @param {Child[]} cards
 */
const fan = (cards, thrownAway = false) => h("div", { class: ["fan", thrownAway && "thrown"] }, cards);

/**
 * Cards side by side, of which some stand out.
 * @param {string[]} cards
 * @param {(place: number) => boolean} standsOut
 */
const row = (cards, standsOut = () => true) =>
  h(
    "div",
    { class: "spread" },
    cards.map((card, n) => h("div", { class: !standsOut(n) && "dim" }, faceUpCard(card))),
  );

/**
 * @param {Game} game
 * @param {number} count
 */
const inHands = ({ hands, hole }, count, thrownAway = false) =>
  hands > 1 ? Array.from({ length: count / hole }, () => fan(backs(hole), thrownAway)) : fan(backs(count), thrownAway);

/**
 * @param {Game} game
 * @param {number} street
 */
const discardedAfter = ({ discards }, street) => discards.find(({ after }) => after === street)?.cards ?? 0;

/**
 * @param {Game} game
 * @param {number} street
 */
function discardText(game, street) {
  const cards = discardedAfter(game, street);
  return cards > 0 && `throw away ${game.hands > 1 ? some(cards / game.hole, "hand") : some(cards, "card")}, face down`;
}

/**
 * What a player does once a street is out, as one sentence.
 * @param {Game} game
 * @param {HouseRules} rules
 * @param {number} street
 */
function toDo(game, rules, street) {
  const [bet, discard] = [game.limits.length > 0 && "bet in turn", discardText(game, street)];
  const isLast = !game.may_fold && game.discards.at(-1)?.after === street;
  const inOrder = street === PRE_FLOP && rules.discard_first ? [discard, bet] : [bet, discard];
  const steps = [...inOrder, isLast && "turn what is left face up"].filter(Boolean).join(", then ");
  return steps !== "" && `${steps[0].toUpperCase()}${steps.slice(1)}.`;
}

/**
 * What a player holds after a street's discard, beside what is thrown away.
 * @param {Game} game
 * @param {number} street
 */
function afterDiscard(game, street) {
  const thrown = discardedAfter(game, street);
  const gone = game.discards.reduce((sum, { after, cards }) => sum + (after <= street ? cards : 0), 0);
  const isUp = !game.may_fold && game.dealt - gone === game.hole;
  const kept = isUp ? fan(HOLE.slice(0, game.hole).map(faceUpCard)) : inHands(game, game.dealt - gone);
  return h("div", { class: "held" }, kept, thrown > 0 && inHands(game, thrown, true));
}

/**
 * @param {Game} game
 * @param {HouseRules} rules
 * @returns {Step}
 */
function theDeal(game, rules) {
  const isFaceUp = !game.may_fold && !game.discards.length;
  const text = [
    game.deck === SHORT_DECK && "The deck has no 2, 3, 4 or 5.",
    game.hands > 1 && `Split them into ${number(game.hands)} hands of ${number(game.hole)}, and lay those face down.`,
    isFaceUp && "They lie face up for all to see.",
    game.may_fold && "Keep them to yourself.",
    game.early > 0 && "The first card of the flop is turned up now.",
    toDo(game, rules, PRE_FLOP),
    !game.limits.length && "Nobody bets, and nobody folds.",
  ];
  const picture = [game.early > 0 && row(BOARD.slice(0, game.early)), afterDiscard(game, PRE_FLOP)];
  return { title: `You get ${some(game.dealt, "card")}`, text, picture };
}

/**
 * @param {Game} game
 * @param {HouseRules} rules
 * @param {number} street
 * @returns {Step}
 */
function aStreet(game, rules, street) {
  const [title, dealt] = /** @type {Record<number, string[]>} */ ({
    [FLOP]: ["The flop", "Three cards in the middle, for everyone to use."],
    [TURN]: ["The turn", "A fourth card in the middle."],
    [RIVER]: ["The river", "The fifth and last card."],
  })[street];
  const board = row(BOARD.slice(0, street), (n) => street === FLOP || n === street - 1);
  const picture = [board, discardedAfter(game, street) > 0 && afterDiscard(game, street)];
  return { title, text: [dealt, toDo(game, rules, street)], picture };
}

/**
 * @param {number[]} streets
 * @returns {Step}
 */
function theSwap(streets) {
  const when = streets.length > 1 ? "Now, and again after the river, you" : "You";
  const picture = h(
    "div",
    { class: "held" },
    row(["7c"], () => false),
    h("b", {}, "→"),
    backs(1),
  );
  const text = [`${when} may trade one card for a new one from the deck, or pass.`];
  return { title: "The mystery swap", text, picture };
}

/**
 * @param {HandView} hand
 * @returns {Step[]}
 */
function whoWins({ game, rules, for_points: forPoints }) {
  const text = [
    game.plays === "exactly two"
      ? "Use exactly two of your cards, and three from the middle."
      : `Make your best five, with ${game.hole > 2 ? "up to two" : "both, one or neither"} of your cards.`,
    game.deck === SHORT_DECK && "A flush beats a full house, and A-6-7-8-9 is a straight.",
    game.trips_beat_straight && "Three of a kind beats a straight.",
    !game.has_low &&
      forPoints &&
      (rules.point_each ? "Each winner gets a point." : "It gets a point; a tie shares it."),
  ];
  const picture = [row(BOARD, (n) => n < FLOP), row(HOLE.slice(0, game.hole), (n) => n < 2)];
  const high = { title: game.has_low ? "The best hand wins half" : "The best hand wins", text, picture };
  const low = {
    title: "So does the lowest",
    text: ["Five different ranks, none above eight. Aces are low.", "If nobody has one, the best hand takes it all."],
    picture: row(LOW),
  };
  return game.has_low ? [high, low] : [high];
}

/** @param {HandView} hand the one being played or the one to come, which gives the game and the house's rules */
export function howToPlay(hand) {
  const { game, rules } = hand;
  const swaps = game.swaps.filter((street) => (street === TURN ? rules.turn_swap : rules.river_swap));
  const streets = [FLOP, TURN, RIVER].flatMap((street) => [
    aStreet(game, rules, street),
    ...(swaps[0] === street ? [theSwap(swaps)] : []),
  ]);
  const steps = [theDeal(game, rules), ...streets, ...whoWins(hand)].map(({ title, text, picture }, n) =>
    h(
      "li",
      {},
      h("h3", {}, h("span", {}, n + 1), title),
      h("p", {}, text.filter(Boolean).join(" ")),
      h("div", { class: "picture", "aria-hidden": "true" }, picture),
    ),
  );
  return h("ol", { class: "how", "aria-label": `How to play ${game.name}` }, steps);
}
