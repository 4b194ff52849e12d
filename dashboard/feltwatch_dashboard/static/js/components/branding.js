// The branding's logo, title and players' pictures, for the overlay and the TV.

import { h } from "../lib/dom.js";

/** @import { Branding } from "../api.d.ts" */

const key = new URLSearchParams(location.search).get("key");

/** @param {string} name */
export const pictureAddress = (name) =>
  location.pathname.endsWith("/overlay")
    ? `/overlay/art/${name}.webp${key ? `?${new URLSearchParams({ key })}` : ""}`
    : `/api/art/${name}.webp`;

/**
 * @param {Branding} branding
 * @param {number | null} player
 */
export function portrait({ portraits }, player) {
  const name = player && portraits[player];
  return Boolean(name) && h("img", { class: "portrait", src: pictureAddress(String(name)), alt: "" });
}

/** @param {Branding} branding */
export const brandHeader = ({ title, logo }) =>
  (title || logo) &&
  h(
    "header",
    { class: "show-brand" },
    logo && h("img", { src: pictureAddress(logo), alt: "" }),
    title && h("bdi", {}, title),
  );
