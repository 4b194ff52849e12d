// The bets that the camera counted: the list of them, correcting one, and accepting them all.

import { act, ask } from "../lib/api.js";
import { button, buttonRow, dialogButton, h, openDialog, present, quietText } from "../lib/dom.js";
import { money, roughly, typed } from "../lib/money.js";
import { amountField, formValues, openForm, tick } from "./forms.js";

/** @import { DealerHand, MoveView } from "../api.d.ts" */

/**
 * A hand whose bets the camera counted, what each colour is worth, and what to do once a change has gone through.
 * @typedef {{ hand: DealerHand, colours: Record<string, number>, onChange?: () => unknown }} Counted
 */

const NEIGHBOURS = 6;

/**
 * The betting, if a person enters it.
 * @param {DealerHand} hand
 */
export const typedBetting = ({ betting }) => (betting?.is_seen ? null : betting);

/** @param {DealerHand} hand */
const movesOf = (hand) => hand.seen_betting?.actions ?? [];

/**
 * @param {DealerHand} hand
 * @param {number} number
 */
const nameOf = (hand, number) => present(hand.seats.find((seat) => seat.number === number)).name;

/**
 * The amounts that a miscount is likeliest to have come from: a chip more or fewer, of a colour that the bet could hold.
 * @param {number} total
 * @param {number[]} values of the chips
 * @param {number} least
 */
function neighbours(total, values, least) {
  const chips = values.filter((value) => value <= total).sort((a, b) => a - b);
  const near = [1, 2].flatMap((count) => chips.flatMap((chip) => [total - count * chip, total + count * chip]));
  const likely = total ? near : [1, 2, 3, 4, 5, 10].map((count) => count * least);
  return [...new Set(likely.filter((amount) => amount >= least))].slice(0, NEIGHBOURS).sort((a, b) => a - b);
}

/**
 * @param {Counted} counted
 * @param {MoveView} move
 */
export function openBetCorrection({ hand, colours, onChange }, move) {
  const { currency, big_blind: least } = hand.stakes;
  const onStreet = movesOf(hand).filter(({ street }) => street === move.street);
  const turn = onStreet.filter(({ seat }) => seat === move.seat).indexOf(move);
  /**
   * @param {string} to
   * @param {string} [request]
   */
  async function send(to, request) {
    const [{ street, seat }, allIn] = [move, formValues(form).has("all_in")];
    const isDone = await act({ do: "correct-bet", street, seat, turn, to, all_in: allIn }, hand.id, request);
    if (isDone) onChange?.();
    return isDone;
  }
  /**
   * @param {string} label
   * @param {number} amount
   */
  const choice = (label, amount, attributes = {}) =>
    button(label, async () => (await send(typed(amount, currency))) && form.closest("dialog")?.close(), attributes);
  const isPreFlop = move.street === "pre-flop";
  const form = openForm(
    `${nameOf(hand, move.seat)}'s ${move.action} ${isPreFlop ? "before the flop" : `on the ${move.street}`}`,
    "Save",
    [
      quietText("How much was in front of them afterwards? The calls follow it."),
      h(
        "div",
        { class: "buttons neighbours" },
        neighbours(move.total, Object.values(colours), least).map((amount) => choice(money(amount, currency), amount)),
      ),
      buttonRow(
        move.is_about && move.total > 0 && choice(`${money(move.total, currency)} is right`, move.total),
        move.action === "bet" && choice("It was no bet", 0),
      ),
      amountField("Another amount", "to", typed(move.total || null, currency)),
      tick("All in", "all_in", move.all_in),
    ],
    (data, request) => send(data.get("to") ?? "", request),
  );
  // On a phone the keyboard would cover the buttons, which are the quick way.
  if (matchMedia("(pointer: coarse)").matches) form.querySelector("button")?.focus();
}

/**
 * Corrects the bet that lies in front of a seat. A blind is no action, so that opens the list instead.
 * @param {Counted} counted
 * @param {number} seat
 */
export function openBetAt(counted, seat) {
  const [moves, { hand }] = [movesOf(counted.hand), counted];
  const move = moves.findLast((each) => each.seat === seat && each.action !== "fold");
  const isInFront = move && move.total === hand.seats.find(({ number }) => number === seat)?.chips.bet;
  return isInFront ? openBetCorrection(counted, move) : openSeenBets(counted);
}

