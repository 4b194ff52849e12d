// A table in a panel. Where it is too wide, each row becomes a card of labelled values.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

const MAIN_COLUMNS = ["Result", "Amount", "Pot"]; // a card has this one beside its title, with no label
/** @type {Map<string, { asCards: boolean, observer: ResizeObserver }>} by the table's title */
const layouts = new Map();

/**
 * Only measuring can tell whether a table fits, since that depends on its names and amounts.
 * @param {string} title
 * @param {HTMLElement} ruler as wide as the frame, but its height never changes
 * @param {HTMLElement} frame
 */
function keepFitted(title, ruler, frame) {
  const observer = new ResizeObserver(() => {
    if (!frame.isConnected) return;
    frame.style.setProperty("min-height", `${frame.offsetHeight}px`); // or the page would scroll while the table is tried
    frame.classList.remove("as-cards");
    const asCards = frame.classList.toggle("as-cards", frame.scrollWidth > frame.clientWidth);
    frame.style.removeProperty("min-height");
    layouts.set(title, { asCards, observer });
  });
  // A panel that is drawn again starts as it last was, so that the page keeps its place.
  const last = layouts.get(title);
  last?.observer.disconnect();
  layouts.set(title, { asCards: frame.classList.toggle("as-cards", Boolean(last?.asCards)), observer });
  observer.observe(ruler);
}

/**
 * A line may break between a minus and a currency's symbol, unless they are held together.
 * @param {Child} content
 * @returns {Child}
 */
function unbroken(content) {
  if (Array.isArray(content)) return content.map(unbroken);
  return typeof content === "string" && /^−[^ ]+$/.test(content) ? h("span", { class: "amount" }, content) : content;
}

/**
 * A column that no row fills is left out, and so is the table if there are no rows.
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Child>} columns what a row shows under each heading; buttons go under ""
 * @param {(row: Row) => string | false} rowClass
 */
export function fittedTable(title, rows, columns, rowClass = () => false) {
  if (!rows.length) return false;
  const used = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  const [main] = used.find(([name]) => MAIN_COLUMNS.includes(name)) ?? [];
  const head = h(
    "tr",
    {},
    used.map(([name]) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: rowClass(row) },
      used.map(([name, cell]) =>
        h("td", { class: name === main && "main", "data-column": name }, unbroken(cell(row) || "")),
      ),
    ),
  );
  const frame = h("div", { class: "rows" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
  const ruler = h("div");
  keepFitted(title, ruler, frame);
  return h("div", {}, ruler, frame);
}

/**
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Child>} columns
 * @param {Child} beside what stands beside the title
 */
export function tablePanel(title, rows, columns, beside = null) {
  const header = h("header", {}, h("h2", {}, title), beside);
  const table = fittedTable(title, rows, columns);
  return table && h("section", { class: "panel", "aria-label": title }, header, table);
}
