// Finished hands, newest first, and the filters that find one.

import { follow } from "./api.js";
import { face, spoken } from "./cards.js";
import { $, clock, day, h, show } from "./dom.js";
import { ledgerPanel, sessionLabel } from "./ledger.js";
import { tick } from "./money.js";

const STATUSES = { ruled: ["Ruled"], "needs-review": ["Needs review", "warn"], "no-showdown": ["No showdown"], void: ["Void"] };
const asked = new URLSearchParams(location.search);
const everySession = asked.get("session") === "all";

function handRow(hand, gameNames) {
  const [status, tone] = STATUSES[hand.status];
  const board = hand.board.slice(0, 5).map((card) => h("div", { class: "card", role: "img", "aria-label": spoken(card) }, face(card)));
  const pills = [hand.flagged > 0 && h("span", { class: "pill gold" }, "Flagged"), hand.corrected > 0 && h("span", { class: "pill low" }, "Corrected"), h("span", { class: ["pill", tone] }, status)];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "panel hand-row", href: `/history/${hand.id}`, "data-key": hand.id },
      h("div", {}, h("strong", {}, `Hand ${hand.number}`), h("p", { class: "quiet" }, everySession ? day(hand.time) : clock(hand.time))),
      h("div", { class: "board" }, board),
      h("div", { class: "story" }, h("p", { class: "quiet" }, gameNames[hand.game], hand.second_board && ", two boards"), h("p", {}, hand.why || hand.problems[0])),
      h("div", { class: "buttons" }, pills),
    ),
  );
}

function filters(state) {
  const choice = (label, name, options, chosen = asked.get(name) ?? "") =>
    h("select", { name, "aria-label": label }, options.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, text)));
  return [
    choice("Session", "session", [...state.sessions.map((session) => [session.id, sessionLabel(session)]), ["all", "Every session"]], everySession ? "all" : state.session),
    choice("Player", "player", [["", "Any player"], ...state.players]),
    choice("Game", "game", [["", "Any game"], ...Object.entries(state.game_names)]),
    tick("Flagged", "flagged", asked.has("flagged"), 1),
    tick("Corrected", "corrected", asked.has("corrected"), 1),
  ];
}

$("filters").addEventListener("change", () => (location.search = new URLSearchParams([...new FormData($("filters"))].filter(([, value]) => value))));

follow(`/api/history${location.search}`, (state) => {
  if (!$("filters").length) show($("filters"), filters(state));
  const filtered = [...asked.keys()].some((name) => name !== "session");
  const rows = state.hands.map((hand) => handRow(hand, state.game_names));
  show($("hands"), rows.length ? rows : h("li", { class: "panel quiet" }, filtered ? "No hand matches." : "No hand has been booked in this session yet."));
  show($("older"), state.more && h("a", { href: `?${new URLSearchParams({ ...Object.fromEntries(asked), before: state.hands.at(-1).id })}` }, "Older hands"));
  Object.assign($("report"), { href: `/api/sessions/${state.session}/report.html`, hidden: everySession });
  show($("ledger"), !everySession && ledgerPanel(state, h("a", { href: `/ledger?session=${state.session}` }, "The whole ledger")));
});
