// Applies the branding's colours to a page, adjusted just enough for its text to be readable.

/** @import { Branding } from "../api.d.ts" */

const WHITE_CONTRAST = 11; // contrast on the backdrop, which leaves room for grey text too
const ACCENT_CONTRAST = 4.5; // the least contrast that WCAG allows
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

/** @param {Pick<Branding, "accent" | "backdrop">} branding */
export function applyBrandColours({ accent, backdrop }) {
  let [light, dark] = [channels(accent), channels(backdrop)];
  while (brightness([255, 255, 255]) / brightness(dark) < WHITE_CONTRAST) dark = toward(dark, 0, STEP);
  while (brightness(light) / brightness(dark) < ACCENT_CONTRAST) light = toward(light, 255, STEP);
  const colours = { gold: light, panel: dark, deep: toward(dark, 0, 0.55), raised: toward(dark, 255, 0.16) };
  for (const [name, colour] of Object.entries(colours))
    document.documentElement.style.setProperty(`--${name}`, `rgb(${colour.map(Math.round)})`);
}
