// Choosing the camera and watching its picture, on Tonight and on the Camera page.

import { ask, followPicture, post, postQuietly, sleep } from "../lib/api.js";
import { $, button, byId, h, placeAt, show, toast } from "../lib/dom.js";
import { followAdvice } from "./advice.js";
import { openFilms } from "./films.js";
import { followPairing } from "./pairing.js";

/** @import { CardReport, DealerState } from "../api.d.ts" */

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const STILL_OPEN_MS = 1500; // well within the five seconds after which the page is taken to have been closed
let mayBeATest = false;
let confirming = false;
let lastHeartbeat = Promise.resolve();

/** @param {string | null} source */
export async function chooseSource(source) {
  const done = await post("/api/setup/source", { source });
  if (done) await listSources();
  return done;
}

async function listSources(asked = false) {
  const [webcams, device] = [(await ask("/api/setup/cameras")) ?? [], await ask("/api/setup/device")];
  if (asked && !webcams.length) toast("No webcam was found. Plug one in, or use a phone.");
  show(
    $("cameras"),
    webcams.map((webcam) =>
      button(webcam.name, () => chooseSource(webcam.number), { "aria-pressed": String(webcam.chosen) }),
    ),
    button(webcams.length ? "Another webcam" : "A webcam", () => listSources(true)),
    button("A video file", () => openFilms(chooseSource), { "aria-pressed": String(device?.kind === "file") }),
    button("No camera", () => chooseSource(null), { id: "use-none", "aria-pressed": String(!device?.kind) }),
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
  const unasked = !cards.length || !mayBeATest;
  Object.assign(document.getElementById("trial-row") ?? {}, { hidden: unasked, disabled: unasked });
  const read = cards.filter((card) => card.sure).length;
  const count = read ? `It reads ${read} ${read > 1 ? "cards" : "card"}.` : "Lay a few cards face up to test it.";
  $("card-count").textContent = hasPicture ? count : "";
  return cards;
}

// While this page is on screen, the cards in the picture open no hand.
async function sayStillOpen() {
  for (;;) {
    if (!document.hidden && !confirming) lastHeartbeat = postQuietly("/api/setup/open", { open: true });
    await sleep(STILL_OPEN_MS);
  }
}

/** @param {DealerState} state */
export function showCameraStatus({ camera, hand }) {
  $("camera-status").textContent = camera.state === "none" ? "" : camera.text + (camera.state === "opening" ? "" : ".");
  mayBeATest = camera.state === "live" && !hand.id;
}

/** Lets hands begin from what the camera sees. Resolves to whether that went through. */
export async function confirmCamera() {
  const trial = !$("trial-row").hidden && byId("trial", HTMLInputElement).checked;
  confirming = true;
  await lastHeartbeat;
  confirming = await post("/api/setup/done", { trial });
  return confirming;
}

/** @param {(cards: CardReport[]) => void} onCards is given the cards in each new picture */
export function followCamera(onCards = () => {}) {
  $("use-phone").addEventListener("click", () => chooseSource("phone"));
  followPicture(byId("picture", HTMLImageElement), "/api/setup/picture.jpg", 200, async (hasPicture) =>
    onCards(await showReadings(hasPicture)),
  );
  sayStillOpen();
  followAdvice();
  followPairing(listSources);
  listSources();
}
