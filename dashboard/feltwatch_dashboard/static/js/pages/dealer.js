// The dealer's screen, for the live table or for amending one hand.

import { amendedMoney, settleByCount } from "../components/amended.js";
import { openBuyIn } from "../components/bank.js";
import { aheadAlert, bettingBar, bettingStory } from "../components/betting.js";
import { withCards } from "../components/cards_in_text.js";
import { controlsFor } from "../components/controls.js";
import { felt } from "../components/felt.js";
import { choiceAlert } from "../components/games.js";
import { phoneRequests, phonesPanel } from "../components/invitation.js";
import { justTypedACard } from "../components/picker.js";
import { seatLayer, seatQuestion } from "../components/places.js";
import { openPlayers } from "../components/players.js";
import { loneHandButton, mispaidAlarm, problemAlerts } from "../components/problems.js";
import { proposedKnockOuts } from "../components/proposed_knock_outs.js";
import { wrongButton } from "../components/saved_case.js";
import { seenBetsPanel, seenPotLine, typedBetting } from "../components/seen_bets.js";
import { fit } from "../components/sides.js";
import { splitSteps } from "../components/split.js";
import { openStakes } from "../components/stakes.js";
import { highHandLine, standingsPanel } from "../components/standings.js";
import { moreMenu, shutMore, toolbar } from "../components/toolbar.js";
import { isTournamentTable, tournamentDesk } from "../components/tournament/desk.js";
import { follow, followPicture, lastSend, post } from "../lib/api.js";
import { BOARD_PLACES, boardSize } from "../lib/boards.js";
import { blindsOf } from "../lib/clock.js";
import {
  $,
  button,
  buttonRow,
  byId,
  closeDialog,
  dated,
  day,
  h,
  openDialog,
  openedDialog,
  present,
  quietText,
  show,
  titledPanel,
  within,
} from "../lib/dom.js";
import { localised, localisedFor, money } from "../lib/money.js";
import { announce } from "../lib/speech.js";

/** @import { CameraStatus, DealerHand, DealerState, Standing } from "../api.d.ts" */
/** @import { DealerControls } from "../components/controls.js" */
/** @import { Children } from "../lib/dom.js" */

const amending = within(document, "main")?.dataset.hand;
/** @type {DealerState} */
let state;
/** @type {DealerControls} */
let controls;
/** @type {CameraStatus["state"][]} */
const CAMERA_FAULTS = ["lost", "no-frames", "frozen", "black", "covered"];
const ANOTHER_DAY = 12 * 3600; // seconds since the last hand
const latest = () => state;

/** @param {string} text */
const drawn = (text) =>
  withCards(
    text,
    state.ledger.map((row) => row.name),
  );
const cameraFails = () => CAMERA_FAULTS.includes(state.camera.state);
const showPlaces = amending ? () => {} : seatLayer($("places"), latest, true);
const resize = () => fit(within(document, ".felt"), 1.1);

const showTournament = amending ? () => {} : tournamentDesk(latest, resize);
const showPhoneRequests = phoneRequests($("phone-requests"));

function openPhones() {
  const panel = h("div");
  phonesPanel(panel);
  openDialog("Phones", panel);
}

