// The lists on a tournament's TV: the seat draw, new seats, the prizes and the podium.

import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { ordinal } from "../lib/words.js";
import { portrait } from "./branding.js";
import { placeOf, resultOf } from "./clock_facts.js";

/** @import { Branding, Contender, FinishView, PublicTournament, SeatGiven } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

const MOST_TABLES = 4; // beyond which a name is quicker to find by the alphabet
const MOST_PRIZES = 8; // rows that can be read from across a room
const MOST_BELOW_THE_PODIUM = 12;

/** @param {string} name */
const named = (name) => h("bdi", { class: "clock-name" }, name);

/** @param {Child[]} cells */
const row = (...cells) => h("li", {}, cells);

/** @param {(Contender | SeatGiven)[]} seats */
const byName = (seats) => [...seats].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));

/** @param {PublicTournament} tournament */
export function seatDraw({ seats, tables }) {
  if (tables.length > MOST_TABLES) {
    const rows = byName(seats).map(({ name, table, seat }) => row(named(name), h("b", {}, table), h("i", {}, seat)));
    return h(
      "section",
      {
        class: "clock-draw by-name",
        style: { "--columns": Math.ceil(seats.length / 20), "--fewer": Math.ceil(seats.length / 25) },
      },
      h("h3", {}, "Find your name, then your ", h("b", {}, "table"), " and your ", h("i", {}, "seat")),
      h("ol", {}, rows),
    );
  }
  /** @param {number} table */
  const list = (table) => {
    const rows = seats.filter((own) => own.table === table).map((own) => row(h("i", {}, own.seat), named(own.name)));
    return h("div", {}, h("h3", {}, tables.length > 1 ? `Table ${table}` : "Seats"), h("ol", {}, rows));
  };
  return h("section", { class: "clock-draw by-table" }, tables.map(list));
}

/**
 * @param {SeatGiven[]} moved
 * @param {PublicTournament} tournament
 */
export function seatsToTake(moved, { tables, left }) {
  const isFinal = tables.length === 1 && moved.length === left;
  const rows = isFinal
    ? [...moved].sort((a, b) => a.seat - b.seat).map(({ name, seat }) => row(h("b", {}, seat), named(name)))
    : byName(moved).map(({ name, table, seat }) => row(named(name), h("b", {}, `Table ${table}, seat ${seat}`)));
  const title = isFinal ? `Final table, at table ${tables[0]}` : `New seat${moved.length > 1 ? "s" : ""}`;
  return h("section", { class: ["clock-moves", moved.length < 4 && "few"] }, h("h3", {}, title), h("ol", {}, rows));
}

/**
 * Of many prizes, it has the first few, and the one that the next player out, or the first to be paid, will get.
 * @param {PublicTournament} tournament
 */
export function prizeList({ money: purse, deal, finishes, left }) {
  if (!purse?.pool) return null;
  /** @param {number | null} amount */
  const sum = (amount) => h("b", {}, money(amount ?? 0, purse.currency));
  const next = Math.max(MOST_PRIZES, Math.min(left, purse.prizes.length));
  const prizes = purse.prizes.flatMap((prize, n) => {
    const taken = finishes.find((finish) => finish.place === n + 1);
    const cells = [h("i", {}, ordinal(n + 1)), taken && named(taken.name), sum(taken?.prize ?? prize)];
    return n + 1 < MOST_PRIZES || n + 1 === next ? h("li", { class: taken && "taken" }, cells) : [];
  });
  const shares = deal?.shares.map(({ name, amount }) => row(named(name), sum(amount)));
  const notes = [
    deal ? `${money(deal.left ?? 0, purse.currency)} to play for` : `${money(purse.pool, purse.currency)} in all`,
    !deal && purse.prizes.length > MOST_PRIZES && `${purse.prizes.length} are paid`,
    purse.bounty > 0 && `${money(purse.bounty, purse.currency)} ${purse.progressive ? "progressive " : ""}bounty`,
  ];
  return h(
    "section",
    { class: "clock-prizes" },
    h("h3", {}, deal ? "The deal" : "Prizes"),
    h("ol", {}, shares ?? prizes),
    notes.map((note) => note && h("p", {}, note)),
  );
}

/**
 * @param {PublicTournament} tournament
 * @param {Branding} branding
 */
export function podium(tournament, branding) {
  const { finishes, money: purse } = tournament;
  /** @param {FinishView} finish */
  const winnings = ({ prize, bounties }) =>
    purse && [
      Boolean(prize) && h("b", {}, money(prize ?? 0, purse.currency)),
      Boolean(bounties) && h("small", {}, `${money(bounties ?? 0, purse.currency)} in bounties`),
    ];
  /** @param {FinishView} finish */
  const step = (finish) =>
    row(
      portrait(branding, finish.player),
      h("bdi", { style: { "--letters": finish.name.length } }, finish.name),
      h("div", {}, h("i", {}, placeOf(finish)), winnings(finish)),
    );
  const others = finishes
    .slice(3, 3 + MOST_BELOW_THE_PODIUM)
    .filter((finish) => finish.prize || finish.place < 10)
    .map((finish) => row(h("i", {}, placeOf(finish)), named(finish.name), winnings({ ...finish, bounties: 0 })));
  return h(
    "section",
    { class: "clock-podium" },
    h("h3", {}, resultOf(tournament)),
    h("ol", { class: "clock-steps" }, finishes.slice(0, 3).map(step)),
    others.length > 0 && h("ol", { class: "clock-others" }, others),
  );
}
