// The TV view: the public snapshot, as large as the screen allows.

import { brandHeader } from "../components/branding.js";
import { felt } from "../components/felt.js";
import { recapPanels } from "../components/recap.js";
import { rerunStep } from "../components/rerun.js";
import { fit } from "../components/sides.js";
import { highHandLine, standingsPanel } from "../components/standings.js";
import { ask, follow } from "../lib/api.js";
import { applyBrandColours } from "../lib/colours.js";
import { $, show, TABLE, within } from "../lib/dom.js";
import { localisedFor } from "../lib/money.js";
import { announce, speechSwitch } from "../lib/speech.js";

/** @import { HandView, PublicLedger, PublicState } from "../api.d.ts" */

const HOLD_MS = 15000; // how long a result stays up after the cards are cleared
const SWITCH_MS = 4000; // for which the one control shows, after the pointer or a key has moved
/** @type {{ id: number | null, until: number }} */
let held = { id: null, until: 0 };
/** @type {PublicState} */
let state;
/** @type {PublicLedger | null} */
let ledger = null;
let [timer, hiding] = [0, 0];

function resize() {
  fit(within(document, ".felt, .recap"), 1.75);
  fit(within(document, "aside"), within(document, ".standings .cash") ? 1.15 : 1.5);
}

/**
 * The TV leaves out the seats that are not in the hand.
 * @param {HandView} hand
 */
const withoutEmptySeats = (hand) => ({
  ...hand,
  seats: hand.seats.filter((seat) => seat.dealt_in || seat.cards.length),
});

function draw() {
  const { last_hand: last, recap } = state;
  if (last && last.id !== held.id) held = { id: last.id, until: performance.now() + HOLD_MS };
  const holding = last?.headline && performance.now() < held.until;
  const [step, nextStep] = rerunStep(holding || recap ? [] : state.rerun);
  const hand = holding ? last : (step ?? state.hand);
  const wait = holding ? held.until - performance.now() : nextStep;
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(draw, wait + 10);
  const stage = step ? `Replay of hand ${hand.number}` : hand.id ? `Hand ${hand.number}` : `Next: hand ${hand.number}`;
  const table = state.tables.length > 1 && `Table ${TABLE}`;
  const blinds = hand.betting && localisedFor(hand.betting.name, hand);
  const line = [table, blinds, stage, hand.id && (step || !hand.closed) && hand.street].filter(Boolean);
  applyBrandColours(state.show);
  show($("game"), brandHeader(state.show) || hand.game.name);
  $("hand-line").textContent = recap
    ? ""
    : [...(state.show.title || state.show.logo ? [hand.game.name] : []), ...line].join(" · ");
  const notice = state.paused ? "Paused" : step ? "Replay" : undefined;
  show(
    $("table"),
    recap ? recapPanels(state, recap, ledger) : felt(withoutEmptySeats(hand), { notice, branding: state.show }),
  );
  const hasScores = state.has_money || state.ledger.some((row) => row.points !== "0");
  show($("ledger"), hasScores && standingsPanel(state, highHandLine(state)));
  $("ledger").parentElement?.toggleAttribute("hidden", !hasScores);
  document.body.classList.toggle("between", Boolean(recap || step));
  resize();
  announce(last ?? state.hand);
}

/** @param {PublicState} next */
async function onState(next) {
  state = next;
  draw();
  if (!next.recap) return;
  ledger = await ask("/api/public-ledger");
  draw();
}

function showSpeechSwitch() {
  $("speech").hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => $("speech").toggleAttribute("hidden", true), SWITCH_MS);
}

show($("speech"), speechSwitch());
for (const event of ["pointermove", "pointerdown", "keydown"]) addEventListener(event, showSpeechSwitch);
addEventListener("resize", resize);
follow("/api/public-state", onState);
