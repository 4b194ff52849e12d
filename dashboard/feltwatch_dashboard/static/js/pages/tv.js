// The TV view: the public snapshot, as large as the screen allows.

import { felt } from "../components/felt.js";
import { standingsPanel } from "../components/standings.js";
import { follow } from "../lib/api.js";
import { $, show, within } from "../lib/dom.js";
import { announce, speechSwitch } from "../lib/speech.js";

/** @import { PublicState } from "../api.d.ts" */

const HOLD_MS = 15000; // how long a result stays up after the sweep
/** @type {{ id: number | null, until: number }} */
let held = { id: null, until: 0 };
let timer = 0;

function fit() {
  const table = within(document, ".felt");
  if (!table) return;
  for (const { tight, smallest } of [
    { tight: false, smallest: 0.72 },
    { tight: true, smallest: 0.3 },
  ]) {
    table.classList.toggle("tight", tight);
    for (let size = 1.15; size > smallest; size -= 0.05) {
      table.style.setProperty("--fit", `${size}em`);
      if (table.scrollHeight <= table.clientHeight && table.scrollWidth <= table.clientWidth) return;
    }
  }
}

/** @param {PublicState} state */
function draw(state) {
  const last = state.last_hand;
  if (last && last.id !== held.id) held = { id: last.id, until: Date.now() + HOLD_MS };
  const holding = last?.headline && Date.now() < held.until;
  const hand = holding ? last : state.hand;
  clearTimeout(timer);
  if (holding) timer = setTimeout(draw, held.until - Date.now() + 10, state);
  $("game").textContent = hand.game.name;
  $("hand-line").textContent = [hand.betting?.name, `Hand ${hand.number}`, holding ? "booked" : hand.street]
    .filter(Boolean)
    .join(" · ");
  show($("table"), felt(hand, { notice: state.paused ? "Paused" : undefined }));
  show($("ledger"), standingsPanel(state));
  fit();
  announce(last ?? hand);
}

show($("speech"), speechSwitch());
addEventListener("resize", fit);
follow("/api/public-state", draw);
