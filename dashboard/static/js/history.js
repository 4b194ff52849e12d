// Every finished hand of a session, newest first.

import { follow } from "./api.js";
import { face, spoken } from "./cards.js";
import { $, clock, h, show } from "./dom.js";
import { ledgerPanel } from "./ledger.js";

const STATUSES = { ruled: ["Ruled"], "needs-review": ["Needs review", "warn"], "no-showdown": ["No showdown"], void: ["Void"] };

function handRow(hand, gameNames) {
  const [status, tone] = STATUSES[hand.status];
  const board = hand.board.slice(0, 5).map((card) => h("div", { class: "card", role: "img", "aria-label": spoken(card) }, face(card)));
  return h(
    "li",
    {},
    h(
      "a",
      { class: "panel hand-row", href: `/hands/${hand.id}`, "data-key": hand.id },
      h("div", {}, h("strong", {}, `Hand ${hand.number}`), h("p", { class: "quiet" }, clock(hand.time))),
      h("div", { class: "board" }, board),
      h("div", { class: "story" }, h("p", { class: "quiet" }, gameNames[hand.game]), h("p", {}, hand.why || hand.problems[0])),
      h("span", { class: ["pill", tone] }, status),
    ),
  );
}

function sessionOption(session, chosen) {
  const day = new Date(session.started * 1000).toLocaleDateString([], { dateStyle: "medium" });
  const label = `${day}, ${clock(session.started)}${session.closed ? "" : " (open)"}`;
  return h("option", { value: session.id, selected: session.id === chosen }, label);
}

$("session").addEventListener("change", (event) => (location.search = `?session=${event.target.value}`));
follow(`/api/history${location.search}`, (state) => {
  if ($("session").length !== state.sessions.length) show($("session"), state.sessions.map((session) => sessionOption(session, state.session)));
  const rows = state.hands.map((hand) => handRow(hand, state.game_names)).reverse();
  show($("hands"), rows.length ? rows : h("li", { class: "panel quiet" }, "No hand has been booked in this session yet."));
  show($("ledger"), ledgerPanel(state.ledger));
});
