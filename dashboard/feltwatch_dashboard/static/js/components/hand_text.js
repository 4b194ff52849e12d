// Copies a hand as text, and shows what was copied.

import { ask } from "../lib/api.js";
import { button, buttonRow, copy, h, openDialog, quietText, toast } from "../lib/dom.js";
import { localised } from "../lib/money.js";

/** @import { ChatText } from "../api.d.ts" */

const MOST_ROWS = 16;

/**
 * A browser may copy only straight after a tap. If the text came too late for that, the dialog's own button does it.
 * @param {string} title
 * @param {string} text
 * @param {string} note
 */
export function openCopied(title, text, note) {
  const rows = Math.min(MOST_ROWS, text.trimEnd().split("\n").length + 1);
  const field = h("textarea", { readonly: true, rows, "aria-label": "The hand" });
  field.value = text;
  const again = button("Copy", () => copy(field), { class: "primary" });
  openDialog(title, field, quietText(note), buttonRow(again));
  copy(field);
  field.scrollTop = 0;
}

/** @param {ChatText | null} chat */
function openForAChat(chat) {
  const note = "Paste it into any chat. It has only the cards that the whole table saw.";
  if (chat) openCopied("For a chat", localised(chat.text, null, chat.names), note);
}

/** @param {number} hand */
export const copyHand = async (hand) => openForAChat(await ask("/api/hands/:hand/text", { hand }, toast));

export const copyLastHand = async () => openForAChat(await ask("/api/last-hand/text", {}, toast));
