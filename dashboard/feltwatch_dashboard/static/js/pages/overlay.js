// The browser source: follows the delayed public state, and shows nothing rather than something old.

import { graphics } from "../components/overlay_graphics.js";
import { followPicture, poll } from "../lib/api.js";
import { $, byId, present, show } from "../lib/dom.js";

/** @import { OverlayOptions, OverlayState } from "../api.d.ts" */

/** @type {OverlayOptions} */
const options = JSON.parse(present(document.body.dataset.options));
const key = new URLSearchParams(location.search).get("key");
const keyed = new URLSearchParams(key ? { key } : {});
const GIVES_UP_MS = 2500; // of silence, after which the graphics may be stale
/** @type {OverlayState | null} */
let latest = null;
let watchdog = 0;

// Shrinks the graphics from the scale asked for until they are all on screen.
function fit() {
  const [stage, rail, desk] = [$("stage"), $("rail"), $("desk")];
  const fits = () =>
    Math.max(rail.offsetHeight, desk.offsetHeight) <= stage.clientHeight &&
    1.02 * desk.offsetWidth + rail.scrollWidth <= stage.clientWidth;
  for (let size = options.scale; size > 0.3; size *= 0.96) {
    stage.style.setProperty("--size", String(size));
    if (fits()) return;
  }
}

/** @param {OverlayState | null} state */
function draw(state) {
  const { rail, desk } = state?.hand ? graphics(state, state.hand, new Set(options.parts)) : {};
  show($("rail"), rail);
  show($("desk"), desk);
  fit();
}

/** @param {OverlayState} state */
function onState(state) {
  latest = state;
  draw(state);
}

/** @param {boolean} answering */
function onAnswer(answering) {
  if (!answering) return;
  clearTimeout(watchdog);
  if (!watchdog && latest) draw(latest);
  watchdog = setTimeout(() => {
    watchdog = 0;
    draw(null);
  }, GIVES_UP_MS);
  if (parent !== window) parent.postMessage("running", "*");
}

document.body.classList.add(options.position, options.deck);
if (options.chroma) {
  document.body.classList.add("chroma");
  document.documentElement.style.background = options.chroma;
}
addEventListener("resize", fit);
addEventListener("keydown", (event) => {
  if (event.key.toUpperCase() !== "H") return;
  $("stage").toggleAttribute("hidden");
  fit();
});
poll("/api/overlay", { hold: options.hold, sample: options.sample, ...Object.fromEntries(keyed) }, onState, onAnswer);
if (options.picture) followPicture(byId("picture", HTMLImageElement), `/overlay/${options.picture}.jpg?${keyed}`, 25);
