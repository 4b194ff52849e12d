// The page that lets phones watch, and pairs a dealer's device.

import { ask } from "./api.js";
import { $, h, show } from "./dom.js";
import { chosenRoot, copyField, qrCode, renewButton, typedInvitation } from "./invitation.js";
import { selectField } from "./money.js";

function watchers(keys) {
  return h(
    "section",
    { class: "panel stack invitation" },
    h("h2", {}, "To watch: scan, or type the address and code"),
    qrCode(keys, "viewer"),
    typedInvitation(keys),
    h("p", { class: "trouble" }, "Keep phones off the zones: the camera reads cards on a screen too."),
    renewButton("Change the code", "viewer", "Every phone that is watching will have to join again.", draw),
  );
}

function dealers(keys) {
  const secret = [qrCode(keys, "dealer"), copyField("Dealer's link", `${chosenRoot(keys)}/join#${keys.dealer}`)];
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "To deal from a phone or tablet"),
    h("p", {}, "A paired device can change hands and money, and sees the camera. Show this key to nobody else."),
    h("details", {}, h("summary", {}, "Show the dealer's key"), h("div", { class: "stack" }, secret)),
    renewButton("Unpair every device", "dealer", "Only the host's machine will be the dealer, until you pair again.", draw),
  );
}

async function draw() {
  const keys = await ask("/api/keys");
  if (keys?.error) return location.reload(); // this device has just been unpaired
  if (!keys?.roots.length) return show($("network"), h("p", { class: "panel trouble" }, "This machine is on no network. Join the Wi-Fi, then reload."));
  const network = selectField("This machine has several addresses. Use", "root", keys.roots.map((root) => [root, root]), chosenRoot(keys));
  network.addEventListener("change", (event) => (localStorage.setItem("root", event.target.value), draw()));
  show($("network"), keys.roots.length > 1 && network);
  show($("invitations"), watchers(keys), dealers(keys));
}

if ($("invitations")) draw();
