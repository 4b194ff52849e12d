// Draws the overlay: plates or standings on the rail, and the board and the winner on the desk.

import { h } from "../lib/dom.js";
import { money } from "../lib/money.js";
import { back, boldFace, chip, spoken } from "./cards.js";
import { deed, HALVES, lighting, prizeText } from "./felt.js";
import { breakdown, outRows, percent } from "./odds.js";
import { cash, points, showsPoints } from "./standings.js";

/** @import { HandView, OverlayOptions, OverlayState, SeatOdds, SeatView, Standing, SwapView } from "../api.d.ts" */
/** @import { Light } from "./felt.js" */

/** @typedef {Set<OverlayOptions["parts"][number]>} Parts */

const MOST_STANDINGS = 10; // rows that fit the height of the screen
/** @typedef {{ things: Set<string>, odds: Map<number, SeatOdds> }} Drawn */
/** @type {Drawn} */
let before = { things: new Set(), odds: new Map() };
let now = before;

/**
 * Whether the last drawing had this too, so that only what is new is animated.
 * @param {string} name
 */
function was(name) {
  now.things.add(name);
  return before.things.has(name);
}

/**
 * @param {string | null} name
 * @param {string | (string | false)[]} classes
 * @param {string} where
 */
function card(name, classes, where) {
  if (!name) return h("div", { class: "card" }, back());
  return h(
    "div",
    {
      class: ["card", classes, !was(where + name) && "fresh"],
      role: "img",
      "aria-label": spoken(name),
      "data-card": name,
    },
    boldFace(name),
  );
}

/** @param {string} name */
const player = (name) => h("bdi", { class: "name" }, name);

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {Parts} parts
 */
function status(hand, seat, parts) {
  if (seat.mark !== "live") return seat.mark === "dead" ? "Dead hand" : "Folded";
  const [made, second] = seat.makes;
  /** @param {number} amount */
  const write = (amount) => money(amount, hand.stakes.currency);
  const chips = parts.has("pot") && seat.chips.stack !== null;
  const action = seat.chips.all_in
    ? "All in"
    : chips && `${deed(seat) || ""}${seat.chips.bet ? write(seat.chips.bet) : ""}`;
  const makes = made && !second && [made.high, made.low && h("span", { class: "low" }, ` · ${made.low}`)];
  const swapping = parts.has("swaps") && seat.swapping && "Swapping";
  return [
    (swapping || action) && h("b", {}, swapping || action),
    makes || (chips && !seat.chips.all_in && write(seat.chips.stack ?? 0)),
  ];
}

/**
 * @param {SeatView} seat
 * @param {SeatOdds} odds
 */
function equityBar(seat, odds) {
  now.odds.set(seat.number, odds);
  const from = before.odds.get(seat.number) ?? { high: 0, low: 0 };
  /** @param {"high" | "low"} half */
  const part = (half) =>
    h("i", { class: half, style: { "--from": `${100 * from[half]}%`, width: `${100 * odds[half]}%` } });
  return h("div", { class: "bar" }, part("high"), part("low"));
}

/** @param {SeatView} seat */
function swaps(seat) {
  /** @param {SwapView} swap */
  const trade = ({ street, given, taken }) => [
    h("b", {}, `${street} swap`),
    h("span", { class: "given" }, chip(given)),
    "→",
    chip(taken),
  ];
  return seat.swaps.length > 0 && h("p", { class: "swap" }, seat.swaps.map(trade));
}

/**
 * @param {HandView} hand
 * @param {SeatView} seat
 * @param {Light} light
 * @param {Parts} parts
 */
function plate(hand, seat, light, parts) {
  const odds = hand.odds?.[seat.number];
  const equity = parts.has("odds") && odds;
  const best = equity && Object.values(hand.odds ?? {}).every((other) => other.equity <= odds.equity);
  const prize = parts.has("winner") && !hand.swaps_open && prizeText(hand, seat);
  const slim = !seat.cards.length;
  const names = slim ? Array(hand.game.hole).fill(null) : seat.cards.map((entry) => entry.card);
  return h(
    "section",
    {
      class: [
        "plate",
        slim && "slim",
        prize && "winner",
        best && "best",
        seat.chips.to_act && "to-act",
        seat.mark !== "live" && "out",
      ],
      style: { "--hole": hand.game.hole },
      "aria-label": seat.name,
    },
    h(
      "div",
      { class: "cards" },
      names.map((name) => card(name, light(name), "seat")),
    ),
    h(
      "div",
      { class: "who" },
      h("h2", {}, player(seat.name), seat.button && h("span", { class: "puck" }, "D")),
      h("p", { class: "status" }, status(hand, seat, parts)),
      equity && h("p", { class: "breakdown" }, breakdown(odds, hand.game)),
    ),
    (equity || prize) && h("p", { class: equity ? "equity" : "prize" }, equity ? percent(odds.equity) : prize),
    equity && equityBar(seat, odds),
    parts.has("outs") && odds && outRows(odds),
    parts.has("swaps") && swaps(seat),
  );
}

