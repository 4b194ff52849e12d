// The Season page's league of tournaments, and the winners that a night's line names.

import { act } from "../lib/api.js";
import { h, quietText } from "../lib/dom.js";
import { ordinal } from "../lib/words.js";
import { named } from "./standings.js";
import { tablePanel } from "./table_panel.js";

/** @import { LeagueView, NightView } from "../api.d.ts" */

/**
 * @param {number} value
 * @param {number} digits
 */
const decimal = (value, digits) =>
  value.toLocaleString(undefined, {
    numberingSystem: "latn",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/** @param {LeagueView} league */
function formulaChoice({ formula, formulas }) {
  const select = h(
    "select",
    { name: "formula", "aria-label": "Points formula", "data-key": "formula" },
    formulas.map(({ key, name }) => h("option", { selected: key === formula }, name)),
  );
  select.addEventListener("change", () => act({ do: "league-formula", formula: formulas[select.selectedIndex].key }));
  return select;
}

/** @param {LeagueView | null} league */
export function leaguePanel(league) {
  if (!league) return false;
  const { standings, formula, formulas } = league;
  const digits = standings.every((row) => Number.isInteger(row.points)) ? 0 : 1;
  const panel = tablePanel(
    "League",
    standings,
    {
      Player: (row) => [h("span", { class: "quiet" }, `${row.rank}. `), named({ ...row, player: row.person })],
      Points: (row) => h("b", {}, decimal(row.points, digits)),
      Played: (row) => row.played,
      Won: (row) => row.won,
      "In the money": (row) => row.in_the_money,
      "Best place": (row) => ordinal(row.best_place),
      "Average place": (row) => league.tournaments > 1 && decimal(row.average_place, 1),
      "Knock-outs": (row) => row.knock_outs,
    },
    formulaChoice(league),
  );
  if (panel) panel.firstElementChild?.after(quietText(formulas.find(({ key }) => key === formula)?.explanation));
  return panel;
}

/**
 * Each tournament's winner, and whoever won the most money if that was somebody else.
 * @param {NightView} night
 */
export function nightWinners({ tournaments, leader }) {
  if (!tournaments.length) return leader;
  const winners = tournaments.map(({ winner, name, players }) => [winner, `${name}, ${players} players`]);
  if (leader && !tournaments.some(({ winner }) => winner === leader)) winners.push([leader, "Won the most"]);
  return winners.map(([name, what]) => h("div", {}, h("bdi", {}, name), h("small", { class: "quiet under" }, what)));
}
