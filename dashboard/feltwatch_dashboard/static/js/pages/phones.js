// The page that lets phones watch, and pairs a player's or a dealer's.

import { selectField } from "../components/forms.js";
import { chosenRoot, copyField, qrCode, renewButton, typedInvitation } from "../components/invitation.js";
import { followSeatPairings } from "../components/seat_pairing.js";
import { ask, showTables } from "../lib/api.js";
import { $, h, show, titledPanel, toast } from "../lib/dom.js";

/** @import { KeysView } from "../api.d.ts" */

/** @param {KeysView} keys */
function watchers(keys) {
  return h(
    "section",
    { class: "panel stack invitation" },
    h("h2", {}, "To watch: scan, or type the address and code"),
    qrCode(keys, "viewer"),
    typedInvitation(keys),
    renewButton("Change the code", "viewer", "Every phone that is watching will have to join again.", draw),
  );
}

/** @param {KeysView} keys */
function dealers(keys) {
  const secret = [qrCode(keys, "dealer"), copyField("Dealer's link", `${chosenRoot(keys)}/join#${keys.dealer}`)];
  return titledPanel(
    "To deal from a phone or tablet",
    h("p", {}, "A paired device can change hands and money, and sees the camera. Show this key to nobody else."),
    h("details", {}, h("summary", {}, "Show the dealer's key"), h("div", { class: "stack" }, secret)),
    renewButton(
      "Unpair every device",
      "dealer",
      "Only the host's machine will be the dealer, until you pair again.",
      draw,
    ),
  );
}

async function draw() {
  const keys = await ask("/api/keys", {}, (error, answered) => (answered ? location.reload() : toast(error))); // refused once unpaired
  if (!keys) return;
  if (!keys.roots.length)
    return show(
      $("network"),
      h("p", { class: "panel trouble" }, "This machine is on no network. Join the Wi-Fi, then reload."),
    );
  const network = selectField(
    "This machine has several addresses. Use",
    "root",
    keys.roots.map((root) => [root, root]),
    chosenRoot(keys),
    (root) => {
      localStorage.setItem("root", root);
      draw();
    },
  );
  show($("network"), keys.roots.length > 1 && network);
  show($("invitations"), watchers(keys), dealers(keys));
}

if (document.getElementById("invitations")) draw();
followSeatPairings($("seat-phones"));
showTables((await ask("/api/state"))?.tables ?? []);