/** @param {OverlayState} overlayState */
function standings({ ledger, stakes, has_money: hasMoney }) {
  const forPoints = showsPoints(ledger, stakes);
  if (!forPoints && !hasMoney) return null;
  /** @param {Standing} row */
  const place = (row) => 1 + ledger.findIndex((other) => other.points === row.points && other.result === row.result);
  const rows = ledger
    .slice(0, MOST_STANDINGS)
    .map((row) =>
      h(
        "li",
        {},
        h("span", { class: "place" }, place(row)),
        player(row.name),
        forPoints && h("b", {}, points(row.points)),
        hasMoney && h("b", { class: "cash" }, cash(row, stakes)),
      ),
    );
  const head = h(
    "header",
    { class: "strip" },
    h("b", {}, "Standings"),
    h("span", {}, [forPoints && "Points", hasMoney && "Money"].filter(Boolean).join(" · ")),
  );
  return (
    rows.length > 0 &&
    h("section", { class: ["panel", "standings", !was("standings") && "fresh"] }, head, h("ol", {}, rows))
  );
}

/** @param {HandView} hand */
function winningFives(hand) {
  return hand.boards.flatMap((_, n) =>
    HALVES.map((half) => {
      const winners = hand.seats.filter((seat) => seat.makes[n]?.[`wins_${half}`]);
      const made = winners[0]?.makes[n];
      const which = [hand.boards.length > 1 && ["1st board", "2nd board"][n], hand.game.has_low && half]
        .filter(Boolean)
        .join(", ");
      const who =
        which &&
        h(
          "p",
          { class: "takers" },
          `${which}: `,
          winners.map((seat, m) => [m > 0 && ", ", h("bdi", {}, seat.name)]),
        );
      const five = made?.[`${half}_cards`].map((name) => card(name, half === "high" ? "plays" : "plays-low", "five"));
      return (
        made &&
        h(
          "div",
          { class: ["five", half] },
          h("div", { class: "cards" }, five),
          h("div", {}, h("p", { class: "made" }, made[half]), who),
        )
      );
    }),
  );
}

/** @param {HandView} hand */
function winner(hand) {
  const won = hand.seats.some((seat) => seat.share !== "0");
  const classes = ["panel", "reveal", hand.swaps_open && "provisional", won && !was(hand.headline) && "fresh"];
  return (
    won && h("section", { class: classes, role: "status" }, h("h1", { dir: "ltr" }, hand.headline), winningFives(hand))
  );
}

/**
 * @param {HandView} hand
 * @param {number} number
 * @param {Light} light
 */
function boardRow(hand, number, light) {
  const shared = Array.from({ length: number ? (hand.shared ?? 0) : 0 }, () => h("div", { class: "card" }));
  const cards = [
    ...shared,
    ...hand.boards[number].slice(0, 5).map((entry) => card(entry.card, light(entry.card, true), "board")),
  ];
  while (cards.length < 5) cards.push(h("div", { class: "card slot" }));
  return h("div", { class: "cards board" }, cards);
}

/**
 * @param {OverlayState} state
 * @param {HandView} hand
 * @param {Light} light
 * @param {Parts} parts
 */
function table(state, hand, light, parts) {
  const pot = hand.betting?.pot ?? hand.seats.reduce((sum, seat) => sum + seat.chips.receives, 0);
  const tag = (state.sample && "Sample") || (state.simulated && "Simulated");
  const street = hand.status === "ruled" && !hand.swaps_open ? "Showdown" : hand.street;
  const title =
    parts.has("title") &&
    h(
      "header",
      { class: "strip" },
      h("b", {}, hand.game.name),
      h("span", {}, tag && h("em", {}, tag), hand.id ? `Hand ${hand.number}` : `Next: hand ${hand.number}`),
    );
  const board = hand.id && parts.has("board");
  const left =
    board &&
    h("span", { class: "street" }, street, parts.has("swaps") && hand.swaps_open && h("em", {}, "Mystery swap"));
  const stakes = parts.has("title") && hand.betting?.name && h("small", {}, hand.betting.name);
  const right =
    parts.has("pot") && pot > 0 && h("span", { class: "pot" }, h("small", {}, "Pot"), money(pot, hand.stakes.currency));
  const body = [
    title,
    board && hand.boards[0].length > 0 && hand.boards.map((_, n) => boardRow(hand, n, light)),
    hand.id && (left || right) && h("footer", {}, left, stakes, right),
  ];
  return (
    body.some(Boolean) && h("section", { class: ["panel", "table", hand.boards.length > 1 && "two-boards"] }, body)
  );
}

/**
 * @param {OverlayState} state
 * @param {HandView} hand
 * @param {Parts} parts
 */
export function graphics(state, hand, parts) {
  [before, now] = [now, { things: new Set(), odds: new Map() }];
  const light = parts.has("winner") ? lighting(hand) : () => [];
  // At a showdown, a seat with nothing up has folded, unless the betting or the game says that it is still in.
  const showdown = hand.seats.filter((seat) => seat.cards.length && seat.mark === "live").length >= 2;
  /** @param {SeatView} seat */
  const stillIn = (seat) =>
    seat.mark === "live" && (seat.share !== "0" || seat.chips.receives || hand.betting || !hand.game.may_fold);
  const seats = hand.seats.filter((seat) => seat.dealt_in && (!showdown || seat.cards.length || stillIn(seat)));
  return {
    rail: hand.id
      ? parts.has("players") && seats.map((seat) => plate(hand, seat, light, parts))
      : parts.has("standings") && standings(state),
    desk: [parts.has("winner") && winner(hand), table(state, hand, light, parts)],
  };
}
