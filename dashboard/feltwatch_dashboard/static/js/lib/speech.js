// The optional spoken ruling.

import { checkbox } from "./dom.js";

/** @import { HandView } from "../api.d.ts" */

const SETTING = `speak:${location.pathname}`;
const STEADY_MS = 1500; // hands turn up one by one, and each changes the ruling
/** @type {string | undefined} */
let said;
let timer = 0;

const isOn = () => localStorage.getItem(SETTING) === "on";

/** @param {string} text */
function say(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  // Some browsers' default voice sends its text to a server.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  utterance.voice = local.find((voice) => voice.lang.startsWith("en")) ?? local[0] ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function speechSwitch() {
  return checkbox("Speak the ruling", isOn(), (on) => {
    localStorage.setItem(SETTING, on ? "on" : "off");
    if (on) say("Rulings will be spoken.");
  });
}

/** @param {HandView} hand */
export function announce(hand) {
  const ruling = hand.status === "ruled" && !hand.swaps_open ? `${hand.id} ${hand.why}` : "";
  const onOpening = said === undefined;
  if (ruling === said) return;
  said = ruling;
  clearTimeout(timer);
  if (ruling && isOn() && !onOpening) timer = setTimeout(say, STEADY_MS, hand.why);
}
