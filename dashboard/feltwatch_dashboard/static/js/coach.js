// Set-up's advice on the picture, and its choice of deck.

import { ask, post, sleep } from "./api.js";
import { $, button, checkbox, h, show } from "./dom.js";

const ADVISE_EVERY_MS = 1500;

function findingCard({ topic, value, advice }) {
  return h("li", { class: ["panel", advice && "poor"] }, h("h2", {}, topic), h("strong", {}, value), h("p", { class: "quiet" }, advice ?? "Good."));
}

async function advise() {
  const reply = await ask("/api/setup/advice");
  if (!reply?.findings) return;
  $("flattened").hidden = !reply.slanted;
  const flip = async (flipped) => (await post("/api/setup/flip", { flipped })) && show($("advice"));
  const offer = h("div", { class: "panel poor row" }, h("strong", {}, "The picture looks mirrored."), button("Flip it", () => flip(!reply.flipped), { class: "primary" }));
  const findings = reply.findings.length > 0 && h("ul", { class: "findings" }, reply.findings.map(findingCard));
  show($("advice"), reply.mirrored ? offer : findings, reply.flipped && checkbox("Flip the picture left to right", true, flip));
}

export async function followAdvice() {
  for (;;) {
    if (!document.hidden) await advise();
    await sleep(ADVISE_EVERY_MS);
  }
}

export async function listDecks() {
  const { names, deck, file } = await ask("/api/setup/decks");
  show(
    $("deck"),
    h("option", { value: "" }, "Any ordinary deck"),
    names.map((name) => h("option", { value: name, selected: name.toLowerCase() === deck?.toLowerCase() }, name)),
    deck && !names.some((name) => name.toLowerCase() === deck.toLowerCase()) && h("option", { selected: true, disabled: true }, `${deck} (missing)`),
    file && h("option", { selected: true, disabled: true }, file.split(/[\\/]/).pop()),
  );
  $("deck").onchange = async () => {
    await post("/api/setup/deck", { deck: $("deck").value || null });
    await listDecks();
  };
}
