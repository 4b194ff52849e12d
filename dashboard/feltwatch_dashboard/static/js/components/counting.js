// Fields for counted chips: typed as an amount, by colour or from a photo, with the total against what is in play.

import { act, ask } from "../lib/api.js";
import { button, h, quietText, sentence, show } from "../lib/dom.js";
import { localised, money, roughly, typed } from "../lib/money.js";
import { COLOURS } from "./chip_picture.js";
import { colourField, colourValues, inputOf } from "./colour_values.js";
import { amountField } from "./forms.js";
import { photoButton } from "./photo_count.js";

/** @import { Estimate } from "../api.d.ts" */
/** @import { Night } from "./bank.js" */
/** @import { Confirmed } from "./photo_count.js" */

const MOST_CHIPS = 999_999; // of one colour: the most that the server multiplies by
const ESTIMATES = "The amounts on the buttons come from the bets that the camera saw, and can be wrong.";
const UNCLEAR = "?"; // in place of a total. The server refuses it, whereas a blank means that the player plays on

/**
 * The number of chips in a count such as `23`, `20+3` or `4x20+3`, or null if it is anything else.
 * @param {string} text
 */
function chipsIn(text) {
  const plain = text.replace(/[！-～]/g, (fullWidth) => fullWidth.normalize("NFKC"));
  const terms = plain.split("+").map((term) => term.split(/[x×*]/i));
  if (!terms.flat().every((factor) => /^\d+$/.test(factor.trim()))) return null;
  return terms.reduce((sum, term) => sum + term.reduce((product, factor) => product * Number(factor), 1), 0);
}

/**
 * Why a count cannot be added up, or "" if it can.
 * @param {string} text
 * @param {string} colour
 * @param {Record<string, number>} values
 */
function faultIn(text, colour, values) {
  if (!text.trim()) return "";
  if (!(colour in values)) return `the ${colour} chips have no value: give them one, or clear their count`;
  const [chips, count] = [chipsIn(text), `the count of ${colour} chips, '${text.trim()}',`];
  if (chips === null) return `${count} is not a whole number: write it as 23, 20+3 or 4x20+3`;
  return chips <= MOST_CHIPS ? "" : `${count} is too large`;
}

/**
 * The server adds up the amounts, so that they are read one way everywhere.
 * @param {Night} state
 * @param {{ player: number, name: string, amount: number | null, text?: string, estimate?: Estimate | null }[]} stacks
 *   a field starts with `text`, or else with `amount`. The camera's `estimate` is only offered
 * @param {boolean} everyone whether these are all the chips in play
 */
