// Joins with a typed code, or with the key that a QR code put after the #.

import { post } from "./api.js";
import { $ } from "./dom.js";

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
  join($("code").value);
});
addEventListener("hashchange", joinFromLink);
joinFromLink();
