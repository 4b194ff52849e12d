// The Money page: one night's points and money, and who pays whom.

import { amendedMoney, isOpenToChange } from "../components/amended.js";
import { openBuyIn, openCashOut, openCount } from "../components/bank.js";
import { chart } from "../components/chart.js";
import { entriesTable } from "../components/entries.js";
import { labelled, openForm } from "../components/forms.js";
import { confirmClose, obstaclesPanel, whoPaysWhomPanel } from "../components/settle.js";
import { extrasPanel, settlingChoicesPanel } from "../components/settling_choices.js";
import { openShare } from "../components/share/dialog.js";
import {
  dateLabel,
  handLink,
  highHandLine,
  named,
  points,
  showSessions,
  showsPoints,
} from "../components/standings.js";
import { tablePanel } from "../components/table_panel.js";
import { purchasesTable, resultsPanel } from "../components/tournament/results.js";
import { act, follow } from "../lib/api.js";
import { $, button, buttonRow, clock, day, h, isDealer, present, quietText, show } from "../lib/dom.js";
import { decimalComma, gain, money, roughly } from "../lib/money.js";

/** @import { DealerLedger, PublicLedger, ResultChange, Standing } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

/**
 * What is in play, and the buttons that bring chips in and take them out.
 * @param {PublicLedger} state
 */
function cashBox(state) {
  const holding = state.ledger.filter((row) => row.holds_chips);
  const inPlay = money(state.cash_box.in_play, state.stakes.currency);
  return [
    holding.length > 0 && h("p", { class: "in-play" }, h("b", {}, inPlay), " in play"),
    isDealer &&
      buttonRow(
        state.open && state.stakes.played_for === "cash" && button("Buy in", () => openBuyIn(state)),
        holding.length > 0 && button("Cash everyone out", () => openCashOut(state, holding)),
      ),
  ];
}

/** @param {PublicLedger} state */
function playersPanel(state) {
  const { currency } = state.stakes;
  /** @param {number | null} amount */
  const plain = (amount) => amount !== null && money(amount, currency);
  /** @param {number} amount */
  const signed = (amount) => amount !== 0 && gain(amount, currency);
  const forPoints = showsPoints(state.ledger, state.stakes);
  /**
   * @param {string} label
   * @param {Standing} row
   * @param {() => void} run
   */
  const action = (label, row, run) =>
    button(label, run, { "aria-label": `${label}: ${row.name}`, "data-key": `${label}${row.player}` });
  // A side bet that was paid in chips is in the stacks, and has no column.
  const prizes = state.entries.some((entry) => entry.kind === "side-bet" && !entry.struck)
    ? "Side bets and prizes"
    : "Prizes";
  /** @param {Standing} row */
  const hasResult = (row) =>
    row.result !== null && Boolean(row.result || row.bought || row.staked || forPoints || isPast(state));
  const anyResult = state.has_money && state.ledger.some(hasResult);
  /** @param {Standing} row */
  const awaitsBuyIn = (row) =>
    state.open && !state.tournament && state.stakes.played_for === "cash" && row.is_playing && !row.bought;
  const onlyPoints = state.ledger.every((row) => row.for_points === row.result);
  const noCash =
    state.ledger.some((row) => row.bought) && state.ledger.every((row) => row.bought_on_the_tab === row.bought);
  /** @type {Record<string, (row: Standing) => Child>} */
  const columns = {
    Player: named,
    Result: (row) =>
      anyResult &&
      (hasResult(row)
        ? h("b", {}, gain(row.result ?? 0, currency))
        : (row.holds_chips || row.is_in_a_tournament) && h("span", { class: "quiet" }, "playing")),
    Points: (row) => forPoints && points(row.points),
    "Bought in": (row) =>
      awaitsBuyIn(row)
        ? h("span", { class: "quiet" }, "not yet")
        : row.bought > 0 && [
            plain(row.bought),
            row.bought_on_the_tab > 0 &&
              !noCash &&
              h(
                "small",
                { class: "quiet under" },
                row.bought_on_the_tab < row.bought && [plain(row.bought_on_the_tab), " "],
                "not in cash",
              ),
          ],
    "Cashed out": (row) => plain(row.cashed || (row.bought && !row.holds_chips) ? row.cashed : null),
    Stack: (row) =>
      row.estimate
        ? roughly(row.estimate.amount, currency, !row.estimate.sure)
        : row.stack !== null && [
            plain(row.stack - row.in_pot),
            row.in_pot > 0 && h("small", { class: "quiet under" }, `+ ${plain(row.in_pot)} bet`),
          ],
    Entries: (row) => plain(row.staked || null),
    Winnings: (row) => plain(row.winnings || null),
    Corrections: (row) => signed(row.corrections),
    "For points": (row) => !onlyPoints && signed(row.for_points),
    [prizes]: (row) => signed(row.prizes),
    "Fees and costs": (row) => signed(row.extras),
    "On the tab": (row) => {
      const amount = state.settlement.balances.find(({ party }) => party === row.player)?.amount ?? 0;
      return amount !== 0 && [h("span", { class: "quiet" }, amount < 0 ? "owes " : "is due "), plain(Math.abs(amount))];
    },
    "": (row) =>
      isDealer &&
      row.holds_chips && [
        state.open && action("Rebuy", row, () => openBuyIn(state, { player: row.player })),
        state.open &&
          (row.stack ?? row.estimate) !== null &&
          action("Count", row, () =>
            openCount(state, { ...row, amount: row.stack && Math.max(0, row.stack - row.waiting) }),
          ),
        action("Cash out", row, () => openCashOut(state, [row])),
      ],
  };
  const panel = tablePanel("Players", state.ledger, columns, cashBox(state));
  if (panel && (noCash || state.high_hand))
    panel.append(h("footer", {}, noCash && quietText("No buy-in was paid in cash."), highHandLine(state)));
  return panel;
}