export function countingSheet(state, stacks, everyone) {
  const { currency } = state.stakes;
  let values = state.cash_box.colours;
  const rows = stacks.map(({ player, name, amount, text, estimate }) => {
    const field = amountField(name, String(player), text ?? typed(amount, currency));
    inputOf(field).tabIndex = 1; // so that Tab goes from count to count, and only then to their buttons
    /** @type {Record<string, HTMLInputElement>} the count of each colour */
    const boxes = {};
    return {
      player,
      name,
      field,
      boxes,
      estimate,
      sum: h("output", { class: "quiet" }),
      counts: h("div", { class: "by-colour" }),
    };
  });
  const [running, tools] = [h("p", { class: "running", "aria-live": "polite" }), h("div", { class: "stack" })];
  const list = h("div", { class: "counting" });
  let asked = 0;

  async function addUp() {
    const [mine, query] = [++asked, new URLSearchParams({ currency: currency.code })];
    for (const row of rows) query.append("amount", inputOf(row.field).value);
    const answer = await ask("/api/sum", query);
    if (!answer || mine !== asked) return;
    for (const [n, row] of rows.entries()) {
      const amount = answer.amounts[n];
      show(row.sum, amount !== null && /[+x×*]/i.test(inputOf(row.field).value) && `= ${money(amount, currency)}`);
    }
    const over = answer.total - state.cash_box.in_play;
    const whole = everyone && !answer.amounts.includes(null);
    const gap = `${money(Math.abs(over), currency)} ${over > 0 ? "too much" : whole ? "short" : "still on the table"}`;
    const miscounted = rows.flatMap((row) => Object.values(row.boxes)).find((box) => box.validationMessage);
    const error = miscounted?.validationMessage ?? (answer.error && `${sentence(localised(answer.error, currency))}.`);
    running.classList.toggle("trouble", Boolean(error) || over > 0 || (whole && over < 0));
    const counted = `${money(answer.total, currency)} of the ${money(state.cash_box.in_play, currency)} in play`;
    show(running, error || `${counted}: ${over ? gap : "it balances"}.`);
  }

  /**
   * Writes a row's counts into its field as a sum. A count that is unclear also stops the form from being sent.
   * @param {(typeof rows)[number]} row
   */
  function addCounts(row) {
    const terms = Object.entries(row.boxes).map(([colour, box]) => {
      const fault = faultIn(box.value, colour, values);
      box.setCustomValidity(fault && `${row.name}: ${fault}.`);
      if (fault) return UNCLEAR;
      return box.value.trim() && `${chipsIn(box.value)}×${typed(values[colour], currency)}`;
    });
    inputOf(row.field).value = terms.includes(UNCLEAR) ? UNCLEAR : terms.filter(Boolean).join(" + ");
  }

  function countByColour() {
    list.classList.add("in-colours");
    for (const row of rows) {
      /** @param {string} colour */
      const count = (colour) => row.boxes[colour]?.value.trim() ?? "";
      // A colour that has lost its value keeps its box while that has a count, so that no chips vanish unseen.
      const used = COLOURS.filter((colour) => colour in values || count(colour));
      const fields = used.map((colour) =>
        colourField(colour, colour in values ? money(values[colour], currency) : colour, count(colour)),
      );
      row.boxes = Object.fromEntries(used.map((colour, n) => [colour, inputOf(fields[n])]));
      for (const colour of used)
        Object.assign(row.boxes[colour], { ariaLabel: `${row.name}: ${colour} chips`, tabIndex: 1 });
      row.counts.oninput = () => addCounts(row);
      // An amount that is typed over the sum takes the place of the counts.
      row.field.oninput = () => {
        for (const box of Object.values(row.boxes)) {
          box.value = "";
          box.setCustomValidity("");
        }
      };
      show(row.counts, fields);
      if (used.some(count)) addCounts(row);
    }
    show(tools, h("div", {}, button("Change what the colours are worth", valueColours)));
    inputOf(rows[0].counts).focus();
    addUp();
  }

  /** @param {Record<string, number>} amounts */
  const asTyped = (amounts) =>
    Object.fromEntries(Object.entries(amounts).map(([colour, amount]) => [colour, typed(amount, currency)]));

  /** @param {Record<string, string>} texts */
  async function saveValues(texts) {
    if (!(await act({ do: "colours", values: texts, session: state.session }))) return false;
    values = (await ask("/api/ledger", { session: state.session }))?.cash_box.colours ?? values;
    return true;
  }

  /**
   * Puts an amount in a row's field, as if it had been typed.
   * @param {(typeof rows)[number]} row
   * @param {number} amount
   */
  function fill(row, amount) {
    inputOf(row.field).value = typed(amount, currency);
    inputOf(row.field).dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * @param {(typeof rows)[number]} row
   * @param {Confirmed} count
   */
  async function usePhoto(row, count) {
    const isNew = Object.keys(count.values).some((colour) => !(colour in values));
    if (isNew && !(await saveValues(asTyped(count.values)))) return false;
    fill(row, count.total);
    if (!list.classList.contains("in-colours")) return true;
    countByColour();
    for (const [colour, box] of Object.entries(row.boxes)) box.value = String(count.counts[colour] || "");
    if (count.total) addCounts(row);
    addUp();
    return true;
  }

  /** @param {(typeof rows)[number]} row */
  const fromAPhoto = (row) => photoButton(row.name, () => ({ currency, values, use: (count) => usePhoto(row, count) }));

  /** @param {(typeof rows)[number]} row */
  function fromTheCamera(row) {
    if (!row.estimate) return null;
    const { amount, sure } = row.estimate;
    return button(`Use ${roughly(amount, currency, !sure)}`, () => fill(row, amount), { class: "estimate" });
  }

  function valueColours() {
    const fields = colourValues(asTyped(values));
    const use = async () => {
      const texts = fields.typed();
      if (Object.values(texts).some((text) => text.trim()) && (await saveValues(texts))) countByColour();
    };
    const enter = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault(); // or it would cash everyone out
      use();
    };
    show(tools, h("div", { onkeydown: enter }, fields.element), h("div", {}, button("Use these values", use)));
    fields.focus();
  }

  show(
    tools,
    h(
      "div",
      {},
      button("Count by colour", () => (Object.keys(values).length ? countByColour() : valueColours())),
    ),
  );
  show(
    list,
    rows.map((row) =>
      h("div", {}, h("div", { class: "count" }, row.field, fromAPhoto(row), fromTheCamera(row)), row.sum, row.counts),
    ),
  );
  list.addEventListener("input", addUp);
  addUp();
  return {
    element: h(
      "div",
      { class: "stack" },
      list,
      rows.some((row) => row.estimate) && quietText(ESTIMATES),
      running,
      tools,
    ),
    typed: () => Object.fromEntries(rows.map((row) => [row.player, inputOf(row.field).value])),
  };
}
