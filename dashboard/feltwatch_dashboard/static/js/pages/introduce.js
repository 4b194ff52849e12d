// A phone says whose it is, and waits for the host to confirm that.

import { leave, poll, post, VIEWERS_POLL_MS } from "../lib/api.js";
import { $, button, byId, h, show, TABLE_ROOT } from "../lib/dom.js";

/** @import { Introduction, PhoneRequest } from "../api.d.ts" */

const deals = byId("deals", HTMLInputElement);
const typedName = byId("typed-name", HTMLInputElement);
/** @type {PhoneRequest | null} */
let waiting = null;
let drawnNames = "";

/** @param {string | null} name */
const introduce = (name) => post("/seat/introduction", { name, deals: deals.checked });

/** @param {boolean} isWaiting */
function showStep(isWaiting) {
  [$("choosing").hidden, $("waiting").hidden] = [isWaiting, !isWaiting];
}

/** @param {Introduction} state */
function draw({ is_confirmed: isConfirmed, names, request }) {
  if (isConfirmed) return leave(`${TABLE_ROOT}/${waiting?.deals ? "" : "seat"}`);
  if (drawnNames !== JSON.stringify(names)) {
    drawnNames = JSON.stringify(names);
    show(
      $("names"),
      names.map((name) => button(name, () => introduce(name))),
    );
    typedName.placeholder = names.length ? "Or type your name" : "Type your name";
  }
  if (request && request.id === waiting?.id) return;
  if (waiting || request) $("refused").hidden = Boolean(request);
  waiting = request;
  showStep(Boolean(request));
  if (!request) return;
  const who = request.name ? ["You said that you are ", h("b", {}, request.name), ". "] : "You asked to deal. ";
  show($("asked"), who, "Your number is:");
  show($("number"), request.number);
}

deals.addEventListener("change", () => $("only-deals").toggleAttribute("hidden", !deals.checked));
$("only-deals").addEventListener("click", () => introduce(null));
$("again").addEventListener("click", () => showStep(false));
$("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  introduce(typedName.value);
});
poll(
  "/seat/introduction",
  {},
  draw,
  (answered, refusal) => {
    $("offline").hidden = answered || Boolean(refusal);
    if (refusal?.status === 403) leave(); // the host has changed the code, or turned phones off
  },
  VIEWERS_POLL_MS,
);
