// Finished hands, and the filters that find one.

import { faceUpCard, inlineCard } from "../components/cards.js";
import { withCards } from "../components/cards_in_text.js";
import { clipButton } from "../components/clip.js";
import { formValues, tick } from "../components/forms.js";
import { sessionChoices } from "../components/standings.js";
import { follow } from "../lib/api.js";
import { $, byId, clock, day, h, quietText, show, TABLE_ROOT } from "../lib/dom.js";
import { localised } from "../lib/money.js";

/** @import { FoundHand, HistoryView } from "../api.d.ts" */

const MOST_SHOWN = 3; // hands in a row of the list. With more than that, it has only the winners'
const asked = new URLSearchParams(location.search);
const everyNight = asked.get("session") === "all";
const isFiltered = [...asked.keys()].some((name) => !["session", "sort"].includes(name));

/** @param {FoundHand} hand */
function shownHands({ shown, players, high, low }) {
  const [all, winners] = [Object.entries(shown), [...high, ...low]];
  const listed = all.filter(([seat]) => all.length <= MOST_SHOWN || winners.includes(seat));
  const rows = listed.map(([seat, cards]) =>
    h("li", { class: winners.includes(seat) && "won" }, h("bdi", {}, players[seat] ?? seat), cards.map(inlineCard)),
  );
  const count = listed.length < all.length && h("li", {}, `${all.length} hands were shown`);
  return all.length > 0 && h("ul", { class: "tabled" }, rows, count);
}

/**
 * @param {FoundHand} hand
 * @param {Record<string, string>} gameNames
 */
function handRow(hand, gameNames) {
  const names = Object.values(hand.players);
  const boards = hand.second_board ? `, ${hand.third_board ? "three" : "two"} boards` : "";
  const about = [
    h("span", {}, (gameNames[hand.game] ?? hand.game) + boards),
    hand.tournament_level && h("span", {}, `Tournament, level ${hand.tournament_level}`),
    hand.table && h("span", {}, `Table ${hand.table}`),
    hand.pot && h("span", {}, "Pot ", h("b", { class: "pot-size" }, localised(hand.pot))),
    hand.status === "needs-review" && h("span", { class: "pill warn" }, "Needs an answer"),
    hand.mispaid && h("span", { class: "pill warn" }, "Pot went to a loser"),
    hand.flagged && h("span", { class: "pill" }, "Flagged"),
    hand.corrected && h("span", { class: "pill" }, "Corrected"),
  ];
  return h(
    "li",
    { class: "panel" },
    h(
      "a",
      { class: "hand-row", href: `/history/${hand.id}`, "data-key": hand.id },
      h("div", {}, h("strong", {}, `Hand ${hand.number}`), quietText(everyNight ? day(hand.time) : clock(hand.time))),
      h(
        "div",
        { class: "story" },
        h("p", { class: "about" }, about),
        h("p", {}, withCards(hand.why || localised(hand.problems[0] ?? "", null, names), names)),
        shownHands(hand),
        hand.renamed.length > 0 && quietText(hand.renamed.join(" ")),
      ),
      h("div", { class: "dealt" }, hand.board.slice(0, 5).map(faceUpCard)),
    ),
    hand.has_clip && clipButton(hand),
  );
}

/** @param {HistoryView} state */
function filters(state) {
  /**
   * @param {string} label
   * @param {string} name
   * @param {(string | number)[][]} options
   */
  const choice = (label, name, options, chosen = asked.get(name)) =>
    h(
      "select",
      { name, "aria-label": label },
      options.map(([value, text]) => h("option", { value, selected: String(value) === (chosen ?? "") }, text)),
    );
  return [
    choice(
      "Night",
      "session",
      [...sessionChoices(state.sessions).map(({ id, label }) => [id, label]), ["all", "Every night"]],
      everyNight ? "all" : String(state.session),
    ),
    choice("Player", "player", [
      ["", "Any player"],
      ...state.players.map(({ player, name, formerly }) => [
        player,
        formerly.length ? `${name}, was ${formerly.join(", ")}` : name,
      ]),
    ]),
    choice("Game", "game", [["", "Any game"], ...Object.entries(state.game_names)]),
    choice("Order", "sort", [
      ["", "Newest first"],
      ["pot", "Biggest pot first"],
    ]),
    tick("Flagged", "flagged", asked.has("flagged"), 1),
    tick("Corrected", "corrected", asked.has("corrected"), 1),
  ];
}

const form = byId("filters", HTMLFormElement);
form.addEventListener("change", () => {
  location.search = String(new URLSearchParams([...formValues(form)].filter(([, value]) => value)));
});

/** @param {HistoryView} state */
function whyNoHands({ sessions }) {
  if (isFiltered) return "No hand matches.";
  if (everyNight || sessions.length < 2) return "No hands yet. Each one will be here as soon as it is finished.";
  return ["This night has no hands. ", h("a", { href: "?session=all" }, "See every night's hands.")];
}

/** @param {HistoryView} state */
function draw(state) {
  const hasHands = state.hands.length > 0;
  if (!form.length && (hasHands || isFiltered || state.sessions.length > 1)) show(form, filters(state));
  show(
    $("hands"),
    state.hands.map((hand) => handRow(hand, state.game_names)),
  );
  const skip = String(Number(asked.get("skip")) + state.hands.length);
  show(
    $("after"),
    !hasHands && h("p", { class: "no-hands" }, whyNoHands(state)),
    state.more && h("a", { href: `?${new URLSearchParams({ ...Object.fromEntries(asked), skip })}` }, "More hands"),
  );
  const report = `${TABLE_ROOT}/api/sessions/${state.session}/report.html`;
  for (const id of ["report", "for-a-dispute"]) $(id).hidden = everyNight || !hasHands;
  $("report").setAttribute("href", report);
  $("whole-report").setAttribute("href", `${report}?cards=all`);
}

follow("/api/history", draw, asked);
