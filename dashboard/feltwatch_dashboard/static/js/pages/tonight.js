// Tonight: the one screen that starts a night, filled in with the last one's answers.

import { confirmCamera, followCamera, showCameraStatus } from "../components/camera_choice.js";
import { amountField, formValues, tick } from "../components/forms.js";
import { aboutGame } from "../components/games.js";
import { phonesPanel } from "../components/invitation.js";
import { MOST_SEATS } from "../components/players.js";
import { stakesFields } from "../components/stakes.js";
import { switchesOf } from "../components/switches.js";
import { tournamentFields } from "../components/tournament/rules_fields.js";
import { whoCame } from "../components/who_came.js";
import { act, ask, follow, requestId } from "../lib/api.js";
import { $, byId, checkbox, h, hideToast, present, show, TABLE_ROOT, toast, within } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";

/** @import { DealerState, HouseRules } from "../api.d.ts" */

const form = byId("night", HTMLFormElement);
const gameChoice = byId("game", HTMLSelectElement);
const request = requestId();
const [regulars, currencies, shelf] = await Promise.all([
  ask("/api/regulars", {}, toast),
  ask("/api/currencies", {}, toast),
  ask("/api/tournament/saved", {}, toast),
]);
const names = whoCame($("who"), regulars ?? [], summarise);
/** @type {DealerState} */
let state;
/** @type {HouseRules} */
let rules;
/** @type {ReturnType<typeof stakesFields>} */
let stakes;
/** @type {ReturnType<typeof tournamentFields> | null} */
let tournament = null;
let shownGame = "";
let isGamePicked = false;
let summaries = 0;

// The games that will be dealt: the one chosen, or all of a rotation.
const games = () =>
  state.games.filter(({ key }) => (gameChoice.value ? [gameChoice.value] : state.rotation?.games)?.includes(key));
const isForCash = () => formValues(form).get("played_for") === "cash";
const isTournament = () => formValues(form).get("played_for") === "tournament";
const buyIn = () => (isForCash() ? (formValues(form).get("buy_in") ?? "").trim() : "");

/** @param {number} players */
async function buyInText(players) {
  const values = { currency: formValues(form).get("currency") ?? "", amount: buyIn() };
  const sum = values.amount ? await ask("/api/sum", values) : null;
  const amount = sum?.amounts[0];
  if (!amount) return isForCash() && !values.amount ? ", with no buy-in yet" : "";
  const [each, total] = [amount, amount * players].map((value) => money(value, sum.currency));
  return `, ${each} each: ${total} ${formValues(form).has("paid") ? "in the cash box" : "on their tabs"}`;
}

async function summarise() {
  const [mine, count] = [++summaries, names().length];
  if (isTournament()) return tournament?.refresh();
  const waiting = count > MOST_SEATS ? ` ${count - MOST_SEATS} will wait for a seat, or for a second table.` : "";
  const text = count ? `${count} ${count > 1 ? "players" : "player"}${await buyInText(count)}.${waiting}` : "";
  if (mine === summaries) $("summary").textContent = text;
}

function showSwitches() {
  const switches = new Map(
    games().flatMap((game) => switchesOf(game, !(isForCash() || isTournament()) || !game.limits.length)),
  );
  show(
    $("switches"),
    [...switches].map(([name, label]) => checkbox(label, rules[name], (on) => Object.assign(rules, { [name]: on }))),
  );
  stakes.showWhatApplies(games());
}

// What another screen has changed since is shown here too, or starting would put the old game back.
function showGame() {
  const { games, rotation, hand } = state;
  const table = JSON.stringify([games, rotation?.games, hand.game.key, hand.rules]);
  if (table === shownGame) return;
  shownGame = table;
  const rotating = rotation?.games.map((key) => games.find((game) => game.key === key)?.name).join(", ");
  show(
    gameChoice,
    rotating && h("option", { value: "" }, `In turn: ${rotating}`),
    games.map((game) => h("option", { value: game.key }, `${game.name} (${aboutGame(game)})`)),
  );
  isGamePicked = false;
  suggestGame();
  rules = { ...hand.rules };
  showSwitches();
  summarise();
}

// A first tournament is of Hold'em, and so is one whose game would have no betting, unless the host picks the game.
function suggestGame() {
  if (isGamePicked) return;
  gameChoice.value = state.rotation ? "" : state.hand.game.key;
  if (isTournament() && (!shelf?.last || games().every((game) => !game.limits.length))) gameChoice.value = "holdem";
}

function offerTournament() {
  if (!shelf || state.tournament?.status === "running") return undefined;
  const forCurrency = h("div", { class: "beside" });
  const setting = {
    players: () => names().length,
    currency: () => formValues(form).get("currency") ?? "",
    games,
    onUpdate: () => isTournament() && show($("summary"), tournament?.fieldLine(formValues(form).has("paid"))),
  };
  tournament = tournamentFields(shelf, setting, forCurrency);
  return { element: tournament.element, forCurrency, isChosen: shelf.was_last_night && state.tables.length < 2 };
}

function showStakes() {
  const usual = typed(state.cash_box.usual_buy_in, state.stakes.currency);
  const inCash = state.ledger.every((row) => row.pays_cash);
  const firstBuyIn = { amount: amountField("Buy-in", "buy_in", usual), paid: tick("Paid in cash now", "paid", inCash) };
  stakes = stakesFields(state, currencies ?? {}, firstBuyIn, offerTournament());
  show($("stakes"), stakes.element);
  form.hidden = false;
}

form.addEventListener("input", summarise);
form.addEventListener("change", summarise);
gameChoice.addEventListener("change", () => {
  isGamePicked = true;
  showSwitches();
});
$("stakes").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "played_for") suggestGame();
  showSwitches();
});
form.addEventListener("keydown", (event) => {
  // Enter after an amount would otherwise buy in everyone who was here last time.
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  hideToast();
  if ((isTournament() || state.camera.state === "none") && names().length < 2) {
    present(within($("who"), "input[list]")).focus();
    return toast(`Add at least two players${isTournament() ? "" : ", or choose a camera"}.`);
  }
  const tournamentRules = isTournament() ? await tournament?.read() : null;
  if (isTournament() && !tournamentRules) return;
  const data = formValues(form);
  const night = { stakes: stakes.read(data), game: gameChoice.value || null, rules, names: names() };
  const entry = { buy_in: buyIn(), paid: data.has("paid"), tournament: tournamentRules && { rules: tournamentRules } };
  const started = await act({ do: "start-night", ...night, ...entry }, null, request);
  if (started && (await confirmCamera())) location.assign(`${TABLE_ROOT}/`);
});

follow("/api/state", (next) => {
  state = next;
  if (!stakes) showStakes();
  showGame();
  showCameraStatus(state);
});
followCamera();
phonesPanel($("phones"));
