// What another device needs in order to join.

import { ask, post } from "./api.js";
import { button, h, toast } from "./dom.js";
import { openForm } from "./money.js";

// The host's choice among this machine's addresses is kept for every page.
export const chosenRoot = ({ roots }) => roots.find((root) => root === localStorage.getItem("root")) ?? roots[0];

export function qrCode(keys, role) {
  const query = new URLSearchParams({ root: chosenRoot(keys), drawn: keys[role].slice(0, 4) });
  return h("img", { class: "qr", src: `/api/keys/${role}.svg?${query}`, alt: `QR code to join as a ${role}` });
}

export const typedInvitation = (keys) => h("div", {}, h("p", { class: "quiet" }, chosenRoot(keys).replace("http://", "")), h("p", { class: "code" }, keys.code));

export async function smallInvitation() {
  const keys = await ask("/api/keys");
  return keys?.roots?.length > 0 && h("a", { class: "invitation small", href: "/phones" }, qrCode(keys, "viewer"), typedInvitation(keys));
}

export function renewButton(label, role, consequence, then) {
  const renew = async () => (await post("/api/keys", { renew: role })) && (then(), true);
  return button(label, () => openForm(`${label}?`, label, h("p", {}, consequence), renew));
}

export function copyField(label, value) {
  const input = h("input", { value, readonly: true, "aria-label": label, onfocus: () => input.select() });
  // The clipboard's newer interface is missing from pages that come over plain HTTP.
  const copy = () => (input.select(), toast(document.execCommand("copy") ? "Copied." : "Copy the selected text."));
  return h("div", { class: "row" }, h("span", { class: "quiet" }, label), input, button("Copy", copy, { "aria-label": `Copy: ${label}` }));
}
