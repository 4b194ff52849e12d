// The parts of a tournament's rules that most hosts never open. Each pane has an `update`, for when the draft changes.

import { button, buttonRow, checkbox, h, quietText, show } from "../../lib/dom.js";
import { labelled, selectField } from "../forms.js";
import { textInput } from "./bound_fields.js";
import { levelNumber, levelsEditor } from "./levels_editor.js";

/** @import { Draft } from "./draft.js" */
/** @import { Children } from "../../lib/dom.js" */

/** @typedef {{ element: HTMLElement, update: () => void }} Pane */

const MOST_COLOURS = 10;
const OFFERS = /** @type {const} */ ([
  ["rebuy", "Rebuys", "a rebuy", "More chips, in the same seat."],
  ["re_entry", "Re-entries", "a re-entry", "Whoever is out pays again, with any fee and bounty, and draws a seat."],
  ["add_on", "An add-on", "an add-on", "More chips, for anyone who is still in."],
]);

/** @param {Children} content */
const stack = (...content) => h("div", { class: "stack" }, content);

/** @param {Children} content */
const fields = (...content) => h("div", { class: "fields" }, content);

/**
 * @param {Draft} draft
 * @returns {Pane}
 */
export function chipsPane(draft) {
  const [list, about] = [h("div", { class: "case" }), quietText()];
  const draw = () =>
    show(
      list,
      draft.colours.map((colour, n) =>
        h(
          "div",
          { class: "row" },
          textInput(colour, "count", { "aria-label": `How many chips of colour ${n + 1}`, placeholder: "How many" }),
          h("span", { class: "quiet" }, "worth"),
          textInput(colour, "value", { "aria-label": `Value of colour ${n + 1}` }),
        ),
      ),
      draft.colours.length < MOST_COLOURS && button("Another colour", addColour),
    );
  function addColour() {
    draft.isOwnCase = true;
    draft.colours.push({ value: "", count: "" });
    draw();
  }
  list.addEventListener("input", () => Object.assign(draft, { isOwnCase: true }));
  const update = () => {
    about.textContent = draft.isOwnCase
      ? "The chips in your case, which are remembered. Clear a colour that you do not have."
      : "These are the chips in a usual case. Change them to yours, and they are remembered.";
    const usual = JSON.stringify(draft.colours);
    if (list.children.length && (draft.isOwnCase || list.dataset.drawn === usual)) return;
    list.dataset.drawn = usual;
    draw();
  };
  return { element: stack(about, list), update };
}

/**
 * @param {Draft} draft
 * @param {boolean} isRunning
 * @param {() => void} onChange
 * @returns {Pane}
 */
export function levelsPane(draft, isRunning, onChange) {
  const { rules, plan } = draft;
  /** @param {boolean} is_edited */
  const setEdited = (is_edited) => {
    Object.assign(plan, { is_edited });
    onChange();
  };
  const editor = levelsEditor(rules, () => setEdited(true));
  const chips = textInput(rules, "stack", { oninput: () => Object.assign(plan, { is_edited: true }) });
  const antes = checkbox("With antes", plan.antes, (on) => Object.assign(plan, { antes: on }));
  const payer = checkbox("The big blind pays the ante for all", rules.big_blind_ante, (on) =>
    Object.assign(rules, { big_blind_ante: on }),
  );
  const afresh = button("Propose levels again", () => setEdited(false));
  let drawn = rules.levels;
  const update = () => {
    antes.hidden = plan.is_edited;
    afresh.hidden = !plan.is_edited || isRunning;
    payer.hidden = !rules.levels.some((level) => level.ante.trim());
    if (drawn === rules.levels) return;
    [drawn, chips.value] = [rules.levels, rules.stack];
    editor.draw();
  };
  const top = h("div", { class: "ticks above-levels" }, labelled("Starting stack", chips), antes, payer, afresh);
  return { element: stack(top, editor.element), update };
}

/**
 * A switch, which asks for its terms once it is on.
 * @param {Draft} draft
 * @param {typeof OFFERS[number]} offer
 */
