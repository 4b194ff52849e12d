// What a tournament puts above the table: the seats to read out, its advice, and the finishes.

import { act } from "../../lib/api.js";
import { chipCount } from "../../lib/clock.js";
import { button, buttonRow, closeDialog, h, openDialog, quietText } from "../../lib/dom.js";
import { stackLine } from "./draft.js";
import { dealLine, finishesList } from "./finishes.js";
import { byTable } from "./knock_outs.js";

/** @import { AdviceView, Contender, DealerState, DealerTournament, SeatGiven } from "../../api.d.ts" */
/** @import { Children } from "../../lib/dom.js" */

const READ_OUT = "feltwatch-read-out";
const ACCEPT = {
  "final-table": "Draw the seats",
  "break-table": "Break it",
  balance: "Make the move",
  "hand-for-hand": "Play hand for hand",
  "colour-up": "It is done",
};

/**
 * Each table's players, by seat.
 * @param {(SeatGiven | Contender)[]} seats
 */
export function seatList(seats) {
  /** @param {SeatGiven | Contender} seat */
  const note = (seat) =>
    "stack" in seat ? seat.stack !== null && chipCount(seat.stack) : seat.after_hand && "after this hand";
  /** @param {SeatGiven | Contender} seat */
  const row = (seat) =>
    h(
      "li",
      {},
      h("span", { class: "quiet" }, `Seat ${seat.seat}`),
      h("bdi", {}, seat.name),
      h("small", {}, note(seat)),
    );
  /** @param {number} number */
  const table = (number) =>
    h(
      "section",
      { "aria-label": `Table ${number}` },
      h("h3", {}, `Table ${number}`),
      h("ol", { class: "listing" }, seats.filter((seat) => seat.table === number).map(row)),
    );
  return h("div", { class: "seat-list" }, [...new Set(seats.map((seat) => seat.table))].map(table));
}

/**
 * @param {string} title
 * @param {Children} buttons
 * @param {Children} content
 */
const notice = (title, buttons, ...content) =>
  h(
    "section",
    { class: "panel stack notice", "aria-label": title },
    h("header", {}, h("h2", {}, title), buttonRow(buttons)),
    content,
  );

/**
 * A button that puts a notice away on this screen, or nothing if that has been done.
 * @param {string} label
 * @param {unknown} what
 * @param {() => void} redraw
 */
function putAway(label, what, redraw) {
  const key = JSON.stringify(what);
  const remember = () => {
    sessionStorage.setItem(READ_OUT, key);
    redraw();
  };
  return sessionStorage.getItem(READ_OUT) !== key && button(label, remember);
}

/**
 * @param {DealerTournament} tournament
 * @param {() => void} redraw
 */
function seatsNotice({ clock, seats, moved, knock_outs: outs, purchases, rules }, redraw) {
  const isFirstDraw = !outs.length && moved.length > 1 && moved.some(({ player }) => player === purchases[0].player);
  const isWaiting = clock.state === "waiting" && !outs.length;
  const given = isWaiting ? seats : isFirstDraw ? [] : moved;
  const what = [purchases[0].time, outs.length, given.map(({ player, table, seat }) => [player, table, seat])];
  const done = given.length > 0 && putAway("Done", what, redraw);
  if (!done) return null;
  if (isWaiting) return notice("The draw", [done], seatList(given), quietText(stackLine(rules)));
  if (moved.length > 2) return notice("New seats", [done], seatList(given));
  const moves = moved.map(
    ({ name, table, seat, after_hand: after }) =>
      `${name} goes to table ${table}, seat ${seat}${after ? ", after this hand" : ""}.`,
  );
  return h("div", { class: "alert calm" }, h("p", {}, moves.join(" ")), done);
}

/**
 * @param {DealerTournament} tournament
 * @param {AdviceView} advice
 */
function adviceAlert({ seats, tables }, { key, kind, text, table, moves }) {
  /** @param {number | null} other */
  const accept = (other = null) => act({ do: "accept-advice", key, table: other });
  const [move] = moves;
  /** @param {Contender} seat */
  const mover = ({ name, player }) =>
    button(name, async () => (await act({ do: "move-player", player, table: move.table })) && closeDialog());
  const pick = () =>
    openDialog(
      `Who has the big blind next at table ${move.from_table}?`,
      byTable(
        seats.filter((seat) => seat.table === move.from_table),
        mover,
      ),
    );
  const others = tables.filter((other) => other !== table);
  const pickTable = () =>
    openDialog(
      kind === "final-table" ? "Which is the final table?" : "Which table is broken?",
      buttonRow(others.map((other) => button(`Table ${other}`, async () => (await accept(other)) && closeDialog()))),
    );
  const isSure = moves.every((each) => each.is_sure);
  return h(
    "div",
    { class: "alert calm advice", role: "group", "aria-label": "Advice" },
    h("p", {}, text),
    buttonRow(
      button(isSure ? ACCEPT[kind] : "Say who…", isSure ? accept : pick, { class: "primary" }),
      isSure && move && button("Someone else…", pick),
      table !== null && button("Another table…", pickTable),
    ),
  );
}

/**
 * It stays until it is put away, or another game begins at the table.
 * @param {DealerState} state
 * @param {DealerTournament} tournament
 * @param {() => void} redraw
 */
function finishesNotice({ hand, last_hand: last, ledger }, tournament, redraw) {
  const isPlayingOn = [hand.id ? hand : null, last].some(
    (own) => own && !own.stakes.tournament && (own.time ?? Infinity) > tournament.purchases[0].time,
  );
  const hasCashChips = hand.seats.some((seat) => ledger.some((row) => row.player === seat.player && row.holds_chips));
  const done = !isPlayingOn && !hasCashChips && putAway("Play on", tournament.finishes, redraw);
  const settle = h("a", { class: "button", href: "/ledger" }, "Who pays whom");
  return (
    done &&
    notice(
      `${tournament.finishes[0].name} wins`,
      [settle, done],
      tournament.deal && quietText(dealLine(tournament)),
      h("div", { class: "finishes" }, finishesList(tournament)),
    )
  );
}

/**
 * @param {DealerState} state
 * @param {DealerTournament} tournament
 * @param {() => void} redraw
 */
export function notices(state, tournament, redraw) {
  if (tournament.status === "finished") return finishesNotice(state, tournament, redraw);
  return [tournament.advice.map((advice) => adviceAlert(tournament, advice)), seatsNotice(tournament, redraw)];
}
