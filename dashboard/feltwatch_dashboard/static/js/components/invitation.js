// What another device needs in order to join.

import { ask, post } from "../lib/api.js";
import { button, copy, h, quietText } from "../lib/dom.js";
import { confirmButton } from "./forms.js";

/** @import { KeysView, RenewKeyRequest } from "../api.d.ts" */

/**
 * The host's choice among this machine's addresses is kept for every page.
 * @param {{ roots: string[] }} known
 */
export const chosenRoot = ({ roots }) => roots.find((root) => root === localStorage.getItem("root")) ?? roots[0];

/**
 * @param {KeysView} keys
 * @param {RenewKeyRequest["renew"]} role
 */
export function qrCode(keys, role) {
  const query = new URLSearchParams({ root: chosenRoot(keys), drawn: keys[role].slice(0, 4) });
  return h("img", { class: "qr", src: `/api/keys/${role}.svg?${query}`, alt: `QR code to join as a ${role}` });
}

/** @param {KeysView} keys */
export const typedInvitation = (keys) =>
  h("div", {}, quietText(chosenRoot(keys).replace("http://", "")), h("p", { class: "code" }, keys.code));

export async function smallInvitation() {
  const keys = await ask("/api/keys");
  return (
    keys &&
    keys.roots.length > 0 &&
    h("a", { class: "invitation small", href: "/phones" }, qrCode(keys, "viewer"), typedInvitation(keys))
  );
}

/**
 * @param {string} label
 * @param {RenewKeyRequest["renew"]} role
 * @param {string} consequence
 * @param {() => void} then
 */
export function renewButton(label, role, consequence, then) {
  const renew = async () => {
    const renewed = await post("/api/keys", { renew: role });
    if (renewed) then();
    return renewed;
  };
  return confirmButton(label, consequence, renew);
}

/**
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const input = h("input", { value, readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  return h(
    "div",
    { class: "row" },
    h("span", { class: "quiet" }, label),
    input,
    button("Copy", () => copy(input), { "aria-label": `Copy: ${label}` }),
  );
}
