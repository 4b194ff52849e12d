// Ranks the ways to set a deal. The address holds the cards, so a ranking can be kept or sent.

import { cardName, face } from "../components/cards.js";
import { withCards } from "../components/cards_in_text.js";
import { pickCard } from "../components/picker.js";
import { placeText, STRENGTH, splitRow } from "../components/ranked_split.js";
import { ask } from "../lib/api.js";
import { $, byId, dialogButton, h, quietText, sentence, show } from "../lib/dom.js";

/** @import { SplitsView, SplitView } from "../api.d.ts" */

const BEST_FEW = 5;
const [FLOP, RIVER] = [3, 5];
const HAND_NAMES = ["First hand", "Second hand", "Third hand"];
const game = byId("game", HTMLSelectElement); // its value is how many cards are dealt
const given = new URLSearchParams(location.search);

/** @param {string | null} text from the address, where cards may be written as on the command line */
const cardsIn = (text) =>
  [...(text ?? "").matchAll(/(10|[2-9tjqka])([cdhs♣♦♥♠])/gi)].map(
    ([, rank, suit]) => rank.toUpperCase().replace("10", "T") + ("cdhs"["♣♦♥♠".indexOf(suit)] ?? suit.toLowerCase()),
  );
const [deal, board] = [cardsIn(given.get("cards")), cardsIn(given.get("board"))];
let asked = 0;

/** @param {SplitsView} splits */
function ranking(splits) {
  /** @param {SplitView} split */
  const isGiven = ({ hands }) => String(hands) === String(splits.given.hands);
  /** @param {SplitView[]} some */
  const list = (some) =>
    h(
      "ol",
      {},
      some.map((split) => splitRow(split, isGiven(split))),
    );
  const few = splits.best.slice(0, BEST_FEW);
  const rest = splits.best.length === splits.ways ? `All ${splits.ways} ways` : `The best ${splits.best.length}`;
  return h(
    "section",
    { class: "panel stack" },
    h("p", { class: "place" }, `Your split is ${placeText(splits)}`),
    list(few.some(isGiven) ? few : [...few, splits.given]),
    h("details", {}, h("summary", {}, rest), list(splits.best)),
    quietText(`${STRENGTH} It is an estimate, within ${(100 * splits.margin).toFixed(1)} points 19 times in 20.`),
  );
}

/** @param {URLSearchParams} query */
async function rank(query) {
  const turn = ++asked;
  show($("ranking"), quietText("Comparing every way to split them…"));
  /** @param {string} error */
  const refuse = (error) =>
    turn === asked && show($("ranking"), h("p", { class: "trouble" }, withCards(sentence(error))));
  const splits = await ask("/api/splits", query, refuse);
  if (splits && turn === asked) show($("ranking"), ranking(splits));
}

function changed() {
  const query = new URLSearchParams({ cards: deal.join(" "), board: board.join(" ") });
  history.replaceState(null, "", `?${query}`);
  draw();
  const isDealt = deal.length === Number(game.value);
  if (isDealt && (!board.length || board.length >= FLOP)) return rank(query);
  asked++;
  show($("ranking"), isDealt && quietText("Add the rest of the flop."));
}

/**
 * Asks for one card. After a new one it asks for the next, until the deal or the flop is whole.
 * @param {string[]} cards the deal or the board
 * @param {number} index
 */
function pick(cards, index) {
  const [isNew, whole] = [index === cards.length, cards === deal ? Number(game.value) : FLOP];
  const remove = () => {
    cards.splice(index, 1);
    changed();
  };
  pickCard({
    title: cards === deal ? `Card ${index + 1} of ${whole}` : `Card ${index + 1} of the board`,
    used: [...deal, ...board],
    below: !isNew && dialogButton("Take this card away", remove),
    onPick: (card) => {
      cards[index] = card;
      changed();
      if (isNew && cards.length < whole) pick(cards, cards.length);
    },
  });
}

/**
 * @param {string} label
 * @param {string[]} cards the deal or the board
 * @param {number} first
 * @param {number} size
 */
function group(label, cards, first, size) {
  /** @param {number} n */
  const place = (n) => {
    if (n > cards.length) return h("div", { class: "card gap", onclick: () => pick(cards, cards.length) });
    const name = cards[n] ? `${cardName(cards[n])}: change` : `Add a card: ${label}`;
    const attributes = { "aria-label": name, "data-key": `${label}-${n}`, onclick: () => pick(cards, n) };
    return h(
      "button",
      { class: ["card", !cards[n] && "gap"], ...attributes },
      cards[n] ? face(cards[n]) : h("span", {}, "+"),
    );
  };
  const places = Array.from({ length: size }, (_, n) => place(first + n));
  return h("div", { role: "group", "aria-label": label }, quietText(label), h("div", { class: "places" }, places));
}

function draw() {
  const dealt = Number(game.value);
  const hole = dealt === 6 ? 2 : 4;
  show(
    $("cards"),
    HAND_NAMES.slice(0, dealt / hole).map((label, n) => group(label, deal, n * hole, hole)),
    (deal.length === dealt || board.length > 0) && group("The board, if you like", board, 0, RIVER),
  );
  $("clear").hidden = !deal.length && !board.length;
}

game.addEventListener("change", () => {
  deal.splice(Number(game.value));
  changed();
});
$("clear").addEventListener("click", () => {
  deal.length = board.length = 0;
  changed();
});
game.value = String(deal.length === 6 ? 6 : deal.length > 8 ? 12 : 8);
draw();
if (given.get("cards")) rank(new URLSearchParams({ cards: given.get("cards") ?? "", board: given.get("board") ?? "" }));
