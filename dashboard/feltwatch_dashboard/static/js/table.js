// Draws one hand on the felt. The dealer passes `controls`; the TV passes none.

import { back, chip, face, spoken } from "./cards.js";
import { h } from "./dom.js";
import { points } from "./ledger.js";
import { money } from "./money.js";
import { breakdown, outRows, percent } from "./odds.js";

let drawnBefore = new Set();
let drawnNow = new Set();

function cardElement(entry, classes, onTap) {
  const label = entry.card ? spoken(entry.card) : "unread card";
  const fresh = entry.card && drawnBefore.size && !drawnBefore.has(entry.card);
  drawnNow.add(entry.card);
  const attributes = { class: ["card", classes, fresh && "fresh", entry.lifted && "lifted"], "data-card": entry.card };
  if (!onTap) return h("div", { ...attributes, role: "img", "aria-label": label }, entry.card ? face(entry.card) : back());
  attributes.class.push(!entry.card && "unread");
  const tappable = { "aria-label": `${label}: correct`, "data-key": `slot-${entry.slot}`, onclick: () => onTap(entry) };
  return h("button", { ...attributes, ...tappable }, entry.card ? face(entry.card) : h("span", {}, "?"));
}

function gap(place, where, onAdd) {
  if (!onAdd) return h("div", { class: "card gap" });
  const attributes = { "aria-label": `Add a card: ${where}`, "data-key": `add-${place}`, onclick: () => onAdd(place) };
  return h("button", { class: "card gap", ...attributes }, h("span", {}, "+"));
}

// Lights the cards that play for the winners.
export function lighting(hand) {
  const winning = (half) => hand.boards.map((_, n) => hand.seats.flatMap(({ readings }) => (readings[n]?.[`wins_${half}`] ? [readings[n][`${half}_cards`]] : [])));
  const [high, low] = [winning("high"), winning("low")];
  return (card, onBoard) => {
    if (!high.flat().length) return [];
    // Tied hands may use different board cards; lighting the first one's keeps it at three.
    const uses = (boards) => boards.some((fives) => (onBoard ? fives.slice(0, 1) : fives).some((five) => five.includes(card)));
    return [uses(high) && "plays", uses(low) && "plays-low", !uses(high) && !uses(low) && "idle"];
  };
}

function made(name, five, seat, half) {
  const own = (card) => seat.cards.some((entry) => entry.card === card);
  const [hole, board] = [five.filter(own), five.filter((card) => !own(card))];
  const cards = h("span", { class: "chips" }, hole.map(chip), hole.length > 0 && "+", board.map(chip));
  return h("p", { class: ["made", half] }, h("b", {}, name), cards);
}

function seatState(seat) {
  if (!seat.dealt_in) return seat.player ? "Sitting out" : "Empty";
  return { folded: "Folded", dead: "Dead hand" }[seat.mark] ?? ((seat.swapping && "Swapping") || (seat.all_in && "All in"));
}

export const deed = ({ last_action: action }) => action && action !== "fold" && `${action}s ${action === "raise" ? "to " : ""}`;

function seatChips(seat, { currency }) {
  const bet = (seat.bet > 0 || deed(seat)) && h("span", { class: "bet" }, deed(seat), seat.bet > 0 && money(seat.bet, currency));
  return seat.stack !== null && h("p", { class: "seat-chips" }, h("span", { title: "Stack" }, money(seat.stack, currency)), bet);
}

export function prizeText(hand, seat) {
  if (seat.receives) return money(seat.receives, hand.stakes.currency);
  if (seat.points !== "0") return `+${points(seat.points)}`;
  return !hand.split.length && seat.share !== "0" && (seat.share === "1" ? "Wins" : points(seat.share));
}

function seatOdds(hand, seat) {
  const odds = hand.odds?.[seat.number];
  return odds && [h("p", { class: "odds" }, h("b", {}, percent(odds.equity)), h("span", {}, breakdown(odds, hand.game, true))), outRows(odds)];
}

function prize(hand, seat) {
  const text = prizeText(hand, seat);
  return text && h("span", { class: ["pill", "prize", seat.wins_low && !seat.wins_high ? "low" : "gold"] }, text);
}

function readings(seat) {
  const which = (n) => (seat.readings.length > 1 ? `${["1st", "2nd"][n]}: ` : "");
  return seat.readings.map((reading, n) => [
    reading && made(which(n) + reading.high, reading.high_cards, seat, "high"),
    reading?.low && made(`${which(n)}low ${reading.low}`, reading.low_cards, seat, "low"),
  ]);
}

