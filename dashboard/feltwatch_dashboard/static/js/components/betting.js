// The bar that takes each bet, offering only what is legal.

import { button, buttonRow, h, present, quietText } from "../lib/dom.js";
import { localisedFor, money, typed } from "../lib/money.js";
import { openBuyIn } from "./bank.js";
import { amountField, openForm } from "./forms.js";
import { postButtons } from "./posts.js";
import { typedBetting } from "./seen_bets.js";

/** @import { Act, DealerBetting, DealerHand, DealerState, MoveView, Turn } from "../api.d.ts" */
/** @import { DealerControls } from "./controls.js" */

/** @typedef {Pick<DealerControls, "send">} Sender */

/**
 * @param {DealerHand} hand
 * @param {number} number
 */
const seatNumbered = (hand, number) => present(hand.seats.find((seat) => seat.number === number));

/**
 * @param {DealerHand} hand
 * @param {Turn} turn
 * @param {Sender} controls
 */
function turnButtons(hand, turn, controls) {
  const { currency } = hand.stakes;
  /** @param {Act["action"]} action */
  const send = (action, to = "") =>
    controls.send({ do: "act", seat: turn.seat, action, to, turn: hand.betting?.actions.length });
  const verb = turn.opens ? "Bet" : "Raise to";
  /**
   * @param {string} label
   * @param {number} total
   * @param {string} key
   */
  const sized = (label, total, key) => {
    const text = `${total === turn.everything ? "All in" : label} ${money(total, currency)}`;
    // A size that is several things at once answers to each of their keys.
    const also = [total === turn.least && "M", total === turn.pot && "O", total === turn.everything && "I"];
    const keys = [...new Set([key, ...also.filter(Boolean)])].join(" ");
    return button(text, () => send("raise", typed(total, currency)), {
      key,
      "data-key": key,
      "aria-keyshortcuts": keys,
    });
  };
  const other = () => {
    const range = quietText(`From ${money(turn.least, currency)} to ${money(turn.most, currency)}.`);
    openForm(verb, turn.opens ? "Bet" : "Raise", [amountField("Amount", "to"), range], (data) =>
      send("raise", data.get("to") ?? ""),
    );
  };
  const ranged = !turn.barred && turn.most > turn.least;
  return [
    button("Fold", () => send("fold"), { key: "X" }),
    button(turn.call ? `Call ${money(turn.call, currency)}` : "Check", () => send(turn.call ? "call" : "check"), {
      key: "K",
      "data-key": "K",
      "aria-keyshortcuts": turn.call > 0 && turn.call === seatNumbered(hand, turn.seat).chips.stack ? "K I" : "K",
      class: "primary",
    }),
    !turn.barred && sized(verb, turn.least, ranged ? "M" : "R"),
    ranged && button(`${verb}…`, other, { key: "R", "data-key": "R" }),
    turn.half_pot !== null && sized("½ pot", turn.half_pot, "Q"),
    ranged && turn.pot !== null && turn.pot < turn.everything && sized("Pot", turn.pot, "O"),
    ranged && turn.most === turn.everything && sized("", turn.most, "I"),
  ];
}

/**
 * One tap for all who are still to act in this round.
 * @param {DealerBetting} betting
 * @param {Turn} turn
 * @param {Sender} controls
 */
function aroundButton(betting, turn, controls) {
  const send = () =>
    controls.send({ do: "around", action: turn.call ? "call" : "check", turn: betting.actions.length });
  return button(turn.call ? "Call around" : "Check around", send, { key: "N", "data-key": "N" });
}

/**
 * @param {DealerHand} hand
 * @param {DealerBetting} betting
 */
export function actionsByStreet(hand, betting) {
  /** @param {number} number */
  const name = (number) => seatNumbered(hand, number).name;
  /** @param {MoveView} move */
  const moveText = ({ seat, action, total, all_in }) => {
    const amount = ["bet", "raise"].includes(action)
      ? `${action === "raise" ? " to" : ""} ${money(total, hand.stakes.currency)}`
      : "";
    return `${name(seat)} ${action}s${amount}${all_in ? ", all in" : ""}`;
  };
  const streets = [...new Set(betting.actions.map((move) => move.street))];
  return streets.map((street) => {
    const moves = betting.actions.filter((move) => move.street === street);
    return h("li", {}, h("b", {}, street), ` ${moves.map(moveText).join(" · ")}`);
  });
}

/** @param {DealerHand} hand */
export function bettingStory(hand) {
  const betting = typedBetting(hand);
  return (
    betting &&
    betting.actions.length > 0 &&
    h("section", { class: "panel story" }, h("h2", {}, "The betting"), h("ol", {}, actionsByStreet(hand, betting)))
  );
}

/**
 * @param {DealerState} state
 * @param {DealerControls} controls
 */
export function bettingBar(state, controls) {
  const { hand } = state;
  const { betting } = hand;
  if (!hand.expects_betting || hand.status === "void") return null;
  if (!betting) {
    const buyIn = button("Buy in", () => openBuyIn(state), { class: "primary" });
    return (
      !hand.closed &&
      !hand.stakes.tournament &&
      h("div", { class: "alert calm" }, h("p", {}, "Betting needs two players with chips."), buyIn)
    );
  }
  return turnBar(hand, controls);
}

/**
 * What the player to act may do.
 * @param {DealerHand} hand
 * @param {Sender} controls
 */
export function turnBar(hand, controls) {
  const { betting } = hand;
  if (!betting?.turn) return null;
  const actor = seatNumbered(hand, betting.turn.seat);
  /** @param {number} seat */
  const notYet = (seat) =>
    button([h("bdi", {}, seatNumbered(hand, seat).name), " was seen to fold. Not yet?"], () =>
      controls.send({ do: "mark", seat, mark: "live" }),
    );
  const { barred, arithmetic, pot, everything, street } = betting.turn;
  const forced = betting.forced &&
    street === "pre-flop" && [h("b", { class: "forced" }, localisedFor(betting.forced, hand)), " "];
  return h(
    "section",
    { class: "panel betting", "aria-label": "Betting" },
    h("strong", { dir: "auto" }, `${actor.name} to act`),
    buttonRow(turnButtons(hand, betting.turn, controls)),
    betting.seen_to_fold.length > 0 && buttonRow(betting.seen_to_fold.map(notYet)),
    h(
      "div",
      { class: "asides" },
      quietText(
        forced,
        barred ? `No raise: ${barred}.` : pot && pot < everything && `Pot: ${localisedFor(arithmetic ?? "", hand)}`,
      ),
      h(
        "div",
        { class: "buttons posts" },
        betting.actions.length === 0 && postButtons(hand, betting, controls),
        aroundButton(betting, betting.turn, controls),
      ),
    ),
  );
}

/**
 * @param {DealerHand} hand
 * @param {DealerControls} controls
 */
export function aheadAlert(hand, controls) {
  const drop = () => controls.send({ do: "drop-betting" });
  const choices = [
    button("Stop entering this hand's bets", drop),
    button("The board was misdealt", controls.flagFault),
  ];
  return hand.betting?.ahead && h("div", { class: "alert calm" }, h("p", {}, hand.betting.ahead), buttonRow(choices));
}
