// The clock's sound: a chime and the new blinds at each level or break, and a warning a minute before.

import { followClock } from "./clock.js";
import { h } from "./dom.js";
import { say } from "./speech.js";

/** @import { LevelView, PublicTournament } from "../api.d.ts" */
/** @import { Reading } from "./clock.js" */

const SETTING = `chime:${location.pathname}`;
const WARNING_S = 60;
const STALE_S = 8; // after which a change is old news, as it is when a device wakes
const RISING = [523.25, 659.26, 783.99, 1046.5]; // in hertz: a chord of C, for new blinds
const FALLING = [...RISING].reverse(); // for a break
const NOTE_S = 0.22;
const RING_S = 1.6;
/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {AudioContext} context
 * @param {number[]} notes
 */
function ring(context, notes) {
  for (const [n, frequency] of notes.entries()) {
    const [start, tone] = [context.currentTime + n * NOTE_S, new OscillatorNode(context, { frequency })];
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.5, start + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
    tone.connect(loudness).connect(context.destination);
    tone.start(start);
    tone.stop(start + RING_S);
  }
}

const isWanted = () => localStorage.getItem(SETTING) === "on";

/**
 * Notes given to a context that is not running would all sound together once it was.
 * @param {number[]} notes
 * @param {string} words
 */
function sound(notes, words) {
  if (!isWanted() || audio?.state !== "running") return;
  ring(audio, notes);
  setTimeout(say, 1000 * NOTE_S * (notes.length + 2), words);
}

/** @param {LevelView} level */
function wordsFor({ number, small_blind: small, big_blind: big, ante, minutes, is_break: isBreak, colour_up: going }) {
  const [smallBlind, bigBlind, antes, ...chips] = [small, big, ante, ...going].map((n) => n.toLocaleString("en"));
  const news = isBreak
    ? `It is time for a break, of ${minutes} minute${minutes > 1 ? "s" : ""}.`
    : `Level ${number}. The blinds are ${smallBlind} and ${bigBlind}${ante ? `, with an ante of ${antes}` : ""}.`;
  return chips.length ? `${news} Colour up the ${chips.join(" and ")} chips.` : news;
}

/** @param {Reading} reading */
function warningFor({ level, secondsLeft, secondsToBreak }) {
  if (level.is_break) return "One minute until play starts again.";
  return secondsLeft === secondsToBreak ? "One minute until the break." : "One minute until the blinds go up.";
}

/** Gives each sound once, and only for what happens while this page is watching. */
function listener() {
  /** @type {number | undefined} */
  let announced;
  let owesWarning = false;
  /** @param {Reading} reading */
  return (reading) => {
    const { state, index, level, secondsIn, secondsLeft } = reading;
    announced = state === "waiting" ? -1 : (announced ?? index);
    if (state !== "running") return;
    const left = secondsLeft ?? Infinity;
    if (index !== announced && secondsIn < STALE_S) sound(level.is_break ? FALLING : RISING, wordsFor(level));
    else if (owesWarning && left <= WARNING_S && left > WARNING_S - STALE_S) sound([RISING[2]], warningFor(reading));
    [announced, owesWarning] = [index, left > WARNING_S];
  };
}

/**
 * The `button` that turns the sound on and off, and the function to `follow` each new state's tournament with.
 * Each page remembers its own choice. Where a browser wants a tap on each visit, any tap on the page will do.
 * @param {boolean} asks whether the button is gold until the choice has been made
 */
export function clockSound(asks = false) {
  const button = h("button", { type: "button", hidden: true, "data-key": "sound" });
  const hear = followClock(listener());
  /** @type {boolean | null} as the press began, since a browser may wake the sound at that very press */
  let wasOn = null;
  const isOn = () => isWanted() && audio?.state === "running";
  const label = () => {
    const words = isOn() ? "Mute" : "Turn on the sound";
    if (button.textContent !== words) button.textContent = words;
    button.classList.toggle("primary", !isOn() && (isWanted() || (asks && !localStorage.getItem(SETTING))));
  };
  const wake = () => {
    if (!isWanted() || button.hidden || isOn()) return;
    audio ??= Object.assign(new AudioContext(), { onstatechange: label });
    say(""); // an iPhone speaks only if the first words come with a tap
    return audio.resume();
  };
  const onPress = () => {
    wasOn = isOn();
  };
  button.addEventListener("click", async () => {
    localStorage.setItem(SETTING, (wasOn ?? isOn()) ? "off" : "on");
    wasOn = null;
    await wake();
    label();
    sound(RISING, "The sound is on.");
  });
  for (const event of ["pointerdown", "keydown"]) button.addEventListener(event, onPress);
  for (const event of ["click", "keydown"]) addEventListener(event, wake);
  return {
    button,
    /** @param {PublicTournament | null} tournament */
    follow(tournament) {
      button.hidden = tournament?.status !== "running";
      if (!audio) wake();
      label();
      hear(button.hidden ? null : tournament);
    },
  };
}
