// The TV view: the public snapshot, or a tournament's clock, as large as the screen allows.

import { brandHeader } from "../components/branding.js";
import { besideTheTournament, hasItsOwnGame } from "../components/clock_facts.js";
import { clockScreen, drawClockScreen, fitClockScreen, news } from "../components/clock_screen.js";
import { clockStrip } from "../components/clock_strip.js";
import { felt } from "../components/felt.js";
import { copyLastHand } from "../components/hand_text.js";
import { howToPlay } from "../components/how_to_play.js";
import { recapPanels } from "../components/recap.js";
import { rerunStep } from "../components/rerun.js";
import { fit } from "../components/sides.js";
import { sittingOut, sittingOutNext } from "../components/sitting_out.js";
import { highHandLine, showsPoints, standingsPanel } from "../components/standings.js";
import { ask, follow } from "../lib/api.js";
import { clockSound } from "../lib/chime.js";
import { followClock } from "../lib/clock.js";
import { applyBrandColours } from "../lib/colours.js";
import { $, h, isDealer, show, TABLE, within } from "../lib/dom.js";
import { stakesText } from "../lib/money.js";
import { announce, speechSwitch } from "../lib/speech.js";

/** @import { HandView, PublicLedger, PublicState, PublicTournament } from "../api.d.ts" */

const HOLD_MS = 15000; // how long a result stays up after the cards are cleared
const LEFT_OUT_MS = 30000; // after which a tournament's clock comes back, though the cards are still on the table
const SWITCH_MS = 4000; // for which the one control shows, after the pointer or a key has moved
/** @type {{ id: number | null, until: number }} */
let held = { id: null, until: 0 };
/** @type {PublicState} */
let state;
/** @type {PublicLedger | null} */
let ledger = null;
let [timer, hiding] = [0, 0];
let showsHow = new URLSearchParams(location.search).has("how");
const isClockAlone = new URLSearchParams(location.search).has("clock");
let shown = { cards: "", until: 0 };
const copyButton = document.getElementById("copy-hand"); // only a guest's page has it
const sound = clockSound(isDealer);
const tick = followClock((reading, tournament) => {
  if (clockScreen.isConnected) return drawClockScreen(reading, tournament, state.show);
  const height = $("strip").offsetHeight;
  show($("strip"), clockStrip(reading, tournament));
  if ($("strip").offsetHeight !== height) resize();
});

function resize() {
  if (clockScreen.isConnected) return fitClockScreen();
  fit(within(document, ".felt, .recap, .how"), within(document, "#table .card") ? 1.75 : 1.2);
  fit(within(document, ".standings"), within(document, ".standings .cash") ? 1.15 : 1.5);
}

/** @param {HandView | null} hand */
const hasTabledCards = (hand) => Boolean(hand?.seats.some((seat) => seat.cards.length > 0));

/** The milliseconds for which a showdown will keep the clock off a tournament table's TV. */
function showdownLasts() {
  const { hand, last_hand: last } = state;
  const cards = JSON.stringify([hand.id, hand.boards, hand.seats.map((seat) => seat.cards), hand.headline]);
  if (cards !== shown.cards) shown = { cards, until: performance.now() + LEFT_OUT_MS };
  const isHeld = last?.headline && hasTabledCards(last);
  return (hasTabledCards(hand) ? shown.until : isHeld ? held.until : 0) - performance.now();
}

/** @param {PublicTournament | null} tournament */
function drawClock(tournament) {
  const brand = brandHeader(state.show);
  show($("game"), brand || tournament?.name || "Tournament");
  show($("hand-line"), tournament && [news(tournament), brand && tournament.name].filter(Boolean).join(" · "));
  if (!tournament) show($("table"), h("p", { class: "no-clock" }, "The clock will be here once a tournament starts."));
  else if (!clockScreen.isConnected) show($("table"), clockScreen);
  $("ledger").parentElement?.toggleAttribute("hidden", true);
  document.body.classList.remove("between", "for-points");
}

