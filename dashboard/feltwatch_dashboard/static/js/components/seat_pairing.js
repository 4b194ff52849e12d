// Pairs players' own phones, one code each.

import { ask, post, sleep } from "../lib/api.js";
import { button, h, openDialog, quietText, show } from "../lib/dom.js";
import { copyField } from "./invitation.js";
import { chosenLink, PAST_THE_WARNING } from "./pairing.js";

/** @import { PairedPlayer } from "../api.d.ts" */

const ASK_EVERY_MS = 700;
/** @type {{ player: number, dialog: HTMLDialogElement } | null} */
let openCode = null;

/** @param {{ player: number, name: string }} seated */
async function showCode({ player, name }) {
  const view = await ask("/api/seat-phones");
  const links = view?.links[player] ?? [];
  const title = `A phone for ${name}`;
  if (!links.length)
    return openDialog(
      title,
      h("p", { class: "trouble" }, view?.problem ?? "This machine is on no network. Join the Wi-Fi."),
    );
  const { link, query, chooser } = chosenLink(links, "If the page does not open, try", () =>
    showCode({ player, name }),
  );
  const dialog = openDialog(
    title,
    h("img", { class: "qr", src: `/api/seat-phones/${player}.svg?${query}`, alt: `QR code for ${name}'s phone` }),
    h("p", {}, "Scan it on this machine's Wi-Fi. The first phone to use it has the seat."),
    quietText(PAST_THE_WARNING),
    chooser,
    copyField("Link", link),
  );
  openCode = { player, dialog };
}

/** @param {PairedPlayer} seated */
function row(seated) {
  const { player, name, paired, contested } = seated;
  const pair = async () => (await post("/api/seat-phones", { player, pair: true })) && showCode(seated);
  const unpair = () => post("/api/seat-phones", { player, pair: false });
  return h(
    "li",
    {},
    h("b", { dir: "auto" }, name),
    contested && h("span", { class: "pill warn" }, "A second phone was refused"),
    paired && h("span", { class: "pill gold" }, "Paired"),
    paired
      ? button("Unpair", unpair, { "aria-label": `Unpair: ${name}` })
      : button("Pair a phone", pair, { "aria-label": `Pair a phone: ${name}` }),
  );
}

/** @param {HTMLElement} list */
export async function followSeatPairings(list) {
  for (let drawn = ""; ; await sleep(ASK_EVERY_MS)) {
    const view = document.hidden ? null : await ask("/api/seat-phones");
    if (!view || drawn === JSON.stringify(view.players)) continue;
    drawn = JSON.stringify(view.players);
    show(list, view.players.length ? view.players.map(row) : h("li", { class: "quiet" }, "Nobody is seated yet."));
    if (view.players.some(({ player, paired }) => paired && player === openCode?.player)) openCode?.dialog.close();
  }
}
