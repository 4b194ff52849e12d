// "Split this pot": the dialog that takes the amounts, and the steps for splitting the chips.

import { act } from "../lib/api.js";
import { button, buttonRow, h, quietText } from "../lib/dom.js";
import { localisedFor, typed } from "../lib/money.js";
import { amountField, openForm, tick } from "./forms.js";

/** @import { DealerHand, DealerSeat } from "../api.d.ts" */

/** @param {DealerHand} hand */
export function splitSteps(hand) {
  const pots = hand.split.map((pot) =>
    h(
      "div",
      {},
      h("strong", {}, localisedFor(pot.title, hand)),
      h(
        "ol",
        {},
        pot.steps.map((step) => h("li", {}, localisedFor(step, hand))),
      ),
    ),
  );
  if (pots.length) return h("section", { class: "pots", "aria-label": "How to split it" }, pots);
  return (
    hand.unpaid &&
    h("p", { class: "trouble", role: "alert" }, `The pot cannot be split yet: ${localisedFor(hand.unpaid, hand)}`)
  );
}

/**
 * @param {DealerSeat[]} seats
 * @param {number} number
 * @param {string} amount
 * @param {number[]} ticked
 */
function pileRow(seats, number, amount, ticked) {
  const ticks = seats.map((seat) => tick(seat.name, `in-${number}`, ticked.includes(seat.number), seat.number));
  const label = number ? `Side pot ${number}` : "Main pot";
  return h(
    "div",
    { class: "pile", role: "group", "aria-label": `Who is in: ${label}` },
    amountField(label, "pile", amount),
    h("div", { class: "ticks" }, ticks),
  );
}

/**
 * @param {URLSearchParams} data
 * @param {boolean} byPlayer
 */
function readForm(data, byPlayer) {
  if (byPlayer) {
    const paid = [...data].filter(([name, value]) => name.startsWith("paid-") && value.trim());
    return {
      paid: Object.fromEntries(paid.map(([name, value]) => [name.slice(5), value])),
      dead: data.get("dead") ?? "",
    };
  }
  const piles = data.getAll("pile").map((amount, n) => ({ amount, seats: data.getAll(`in-${n}`).map(Number) }));
  return { piles: piles.filter((pile) => pile.amount.trim()) };
}

/** @param {DealerHand} hand */
export function openSplit(hand) {
  const { entered, stakes } = hand;
  /** @param {number | undefined} amount */
  const text = (amount) => typed(amount || null, stakes.currency);
  const seats = hand.seats.filter((seat) => seat.dealt_in);
  const live = seats.filter((seat) => seat.mark === "live");
  const shown = live.filter((seat) => seat.cards.length);
  const usual = (shown.length > 1 ? shown : live).map((seat) => seat.number);
  const known = entered?.piles.length ? entered.piles : [{ amount: 0, seats: usual }];
  const piles = h(
    "div",
    { class: "stack" },
    known.map((pile, n) => pileRow(seats, n, text(pile.amount), pile.seats)),
  );
  const addPile = () => {
    const row = pileRow(seats, piles.children.length, "", usual);
    piles.append(row);
    row.querySelector("input")?.focus();
  };
  const paid = entered?.paid ?? hand.put_in;
  const panes = [
    h(
      "div",
      { class: "stack" },
      piles,
      h("div", {}, button("Add a side pot", addPile)),
      hand.moves_stacks && quietText("The pots alone do not say who paid, so the stacks will need counting."),
    ),
    h(
      "div",
      { class: "fields" },
      seats.map((seat) => amountField(seat.name, `paid-${seat.number}`, text(paid[seat.number]))),
      !hand.moves_stacks && amountField("Dead money", "dead", text(entered?.dead)),
    ),
  ];
  let byPlayer = false;
  /** @param {boolean} chosen */
  const choose = (chosen) => {
    byPlayer = chosen;
    [false, true].forEach((which, n) => {
      panes[n].hidden = which !== chosen;
      tabs[n].ariaPressed = String(which === chosen);
    });
    panes[Number(chosen)].querySelector("input")?.focus();
  };
  const tabs = [button("The pots", () => choose(false)), button("What each put in", () => choose(true))];
  const chip = h("div", { class: "fields" }, amountField("Smallest chip", "chip", text(entered?.chip ?? stakes.chip)));
  const warning = hand.expects_betting && quietText("This takes the place of the betting for this hand.");
  openForm(
    `Split the pot of hand ${hand.number}`,
    "Split it",
    [buttonRow(tabs), panes, chip, warning],
    (data, request) => act({ do: "pots", chip: data.get("chip"), ...readForm(data, byPlayer) }, hand.id, request),
  );
  choose(entered ? !entered.piles.length : hand.moves_stacks);
}
