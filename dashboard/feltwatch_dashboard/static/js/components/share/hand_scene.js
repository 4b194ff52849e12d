// One hand of the video: the shown hands, the board street by street with the odds, the winner, and any footage.

import { sentence } from "../../lib/dom.js";
import { roughly } from "../../lib/money.js";
import { oddsLost, onStreet, percent } from "../odds.js";
import { between, CARD_SHAPE, eased, INSIDE, MARGIN, TONES, WIDTH } from "./painter.js";

/** @import { SharedHand } from "../../api.d.ts" */
/** @import { Painter } from "./painter.js" */
/** @import { Scene } from "./video.js" */

/**
 * The hand at one of the points where the video rests. Once the board is out, it has no `equities`.
 * @typedef {{ caption: string, boards: string[][], holes: string[][], equities: number[] | null }} Moment
 */

const TABLE = { x: 20, y: 196, width: 680, height: 382 }; // the shape of the camera's footage, which takes its place
const SEATS = { top: 662, height: 444 };
const VERDICT = 1146; // the middle of the line that says who won
const FOOTAGE_SECONDS = 4;

/**
 * @param {SharedHand} hand
 * @returns {Moment[]}
 */
const momentsOf = ({ streets, boards, seats }) => [
  ...streets.map((street) => ({ ...street, caption: onStreet({ ...street, street: street.name }) })),
  { caption: streets.length ? "on the river" : "", boards, holes: seats.map(({ cards }) => cards), equities: null },
];

/**
 * @param {Painter} painter
 * @param {SharedHand} hand
 * @param {number} entered
 */
function drawHeading(painter, hand, entered) {
  const all = painter.night.highlights;
  const width = (INSIDE + 8) / all.length;
  for (const [n, each] of all.entries()) {
    const colour = each === hand ? TONES.gold : n < all.indexOf(hand) ? "#ffffff80" : "#ffffff26";
    if (all.length > 1) painter.box({ x: MARGIN + n * width, y: 36, width: width - 8, height: 6 }, 3, colour);
  }
  const [title, ...others] = hand.reasons.map(sentence);
  const colour = hand.reasons[0].endsWith("beat") ? TONES.down : TONES.gold;
  painter.moved({ x: -50 * (1 - entered), opacity: entered }, () => {
    painter.text(title, MARGIN, 100, { size: 66, weight: 700, serif: true, colour });
    const facts = [...others, `Hand ${hand.number}`, hand.game];
    painter.text(facts.join(" · "), MARGIN, 158, { size: 26, colour: TONES.quiet });
  });
}

/**
 * @param {Painter} painter
 * @param {string} caption
 */
function drawTable(painter, caption) {
  const { x, y, width, height } = TABLE;
  const cloth = painter.context.createRadialGradient(WIDTH / 2, y + height / 2, 30, WIDTH / 2, y + height / 2, 380);
  cloth.addColorStop(0, "#23996c");
  cloth.addColorStop(1, "#125a40");
  painter.box({ x: x + 9, y: y + 9, width: width - 18, height: height - 18 }, 110, cloth, "#2a1a12", 18);
  painter.box({ x: x + 18, y: y + 18, width: width - 36, height: height - 36 }, 101, null, "#f0c35a55");
  painter.label(caption, WIDTH / 2, y + 45, { size: 22, colour: "#ffffffd0", align: "center", room: 500 });
}

/**
 * Turns a card over as it takes another's place, or deals it where there was none.
 * @param {Painter} painter
 * @param {(string | null | undefined)[]} change the card before and after. One that is undefined is not there
 * @param {number} at
 * @param {{ x: number, y: number, width: number, lit: number }} place
 */
function drawChangingCard(painter, [was, now], at, { x, y, width, lit }) {
  if (now === undefined) return;
  const turned = was === now ? 1 : at;
  const opacity = was === undefined ? Math.min(1, 4 * turned) : 1;
  painter.moved({ x, y, squeeze: Math.abs(Math.cos(Math.PI * turned)), opacity }, () =>
    painter.card(turned < 0.5 ? (was ?? null) : now, 0, 0, width, lit),
  );
}

/**
 * The boards lie on the table, and when it is `filmed` go down to its edge, side by side.
 * @param {Painter} painter
 * @param {Moment[]} change
 * @param {number} at
 * @param {(card: string) => number} light
 * @param {number} filmed
 */