function holeCards(hand, seat, light, controls) {
  const cards = seat.cards.map((entry) => cardElement(entry, light(entry.card), controls?.tapCard));
  if (controls && seat.dealt_in && cards.length < hand.game.hole) cards.push(gap(seat.place, seat.name, controls.addCard));
  if (!controls && seat.dealt_in && !cards.length && !hand.closed && seat.mark === "live") {
    for (let n = 0; n < hand.game.hole; n++) cards.push(h("div", { class: "card idle" }, back()));
  }
  return h("div", { class: "hole" }, cards.map((card) => h("div", {}, card)));
}

function seatPanel(hand, seat, light, controls) {
  const misread = seat.readings.find((reading) => reading?.misread && !reading.wins_high && !reading.wins_low)?.misread;
  const state = seatState(seat);
  const more = { class: "more", "aria-label": `Options for ${seat.name}`, "data-key": `seat-${seat.number}` };
  return h(
    "section",
    {
      class: ["seat", (seat.share !== "0" || seat.receives > 0) && "winner", seat.to_act && "to-act", (!seat.dealt_in || seat.mark !== "live") && "away"],
      style: { "--seat": seat.number },
      "aria-label": seat.name,
    },
    h(
      "header",
      {},
      seat.button && h("span", { class: "button-puck", title: "The button" }, "D"),
      h("h3", { dir: "auto" }, seat.name),
      seat.name !== seat.label && h("span", { class: "label" }, seat.label),
      state && h("span", { class: "pill" }, state),
      prize(hand, seat),
      controls && h("button", { ...more, onclick: () => controls.tapSeat(seat) }, "•••"),
    ),
    seatChips(seat, hand.stakes),
    holeCards(hand, seat, light, controls),
    h(
      "div",
      { class: "makes" },
      readings(seat),
      seatOdds(hand, seat),
      seat.swaps.map((swap) => h("p", { class: "aside" }, `${swap.street} swap: `, chip(swap.given), " for ", chip(swap.taken))),
      controls && misread && h("p", { class: "aside" }, misread),
    ),
  );
}

function boardRow(hand, number, light, controls) {
  const label = number ? "Second board" : "Board";
  const shared = Array.from({ length: number ? hand.shared : 0 }, () => h("div", { class: "card" }));
  const cards = [...shared, ...hand.boards[number].map((entry) => cardElement(entry, light(entry.card, true), controls?.tapCard))];
  const dealt = cards.length;
  while (cards.length < 5) cards.push(gap(`board:${number + 1}`, label.toLowerCase(), cards.length === dealt && controls?.addCard));
  return h("div", { class: "board", role: "group", "aria-label": label }, cards);
}

function potLine({ betting, stakes }) {
  if (!betting) return null;
  const write = (amount) => money(amount, stakes.currency);
  return h("p", { class: "pot" }, `Pot ${write(betting.pot)}`, betting.pots.length > 1 && h("span", {}, ` ${betting.pots.map(write).join(" + ")}`));
}

function centre(hand, light, controls, notice) {
  return h(
    "div",
    { class: ["centre", hand.boards.length > 1 && "two-boards"] },
    potLine(hand),
    hand.boards.map((_, number) => boardRow(hand, number, light, controls)),
    h(
      "div",
      { class: "verdict", role: "status" },
      hand.headline && h("p", { class: "headline" }, hand.headline),
      hand.why && hand.why !== `${hand.headline}.` && h("p", { class: "why" }, hand.why),
      h("p", { class: "due" }, notice ?? hand.due),
    ),
  );
}

export function felt(hand, { controls, notice } = {}) {
  [drawnBefore, drawnNow] = [drawnNow, new Set(["felt"])];
  const light = lighting(hand);
  const seats = hand.seats.filter((seat) => seat.player || seat.cards.length);
  const panels = seats.map((seat) => seatPanel(hand, seat, light, controls));
  // Clockwise from the near left, as the zones are.
  const split = 1 + Math.ceil(seats.length / 2);
  return h(
    "div",
    { class: ["felt", seats.length <= 4 && "roomy"], style: { "--hole": hand.game.hole } },
    h("div", { class: "seats far" }, panels.slice(1, split)),
    centre(hand, light, controls, notice),
    h("div", { class: "seats near" }, panels.slice(split), panels[0]),
  );
}
