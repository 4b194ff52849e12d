// What a player owes and is owed, on their own phone.

import { ask, sleep } from "../lib/api.js";
import { h, quietText, show } from "../lib/dom.js";
import { localised, money } from "../lib/money.js";
import { paymentLink } from "./payments.js";

/** @import { OwnMoney, PaymentView } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

const ASK_EVERY_MS = 3000; // debts change seldom, and working them out for every bet would slow the table

/**
 * @param {OwnMoney} own
 * @param {boolean} isInTournament
 */
function statement(own, isInTournament) {
  const { currency, bought, holds_chips: holdsChips, to_pay: toPay, to_receive: toReceive, why } = own;
  /**
   * @param {Child} words
   * @param {PaymentView} payment
   */
  const amountLine = (words, payment) => h("span", {}, words, " ", h("b", {}, money(payment.amount, currency)));
  const lines = [
    ...toPay.map((payment) => [amountLine(`You pay ${payment.payee_name}`, payment), paymentLink(payment)]),
    ...toReceive.map((payment) => amountLine(`You get from ${payment.payer_name}`, payment)),
  ];
  const when = isInTournament ? "you are out of the tournament" : "you cash out";
  const tonight = `You have bought in for ${money(bought, currency)}. Tonight is settled when ${when}.`;
  return [
    h("h2", {}, "Your money"),
    lines.length > 0 &&
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    why && quietText(localised(why, currency)),
    holdsChips ? h("p", {}, tonight) : !lines.length && h("p", {}, "You have nothing to pay now."),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {() => boolean} isInTournament
 */
export async function followOwnMoney(element, isInTournament) {
  for (let drawn = ""; ; await sleep(ASK_EVERY_MS)) {
    const own = document.hidden ? null : await ask("/seat/money");
    if (!own || drawn === JSON.stringify([own, isInTournament()])) continue;
    drawn = JSON.stringify([own, isInTournament()]);
    show(element, own.has_money && statement(own, isInTournament()));
  }
}
