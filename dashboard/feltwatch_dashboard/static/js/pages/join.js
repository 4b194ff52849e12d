// Joins with a typed code, or with the key that a QR code put after the #.

import { submit } from "../lib/api.js";
import { $, byId, TABLE_ROOT } from "../lib/dom.js";

/** @param {string} code */
async function join(code) {
  if (!(await submit("/api/join", {}, { code }))) return;
  // This form is also shown in place of any page that a stranger asks for, such as a video's.
  if (location.pathname.endsWith("/join")) location.replace(`${TABLE_ROOT}/`);
  else location.reload();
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
