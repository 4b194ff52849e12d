// The Camera page: the picture, the seats in it, and the deck.

import { listDecks } from "../components/advice.js";
import { chooseSource, confirmCamera, followCamera, showCameraStatus } from "../components/camera_choice.js";
import { checkDeck, endDeckCheck, noteCards } from "../components/deck_check.js";
import { followDevice } from "../components/device.js";
import { seatLayer } from "../components/places.js";
import { follow, followPicture } from "../lib/api.js";
import { $, byId, h, openDialog, quietText, TABLE_ROOT } from "../lib/dom.js";

/** @import { DealerState } from "../api.d.ts" */

/** @type {DealerState} */
let state;
// Until the night has started, Tonight is where people are named.
const showPlaces = document.getElementById("done") ? seatLayer($("places"), () => state) : () => {};
const flatPicture = byId("flat-picture", HTMLImageElement);

function enlarge() {
  const about = quietText(
    "Its angle is worked out from the cards. Red stripes mark what is too far away to read surely.",
  );
  const dialog = openDialog("The table as Feltwatch reads it", h("div", {}, flatPicture), about);
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => $("flattened").prepend(flatPicture));
}

$("source-form").addEventListener("submit", (event) => {
  event.preventDefault();
  chooseSource(byId("address", HTMLInputElement).value);
});
document.getElementById("done")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await endDeckCheck();
  if (await confirmCamera()) location.assign(`${TABLE_ROOT}/`);
});
$("flattened").addEventListener("click", enlarge);
$("check-deck").addEventListener("click", checkDeck);

follow("/api/state", (next) => {
  state = next;
  showCameraStatus(state);
  document.getElementById("download")?.toggleAttribute("hidden", state.places.length < 2);
  showPlaces();
});
followCamera(noteCards);
followPicture(flatPicture, "/api/setup/flat.jpg", 600);
followDevice();
listDecks();
