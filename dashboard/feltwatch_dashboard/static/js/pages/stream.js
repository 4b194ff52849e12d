// Builds the overlay's address, with a live preview, and sets the delay.

import { formValues, selectField } from "../components/forms.js";
import { copyField, renewButton } from "../components/invitation.js";
import { overlaySwitch } from "../components/overlay_switch.js";
import { ask, follow, post } from "../lib/api.js";
import { $, byId, checkbox, h, show, toast, within } from "../lib/dom.js";

/** @import { KeysView } from "../api.d.ts" */

const form = byId("options", HTMLFormElement);
const [sample, delay] = [byId("sample", HTMLInputElement), byId("delay", HTMLInputElement)];
const defaults = new Map([...form.querySelectorAll("input")].map((input) => [input.name, input.defaultValue]));
/** @type {KeysView} */
let keys;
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
const address = (path, query) => `${path}?${new URLSearchParams(query)}`.replaceAll("%2C", ",").replace(/\?$/, "");

function draw() {
  if (!form.reportValidity()) return;
  const look = options();
  const elsewhere = root || !["127.0.0.1", "localhost"].includes(location.hostname);
  /**
   * @param {string} path
   * @param {Record<string, string>} query
   */
  const full = (path, query = {}) =>
    address((root || location.origin) + path, { ...query, ...(Boolean(elsewhere) && { key: keys.stream }) });
  const preview = new URL(address("/overlay", { ...look, ...(sample.checked && { sample: "1" }) }), location.href).href;
  const frame = byId("preview", HTMLIFrameElement);
  if (frame.src !== preview) frame.src = preview;
  byId("file", HTMLAnchorElement).href = address("/api/stream/obs.html", { ...look, root });
  $("clash").hidden = !(look.deck && ["green", "blue"].includes(look.chroma));
  show(
    $("addresses"),
    copyField("Overlay", full("/overlay", look)),
    h(
      "p",
      { class: "quiet" },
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
    keys.roots.length
      ? machines
      : h("p", { class: "quiet" }, "To run OBS on another machine, start Feltwatch with --lan."),
    renewButton(
      "Change the stream's key",
      "stream",
      "The file for OBS, and any address with a key in it, will stop working.",
      loadKeys,
    ),
  );
  draw();
}

form.addEventListener("change", draw);
sample.addEventListener("change", draw);
$("delay-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await post("/api/stream/delay", { delay: delay.valueAsNumber }))
    toast(`The stream is ${delay.valueAsNumber} s behind the table.`);
});
addEventListener(
  "keydown",
  (event) =>
    event.key.toUpperCase() === "H" && !event.ctrlKey && !event.metaKey && within($("hide"), "button")?.click(),
);
follow("/api/state", ({ stream, hand }) => {
  show($("hide"), overlaySwitch(stream));
  show(
    $("money"),
    checkbox("Show money on the stream", stream.money, (money) => post("/api/stream/money", { money })),
  );
  if (delay.defaultValue) return;
  delay.defaultValue = String(stream.delay);
  sample.checked = !hand.id;
  loadKeys();
});
