// What the night is played for: the fields that Tonight shows, and the dialog that changes them later.

import { act, ask } from "../lib/api.js";
import { checkbox, h, present, quietText, TABLE, toast, within } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { colourValues } from "./colour_values.js";
import { amountField, formValues, openForm, radioButtons, selectField, tick } from "./forms.js";

/** @import { CashBox, Game, SetStakes, Stakes } from "../api.d.ts" */

const PLAYED_FOR = {
  points: ["Points", "Each hand is worth a point."],
  cash: ["Cash", "Buy-ins, and who pays whom."],
};
const TOURNAMENT = { tournament: ["Tournament", "A clock, and prizes."] };
const CAPS = [
  [3, "A bet and three raises"],
  [4, "A bet and four raises"],
];

const SHARED = "Only the blinds, the betting rules and the bounty can differ from table to table.";
const LIMITS = [
  ["", "Each game's usual"],
  ["fixed", "Fixed-limit"],
  ["pot", "Pot-limit"],
  ["no", "No-limit (Omaha stays pot-limit)"],
];
const SWITCHES = /** @type {const} */ ([
  ["big_blind_ante", "The big blind alone pays the ante"],
  ["straddle", "Allow live straddles"],
  ["missed_blinds", "Missed blinds are posted, and the button or the small blind may be dead"],
  ["small_blind_as_big", "Before the flop, a pot raise counts the small blind as a big one"],
  ["antes_out", "Before the flop, a pot raise leaves the antes out"],
]);

const PRIZES = /** @type {const} */ ([
  [
    "seven_deuce",
    "7-2 bounty",
    "From each other player dealt in",
    "For winning a hand alone with a seven and a deuce, and showing them. It goes on the tab.",
  ],
  [
    "high_hand",
    "High-hand prize",
    "From each player",
    "The night's best hand at a showdown takes it. It goes on the tab.",
  ],
]);

/**
 * A switch, which asks for its amount once it is on.
 * @param {typeof PRIZES[number]} prize
 * @param {Stakes} stakes
 */
function prizeSwitch([name, title, label, about], stakes) {
  const field = amountField(label, name, typed(stakes[name] || null, stakes.currency));
  const details = h("fieldset", { class: "prize" }, field, quietText(about));
  /** @param {boolean} on */
  const turn = (on) => Object.assign(details, { hidden: !on, disabled: !on });
  const input = Object.assign(present(field.querySelector("input")), { required: true });
  turn(stakes[name] > 0);
  return [checkbox(title, stakes[name] > 0, (on) => turn(on) && on && input.focus()), details];
}

/**
 * The fields, each of which is shown only while it applies. They must be put in a form.
 * @param {{ stakes: Stakes, cash_box: CashBox }} night
 * @param {Record<string, string>} currencies their names, by code
 * @param {{ amount: HTMLElement, paid: HTMLElement }} [buyIn] Tonight's fields for the first buy-in
 * @param {{ element: HTMLElement, forCurrency: HTMLElement, isChosen: boolean }} [tournament] Tonight's third choice
 */
