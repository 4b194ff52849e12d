// A hand's result, and its story street by street.

import { BOARD_NAMES } from "../lib/boards.js";
import { button, h } from "../lib/dom.js";
import { localisedFor, roughly } from "../lib/money.js";
import { back, cardName, face } from "./cards.js";
import { withCards } from "./cards_in_text.js";
import { highlighter, prizeText } from "./felt.js";

/** @import { Chapter, DealerHand, DealerSeat } from "../api.d.ts" */
/** @import { Highlight } from "./felt.js" */

/**
 * A sentence from the server about this hand, with its cards drawn and its amounts in the browser's notation.
 * @param {string} text
 * @param {DealerHand} hand
 */
export const told = (text, hand) =>
  withCards(
    localisedFor(text, hand),
    hand.seats.map((seat) => seat.name),
  );

/**
 * @param {string | null} card
 * @param {(string | false)[]} classes
 */
const drawn = (card, classes = []) =>
  h(
    "div",
    { class: ["card", classes], role: "img", "aria-label": card ? cardName(card) : "unread card" },
    card ? face(card) : back(),
  );

/** @param {DealerSeat} seat */
const hasShown = (seat) => seat.tabled && seat.mark === "live";

/**
 * @param {DealerHand} hand
 * @param {DealerSeat} seat
 * @param {Highlight} highlight
 */
function shownRow(hand, seat, highlight) {
  const prize = hand.closed && prizeText(hand, seat);
  const makes = seat.makes.flatMap((made) => [made?.high, made?.low && `${made.low} for low`]);
  return h(
    "li",
    { class: prize && "won" },
    h(
      "div",
      { class: "cards" },
      seat.cards.map(({ card }) => drawn(card, prize ? highlight(card) : [])),
    ),
    h(
      "div",
      {},
      h("bdi", {}, seat.name),
      prize && h("span", { class: "pill gold" }, prize),
      makes.map((made) => made && h("p", { class: "quiet" }, made)),
    ),
  );
}

/**
 * Who won and why, over the board and the hands that were shown.
 * @param {DealerHand} hand
 */
export function resultPanel(hand) {
  const highlight = highlighter(hand);
  const unsettled = hand.problems.length > 0 && "Needs an answer";
  const headline = hand.closed ? hand.headline || unsettled : "Still being played";
  const boards = hand.boards.map((own, n) => [...hand.boards[0].slice(0, n ? (hand.shared ?? 0) : 0), ...own]);
  const shown = hand.seats.filter(hasShown).sort((a, b) => Number(b.share !== "0") - Number(a.share !== "0"));
  return h(
    "section",
    { class: "result", "aria-label": "The result" },
    h("p", { class: ["outcome", hand.closed && hand.seats.some((seat) => seat.share !== "0") && "won"] }, headline),
    hand.closed && hand.why && hand.outcome !== "unclaimed" && h("p", { class: "reason" }, told(hand.why, hand)),
    [hand.mispaid, ...hand.problems.map((problem) => problem.text)].map(
      (text) => text && h("p", { class: "trouble" }, told(text, hand)),
    ),
    hand.seats
      .filter((seat) => hand.closed && !hasShown(seat) && seat.chips.receives > 0)
      .map((seat) =>
        h("p", {}, h("bdi", {}, seat.name), " ", h("span", { class: "pill gold" }, prizeText(hand, seat))),
      ),
    boards.map(
      (board, n) =>
        board.length > 0 &&
        h(
          "div",
          { class: "cards whole-board", role: "group", "aria-label": BOARD_NAMES[n] },
          board.map(({ card }) => drawn(card, highlight(card, true))),
        ),
    ),
    shown.length > 0 &&
      h(
        "ul",
        { class: ["shown", shown.length > 4 && "many"], style: { "--hole": hand.game.hole } },
        shown.map((seat) => shownRow(hand, seat, highlight)),
      ),
    hand.notes.map((note) => h("p", { class: "quiet" }, told(note, hand))),
  );
}

/**
 * @param {Chapter} chapter
 * @param {DealerHand} hand
 * @param {(() => void) | false} showPicture
 */
export const chapterItem = ({ title, boards, paragraphs, pot, pot_is_about: isAbout }, hand, showPicture) =>
  h(
    "li",
    { "aria-label": title },
    h(
      "header",
      {},
      h("h2", {}, title),
      boards.map((cards) =>
        h(
          "div",
          { class: "cards" },
          cards.map((card) => drawn(card)),
        ),
      ),
      h(
        "span",
        { class: "aside-note quiet" },
        pot !== null && h("span", { class: "amount" }, `Pot ${roughly(pot, hand.stakes.currency, isAbout)}`),
        showPicture && button("Picture", showPicture, { class: "link", "aria-label": `Picture: ${title}` }),
      ),
    ),
    paragraphs.map((text) => h("p", {}, told(text, hand))),
  );
