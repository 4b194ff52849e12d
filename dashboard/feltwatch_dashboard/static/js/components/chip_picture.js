// A picture whose chips have been counted: taking one, and drawing what was found on it.

import { submit } from "../lib/api.js";
import { h, placeAt, show, svg } from "../lib/dom.js";

/** @import { CountedPicture, CountedStack } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

export const USUAL_COLOURS = ["white", "red", "blue", "green", "black", "purple", "yellow"];
export const COLOURS = [...USUAL_COLOURS, "orange", "pink", "brown", "grey"];
const LEANS = 0.3; // diameters from top to foot, below which a stack is too short to show which way it leans
const HIGHEST_LABEL = 0.06; // of the picture's height, so that a label stays on it

/**
 * A hidden control whose `click` opens a phone's camera, or a laptop's files.
 * @param {(file: File) => unknown} onPhoto
 */
export function photoChooser(onPhoto) {
  const chooser = h("input", { type: "file", accept: "image/*,.heic", capture: "environment", hidden: true });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) onPhoto(chooser.files[0]);
    chooser.value = "";
  });
  return chooser;
}

/**
 * @param {File} file
 * @param {string[]} inPlay the colours that are expected, if they are known
 * @param {(error: string) => void} onRefusal
 */
export function countPhoto(file, inPlay, onRefusal) {
  const query = new URLSearchParams([["name", file.name], ...inPlay.map((colour) => ["colour", colour])]);
  return submit("/api/chips/photo", query, file, onRefusal);
}

/**
 * @param {CountedStack} stack
 * @param {() => void} onclick
 */
function outline({ top: [x, y], foot, diameter, roundness, doubt }, onclick) {
  const [across, down] = [foot[0] - x, foot[1] - y];
  const [height, long, short] = [Math.hypot(across, down), diameter / 2, (diameter * roundness) / 2];
  const lean = height > LEANS * diameter ? (Math.atan2(-across, down) * 180) / Math.PI : 0;
  const arc = `A${long} ${short} 0 0 1`;
  return svg("path", {
    d: `M${-long} 0 ${arc} ${long} 0 V${height} ${arc} ${-long} ${height} Z`,
    transform: `translate(${x} ${y}) rotate(${lean})`,
    class: doubt && "doubted",
    onclick,
  });
}

/**
 * The picture with each stack outlined, and a function that writes a label on each.
 * @param {CountedPicture} counted
 * @param {(stack: CountedStack) => void} onTap
 */
export function chipPicture({ width, height, jpeg, stacks }, onTap = () => {}) {
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  const src = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
  const labels = h("div");
  const element = h(
    "figure",
    { class: "chip-picture", style: { "--shape": width / height } },
    h("img", { src, alt: "The chips, with each stack outlined", onload: () => URL.revokeObjectURL(src) }),
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
      stacks.map((stack) => outline(stack, () => onTap(stack))),
    ),
    labels,
  );
  /** @param {(stack: CountedStack) => Child} text */
  const label = (text) =>
    show(
      labels,
      stacks.map((stack) => {
        const above = stack.top[1] - (stack.diameter * stack.roundness) / 2;
        return placeAt(
          h("span", { class: stack.doubt && "doubted", onclick: () => onTap(stack) }, text(stack)),
          stack.top[0] / width,
          Math.max(above / height, HIGHEST_LABEL),
        );
      }),
    );
  return { element, label };
}
