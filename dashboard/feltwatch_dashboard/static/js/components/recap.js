// The night in a few lines, once it has been closed.

import { h, quietText } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { faceUpCard } from "./cards.js";
import { placeOf } from "./clock_facts.js";
import { oddsLost } from "./odds.js";
import { paymentLink, sentenceOf } from "./payments.js";

/** @import { ShownHighView, PublicLedger, PublicState, PublicTournament, Recap } from "../api.d.ts" */
/** @import { Children } from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {Children} content
 */
const panel = (title, ...content) => h("section", { class: "panel" }, h("h2", {}, title), content);

/**
 * @param {string} title
 * @param {Omit<ShownHighView, "hand"> | null} feat
 */
const notableHandPanel = (title, feat) =>
  feat &&
  panel(
    title,
    h("div", { class: "five" }, feat.cards.map(faceUpCard)),
    h("p", {}, h("b", {}, h("bdi", {}, feat.player)), `, ${feat.name}`),
  );

/** @param {PublicTournament} tournament */
function tournamentPanel({ name, finishes, money: purse }) {
  const rows = finishes.slice(0, 3).map((finish) => {
    const prize = purse && finish.prize ? `, ${money(finish.prize, purse.currency)}` : "";
    return h("li", {}, `${placeOf(finish)} `, h("b", {}, h("bdi", {}, finish.name)), prize);
  });
  return panel(name || "The tournament", h("ol", {}, rows));
}

/**
 * @param {PublicState} state
 * @param {Recap} recap
 * @param {PublicLedger | null} ledger
 */
export function recapPanels({ stakes, tournament }, recap, ledger) {
  const { hands, leader, pot, pot_winners: winners, best, beaten } = recap;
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
      tournament?.status === "finished" && tournamentPanel(tournament),
      notableHandPanel("Best hand", best),
      notableHandPanel("Worst beat", beaten && { ...beaten, name: oddsLost(beaten) }),
      pot > 0 &&
        panel("Biggest pot", h("strong", {}, money(pot, stakes.currency)), h("p", {}, `to ${winners.join(", ")}`)),
      payments.length > 0 && panel("To settle", h("ul", { class: "to-settle" }, payments), carries),
    ),
  );
}
