// The Stream page's controls for the branding: its title, colours and pictures.

import { post, submit } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { pictureAddress } from "./branding.js";
import { formValues } from "./forms.js";

/** @import { Seat, Branding } from "../api.d.ts" */

/**
 * Fills the form, which from then on saves each change.
 * @param {HTMLFormElement} form
 * @param {Branding} branding
 */
export function brandingForm(form, { title, accent, backdrop }) {
  for (const [name, value] of Object.entries({ title, accent, backdrop }))
    Object.assign(form.elements.namedItem(name) ?? {}, { value });
  /** @param {Event} event */
  const save = (event) => {
    event.preventDefault();
    const { title, accent, backdrop } = Object.fromEntries(formValues(form));
    post("/api/show", { title, accent, backdrop });
  };
  form.addEventListener("change", save);
  form.addEventListener("submit", save);
}

/**
 * @param {string} label
 * @param {number | null} player
 * @param {string | null | undefined} kept
 */
export function pictureRow(label, player, kept) {
  const file = h("input", {
    type: "file",
    accept: "image/*,.heic,.heif",
    hidden: true,
    "aria-label": `Picture: ${label}`,
  });
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (chosen) submit("/api/show/picture", { name: chosen.name, ...(player && { player }) }, chosen);
    file.value = "";
  });
  const remove = () => post("/api/show/no-picture", { player });
  return h(
    "li",
    {},
    kept && h("img", { src: pictureAddress(kept), alt: "" }),
    h("bdi", {}, label),
    file,
    button(kept ? "Change" : "Add a picture", () => file.click(), { "aria-label": `Choose a picture: ${label}` }),
    kept && button("Remove", remove, { "aria-label": `Remove the picture: ${label}` }),
  );
}

/**
 * @param {Branding} branding
 * @param {Seat[]} seats
 */
export const portraitRows = ({ portraits }, seats) =>
  seats.map(({ name, player }) => player && pictureRow(name, player, portraits[player]));
