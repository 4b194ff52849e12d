// The overlay that OBS loads: follows the delayed public state, and shows nothing rather than something old.

import { graphics } from "../components/overlay_graphics.js";
import { placeTags, tags } from "../components/overlay_tags.js";
import { clockFace } from "../components/overlay_tournament.js";
import { followPicture, leave, poll } from "../lib/api.js";
import { clockNow, followClock } from "../lib/clock.js";
import { applyBrandColours } from "../lib/colours.js";
import { $, byId, h, present, sentence, show, TABLE_ROOT } from "../lib/dom.js";

/** @import { OverlayOptions, OverlayState } from "../api.d.ts" */
/** @import { Refused } from "../lib/api.js" */

/** @type {OverlayOptions} */
const options = JSON.parse(present(document.body.dataset.options));
/** @type {Record<string, string> | null} the look on the Stream page, if this overlay follows it */
const saved = JSON.parse(present(document.body.dataset.saved));
const parts = new Set(options.parts);
const key = new URLSearchParams(location.search).get("key");
const keyed = new URLSearchParams(key ? { key } : {});
const [stage, rail, desk, interval] = [$("stage"), $("rail"), $("desk"), $("interval")];
const picture = byId("picture", HTMLImageElement);
const framed = Boolean(options.picture) && parts.size > 0;
const isColumn = ["left", "right"].includes(options.position);
const hasRail = parts.has("players") || parts.has("standings") || (framed && isColumn && options.face);
const GIVES_UP_MS = 2500; // of silence, after which the graphics may be stale
const WITH_DETAILS = 0.85; // of the size asked for: the outs go before the plates get smaller than this
const SMALLEST_NAME = 0.55; // of the usual size
const THICKEST_FRAME = 1.4; // the scale beyond which there would be little picture left
/** @type {OverlayState | null} */
let latest = null;
let watchdog = 0;
let redraw = 0;
let level = -1; // the index of the one that was last drawn
const clock = h("section", { class: "panel clock", "aria-label": "Tournament clock" });
const tick = followClock((reading, tournament) => {
  const [height, isNewLevel] = [clock.offsetHeight, reading.index !== level];
  level = reading.index;
  show(clock, clockFace(reading, tournament));
  if (isNewLevel)
    draw(latest); // the standings count stacks in big blinds, and it may be a break
  else if (clock.offsetHeight !== height) fit();
});

/**
 * What spills over a box's left or top edge cannot be scrolled to, and so is looked for apart.
 * @param {HTMLElement} box
 */
function fits(box) {
  const { left, top } = box.getBoundingClientRect();
  const inside = [...box.querySelectorAll(":scope > :is(#rail, #desk, .panel, .plate)")].filter(
    (part) => part.clientWidth,
  );
  const spills = inside
    .map((part) => part.getBoundingClientRect())
    .some((at) => at.left < left - 1 || at.top < top - 1);
  return !spills && box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
}

/** Sets a long name smaller, and breaks a word of it only if that is not enough. */
function fitNames() {
  for (const name of document.querySelectorAll("bdi.name")) {
    if (!(name instanceof HTMLElement)) continue;
    name.removeAttribute("style");
    for (let size = 0.92; size > SMALLEST_NAME && name.scrollWidth > name.clientWidth; size -= 0.08)
      name.style.fontSize = `${size}em`;
    if (name.scrollWidth > name.clientWidth) name.style.overflowWrap = "anywhere";
  }
}

/**
 * Shrinks a part of the screen until all that is in it fits.
 * @param {HTMLElement} sized
 * @param {number} largest
 */
function shrink(sized, largest) {
  for (const tight of [false, true]) {
    sized.classList.toggle("tight", tight);
    for (let size = largest; size > (tight ? 0.3 : WITH_DETAILS * Math.min(1, largest)); size *= 0.96) {
      sized.style.setProperty("--size", String(size));
      fitNames();
      const boxes = [sized, ...sized.querySelectorAll("#rail, #desk, #interval, .panel, .plate:not(.out)")];
      const spills = [...sized.querySelectorAll(".made")].some((words) => words.scrollWidth > words.clientWidth + 1);
      if (!spills && boxes.every((box) => box instanceof HTMLElement && fits(box))) return;
    }
  }
}