function alerts() {
  /**
   * @param {string} text
   * @param {Children} rest
   */
  const banner = (text, ...rest) => h("div", { class: "alert calm" }, h("p", {}, text), rest);
  const lastPlayed = state.last_hand?.time;
  const lone = loneHandButton(state.hand, controls);
  /** @param {string[]} pair */
  const trouble = ([topic, text]) =>
    h(
      "div",
      { class: "alert" },
      h("p", {}, text),
      topic === "moved" && button("Go on as it is", () => post("/api/dismiss", { trouble: "moved" })),
      topic === "set-up" && h("a", { href: "/setup" }, "Look at the camera"),
      topic === "folder" && button("Understood", () => post("/api/dismiss", { trouble: "folder" })),
    );
  return [
    Object.entries(state.troubles).map(trouble),
    !amending &&
      cameraFails() &&
      h("div", { class: "alert" }, h("p", {}, `${state.camera.text}. The hand is safe: tap the cards in meanwhile.`)),
    !amending && choiceAlert(state, controls.setGame),
    !amending && seatQuestion(latest),
    !amending && proposedKnockOuts(state),
    lone && banner("One hand was shown, which may have been a fold.", lone),
    state.amended &&
      h(
        "div",
        { class: "alert calm" },
        amendedMoney(state.amended, state.stakes.currency),
        state.amended.how === "on the tab" && h("a", { href: `/ledger?session=${state.session}` }, "Who pays whom"),
      ),
    aheadAlert(state.hand, controls),
    lastPlayed &&
      Date.now() / 1000 - lastPlayed > ANOTHER_DAY &&
      banner(
        `The night of ${day(lastPlayed)} is still open, so new hands would count towards it.`,
        h("a", { class: "button", href: "/ledger" }, "End that night"),
      ),
  ];
}

/** @param {DealerHand} hand */
function lastHandPanel(hand) {
  return titledPanel(
    `Hand ${hand.number}, just played`,
    h("strong", {}, hand.headline || "Needs review"),
    hand.outcome !== "unclaimed" && quietText(hand.why),
    seenPotLine({ hand, colours: state.cash_box.colours }),
    splitSteps(hand),
    loneHandButton(hand, controls),
    wrongButton(hand),
    h(
      "p",
      {},
      h("a", { href: `/history/${hand.id}` }, "Replay"),
      " · ",
      h("a", { href: `/hands/${hand.id}` }, "Amend it"),
    ),
  );
}

function reviewPanel() {
  const links = state.review.map((hand) =>
    h(
      "li",
      {},
      h("a", { href: `/hands/${hand.id}` }, `Hand ${hand.number}`),
      quietText(drawn(localised(hand.problems[0] ?? "", state.stakes.currency))),
    ),
  );
  return (
    links.length > 0 &&
    titledPanel(
      "Waiting for review",
      !amending && state.review.some((hand) => hand.lacks_bets) && settleByCount(state.session),
      h("ul", { class: "stack" }, links),
    )
  );
}

function evidencePanel() {
  const frames = state.hand.pictures
    .filter(({ slot }) => slot === null)
    .map(({ id, caption }) => {
      const src = `/api/pictures/${id}.jpg`;
      return h(
        "figure",
        {},
        h("a", { href: src }, h("img", { src, alt: caption })),
        h("figcaption", { class: "quiet" }, caption),
      );
    });
  const body = frames.length ? h("div", { class: "frames" }, frames) : quietText("This hand has no pictures.");
  return titledPanel(
    "What the camera saw",
    body,
    h("a", { href: `/history/${state.hand.id}` }, "Replay it step by step"),
  );
}

