// Joins with a typed code, or with the key that a QR code put after the #.

import { submit } from "../lib/api.js";
import { $, byId, TABLE_ROOT } from "../lib/dom.js";

/** @param {string} code */
async function join(code) {
  const joined = await submit("/api/join", {}, { code });
  if (!joined) return;
  if (joined.was_dealer) [$("join").hidden, $("still-dealer").hidden] = [true, false];
  else if (location.pathname.includes("/clips/"))
    location.reload(); // this form was shown in place of a video's page
  else location.replace(`${TABLE_ROOT}/`);
}

function joinFromLink() {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  if (key) join(key);
}

$("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join(byId("code", HTMLInputElement).value);
});
addEventListener("hashchange", joinFromLink);
joinFromLink();
