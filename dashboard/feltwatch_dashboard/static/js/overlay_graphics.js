// Draws the overlay: plates or standings on the rail, and the board and the winner on the desk.

import { back, boldFace, chip, spoken } from "./cards.js";
import { h } from "./dom.js";
import { cash, points, showsPoints } from "./ledger.js";
import { money } from "./money.js";
import { breakdown, outRows, percent } from "./odds.js";
import { deed, lighting, prizeText } from "./table.js";

const MOST_STANDINGS = 10;
let before = new Map();
let now = new Map();

// What the last drawing noted under this name, so that only what is new is animated.
function was(name, value = true) {
  now.set(name, value);
  return before.get(name);
}

function card(name, classes, where) {
  if (!name) return h("div", { class: "card" }, back());
  return h("div", { class: ["card", classes, !was(where + name) && "fresh"], role: "img", "aria-label": spoken(name), "data-card": name }, boldFace(name));
}

const player = (name) => h("bdi", { class: "name" }, name);

function status(hand, seat, parts) {
  if (seat.mark !== "live") return seat.mark === "dead" ? "Dead hand" : "Folded";
  const [reading, second] = seat.readings;
  const write = (amount) => money(amount, hand.stakes.currency);
  const chips = parts.has("pot") && seat.stack !== null;
  const action = seat.all_in ? "All in" : chips && `${deed(seat) || ""}${seat.bet ? write(seat.bet) : ""}`;
  const made = reading && !second && [reading.high, reading.low && h("span", { class: "low" }, ` · ${reading.low}`)];
  const swapping = parts.has("swaps") && seat.swapping && "Swapping";
  return [(swapping || action) && h("b", {}, swapping || action), made || (chips && !seat.all_in && write(seat.stack))];
}

function equityBar(seat, odds) {
  const from = was(`odds${seat.number}`, odds) ?? { high: 0, low: 0 };
  const part = (half) => h("i", { class: half, style: { "--from": `${100 * from[half]}%`, width: `${100 * odds[half]}%` } });
  return h("div", { class: "bar" }, part("high"), part("low"));
}

function swaps(seat) {
  const trade = ({ street, given, taken }) => [h("b", {}, `${street} swap`), h("span", { class: "given" }, chip(given)), "→", chip(taken)];
  return seat.swaps.length > 0 && h("p", { class: "swap" }, seat.swaps.map(trade));
}

function plate(hand, seat, light, parts) {
  const odds = hand.odds?.[seat.number];
  const equity = parts.has("odds") && odds;
  const best = equity && Object.values(hand.odds).every((other) => other.equity <= odds.equity);
  const prize = parts.has("winner") && !hand.swaps_open && prizeText(hand, seat);
  const slim = !seat.cards.length;
  const names = slim ? Array(hand.game.hole).fill(null) : seat.cards.map((entry) => entry.card);
  return h(
    "section",
    { class: ["plate", slim && "slim", prize && "winner", best && "best", seat.to_act && "to-act", seat.mark !== "live" && "out"], style: { "--hole": hand.game.hole }, "aria-label": seat.name },
    h("div", { class: "cards" }, names.map((name) => card(name, light(name), "seat"))),
    h("div", { class: "who" }, h("h2", {}, player(seat.name), seat.button && h("span", { class: "puck" }, "D")), h("p", { class: "status" }, status(hand, seat, parts)), equity && h("p", { class: "breakdown" }, breakdown(odds, hand.game))),
    (equity || prize) && h("p", { class: equity ? "equity" : "prize" }, equity ? percent(odds.equity) : prize),
    equity && equityBar(seat, odds),
    parts.has("outs") && odds && outRows(odds),
    parts.has("swaps") && swaps(seat),
  );
}

function standings({ ledger, stakes, has_money: hasMoney }) {
  const forPoints = showsPoints(ledger, stakes);
  const place = (row) => 1 + ledger.findIndex((other) => other.points === row.points && other.result === row.result);
  const rows = ledger.slice(0, MOST_STANDINGS).map((row) =>
    h("li", {}, h("span", { class: "place" }, place(row)), player(row.name), forPoints && h("b", {}, points(row.points)), hasMoney && h("b", { class: "cash" }, cash(row, stakes))),
  );
  const head = h("header", { class: "strip" }, h("b", {}, "Standings"), h("span", {}, [forPoints && "Points", hasMoney && "Money"].filter(Boolean).join(" · ")));
  return rows.length > 0 && h("section", { class: ["panel", "standings", !was("standings") && "fresh"] }, head, h("ol", {}, rows));
}