function fit() {
  if (!framed) return shrink(stage, options.scale);
  for (const name of ["--size", "--frame"])
    stage.style.setProperty(name, String(Math.min(THICKEST_FRAME, options.scale)));
  for (const box of [rail, desk, interval]) shrink(box, 1);
  fitTags();
}

const places = () => latest?.places[options.picture ?? ""] ?? {};
const fitTags = () => placeTags($("tags"), picture, places());

/**
 * A break never covers a hand that is being played.
 * @param {OverlayState} state
 */
function isOnABreak({ on_a_break: isIdle, tournament, hand }) {
  if (!parts.has("breaks") || hand?.id) return false;
  const isPlayingIt = tournament?.status === "running" && hand?.stakes.tournament;
  return isIdle || Boolean(isPlayingIt && clockNow(tournament).level.is_break);
}

/** @param {OverlayState | null} state */
function draw(state) {
  const drawn = state ? graphics(state, parts, framed, isOnABreak(state)) : null;
  const titleOnRail = framed && isColumn;
  if (state) applyBrandColours(state.show);
  const running = state?.tournament?.status === "running" ? state.tournament : null;
  const timed = running && parts.has("clock");
  const clockOnRail = titleOnRail && (hasRail || Boolean(drawn?.interval));
  show(rail, titleOnRail && drawn?.title, timed && clockOnRail && clock, drawn?.rail);
  show(desk, !titleOnRail && drawn?.title, drawn?.desk, timed && !clockOnRail && clock);
  show(interval, drawn?.interval);
  show($("tags"), framed && parts.has("names") && state?.hand && !drawn?.interval && tags(state.hand, places(), parts));
  $("face-camera").hidden = !(options.face && state?.hand);
  document.body.classList.toggle("on-a-break", Boolean(drawn?.interval));
  document.body.classList.toggle("framed", framed && Boolean(state?.hand));
  stage.classList.toggle("few", Boolean(drawn?.isFew));
  stage.classList.toggle("roomy", Boolean(drawn?.isRoomy));
  fit();
  clearTimeout(redraw);
  if (drawn && drawn.wait < Infinity) redraw = setTimeout(draw, drawn.wait + 20, state);
  tick(running);
}

/** @param {Record<string, string>} look */
const spelledOut = (look) => String(Object.entries(look).sort());

/** @param {OverlayState} state */
function onState(state) {
  if (saved && state.look && spelledOut(state.look) !== spelledOut(saved)) return leave();
  latest = state;
  draw(state);
}

function giveUp() {
  clearTimeout(watchdog);
  watchdog = 0;
  draw(null);
}

/**
 * @param {boolean} answering
 * @param {Refused} [refusal]
 */
function onAnswer(answering, refusal) {
  $("notice").hidden = !refusal;
  if (refusal) {
    $("notice").textContent = `Feltwatch: ${sentence(refusal.error)}.`;
    giveUp();
  }
  if (!answering) return;
  clearTimeout(watchdog);
  if (!watchdog && latest) draw(latest);
  watchdog = setTimeout(giveUp, GIVES_UP_MS);
}

let pictureShape = "";

/** @param {boolean} hasPicture */
function onPicture(hasPicture) {
  const shape = `${hasPicture} ${picture.naturalWidth} ${picture.naturalHeight}`;
  if (shape !== pictureShape) fitTags();
  pictureShape = shape;
}

document.body.classList.add(options.position, options.deck);
document.body.classList.toggle("no-rail", !hasRail);
document.body.classList.toggle("with-a-face", options.face);
if (options.chroma) {
  document.body.classList.add("chroma");
  document.documentElement.style.background = options.chroma;
}
addEventListener("resize", fit);
stage.addEventListener("load", (event) => event.target !== picture && fit(), true); // a logo has found its size
poll("/api/overlay", { hold: options.hold, sample: options.sample, ...Object.fromEntries(keyed) }, onState, onAnswer);
if (options.picture) followPicture(picture, `/overlay/${options.picture}.jpg?${keyed}`, 25, onPicture);
// Only the host's own machine counts as secure, which a worker needs.
if (isSecureContext && window === top)
  navigator.serviceWorker
    ?.register(`${TABLE_ROOT}/overlay/worker.js`, { scope: `${TABLE_ROOT}/overlay` })
    .catch(() => {});