function drawBoards(painter, [was, now], at, light, filmed) {
  const count = now.boards.length;
  const [large, small] = [Math.min(108, 276 / count / 1.52), Math.min(70, INSIDE / count / 5.9)];
  const width = between(large, small, filmed);
  for (const [row, board] of now.boards.entries()) {
    const [offset, dealt] = [row - (count - 1) / 2, was.boards[row].length];
    const y = between(TABLE.y + TABLE.height / 2 + 10 + offset * 1.52 * large, TABLE.y + TABLE.height + 22, filmed);
    for (let n = 0; n < 5; n++) {
      const x = WIDTH / 2 + (n - 2) * 1.1 * width + filmed * offset * 5.9 * small;
      const height = CARD_SHAPE * width;
      const gap = { x: x - width / 2, y: y - height / 2, width, height };
      if (n >= dealt) painter.box(gap, 0.11 * width, "#00000020", "#ffffff26");
      const late = (0.4 * Math.max(0, n - dealt)) / Math.max(1, board.length - dealt - 1);
      const turned = Math.min(1, Math.max(0, (at - late) / 0.6));
      drawChangingCard(painter, [was.boards[row][n], board[n]], turned, { x, y, width, lit: light(board[n]) });
    }
  }
}

/**
 * @param {Painter} painter
 * @param {SharedHand} hand
 * @param {Moment[]} change
 * @param {{ at: number, entered: number, won: number }} progress
 * @param {(card: string) => number} light
 */
function drawSeats(painter, hand, [was, now], { at, entered, won }, light) {
  const step = Math.min(204, SEATS.height / hand.seats.length);
  const height = step - Math.min(14, 0.1 * step);
  const width = Math.min(0.76 * (height / CARD_SHAPE), 300 / hand.backs / 1.07, 96);
  const isRoomy = height >= 90; // enough for a second line under the name
  const size = Math.min(40, (isRoomy ? 0.31 : 0.56) * height);
  for (const [n, seat] of hand.seats.entries()) {
    const top = SEATS.top + (SEATS.height - step * hand.seats.length) / 2 + n * step;
    const [middle, box] = [top + height / 2, { x: MARGIN, y: top, width: INSIDE, height }];
    const cardsFrom = WIDTH - MARGIN - 14 - hand.backs * 1.07 * width;
    const radius = Math.min(36, 0.36 * height);
    const x = MARGIN + 30 + 2 * radius;
    const room = cardsFrom - x - 14;
    const share = between(was.equities?.[n] ?? 0, (now.equities ?? was.equities)?.[n] ?? 0, eased(at, 0.4, 1));
    const made = now.equities || !seat.makes.length ? 0 : was.equities ? eased(at, 0.3, 0.8) : 1;
    const leads = (now.equities ?? was.equities)?.every((equity, _, all) => equity <= all[n]);
    painter.moved({ x: 70 * (1 - entered) * (n % 2 ? 1 : -1), opacity: entered }, () => {
      const corner = Math.min(20, height / 4);
      painter.box(box, corner, "#00000055");
      painter.moved({ opacity: seat.wins ? won : 0 }, () => painter.box(box, corner, "#f0c35a2b", TONES.gold, 3));
      painter.avatar(seat, MARGIN + 16 + radius, middle, radius);
      const odds = {
        size: isRoomy ? Math.min(46, 0.3 * height) : size,
        weight: 800,
        colour: leads ? TONES.up : TONES.quiet,
      };
      const [hasOdds, below] = [hand.streets.length > 0, middle + 0.72 * size];
      const nameY = isRoomy && (hasOdds || made) ? middle - 0.66 * size : middle;
      painter.text(seat.name, x, nameY, { size, weight: 700, room: room - (isRoomy || !hasOdds ? 0 : 3 * size) });
      painter.moved({ opacity: hasOdds ? 1 - made : 0 }, () => {
        if (!isRoomy) return painter.text(percent(share), x + room, middle, { ...odds, align: "right" });
        painter.text(percent(share), x, below, odds);
        const from = painter.measure(">99%", odds) + 16;
        const bar = { x: x + from, y: below - 7, width: room - from, height: 14 };
        painter.box(bar, 7, TONES.line);
        painter.box({ ...bar, width: share * bar.width }, 7, odds.colour);
      });
      const inFull = seat.makes.map((name) => sentence(name.replace(/^an? /, "")));
      const fits = painter.measure(inFull.join(" / "), { size: 22 }) <= room;
      const makes = inFull.map((name) => (fits ? name : name.split(",")[0])).join(" / ");
      painter.moved({ opacity: isRoomy ? made : 0 }, () =>
        painter.text(makes, x, below, { size: 26, colour: TONES.quiet, room }),
      );
      for (let k = 0; k < hand.backs; k++) {
        const [before, card] = [was.holes[n][k] ?? null, now.holes[n][k] ?? null];
        const place = { x: cardsFrom + (k + 0.5) * 1.07 * width, y: middle, width, lit: card ? light(card) : 0 };
        drawChangingCard(painter, [before, card], at, place);
      }
    });
  }
}

