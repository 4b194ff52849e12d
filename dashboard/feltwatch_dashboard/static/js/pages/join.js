// Joins with a typed code, or with the key that a QR code put after the #.

import { post } from "../lib/api.js";
import { $, byId } from "../lib/dom.js";

/** @param {string} code */
async function join(code) {
  if (await post("/api/join", { code })) location.replace("/");
}

function joinFromLink() {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (key) join(key);
}

$("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join(byId("code", HTMLInputElement).value);
});
addEventListener("hashchange", joinFromLink);
joinFromLink();
