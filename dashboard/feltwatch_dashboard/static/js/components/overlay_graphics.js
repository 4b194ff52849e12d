// Draws the overlay's two areas. The rail has players' name plates or the standings. The desk has the board, the
// winner or a replay. At a break, the chip counts take the place of both.

import { ORDINALS } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { stakesText } from "../lib/money.js";
import { brandHeader } from "./branding.js";
import { HALVES, highlighter } from "./felt.js";
import { amount, beginDrawing, card, classIfNew, player } from "./overlay_pieces.js";
import { madeLines, plates } from "./overlay_plates.js";
import { standings } from "./overlay_standings.js";
import { rerunStep } from "./rerun.js";

/** @import { HandView, OverlayState, SeatView } from "../api.d.ts" */
/** @import { Highlight } from "./felt.js" */
/** @import { Parts } from "./overlay_pieces.js" */

const FEW = 3; // players, who have room for larger plates
const ROOMY = 6; // likewise, while their cards are face down

/** @param {HandView} hand */
function winningFives(hand) {
  return hand.boards.flatMap((_, n) =>
    HALVES.map((half) => {
      const winners = hand.seats.filter((seat) => seat.makes[n]?.[`wins_${half}`]);
      const made = winners[0]?.makes[n];
      const which = [hand.boards.length > 1 && `${ORDINALS[n]} board`, hand.game.has_low && half]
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
  const leads = hand.outcome === "leading";
  if (!leads && hand.seats.every((seat) => seat.share === "0")) return null;
  return h(
    "section",
    {
      class: ["panel", "reveal", leads && "provisional", classIfNew(hand.headline)],
      role: "status",
    },
    h("h1", { dir: "ltr" }, hand.headline),
    leads || hand.outcome === "uncontested"
      ? h("p", { class: "takers" }, leads ? hand.why : "Everyone else is out")
      : winningFives(hand),
  );
}

/**
 * @param {HandView} hand
 * @param {number} number
 * @param {Highlight} highlight
 */
function boardRow(hand, number, highlight) {
  const shared = Array.from({ length: number ? (hand.shared ?? 0) : 0 }, () => h("div", { class: "card" }));
  const cards = [
    ...shared,
    ...hand.boards[number].slice(0, 5).map((entry) => card(entry.card, highlight(entry.card, true), "board")),
  ];
  while (cards.length < 5) cards.push(h("div", { class: "card slot" }));
  return h("div", { class: "cards board" }, cards);
}

/**
 * @param {OverlayState} state
 * @param {HandView} hand
 * @param {Highlight} highlight
 * @param {Parts} parts
 * @param {boolean} framed in which case the board keeps its place between hands
 */
function table(state, hand, highlight, parts, framed) {
  const pot = hand.betting?.pot ?? hand.seats.reduce((sum, seat) => sum + seat.chips.receives, 0);
  const isAbout = Boolean(hand.betting?.is_about);
  const isRerun = hand !== state.hand;
  const tag = (isRerun && "Replay") || (state.sample && "Sample") || (state.simulated && "Simulated");
  const street = hand.status === "ruled" ? "Showdown" : hand.street;
  const title =
    (parts.has("title") || isRerun) &&
    h(
      "header",
      { class: "strip" },
      h("b", {}, hand.game.name),
      h(
        "span",
        {},
        tag && h("em", {}, tag),
        hand.id ? `Hand ${hand.number}` : state.final ? "Good night" : `Next: hand ${hand.number}`,
      ),
    );
  const board = (hand.id || (framed && !state.final)) && (parts.has("board") || isRerun);
  const left =
    hand.id &&
    board &&
    h("span", { class: "street" }, street, parts.has("swaps") && hand.swaps_open && h("em", {}, "Mystery swap"));
  const stakes = parts.has("title") && stakesText(hand) && h("small", {}, stakesText(hand));
  const right =
    parts.has("pot") &&
    hand.id &&
    pot > 0 &&
    h("span", { class: "pot" }, h("small", {}, "Pot"), amount(pot, hand.stakes.currency, isAbout));
  const body = [
    title,
    board && hand.boards.map((_, n) => boardRow(hand, n, highlight)),
    (left || right || (board && stakes)) && h("footer", {}, left, stakes, right),
  ];
  return (
    body.some(Boolean) &&
    h(
      "section",
      {
        class: ["panel", "table", hand.boards.length > 1 && "several-boards", !hand.boards[0].length && "bare"],
        style: { "--boards": hand.boards.length },
      },
      body,
    )
  );
}

/**
 * The hands of the last showdown, as they stood on one street.
 * @param {HandView} step
 * @param {Highlight} highlight
 */
function rerunHands(step, highlight) {
  /** @param {SeatView} seat */
  const row = (seat) =>
    h(
      "li",
      { class: seat.share !== "0" && "won" },
      h(
        "div",
        { class: "cards" },
        seat.cards.map((entry) => card(entry.card, highlight(entry.card), "seat")),
      ),
      h("div", {}, player(seat.name), madeLines(seat)),
    );
  return h(
    "section",
    { class: ["panel", "rerun", classIfNew("rerun")] },
    h("h1", { dir: "ltr" }, step.headline || "The last showdown"),
    h("ul", {}, step.seats.map(row)),
  );
}

/**
 * What goes where, and the milliseconds after which it must be drawn again.
 * @param {OverlayState} state
 * @param {Parts} parts
 * @param {boolean} framed whether they go round the table picture, where there is room to fill
 * @param {boolean} onABreak
 */
export function graphics(state, parts, framed, onABreak) {
  beginDrawing();
  if (onABreak && state.hand) {
    const interval = [h("h1", {}, "Back soon"), standings(state, state.hand, true)];
    return { title: parts.has("title") && brandHeader(state.show), interval, wait: Infinity };
  }
  const [step, nextStep] = rerunStep(parts.has("replay") ? state.rerun : []);
  const hand = step ?? state.hand;
  if (!hand) return { wait: Infinity };
  const [highlight, isLive] = [parts.has("winner") ? highlighter(hand) : () => [], hand.id && !step];
  const [players, nextGoing] =
    isLive && parts.has("players") ? plates(hand, { highlight, parts, branding: state.show }) : [];
  const result = step ? rerunHands(step, highlight) : parts.has("winner") && winner(hand);
  const ranked = parts.has("standings") && (!isLive || (framed && !result)) && standings(state, state.hand ?? hand);
  return {
    title: parts.has("title") && brandHeader(state.show),
    rail: isLive ? players : ranked,
    desk: [result, isLive && ranked, table(state, hand, highlight, parts, framed)],
    isFew: (players?.length ?? Infinity) <= FEW,
    isRoomy: (players?.length ?? Infinity) <= ROOMY,
    wait: Math.min(nextStep, nextGoing ?? Infinity),
  };
}
