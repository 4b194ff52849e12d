// The season page: many nights' standings, charts and memorable hands.

import { boldFace } from "../components/cards.js";
import { COLOURS, chart, sparkline } from "../components/chart.js";
import { importChosenFiles } from "../components/import_results.js";
import { leaguePanel, nightWinners } from "../components/league.js";
import { oddsLost, percent } from "../components/odds.js";
import { openPastNight, pastChangesPanel } from "../components/past_nights.js";
import { changesPanel, openRecord } from "../components/records.js";
import { dateLabel, named, points, showYears } from "../components/standings.js";
import { tablePanel } from "../components/table_panel.js";
import { ask, follow } from "../lib/api.js";
import { $, button, byId, h, show } from "../lib/dom.js";
import { gain, money } from "../lib/money.js";
import { counted } from "../lib/words.js";

/** @import { BeatView, Career, PastNightsView, ShownHighView, SeasonChart, SeasonView } from "../api.d.ts" */

const NIGHTS_LISTED = 60; // until all are asked for, which is over a year of a weekly game
const asked = new URLSearchParams(location.search);
/** @type {number | null} */
let selectedPlayer = null; // the player whose own chart is shown
let listsEveryNight = false;
/** @type {PastNightsView | null} */
let past = null;
/** @type {SeasonView | null} */
let latest = null;

/**
 * @param {SeasonView} state
 * @param {SeasonChart} totals
 */
function seasonChart({ careers }, { currency, steps }) {
  const regulars = careers.toSorted((a, b) => b.nights - a.nights).slice(0, COLOURS.length);
  const own = careers.filter((career) => career.player === selectedPlayer);
  const drawn = own.length ? own : careers.filter((career) => regulars.includes(career));
  const kept = steps.map(({ label, values }) => ({
    label,
    values: drawn.map((career) => values[careers.indexOf(career)]),
  }));
  const title = `${currency ? `Money${currency.code && ` in ${currency.code}`}` : "Points"}, night by night${own.length ? `: ${own[0].name}` : ""}`;
  return chart(
    title,
    drawn.map((career) => career.name),
    kept,
    (value) => (currency ? money(value, currency) : String(Number(value.toFixed(2)))),
  );
}

/**
 * One night makes no line.
 * @param {SeasonView} state
 */
const chartsWorthDrawing = ({ charts }) => charts.filter(({ steps }) => steps.length > 1);

/** @param {number[]} counts */
const outOf = (...counts) => counts.map((count) => count.toLocaleString()).join(" of ");

/** @param {SeasonView} state */
function careersPanel(state) {
  const { careers } = state;
  const charts = chartsWorthDrawing(state);
  /** @param {Career} career */
  const ownChart = (career) => {
    const single = () => {
      selectedPlayer = selectedPlayer === career.player ? null : career.player;
      draw(state);
    };
    const line = sparkline(
      `${career.name}'s chart`,
      charts[0].steps.map((step) => step.values[careers.indexOf(career)]),
    );
    return button(line, single, {
      class: ["plain", selectedPlayer === career.player && "singled"],
      "data-key": `chart${career.player}`,
    });
  };
  return tablePanel("Standings", careers, {
    Player: named,
    Result: (row) =>
      row.money.length > 0 && row.money.map(({ amount, currency }) => h("div", {}, h("b", {}, gain(amount, currency)))),
    Points: (row) => row.points !== "0" && points(row.points),
    Nights: (row) => row.nights,
    "Hands won": (row) =>
      row.hands > 0 && h("a", { href: `/history?session=all&player=${row.player}` }, outOf(row.hands_won, row.hands)),
    "Showdowns won": (row) => row.showdowns > 0 && outOf(row.showdowns_won, row.showdowns),
    "Night by night": (row) => charts.length > 0 && ownChart(row),
    "": (row) =>
      button("Edit", () => openRecord(row, careers), {
        "aria-label": `Rename or merge: ${row.name}`,
        "data-key": `edit${row.player}`,
      }),
  });
}

/** @param {ShownHighView | null} feat */
const notableHandLink = (feat, note = "") =>
  feat &&
  h(
    "a",
    { class: "feat", href: `/history/${feat.hand}`, title: feat.name, "aria-label": `${feat.player}: ${feat.name}` },
    h(
      "span",
      {},
      feat.cards.map((card) => h("span", { class: "card" }, boldFace(card))),
    ),
    h("bdi", {}, feat.player, note),
  );

/** @param {BeatView | null} beat */
const worstBeatLink = (beat) => beat && notableHandLink({ ...beat, name: oddsLost(beat) }, `, ${percent(beat.equity)}`);

/** @param {SeasonView} state */
function nightsPanel(state) {
  const nights = listsEveryNight ? state.nights : state.nights.slice(0, NIGHTS_LISTED);
  const listAll = () => {
    listsEveryNight = true;
    draw(state);
  };
  const panel = tablePanel("Nights", nights, {
    Night: (night) => h("a", { href: `/ledger?session=${night.session}` }, dateLabel(night.day)),
    Hands: (night) => night.hands > 0 && h("a", { href: `/history?session=${night.session}` }, night.hands),
    Winner: nightWinners,
    "Best hand": (night) => notableHandLink(night.best),
    "Worst beat": (night) => worstBeatLink(night.beaten),
    "": ({ session, day }) =>
      Boolean(past?.sessions.includes(session)) &&
      button("Edit", () => editPastNight(session), {
        "aria-label": `Change the night of ${dateLabel(day)}`,
        "data-key": `night${session}`,
      }),
  });
  if (panel && nights.length < state.nights.length)
    panel.append(h("footer", {}, button(`Show all ${counted(state.nights.length, "night")}`, listAll)));
  return panel;
}

/** @param {number | null} session */
const editPastNight = (session) => latest && past && openPastNight(latest.careers, past.currency, session);

/** @param {SeasonView} state */
function draw(state) {
  showYears(state.years);
  const hands = state.nights.reduce((sum, night) => sum + night.hands, 0);
  show(
    $("season-line"),
    state.nights.length > 0 && counted(state.nights.length, "night"),
    state.league && ` · ${counted(state.league.tournaments, "tournament")}`,
    hands > 0 && ` · ${counted(hands, "hand")}`,
  );
  show(
    $("books"),
    leaguePanel(state.league),
    careersPanel(state) ||
      h(
        "p",
        { class: "quiet" },
        "Once you have played a night, the standings and the best hands will be here. If you have older results in a spreadsheet, or ledgers from Poker Now, press Bring in results.",
      ),
    chartsWorthDrawing(state).map((totals) => seasonChart(state, totals)),
    nightsPanel(state),
  );
  show(
    $("side"),
    tablePanel("Biggest pots", state.pots, {
      "Won by": (pot) => [pot.winners.join(", "), h("small", { class: "quiet under" }, dateLabel(pot.day))],
      Pot: ({ hand, pot }) => h("a", { href: `/history/${hand}` }, money(pot.amount, pot.currency)),
    }),
    pastChangesPanel(past?.changes ?? []),
    changesPanel(state.changes),
  );
}

/** @param {SeasonView} state */
async function drawWithThePast(state) {
  latest = state;
  const answer = await ask("/api/past-nights");
  if (latest !== state) return;
  past = answer ?? past;
  draw(state);
}

importChosenFiles(byId("files", HTMLInputElement));
$("import").onclick = () => $("files").click();
$("add-night").onclick = () => editPastNight(null);
follow("/api/season", drawWithThePast, asked);
