// The dialog with the house rules that apply to the hand on screen.

import { act } from "../lib/api.js";
import { checkbox, openDialog, quietText } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { speechSwitch } from "../lib/speech.js";
import { switchesOf } from "./switches.js";

/** @import { DealerHand, DealerState } from "../api.d.ts" */

/** @param {DealerHand} dealerHand */
function bettingRulesText({ stakes, betting }) {
  /** @param {number} amount */
  const write = (amount) => money(amount, stakes.currency);
  const parts = [
    `Smallest chip ${write(stakes.chip)}`,
    stakes.ante > 0 && `${write(stakes.ante)} ante from ${stakes.big_blind_ante ? "the big blind" : "all"}`,
    betting?.limit === "fixed" && `a bet and ${stakes.raises} raises`,
    stakes.straddle && "straddles allowed",
    stakes.missed_blinds && "missed blinds are posted",
    stakes.small_blind_as_big && "the small blind counts as a big one",
    stakes.antes_out && "antes left out of the first pot raise",
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

/** @param {DealerState} state */
export function openHouseRules({ hand }) {
  const boxes = switchesOf(hand.game, hand.for_points).map(([rule, label]) =>
    checkbox(label, hand.rules[rule], async (on, box) => {
      if (!(await act({ do: "rule", rule, on }, hand.id))) box.checked = !on;
    }),
  );
  openDialog(
    hand.closed ? "This hand's rules" : "House rules",
    boxes,
    hand.for_points && hand.game.has_low && quietText("The point is split like a pot."),
    hand.betting && quietText(bettingRulesText(hand)),
    !hand.closed && speechSwitch(),
  );
}
