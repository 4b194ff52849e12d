// Adds the bets to a finished hand, with the bar that a dealer types them in. Nothing is stored until they are saved.

import { act, ask, submit } from "../lib/api.js";
import { button, buttonRow, h, hideToast, present, quietText, show, toast, within } from "../lib/dom.js";
import { localisedFor, money, typed } from "../lib/money.js";
import { actionsByStreet, turnBar } from "./betting.js";
import { inlineCard } from "./cards.js";
import { amountField, formValues, selectField, tick } from "./forms.js";

/** @import { AddBets, AddedBets, DealerHand, DraftBets } from "../api.d.ts" */

/** @typedef {NonNullable<AddBets["taps"]>} Taps */

const LIMIT_NAMES = { no: "No-limit", pot: "Pot-limit", fixed: "Fixed-limit" };
const BOARD_SIZES = { "pre-flop": 0, flop: 3, turn: 4, river: 5 };
const NO_MONEY_MOVES = "They are only a record of the hand. Nobody's stack, result or tab changes.";

/**
 * @param {DealerHand} hand
 * @param {AddedBets} suggested
 */
function tableFields(hand, { stakes, stacks, button: onTheButton }) {
  const seats = hand.seats.filter((seat) => seat.dealt_in);
  const { limits, button_blind: hasOneBlind } = hand.game;
  /** @param {number} amount */
  const written = (amount) => typed(amount, stakes.currency);
  const smallBlind = amountField("Small blind", "small_blind", written(stakes.small_blind));
  smallBlind.hidden = hasOneBlind;
  const choices = {
    button: seats.map(({ number, name }) => [number, name]),
    limit: limits.map((limit) => [limit, LIMIT_NAMES[limit]]),
  };
  return [
    h(
      "div",
      { class: "fields" },
      smallBlind,
      amountField(hasOneBlind ? "The button's blind" : "Big blind", "big_blind", written(stakes.big_blind)),
      amountField("Ante", "ante", stakes.ante ? written(stakes.ante) : ""),
      limits.length > 1 && selectField("Limit", "limit", choices.limit, stakes.limit),
      selectField("On the button", "button", choices.button, onTheButton),
    ),
    !hasOneBlind && tick("The big blind pays the only ante", "big_blind_ante", stakes.big_blind_ante),
    quietText(
      "Stacks as the hand began. Roughly will do, except for whoever went all in. Give 0 for anyone who sat out.",
    ),
    h(
      "div",
      { class: "fields" },
      seats.map(({ number, name }) => amountField(name, `stack-${number}`, written(stacks[number] ?? 0))),
    ),
  ];
}

/**
 * @param {HTMLFormElement} form
 * @param {Taps} taps
 * @returns {AddBets}
 */
function request(form, taps) {
  const data = formValues(form);
  const stacks = [...data].filter(([name]) => name.startsWith("stack-"));
  return {
    do: "add-bets",
    small_blind: data.get("small_blind") ?? "",
    big_blind: data.get("big_blind") ?? "",
    ante: data.get("ante") ?? "",
    big_blind_ante: data.has("big_blind_ante"),
    limit: /** @type {AddBets["limit"]} */ (data.get("limit")),
    button: Number(data.get("button")),
    stacks: Object.fromEntries(stacks.map(([name, amount]) => [name.slice("stack-".length), amount])),
    taps,
  };
}

/**
 * The pot, and the cards that were out, which bring the hand back to mind.
 * @param {DealerHand} hand
 */
function reminder({ betting, boards, stakes }) {
  const { turn, pot } = present(betting);
  const cards = boards[0].slice(0, turn ? BOARD_SIZES[turn.street] : 0).flatMap(({ card }) => card ?? []);
  return h(
    "p",
    { class: "so-far" },
    h("b", {}, `Pot ${money(pot, stakes.currency)}`),
    turn && h("span", {}, turn.street, " ", cards.map(inlineCard)),
  );
}

/**
 * Fills `panel` with the form. `onDone` is called once it is saved or given up.
 * @param {HTMLElement} panel
 * @param {DealerHand} hand
 * @param {boolean} hasAddedBets
 * @param {() => unknown} onDone
 */
export async function addBets(panel, hand, hasAddedBets, onDone) {
  const id = present(hand.id);
  const suggested = await ask("/api/hands/:hand/added-bets", { hand: id }, toast);
  if (!suggested) return;
  /** @type {Taps} */
  let taps = suggested.bets.map(({ seat, action, total }) => ({
    do: "act",
    seat,
    action,
    to: typed(total, suggested.stakes.currency),
  }));
  const form = h("form", { class: "stack" }, tableFields(hand, suggested));
  const [betting, next] = [h("div", { class: "stack" }), h("button", { class: "primary" }, "Next: the bets")];
  const startAgain = button("Next, without the bets so far", () => tryOut([]), { hidden: true });
  form.append(buttonRow(next, startAgain));

  /** @param {Parameters<typeof act>[0]} action */
  async function finish(action) {
    if (await act(action, id)) close();
  }
  function close() {
    show(panel);
    onDone();
  }
  /** @param {Taps} tried */
  async function tryOut(tried) {
    hideToast();
    const draft = await submit("/api/hands/:hand/added-bets", { hand: id }, request(form, tried));
    if (draft) {
      taps = tried;
      draw(draft);
    }
    startAgain.hidden = Boolean(draft) || taps.length === 0; // they may be what does not fit the stacks or the button
    return Boolean(draft);
  }
  function backToTheForm() {
    form.hidden = false;
    show(betting);
  }
  /** @param {DraftBets} draft */
  function draw({ hand: drafted, stayed, entered_pot: entered }) {
    const sofar = present(drafted.betting);
    const { turn } = sofar;
    /** @param {Parameters<typeof act>[0]} tap */
    const send = (tap) => tryOut([...taps, /** @type {Taps[number]} */ (tap)]);
    const save = () => finish(request(form, taps));
    form.hidden = true;
    show(
      betting,
      h(
        "p",
        { class: "buttons quiet" },
        localisedFor(sofar.name, drafted),
        button("Change the blinds, button or stacks", backToTheForm, { class: "link" }),
      ),
      reminder(drafted),
      turnBar(drafted, { send }),
      entered !== null &&
        h("p", { class: "trouble" }, `On the night the pot was entered as ${money(entered, drafted.stakes.currency)}.`),
      buttonRow(
        !turn && button("Save the bets", save, { class: "primary" }),
        button("Undo", () => tryOut(taps.slice(0, -1)), { disabled: taps.length === 0 }),
      ),
      sofar.actions.length > 0 && h("ol", { class: "story" }, actionsByStreet(drafted, sofar)),
    );
    if (turn && stayed.includes(turn.seat)) within(betting, '[data-key="Fold"]')?.toggleAttribute("disabled", true);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tryOut(taps);
  });
  const remove = button("Take the bets away", () => finish({ do: "remove-added-bets" }));
  const title = h("h2", {}, hasAddedBets ? "Change the bets" : "Add the bets");
  const header = h("header", { class: "hand-head" }, title, buttonRow(hasAddedBets && remove, button("Cancel", close)));
  show(
    panel,
    h("section", { class: "panel stack", "aria-label": "The bets" }, header, quietText(NO_MONEY_MOVES), form, betting),
  );
  panel.scrollIntoView({ block: "nearest" });
}
