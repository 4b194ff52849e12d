// Speech, in one of the device's own voices, and the optional spoken ruling.

import { checkbox } from "./dom.js";

/** @import { HandView } from "../api.d.ts" */

const SETTING = `speak:${location.pathname}`;
const STEADY_MS = 1500; // hands turn up one by one, and each changes the ruling
/** @type {string | undefined} */
let said;
let timer = 0;
let isRuling = false; // whether that was the last thing said

const isOn = () => localStorage.getItem(SETTING) === "on";

/**
 * It waits its turn, except that a new ruling cuts the last one short.
 * @param {string} text
 */
export function say(text, asRuling = false) {
  const utterance = new SpeechSynthesisUtterance(text);
  // Some browsers' default voice sends its text to a server.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  utterance.voice = local.find((voice) => voice.lang.startsWith("en")) ?? local[0] ?? null;
  if (asRuling && isRuling) speechSynthesis.cancel();
  isRuling = asRuling;
  speechSynthesis.speak(utterance);
}

export function speechSwitch() {
  return checkbox("Speak the ruling", isOn(), (on) => {
    localStorage.setItem(SETTING, on ? "on" : "off");
    if (on) say("Rulings will be spoken.", true);
  });
}

/** @param {HandView} hand */
export function announce(hand) {
  const ruling = hand.status === "ruled" && !hand.swaps_open ? `${hand.id} ${hand.why}` : "";
  const onOpening = said === undefined;
  if (ruling === said) return;
  said = ruling;
  clearTimeout(timer);
  if (ruling && isOn() && !onOpening) timer = setTimeout(say, STEADY_MS, hand.why, true);
}
