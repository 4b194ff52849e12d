// The standings.

import { h } from "./dom.js";

const GLYPHS = { "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/6": "⅙", "5/6": "⅚" };

// "7/4" as "1¾".
export function points(fraction) {
  const [top, bottom = 1] = fraction.split("/").map(Number);
  if (bottom === 1) return String(top);
  const rest = `${top % bottom}/${bottom}`;
  return `${Math.floor(top / bottom) || ""}${GLYPHS[rest] ?? ` ${rest}`}`.trim();
}

export function ledgerPanel(ledger, ...footer) {
  const rows = ledger.map((row) =>
    h(
      "li",
      { class: row.points !== "0" && row.points === ledger[0].points && "leader" },
      h("span", { class: "name", dir: "auto" }, row.name),
      h("span", { class: "points" }, points(row.points)),
    ),
  );
  const body = rows.length ? h("ol", { class: "standings" }, rows) : h("p", { class: "quiet" }, "Nobody has played yet.");
  return h("section", { class: "panel stack", "aria-label": "Points" }, h("h2", {}, "Points"), body, footer);
}
