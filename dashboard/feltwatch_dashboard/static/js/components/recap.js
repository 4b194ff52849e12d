// The night in a few lines, once it has been closed.

import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { faceUpCard } from "./cards.js";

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
  const payments = owed.map(({ payer_name: from, payee_name: to, amount }) =>
    h("li", {}, h("bdi", {}, from), " pays ", h("bdi", {}, to), " ", h("b", {}, money(amount, stakes.currency))),
  );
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
      payments.length > 0 && panel("To settle", h("ul", {}, payments)),
    ),
  );
}
