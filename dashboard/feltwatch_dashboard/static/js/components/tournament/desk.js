// The tournament's panel on the dealer's screen, and its menu.

import { act } from "../../lib/api.js";
import { clockSound } from "../../lib/chime.js";
import { chipCount } from "../../lib/clock.js";
import { $, button, buttonRow, h, openDialog, present, quietText, show, TABLE } from "../../lib/dom.js";
import { confirmButton } from "../forms.js";
import { addTable } from "../other_tables.js";
import { openDeal } from "./deal.js";
import { dealLine, prizeMoney } from "./finishes.js";
import { askWhoDidIt, openKnockOut, openKnockOuts } from "./knock_outs.js";
import { notices, seatList } from "./notices.js";
import { openRules } from "./rules_dialogs.js";
import { saleButtons } from "./sales.js";
import { openMoveClock, setClock, smallClock } from "./small_clock.js";

/** @import { DealerState, DealerTournament } from "../../api.d.ts" */
/** @import { Latest } from "./knock_outs.js" */

const RUN_CLOCK = { waiting: "Start the clock", running: "Pause", paused: "Resume", stopped: "" };
const sound = clockSound();
const FEW_ENOUGH_TO_DEAL = 3; // or as many as are paid

/** @param {DealerState} state */
export const isTournamentTable = ({ tournament }) => Boolean(tournament?.tables.includes(TABLE));

/** @param {DealerTournament} tournament */
const dealButton = (tournament) =>
  tournament.deal
    ? confirmButton("Drop the deal", "Play goes on for the prizes as they were.", () => act({ do: "drop-deal" }))
    : tournament.status === "running" &&
      Boolean(tournament.money?.pool) &&
      button("Make a deal", () => openDeal(tournament));

/**
 * @param {() => DealerState} latestState
 * @param {Latest} latest
 */
function openMenu(latestState, latest) {
  const state = latestState();
  const tournament = latest();
  const isRunning = tournament.status === "running";
  const missed = () => openDialog("What was missed?", h("div", { class: "menu" }, saleButtons(tournament)));
  const consequence = "Every entry, fee and bounty is given back, and nobody wins anything.";
  const prizes = tournament.money?.prizes.map((prize) => prizeMoney(tournament, prize)).join(", ");
  openDialog(
    tournament.name,
    Boolean(tournament.money?.pool) && quietText(`The prizes are ${prizes}.`),
    h(
      "div",
      { class: "menu" },
      sound.button,
      isRunning && h("a", { href: "/tv?clock", target: "feltwatch-clock" }, "Show only the clock on a TV"),
      isRunning && button("Who sits where", () => openDialog("Who sits where", seatList(tournament.seats))),
      tournament.knock_outs.length > 0 && button("Who has gone out", () => openKnockOuts(latest)),
      dealButton(tournament),
      button("Change the rules", () => openRules(state, tournament)),
      !tournament.is_selling && !tournament.deal && button("An entry or a rebuy was missed", missed),
      isRunning && button("Open a table for a cash game", () => addTable(state.tables)),
      confirmButton("Cancel the tournament", consequence, () => act({ do: "cancel-tournament" })),
    ),
  );
}

/**
 * @param {DealerTournament} tournament
 * @param {Latest} latest
 */
function runningControls(tournament, latest) {
  const { clock, left, players, places_paid: paid, average_stack: average } = tournament;
  const isRunning = clock.state === "running";
  const run = { "data-key": "run-clock", class: !isRunning && "primary" };
  const bubble = tournament.hand_for_hand ? "Hand for hand" : tournament.on_the_bubble && "On the bubble";
  const isLate = left <= Math.max(FEW_ENOUGH_TO_DEAL, paid) && left < players;
  return [
    button("Put someone out", () => openKnockOut(latest), { class: "large put-out" }),
    smallClock,
    buttonRow(
      button(RUN_CLOCK[clock.state], () => act({ do: "run-clock", running: !isRunning }), run),
      button("Move", openMoveClock, { "aria-label": "Move the clock" }),
    ),
    h(
      "p",
      {},
      h("b", {}, `${left} of ${players} left`),
      " ",
      bubble && h("span", { class: "pill" }, bubble),
      h("br"),
      h("span", { class: "quiet" }, `${paid} paid · average ${chipCount(average)}`),
    ),
    tournament.deal && quietText(dealLine(tournament)),
    buttonRow(tournament.is_selling && saleButtons(tournament), isLate && !tournament.deal && dealButton(tournament)),
  ];
}

/**
 * @param {() => DealerState} latestState
 * @param {Latest} latest
 */
function panel(latestState, latest) {
  const state = latestState();
  const tournament = latest();
  const { name, status, undo, money, finishes } = tournament;
  const unclaimed = money?.bounty ? tournament.knock_outs.findLast((out) => !out.by.length) : null;
  const takeBack = () => act({ do: "undo-tournament", request: undo?.request });
  const more = { "aria-label": "More for the tournament", class: "plain" };
  return h(
    "section",
    { class: "panel stack", "aria-label": "Tournament" },
    h(
      "header",
      {},
      h("h2", { dir: "auto" }, name),
      status !== "cancelled" && button("More ▾", () => openMenu(latestState, latest), more),
    ),
    status === "running"
      ? runningControls(tournament, latest)
      : h("p", {}, status === "cancelled" ? "It was cancelled." : `${finishes[0].name} won.`),
    status !== "cancelled" &&
      unclaimed &&
      button(`Who takes ${unclaimed.name}'s bounty?`, () => askWhoDidIt(latest, [unclaimed])),
    undo &&
      button(`Undo ${undo.what}`, takeBack, {
        class: "plain take-back",
        "data-key": "undo-tournament",
        key: undo.request === state.undo?.request ? "U" : undefined,
      }),
  );
}

/**
 * Returns a function that draws the tournament's parts of the dealer's screen.
 * @param {() => DealerState} latestState
 * @param {() => void} onResize
 */
export function tournamentDesk(latestState, onResize) {
  const latest = () => present(latestState().tournament);
  const redraw = () => {
    draw();
    onResize();
  };
  let drawn = "";
  function draw() {
    const state = latestState();
    const { tournament, seats } = state;
    const hasOtherGame =
      tournament?.status === "running" && !isTournamentTable(state) && seats.some((seat) => seat.player);
    show($("tournament-notices"), tournament && !hasOtherGame && notices(state, tournament, redraw));
    $("tournament").classList.toggle("leads", tournament?.status === "running" && !hasOtherGame);
    // A hand changes far more often than the tournament, and a button that is drawn again loses a tap.
    const shown = JSON.stringify([tournament, state.undo?.request === tournament?.undo?.request]);
    if (shown === drawn) return;
    drawn = shown;
    setClock(tournament);
    sound.follow(tournament);
    show($("tournament"), tournament && panel(latestState, latest));
  }
  return draw;
}