function draw() {
  const { last_hand: last } = state;
  const tournament = state.tournament?.status === "cancelled" ? null : state.tournament;
  const isTournaments = tournament && !state.recap && !hasItsOwnGame({ ...state, tournament }, last);
  if (last && last.id !== held.id) held = { id: last.id, until: performance.now() + HOLD_MS };
  const showdown = isTournaments ? showdownLasts() : 0;
  const showsClock = !showsHow && (isClockAlone || (isTournaments && showdown <= 0));
  const showsStrip = !showsClock && tournament?.status === "running";
  clearTimeout(timer);
  applyBrandColours(state.show);
  $("how").textContent = showsHow ? "Back to the table" : "How to play";
  $("how").hidden = isClockAlone;
  if (last && !isClockAlone) copyButton?.removeAttribute("hidden");
  document.body.classList.toggle("on-the-clock", Boolean(showsClock));
  if (!showsStrip) show($("strip"));
  if (showsClock) drawClock(tournament);
  else drawTable(showdown);
  tick(showsClock || showsStrip ? tournament : null);
  sound.follow(tournament);
  if (!isClockAlone) announce(last ?? state.hand);
}

/** @param {number} showdown the milliseconds until the clock comes back, if it is to */
function drawTable(showdown) {
  const { last_hand: last } = state;
  const recap = showsHow ? null : state.recap;
  const isOvertaken = showdown > 0 && hasTabledCards(state.hand);
  const holding = !showsHow && !isOvertaken && last?.headline && performance.now() < held.until;
  const [step, nextStep] = rerunStep(holding || recap || showsHow ? [] : state.rerun);
  const hand = holding ? last : (step ?? state.hand);
  const wait = showdown > 0 ? showdown : holding ? held.until - performance.now() : nextStep;
  if (wait < Infinity) timer = setTimeout(draw, wait + 10);
  const stage = step ? `Replay of hand ${hand.number}` : hand.id ? `Hand ${hand.number}` : `Next: hand ${hand.number}`;
  const table = state.tables.length > 1 && `Table ${TABLE}`;
  const blinds = stakesText(hand);
  const line = showsHow ? [] : [table, blinds, stage, hand.id && (step || !hand.closed) && hand.street];
  const name = showsHow ? `How to play ${hand.game.name}` : hand.game.name;
  show($("game"), brandHeader(state.show) || name);
  $("hand-line").textContent = recap
    ? ""
    : [(state.show.title || state.show.logo) && name, ...line].filter(Boolean).join(" · ");
  const notice = state.paused ? "Paused" : step ? "Replay" : undefined;
  const footer = hand === state.hand ? sittingOut(hand, state.next_line_up) : sittingOutNext(state.hand);
  if (showsHow) show($("table"), howToPlay(hand));
  else
    show($("table"), recap ? recapPanels(state, recap, ledger) : felt(hand, { notice, branding: state.show, footer }));
  const forPoints = state.hand.for_points || showsPoints(state.ledger, state.stakes);
  const scores = showdown > 0 || state.hand.stakes.tournament ? [] : besideTheTournament(state);
  const hasScores = scores.length > 0 && (state.has_money || forPoints);
  show($("ledger"), hasScores && standingsPanel({ ...state, ledger: scores }, highHandLine(state)));
  $("ledger").parentElement?.toggleAttribute("hidden", !hasScores);
  document.body.classList.toggle("between", Boolean(recap || step));
  document.body.classList.toggle("for-points", state.hand.for_points && !state.has_money && !recap);
  resize();
}

function toggleHow() {
  showsHow = !showsHow;
  history.replaceState(null, "", location.pathname + (showsHow ? "?how" : ""));
  if (state) draw();
}

/** @param {PublicState} next */
async function onState(next) {
  // A TV that has just been opened starts on the clock, however recent the last showdown.
  if (!state && next.last_hand?.stakes.tournament) held = { id: next.last_hand.id, until: 0 };
  if (next.tournament?.status === "running" && state?.tournament?.status !== "running") stayAwake();
  state = next;
  draw();
  if (!next.recap) return;
  ledger = await ask("/api/public-ledger");
  draw();
}

/** Nobody touches a clock for hours. Only the host's own machine counts as secure, which this needs. */
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

function showSpeechSwitch() {
  if (isClockAlone) return;
  $("speech").hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => $("speech").toggleAttribute("hidden", true), SWITCH_MS);
}

copyButton?.addEventListener("click", copyLastHand);
$("how").addEventListener("click", toggleHow);
$("how").before(sound.button);
show($("speech"), speechSwitch());
document.addEventListener("visibilitychange", () => state?.tournament?.status === "running" && stayAwake());
for (const event of ["pointermove", "pointerdown", "keydown"]) addEventListener(event, showSpeechSwitch);
addEventListener("resize", resize);
follow("/api/public-state", onState);
