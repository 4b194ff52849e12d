// Draws one hand on the felt. The dealer passes `controls`; the TV passes none.

import { BOARD_NAMES, BOARD_PLACES, boardSize, ORDINALS } from "../lib/boards.js";
import { button, buttonRow, h } from "../lib/dom.js";
import { money, roughly } from "../lib/money.js";
import { portrait } from "./branding.js";
import { back, cardName, face, inlineCard } from "./cards.js";
import { feltOdds } from "./odds.js";
import { clockwise, gaps, sides } from "./sides.js";
import { sitsOut, sittingOut } from "./sitting_out.js";
import { points } from "./standings.js";

/** @import { CardView, DealerCard, HandView, SeatView, Branding } from "../api.d.ts" */
/** @import { Attributes, Child, Children } from "../lib/dom.js" */
/** @import { Placed } from "./sides.js" */
/** @import { DealerControls } from "./controls.js" */

/** @typedef {(card: string | null, onBoard?: boolean) => (string | false)[]} Highlight the classes that highlight a card */

const [FLOP, TURN, RIVER] = [3, 4, 5]; // cards on the board
export const HALVES = /** @type {const} */ (["high", "low"]);
/** @type {Set<string | null>} */
let drawnBefore = new Set();
let drawnNow = drawnBefore;

/**
 * @param {CardView | DealerCard} entry
 * @param {(string | false)[]} classes
 * @param {((entry: DealerCard) => void) | undefined} onTap
 */
function cardElement(entry, classes, onTap) {
  const label = entry.card ? cardName(entry.card) : "unread card";
  const fresh = entry.card && drawnBefore.size && !drawnBefore.has(entry.card);
  drawnNow.add(entry.card);
  const attributes = {
    class: ["card", classes, fresh && "fresh", "lifted" in entry && entry.lifted && "lifted"],
    "data-card": entry.card,
  };
  if (!onTap || !("slot" in entry))
    return h("div", { ...attributes, role: "img", "aria-label": label }, entry.card ? face(entry.card) : back());
  attributes.class.push(!entry.card && "unread");
  const tappable = { "aria-label": `${label}: correct`, "data-key": `slot-${entry.slot}`, onclick: () => onTap(entry) };
  return h("button", { ...attributes, ...tappable }, entry.card ? face(entry.card) : h("span", {}, "?"));
}

/**
 * @param {string} label
 * @param {string} place
 * @param {string} where
 * @param {DealerControls} controls
 */
function addButton(label, place, where, controls) {
  const attributes = { class: "add", "aria-label": `Add a card: ${where}`, "data-key": `add-${place}` };
  return button(`+ ${label}`, () => controls.addCard(place), attributes);
}

/**
 * Highlights the cards that play for the winners.
 * @param {HandView} hand
 * @returns {Highlight}
 */
export function highlighter(hand) {
  /** @param {"high" | "low"} half */
  const winning = (half) =>
    hand.boards.map((_, n) =>
      hand.seats.flatMap(({ makes }) => (makes[n]?.[`wins_${half}`] ? [makes[n][`${half}_cards`]] : [])),
    );
  const [high, low] = [winning("high"), winning("low")];
  return (card, onBoard) => {
    if (!high.flat().length) return [];
    /**
     * Tied hands may use different board cards; highlighting the first one's keeps it at three.
     * @param {string[][][]} boards
     */
    const uses = (boards) =>
      boards.some((fives) => (onBoard ? fives.slice(0, 1) : fives).some((five) => five.includes(card ?? "")));
    return [uses(high) && "plays", uses(low) && "plays-low", !uses(high) && !uses(low) && "idle"];
  };
}

/**
 * @param {string} name
 * @param {string[]} five
 * @param {SeatView} seat
 * @param {string} half
 */
function madeLine(name, five, seat, half) {
  /** @param {string} card */
  const own = (card) => seat.cards.some((entry) => entry.card === card);
  const [hole, board] = [five.filter(own), five.filter((card) => !own(card))];
  const cards = h("span", { class: "chips" }, hole.map(inlineCard), hole.length > 0 && "+", board.map(inlineCard));
  return h("p", { class: ["made", half] }, h("b", {}, name), cards);
}

/** @param {SeatView} seat */
function seatState(seat) {
  if (!seat.dealt_in) return "Not dealt in";
  const states = {
    Folded: seat.mark === "folded",
    "Dead hand": seat.mark === "dead",
    Swapping: seat.swapping,
    Leads: seat.leads,
    Passed: seat.swap_state === "passed",
    "All in": seat.chips.all_in,
  };
  return Object.entries(states).find(([, holds]) => holds)?.[0];
}

/** @param {SeatView} seat */
const actionText = ({ chips: { last_action: action } }) =>
  action && action !== "fold" && `${action}s ${action === "raise" ? "to " : ""}`;

/**
 * An amount, which is a button if it is the camera's and the dealer can correct it.
 * @param {Attributes} attributes
 * @param {(() => unknown) | false | undefined} correct
 * @param {Children} text
 */