function winningFives(hand) {
  return hand.boards.flatMap((_, n) =>
    ["high", "low"].map((half) => {
      const winners = hand.seats.filter((seat) => seat.readings[n]?.[`wins_${half}`]);
      const reading = winners[0]?.readings[n];
      const which = [hand.boards.length > 1 && ["1st board", "2nd board"][n], hand.game.has_low && half].filter(Boolean).join(", ");
      const who = which && h("p", { class: "takers" }, `${which}: `, winners.map((seat, m) => [m > 0 && ", ", h("bdi", {}, seat.name)]));
      const five = reading?.[`${half}_cards`].map((name) => card(name, half === "high" ? "plays" : "plays-low", "five"));
      return reading && h("div", { class: ["five", half] }, h("div", { class: "cards" }, five), h("div", {}, h("p", { class: "made" }, reading[half]), who));
    }),
  );
}

function winner(hand) {
  const won = hand.seats.some((seat) => seat.share !== "0");
  const classes = ["panel", "reveal", hand.swaps_open && "provisional", won && !was(hand.headline) && "fresh"];
  return won && h("section", { class: classes, role: "status" }, h("h1", { dir: "ltr" }, hand.headline), winningFives(hand));
}

function boardRow(hand, number, light) {
  const shared = Array.from({ length: number ? hand.shared : 0 }, () => h("div", { class: "card" }));
  const cards = [...shared, ...hand.boards[number].slice(0, 5).map((entry) => card(entry.card, light(entry.card, true), "board"))];
  while (cards.length < 5) cards.push(h("div", { class: "card slot" }));
  return h("div", { class: "cards board" }, cards);
}

function table(state, light, parts) {
  const { hand } = state;
  const pot = hand.betting?.pot ?? hand.seats.reduce((sum, seat) => sum + seat.receives, 0);
  const tag = (state.sample && "Sample") || (state.simulated && "Simulated");
  const street = hand.status === "ruled" && !hand.swaps_open ? "Showdown" : hand.street;
  const title = parts.has("title") && h("header", { class: "strip" }, h("b", {}, hand.game.name), h("span", {}, tag && h("em", {}, tag), hand.id ? `Hand ${hand.number}` : `Next: hand ${hand.number}`));
  const board = hand.id && parts.has("board");
  const left = board && h("span", { class: "street" }, street, parts.has("swaps") && hand.swaps_open && h("em", {}, "Mystery swap"));
  const stakes = parts.has("title") && hand.betting && h("small", {}, hand.betting.name);
  const right = parts.has("pot") && pot > 0 && h("span", { class: "pot" }, h("small", {}, "Pot"), money(pot, hand.stakes.currency));
  const body = [title, board && hand.boards[0].length > 0 && hand.boards.map((_, n) => boardRow(hand, n, light)), hand.id && (left || right) && h("footer", {}, left, stakes, right)];
  return body.some(Boolean) && h("section", { class: ["panel", "table", hand.boards.length > 1 && "two-boards"] }, body);
}

export function graphics(state, parts) {
  [before, now] = [now, new Map()];
  const { hand } = state;
  const light = parts.has("winner") ? lighting(hand) : () => [];
  // At a showdown, a seat with nothing up has folded, unless the betting or the game says that it is still in.
  const showdown = hand.seats.filter((seat) => seat.cards.length && seat.mark === "live").length >= 2;
  const stillIn = (seat) => seat.mark === "live" && (seat.share !== "0" || seat.receives || hand.betting || hand.game.cuts.length);
  const seats = hand.seats.filter((seat) => seat.dealt_in && (!showdown || seat.cards.length || stillIn(seat)));
  return {
    rail: hand.id ? parts.has("players") && seats.map((seat) => plate(hand, seat, light, parts)) : parts.has("standings") && standings(state),
    desk: [parts.has("winner") && winner(hand), table(state, light, parts)],
  };
}
