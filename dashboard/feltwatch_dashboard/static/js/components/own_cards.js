// A player's hole cards on their own phone. Only this page knows them: the laptop never gives them back.

import { submit } from "../lib/api.js";
import { $, button, buttonRow, byId, checkbox, h, minutes, openedDialog, quietText, show } from "../lib/dom.js";
import { Scanner } from "../lib/scanner.js";
import { back, boldFace, cardName } from "./cards.js";
import { pickCard } from "./picker.js";

/** @import { Game, SeatState } from "../api.d.ts" */

/** @typedef {{ deal: string, number: number, game: Game | null, cards: string[], sent: string }} Held */

const FACE_UP_MS = 5000; // after a change or a peek, before they turn down again for the neighbours' sake
const RETRY_MS = 3000;
const NOTHING = { deal: "", number: 0, game: null, cards: [], sent: "" };
const HANDS = ["first", "second", "third"];

/** @type {SeatState} */
let state;
/** @type {[Held, Held]} this deal's, and the one's before */
let [held, earlier] = JSON.parse(sessionStorage.getItem("held") ?? JSON.stringify([NOTHING, NOTHING]));
let turnDownTimer = 0;
let nextTryAt = 0;
let advice = "";
let isWithdrawn = false; // whether the laptop has heard that the box is unticked

/** @param {string} name */
const isOn = (name, usually = false) => (localStorage.getItem(name) ?? String(usually)) === "true";
const isWhole = () => held.cards.length === state.game.dealt;
const handSize = () => state.game.dealt / state.game.hands;
const isScanning = () => isOn("camera") && state?.wants_cards && !isWhole() && !(state.has_cards && !held.sent);

/**
 * @param {string} name
 * @param {boolean} on
 */
function choose(name, on) {
  localStorage.setItem(name, String(on));
  advice = "";
  changed();
}

function wantedCards() {
  if (!isScanning() || openedDialog()) return null;
  const ignored = [...state.board, ...held.cards];
  const stale = earlier.number === held.number ? [] : earlier.cards;
  return { size: handSize() - (held.cards.length % handSize()), ignored, stale };
}

const scanner = new Scanner(
  byId("view", HTMLVideoElement),
  wantedCards,
  (hand) => hold([...held.cards, ...hand]),
  (words, failed) => {
    if (failed) localStorage.setItem("camera", "false"); // asking again would only nag
    if (advice === words) return;
    advice = words;
    draw();
  },
  () => isOn("camera"),
);

function peek() {
  clearTimeout(turnDownTimer);
  turnDownTimer = setTimeout(() => {
    turnDownTimer = 0;
    draw();
  }, FACE_UP_MS);
  draw();
}

/** @param {string[]} cards */
function hold(cards) {
  held.cards = cards;
  peek();
  changed();
}

function changed() {
  sessionStorage.setItem("held", JSON.stringify([held, earlier]));
  nextTryAt = 0;
  syncHoleCards();
  draw();
}

/** Sends the cards to the laptop, or withdraws them. It is called after every poll, so a failure is retried. */
export async function syncHoleCards() {
  if (isOn("stream", true)) isWithdrawn = false;
  else if (!isWithdrawn && performance.now() >= nextTryAt) {
    nextTryAt = performance.now() + RETRY_MS;
    isWithdrawn = Boolean(await submit("/seat/withdraw", {}, { on_the_stream: false }));
    if (!isWithdrawn) return;
    held.sent = earlier.sent = "";
    return changed();
  }
  const [own, cards] = [held, isWhole() && isOn("stream", true) ? held.cards.join(" ") : ""];
  if (cards === own.sent || (cards && !state.wants_cards) || performance.now() < nextTryAt) return;
  nextTryAt = performance.now() + RETRY_MS;
  if (!(await submit("/seat/cards", {}, { deal: own.deal, cards }))) return;
  own.sent = cards;
  changed();
}

