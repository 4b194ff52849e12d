// Rules the hands in a photo, a video or a hand history that is chosen, or dropped on the page.

import { auditHistories } from "../components/history_audit.js";
import { auditPhoto, correct } from "../components/photo_audit.js";
import { auditVideo } from "../components/video_audit.js";
import { $, byId, h, show } from "../lib/dom.js";

const VIDEO_NAME = /\.(mp4|m4v|mov|avi|mkv|webm|mts|m2ts|ts|wmv|3gp|mpe?g|mjpe?g|flv)$/i; // a browser types only some
const HISTORY_NAME = /\.(csv|tsv|txt|log|jsonl?|ohh|phhs?)$/i;
const [game, chooser] = [byId("game", HTMLSelectElement), byId("file", HTMLInputElement)];
const swaps = [byId("turn-swap", HTMLInputElement), byId("river-swap", HTMLInputElement)];
let current = new AbortController();
/** @type {() => unknown} what a change of game does */
let again = () => {};
let isPhoto = false;

// A photo shows only how a hand ended, so swaps make no difference to it.
const offerSwaps = () => $("swaps").toggleAttribute("hidden", isPhoto || !("swaps" in game.selectedOptions[0].dataset));

/** @param {File | undefined} file */
async function audit(file) {
  if (!file) return;
  current.abort();
  current = new AbortController();
  const { signal } = current;
  /** @param {string} [error] */
  const clear = (error) => {
    if (signal.aborted) return;
    again = () => {};
    show($("photo"));
    show($("findings"), error && h("div", { class: "alert", role: "alert" }, h("p", {}, error)));
  };
  clear();
  if (HISTORY_NAME.test(file.name)) return auditHistories(file, signal, clear);
  again = () => audit(file);
  isPhoto = !(file.type.startsWith("video/") || VIDEO_NAME.test(file.name));
  offerSwaps();
  if (!isPhoto) {
    const rules = { turn_swap: swaps[0].checked, river_swap: swaps[1].checked };
    auditVideo(file, { game: game.value, rules }, signal, clear);
  } else if (await auditPhoto(file, game.value, signal, clear)) again = () => correct({ do: "game", game: game.value });
}

for (const [opener, input] of /** @type {const} */ ([
  ["choose", chooser],
  ["choose-log", byId("log", HTMLInputElement)],
])) {
  $(opener).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    audit(input.files?.[0]);
    input.value = "";
  });
}
game.addEventListener("change", offerSwaps);
for (const choice of [game, ...swaps]) choice.addEventListener("change", () => again());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  audit(event.dataTransfer?.files[0]);
});
offerSwaps();
