// Every finished hand of a session, newest first.

import { follow } from "./api.js";
import { face, spoken } from "./cards.js";
import { $, clock, h, show } from "./dom.js";
import { ledgerPanel, showSessions } from "./ledger.js";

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
      h("div", { class: "story" }, h("p", { class: "quiet" }, gameNames[hand.game], hand.second_board && ", two boards"), h("p", {}, hand.why || hand.problems[0])),
      h("span", { class: ["pill", tone] }, status),
    ),
  );
}

follow(`/api/history${location.search}`, (state) => {
  showSessions(state);
  const rows = state.hands.map((hand) => handRow(hand, state.game_names)).reverse();
  show($("hands"), rows.length ? rows : h("li", { class: "panel quiet" }, "No hand has been booked in this session yet."));
  show($("ledger"), ledgerPanel(state, h("a", { href: `/ledger?session=${state.session}` }, "The whole ledger")));
});