const amountOnFelt = (attributes, correct, ...text) =>
  correct ? button(text, correct, attributes) : h("span", attributes, text);

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {DealerControls | undefined} controls
 */
function seatChips(hand, seat, controls) {
  const [{ chips, number }, { currency }] = [seat, hand.stakes];
  return [
    chips.stack !== null &&
      amountOnFelt(
        { class: "seat-stack", title: "Stack", "data-key": `stack-${number}` },
        controls?.mayCount(seat) && (() => controls.tapStack(number)),
        chips.stack_is_about && h("small", {}, "about "),
        money(chips.stack, currency),
      ),
    chips.waiting > 0 && h("span", { class: "label waiting" }, `+${money(chips.waiting, currency)} next hand`),
    (chips.bet > 0 || actionText(seat)) &&
      amountOnFelt(
        { class: "bet", "data-key": `bet-${number}` },
        hand.betting?.is_seen && controls && (() => controls.tapBet(number)),
        actionText(seat),
        chips.bet > 0 && roughly(chips.bet, currency, chips.bet_is_about),
      ),
  ];
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 */
export function prizeText(hand, seat) {
  if (seat.chips.receives) return roughly(seat.chips.receives, hand.stakes.currency, seat.chips.receives_is_about);
  if (seat.points !== "0") return `+${points(seat.points)}`;
  return !hand.split.length && seat.share !== "0" && (seat.share === "1" ? "Wins" : points(seat.share));
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 */
function prize(hand, seat) {
  const text = prizeText(hand, seat);
  const unit = !seat.chips.receives && seat.points !== "0" && " point";
  return (
    text && h("span", { class: ["pill", "winnings", seat.wins_low && !seat.wins_high ? "low" : "gold"] }, text, unit)
  );
}

/** @param {SeatView} seat */
function madeLines(seat) {
  /** @param {number} n */
  const which = (n) => (seat.makes.length > 1 ? `${ORDINALS[n]}: ` : "");
  return seat.makes.map((made, n) => [
    made && madeLine(which(n) + made.high, made.high_cards, seat, "high"),
    made?.low && madeLine(`${which(n)}low ${made.low}`, made.low_cards, seat, "low"),
  ]);
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {Highlight} highlight
 * @param {DealerControls | undefined} controls
 */
function holeCards(hand, seat, highlight, controls) {
  const cards = seat.cards.map((entry) => cardElement(entry, highlight(entry.card), controls?.tapCard));
  // On the dealer's screen a stack is of more use than the backs, and there is room for only one.
  const faceDown = seat.playing && !cards.length && !hand.closed && !(controls && seat.chips.stack !== null);
  for (let n = 0; faceDown && n < hand.backs; n++) cards.push(h("div", { class: "card" }, back()));
  return h(
    "div",
    { class: ["hole", faceDown && "backs"] },
    cards.map((card) => h("div", {}, card)),
  );
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {number} place its position in clockwise order
 * @param {Highlight} highlight
 * @param {DealerControls | undefined} controls
 * @param {Branding | undefined} branding
 */
function seatPanel(hand, seat, place, highlight, controls, branding) {
  const misread = seat.makes.find((made) => made?.misread && !made.wins_high && !made.wins_low)?.misread;
  const state = seatState(seat);
  const blind = hand.street === "pre-flop" && { SB: "Small blind", BB: "Big blind" }[seat.position ?? ""];
  const lacksCards = seat.dealt_in && seat.mark === "live" && seat.cards.length < hand.game.hole;
  const unnamed = seat.name === seat.label || controls?.isUnnamed(seat.player);
  const offer = unnamed && controls?.offerFor(seat.number);
  const more = { class: "more", "aria-label": `Options for ${seat.name}`, "data-key": `seat-${seat.number}` };
  return h(
    "section",
    {
      class: [
        "seat",
        (seat.share !== "0" || seat.chips.receives > 0) && "winner",
        (seat.chips.to_act || seat.swap_state === "next") && "to-act",
        seat.cards.length > 0 && "face-up",
        controls?.isAskedAbout(seat.number) && "asked",
        (!seat.dealt_in || seat.mark !== "live") && "away",
      ],
      style: { "--seat": place },
      "aria-label": seat.name,
    },
    h(
      "header",
      {},
      branding && portrait(branding, seat.player),
      h("h3", { dir: "auto" }, seat.name),
      seat.button && h("span", { class: "button-puck", title: "The dealer button" }, "D"),
      controls && h("button", { ...more, onclick: () => controls.tapSeat(seat.number) }, "⋮"),
    ),
    h(
      "p",
      { class: "badges" },
      seatChips(hand, seat, controls),
      branding && blind && h("span", { class: "label" }, blind),
      offer && h("span", { class: "label", dir: "auto" }, `${offer}?`),
      state && h("span", { class: "pill" }, state),
      prize(hand, seat),
      controls && lacksCards && addButton("Cards", seat.place, seat.name, controls),
    ),
    holeCards(hand, seat, highlight, controls),
    h(
      "div",
      { class: "makes" },
      madeLines(seat),
      feltOdds(hand, seat),
      seat.swaps.map((swap) =>
        h("p", { class: "aside" }, "Swapped ", inlineCard(swap.given), " for ", inlineCard(swap.taken)),
      ),
      controls && misread && h("p", { class: "aside misread" }, misread),
    ),
  );
}

/**
 * @param {HandView} hand
 * @param {number} number
 * @param {Highlight} highlight
 * @param {DealerControls | undefined} controls
 */
function boardRow(hand, number, highlight, controls) {
  const label = BOARD_NAMES[number];
  const shared = Array.from({ length: number ? (hand.shared ?? 0) : 0 }, () => h("div", { class: "card" }));
  const cards = [
    ...shared,
    ...hand.boards[number].map((entry) => cardElement(entry, highlight(entry.card, true), controls?.tapCard)),
  ];
  const size = boardSize(hand, number);
  const street = size < FLOP ? "Flop" : size < TURN ? "Turn" : "River";
  const add = controls && size < RIVER && addButton(street, BOARD_PLACES[number], label.toLowerCase(), controls);
  return h("div", { class: "board", role: "group", "aria-label": label }, cards, add);
}

/**
 * The answers to "swap a card, or pass".
 * @param {HandView} hand
 * @param {DealerControls} controls
 */
function swapButtons(hand, controls) {
  const undecided = hand.seats.filter((seat) => seat.swap_state && seat.swap_state !== "passed");
  const next = undecided.find((seat) => seat.swap_state === "next");
  const isReady =
    undecided.length > 0 && hand.seats.every((seat) => !seat.playing || seat.cards.length === hand.game.hole);
  return (
    isReady &&
    buttonRow(
      next && [
        button("Swap a card", () => controls.swap(next.number)),
        button("Pass", () => controls.pass(next.number), { key: "X" }),
      ],
      undecided.length > (next ? 1 : 0) && button("No more swaps", () => controls.pass(null), { key: "N" }),
    )
  );
}

/**
 * @param {HandView} hand
 * @param {DealerControls | undefined} controls
 */
function potLine({ betting, stakes }, controls) {
  if (!betting) return null;
  /** @param {number} amount */
  const write = (amount) => money(amount, stakes.currency);
  return amountOnFelt(
    { class: "pot", "data-key": "pot" },
    betting.is_seen && controls?.tapPot,
    `Pot ${roughly(betting.pot, stakes.currency, betting.is_about)}`,
    betting.pots.length > 1 && h("span", {}, ` ${betting.pots.map(write).join(" + ")}`),
  );
}

/**
 * @param {HandView} hand
 * @param {Highlight} highlight
 * @param {DealerControls | undefined} controls
 * @param {Child} notice
 */
function centre(hand, highlight, controls, notice) {
  const isWon = hand.seats.some((seat) => seat.share !== "0");
  return h(
    "div",
    { class: ["centre", hand.boards.length > 1 && "several-boards"], style: { "--boards": hand.boards.length } },
    potLine(hand, controls),
    hand.boards.map((_, number) => boardRow(hand, number, highlight, controls)),
    h(
      "div",
      { class: "verdict", role: "status" },
      hand.headline && h("p", { class: ["headline", isWon && "won"] }, hand.headline),
      hand.why && hand.outcome !== "unclaimed" && h("p", { class: "why" }, hand.why),
      h("p", { class: "due" }, notice ?? ("due" in hand ? String(hand.due) : hand.notice)),
      controls && swapButtons(hand, controls),
    ),
  );
}

/**
 * Those who sit out are named at its foot, unless another `footer` is given.
 * @param {HandView} hand
 * @param {{ controls?: DealerControls, notice?: Child, branding?: Branding, footer?: Child }} options
 */
export function felt(hand, { controls, notice, branding, footer } = {}) {
  [drawnBefore, drawnNow] = [drawnNow, new Set(["felt"])];
  const highlight = highlighter(hand);
  const ring = clockwise(hand.seats.filter((seat) => (seat.player && !sitsOut(seat)) || seat.cards.length));
  const { left, far, right, near } = sides(ring);
  /** @param {Placed} placed */
  const panel = (placed) => seatPanel(hand, placed.seat, ring.indexOf(placed), highlight, controls, branding);
  /**
   * @param {string} side
   * @param {Placed[]} seats
   */
  const row = (side, seats) =>
    h(
      "div",
      { class: ["seats", side] },
      gaps(seats).map((gap, n) => [h("i", { style: { "flex-grow": 100 * gap } }), seats[n] && panel(seats[n])]),
    );
  const ends = left.length + right.length > 0;
  return h(
    "div",
    {
      class: ["felt", Math.max(far.length, near.length) <= 2 && !ends && "roomy"],
      style: { "--hole": hand.game.hole },
    },
    row("far", far),
    h(
      "div",
      { class: ["middle", ends && "with-ends"] },
      ends && h("div", { class: "seats end" }, left.map(panel)),
      centre(hand, highlight, controls, notice),
      ends && h("div", { class: "seats end" }, right.map(panel)),
    ),
    row("near", near.reverse()),
    footer ?? sittingOut(hand, controls?.nextLineUp ?? null, controls?.tapSeat),
  );
}