/** @param {number} place */
function tapIn(place) {
  pickCard({
    title: `Card ${place + 1} of ${state.game.dealt}`,
    used: [...state.board, ...held.cards],
    onPick: (card) => {
      if (!held.cards.includes(card)) hold([...held.cards.slice(0, place), card, ...held.cards.slice(place + 1)]);
      if (!isWhole()) tapIn(held.cards.length);
    },
  });
}

/** @param {number} place */
function slot(place) {
  const card = held.cards[place];
  const shown = card && (turnDownTimer || !isWhole());
  const label = shown ? `${cardName(card)}: correct` : card ? "Peek" : "Tap a card in";
  const onclick = () => (card && !shown ? peek() : state.wants_cards && tapIn(Math.min(place, held.cards.length)));
  return h(
    "button",
    { class: ["card", !card && "gap"], "aria-label": label, "data-card": shown && card, onclick },
    shown ? boldFace(card) : card ? back() : h("span", {}, "+"),
  );
}

function status() {
  if (state.exposed)
    return h(
      "p",
      { class: "trouble" },
      "This hand was finished and then reopened. Its hole cards have been on the stream.",
    );
  if (state.has_cards) {
    const when = state.delay
      ? `They go on the stream once the hand is over, if that is within ${minutes(state.delay)}.`
      : "Nobody else will see them, because the stream has no delay.";
    return h("p", { role: "status" }, h("span", { class: "in" }, "Your cards are in. "), when);
  }
  if (isWhole())
    return h(
      "p",
      { role: "status" },
      isOn("stream", true) ? "The laptop does not have your cards." : "They stay off the stream.",
    );
  if (!state.wants_cards)
    return quietText(state.playing ? "It is too late to add cards to this hand." : "You are not in this hand.");
  return (
    !isScanning() &&
    h(
      "p",
      { class: advice ? "trouble" : "quiet" },
      advice || "If you like, show your cards to this phone, or tap them in. Nobody sees them during the hand.",
    )
  );
}

function draw() {
  const [size, { hands }] = [handSize(), state.game];
  const rows = Array.from({ length: hands }, (_, n) =>
    h(
      "div",
      {},
      Array.from({ length: size }, (_, m) => slot(n * size + m)),
    ),
  );
  show($("held"), (state.wants_cards || held.cards.length > 0) && rows);
  $("held").classList.toggle("several", hands > 1);
  $("viewfinder").hidden = !isScanning();
  $("viewfinder").classList.toggle("mirrored", scanner.facesThePlayer);
  const which = hands > 1 ? `your ${HANDS[Math.floor(held.cards.length / size)]} hand` : "your cards";
  $("advice").textContent = advice || `Hold the corners of ${which} up to the camera.`;
  const canReuseCards =
    !held.cards.length && earlier.number === held.number && earlier.cards.length === state.game.dealt;
  const turnRound = () => {
    scanner.turnRound();
    draw();
  };
  const buttons = [
    !isOn("camera") && !isWhole() && button("Use the camera", () => choose("camera", true)),
    isScanning() && [button("Other camera", turnRound), button("Camera off", () => choose("camera", false))],
    canReuseCards && button("The same cards as before", () => hold(earlier.cards)),
    held.cards.length > 0 && button("Start again", () => hold([])),
  ];
  show(
    $("card-controls"),
    status(),
    state.wants_cards && buttonRow(buttons),
    checkbox("Put my cards on the stream", isOn("stream", true), (on) => choose("stream", on)),
  );
}

/**
 * Takes in a new state. Returns the cards of the last hand, once it is over and until this one's are known.
 * @param {SeatState} next
 */
export function followDeal(next) {
  state = next;
  if (state.deal === earlier.deal) [held, earlier] = [earlier, { ...NOTHING }]; // its booking was undone
  if (state.deal !== held.deal) {
    earlier = held.cards.length || held.number !== state.number ? held : earlier;
    held = { ...NOTHING, deal: state.deal, number: state.number };
  }
  held.game = state.game;
  if (held.cards.length > state.game.dealt) held.cards = []; // the game was changed
  changed();
  return earlier.number !== state.number && !isWhole() ? earlier : null;
}
