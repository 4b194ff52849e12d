// The bar that takes each bet, offering only what is legal.

import { openBuyIn } from "./bank.js";
import { button, h } from "./dom.js";
import { amountField, money, openForm, typed } from "./money.js";

function turnButtons(hand, controls) {
  const { turn } = hand.betting;
  const { currency } = hand.stakes;
  const send = (action, to = "") => controls.send({ do: "act", seat: turn.seat, action, to });
  const verb = turn.opens ? "Bet" : "Raise to";
  const sized = (label, total, key) => {
    const text = `${total === turn.everything ? "All in" : label} ${money(total, currency)}`;
    return button(text, () => send("raise", typed(total, currency)), { key, "data-key": key });
  };
  const other = () => {
    const range = h("p", { class: "quiet" }, `From ${money(turn.least, currency)} to ${money(turn.most, currency)}.`);
    openForm(verb, verb.split(" ")[0], [amountField("Amount", "to"), range], (data) => send("raise", data.get("to")));
  };
  const ranged = !turn.barred && turn.most > turn.least;
  return [
    button("Fold", () => send("fold"), { key: "X" }),
    button(turn.call ? `Call ${money(turn.call, currency)}` : "Check", () => send(turn.call ? "call" : "check"), { key: "K", "data-key": "K", class: "primary" }),
    !turn.barred && sized(verb, turn.least, ranged ? "M" : "R"),
    ranged && button(`${verb}…`, other, { key: "R", "data-key": "R" }),
    ranged && turn.pot < turn.everything && sized("Pot", turn.pot, "O"),
    ranged && turn.most === turn.everything && sized("", turn.most, "I"),
  ];
}

function postButtons(hand, controls) {
  const { posts, stakes, betting } = hand;
  const send = (change) => controls.send({ do: "posts", straddle: posts.straddle, no_small_blind: posts.no_small_blind, ...change });
  const toggle = (label, name) => button(label, () => send({ [name]: !posts[name] }), { "aria-pressed": String(posts[name]) });
  const bomb = () => {
    const ante = amountField("Ante from each player", "bomb", typed(2 * stakes.big_blind, stakes.currency));
    openForm("Bomb pot", "Post the antes", ante, (data) => send({ bomb: data.get("bomb") }));
  };
  const blinds = betting.players > 2 && !posts.bomb;
  return [
    blinds && stakes.straddle && toggle("Straddle", "straddle"),
    blinds && toggle("No small blind", "no_small_blind"),
    button("Bomb pot", posts.bomb ? () => send({}) : bomb, { "aria-pressed": String(posts.bomb > 0) }),
  ];
}

function story(hand) {
  const name = (number) => hand.seats.find((seat) => seat.number === number).name;
  const told = ({ seat, action, total, all_in }) => {
    const amount = ["bet", "raise"].includes(action) ? `${action === "raise" ? " to" : ""} ${money(total, hand.stakes.currency)}` : "";
    return `${name(seat)} ${action}s${amount}${all_in ? ", all in" : ""}`;
  };
  const streets = Object.entries(Object.groupBy(hand.betting.actions, (action) => action.street));
  return streets.map(([street, actions]) => h("li", {}, h("b", {}, street), ` ${actions.map(told).join(" · ")}`));
}

export function bettingStory(hand) {
  return hand.betting?.actions.length > 0 && h("section", { class: "panel story" }, h("h2", {}, "The betting"), h("ol", {}, story(hand)));
}

export function bettingBar(state, controls) {
  const { hand } = state;
  const { betting } = hand;
  if (!hand.expects_betting || hand.status === "void") return null;
  if (!betting) {
    const buyIn = button("Buy in", () => openBuyIn(state), { class: "primary" });
    return !hand.closed && h("div", { class: "alert calm" }, h("p", {}, "Betting needs two players with chips."), buyIn);
  }
  if (!betting.turn) return null;
  const actor = hand.seats.find((seat) => seat.number === betting.turn.seat);
  const { barred, arithmetic, pot, everything } = betting.turn;
  return h(
    "section",
    { class: "panel betting", "aria-label": "Betting" },
    h("strong", { dir: "auto" }, `${actor.name} to act`),
    h("div", { class: "buttons" }, turnButtons(hand, controls)),
    h("p", { class: "quiet" }, barred ? `No raise: ${barred}.` : pot && pot < everything && `Pot: ${arithmetic}`),
    betting.actions.length === 0 && h("div", { class: "buttons posts" }, postButtons(hand, controls)),
  );
}

export function aheadAlert(hand, controls) {
  const drop = () => controls.send({ do: "drop-betting" });
  const choices = [button("Stop entering this hand's bets", drop), button("Flag a fault", controls.flagFault)];
  return hand.betting?.ahead && h("div", { class: "alert calm" }, h("p", {}, hand.betting.ahead), h("div", { class: "buttons" }, choices));
}
