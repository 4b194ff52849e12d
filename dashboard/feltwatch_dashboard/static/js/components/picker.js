// Asks which card: by a tap, or by typing a rank and then a suit.

import { closeDialog, h, openDialog, quietText } from "../lib/dom.js";
import { cardName, inlineCard, RANKS, SUITS } from "./cards.js";

/** @import { Child } from "../lib/dom.js" */

const FAST_TYPING_MS = 700; // between two keys of a fast typist
let typedAt = -Infinity;

// If a fast typist enters one card too many, its digit must not be taken for the key that chooses a game.
export const justTypedACard = () => performance.now() - typedAt < FAST_TYPING_MS;

/** @param {{ title: string, used: (string | null)[], above?: Child, below?: Child, onPick: (card: string) => unknown }} options */
export function pickCard({ title, used, above, below, onPick }) {
  /** @param {string} card */
  const pick = (card) => {
    closeDialog();
    onPick(card);
  };
  const buttons = Object.keys(SUITS).flatMap((suit) =>
    RANKS.map((rank) => {
      const card = rank + suit;
      const attributes = { class: used.includes(card) && "used", "data-pick": card, "aria-label": cardName(card) };
      return h("button", { ...attributes, onclick: () => pick(card) }, inlineCard(card));
    }),
  );
  const hint = quietText("Or type it: A then S for the ace of spades, T for a ten.");
  const dialog = openDialog(title, above, h("div", { class: "picker" }, buttons), hint, below);
  let rank = "";
  dialog.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toUpperCase().replace(/^[01]$/, "T");
    if (RANKS.includes(key)) rank = key;
    else if (rank && Object.hasOwn(SUITS, key.toLowerCase())) pick(rank + key.toLowerCase());
    else return;
    event.stopPropagation();
    typedAt = performance.now();
    for (const button of buttons) button.classList.toggle("typed", button.dataset.pick?.[0] === rank);
  });
}
