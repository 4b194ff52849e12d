// Builds the overlay's address, with a live preview, and sets the delay.

import { ask, follow, post } from "./api.js";
import { $, h, show, toast } from "./dom.js";
import { copyField, renewButton } from "./invitation.js";
import { selectField } from "./money.js";
import { overlaySwitch } from "./overlay_switch.js";

const form = $("options");
let keys;
let root = "";

// Only what differs from the defaults.
function options() {
  const data = new FormData(form);
  const parts = data.getAll("parts");
  const chosen = [...data].filter(([name, value]) => name !== "parts" && value && value !== form.elements[name].defaultValue);
  return { ...(parts.length < form.elements.parts.length && { parts: parts.join() }), ...Object.fromEntries(chosen) };
}

const address = (path, query) => `${path}?${new URLSearchParams(query)}`.replaceAll("%2C", ",").replace(/\?$/, "");

function draw() {
  if (!form.reportValidity()) return;
  const look = options();
  const elsewhere = root || !["127.0.0.1", "localhost"].includes(location.hostname);
  const full = (path, query) => address((root || location.origin) + path, { ...query, ...(elsewhere && { key: keys.stream }) });
  const preview = new URL(address("/overlay", { ...look, ...($("sample").checked && { sample: 1 }) }), location).href;
  if ($("preview").src !== preview) $("preview").src = preview;
  $("file").href = address("/api/stream/obs.html", { ...look, root });
  $("clash").hidden = !(look.deck && ["green", "blue"].includes(look.chroma));
  show(
    $("addresses"),
    copyField("Overlay", full("/overlay", look)),
    h("p", { class: "quiet" }, "For the camera, choose a table picture under Look. These give it alone, for a Media source or another program:"),
    copyField("Clean picture", full("/overlay/clean.mjpg")),
    copyField("Annotated picture", full("/overlay/annotated.mjpg")),
    copyField("Picture from above", full("/overlay/flat.mjpg")),
  );
}

async function loadKeys() {
  keys = await ask("/api/keys");
  const machines = selectField("OBS runs on", "root", [["", "This machine"], ...keys.roots.map((other) => [other, `Another, by ${new URL(other).hostname}`])], root);
  machines.addEventListener("change", (event) => ((root = event.target.value), draw()));
  show(
    $("machine"),
    h("h2", {}, "Another machine"),
    keys.roots.length ? machines : h("p", { class: "quiet" }, "To run OBS on another machine, start Feltwatch with --lan."),
    renewButton("Change the stream's key", "stream", "The file for OBS, and any address with a key in it, will stop working.", loadKeys),
  );
  draw();
}

form.addEventListener("change", draw);
$("sample").addEventListener("change", draw);
$("delay-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await post("/api/stream/delay", { delay: $("delay").valueAsNumber })) toast(`The stream is ${$("delay").valueAsNumber} s behind the table.`);
});
addEventListener("keydown", (event) => event.key.toUpperCase() === "H" && !event.ctrlKey && !event.metaKey && $("hide").firstChild?.click());
follow("/api/state", ({ stream, hand }) => {
  show($("hide"), overlaySwitch(stream));
  if ($("delay").defaultValue) return;
  $("delay").defaultValue = stream.delay;
  $("sample").checked = !hand.id;
  loadKeys();
});
