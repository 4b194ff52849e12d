// The set-up page.

import { followAdvice, listDecks } from "../components/advice.js";
import { checkDeck, endDeckCheck, noteCards } from "../components/deck_check.js";
import { followDevice } from "../components/device.js";
import { followPairing } from "../components/pairing.js";
import { seatLayer } from "../components/places.js";
import { openPlayers } from "../components/players.js";
import { switchesOf } from "../components/switches.js";
import { act, ask, follow, followPicture, post, postQuietly, sleep } from "../lib/api.js";
import { $, button, byId, checkbox, h, placeAt, present, show, TABLE_ROOT, toast } from "../lib/dom.js";

/** @import { CardReport, DealerState, Game, HouseRules } from "../api.d.ts" */

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const STILL_OPEN_MS = 1500; // well within the five seconds after which the page is taken to have been closed
const gameChoice = byId("game", HTMLSelectElement);
const trialBox = byId("trial", HTMLInputElement);
/** @type {DealerState} */
let state;
/** @type {HouseRules} */
let rules;
const showPlaces = seatLayer($("places"), () => state);
let mayBeATest = false;
let saving = false;
let shownTable = "";
let lastHeartbeat = Promise.resolve();

/** @param {string | null} source */
async function chooseSource(source) {
  if (await post("/api/setup/source", { source })) await listCameras();
}

async function listCameras(asked = false) {
  const cameras = (await ask("/api/setup/cameras")) ?? [];
  if (asked && !cameras.length) toast("No webcam was found. Plug one in, or use a phone.");
  show(
    $("cameras"),
    cameras.map((camera) =>
      button(camera.name, () => chooseSource(camera.number), { "aria-pressed": String(camera.chosen) }),
    ),
    button(cameras.length ? "Look again" : "Find a webcam", () => listCameras(true)),
    button("Use none", () => chooseSource(null), { id: "use-none" }),
  );
}

/** @param {boolean} hasPicture */
async function showReadings(hasPicture) {
  $("no-picture").hidden = hasPicture;
  $("places").hidden = !hasPicture;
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

function showSwitches() {
  const game = present(state.games.find(({ key }) => key === gameChoice.value));
  const boxes = switchesOf(game, state.stakes.played_for === "points" || !game.limits.length).map(([name, label]) =>
    checkbox(label, rules[name], (on) => Object.assign(rules, { [name]: on })),
  );
  show($("switches"), boxes);
}

// What another screen has changed since is shown here too, or Deal would put the old game back.
function showGame() {
  const table = JSON.stringify([state.games, state.hand.game.key, state.hand.rules]);
  if (table === shownTable) return;
  shownTable = table;
  /** @param {Game} game */
  const option = (game) => h("option", { value: game.key, selected: game.key === state.hand.game.key }, game.name);
  show(gameChoice, state.games.map(option));
  rules = { ...state.hand.rules };
  showSwitches();
}

// While this page is on screen, the cards in the picture open no hand.
async function sayStillOpen() {
  for (;;) {
    if (!document.hidden && !saving) lastHeartbeat = postQuietly("/api/setup/open", { open: true });
    await sleep(STILL_OPEN_MS);
  }
}

$("source-form").addEventListener("submit", (event) => {
  event.preventDefault();
  chooseSource(byId("address", HTMLInputElement).value);
});
$("use-phone").addEventListener("click", () => chooseSource("phone"));
gameChoice.addEventListener("change", showSwitches);
$("players").addEventListener("click", () => openPlayers(() => state));
$("flattened").addEventListener("toggle", () => {
  present($("flat-picture").parentElement).hidden = !byId("flattened", HTMLDetailsElement).open;
});
$("table-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (state.camera.state === "none" && state.seats.filter((seat) => seat.player).length < 2) {
    await openPlayers(() => state);
    return toast("With no camera, add the players first.");
  }
  await endDeckCheck();
  const trial = !$("trial-row").hidden && trialBox.checked;
  saving = true;
  await lastHeartbeat;
  saving =
    (await act({ do: "choose-game", game: gameChoice.value, rules })) && (await post("/api/setup/done", { trial }));
  if (saving) location.assign(`${TABLE_ROOT}/`);
});

follow("/api/state", (next) => {
  state = next;
  $("camera-status").textContent = state.camera.text + (state.camera.state === "opening" ? "" : ".");
  mayBeATest = state.camera.state === "live" && !state.hand.id;
  $("download").hidden = state.places.length < 2;
  showPlaces();
  showGame();
});
followPicture(byId("picture", HTMLImageElement), "/api/setup/picture.jpg", 200, showReadings);
followPicture(byId("flat-picture", HTMLImageElement), "/api/setup/flat.jpg", 600);
sayStillOpen();
followAdvice();
followDevice();
followPairing(listCameras);
listDecks();
$("check-deck").addEventListener("click", checkDeck);
listCameras();