export function stakesFields({ stakes, cash_box: cashBox }, currencies, buyIn, tournament) {
  /**
   * @param {string} label
   * @param {"chip" | "point_value" | "small_blind" | "big_blind" | "ante"} name
   */
  const amount = (label, name) => amountField(label, name, typed(stakes[name] || null, stakes.currency));
  const options = Object.entries(currencies).map(([code, name]) => [code, code ? `${code}, ${name}` : name]);
  const currency = selectField("Currency", "currency", options, stakes.currency.code);
  const [point, chip] = [amount("A point is worth (optional)", "point_value"), amount("Smallest chip", "chip")];
  point.title = "Each other player in a hand pays its winner this much.";
  const everyBet = tick("Enter every bet, to keep pots and stacks", "every_bet", stakes.entered === "actions");
  const counting = tick("Let the camera count the bets, for pots and stacks", "counts_bets", stakes.counts_bets);
  const worth = Object.entries(cashBox.colours).map(([colour, value]) => [colour, typed(value, stakes.currency)]);
  const colours = colourValues(Object.fromEntries(worth), { camera: true, photo: true });
  const switches = SWITCHES.map(([name, label]) => tick(label, name, stakes[name]));
  const blinds = h("div", { class: "fields" }, amount("Small blind", "small_blind"), amount("Big blind", "big_blind"));
  const cap = selectField("Fixed-limit cap", "raises", CAPS, stakes.raises);
  const betting = h(
    "div",
    { class: "stack" },
    h("div", { class: "fields" }, amount("Ante", "ante"), selectField("Limit", "limit", LIMITS, stakes.limit), cap),
    switches,
  );
  const [summary, chipRow] = [h("summary"), h("div", { class: "fields" })];
  const prizes = PRIZES.map((prize) => prizeSwitch(prize, stakes));
  const way = tournament?.isChosen ? "tournament" : stakes.played_for;
  const ways = radioButtons("played_for", { ...PLAYED_FOR, ...(tournament && TOURNAMENT) }, way);
  const first = h("div", { class: "fields" }, buyIn?.amount, point, currency);
  const rules = h("fieldset", {}, tournament?.element);
  const cashTicks = h("div", { class: "ticks" }, buyIn?.paid, counting, everyBet);
  const element = h(
    "div",
    { class: "stack stakes" },
    h("div", { class: "choices", role: "radiogroup", "aria-label": "What it is played for" }, ways),
    first,
    tournament && rules,
    cashTicks,
    blinds,
    colours.element,
    // A prize is money that people will owe, so one that is on is never out of sight.
    h(
      "details",
      { open: PRIZES.some(([name]) => stakes[name] > 0) },
      summary,
      h("div", { class: "stack" }, prizes, chipRow, betting),
    ),
  );
  element.addEventListener("invalid", () => present(summary.parentElement).setAttribute("open", ""), true);
  let scoresPoints = true;

  /** @param {Game[]} [games] those that will be dealt, if that is known */
  function showWhatApplies(games) {
    if (games) scoresPoints = games.some((game) => !game.limits.length);
    const data = formValues(present(element.closest("form")));
    const [forCash, isTournament] = ["cash", "tournament"].map((way) => data.get("played_for") === way);
    const hasPrize = PRIZES.some(([name]) => data.get(name));
    const [isTyped, isCounted] = ["every_bet", "counts_bets"].map((name) => forCash && data.has(name));
    const hasBets = isTyped || isCounted;
    /** @type {[HTMLElement | undefined, boolean][]} */
    const parts = [
      [buyIn?.amount, forCash],
      [point, !isTournament && (!forCash || scoresPoints || stakes.point_value > 0)],
      [currency, forCash || isTournament || hasPrize || Boolean(data.get("point_value"))],
      [rules, isTournament],
      [cashTicks, forCash || isTournament],
      [everyBet, forCash],
      [counting, forCash],
      [colours.element, isCounted],
      [present(summary.parentElement), !isTournament || PRIZES.some(([name]) => data.has(name))],
      [blinds, hasBets],
      [chip, forCash && !isCounted],
      [betting, hasBets],
      [cap, data.get("limit") === "fixed"],
    ];
    for (const [part, applies] of parts) part?.toggleAttribute("hidden", !applies);
    for (const [n, [name]] of SWITCHES.entries()) switches[n].hidden = !isTyped && name !== "big_blind_ante";
    const home = hasBets ? blinds : chipRow;
    if (chip.parentElement !== home) home.append(chip);
    const currencyHome = isTournament && tournament ? tournament.forCurrency : first;
    if (currency.parentElement !== currencyHome) currencyHome.append(currency);
    rules.disabled = !isTournament;
    summary.textContent = hasBets ? "Prizes, antes and betting rules" : forCash ? "Prizes and chips" : "Prizes";
  }

  /**
   * @param {URLSearchParams} data
   * @returns {SetStakes}
   */
  function read(data) {
    const forCash = data.get("played_for") === "cash";
    const isCounted = forCash && data.has("counts_bets");
    const texts = [...data].filter(([name]) => name in stakes);
    return {
      do: "stakes",
      ...Object.fromEntries(texts),
      ...Object.fromEntries(SWITCHES.map(([name]) => [name, data.has(name)])),
      played_for: data.get("played_for") === "points" ? "points" : "cash", // a tournament's night is for cash
      entered: forCash && data.has("every_bet") ? "actions" : "nothing",
      counts_bets: isCounted,
      colours: isCounted ? colours.typed() : null,
      limit: /** @type {SetStakes["limit"]} */ (data.get("limit") || null),
      raises: data.get("raises") === "4" ? 4 : 3,
    };
  }

  chipRow.append(chip);
  for (const event of ["input", "change"]) element.addEventListener(event, () => showWhatApplies());
  return { element, read, showWhatApplies };
}

/**
 * @param {{ stakes: Stakes, cash_box: CashBox, tables: number[] }} state
 * @param {Game[]} [games] those that will be dealt, if that is known
 */
export async function openStakes(state, games) {
  const { tables } = state;
  const currencies = await ask("/api/currencies", {}, toast);
  if (!currencies) return;
  const fields = stakesFields(state, currencies);
  const content = [fields.element, tables.length > 1 && quietText(`These are table ${TABLE}'s stakes. ${SHARED}`)];
  const form = openForm("Stakes", "Save", content, (data, request) => act(fields.read(data), null, request));
  fields.showWhatApplies(games);
  within(form, ":checked")?.focus();
}
