// Past nights on the Season page: typing one in, correcting or removing it, and undoing any of that or an import.

import { ask, post, submit } from "../lib/api.js";
import { button, buttonRow, clock, closeDialog, day, h, quietText, show, toast } from "../lib/dom.js";
import { gain, money, typed } from "../lib/money.js";
import { counted, listing } from "../lib/words.js";
import { confirmButton, labelled, openForm, selectField } from "./forms.js";
import { dateLabel, points } from "./standings.js";

/** @import { Career, Currency, NamedResults, PastChange } from "../api.d.ts" */

const POINTS = "points"; // stands among the currencies' codes
const NAMES_OFFERED = 10; // of the regulars, who each get a row
const FEWEST_ROWS = 4;

/** @param {NamedResults} results */
export function resultsLine({ currency, amounts }) {
  /** @param {string} amount */
  const written = (amount) =>
    currency ? gain(Number(amount), currency) : `${amount[0] === "-" ? "−" : ""}${points(amount.replace("-", ""))} pt`;
  const each = Object.entries(amounts).map(([name, amount]) => h("span", {}, h("bdi", {}, name), " ", written(amount)));
  return h("p", { class: "results" }, each.length ? each : "No results yet");
}

/** @param {NamedResults} results */
export const gapLabel = ({ currency, excess }) =>
  currency &&
  excess !== 0 &&
  h("span", { class: "pill warn" }, `${money(Math.abs(excess), currency)} ${excess > 0 ? "over" : "short"}`);

/**
 * A phone's keypad for numbers has no minus, so a loss is a choice of its own.
 * @param {string} name
 * @param {string} amount
 */
function resultRow(name = "", amount = "", isLost = false) {
  const way = ["won", "lost"].map((word) => h("option", { selected: isLost === (word === "lost") }, word));
  return h(
    "li",
    {},
    h("input", {
      name: "name",
      value: name,
      list: "known-names",
      placeholder: "Name",
      "aria-label": "Name",
      maxlength: 40,
      autocomplete: "off",
    }),
    h("select", { name: "way", "aria-label": "Won or lost" }, way),
    h("input", { name: "amount", value: amount, inputmode: "decimal", "aria-label": "Amount", autocomplete: "off" }),
  );
}

/**
 * @param {string} amount in minor units, or a fraction of points
 * @param {Currency | null} currency
 */
function asTyped(amount, currency) {
  const [top, bottom = 1] = amount.replace("-", "").split("/").map(Number);
  return typed(currency ? top : Math.round((100 * top) / bottom), currency ?? { code: "", symbol: "", digits: 2 });
}

/**
 * With a `session`, it corrects that night.
 * @param {Career[]} careers
 * @param {Currency} usual
 * @param {number | null} session
 */
export async function openPastNight(careers, usual, session = null) {
  const [currencies, before] = await Promise.all([
    ask("/api/currencies", {}, toast),
    session && ask("/api/past-nights/:session", { session }, toast),
  ]);
  if (!currencies || (session && !before)) return;
  const currency = before ? before.results.currency : usual;
  const regulars = careers.toSorted((a, b) => b.nights - a.nights).map((career) => career.name);
  const rows = before
    ? Object.entries(before.results.amounts).map(([name, own]) =>
        resultRow(name, asTyped(own, currency), own[0] === "-"),
      )
    : regulars.slice(0, NAMES_OFFERED).map((name) => resultRow(name));
  while (!before && rows.length < FEWEST_ROWS) rows.push(resultRow());
  const list = h("ul", { class: "typed-results" }, rows);
  const addRow = () => list.appendChild(resultRow()).querySelector("input")?.focus();
  const doubts = h("div", { role: "alert" });
  const remove = async () => session && (await post("/api/past-nights/remove", { session })) && closeDialog();
  const content = [
    h(
      "div",
      { class: "fields" },
      labelled(
        "Played on",
        h("input", { type: "date", name: "day", value: before ? before.day : "", required: true, autofocus: true }),
      ),
      selectField(
        "Played for",
        "currency",
        [[POINTS, "Points"], ...Object.entries(currencies)],
        currency?.code ?? POINTS,
      ),
    ),
    quietText("Leave the amount blank for anyone who did not play. A past night leaves no debts."),
    list,
    h(
      "datalist",
      { id: "known-names" },
      regulars.map((value) => h("option", { value })),
    ),
    buttonRow(button("Another player", addRow), session && button("Remove this night", remove)),
    doubts,
  ];
  const verb = session ? "Save" : "Add the night";
  /** @param {string[]} sentences */
  const doubt = (sentences) => {
    show(
      doubts,
      sentences.map((text) => h("p", { class: "trouble" }, text)),
    );
    form.lastElementChild?.replaceChildren(sentences.length ? `${verb} anyway` : verb);
  };
  const form = openForm(session ? "Change a past night" : "Add a past night", verb, content, async (data, request) => {
    const [ways, amounts, code] = [data.getAll("way"), data.getAll("amount"), data.get("currency")];
    const results = data.getAll("name").map((name, n) => ({ name, amount: amounts[n], lost: ways[n] === "lost" }));
    const night = {
      day: data.get("day") ?? "",
      currency: code === POINTS ? null : code,
      results: results.filter(({ amount }) => amount.trim()),
      session,
    };
    const answer = await submit("/api/past-nights/enter", {}, { request, night, anyway: doubts.hasChildNodes() });
    doubt(answer?.doubts ?? []);
    doubts.scrollIntoView({ block: "nearest" });
    return answer?.doubts.length === 0;
  });
  form.addEventListener("input", () => doubt([]));
}

/** @param {PastChange} change */
function changeItem({ request, time, nights, day: first, sources }) {
  const from = sources.length > 2 ? counted(sources.length, "file") : listing(sources);
  const byHand = first ? `The night of ${dateLabel(first)}, by hand` : "A night removed";
  const what = sources.length ? `${counted(nights, "night")} from ${from}` : byHand;
  const undo = () => post("/api/past-nights/undo", { request });
  const attributes = { "aria-label": `Undo: ${what}`, "data-key": `undo${request}` };
  const consequence = `The season goes back to how it was without this: ${what}. Players' names stay on the list.`;
  return h(
    "li",
    {},
    h("span", {}, what, h("small", { class: "quiet under" }, `${day(time)}, ${clock(time)}`)),
    confirmButton("Undo", consequence, undo, attributes),
  );
}

/** @param {PastChange[]} changes */
export const pastChangesPanel = (changes) =>
  changes.length > 0 &&
  h(
    "section",
    { class: "panel", "aria-label": "Brought in" },
    h("h2", {}, "Brought in"),
    h("ol", { class: "name-changes past-changes" }, changes.map(changeItem)),
  );
