// The dialogs that start a tournament in the middle of a night, and change the rules of one that is running.

import { act, ask } from "../../lib/api.js";
import { h, quietText, toast } from "../../lib/dom.js";
import { formValues, openForm, tick } from "../forms.js";
import { whoCame } from "../who_came.js";
import { tournamentFields } from "./rules_fields.js";

/** @import { DealerState, DealerTournament } from "../../api.d.ts" */

/** @param {DealerState} state */
const settingOf = ({ stakes, games, rotation, next_game: next }) => ({
  currency: () => stakes.currency.code,
  games: () => games.filter(({ key }) => (rotation?.games ?? [next]).includes(key)),
});

/**
 * @param {HTMLFormElement} form
 * @param {() => void} refresh
 */
function keepUp(form, refresh) {
  for (const event of ["input", "change"]) form.addEventListener(event, refresh);
  // Enter after an amount would otherwise send the whole form.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  refresh();
}

/** @param {DealerState} state */
export async function openNewTournament(state) {
  const [shelf, regulars] = await Promise.all([
    ask("/api/tournament/saved", {}, toast),
    ask("/api/regulars", {}, toast),
  ]);
  if (!shelf || !regulars) return;
  const [who, line] = [h("div", { class: "stack" }), h("p", { role: "status" })];
  const here = regulars.map((regular) => ({
    ...regular,
    expected: state.ledger.some(({ name }) => name === regular.name) && regular.expected,
  }));
  const names = whoCame(who, here, () => fields.refresh());
  const onUpdate = () => {
    line.textContent = fields.fieldLine(formValues(form).has("paid"));
  };
  const fields = tournamentFields(shelf, { ...settingOf(state), players: () => names().length, onUpdate });
  const inCash = state.ledger.every((row) => row.pays_cash);
  const content = [
    fields.element,
    h("hr"),
    who,
    tick("Paid in cash now (otherwise it goes on the tab)", "paid", inCash),
    line,
    state.ledger.some((row) => row.holds_chips) &&
      quietText("Cash chips are apart from the tournament's. Cash them out under Money, now or later."),
  ];
  const form = openForm("Start a tournament", "Draw the seats", content, async (data, request) => {
    const rules = await fields.read();
    return rules
      ? act({ do: "start-tournament", rules, names: names(), paid: data.has("paid") }, null, request)
      : false;
  });
  keepUp(form, fields.refresh);
}

/**
 * @param {DealerState} state
 * @param {DealerTournament} running
 */
export async function openRules(state, running) {
  const shelf = await ask("/api/tournament/saved", {}, toast);
  if (!shelf) return;
  const fields = tournamentFields(shelf, { ...settingOf(state), players: () => running.players, running });
  const about = quietText("New blinds apply from the next hand. A new price holds for all that has been sold too.");
  const form = openForm("The tournament's rules", "Change the rules", [fields.element, about], async (_, request) => {
    const rules = await fields.read();
    if (!rules) return false;
    // Unless the levels were touched, the next tournament's are still proposed for its own field.
    const structures = [rules, running.rules].map(({ stack, levels }) => JSON.stringify([stack, levels]));
    if (rules.plan && structures[0] === structures[1]) rules.plan.is_edited = running.rules.plan?.is_edited ?? true;
    return act({ do: "tournament-rules", rules }, null, request);
  });
  keepUp(form, fields.refresh);
}