/** @param {PublicLedger} state */
function amendedHands(state) {
  /** @param {ResultChange} resultChange */
  const by = ({ unit, by }) =>
    unit !== "points"
      ? [gain(Number(by), state.stakes.currency), unit === "bounty" && " in 7-2 bounty"]
      : `${by[0] === "-" ? "−" : "+"}${points(by.replace("-", ""))} pt`;
  const rows = state.amendments.map((amendment) =>
    h(
      "li",
      {},
      handLink(amendment.hand, amendment.number),
      ` on ${day(amendment.time)} at ${clock(amendment.time)}: `,
      amendment.changes.map((change, n) => [n > 0 && ", ", h("bdi", {}, change.name), " ", by(change)]),
    ),
  );
  const notices = state.amended
    .filter((amended) => !isOpenToChange(amended))
    .map((amended) => h("div", { class: "amended" }, amendedMoney(amended, state.stakes.currency)));
  return rows.length + notices.length > 0 && [notices, rows.length > 0 && h("ol", { class: "stack quiet" }, rows)];
}

/** @param {DealerLedger} state */
function purchases({ tournament, earlier_tournaments: earlier, stakes, open }) {
  return (
    tournament &&
    [tournament, ...earlier.toReversed()].map((each) => [
      earlier.length > 0 && h("h3", {}, each.name),
      purchasesTable(each, stakes.currency, open && each === tournament),
    ])
  );
}

/** @param {PublicLedger | DealerLedger} state */
const isPast = (state) =>
  "sessions" in state && state.sessions.some(({ id, is_past }) => id === state.session && is_past);

/** @param {PublicLedger} state */
function downloads(state) {
  const decimal = decimalComma ? "?decimal=comma" : "";
  /**
   * @param {string} file
   * @param {string} label
   */
  const link = (file, label) =>
    h("li", {}, h("a", { href: `/api/sessions/${state.session}/${file}`, download: true }, label));
  return h(
    "ul",
    { class: "downloads" },
    !isPast(state) && link("report.html", "Every hand and its ruling, HTML"),
    link(`players.csv${decimal}`, "Players' results, CSV"),
    link(`totals.csv${decimal}`, "Totals for all nights, CSV"),
    state.entries.length > 0 && link(`entries.csv${decimal}`, "Money in and out, CSV"),
    state.has_money && link(`movements.csv${decimal}`, "Every movement of money, CSV"),
    !isPast(state) && link("hands.json", "Every hand, JSON"),
    state.has_bets && [
      link("pokerstars.txt", "Hand histories for a tracker, PokerStars text"),
      link("hands.ohh", "Hand histories, OHH"),
      link("hands.phhs", "Hand histories, PHH"),
    ],
  );
}

