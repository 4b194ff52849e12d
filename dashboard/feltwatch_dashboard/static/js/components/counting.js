// Fields for counted chips: typed as an amount or colour by colour, with the total against what is in play.

import { act, ask } from "../lib/api.js";
import { button, h, present, quietText, sentence, show } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { amountField } from "./forms.js";

/** @import { Night } from "./bank.js" */

const COLOURS = ["white", "red", "blue", "green", "black", "purple", "yellow"];

/** @param {HTMLElement} field */
const inputOf = (field) => present(field.querySelector("input"));

/**
 * @param {string} colour
 * @param {string} label
 */
function colourField(colour, label, value = "") {
  const field = amountField(label, "", value);
  field.classList.add("colour", colour);
  return field;
}

/**
 * The server does the sums, so that they are read one way everywhere.
 * @param {Night} state
 * @param {{ player: number, name: string, amount: number | null }[]} stacks
 * @param {boolean} everyone whether these are all the chips in play
 */
export function countingSheet(state, stacks, everyone) {
  const { currency } = state.stakes;
  let values = state.cash_box.colours;
  const rows = stacks.map(({ player, name, amount }) => {
    const field = amountField(name, String(player), typed(amount, currency));
    return { player, name, field, sum: h("output", { class: "quiet" }), counts: h("div", { class: "by-colour" }) };
  });
  const [running, tools] = [h("p", { class: "running", "aria-live": "polite" }), h("div", { class: "stack" })];
  const list = h(
    "div",
    { class: "counting" },
    rows.map((row) => h("div", {}, row.field, row.sum, row.counts)),
  );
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
    running.classList.toggle("trouble", Boolean(answer.error) || over > 0 || (whole && over < 0));
    const counted = `${money(answer.total, currency)} of the ${money(state.cash_box.in_play, currency)} in play`;
    show(running, answer.error ? `${sentence(answer.error)}.` : `${counted}: ${over ? gap : "it balances"}.`);
  }

  function countByColour() {
    const used = COLOURS.filter((colour) => colour in values);
    list.classList.add("in-colours");
    for (const row of rows) {
      const fields = used.map((colour) => colourField(colour, money(values[colour], currency)));
      for (const [n, field] of fields.entries()) inputOf(field).ariaLabel = `${row.name}: ${used[n]} chips`;
      row.counts.oninput = () => {
        const counts = fields.map((field) => inputOf(field).value.trim());
        const terms = used.map((colour, n) => counts[n] && `${counts[n]}×${typed(values[colour], currency)}`);
        inputOf(row.field).value = terms.filter(Boolean).join(" + ");
      };
      show(row.counts, fields);
    }
    show(tools, h("div", {}, button("Change what the colours are worth", valueColours)));
    inputOf(rows[0].counts).focus();
  }

  function valueColours() {
    const fields = COLOURS.map((colour) => colourField(colour, colour, typed(values[colour], currency)));
    const use = async () => {
      const texts = fields.map((field) => inputOf(field).value);
      if (!texts.some((text) => text.trim())) return;
      const worth = Object.fromEntries(COLOURS.map((colour, n) => [colour, texts[n]]));
      if (!(await act({ do: "colours", values: worth, session: state.session }))) return;
      values = (await ask("/api/ledger", { session: state.session }))?.cash_box.colours ?? values;
      countByColour();
    };
    const enter = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would cash everyone out
      use();
    };
    show(
      tools,
      quietText("What is each colour worth? Leave blank those that you do not use."),
      h("div", { class: "by-colour", onkeydown: enter }, fields),
      h("div", {}, button("Use these values", use)),
    );
    inputOf(fields[0]).focus();
  }

  show(
    tools,
    h(
      "div",
      {},
      button("Count by colour", () => (Object.keys(values).length ? countByColour() : valueColours())),
    ),
  );
  list.addEventListener("input", addUp);
  addUp();
  return {
    element: h("div", { class: "stack" }, list, running, tools),
    typed: () => Object.fromEntries(rows.map((row) => [row.player, inputOf(row.field).value])),
  };
}
