// Puts the show's colours on a page, changed no more than its text needs in order to be read.

/** @import { Branding } from "../api.d.ts" */

const FOR_WHITE = 11; // contrast on the backdrop, which leaves room for grey text too
const FOR_THE_ACCENT = 4.5; // WCAG's least
const STEP = 0.04; // of the way to black or white, at each try

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));

/** @param {number[]} colour */
function brightness(colour) {
  const [red, green, blue] = colour.map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

/**
 * @param {number[]} colour
 * @param {number} end 0 for black, or 255 for white
 * @param {number} share
 */
const toward = (colour, end, share) => colour.map((value) => value + (end - value) * share);

/** @param {Pick<Branding, "accent" | "backdrop">} show */
export function wear({ accent, backdrop }) {
  let [light, dark] = [channels(accent), channels(backdrop)];
  while (brightness([255, 255, 255]) / brightness(dark) < FOR_WHITE) dark = toward(dark, 0, STEP);
  while (brightness(light) / brightness(dark) < FOR_THE_ACCENT) light = toward(light, 255, STEP);
  const colours = { gold: light, panel: dark, deep: toward(dark, 0, 0.55), raised: toward(dark, 255, 0.16) };
  for (const [name, colour] of Object.entries(colours))
    document.documentElement.style.setProperty(`--${name}`, `rgb(${colour.map(Math.round)})`);
}
