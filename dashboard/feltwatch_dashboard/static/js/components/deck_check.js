// The deck check: which of the 52 were read, missed or doubled. The deck may be spread a part at a time.

import { post } from "../lib/api.js";
import { $, button, buttonRow, h, quietText, show, titledPanel } from "../lib/dom.js";
import { cardName, inlineCard, RANKS, SUITS } from "./cards.js";

/** @import { CardReport } from "../api.d.ts" */

const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
const STEADY = 3; // looks in a row, so that a card on the move counts for nothing
/** @type {Record<string, number> | null} for each card, the most copies seen at once */
let most = null;
/** @type {(string | null)[][]} */
let recent = [];
let drawn = "";

function draw() {
  /** @param {string} card */
  const state = (card) => ["missed", "read"][most?.[card] ?? 0] ?? "doubled";
  /** @param {string} which */
  const count = (which) => DECK.filter((card) => state(card) === which).length;
  const states = DECK.map(state).join();
  if (states === drawn) return;
  drawn = states;
  const cells = DECK.map((card) =>
    h("li", { class: state(card), "aria-label": `${cardName(card)}: ${state(card)}` }, inlineCard(card)),
  );
  const help =
    "Spread the deck face up, all at once or a suit at a time. If many are missed in a good picture, try another deck, or teach Feltwatch this one: the manual says how.";
  const panel = titledPanel(
    "Deck check",
    h("strong", { role: "status" }, `${count("read")} read, ${count("missed")} missed, ${count("doubled")} doubled`),
    h("ul", { class: "deck-grid" }, cells),
    quietText(help),
    buttonRow(button("Start again", checkDeck), button("Done", endDeckCheck)),
  );
  show($("deck-check"), panel);
}

/** @param {CardReport[]} cards */
export function noteCards(cards) {
  if (!most) return;
  recent = [cards.filter((card) => card.sure).map((card) => card.card), ...recent].slice(0, STEADY);
  for (const card of recent.length === STEADY ? recent[0].filter((name) => name !== null) : []) {
    most[card] = Math.max(
      most[card] ?? 0,
      Math.min(...recent.map((look) => look.filter((seen) => seen === card).length)),
    );
  }
  draw();
}

// The referee is paused meanwhile, since a spread deck is no hand.
export async function checkDeck() {
  if (!(await post("/api/pause", { paused: true }))) return;
  [most, recent, drawn] = [{}, [], ""];
  draw();
  $("deck-check").scrollIntoView({ block: "nearest" });
}

export async function endDeckCheck() {
  if (most && (await post("/api/pause", { paused: false }))) {
    most = null;
    show($("deck-check"));
  }
}
