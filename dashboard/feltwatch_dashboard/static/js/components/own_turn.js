// The betting on one player's phone: their chips, and on their turn what they may do.

import { post, requestId } from "../lib/api.js";
import { button, buttonRow, h } from "../lib/dom.js";
import { money, roughly, typed } from "../lib/money.js";

/** @import { Game, BetRequest, SeatState, Turn } from "../api.d.ts" */

/** @typedef {(action: BetRequest["action"], to?: string) => unknown} Send */

/**
 * A size is chosen first and then sent, so that a single tap cannot bet a whole stack.
 * @param {SeatState} state
 * @param {Turn} turn
 * @param {Send} send
 */
function raiseForm({ currency }, turn, send) {
  const verb = turn.opens ? "Bet" : "Raise to";
  const isFixed = turn.least === turn.most;
  const value = typed(turn.least, currency);
  const amount = h("input", { value, inputmode: "decimal", "aria-label": "Amount", readonly: isFixed, maxlength: 40 });
  amount.addEventListener("focus", () => amount.select());
  const sizes = { Smallest: turn.least, "½ pot": turn.half_pot, Pot: turn.pot, "All in": turn.everything };
  const offered = Object.entries(sizes).map(([label, total]) => {
    const choose = () => Object.assign(amount, { value: typed(total, currency) });
    const isOwnSize = total !== null && total <= turn.most && (total < turn.everything || label === "All in");
    return isOwnSize && button(label, choose);
  });
  const form = h("form", { class: "row" }, amount, h("button", {}, verb));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send("raise", amount.value);
  });
  return [!isFixed && h("div", { class: "buttons sizes" }, offered), form];
}

/** @param {SeatState} state */
export function ownTurn(state) {
  const { turn, chips, pot, currency } = state;
  const amounts = [
    { label: "Pot", amount: pot, isAbout: state.pot_is_about },
    { label: "Your stack", amount: chips?.stack, isAbout: chips?.stack_is_about },
    { label: "Your bet", amount: chips?.bet || null, isAbout: chips?.bet_is_about },
  ];
  const figures = amounts.map(
    ({ label, amount, isAbout }) =>
      amount != null && h("div", {}, h("dt", {}, label), h("dd", {}, roughly(amount, currency, Boolean(isAbout)))),
  );
  const sums = chips && h("dl", {}, figures);
  if (state.choices.length) {
    /** @param {Game} game */
    const offer = ({ key, name }) =>
      button(name, () => post("/seat/game", { request: requestId(), number: state.number, game: key }));
    return [h("strong", {}, "You have the button: choose the game"), buttonRow(state.choices.map(offer))];
  }
  if (!turn) return [state.notice && h("strong", {}, state.notice), sums];
  /** @type {Send} */
  const send = (action, to = "") =>
    post("/seat/bet", { request: requestId(), number: state.number, turn: state.actions, action, to });
  const call = `${turn.call === chips?.stack ? "All in" : "Call"} ${money(turn.call, currency)}`;
  return [
    h("strong", {}, `Your turn, ${turn.street === "pre-flop" ? "before the flop" : `on the ${turn.street}`}`),
    sums,
    !turn.barred && raiseForm(state, turn, send),
    h(
      "div",
      { class: "buttons deeds" },
      button("Fold", () => send("fold")),
      button(turn.call ? call : "Check", () => send(turn.call ? "call" : "check"), { class: "primary" }),
    ),
  ];
}
