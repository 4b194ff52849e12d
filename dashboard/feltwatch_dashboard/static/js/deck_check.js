// The deck check: which of the 52 were read, missed or doubled. The deck may be spread a part at a time.

import { post } from "./api.js";
import { chip, RANKS, spoken, SUITS } from "./cards.js";
import { $, button, h, show } from "./dom.js";

const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
const STEADY = 3; // looks in a row, so that a card on the move counts for nothing
let most = null; // for each card, the most copies seen at once
let recent = [];
let drawn;

function draw() {
  const state = (card) => ["missed", "read"][most[card] ?? 0] ?? "doubled";
  const count = (which) => DECK.filter((card) => state(card) === which).length;
  if (drawn === (drawn = DECK.map(state).join())) return;
  const cells = DECK.map((card) => h("li", { class: state(card), "aria-label": `${spoken(card)}: ${state(card)}` }, chip(card)));
  const help = "Spread the deck face up, all at once or a suit at a time. If many are missed in a good picture, run feltwatch teach.";
  const panel = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Deck check"),
    h("strong", { role: "status" }, `${count("read")} read, ${count("missed")} missed, ${count("doubled")} doubled`),
    h("ul", { class: "deck-grid" }, cells),
    h("p", { class: "quiet" }, help),
    h("div", { class: "buttons" }, button("Start again", checkDeck), button("Done", endDeckCheck)),
  );
  show($("deck-check"), panel);
}

export function noteCards(cards) {
  if (!most) return;
  recent = [cards.filter((card) => card.sure).map((card) => card.card), ...recent].slice(0, STEADY);
  for (const card of recent.length === STEADY ? recent[0] : []) {
    most[card] = Math.max(most[card] ?? 0, Math.min(...recent.map((look) => look.filter((seen) => seen === card).length)));
  }
  draw();
}

// The referee is paused meanwhile, since a spread deck is no hand.
export async function checkDeck() {
  if (!(await post("/api/pause", { paused: true }))) return;
  [most, recent, drawn] = [{}, [], null];
  draw();
  $("deck-check").scrollIntoView({ block: "nearest" });
}

export async function endDeckCheck() {
  if (most && (await post("/api/pause", { paused: false }))) {
    most = null;
    show($("deck-check"));
  }
}