/**
 * @param {Painter} painter
 * @param {SharedHand} hand
 * @param {number} won
 */
function drawVerdict(painter, { id, seats, headline, is_uncontested: isUncontested }, won) {
  const made = [...new Set(seats.filter(({ wins }) => wins).flatMap(({ makes }) => makes))];
  const how = isUncontested ? "Nobody else showed" : made.length > 0 && `With ${made.join(" / ")}`;
  const beat = painter.night.recap.beaten;
  const lost = beat?.hand === id && `${beat.player} was ${oddsLost(beat)}`;
  painter.moved({ y: 30 * (1 - won), opacity: won }, () => {
    const type = { size: 58, weight: 700, serif: true, colour: TONES.gold };
    painter.text(headline, WIDTH / 2, VERDICT, { ...type, align: "center" });
    painter.text(how || "", WIDTH / 2, VERDICT + 52, { size: 29, weight: 600, align: "center" });
    painter.text(lost || "", WIDTH / 2, VERDICT + 90, { size: 27, weight: 600, colour: TONES.down, align: "center" });
  });
}

/**
 * The pot lies on the table's near edge, and when it is `filmed` goes to a corner.
 * @param {Painter} painter
 * @param {SharedHand} hand
 * @param {number} filmed
 */
function drawPot(painter, { pot, currency }, filmed) {
  if (!pot) return;
  const words = `Pot ${roughly(pot.amount, currency, !pot.sure)}`;
  const type = { size: between(34, 25, filmed), weight: 800, colour: TONES.dark };
  const [width, height] = [painter.measure(words, type) + 1.4 * type.size, 1.65 * type.size];
  const x = between(WIDTH / 2, TABLE.x + TABLE.width - 14 - width / 2, filmed);
  const y = between(TABLE.y + TABLE.height, TABLE.y + 14 + height / 2, filmed);
  painter.box({ x: x - width / 2, y: y - height / 2, width, height }, height, TONES.gold, "#2a1a12", 3);
  painter.text(words, x, y, { ...type, align: "center" });
}

/**
 * The table gives way to a window, which is left see-through once it is open, for the footage to play in.
 * @param {Painter} painter
 * @param {number} filmed
 */
function drawWindow(painter, filmed) {
  painter.moved({ opacity: filmed }, () => {
    if (filmed === 1) painter.context.globalCompositeOperation = "destination-out";
    painter.box(TABLE, 22, "#000");
  });
  painter.moved({ opacity: filmed }, () => {
    painter.box(TABLE, 22, null, "#ffffff40", 3);
    painter.box({ x: TABLE.x + 14, y: TABLE.y + 14, width: 176, height: 34 }, 17, "#000000a0");
    painter.label("At the table", TABLE.x + 102, TABLE.y + 31, {
      size: 17,
      colour: TONES.text,
      align: "center",
      room: 156,
    });
  });
}

/**
 * @param {SharedHand} hand
 * @param {boolean} withFootage
 * @returns {Scene}
 */
export function handScene(hand, withFootage) {
  const moments = momentsOf(hand);
  const [river, isFilmed] = [moments.length, withFootage && hand.has_footage];
  const unturned = { ...moments[0], boards: moments[0].boards.map(() => []), holes: moments[0].holes.map(() => []) };
  const rests = [...moments.map((_, n) => (n < river - 1 ? 1.3 : 0.5)), ...(isFilmed ? [1.2, FOOTAGE_SECONDS] : [2.4])];
  return {
    rests,
    footage: isFilmed ? hand.id : null,
    draw(painter, step) {
      const index = Math.min(river, Math.ceil(step));
      const change = [moments[index - 2] ?? unturned, moments[index - 1]];
      const at = Math.min(1, step - index + 1);
      const [entered, won, filmed] = [
        eased(step, 0, 0.8),
        eased(step, river, river + 1),
        eased(step, river + 1, river + 2),
      ];
      /** @param {string} card */
      const light = (card) => (hand.winning_cards.length ? (hand.winning_cards.includes(card) ? won : -won) : 0);
      drawHeading(painter, hand, entered);
      drawTable(painter, change[1].caption);
      drawWindow(painter, filmed);
      drawBoards(painter, change, at, light, filmed);
      drawPot(painter, hand, filmed);
      drawSeats(painter, hand, change, { at, entered, won }, light);
      drawVerdict(painter, hand, won);
    },
  };
}
