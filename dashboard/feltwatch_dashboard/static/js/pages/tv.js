// The TV view: the public snapshot, as large as the screen allows.

import { brandHeader } from "../components/branding.js";
import { felt } from "../components/felt.js";
import { howToPlay } from "../components/how_to_play.js";
import { recapPanels } from "../components/recap.js";
import { rerunStep } from "../components/rerun.js";
import { fit } from "../components/sides.js";
import { sittingOut, sittingOutNext } from "../components/sitting_out.js";
import { highHandLine, showsPoints, standingsPanel } from "../components/standings.js";
import { ask, follow } from "../lib/api.js";
import { applyBrandColours } from "../lib/colours.js";
import { $, show, TABLE, within } from "../lib/dom.js";
import { localisedFor } from "../lib/money.js";
import { announce, speechSwitch } from "../lib/speech.js";

/** @import { PublicLedger, PublicState } from "../api.d.ts" */

const HOLD_MS = 15000; // how long a result stays up after the cards are cleared
const SWITCH_MS = 4000; // for which the one control shows, after the pointer or a key has moved
/** @type {{ id: number | null, until: number }} */
let held = { id: null, until: 0 };
/** @type {PublicState} */
let state;
/** @type {PublicLedger | null} */
let ledger = null;
let [timer, hiding] = [0, 0];
let showsHow = new URLSearchParams(location.search).has("how");

function resize() {
  fit(within(document, ".felt, .recap, .how"), within(document, "#table .card") ? 1.75 : 1.2);
  fit(within(document, ".standings"), within(document, ".standings .cash") ? 1.15 : 1.5);
}

function draw() {
  const { last_hand: last } = state;
  const recap = showsHow ? null : state.recap;
  if (last && last.id !== held.id) held = { id: last.id, until: performance.now() + HOLD_MS };
  const holding = !showsHow && last?.headline && performance.now() < held.until;
  const [step, nextStep] = rerunStep(holding || recap || showsHow ? [] : state.rerun);
  const hand = holding ? last : (step ?? state.hand);
  const wait = holding ? held.until - performance.now() : nextStep;
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(draw, wait + 10);
  const stage = step ? `Replay of hand ${hand.number}` : hand.id ? `Hand ${hand.number}` : `Next: hand ${hand.number}`;
  const table = state.tables.length > 1 && `Table ${TABLE}`;
  const blinds = hand.betting && localisedFor(hand.betting.name, hand);
  const line = showsHow ? [] : [table, blinds, stage, hand.id && (step || !hand.closed) && hand.street];
  const name = showsHow ? `How to play ${hand.game.name}` : hand.game.name;
  applyBrandColours(state.show);
  show($("game"), brandHeader(state.show) || name);
  $("hand-line").textContent = recap
    ? ""
    : [(state.show.title || state.show.logo) && name, ...line].filter(Boolean).join(" · ");
  $("how").textContent = showsHow ? "Back to the table" : "How to play";
  const notice = state.paused ? "Paused" : step ? "Replay" : undefined;
  const footer = hand === state.hand ? sittingOut(hand, state.next_line_up) : sittingOutNext(state.hand);
  if (showsHow) show($("table"), howToPlay(hand));
  else
    show($("table"), recap ? recapPanels(state, recap, ledger) : felt(hand, { notice, branding: state.show, footer }));
  const forPoints = state.hand.for_points || showsPoints(state.ledger, state.stakes);
  const hasScores = state.ledger.length > 0 && (state.has_money || forPoints);
  show($("ledger"), hasScores && standingsPanel(state, highHandLine(state)));
  $("ledger").parentElement?.toggleAttribute("hidden", !hasScores);
  document.body.classList.toggle("between", Boolean(recap || step));
  document.body.classList.toggle("for-points", state.hand.for_points && !state.has_money && !recap);
  resize();
  announce(last ?? state.hand);
}

function toggleHow() {
  showsHow = !showsHow;
  history.replaceState(null, "", location.pathname + (showsHow ? "?how" : ""));
  if (state) draw();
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

$("how").addEventListener("click", toggleHow);
show($("speech"), speechSwitch());
for (const event of ["pointermove", "pointerdown", "keydown"]) addEventListener(event, showSpeechSwitch);
addEventListener("resize", resize);
follow("/api/public-state", onState);
