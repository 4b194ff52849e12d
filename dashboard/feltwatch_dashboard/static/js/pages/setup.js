// The set-up page.

import { followAdvice, listDecks } from "../components/coach.js";
import { checkDeck, endDeckCheck, noteCards } from "../components/deck_check.js";
import { followDevice } from "../components/device.js";
import { noteSeats, saveLineUp, showLineUp, typedNames } from "../components/line_up.js";
import { editZones, placeAt } from "../components/zones.js";
import { ask, follow, followPicture, post, sleep, tell } from "../lib/api.js";
import { $, button, byId, h, show, toast } from "../lib/dom.js";

/** @import { CardReport, DealerState, Game, Layout } from "../api.d.ts" */

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const STILL_OPEN_MS = 1500; // well within the five seconds after which the page is taken to have been closed
const seatCount = byId("seat-count", HTMLSelectElement);
const gameChoice = byId("game", HTMLSelectElement);
const trialBox = byId("trial", HTMLInputElement);
/** @type {Layout} */
let layout;
let started = false;
let mayBeATest = false;
let saving = false;
let lastWord = Promise.resolve();

/** @param {string | null} source */
async function chooseSource(source) {
  if (await post("/api/setup/source", { source })) await listCameras();
}

async function listCameras() {
  const cameras = (await ask("/api/setup/cameras")) ?? [];
  show(
    $("cameras"),
    cameras.map((camera) =>
      button(camera.name, () => chooseSource(camera.number), { "aria-pressed": String(camera.chosen) }),
    ),
    button(cameras.length ? "Look again" : "No camera found: look again", listCameras),
    button("Use none", () => chooseSource(null)),
  );
}

/**
 * @param {Layout} next
 * @param {string[]} names
 */
function showLayout(next, names) {
  layout = next;
  Object.assign(seatCount, { value: String(layout.seats.length), disabled: false });
  editZones(layout);
  const labels = layout.seats.map((seat) => seat.name);
  // Players beyond the last zone keep their seats, and are tapped in.
  while (names.slice(labels.length).some((name, n) => name && name !== `Seat ${labels.length + n + 1}`))
    labels.push(`Seat ${labels.length + 1}`);
  showLineUp(labels, names);
}

/**
 * @param {number} seats
 * @param {string[]} names
 */
async function propose(seats, names) {
  const proposal = await ask("/api/setup/proposal", { seats }, toast);
  if (proposal) showLayout(proposal, names);
}

/** @param {boolean} hasPicture */
async function showReadings(hasPicture) {
  $("no-picture").hidden = hasPicture;
  const cards = (hasPicture && (await ask("/api/setup/cards"))) || [];
  /** @param {CardReport} cardReport */
  const tag = ({ card, sure }) =>
    h("span", { class: !sure && "doubtful" }, card && [card[0].replace("T", "10"), SYMBOLS[card[1]]], !sure && "?");
  show(
    $("readings"),
    cards.map((card) => placeAt(tag(card), card.x, card.y)),
  );
  noteCards(cards);
  const unasked = !cards.length || !mayBeATest;
  Object.assign($("trial-row"), { hidden: unasked, disabled: unasked });
  $("card-count").textContent = hasPicture ? `Cards read: ${cards.filter((card) => card.sure).length}.` : "";
}

/** @param {DealerState} state */
async function start(state) {
  await noteSeats(state.seats);
  const names = state.seats.map((seat) => (seat.player ? seat.name : ""));
  /** @param {Game} game */
  const option = (game) => h("option", { value: game.key, selected: game.key === state.hand.game.key }, game.name);
  show(gameChoice, state.games.map(option));
  if (state.layout) showLayout(state.layout, names);
  else propose(Math.max(4, names.length), names);
}

// While this page is on screen, the cards in the picture open no hand.
async function sayStillOpen() {
  for (;;) {
    if (!document.hidden && !saving) lastWord = tell("/api/setup/open", { open: true });
    await sleep(STILL_OPEN_MS);
  }
}

$("source-form").addEventListener("submit", (event) => {
  event.preventDefault();
  chooseSource(byId("address", HTMLInputElement).value);
});
seatCount.addEventListener("change", () => propose(Number(seatCount.value), typedNames()));
$("propose").addEventListener("click", () => propose(Number(seatCount.value), typedNames()));
$("table-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await endDeckCheck();
  const trial = !$("trial-row").hidden && trialBox.checked;
  saving = true;
  await lastWord;
  saving = (await saveLineUp(gameChoice.value)) && (await post("/api/setup/layout", { layout, trial }));
  if (saving) location.assign("/");
});

follow("/api/state", (state) => {
  $("camera-status").textContent = state.camera.text + (state.camera.state === "opening" ? "" : ".");
  mayBeATest = state.camera.state === "live" && !state.hand.id;
  $("download").hidden = !state.layout;
  if (!started) start(state);
  started = true;
});
followPicture(byId("picture", HTMLImageElement), "/api/setup/picture.jpg", 200, showReadings);
followPicture(byId("flat-picture", HTMLImageElement), "/api/setup/flat.jpg", 600);
sayStillOpen();
followAdvice();
followDevice();
listDecks();
$("check-deck").addEventListener("click", checkDeck);
listCameras();
