// Late entries, re-entries, rebuys and add-ons.

import { act, ask } from "../../lib/api.js";
import { chipCount } from "../../lib/clock.js";
import { button, h, quietText, toast } from "../../lib/dom.js";
import { labelled, openForm, tick } from "../forms.js";
import { knownNames } from "../name_change.js";
import { typedNames } from "../who_came.js";
import { prizeMoney } from "./finishes.js";

/** @import { DealerTournament, OfferView } from "../../api.d.ts" */

const TITLES = { entry: "Late entry", "re-entry": "Re-entry", rebuy: "Rebuy", "add-on": "Add-on" };
const VERBS = { entry: "Enter", "re-entry": "Re-enter", rebuy: "Rebuy", "add-on": "Add on" };

/** @param {DealerTournament} tournament */
async function namesField({ purchases }) {
  const people = (await ask("/api/people", {}, toast)) ?? [];
  const others = people.filter(({ player }) => !purchases.some((own) => own.player === player && !own.struck));
  const attributes = { list: "known-names", autocomplete: "off", autocapitalize: "words", autofocus: true };
  return [labelled("Who has come", h("input", { name: "names", required: true, ...attributes })), knownNames(others)];
}

/**
 * Those who are out come first, from the latest, since they are the likeliest to buy.
 * @param {DealerTournament} tournament
 * @param {OfferView} offer
 */
function buyersOf({ seats, knock_outs: outs }, { players }) {
  const gone = outs.filter((out) => !out.came_back).toReversed();
  const left = seats.toSorted((a, b) => a.name.localeCompare(b.name));
  return [gone, left].map((group) => group.filter(({ player }) => players.includes(player)));
}

/**
 * @param {DealerTournament} tournament
 * @param {OfferView} offer
 */
async function openSale(tournament, offer) {
  const { kind, cost, chips } = offer;
  const groups = buyersOf(tournament, offer);
  const ticks = groups.map(
    (group, n) =>
      group.length > 0 && [
        groups.every((each) => each.length) && h("h3", { class: "quiet" }, n ? "Still in" : "Out"),
        h(
          "div",
          { class: "names" },
          group.map(({ name, player }) => tick(name, "player", offer.players.length === 1, player)),
        ),
      ],
  );
  const inCash = tournament.purchases.some((purchase) => purchase.cash > 0);
  const content = [
    quietText(`${prizeMoney(tournament, cost)} for ${chipCount(chips)} chips.`),
    kind === "entry" ? await namesField(tournament) : ticks,
    h("hr"),
    tick("Paid in cash now (otherwise it goes on the tab)", "paid", inCash),
  ];
  openForm(TITLES[kind], VERBS[kind], content, (data, request) => {
    const sale = { paid: data.has("paid"), anyway: !tournament.is_selling };
    const players = data.getAll("player").map(Number);
    if (kind === "rebuy" || kind === "add-on") return act({ do: "buy-chips", kind, players, ...sale }, null, request);
    const ticked = groups.flat().flatMap(({ player, name }) => (players.includes(player) ? [name] : []));
    return act({ do: "enter", names: [...ticked, ...typedNames(data.get("names") ?? "")], ...sale }, null, request);
  });
}

/**
 * One for each thing that somebody could buy.
 * @param {DealerTournament} tournament
 */
export const saleButtons = (tournament) =>
  tournament.offers
    .filter(({ kind, players }) => !tournament.deal && (kind === "entry" || players.length > 0))
    .map((offer) => button(TITLES[offer.kind], () => openSale(tournament, offer)));
