// Advice on the camera's picture, and the choice of deck.

import { ask, post, sleep } from "../lib/api.js";
import { $, button, byId, checkbox, h, quietText, show } from "../lib/dom.js";

/** @import { Finding } from "../api.d.ts" */

const ADVISE_EVERY_MS = 1500; // each asks for a second reading of the picture, mirrored

/** @param {Finding} finding */
function findingCard({ topic, value, advice }) {
  return h(
    "li",
    { class: ["panel", advice && "poor"] },
    h("h2", {}, topic),
    h("strong", {}, value),
    advice && quietText(advice),
  );
}

async function showAdvice() {
  const reply = await ask("/api/setup/advice");
  if (!reply) return;
  document.getElementById("flattened")?.toggleAttribute("hidden", !reply.slanted);
  /** @param {boolean} flipped */
  const flip = async (flipped) => (await post("/api/setup/flip", { flipped })) && show($("advice"));
  const offer = h(
    "div",
    { class: "panel poor row" },
    h("strong", {}, "The picture looks mirrored."),
    button("Flip it", () => flip(!reply.flipped), { class: "primary" }),
  );
  const findings = reply.findings.length > 0 && h("ul", { class: "findings" }, reply.findings.map(findingCard));
  show(
    $("advice"),
    reply.mirrored ? offer : findings,
    reply.flipped && checkbox("Flip the picture left to right", true, flip),
  );
}

export async function followAdvice() {
  for (;;) {
    if (!document.hidden) await showAdvice();
    await sleep(ADVISE_EVERY_MS);
  }
}

export async function listDecks() {
  const decks = await ask("/api/setup/decks");
  if (!decks) return;
  const {
    names,
    chosen: { deck, file },
  } = decks;
  const select = byId("deck", HTMLSelectElement);
  show(
    select,
    h("option", { value: "" }, "Ordinary"),
    names.map((name) => h("option", { value: name, selected: name.toLowerCase() === deck?.toLowerCase() }, name)),
    deck &&
      !names.some((name) => name.toLowerCase() === deck.toLowerCase()) &&
      h("option", { selected: true, disabled: true }, `${deck} (missing)`),
    file && h("option", { selected: true, disabled: true }, file.split(/[\\/]/).pop()),
  );
  select.onchange = async () => {
    await post("/api/setup/deck", { deck: select.value || null });
    await listDecks();
  };
}
