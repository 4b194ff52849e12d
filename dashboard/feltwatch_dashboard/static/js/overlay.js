// The browser source: follows the delayed public state, and shows nothing rather than something old.

import { followPicture, poll } from "./api.js";
import { $, show } from "./dom.js";
import { graphics } from "./overlay_graphics.js";

const options = JSON.parse(document.body.dataset.options);
const key = new URLSearchParams(location.search).get("key");
const address = (path, query) => `${path}?${new URLSearchParams({ ...query, ...(key && { key }) })}`;
const GIVES_UP_MS = 2500;
let latest = null;
let watchdog;

// Shrinks the graphics from the scale asked for until they are all on screen.
function fit() {
  const [stage, rail, desk] = [$("stage"), $("rail"), $("desk")];
  const fits = () => Math.max(rail.offsetHeight, desk.offsetHeight) <= stage.clientHeight && 1.02 * desk.offsetWidth + rail.scrollWidth <= stage.clientWidth;
  for (let size = options.scale; size > 0.3; size *= 0.96) {
    stage.style.setProperty("--size", size);
    if (fits()) return;
  }
}

function draw(state) {
  const { rail, desk } = state?.hand ? graphics(state, new Set(options.parts)) : {};
  show($("rail"), rail);
  show($("desk"), desk);
  fit();
}

function onAnswer(answering) {
  if (!answering) return;
  clearTimeout(watchdog);
  if (!watchdog && latest) draw(latest);
  watchdog = setTimeout(() => ((watchdog = null), draw(null)), GIVES_UP_MS);
  if (parent !== window) parent.postMessage("running", "*");
}

document.body.classList.add(options.position, options.deck);
if (options.chroma) {
  document.body.classList.add("chroma");
  document.documentElement.style.background = options.chroma;
}
addEventListener("resize", fit);
addEventListener("keydown", (event) => event.key.toUpperCase() === "H" && (($("stage").hidden = !$("stage").hidden), fit()));
poll(address("/api/overlay", { hold: options.hold, sample: options.sample }), (state) => draw((latest = state)), onAnswer);
if (options.picture) followPicture($("picture"), address(`/overlay/${options.picture}.jpg`), 25);