/** @param {DealerState} next */
function draw(next) {
  state = next;
  controls = controlsFor(state);
  const { hand } = state;
  const stage = hand.closed
    ? `${dated(present(hand.time), Date.now() / 1000)} · finished: a change here also changes ${hand.stakes.tournament ? "the tournament's chips" : "the points and the money"}`
    : hand.street;
  $("game").textContent = hand.game.name;
  $("hand-line").textContent = [
    hand.betting ? localisedFor(hand.betting.name, hand) : hand.stakes.tournament && blindsOf(hand.stakes),
    `Hand ${hand.number}`,
    stage,
    !amending && state.rotation?.standing,
  ]
    .filter(Boolean)
    .join(" · ");
  show($("toolbar"), toolbar(latest, controls, Boolean(amending)));
  show($("more"), moreMenu(state, controls, Boolean(amending)));
  // One thing at a time above the table, so that the cards stay in view. The rest wait beside it.
  const [first, ...rest] = [mispaidAlarm(state), ...problemAlerts(state, controls), ...alerts().flat()].filter(Boolean);
  show($("alerts"), first);
  show($("later"), rest, hand.notes.length > 0 && quietText(drawn(hand.notes.join(" "))));
  const waiting =
    hand.problems.length > 0 && (hand.closed || hand.street === "river")
      ? "No ruling until the question above is settled"
      : undefined;
  show(
    $("table"),
    felt(hand, { controls, notice: state.paused && !amending ? "Paused: the camera is not following" : waiting }),
  );
  show($("betting"), bettingBar(state, controls));
  show($("pots"), splitSteps(hand));
  show($("seen-bets"), seenBetsPanel({ hand, colours: state.cash_box.colours }));
  show($("story"), bettingStory(hand));
  showTournament();
  resize();
  showPlaces();
  showPhoneRequests(state);
  show($("last-hand"), state.last_hand && lastHandPanel(state.last_hand));
  show($("review"), reviewPanel());
  const inTournament = !amending && isTournamentTable(state);
  const buyIn = () =>
    !inTournament &&
    state.stakes.played_for === "cash" &&
    button(state.ledger.some((row) => row.bought) ? "Rebuy" : "Buy in", () => openBuyIn(state), { class: "rebuy" });
  const night = [
    buttonRow(
      buyIn(),
      button("Players", () => openPlayers(latest)),
      !inTournament && button("Stakes", () => openStakes(state, state.rotation ? undefined : [hand.game])),
    ),
    h(
      "p",
      { class: "links quiet" },
      button("Phones", openPhones),
      h("a", { href: "/ledger" }, inTournament ? "Entries" : "End the night"),
    ),
  ];
  const inPlay =
    state.ledger.some((row) => row.holds_chips) &&
    quietText(`${money(state.cash_box.in_play, state.stakes.currency)} in play`);
  /** @param {Standing} row beside a running tournament, only those who have played the other game */
  const isListed = (row) =>
    state.tournament?.status !== "running" ||
    !row.staked ||
    row.bought ||
    state.seats.some((seat) => seat.player === row.player);
  const settling = h("a", { href: `/ledger?session=${state.session}` }, "Who pays whom");
  show(
    $("ledger"),
    inTournament
      ? h("section", { class: "panel stack" }, night)
      : standingsPanel(
          { ...state, ledger: state.ledger.filter(isListed) },
          inPlay,
          highHandLine(state),
          amending ? settling : night,
        ),
  );
  if (amending) return show($("evidence"), evidencePanel());
  show($("rebuy"), buyIn());
  $("camera").hidden = state.camera.state === "none";
  $("camera-status").textContent = state.camera.text;
  $("camera-status").classList.toggle("trouble", cameraFails());
  announce(state.last_hand ?? hand);
}

// Each key waits for the one before it, so that a quick "call, call, fold" is three players' actions.
let keys = Promise.resolve();

/** @param {string} key */
function press(key) {
  keys = keys.then(lastSend).then(() => {
    if (!openedDialog()) within(document, `main [aria-keyshortcuts~="${key}"]`)?.click();
  });
}

addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^\d$/.test(event.key) && justTypedACard()) return;
  const dialog = openedDialog();
  const game = /^[1-9]$/.test(event.key) && state.games[Number(event.key) - 1];
  // While bets are being entered, a digit is more likely part of an amount.
  if (game && (dialog ? dialog.dataset.chooses === "game" : !typedBetting(state.hand)?.actions.length)) {
    closeDialog();
    controls.setGame(game);
  } else if (!dialog && /^[a-z]$/i.test(event.key)) {
    event.preventDefault(); // or the letter lands in the field that it opens
    const unfinished = state.hand.boards.findIndex((_, n) => boardSize(state.hand, n) < 5);
    if (event.key.toUpperCase() === "C") controls.addCard(BOARD_PLACES[Math.max(0, unfinished)]);
    else press(event.key.toUpperCase());
  }
});

document.body.addEventListener("click", shutMore);
addEventListener("keydown", shutMore);
addEventListener("resize", resize);
if (amending) follow("/api/hands/:hand/state", draw, { hand: amending });
else {
  follow("/api/state", draw);
  followPicture(byId("camera-picture", HTMLImageElement), "/api/setup/picture.jpg?small", 300, (shown) => {
    $("places").hidden = !shown;
  });
}
