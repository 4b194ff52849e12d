// A table in a panel.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * A column that no row fills is left out, and so is the panel if there are no rows.
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Child>} columns what a row shows under each heading
 * @param {(row: Row) => string | false} rowClass
 */
export function tablePanel(title, rows, columns, rowClass = () => false) {
  const used = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  const head = h(
    "tr",
    {},
    used.map(([name]) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: rowClass(row) },
      used.map(([, cell]) => h("td", {}, cell(row) || "")),
    ),
  );
  const table = h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
  return rows.length > 0 && h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), table);
}
