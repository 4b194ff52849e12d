// The ledger page: one session's points and money, and the totals across sessions.

import { openBuyIn, openCashOut, openCount } from "../components/bank.js";
import { chart } from "../components/chart.js";
import { amountField, openForm, tick } from "../components/forms.js";
import { settlePanel } from "../components/settle.js";
import { DEPTHS, openStakes } from "../components/stakes.js";
import { handLink, points, showSessions, showsPoints } from "../components/standings.js";
import { act, follow } from "../lib/api.js";
import { $, button, clock, h, isDealer, show } from "../lib/dom.js";
import { gain, money, typed } from "../lib/money.js";

/** @import { BankLineView, DealerLedger, PublicLedger, ResultChange, Standing } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

const KINDS = {
  "buy-in": "Buy-in",
  "missed-buy-in": "Missed buy-in",
  "cash-out": "Cash-out",
  count: "Stack counted",
  adjustment: "Difference",
  payment: "Payment",
};

/**
 * A table in a panel. A column that no row fills is left out.
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Child>} columns what a row shows under each heading
 * @param {(row: Row) => string | false} rowClass
 */
function tablePanel(title, rows, columns, rowClass = () => false) {
  const used = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  const head = h(
    "tr",
    {},
    used.map(([name]) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: rowClass(row) },
      used.map(([, cell]) => h("td", {}, cell(row) || "")),
    ),
  );
  const table = h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
  return rows.length > 0 && h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), table);
}

/** @param {PublicLedger} state */
function playersPanel(state) {
  const { currency } = state.stakes;
  /** @param {number | null} amount */
  const plain = (amount) => amount !== null && money(amount, currency);
  const forPoints = showsPoints(state.ledger, state.stakes);
  /**
   * @param {string} label
   * @param {Standing} row
   * @param {() => void} run
   */
  const action = (label, row, run) =>
    button(label, run, { "aria-label": `${label}: ${row.name}`, "data-key": `${label}${row.player}` });
  return tablePanel("Players", state.ledger, {
    Player: (row) => h("bdi", {}, row.name),
    Result: (row) =>
      state.has_money &&
      (row.result === null ? h("span", { class: "quiet" }, "playing") : h("b", {}, gain(row.result, currency))),
    Points: (row) => forPoints && points(row.points),
    "Bought in": (row) => plain(row.bought || null),
    "Cashed out": (row) => plain(row.cashed || (row.bought && !row.holds_chips) ? row.cashed : null),
    Stack: (row) => plain(row.stack),
    Corrections: (row) => row.corrections !== 0 && gain(row.corrections, currency),
    "For points": (row) => row.for_points !== 0 && gain(row.for_points, currency),
    "": (row) =>
      isDealer &&
      state.open &&
      row.holds_chips && [
        row.stack !== null &&
          action("Count", row, () => openCount(row.player, row.name, Math.max(0, row.stack ?? 0), currency)),
        action("Cash out", row, () => openCashOut(state, [row])),
      ],
  });
}

/** @param {BankLineView} entry */
const canBeOwed = (entry) => ["buy-in", "missed-buy-in", "cash-out"].includes(entry.kind);

/**
 * @param {PublicLedger} state
 * @param {BankLineView} entry
 */
function openEntry(state, entry) {
  const content = [
    entry.kind !== "adjustment" && amountField("Amount", "amount", typed(entry.amount, state.stakes.currency)),
    canBeOwed(entry) && tick("Paid", "paid", entry.paid),
    tick("Strike it out", "struck", entry.struck),
  ];
  openForm(`${KINDS[entry.kind]}: ${entry.name}`, "Save", content, (data, request) => {
    const change = {
      amount: data.get("amount"),
      paid: canBeOwed(entry) ? data.has("paid") : null,
      struck: data.has("struck"),
    };
    return act({ do: "change-entry", entry: entry.entry, session: state.session, ...change }, null, request);
  });
}

