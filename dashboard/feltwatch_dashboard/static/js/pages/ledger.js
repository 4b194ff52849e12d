// The ledger page: one session's points and money.

import { amendedMoney } from "../components/amended.js";
import { openBuyIn, openCashOut, openCount } from "../components/bank.js";
import { chart } from "../components/chart.js";
import { entriesPanel } from "../components/entries.js";
import { labelled, openForm } from "../components/forms.js";
import { reasonsPanel } from "../components/payments.js";
import { settlePanel } from "../components/settle.js";
import { settlingChoicesPanel } from "../components/settling_choices.js";
import { openStakes, wayToPlay } from "../components/stakes.js";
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
import { act, follow } from "../lib/api.js";
import { $, button, clock, day, h, isDealer, show } from "../lib/dom.js";
import { decimalComma, gain, money } from "../lib/money.js";

/** @import { Amendment, DealerLedger, PublicLedger, ResultChange, Standing } from "../api.d.ts" */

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
  const panel = tablePanel("Players", state.ledger, {
    Player: named,
    Result: (row) =>
      state.has_money &&
      (row.result === null ? h("span", { class: "quiet" }, "playing") : h("b", {}, gain(row.result, currency))),
    Points: (row) => forPoints && points(row.points),
    "Bought in": (row) =>
      row.bought > 0 && [
        plain(row.bought),
        row.bought_on_the_tab > 0 &&
          h(
            "small",
            { class: "quiet under" },
            row.bought_on_the_tab < row.bought && [plain(row.bought_on_the_tab), " "],
            "not in cash",
          ),
      ],
    "Cashed out": (row) => plain(row.cashed || (row.bought && !row.holds_chips) ? row.cashed : null),
    Stack: (row) =>
      row.stack !== null && [
        plain(row.stack - row.in_pot),
        row.in_pot > 0 && h("small", { class: "quiet under" }, `+ ${plain(row.in_pot)} bet`),
      ],
    Corrections: (row) => signed(row.corrections),
    "For points": (row) => signed(row.for_points),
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
          row.stack !== null &&
          action("Count", row, () => openCount(state, { ...row, amount: Math.max(0, (row.stack ?? 0) - row.waiting) })),
        action("Cash out", row, () => openCashOut(state, [row])),
      ],
  });
  if (panel && state.high_hand) panel.append(h("footer", {}, highHandLine(state)));
  return panel;
}

/** @param {PublicLedger} state */
function amendmentsPanel(state) {
  /** @param {ResultChange} resultChange */
  const by = ({ unit, by }) =>
    unit !== "points"
      ? [gain(Number(by), state.stakes.currency), unit === "bounty" && " in 7-2 bounty"]
      : `${by[0] === "-" ? "−" : "+"}${points(by.replace("-", ""))} pt`;
  /**
   * Going back to review takes a hand's result off the record, but moves no money.
   * @param {Amendment} amendment
   */
  const isInReview = (amendment) =>
    state.review.some(({ id, counts }) => id === amendment.hand && counts) &&
    amendment === state.amendments.findLast(({ hand }) => hand === amendment.hand);
  const rows = state.amendments.map((amendment) =>
    h(
      "li",
      {},
      handLink(amendment.hand, amendment.number),
      ` on ${day(amendment.time)} at ${clock(amendment.time)}: `,
      isInReview(amendment)
        ? "it went back to review"
        : amendment.changes.map((change, n) => [n > 0 && ", ", h("bdi", {}, change.name), " ", by(change)]),
    ),
  );
  return (
    rows.length + state.amended.length > 0 &&
    h(
      "section",
      { class: "panel stack", "aria-label": "Amended hands" },
      h("h2", {}, "Amended hands"),
      state.amended.map((amended) => h("div", { class: "amended" }, amendedMoney(amended, state.stakes.currency))),
      rows.length > 0 && h("ol", { class: "stack quiet" }, rows),
    )
  );
}

/** @param {PublicLedger} state */
function downloadsPanel(state) {
  const decimal = decimalComma ? "?decimal=comma" : "";
  /**
   * @param {string} file
   * @param {string} label
   */
  const link = (file, label) =>
    h("li", {}, h("a", { href: `/api/sessions/${state.session}/${file}`, download: true }, label));
  const links = [
    link(`players.csv${decimal}`, "Players' results, CSV"),
    state.entries.length > 0 && link(`entries.csv${decimal}`, "Money in and out, CSV"),
    state.has_money && link(`movements.csv${decimal}`, "The double entry, CSV"),
    link(`totals.csv${decimal}`, "All sessions, CSV"),
    link("report.html", "A report for the group, HTML"),
    link("hands.json", "Every hand, JSON"),
    state.has_bets && [link("hands.ohh", "Hand histories, OHH"), link("hands.phhs", "Hand histories, PHH")],
  ];
  return h("section", { class: "panel" }, h("h2", {}, "Download"), h("ul", { class: "stack" }, links));
}

/** @param {PublicLedger} state */
function openDate({ session, day: value }) {
  const field = labelled("Played on", h("input", { type: "date", name: "day", value, required: true }));
  openForm("The night's date", "Save", field, (data, request) =>
    act({ do: "date", day: data.get("day") ?? "", session }, null, request),
  );
}

/** @param {PublicLedger | DealerLedger} state */
function draw(state) {
  const forDealer = "sessions" in state;
  const { stakes, charts } = state;
  if (forDealer) showSessions(state);
  $("stakes-line").textContent =
    (forDealer ? wayToPlay(stakes) : dateLabel(state.day)) +
    (stakes.point_value ? ` · ${money(stakes.point_value, stakes.currency)} a point` : "");
  show(
    $("toolbar"),
    isDealer &&
      state.open && [
        stakes.played_for === "cash" && button("Buy in", () => openBuyIn(state)),
        button("Stakes", () => openStakes(state)),
      ],
    isDealer && button("Change date", () => openDate(state)),
  );
  show(
    $("books"),
    playersPanel(state) || h("p", { class: "panel quiet" }, "Nobody has played yet."),
    reasonsPanel(state),
    amendmentsPanel(state),
    charts.money.length > 0 && chart("Money", charts.names, charts.money, (amount) => money(amount, stakes.currency)),
    charts.points.length > 0 &&
      chart("Points", charts.names, charts.points, (value) => String(Number(value.toFixed(2)))),
    entriesPanel(state),
  );
  show($("side"), settlePanel(state), forDealer && [settlingChoicesPanel(state), downloadsPanel(state)]);
}

if (isDealer) follow("/api/ledger", draw, new URLSearchParams(location.search));
else follow("/api/public-ledger", draw);
