// Builds the overlay's address, with a live preview, and sets the branding and the delay.

import { brandingForm, pictureRow, portraitRows } from "../components/branding_form.js";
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
const defaults = new Map(
  [...form.querySelectorAll("input")].map((input) => [input.name, input.type === "number" && input.defaultValue]),
);
/** @type {KeysView} */
let keys;
/** @type {DealerState} */
let state;
let root = "";
let wanted = "overlay"; // whose address is shown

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

const hasCamera = () => state.camera.state !== "none";

/** Hides each setting that would change nothing as things stand. It keeps its value. */
function hideWhatDoesNotApply() {
  const [look, parts] = [options(), formValues(form).getAll("parts")];
  const [{ hand, stream }, hasPlayers] = [state, parts.includes("players")];
  const applies = {
    "[value=odds]": hasPlayers,
    "[value=outs]": hasPlayers,
    "[value=pot]": stream.money || hand.stakes.tournament,
    "[value=clock]": state.tournament?.status === "running",
    "[value=swaps]": hand.rules.turn_swap || hand.rules.river_swap || !parts.includes("swaps"),
    "[value=names]": look.picture,
    "[name=position]": hasPlayers || parts.includes("standings") || look.position,
    "[name=picture]": hasCamera() || look.picture,
    "[name=chroma]": !look.picture || look.chroma,
  };
  for (const [selector, on] of Object.entries(applies))
    within(form, selector)?.closest("label")?.toggleAttribute("hidden", !on);
  $("money-panel").hidden = !(state.has_money || state.stakes.played_for === "cash" || stream.money);
}

function draw() {
  if (state) hideWhatDoesNotApply();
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
  byId("file", HTMLAnchorElement).href = address("/api/stream/obs.html", { root });
  $("face-help").hidden = !look.face;
  $("clash").hidden = !(look.deck && ["green", "blue"].includes(look.chroma));
  const sources = [
    ["overlay", "The overlay, as a web page"],
    ["clean", "The camera's picture alone, as Motion JPEG"],
    ["annotated", "The picture with its cards labelled"],
    ["flat", "The picture from above"],
  ];
  /** @param {string} chosen */
  const choose = (chosen) => {
    wanted = chosen;
    draw();
  };
  const isPicture = hasCamera() && wanted !== "overlay";
  show(
    $("addresses"),
    hasCamera()
      ? selectField("That program is to show", "source", sources, wanted, choose)
      : quietText("Any program that can show a web page can show the overlay, from this address:"),
    copyField("Address", isPicture ? full(`/overlay/${wanted}.mjpg`) : full("/overlay", { look: "saved" })),
  );
}

async function loadKeys() {
  const answer = await ask("/api/keys", {}, toast);
  if (!answer) return;
  keys = answer;
  const machines = selectField(
    "OBS runs on",
    "root",
    [
      ["", "This computer"],
      ...keys.roots.map((other) => [other, `Another, by ${new URL(other).hostname}, without hole cards`]),
      ...keys.encrypted_roots.map((other) => [
        other,
        `Another, by ${new URL(other).hostname}, encrypted, with hole cards`,
      ]),
    ],
    root,
    (chosen) => {
      root = chosen;
      draw();
    },
  );
  const switchOn = ["To run OBS on another computer, first switch on ", h("a", { href: "/phones" }, "Phones"), "."];
  show($("machine"), keys.roots.length ? machines : quietText(switchOn));
  const consequence = "The file that you downloaded, and any address for another computer, will stop working.";
  show($("renew"), renewButton("Lock out the old file and addresses", "stream", consequence, loadKeys));
  draw();
}

/** @param {Record<string, string>} look */
function restore(look) {
  for (const field of form.querySelectorAll("input, select")) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement) || !(field.name in look)) continue;
    const saved = look[field.name];
    Object.assign(
      field,
      field.type === "checkbox" ? { checked: saved.split(",").includes(field.value) } : { value: saved },
    );
  }
}

/** @param {number} seconds */
async function setDelay(seconds) {
  if (!(await post("/api/stream/delay", { delay: seconds }))) return;
  delay.value = String(seconds);
  toast(seconds ? `The stream is ${seconds} seconds behind the table.` : "The stream is live.");
}

/** @param {StreamView} view */
function delayReport({ delay: { waits, missed }, phones }) {
  const [longest, [last]] = [Math.max(...missed.map((hand) => hand.needed)), missed];
  const better = Math.min(Number(delay.max), 10 * Math.ceil((SPARE * longest) / 10));
  const words =
    last &&
    `Hand ${last.number} took longer than the delay, so its hole cards stayed face down. A delay of ${last.needed} s would have done` +
      (longest > last.needed ? `, and ${longest} s for every hand tonight.` : ".");
  const isShort = longest > state.stream.delay;
  return [
    waits > 0 && h("p", {}, `The stream stands still for ${minutes(waits)} more, until it is that far behind.`),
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
    update("logo", view.branding.logo, () => pictureRow("Logo", null, view.branding.logo));
    update("portraits", [view.branding.portraits, people], () => portraitRows(view.branding, state.seats));
    $("players-pictures").hidden = !$("portraits").childElementCount;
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
  const hadCamera = state && hasCamera();
  state = next;
  if (hasCamera() === hadCamera) hideWhatDoesNotApply();
  else draw();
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
