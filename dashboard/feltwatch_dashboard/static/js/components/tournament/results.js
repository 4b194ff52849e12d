// A tournament on the Money page: its places, prizes and bounties, and its entries, which can be corrected.

import { act } from "../../lib/api.js";
import { button, clock, h, quietText } from "../../lib/dom.js";
import { typed } from "../../lib/money.js";
import { amountField, openForm, radioButtons } from "../forms.js";
import { fittedTable, tablePanel } from "../table_panel.js";
import { dealLine, placeOf, prizeMoney } from "./finishes.js";

/** @import { Contender, Currency, DealerTournament, FinishView, PublicTournament, PurchaseView } from "../../api.d.ts" */
/** @import { Child } from "../../lib/dom.js" */

const KINDS = { entry: "Entry", "re-entry": "Re-entry", rebuy: "Rebuy", "add-on": "Add-on" };

/**
 * @param {number} count
 * @param {string} one
 */
const counted = (count, one, several = `${one}s`) => count > 0 && `${count} ${count > 1 ? several : one}`;

/** @param {PublicTournament} tournament */
export function resultsPanel(tournament) {
  const { name, status, seats, finishes, money } = tournament;
  if (status === "cancelled") return quietText(`${name} was cancelled, and its entries were given back.`);
  /** @param {number | null} amount */
  const write = (amount) => Boolean(amount) && prizeMoney(tournament, amount);
  /** @type {Record<string, (row: Contender | FinishView) => Child>} */
  const columns = {
    Player: (row) => h("bdi", {}, row.name),
    Place: (row) => ("place" in row ? placeOf(row) : h("span", { class: "quiet" }, "playing")),
    Prize: (row) => "prize" in row && Boolean(row.prize) && h("b", {}, write(row.prize)),
    "Knock-outs": (row) => row.knock_outs,
    "Bounties won": (row) => "bounties" in row && write(row.bounties),
    "Bounty on them": (row) => "bounty" in row && Boolean(money?.progressive) && write(row.bounty),
    "Put out by": (row) => "by" in row && row.by.length > 0 && h("bdi", {}, row.by.join(" and ")),
  };
  const pool = h("p", { class: "in-play" }, h("b", {}, prizeMoney(tournament, money?.pool ?? 0)), " in prizes");
  const panel = tablePanel(name, [...seats, ...finishes], columns, pool);
  const sold = [
    counted(tournament.entries, "entry", "entries"),
    counted(tournament.rebuys, "rebuy"),
    counted(tournament.add_ons, "add-on"),
  ];
  const extras = [write(money?.bounty ?? 0), write(money?.fee ?? 0)].flatMap((amount, n) =>
    amount ? `${n ? "a fee" : "a bounty"} of ${amount}` : [],
  );
  const facts = [
    `${sold.filter(Boolean).join(", ")}.`,
    extras.length > 0 && `Each entry also had ${extras.join(" and ")}.`,
    dealLine(tournament) ||
      (status === "running" && money?.pool && `It pays ${money.prizes.map(write).filter(Boolean).join(", ")}.`),
  ];
  if (panel) panel.append(h("footer", {}, quietText(facts.filter(Boolean).join(" "))));
  return panel;
}

/**
 * @param {DealerTournament} tournament
 * @param {PurchaseView} bought
 * @param {Currency} currency
 */
function openPurchase(tournament, { purchase, kind, name, cost, cash, struck }, currency) {
  const paid = prizeMoney(tournament, cash);
  const answers = {
    stands: ["It stands", `Whatever of its ${prizeMoney(tournament, cost)} was not paid in cash is on the tab.`],
    refunded: ["Strike it out", cash ? `The ${paid} was given back, or never paid.` : "It comes off the tab."],
    ...(cash > 0 && { kept: ["Strike it out, but the bank has the cash", `${name} is due the ${paid}.`] }),
  };
  const field = amountField("Cash handed over at the time", "cash", typed(cash || null, currency));
  const canStrike = !struck && tournament.status !== "cancelled";
  const content = [canStrike && h("div", { class: "stack" }, radioButtons("fate", answers, "stands")), field];
  const form = openForm(`${KINDS[kind]}: ${name}`, "Save", content, (data, request) => {
    const fate = data.get("fate") ?? "stands";
    return fate === "stands"
      ? act({ do: "purchase-cash", purchase, cash: data.get("cash") ?? "" }, null, request)
      : act({ do: "remove-purchase", purchase, refunded: fate === "refunded" }, null, request);
  });
  form.addEventListener("change", () => {
    field.hidden = (new FormData(form).get("fate") ?? "stands") !== "stands";
  });
}

/**
 * @param {DealerTournament} tournament
 * @param {Currency} currency
 * @param {boolean} canChange only the open night's latest tournament can be corrected
 */
export function purchasesTable(tournament, currency, canChange) {
  /** @type {Record<string, (bought: PurchaseView) => Child>} */
  const columns = {
    Player: ({ name }) => h("bdi", {}, name),
    Entry: ({ kind }) => KINDS[kind],
    Time: ({ time }) => clock(time),
    Amount: ({ cost }) => prizeMoney(tournament, cost),
    "In cash": ({ cash }) => cash > 0 && h("span", { class: "stands" }, prizeMoney(tournament, cash)),
    "": (bought) =>
      canChange &&
      button("Change", () => openPurchase(tournament, bought, currency), {
        "aria-label": `Change: ${KINDS[bought.kind]}, ${bought.name}`,
        "data-key": `purchase${bought.purchase}`,
      }),
  };
  const { name, purchases } = tournament;
  return fittedTable(`${name} entries`, purchases.toReversed(), columns, ({ struck }) => struck && "struck");
}
