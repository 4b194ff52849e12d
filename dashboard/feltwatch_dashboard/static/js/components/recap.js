// The night in a few lines, once it has been closed.

import { h, quietText } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { faceUpCard } from "./cards.js";
import { paymentLink, sentenceOf } from "./payments.js";

/** @import { ShownHighView, PublicLedger, PublicState, Recap } from "../api.d.ts" */
/** @import { Children } from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {Children} content
 */
const panel = (title, ...content) => h("section", { class: "panel" }, h("h2", {}, title), content);

/**
 * @param {string} title
 * @param {ShownHighView | null} feat
 */
const notableHandPanel = (title, feat) =>
  feat &&
  panel(
    title,
    h("div", { class: "five" }, feat.cards.map(faceUpCard)),
    h("p", {}, h("b", {}, h("bdi", {}, feat.player)), `, ${feat.name}`),
  );

/**
 * @param {PublicState} state
 * @param {Recap} recap
 * @param {PublicLedger | null} ledger
 */
export function recapPanels({ stakes }, { hands, leader, pot, pot_winners: winners, best, beaten }, ledger) {
  const owed = ledger?.settlement.payments.filter((payment) => !payment.paid) ?? [];
  const payments = owed.map((payment) =>
    h("li", {}, h("span", {}, sentenceOf(payment, { stakes })), paymentLink(payment)),
  );
  const carries = ledger?.settlement.includes_other_nights && quietText("With what is owed from other nights");
  return h(
    "div",
    { class: "recap" },
    h(
      "header",
      {},
      h("p", { class: "headline" }, leader ? `The night goes to ${leader}` : "That is the night"),
      hands > 0 && h("p", {}, `${hands} hand${hands > 1 ? "s" : ""} played`),
    ),
    h(
      "div",
      {},
      notableHandPanel("Best hand", best),
      notableHandPanel("Worst beat", beaten),
      pot > 0 &&
        panel("Biggest pot", h("strong", {}, money(pot, stakes.currency)), h("p", {}, `to ${winners.join(", ")}`)),
      payments.length > 0 && panel("To settle", h("ul", { class: "to-settle" }, payments), carries),
    ),
  );
}
