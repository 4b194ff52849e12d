// Sends a file of hand histories, and lists the hands in it that need a look.

import { submit } from "../lib/api.js";
import { $, h, quietText, sentence, show } from "../lib/dom.js";
import { cardRows } from "./video_audit.js";

/** @import { ListedHand } from "../api.d.ts" */

/** @param {ListedHand} hand */
function handPanel({ heading, cards, winners, why, problems, notes }) {
  const title = heading ? `Hand ${heading}` : "The hand";
  return h(
    "section",
    { class: "panel stack filmed", "aria-label": title },
    h("h2", {}, title),
    cardRows(cards, winners),
    why && h("p", { class: "why" }, why),
    problems.map((problem) => h("p", { class: "trouble" }, /^action \d/.test(problem) ? sentence(problem) : problem)),
    notes.map((note) => quietText(note)),
  );
}

/**
 * @param {File} file
 * @param {AbortSignal} until another file is chosen
 * @param {(error: string) => void} onRefusal
 */
export async function auditHistories(file, until, onRefusal) {
  show($("findings"), h("p", { class: "panel" }, "Playing the hands through…"));
  const view = await submit("/api/histories", { name: file.name }, file, onRefusal);
  if (!view || until.aborted) return;
  const { hands, findings, listed, unlisted } = view;
  show(
    $("findings"),
    h(
      "section",
      { class: "panel stack totals", role: "status" },
      h("strong", {}, `${hands.toLocaleString()} hand${hands > 1 ? "s" : ""} in `, h("bdi", {}, file.name)),
      h(
        "ul",
        {},
        Object.entries(findings).map(([words, count]) => h("li", {}, words, h("b", {}, count.toLocaleString()))),
      ),
    ),
    listed.map(handPanel),
    unlisted > 0 && quietText(`${unlisted.toLocaleString()} more like these are not listed.`),
  );
}
