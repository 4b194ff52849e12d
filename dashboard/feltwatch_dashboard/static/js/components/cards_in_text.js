// Draws the cards that a sentence from the server names by their codes, such as Tc.

import { h } from "../lib/dom.js";
import { inlineCard } from "./cards.js";

/** @import { Child } from "../lib/dom.js" */

const CODE = "[2-9TJQKA][cdhs]";
const WORD_START = "(?<![\\p{L}\\p{N}]|[\\p{L}\\p{N}][-.'’])";
const WORD_END = "(?![\\p{L}\\p{N}]|[-.'’][\\p{L}\\p{N}])";
const IS_CODE = new RegExp(`^${CODE}$`);
const HAS_CODE = new RegExp(`${WORD_START}${CODE}${WORD_END}`, "u");
const ENDS_A_SENTENCE = /(^|[.?!:] )$/;
// What follows a card that begins a sentence. Any other word there follows the English word "As".
const FOLLOWS_A_CARD = /^($|[,.]| (is|was|for|swapped|appears|and|or|\?)( |$))/;

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * Whether a code with no other beside it is a card. If a player has it for a name, only "the" before it says so.
 * @param {string} code
 * @param {string} before
 * @param {string} after
 * @param {string[]} names
 */
function isACard(code, before, after, names) {
  if (names.includes(code)) return /\bthe $/i.test(before);
  return code !== "As" || !ENDS_A_SENTENCE.test(before) || FOLLOWS_A_CARD.test(after);
}

/**
 * The text as one element, with its cards drawn.
 * @param {string} text
 * @param {string[]} names the players', which are left alone even if they look like cards
 */
export function withCards(text, names = []) {
  const longNames = names.filter((name) => HAS_CODE.test(name) && !IS_CODE.test(name));
  const kept = longNames.sort((a, b) => b.length - a.length).map((name) => `${escaped(name)}(?![\\p{L}\\p{N}])|`);
  const pattern = new RegExp(`${kept.join("")}${WORD_START}(?<run>${CODE}(?: ${CODE})*)${WORD_END}`, "gu");
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const { groups, index } of text.matchAll(pattern)) {
    const run = groups?.run;
    if (!run) continue;
    const [cards, end] = [run.split(" "), index + run.length];
    if (cards.length === 1 && !isACard(run, text.slice(0, index), text.slice(end), names)) continue;
    parts.push(text.slice(done, index), h("span", { class: "chips" }, cards.map(inlineCard)));
    done = end;
  }
  return h("span", {}, parts, text.slice(done));
}
