// The button, and key, that takes the overlay off the stream.

import { post } from "../lib/api.js";
import { button } from "../lib/dom.js";

/** @import { StreamOptions } from "../api.d.ts" */

/** @param {StreamOptions} streamOptions */
export function overlaySwitch({ hidden }) {
  const toggle = () => post("/api/stream/hidden", { hidden: !hidden });
  return button(hidden ? "Show the overlay" : "Hide the overlay", toggle, {
    key: "H",
    "data-key": "hide",
    "aria-pressed": String(hidden),
  });
}
