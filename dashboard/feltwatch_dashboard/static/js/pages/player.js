// One player's page: their results, how they play, their luck, and their record against each other player.

import { chart } from "../components/chart.js";
import { bar, figure, figuresPanel } from "../components/figures.js";
import { dateLabel, playerLink, points, showYears } from "../components/standings.js";
import { tablePanel } from "../components/table_panel.js";
import { follow } from "../lib/api.js";
import { $, button, h, present, quietText, show } from "../lib/dom.js";
import { gain, money } from "../lib/money.js";
import { counted, ordinal } from "../lib/words.js";

/** @import { GameRates, LeagueRow, Luck, NightResult, NotableAllIn, PlayerView, Rate, Results } from "../api.d.ts" */
/** @import { Streak, Streaks } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium" });
/** @type {Record<Rate["statistic"], [string, string, string]>} each one's name, its meaning, and what it rests on */
const STATISTICS = {
  vpip: ["VPIP", "Chose to put money in before the flop", "hand"],
  pfr: ["Raised before the flop", "Raised or re-raised, known as PFR", "hand"],
  "saw-flop": ["Flops seen", "Was still in when the flop came", "hand"],
  "went-to-showdown": ["Went to showdown", "Stayed to the end after seeing a flop", "flop"],
  "won-showdown": ["Showdowns won", "Took some of the pot at a showdown", "showdown"],
  "won-hand": ["Hands won", "Won or shared the pot", "hand"],
};
/** @type {Set<string>} the titles of the tables that show all their rows */
const unfolded = new Set();

/**
 * @param {number} value
 * @param {number} maximumFractionDigits
 */
const decimal = (value, maximumFractionDigits = 1) =>
  value.toLocaleString(undefined, { numberingSystem: "latn", maximumFractionDigits });

/**
 * Only none is 0%, and only all is 100%.
 * @param {number} fraction
 */
const percent = (fraction) =>
  `${fraction > 0 && fraction < 1 ? Math.min(99, Math.max(1, Math.round(100 * fraction))) : 100 * fraction}%`;

/**
 * @param {number} times
 * @param {number} chances
 * @param {string} noun
 */
const outOf = (times, chances, noun) => `${decimal(times)} of ${counted(chances, noun)}`;

/** @param {Child} text */
const under = (text) => h("small", { class: "quiet under" }, text);

/** @param {{ session: number, day: string }} night */
const nightLink = ({ session, day }) => h("a", { href: `/ledger?session=${session}` }, dateLabel(day));

/** @param {Child[]} panels */
const sideBySide = (...panels) => panels.some(Boolean) && h("div", { class: "side-by-side" }, panels);

/**
 * @param {PlayerView} state
 * @param {Results} results
 */
function resultsPanels(state, { currency, steps, finished, average, best, worst }) {
  const currencies = state.results.filter((results) => results.currency).length;
  const title = currency ? `Money${currencies > 1 && currency.code ? ` in ${currency.code}` : ""}` : "Points";
  /** @param {number} value */
  const amount = (value) => (currency ? gain(Math.round(value), currency) : decimal(value, 2));
  /**
   * @param {string} name
   * @param {NightResult | null} night
   */
  const extreme = (name, night) => finished > 1 && night && figure(name, amount(night.amount), nightLink(night));
  const figures = figuresPanel(
    title,
    figure("Total", amount(present(steps.at(-1)).values[0]), `Over ${counted(steps.length, "night")}`),
    finished > 1 && figure("Average night", amount(average ?? 0), `Over ${counted(finished, "night")}`),
    extreme("Best night", best),
    extreme("Worst night", worst),
  );
  /** @param {number} value */
  const write = (value) => (currency ? money(value, currency) : decimal(value, 2));
  return steps.length > 1
    ? sideBySide(figures, chart(`${title}, night by night`, [state.name], steps, write))
    : figures;
}

