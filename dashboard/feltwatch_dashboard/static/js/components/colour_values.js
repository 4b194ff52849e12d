// Fields for what each colour of chip is worth. The host names the colours, or shows them to the camera.

import { ask } from "../lib/api.js";
import { button, buttonRow, h, present, quietText, sentence, show } from "../lib/dom.js";
import { listing } from "../lib/words.js";
import { COLOURS, chipPicture, countPhoto, photoChooser, USUAL_COLOURS } from "./chip_picture.js";
import { amountField } from "./forms.js";

/** @import { CountedPicture } from "../api.d.ts" */

/** @param {HTMLElement} field */
export const inputOf = (field) => present(field.querySelector("input"));

/**
 * A field with a chip of that colour beside its label. It has no name, so it is not among a form's values.
 * @param {string} colour
 * @param {string} label
 */
export function colourField(colour, label, value = "") {
  const field = amountField(label, "", value);
  field.classList.add("colour", colour);
  return field;
}

/**
 * It saves nothing: `typed` gives the values as the action "colours" takes them.
 * @param {Record<string, string>} texts what each colour's field starts with
 * @param {{ camera?: boolean, photo?: boolean }} pictures whether the chips may be shown to the table's camera, and in
 *   a photo
 */
export function colourValues(texts, { camera = false, photo = false } = {}) {
  const fields = Object.fromEntries(COLOURS.map((colour) => [colour, colourField(colour, colour, texts[colour])]));
  const found = h("div", { class: "stack", role: "status" });
  const more = button("More colours", () => offer(COLOURS));
  const chooser = photoChooser((file) => look(countPhoto(file, [], refuse)));

  /**
   * A colour that has a value is always shown.
   * @param {string[]} colours
   */
  function offer(colours) {
    for (const [colour, field] of Object.entries(fields))
      field.hidden = !colours.includes(colour) && !inputOf(field).value.trim();
    more.hidden = Object.values(fields).every((field) => !field.hidden);
  }

  /** @param {string} error */
  function refuse(error) {
    show(found, h("p", { class: "trouble" }, sentence(error)));
  }

  /** @param {Promise<CountedPicture | null>} counting */
  async function look(counting) {
    show(found, quietText("Looking for chips…"));
    const counted = await counting;
    if (!counted) return;
    const seen = COLOURS.filter((colour) => counted.stacks.some(({ runs }) => runs[0].colour === colour));
    const picture = chipPicture(counted);
    picture.label(({ runs }) => runs[0].colour);
    const advice = seen.length
      ? `The camera sees ${listing(seen)} chips. Give each its value under that name, even if you call it another.`
      : "No chips were found. Lay one of each colour flat on the table, apart from each other, and try again.";
    show(found, picture.element, h("p", { class: !seen.length && "trouble" }, advice));
    if (!seen.length) return;
    offer(seen);
    const blank = seen.map((colour) => inputOf(fields[colour])).find((input) => !input.value.trim());
    blank?.focus();
  }

  offer(USUAL_COLOURS);
  const element = h(
    "div",
    { class: "stack" },
    quietText(
      "What is each colour worth? Leave blank those that you do not use.",
      (camera || photo) && " Or lay out one chip of each colour, and let the camera name them.",
    ),
    found,
    h("div", { class: "by-colour" }, Object.values(fields)),
    buttonRow(
      camera && button("Show the camera", () => look(ask("/api/chips/camera", {}, refuse))),
      photo && [button("Use a photo", () => chooser.click()), chooser],
      more,
    ),
  );
  return {
    element,
    typed: () => Object.fromEntries(COLOURS.map((colour) => [colour, inputOf(fields[colour]).value])),
    focus: () => inputOf(present(Object.values(fields).find((field) => !field.hidden))).focus(),
  };
}