/** @param {Counted} counted */
function moveList(counted) {
  const { hand } = counted;
  const moves = movesOf(hand);
  /**
   * @param {MoveView} move
   * @param {number} n
   */
  function moveItem(move, n) {
    const { action, total, all_in: allIn, is_about: isAbout } = move;
    const [name, amount] = [nameOf(hand, move.seat), roughly(total, hand.stakes.currency, isAbout)];
    if (action === "fold") return h("span", {}, `${name} folds`);
    const deed = action === "check" ? "checks" : `${action}s ${action === "raise" ? "to " : ""}${amount}`;
    const attributes = { class: "correctable", "data-key": `move-${n}`, "aria-label": `${name} ${deed}: correct` };
    const tap = button(deed, () => openBetCorrection(counted, move), attributes);
    return h("span", {}, `${name} `, tap, allIn && ", all in");
  }
  const streets = [...new Set(moves.map((move) => move.street))];
  return h(
    "ol",
    { class: "seen-bets" },
    streets.map((street) =>
      h(
        "li",
        {},
        h("b", {}, street),
        moves.map((move, n) => move.street === street && moveItem(move, n)),
      ),
    ),
  );
}

/**
 * Whether a person could still vouch for the bets. Where every bet is typed, that is so while some are missing.
 * @param {DealerHand} hand
 */
function awaitsAccepting(hand) {
  const [seen, entered] = [hand.seen_betting, typedBetting(hand)];
  const isWhole = seen && hand.closed && seen.pots.length > 0;
  return Boolean(isWhole && (entered ? entered.turn && seen.actions.length > entered.actions.length : seen.is_about));
}

/**
 * @param {Counted} counted
 * @param {() => unknown} [reopen] if they are in a dialog, whose place a correction's takes
 */
function contents(counted, reopen) {
  const { hand, onChange } = counted;
  const { pot, is_about: isAbout } = present(hand.seen_betting);
  const accept = async () => (await act({ do: "accept-bets" }, hand.id)) && onChange?.();
  const makeButton = reopen ? dialogButton : button;
  const effect = typedBetting(hand) ? "Accepting enters them, and moves the stacks." : "They move nobody's money.";
  return [
    moveList({ ...counted, onChange: reopen ?? onChange }),
    h("p", {}, h("b", {}, `Pot ${roughly(pot, hand.stakes.currency, isAbout)}`)),
    quietText(`The camera counted these. Tap one to correct it. ${effect}`),
    awaitsAccepting(hand) && buttonRow(makeButton("Accept these bets", accept, { class: "primary" })),
  ];
}

/**
 * The list comes back after each correction, until the bets are accepted.
 * @param {Counted} counted
 */
export function openSeenBets(counted) {
  const { hand, onChange } = counted;
  async function reopen() {
    onChange?.();
    const now = await ask("/api/hands/:hand/state", { hand: present(hand.id) });
    if (now?.hand.seen_betting) openSeenBets({ ...counted, hand: now.hand });
  }
  openDialog(`The betting in hand ${hand.number}`, contents(counted, reopen));
}

/**
 * Where every bet is typed, the camera's count is shown only for a finished hand that lacks some.
 * @param {Counted} counted
 */
export const seenBetsPanel = (counted) =>
  movesOf(counted.hand).length > 0 &&
  (!typedBetting(counted.hand) || awaitsAccepting(counted.hand)) &&
  h(
    "section",
    { class: "panel stack", "aria-label": "The bets" },
    h("h2", {}, typedBetting(counted.hand) ? "The bets that the camera saw" : "The betting"),
    contents(counted),
  );

/**
 * For a finished hand: its pot, and the way to its bets.
 * @param {Counted} counted
 */
export function seenPotLine(counted) {
  const { hand } = counted;
  const seen = hand.seen_betting;
  return (
    seen &&
    (!typedBetting(hand) || awaitsAccepting(hand)) &&
    h(
      "p",
      { class: "seen-pot" },
      h("b", {}, `Pot ${roughly(seen.pot, hand.stakes.currency, seen.is_about)}`),
      button(awaitsAccepting(hand) ? "Check the bets" : "See the bets", () => openSeenBets(counted)),
    )
  );
}