/** @param {Streaks | null} streaks */
function streaksPanel(streaks) {
  if (!streaks || streaks.nights < 2) return false;
  const { nights, won, current, longest_winning: winning, longest_losing: losing } = streaks;
  /** @param {Streak} streak */
  const dates = ({ first, last }) => DATES.formatRange(new Date(`${first}T12:00`), new Date(`${last}T12:00`));
  /**
   * @param {string} name
   * @param {Streak | null} streak
   */
  const longest = (name, streak) => streak && figure(name, counted(streak.nights, "night"), dates(streak));
  return figuresPanel(
    "Streaks",
    figure("Winning nights", percent(won / nights), outOf(won, nights, "night")),
    current && figure("Current streak", `${current.is_winning ? "Won" : "Lost"} ${current.nights}`, dates(current)),
    longest("Most wins in a row", winning),
    longest("Most losses in a row", losing),
  );
}

/** @param {Luck | null} luck */
function luckPanel(luck) {
  if (!luck) return false;
  /**
   * @param {string} name
   * @param {NotableAllIn | null} allIn
   */
  const notable = (name, allIn) =>
    allIn &&
    figure(
      name,
      percent(allIn.equity),
      "The odds when all in",
      h("a", { href: `/history/${allIn.hand}` }, dateLabel(allIn.day)),
    );
  return figuresPanel(
    "Luck in all-ins",
    ...luck.money.map(({ currency, all_ins: allIns, won, expected }) =>
      figure(
        won < expected ? "Lost by luck" : "Won by luck",
        gain(won - expected, currency),
        `In ${counted(allIns, "all-in")}`,
        `Took ${money(won, currency)}. Average luck takes ${money(expected, currency)}`,
      ),
    ),
    figure(
      "All-ins won",
      `${decimal(luck.won)} of ${decimal(luck.all_ins)}`,
      `Average luck wins ${decimal(luck.expected)}`,
    ),
    notable("Luckiest win", luck.luckiest),
    notable("Unluckiest loss", luck.unluckiest),
  );
}

/** @param {LeagueRow | null} league */
const tournamentsPanel = (league) =>
  league &&
  figuresPanel(
    "Tournaments",
    figure("Won", league.won, `Of ${counted(league.played, "tournament")}`),
    figure(
      "In the money",
      percent(league.in_the_money / league.played),
      outOf(league.in_the_money, league.played, "tournament"),
    ),
    figure(
      "Best place",
      ordinal(league.best_place),
      league.played > 1 && `The average is ${decimal(league.average_place)}`,
    ),
    league.knock_outs > 0 && figure("Knock-outs", league.knock_outs, `In ${counted(league.played, "tournament")}`),
  );

/**
 * @param {Rate[]} rates
 * @param {string} statistic
 */
const rateOf = (rates, statistic) => rates.find((rate) => rate.statistic === statistic);

/** @param {Rate[]} rates */
const playPanel = (rates) =>
  figuresPanel(
    "Play",
    ...Object.entries(STATISTICS).map(([statistic, [name, meaning, noun]]) => {
      const { times = 0, hands = 0 } = rateOf(rates, statistic) ?? {};
      const value = [percent(times / hands), bar(times / hands)];
      return hands > 0 && figure(name, value, outOf(times, hands, noun), meaning);
    }),
  );

/** @param {GameRates[]} games */
function gamesPanel(games) {
  /**
   * @param {string} statistic
   * @returns {(game: GameRates) => Child}
   */
  const cell = (statistic) => (game) => {
    const rate = rateOf(game.rates, statistic);
    return rate && [percent(rate.times / rate.hands), under(`${decimal(rate.times)} of ${decimal(rate.hands)}`)];
  };
  const columns = Object.fromEntries(Object.entries(STATISTICS).map(([statistic, [name]]) => [name, cell(statistic)]));
  return games.length > 1 && tablePanel("By game", games, { Game: (row) => h("bdi", {}, row.game), ...columns });
}

