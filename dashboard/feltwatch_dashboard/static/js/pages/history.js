// Finished hands, and the filters that find one.

import { faceUpCard, inlineCard } from "../components/cards.js";
import { clipButton } from "../components/clip.js";
import { formValues, tick } from "../components/forms.js";
import { sessionChoices, standingsPanel } from "../components/standings.js";
import { follow } from "../lib/api.js";
import { $, buttonRow, byId, clock, day, h, quietText, show, TABLE_ROOT } from "../lib/dom.js";
import { localised } from "../lib/money.js";

/** @import { FoundHand, HistoryView } from "../api.d.ts" */

/** @type {Record<FoundHand["status"], string[]>} */
const STATUSES = {
  live: ["Being played"],
  ruled: ["Ruled"],
  "needs-review": ["Needs review", "warn"],
  "no-showdown": ["No showdown"],
  void: ["Void"],
};
const asked = new URLSearchParams(location.search);
const everySession = asked.get("session") === "all";

/**
 * @param {FoundHand} hand
 * @param {Record<string, string>} gameNames
 */
function handRow(hand, gameNames) {
  const [status, tone] = STATUSES[hand.status];
  const board = hand.board.slice(0, 5).map(faceUpCard);
  const winners = [...hand.high, ...hand.low];
  const tabled = Object.entries(hand.shown).map(([seat, cards]) =>
    h(
      "li",
      { class: winners.includes(seat) && "won" },
      h("bdi", {}, hand.players[seat] ?? seat),
      cards.map(inlineCard),
    ),
  );
  const pills = [
    hand.table && h("span", { class: "pill" }, `Table ${hand.table}`),
    hand.pot && h("b", { class: "pot-size" }, localised(hand.pot)),
    hand.mispaid && h("span", { class: "pill warn" }, "Pot went to a loser"),
    hand.flagged && h("span", { class: "pill gold" }, "Flagged"),
    hand.corrected && h("span", { class: "pill low" }, "Corrected"),
    h("span", { class: ["pill", tone] }, status),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "panel hand-row", href: `/history/${hand.id}`, "data-key": hand.id },
      h("div", {}, h("strong", {}, `Hand ${hand.number}`), quietText(everySession ? day(hand.time) : clock(hand.time))),
      h("div", { class: "board" }, board),
      h(
        "div",
        { class: "story" },
        quietText(
          gameNames[hand.game] ?? hand.game,
          hand.second_board && `, ${hand.third_board ? "three" : "two"} boards`,
        ),
        h("p", {}, hand.why || localised(hand.problems[0] ?? "", null, Object.values(hand.players))),
        tabled.length > 0 && h("ul", { class: "tabled" }, tabled),
        hand.renamed.length > 0 && quietText(hand.renamed.join(" ")),
      ),
      buttonRow(pills),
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
      "Session",
      "session",
      [...sessionChoices(state.sessions).map(({ id, label }) => [id, label]), ["all", "Every session"]],
      everySession ? "all" : String(state.session),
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
function draw(state) {
  if (!form.length) show(form, filters(state));
  const filtered = [...asked.keys()].some((name) => !["session", "sort"].includes(name));
  const rows = state.hands.map((hand) => handRow(hand, state.game_names));
  show(
    $("hands"),
    rows.length
      ? rows
      : h(
          "li",
          { class: "panel quiet" },
          filtered ? "No hand matches." : "No hand has been booked in this session yet.",
        ),
  );
  show(
    $("older"),
    state.more &&
      h(
        "a",
        {
          href: `?${new URLSearchParams({ ...Object.fromEntries(asked), skip: String(Number(asked.get("skip")) + state.hands.length) })}`,
        },
        "More hands",
      ),
  );
  const report = `${TABLE_ROOT}/api/sessions/${state.session}/report.html`;
  $("reports").hidden = everySession;
  $("report").setAttribute("href", report);
  $("whole-report").setAttribute("href", `${report}?cards=all`);
  show(
    $("ledger"),
    !everySession && standingsPanel(state, h("a", { href: `/ledger?session=${state.session}` }, "The whole ledger")),
  );
}

follow("/api/history", draw, asked);
