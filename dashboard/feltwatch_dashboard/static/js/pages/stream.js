// Builds the overlay's address, with a live preview, and sets the branding and the delay.

import { brandingForm, pictureRows } from "../components/branding_form.js";
import { formValues, selectField } from "../components/forms.js";
import { copyField, renewButton } from "../components/invitation.js";
import { overlaySwitch } from "../components/overlay_switch.js";
import { ask, follow, post, sleep } from "../lib/api.js";
import { $, button, byId, checkbox, h, minutes, quietText, show, TABLE_ROOT, toast, within } from "../lib/dom.js";

/** @import { DealerState, KeysView, StreamView } from "../api.d.ts" */

const ASK_EVERY_MS = 1000;
const SPARE = 1.25; // times the longest hand so far, since the next may be longer
const form = byId("options", HTMLFormElement);
const [sample, delay] = [byId("sample", HTMLInputElement), byId("delay", HTMLInputElement)];
const defaults = new Map([...form.querySelectorAll("input")].map((input) => [input.name, input.defaultValue]));
/** @type {KeysView} */
let keys;
/** @type {DealerState} */
let state;
let root = "";

/**
 * Only what differs from the defaults.
 * @returns {Record<string, string>}
 */
function options() {
  const data = formValues(form);
  const parts = data.getAll("parts");
  const chosen = [...data].filter(([name, value]) => name !== "parts" && value && value !== defaults.get(name));
  const somePartsOff = parts.length < form.querySelectorAll("[name=parts]").length;
  return { ...(somePartsOff && { parts: parts.join() }), ...Object.fromEntries(chosen) };
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 */
const address = (path, query) =>
  `${TABLE_ROOT}${path}?${new URLSearchParams(query)}`.replaceAll("%2C", ",").replace(/\?$/, "");

function draw() {
  if (!keys || !form.reportValidity()) return;
  const look = options();
  const needsKey = root || !["127.0.0.1", "localhost"].includes(location.hostname);
  /**
   * @param {string} path
   * @param {Record<string, string>} query
   */
  const full = (path, query = {}) =>
    (root || location.origin) + address(path, { ...query, ...(Boolean(needsKey) && { key: keys.stream }) });
  const preview = new URL(address("/overlay", { ...look, ...(sample.checked && { sample: "1" }) }), location.href).href;
  const frame = byId("preview", HTMLIFrameElement);
  if (frame.src !== preview) frame.src = preview;
  byId("file", HTMLAnchorElement).href = address("/api/stream/obs.html", { ...look, root });
  $("clash").hidden = !(look.deck && ["green", "blue"].includes(look.chroma));
  show(
    $("addresses"),
    copyField("Overlay", full("/overlay", look)),
    quietText(
      "For the camera, choose a table picture under Look. These give it alone, for a Media source or another program:",
    ),
    copyField("Clean picture", full("/overlay/clean.mjpg")),
    copyField("Annotated picture", full("/overlay/annotated.mjpg")),
    copyField("Picture from above", full("/overlay/flat.mjpg")),
  );
}

async function loadKeys() {
  const answer = await ask("/api/keys", {}, toast);
  if (!answer) return;
  keys = answer;
  const machines = selectField(
    "OBS runs on",
    "root",
    [["", "This machine"], ...keys.roots.map((other) => [other, `Another, by ${new URL(other).hostname}`])],
    root,
    (chosen) => {
      root = chosen;
      draw();
    },
  );
  show(
    $("machine"),
    h("h2", {}, "Another machine"),
    keys.roots.length ? machines : quietText("To run OBS on another machine, start Feltwatch with --lan."),
    renewButton(
      "Change the stream's key",
      "stream",
      "The file for OBS, and any address with a key in it, will stop working.",
      loadKeys,
    ),
  );
  draw();
}

/** @param {Record<string, string>} look */
function restore(look) {
  for (const field of form.querySelectorAll("input, select")) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement) || !(field.name in look)) continue;
    const saved = look[field.name];
    Object.assign(
      field,
      field.name === "parts" ? { checked: saved.split(",").includes(field.value) } : { value: saved },
    );
  }
}

/** @param {number} seconds */
async function setDelay(seconds) {
  if (!(await post("/api/stream/delay", { delay: seconds }))) return;
  delay.value = String(seconds);
  toast(`The stream is ${seconds} s behind the table.`);
}

/** @param {StreamView} view */
function delayReport({ delay: { waits, missed }, phones }) {
  const [longest, [last]] = [Math.max(...missed.map((hand) => hand.needed)), missed];
  const better = Math.min(Number(delay.max), 10 * Math.ceil((SPARE * longest) / 10));
  const words =
    last &&
    `Hand ${last.number} outlasted the delay, so its hole cards stayed face down. A delay of ${last.needed} s would have done` +
      (longest > last.needed ? `, and ${longest} s for every hand tonight.` : ".");
  const isShort = longest > state.stream.delay;
  return [
    waits > 0 && h("p", {}, `The stream stands still for ${minutes(waits)}, while the delay fills.`),
    words && h("p", { class: isShort ? "trouble" : "quiet" }, words),
    isShort && better > state.stream.delay && button(`Set ${better} s`, () => setDelay(better)),
    !last &&
      phones > 0 &&
      !state.stream.delay &&
      h("p", { class: "trouble" }, "With no delay, hole cards stay face down."),
  ];
}

async function followStream() {
  const drawn = new Map();
  /**
   * A part is drawn only when it differs, so that a tap or a file chooser is not lost.
   * @param {string} id
   * @param {unknown} data
   * @param {() => import("../lib/dom.js").Child} content
   */
  const update = (id, data, content) => {
    if (drawn.get(id) !== JSON.stringify(data)) show($(id), content());
    drawn.set(id, JSON.stringify(data));
  };
  for (; ; await sleep(ASK_EVERY_MS)) {
    const view = await ask("/api/stream");
    if (!view) continue;
    if (!drawn.size) {
      restore(view.look);
      brandingForm(byId("branding", HTMLFormElement), view.branding);
      loadKeys();
    }
    const people = state.seats.map(({ player, name }) => [player, name]);
    update("art", [view.branding.logo, view.branding.portraits, people], () => pictureRows(view.branding, state.seats));
    update("delay-report", [view.delay, view.phones, state.stream.delay], () => delayReport(view));
  }
}

/** @param {KeyboardEvent} event */
function hideOnH(event) {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text" && !event.target.readOnly;
  if (event.key.toUpperCase() === "H" && !event.ctrlKey && !event.metaKey && !isTyping)
    within($("hide"), "button")?.click();
}

form.addEventListener("change", () => {
  draw();
  if (form.checkValidity()) post("/api/stream/look", { look: options() });
});
sample.addEventListener("change", draw);
$("delay-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setDelay(delay.valueAsNumber);
});
addEventListener("keydown", hideOnH);
follow("/api/state", (next) => {
  state = next;
  const { stream, hand } = state;
  show($("hide"), overlaySwitch(stream));
  show(
    $("money"),
    checkbox("Show money on the stream", stream.money, (money) => post("/api/stream/money", { money })),
  );
  if (delay.defaultValue) return;
  delay.defaultValue = String(stream.delay);
  sample.checked = !hand.id;
  followStream();
});
