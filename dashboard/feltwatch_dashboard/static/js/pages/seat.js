// A player's own phone: their hole cards, their turn, how they set their last deal, and what they owe.

import { followDeal, syncHoleCards } from "../components/own_cards.js";
import { followOwnMoney } from "../components/own_money.js";
import { ownTournament } from "../components/own_tournament.js";
import { ownTurn } from "../components/own_turn.js";
import { placeText, STRENGTH, splitRow } from "../components/ranked_split.js";
import { leave, poll, submit, VIEWERS_POLL_MS } from "../lib/api.js";
import { followClock } from "../lib/clock.js";
import { $, h, quietText, show } from "../lib/dom.js";
import { stayAwake, whyNoAnswer } from "../lib/paired.js";

/** @import { Game, SeatState } from "../api.d.ts" */
/** @import { Refused } from "../lib/api.js" */

const RANKED = ["2omaha", "3omaha", "222"]; // the games whose splits can be ranked
let drawnTurn = "";
let ranked = "";
let [player, isInTournament, isSeated] = [0, false, false];
const tick = followClock((reading, tournament) => {
  const { above, below } = ownTournament(reading, tournament, player);
  show($("own-clock"), above);
  show($("own-figures"), below);
});

/** @param {{ deal: string, number: number, game: Game | null, cards: string[] } | null} last */
async function drawSplit(last) {
  const deal = last?.game && RANKED.includes(last.game.key) && last.cards.length === last.game.dealt ? last.deal : "";
  if (deal === ranked) return;
  ranked = deal;
  show($("split"));
  const splits = last && deal && (await submit("/seat/split", {}, { cards: last.cards.join(" ") }));
  if (!splits || ranked !== deal) return;
  show(
    $("split"),
    h(
      "section",
      { class: "panel stack", "aria-label": "Your split" },
      h("h2", {}, `Hand ${last.number}`),
      h("p", {}, "Your split was ", h("b", {}, placeText(splits)), "."),
      h(
        "ol",
        {},
        splitRow(splits.given, true, "Yours"),
        splits.given.place > 1 && splitRow(splits.best[0], false, "Best"),
      ),
      quietText(STRENGTH),
    ),
  );
}

/** @param {SeatState} state */
function draw(state) {
  const tournament = state.tournament?.status === "cancelled" ? null : state.tournament;
  [player, isSeated] = [state.player, true];
  isInTournament = tournament?.status === "running" && tournament.seats.some((own) => own.player === player);
  const isOut = !state.has_seat && Boolean(tournament?.finishes.some((own) => own.player === player));
  if (!tournament) for (const id of ["own-clock", "own-figures"]) show($(id));
  tick(tournament);
  for (const id of ["own-seat", "turn", "hand-line"]) $(id).hidden = isOut;
  $("no-seat").hidden = true;
  show($("name"), state.name);
  $("hand-line").textContent = `${state.game.name} · Hand ${state.number}`;
  drawSplit(followDeal(state));
  // Drawn again only if it differs, or a half-typed amount would be lost.
  const turn = JSON.stringify([
    state.number,
    state.actions,
    state.turn,
    state.chips,
    state.pot,
    state.pot_is_about,
    state.notice,
    state.choices,
  ]);
  if (turn === drawnTurn) return;
  drawnTurn = turn;
  show($("turn"), ownTurn(state));
  $("turn").classList.toggle("yours", Boolean(state.turn));
}

/**
 * @param {boolean} answered
 * @param {Refused} [refusal]
 */
function onAnswer(answered, refusal) {
  $("silence").hidden = answered || Boolean(refusal);
  if (!$("silence").hidden) show($("why-silent"), `The laptop is not answering. ${whyNoAnswer()}`);
  if (answered) syncHoleCards();
  // 403 means that the host has forgotten this phone, and 409 that its player has no seat. Reloading stops the camera.
  if (refusal?.status === 403 || (refusal?.status === 409 && isSeated)) leave();
  else if (refusal?.status === 409) $("no-seat").hidden = false;
}

stayAwake();
followOwnMoney($("own-money"), () => isInTournament);
poll("/seat/state", {}, draw, onAnswer, VIEWERS_POLL_MS);
