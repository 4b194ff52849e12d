// A tournament's clock, as large as a TV allows.

import { blindsOf, chipCount, countdown } from "../lib/clock.js";
import { h, show } from "../lib/dom.js";
import { money } from "../lib/money.js";
import {
  blindsAndAnte,
  callsOf,
  inBigBlinds,
  levelToPlay,
  newSeats,
  phaseOf,
  placeOf,
  stageOf,
  timeOf,
} from "./clock_facts.js";
import { podium, prizeList, seatDraw, seatsToTake } from "./clock_lists.js";
import { clockStrip } from "./clock_strip.js";

/** @import { Branding, PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "../lib/clock.js" */
/** @import { Child } from "../lib/dom.js" */

const LONG_NAME = 16; // letters
const SMALLEST = 0.3; // of a list's full size
const [main, list, foot] = ["main", "list", "foot"].map((part) => h("div", { class: `clock-${part}` }));

export const clockScreen = h("div", { class: "clock-screen" }, main, list, foot);

/**
 * A line that the styles set as large as its number of letters allows.
 * @param {string} name
 * @param {string} text
 */
const line = (name, text, attributes = {}) =>
  h("p", { class: `clock-${name}`, style: { "--letters": text.length }, ...attributes }, text);

/**
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 */
function dial(reading, { big_blind_ante: isBigBlindAnte }) {
  const { state, level, next, secondsIn, secondsLeft, secondsToBreak } = reading;
  const played = levelToPlay(reading);
  const ante = played.ante > 0 && `${isBigBlindAnte ? "Big-blind ante" : "Ante"} ${chipCount(played.ante)}`;
  const then = next && `${secondsLeft === secondsToBreak ? "After the break" : "Next"}: ${blindsAndAnte(next)}`;
  const gone = Math.max(0, secondsIn) / (60 * level.minutes);
  return h(
    "section",
    { class: ["clock-dial", phaseOf(reading)], "aria-label": "Tournament clock" },
    line("stage", stageOf(reading) + (state === "paused" && level.is_break ? " in the break" : "")),
    line("time", timeOf(reading), { role: "timer" }),
    secondsLeft !== null && h("div", { class: "clock-bar", style: { "--gone": gone } }),
    h("div", {}, line("blinds", `${level.is_break ? "Then " : ""}${blindsOf(played)}`), ante && line("ante", ante)),
    !level.is_break && then && line("next", then),
  );
}

/**
 * The numbers under the clock, each with its name and a note.
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 */
export function figures(reading, tournament) {
  const { left, players, entries, rebuys, add_ons: addOns, average_stack: average, money: purse } = tournament;
  const { state, level, nextBreak, secondsToBreak, secondsToEnter } = reading;
  /**
   * @param {string} name
   * @param {string} value
   * @param {string | false | null} note
   */
  const figure = (name, value, note) =>
    h("li", {}, h("span", {}, name), line("value", value), note && h("span", {}, note));
  /**
   * @param {number} count
   * @param {string} word
   */
  const counted = (count, word) => count > 0 && `${count} ${word}${count > 1 ? "s" : ""}`;
  const bought = [`${entries} entries`, counted(rebuys, "rebuy"), counted(addOns, "add-on")].filter(Boolean);
  const closes = state !== "waiting" && tournament.is_selling && secondsToEnter;
  const cost = purse ? purse.entry + purse.fee + purse.bounty : 0;
  return h(
    "ul",
    { class: "clock-figures" },
    figure("Players left", `${left} of ${players}`, bought.join(", ")),
    figure("Average stack", chipCount(average), counted(inBigBlinds(average, reading), "big blind")),
    nextBreak &&
      !level.is_break &&
      figure("Break in", countdown(secondsToBreak ?? 0), `for ${counted(nextBreak.minutes, "minute")}`),
    closes && figure("Entry ends in", countdown(closes), `as level ${tournament.entry_ends + 1} begins`),
    state === "waiting" && purse && cost > 0 && figure("Entry", money(cost, purse.currency), null),
  );
}

/**
 * What the TV's top line says of the tournament.
 * @param {PublicTournament} tournament
 */
export function news({ status, finishes: [last], on_the_bubble: isBubble, places_paid: paid, entries }) {
  if (status !== "running") return `${entries} entries`;
  if (isBubble) return `On the bubble: ${paid} are paid`;
  return last ? `Last out: ${last.name}, ${placeOf(last)}` : "";
}

/** Makes the list smaller until it fits. A very long name is cut short, so that it does not shrink the rest. */
export function fitClockScreen() {
  const names = [...list.querySelectorAll(".clock-name")].filter((name) => name.textContent.length <= LONG_NAME);
  const parts = [...names, ...list.querySelectorAll("li")];
  for (let size = 1; size > SMALLEST; size *= 0.94) {
    list.style.setProperty("--size", String(size));
    const isCut = parts.some((part) => part.scrollWidth > part.clientWidth);
    if (!isCut && list.scrollHeight <= list.clientHeight && list.scrollWidth <= list.clientWidth) return;
  }
}

/**
 * Draws a part only if it differs, since most of them stay the same from one second to the next.
 * @param {HTMLElement} part
 * @param {Child[]} content
 */
function update(part, ...content) {
  const drawn = /** @type {HTMLElement} */ (part.cloneNode());
  show(drawn, content);
  if (drawn.isEqualNode(part)) return false;
  part.replaceChildren(...drawn.childNodes);
  return true;
}

let room = "";

/**
 * @param {Reading} reading
 * @param {PublicTournament} tournament
 * @param {Branding} branding
 */
export function drawClockScreen(reading, tournament, branding) {
  const [isOver, isWaiting] = [tournament.status !== "running", reading.state === "waiting"];
  const [moved, calls] = [newSeats(tournament), isWaiting ? [] : callsOf(tournament)];
  const beside = () => (moved.length ? seatsToTake(moved, tournament) : prizeList(tournament));
  clockScreen.dataset.shows = isOver ? "podium" : isWaiting ? "draw" : moved.length ? "moves" : "clock";
  update(main, !isOver && (isWaiting ? clockStrip : dial)(reading, tournament));
  update(
    foot,
    calls.length > 0 && line("call", calls.join(" ")),
    !isOver && !isWaiting && figures(reading, tournament),
  );
  const isNew = update(list, isOver ? podium(tournament, branding) : isWaiting ? seatDraw(tournament) : beside());
  if (isNew || room !== `${list.clientWidth} ${list.clientHeight}`) fitClockScreen();
  room = `${list.clientWidth} ${list.clientHeight}`;
}
