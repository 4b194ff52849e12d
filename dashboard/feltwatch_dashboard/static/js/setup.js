// The set-up page.

import { act, follow, followPicture, post } from "./api.js";
import { followAdvice, listDecks } from "./coach.js";
import { checkDeck, endDeckCheck, noteCards } from "./deck_check.js";
import { followDevice } from "./device.js";
import { $, button, h, show } from "./dom.js";
import { editZones, placeAt } from "./zones.js";

const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const get = async (address) => (await fetch(address)).json();
let layout;
let started = false;
let cameraIsLive = false;

async function useSource(source) {
  if (await post("/api/setup/source", { source })) await listCameras();
}

async function listCameras() {
  const cameras = await get("/api/setup/cameras");
  show(
    $("cameras"),
    cameras.map((camera) => button(camera.name, () => useSource(camera.number), { "aria-pressed": String(camera.chosen) })),
    button(cameras.length ? "Look again" : "No camera found: look again", listCameras),
    button("Use none", () => useSource(null)),
  );
}

const typedNames = () => [...$("names").querySelectorAll("input")].map((input) => input.value);

function useLayout(next, names) {
  layout = next;
  $("seat-count").value = layout.seats.length;
  editZones(layout);
  const labels = layout.seats.map((seat) => seat.name);
  // Players beyond the last zone keep their seats, and are tapped in.
  while (names.slice(labels.length).some((name, n) => name && name !== `Seat ${labels.length + n + 1}`)) labels.push(`Seat ${labels.length + 1}`);
  const field = (label, n) => h("input", { value: names[n] ?? label, maxlength: 40, autocomplete: "off", onfocus: (event) => event.target.select() });
  show($("names"), labels.map((label, n) => h("label", { class: "row" }, h("span", { class: "quiet" }, label), field(label, n))));
}

const propose = async (seats, names) => useLayout(await get(`/api/setup/proposal?seats=${seats}`), names);

async function showReadings(hasPicture) {
  $("no-picture").hidden = hasPicture;
  const cards = hasPicture ? await get("/api/setup/cards").catch(() => []) : [];
  const tag = ({ card, sure }) => h("span", { class: !sure && "doubtful" }, card && [card[0].replace("T", "10"), SYMBOLS[card[1]]], !sure && "?");
  show($("readings"), cards.map((card) => placeAt(tag(card), card.x, card.y)));
  noteCards(cards);
  $("trial-row").hidden = !cards.length || !cameraIsLive;
  $("card-count").textContent = hasPicture ? `Cards read: ${cards.filter((card) => card.sure).length}.` : "";
}

function start(state) {
  const names = state.seats.map((seat) => (seat.player ? seat.name : ""));
  const option = (game) => h("option", { value: game.key, selected: game.key === state.hand.game.key }, game.name);
  show($("game"), state.games.map(option));
  $("trial").checked = !state.hand.id; // a hand that was under way before set-up opened is real
  if (state.layout) useLayout(state.layout, names);
  else propose(Math.max(4, names.length), names);
}

$("source-form").addEventListener("submit", (event) => {
  event.preventDefault();
  useSource($("address").value);
});
$("seat-count").addEventListener("change", () => propose($("seat-count").value, typedNames()));
$("propose").addEventListener("click", () => propose($("seat-count").value, typedNames()));
$("table-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await endDeckCheck();
  const lineUp = { do: "line-up", names: typedNames(), game: $("game").value };
  const trial = !$("trial-row").hidden && $("trial").checked;
  if ((await act(lineUp)) && (await post("/api/setup/layout", { layout, trial }))) location.assign("/");
});

follow("/api/state", (state) => {
  $("camera-status").textContent = state.camera.text.replace(/(?<!…)$/, ".");
  cameraIsLive = state.camera.state === "live";
  $("download").hidden = !state.layout;
  if (!started) start(state);
  started = true;
});
followPicture($("picture"), "/api/setup/picture.jpg", 200, showReadings);
followPicture($("flat-picture"), "/api/setup/flat.jpg", 600);
followAdvice();
followDevice();
listDecks();
$("check-deck").addEventListener("click", checkDeck);
listCameras();