function offerSwitch({ rules }, [key, title, one, about]) {
  const terms = rules[key] ?? { price: "", chips: "", most: key === "add_on" ? 1 : null };
  const limits = [...new Set([1, 2, 3, 4, 5, terms.most ?? 1])].map((most) => [most, most]);
  const details = h(
    "div",
    { class: "stack", role: "group", "aria-label": `Terms of ${one}`, hidden: !rules[key] },
    fields(
      labelled("Price", textInput(terms, "price", { placeholder: "As the entry" })),
      labelled("Chips", textInput(terms, "chips", { placeholder: "A starting stack" })),
      selectField("Most for one player", "", [["", "No limit"], ...limits], terms.most, (most) =>
        Object.assign(terms, { most: Number(most) || null }),
      ),
    ),
  );
  const box = checkbox(title, Boolean(rules[key]), (on) => {
    [rules[key], details.hidden] = [on ? terms : null, !on];
  });
  box.append(h("span", { class: "quiet" }, about));
  box.classList.add("offer");
  return [box, details];
}

/**
 * @param {Draft} draft
 * @returns {Pane}
 */
export function salesPane(draft) {
  const { rules } = draft;
  const end = h("div");
  const update = () => {
    const levels = rules.levels.flatMap((level, n) => {
      const [number, hasBreak] = [levelNumber(rules.levels, n), rules.levels[n + 1]?.is_break];
      return level.is_break ? [] : [[number, `After level ${number}${hasBreak ? " and its break" : ""}`]];
    });
    const options = [[0, "When the clock starts"], ...levels];
    const chosen = Math.min(rules.entry_ends, levels.length);
    if (end.dataset.drawn === String(options) && end.querySelector("select")?.value === String(chosen)) return;
    end.dataset.drawn = String(options);
    show(
      end,
      selectField("Late entry, and any of these, end", "", options, chosen, (number) => {
        [rules.entry_ends, draft.endsAsUsual] = [Number(number), false];
      }),
    );
  };
  const offers = OFFERS.map((offer) => offerSwitch(draft, offer));
  return { element: stack(offers, end), update };
}

/**
 * @param {Draft} draft
 * @returns {Pane}
 */
export function prizesPane(draft) {
  const { rules } = draft;
  const shares = textInput(draft, "shares", { inputmode: "text", maxlength: 600 });
  const progressive = checkbox(
    "Progressive: half of a bounty is paid, and half goes on the winner's own head",
    rules.progressive,
    (on) => Object.assign(rules, { progressive: on }),
  );
  const update = () => {
    shares.placeholder = draft.payouts?.percentages.join(" ") ?? "50 30 20";
    progressive.hidden = !rules.bounty.trim();
  };
  const element = stack(
    fields(labelled("Percent for each place", shares), labelled("Round prizes to", textInput(rules, "unit"))),
    quietText("Leave the percentages blank, and more places are paid as the field grows."),
    fields(
      labelled("Bounty on each player", textInput(rules, "bounty", { placeholder: "None" })),
      labelled("Fee for the house", textInput(rules, "fee", { placeholder: "None" })),
    ),
    progressive,
    quietText("A bounty and a fee are paid on top of the entry."),
  );
  return { element, update };
}

/**
 * @param {Draft} draft
 * @param {() => number} mostSeats that the game has cards for
 * @returns {Pane}
 */
export function tablesPane({ rules }, mostSeats) {
  const seats = h("div");
  const update = () => {
    const most = mostSeats();
    if (seats.dataset.most === String(most)) return;
    seats.dataset.most = String(most);
    const options = Array.from({ length: most - 1 }, (_, n) => [n + 2, n + 2]);
    show(
      seats,
      selectField("Seats at each table", "", options, Math.min(rules.seats, most), (chosen) =>
        Object.assign(rules, { seats: Number(chosen) }),
      ),
    );
  };
  const bets = checkbox("Enter every bet, so that Feltwatch knows the stacks", rules.entered === "actions", (on) =>
    Object.assign(rules, { entered: on ? "actions" : "nothing" }),
  );
  return { element: stack(seats, bets), update };
}

/**
 * @param {Draft} draft
 * @param {{ save: () => unknown, remove: () => unknown, isSaved: () => boolean }} shelf
 * @returns {Pane}
 */
export function savePane({ rules }, { save, remove, isSaved }) {
  const name = textInput(rules, "name", { inputmode: "text", maxlength: 40, placeholder: "Tournament" });
  const deletion = button("Delete the saved one", remove);
  const element = stack(
    labelled("The tournament's name", name),
    buttonRow(button("Save for another night", save), deletion),
  );
  return { element, update: () => deletion.toggleAttribute("hidden", !isSaved()) };
}