/** @param {PublicLedger} state */
function entriesPanel(state) {
  /** @param {number} amount */
  const write = (amount) => money(amount, state.stakes.currency);
  const settled = state.settlement.difference === 0 && !state.settlement.transfers.length;
  /** @type {Record<string, (entry: BankLineView) => Child>} */
  const columns = {
    Player: (entry) => [h("bdi", {}, entry.name), entry.to && [" to ", h("bdi", {}, entry.to)]],
    Entry: (entry) => KINDS[entry.kind],
    Time: (entry) => clock(entry.time),
    Amount: (entry) => [entry.was !== null && [h("s", { class: "quiet" }, write(entry.was)), " "], write(entry.amount)],
    Paid: (entry) =>
      canBeOwed(entry) &&
      entry.amount > 0 &&
      (entry.paid ? "Paid" : settled ? "Settled" : h("span", { class: "pill warn" }, "Owed")),
    "": (entry) =>
      isDealer &&
      button("Change", () => openEntry(state, entry), {
        "aria-label": `Change: ${KINDS[entry.kind]}, ${entry.name}`,
        "data-key": `entry${entry.entry}`,
      }),
  };
  return tablePanel("Money in and out", state.entries.toReversed(), columns, (entry) => entry.struck && "struck");
}

/** @param {PublicLedger} state */
function amendmentsPanel(state) {
  /** @param {ResultChange} resultChange */
  const by = ({ unit, by }) =>
    unit === "chips"
      ? gain(Number(by), state.stakes.currency)
      : `${by[0] === "-" ? "−" : "+"}${points(by.replace("-", ""))} pt`;
  const rows = state.amendments.map((amendment) =>
    h(
      "li",
      {},
      handLink(amendment.hand, amendment.number),
      ` at ${clock(amendment.time)}: `,
      amendment.changes.map((change, n) => [n > 0 && ", ", h("bdi", {}, change.name), " ", by(change)]),
    ),
  );
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "panel", "aria-label": "Amended hands" },
      h("h2", {}, "Amended hands"),
      h("ol", { class: "stack" }, rows),
    )
  );
}

/** @param {DealerLedger} state */
function totalsPanel(state) {
  return tablePanel("All sessions", state.all_sessions, {
    Player: (row) => h("bdi", {}, row.name),
    Nights: (row) => row.sessions,
    Points: (row) => points(row.points),
    Result: (row) =>
      row.money.length > 0 && row.money.map(({ amount, currency }) => h("div", {}, gain(amount, currency))),
  });
}

/** @param {PublicLedger} state */
function downloadsPanel(state) {
  const decimal = (1.5).toLocaleString().includes(",") ? "?decimal=comma" : "";
  /**
   * @param {string} file
   * @param {string} label
   */
  const link = (file, label) =>
    h("li", {}, h("a", { href: `/api/sessions/${state.session}/${file}`, download: true }, label));
  const links = [
    link(`players.csv${decimal}`, "Players' results, CSV"),
    state.entries.length > 0 && link(`entries.csv${decimal}`, "Money in and out, CSV"),
    link(`totals.csv${decimal}`, "All sessions, CSV"),
    link("report.html", "A report for the group, HTML"),
    link("hands.json", "Every hand, JSON"),
    state.has_phh && link("hands.phhs", "Hand histories, PHH"),
  ];
  return h("section", { class: "panel" }, h("h2", {}, "Download"), h("ul", { class: "stack" }, links));
}

/** @param {PublicLedger | DealerLedger} state */
function draw(state) {
  const forDealer = "sessions" in state;
  const { stakes, charts } = state;
  const cashOnly = !["points", "actions"].includes(stakes.depth);
  if (forDealer) showSessions(state);
  $("stakes-line").textContent =
    DEPTHS[stakes.depth][0] + (stakes.point_value ? ` · ${money(stakes.point_value, stakes.currency)} a point` : "");
  show(
    $("toolbar"),
    isDealer &&
      state.open && [
        stakes.depth !== "points" && button("Buy in", () => openBuyIn(state)),
        button("Stakes", () => openStakes(stakes)),
      ],
  );
  show(
    $("books"),
    playersPanel(state) || h("p", { class: "panel quiet" }, "Nobody has played yet."),
    charts.money.length > 0 &&
      chart(cashOnly ? "Cash-outs less buy-ins" : "Money", charts.names, charts.money, (amount) =>
        money(amount, stakes.currency),
      ),
    charts.points.length > 0 &&
      chart("Points", charts.names, charts.points, (value) => String(Number(value.toFixed(2)))),
    amendmentsPanel(state),
    entriesPanel(state),
  );
  show($("side"), settlePanel(state), forDealer && [totalsPanel(state), downloadsPanel(state)]);
}

if (isDealer) follow("/api/ledger", draw, new URLSearchParams(location.search));
else follow("/api/public-ledger", draw);
