// Set-up's line on what the camera really delivers, and its controls.

import { ask, post, sleep } from "./api.js";
import { $, button, h } from "./dom.js";
import { openForm, selectField } from "./money.js";

const SIZES = [["largest", "The largest it has"], ["1080p", "1080p"], ["720p", "720p"]];
const SLOWEST = 8;

function level(label, name, value, example) {
  const fixed = typeof value === "number";
  const mode = selectField(label, name, [["", "Leave as it is"], ["auto", "Automatic"], ["fixed", "Fixed at"]], fixed ? "fixed" : value);
  const number = h("input", { name: `${name}-level`, type: "number", value: fixed && String(value), placeholder: example, required: true, disabled: !fixed });
  mode.addEventListener("change", (event) => (number.disabled = event.target.value !== "fixed"));
  return h("div", { class: "fields" }, mode, h("label", { class: "field" }, h("span", {}, `${label} level`), number));
}

async function openControls() {
  const { controls, backends } = await ask("/api/setup/device");
  const content = [
    h("div", { class: "fields" }, selectField("Backend", "backend", backends.map((name) => [name, name]), controls.backend), selectField("Size", "size", SIZES, controls.size)),
    level("Focus", "focus", controls.focus, "0 to 250"),
    level("Exposure", "exposure", controls.exposure, backends.includes("V4L2") ? "about 150" : "about -6"),
    h("p", { class: "quiet" }, "Each driver has its own scale, and may ignore any of this. The line under the picture says what it granted."),
  ];
  openForm("Camera controls", "Apply", content, (data) => {
    const setting = (name) => (data.get(name) === "fixed" ? Number(data.get(`${name}-level`)) : data.get(name) || null);
    return post("/api/setup/controls", { controls: { backend: data.get("backend"), size: data.get("size"), focus: setting("focus"), exposure: setting("exposure") } });
  });
}

export async function followDevice() {
  const opener = button("Backend, focus and exposure", openControls, { hidden: true });
  $("cameras").after(opener);
  for (;;) {
    const { webcam, rate, ignored = [] } = (!document.hidden && (await ask("/api/setup/device"))) || {};
    const slow = rate && rate < SLOWEST && "That is slow: add light, or try a smaller size or another backend.";
    opener.hidden = !webcam;
    $("measured").textContent = [rate && `Measured: ${rate.toFixed(1)} frames a second.`, slow, ...ignored].filter(Boolean).join(" ");
    $("measured").classList.toggle("trouble", Boolean(slow) || ignored.length > 0);
    await sleep(1000);
  }
}