/** @param {PublicLedger} state */
function openDate({ session, day: value }) {
  const field = labelled("Played on", h("input", { type: "date", name: "day", value, required: true }));
  openForm("The night's date", "Save", field, (data, request) =>
    act({ do: "date", day: data.get("day") ?? "", session }, null, request),
  );
}

/**
 * Fills one of the page's folded panels, or hides it if there is nothing for it to hold.
 * @param {string} id
 * @param {Child} content
 */
function fillFold(id, content) {
  $(id).hidden = !content;
  show(present($(id).lastElementChild), content);
}

/**
 * @param {PublicLedger} state
 * @param {boolean} isBegun
 */
function nightLine(state, isBegun) {
  const { point_value: point, currency } = state.stakes;
  if (isPast(state))
    return [
      dateLabel(state.day),
      " · A past night, which leaves no debts. Edit it on ",
      h("a", { href: "/season" }, "Season"),
    ];
  const isDated = isBegun || !state.open;
  const parts = [
    isDated ? dateLabel(state.day) : "The night has not begun",
    isDated && isDealer && button("Change date", () => openDate(state), { class: "link" }),
    point > 0 && `${money(point, currency)} a point`,
    !state.open && ["This night is closed", isDealer && [". ", h("a", { href: "/ledger" }, "Go to tonight")]],
  ];
  return parts.filter(Boolean).map((part, n) => [n > 0 && " · ", part]);
}

/** @param {PublicLedger | DealerLedger} state */
function draw(state) {
  const forDealer = "sessions" in state;
  const { stakes, charts, settlement } = state;
  const isBegun =
    !forDealer || state.entries.length > 0 || state.sessions.some(({ id, day }) => id === state.session && day);
  if (forDealer) {
    showSessions(state);
    $("session").hidden = state.sessions.length < 2;
  }
  show($("night-line"), nightLine(state, isBegun));
  const isPlayed = state.ledger.length > 0 && (isBegun || !state.open);
  const isCashedOut = state.ledger.some((row) => row.bought || row.staked) && !state.review.length;
  show(
    $("toolbar"),
    forDealer && isPlayed && button("Share", () => openShare(state.session), { class: !state.open && "primary" }),
    isDealer &&
      state.open &&
      isBegun &&
      settlement.difference === 0 &&
      state.tournament?.status !== "running" &&
      button("Close the night", () => confirmClose(state), { class: isCashedOut && "primary" }),
  );
  const tournaments = [state.tournament ?? [], state.earlier_tournaments.toReversed()].flat();
  const results = [tournaments.map(resultsPanel), playersPanel(state) || quietText("Nobody has played yet.")];
  const panels = [!isPast(state) && whoPaysWhomPanel(state), results];
  const isInPlay = settlement.difference === null || state.tournament?.status === "running";
  const playersLead = isInPlay && settlement.payments.every((payment) => payment.paid);
  show(
    $("books"),
    obstaclesPanel(state),
    playersLead ? panels.toReversed() : panels,
    charts.money.length > 1 &&
      chart("Money through the night", charts.names, charts.money, (amount) => money(amount, stakes.currency)),
    charts.points.length > 1 &&
      chart("Points through the night", charts.names, charts.points, (value) => String(Number(value.toFixed(2)))),
  );
  fillFold("purchases", forDealer && purchases(state));
  fillFold("entries", entriesTable(state));
  fillFold("amended", amendedHands(state));
  fillFold("downloads", forDealer && (isBegun || state.sessions.length > 1) && downloads(state));
  show($("side"), forDealer && !isPast(state) && [settlingChoicesPanel(state), extrasPanel(state)]);
}

if (isDealer) follow("/api/ledger", draw, new URLSearchParams(location.search));
else follow("/api/public-ledger", draw);