/**
 * A table that shows only its `first` few rows, until the rest are asked for.
 * @template Row
 * @param {PlayerView} state
 * @param {string} title
 * @param {Row[]} rows
 * @param {number} first
 * @param {Record<string, (row: Row) => Child>} columns
 */
function foldedTable(state, title, rows, first, columns) {
  const isWhole = unfolded.has(title);
  const toggle = () => {
    if (!unfolded.delete(title)) unfolded.add(title);
    draw(state);
  };
  const more = button(isWhole ? "Show fewer" : `Show all ${decimal(rows.length)}`, toggle, {
    class: "link",
    "data-key": title,
  });
  return tablePanel(title, isWhole ? rows : rows.slice(0, first), columns, rows.length > first && more);
}

/** @param {PlayerView} state */
function opponentsPanel(state) {
  /**
   * @param {number} won
   * @param {number} lost
   * @param {string} basis
   */
  const score = (won, lost, basis) => [
    h("b", { class: ["amount", won > lost && "up", won < lost && "down"] }, `${won}–${lost}`),
    under(basis),
  ];
  const panel = foldedTable(state, "Head to head", state.opponents, 8, {
    Against: (row) => playerLink(row.player, row.name),
    Nights: (row) => row.nights > 0 && score(row.ahead, row.behind, counted(row.nights, "night")),
    Showdowns: (row) => row.showdowns > 0 && score(row.showdowns_won, row.showdowns_lost, `of ${row.showdowns}`),
    Money: (row) =>
      row.pots > 0 && [
        row.money.map(({ amount, currency }) => h("div", {}, h("b", {}, gain(amount, currency)))),
        under(counted(row.pots, "pot")),
      ],
  });
  const meanings = [
    state.opponents.some((row) => row.nights) && `Nights: how often ${state.name} finished ahead, and behind. `,
    state.opponents.some((row) => row.showdowns) && "Showdowns: won and lost, where only one of the two took a pot. ",
    state.opponents.some((row) => row.pots) && "Money: won from that player, in pots whose amounts are known.",
  ];
  if (panel) panel.append(h("footer", {}, quietText(meanings)));
  return panel;
}

/** @param {PlayerView} state */
const nightsPanel = (state) =>
  foldedTable(state, "Night by night", state.nights, 12, {
    Night: nightLink,
    Result: (night) => night.money && h("b", {}, gain(night.money.amount, night.money.currency)),
    Points: (night) => night.points && points(night.points),
    Place: (night) => night.place && `${ordinal(night.place)} of ${night.players}`,
    Hands: (night) =>
      night.hands > 0 && h("a", { href: `/history?session=${night.session}&player=${state.player}` }, night.hands),
  });

/** @param {PlayerView} state */
function draw(state) {
  const { name, formerly, nights } = state;
  const hands = nights.reduce((sum, night) => sum + night.hands, 0);
  const about = [
    nights.length > 0 && counted(nights.length, "night"),
    hands > 0 && counted(hands, "hand"),
    formerly.length > 0 && `was ${formerly.join(", ")}`,
  ];
  document.title = `${name} · Feltwatch`;
  showYears(state.years);
  show($("name"), h("bdi", {}, name));
  show($("player-line"), about.filter(Boolean).join(" · "));
  show(
    $("panels"),
    !nights.length && quietText(`${name} has not played ${state.years.length ? "in that year" : "yet"}.`),
    state.results.map((results) => results.steps.length > 1 && resultsPanels(state, results)),
    sideBySide(...state.results.map((results) => results.steps.length === 1 && resultsPanels(state, results))),
    playPanel(state.rates),
    sideBySide(streaksPanel(state.streaks), luckPanel(state.luck), tournamentsPanel(state.tournaments)),
    sideBySide(opponentsPanel(state), nightsPanel(state)),
    gamesPanel(state.games),
  );
}

const year = new URLSearchParams(location.search).get("year");
follow("/api/players/:player", draw, { player: present($("player").dataset.player), ...(year && { year }) });
