// The camera's controls, and the frame rate that the camera really gives.

import { ask, post, sleep } from "../lib/api.js";
import { $, button, h, quietText, toast } from "../lib/dom.js";
import { labelled, openForm, selectField } from "./forms.js";

/** @import { Controls } from "../api.d.ts" */

const SIZES = [
  ["largest", "The largest it has"],
  ["1080p", "1080p"],
  ["720p", "720p"],
];
const SLOWEST = 8; // frames a second, which is as many as are ever read
const ASK_EVERY_MS = 1000; // the rate is an average over a few seconds

/**
 * @param {string} label
 * @param {string} name
 * @param {Controls["focus"]} value
 * @param {string} example
 */
function level(label, name, value, example) {
  const fixed = typeof value === "number";
  const number = h("input", {
    name: `${name}-level`,
    type: "number",
    value: fixed && String(value),
    placeholder: example,
    required: true,
    disabled: !fixed,
  });
  const modes = [
    ["", "Leave as it is"],
    ["auto", "Automatic"],
    ["fixed", "Fixed at"],
  ];
  const mode = selectField(label, name, modes, fixed ? "fixed" : value, (chosen) =>
    number.toggleAttribute("disabled", chosen !== "fixed"),
  );
  return h("div", { class: "fields" }, mode, labelled(`${label} level`, number));
}

async function openControls() {
  const device = await ask("/api/setup/device", {}, toast);
  if (!device) return;
  const { controls, backends } = device;
  const [webcam, names] = [device.kind === "camera", backends.map((name) => [name, name])];
  const levels = webcam && device.has_levels;
  const advice = levels
    ? "Each driver has its own scale, and may ignore any of this. The line under the picture says what it granted."
    : `${webcam ? "On macOS the camera" : "A phone"} sets its own focus and exposure.`;
  const content = [
    h(
      "div",
      { class: "fields" },
      webcam && selectField("Backend", "backend", names, controls.backend),
      selectField("Size", "size", SIZES, controls.size),
    ),
    levels && [
      level("Focus", "focus", controls.focus, "0 to 250"),
      level("Exposure", "exposure", controls.exposure, backends.includes("V4L2") ? "about 150" : "about -6"),
    ],
    quietText(advice),
  ];
  openForm("Camera controls", "Apply", content, (data) => {
    /** @param {string} name */
    const setting = (name) =>
      data.get(name) === "fixed" ? Number(data.get(`${name}-level`)) : data.get(name) ? "auto" : null;
    const size = /** @type {Controls["size"]} */ (data.get("size"));
    const backend = data.get("backend") ?? controls.backend;
    /** @type {Pick<Controls, "focus" | "exposure">} */
    const chosen = levels ? { focus: setting("focus"), exposure: setting("exposure") } : controls;
    return post("/api/setup/controls", { controls: { ...chosen, backend, size } });
  });
}

export async function followDevice() {
  const opener = button("Camera controls", openControls, { hidden: true });
  $("cameras").after(opener);
  for (;;) {
    const device = document.hidden ? null : await ask("/api/setup/device");
    const { kind, rate, ignored } = device ?? { kind: null, rate: null, ignored: [] };
    const slow = rate && rate < SLOWEST && "That is slow: add light, or try a smaller size or another backend.";
    opener.hidden = kind !== "camera" && kind !== "phone";
    $("measured").textContent = [rate && `Measured: ${rate.toFixed(1)} frames a second.`, slow, ...ignored]
      .filter(Boolean)
      .join(" ");
    $("measured").classList.toggle("trouble", Boolean(slow) || ignored.length > 0);
    await sleep(ASK_EVERY_MS);
  }
}
