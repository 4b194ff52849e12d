// The dealer's screen, for the live table or for amending one hand.

import { follow, followPicture, post, settled } from "./api.js";
import { openBuyIn } from "./bank.js";
import { aheadAlert, bettingBar, bettingStory } from "./betting.js";
import { openCalculator } from "./calculator.js";
import { controlsFor } from "./controls.js";
import { $, button, checkbox, clock, closeDialog, h, show } from "./dom.js";
import { smallInvitation } from "./invitation.js";
import { ledgerPanel } from "./ledger.js";
import { money } from "./money.js";
import { justTypedACard } from "./picker.js";
import { overlaySwitch } from "./overlay_switch.js";
import { openPlayers } from "./players.js";
import { loneHandButton, problemAlerts } from "./problems.js";
import { announce, speechSwitch } from "./speech.js";
import { openSplit, splitSteps } from "./split.js";
import { openStakes } from "./stakes.js";
import { felt } from "./table.js";

const amending = document.querySelector("main").dataset.hand;
let state;
let controls;
const latest = () => state;

function toolbar() {
  const { hand } = state;
  const live = hand.id && !hand.closed;
  const pause = () => post("/api/pause", { paused: !state.paused });
  return [
    button("Game", controls.chooseGame, { key: "G" }),
    button("Award", controls.award, { key: "A" }),
    !hand.closed && button("Book", () => controls.send({ do: "book" }), { key: "B", disabled: !live }),
    button("Undo", controls.undo, { key: "U", disabled: !controls.canUndo }),
    button("Void", () => controls.send({ do: "void" }), { key: "V", disabled: !hand.id || hand.status === "void" }),
    !hand.closed && button("Fault", controls.flagFault, { key: "F", disabled: !live }),
    !amending && button(state.paused ? "Resume" : "Pause", pause, { key: "P", "data-key": "pause", "aria-pressed": String(state.paused) }),
  ];
}

const canSplit = (hand) => !hand.for_points && hand.stakes.depth !== "buy-ins" && hand.status !== "void";

const flagLabel = ({ flagged, number }) => (flagged ? `Hand ${number} is flagged` : `Flag hand ${number} for later`);
const cameraFails = () => ["lost", "no-frames", "frozen", "black", "covered"].includes(state.camera.state);

function extras() {
  const { hand } = state;
  const justSwept = !hand.id && state.last_hand && canSplit(state.last_hand) && !state.last_hand.betting && state.last_hand;
  const boards = (label, how, key) => button(label, () => controls.send({ do: "boards", how }), { key });
  const download = (kind) => h("a", { href: `/api/hands/${hand.id}.${kind}`, download: true }, `Download as ${kind.toUpperCase()}`);
  return [
    (justSwept || canSplit(hand)) && button(justSwept ? "Split the last pot" : "Split this pot", () => openSplit(justSwept || hand), { key: "S" }),
    button("What is pot?", openCalculator, { key: "W" }),
    hand.boards.length > 1
      ? button("Second board…", controls.changeBoards)
      : hand.game.limits.length > 0 && [boards("Run it twice", "twice", "T"), boards("Double board", "double", "D")],
    controls.flagTarget && button(flagLabel(controls.flagTarget), controls.flag, { key: "L", "data-key": "flag", "aria-pressed": String(controls.flagTarget.flagged) }),
    !amending && overlaySwitch(state.stream),
    amending && hand.closed && [download("json"), state.no_phh ? hand.betting && h("span", { class: "quiet" }, `No PHH: ${state.no_phh}.`) : download("phh")],
  ];
}

function alerts() {
  const banner = (text, ...rest) => h("div", { class: "alert calm" }, h("p", {}, text), rest);
  const lone = loneHandButton(state.hand, controls);
  const trouble = ([topic, text]) => h("div", { class: "alert" }, h("p", {}, text), topic === "moved" && button("The zones are right", () => post("/api/dismiss", { trouble: topic })));
  return [
    Object.entries(state.troubles).map(trouble),
    !amending && cameraFails() && h("div", { class: "alert" }, h("p", {}, `${state.camera.text}. The hand is safe: tap the cards in meanwhile.`)),
    !amending && state.overfull && banner(`${state.overfull}. Sit out those who are not playing.`),
    lone && banner("One hand was shown, which may have been a fold.", lone),
    aheadAlert(state.hand, controls),
    problemAlerts(state, controls),
  ];
}

function lastHandPanel(hand) {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, `Hand ${hand.number}, booked`),
    h("strong", {}, hand.headline || "Needs review"),
    hand.why !== `${hand.headline}.` && h("p", { class: "quiet" }, hand.why),
    splitSteps(hand),
    loneHandButton(hand, controls),
    h("p", {}, h("a", { href: `/history/${hand.id}` }, "Replay"), " · ", h("a", { href: `/hands/${hand.id}` }, "See or amend it")),
  );
}

function reviewPanel() {
  const links = state.review.map((hand) =>
    h("li", {}, h("a", { href: `/hands/${hand.id}` }, `Hand ${hand.number}`), h("p", { class: "quiet" }, hand.problems[0])),
  );
  return links.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Waiting for review"), h("ul", { class: "stack" }, links));
}

function houseBetting({ stakes, betting }) {
  const write = (amount) => money(amount, stakes.currency);
  const parts = [
    `Smallest chip ${write(stakes.chip)}`,
    stakes.ante > 0 && `${write(stakes.ante)} ante from ${stakes.big_blind_ante ? "the big blind" : "all"}`,
    betting.name.startsWith("Fixed") && `a bet and ${stakes.raises} raises`,
    stakes.straddle && "straddles allowed",
    stakes.small_blind_as_big && "the small blind counts as a big one",
    stakes.antes_out && "antes left out of the first pot raise",
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}

function rulesPanel() {
  const { rules, game } = state.hand;
  const rule = (label, name) =>
    checkbox(label, rules[name], async (on, box) => {
      if (!(await controls.send({ do: "rule", rule: name, on }))) box.checked = !on;
    });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, state.hand.closed ? "This hand's rules" : "House rules"),
    game.cuts.length > 0 && [rule("Mystery swap on the turn", "turn_swap"), rule("Mystery swap on the river", "river_swap")],
    state.hand.for_points && (game.has_low ? h("p", { class: "quiet" }, "The point is split like a pot.") : rule("Tied winners take a point each", "point_each")),
    state.hand.betting && h("p", { class: "quiet" }, houseBetting(state.hand)),
    !amending && speechSwitch(),
  );
}

function evidencePanel() {
  const frames = state.hand.pictures.filter(({ slot }) => slot === null).map(({ id, caption }) => {
    const src = `/api/pictures/${id}.jpg`;
    return h("figure", {}, h("a", { href: src }, h("img", { src, alt: caption })), h("figcaption", { class: "quiet" }, caption));
  });
  const body = frames.length ? h("div", { class: "frames" }, frames) : h("p", { class: "quiet" }, "This hand has no pictures.");
  return h("section", { class: "panel stack" }, h("h2", {}, "What the camera saw"), body, h("a", { href: `/history/${state.hand.id}` }, "Replay it step by step"));
}

function draw(next) {
  state = next;
  controls = controlsFor(state);
  const { hand } = state;
  const stage = hand.closed ? `${clock(hand.time)} · booked: changes here follow through to the ledger` : hand.street;
  $("game").textContent = hand.game.name;
  $("hand-line").textContent = [hand.betting?.name, `Hand ${hand.number}`, stage].filter(Boolean).join(" · ");
  show($("toolbar"), toolbar());
  show($("alerts"), alerts());
  const waiting = hand.problems.length > 0 && (hand.closed || hand.street === "river") ? "No ruling until the question above is settled" : undefined;
  show($("table"), felt(hand, { controls, notice: state.paused && !amending ? "Paused: the camera is not following" : waiting }));
  show($("betting"), bettingBar(state, controls), splitSteps(hand));
  show($("extras"), extras());
  show($("story"), bettingStory(hand));
  show($("last-hand"), state.last_hand && lastHandPanel(state.last_hand));
  show($("review"), reviewPanel());
  const session = [
    button("Players", () => openPlayers(latest)),
    button("Stakes", () => openStakes(state.stakes)),
    state.stakes.depth !== "points" && button("Buy in", () => openBuyIn(state)),
    h("a", { href: "/ledger" }, "Settle up and close the session"),
  ];
  show($("ledger"), ledgerPanel(state, !amending && h("div", { class: "buttons" }, session)));
  show($("rules"), rulesPanel());
  if (amending) return show($("evidence"), evidencePanel());
  $("camera-status").textContent = state.camera.text;
  $("camera-status").classList.toggle("trouble", cameraFails());
  announce(state.last_hand ?? hand);
}

// Each key waits for the one before it, so that a quick "call, call, fold" is three players' actions.
let keys = Promise.resolve();
function press(key) {
  const find = () => !document.querySelector("dialog[open]") && document.querySelector(`main [aria-keyshortcuts="${key}"]`);
  keys = keys.then(settled).then(() => find() && find().click());
}

addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^\d$/.test(event.key) && justTypedACard()) return;
  const dialog = document.querySelector("dialog[open]");
  const game = /^[1-9]$/.test(event.key) && state.games[event.key - 1];
  // While bets are being entered, a digit is more likely part of an amount.
  if (game && (dialog ? dialog.ariaLabel === "Game" : !state.hand.betting?.actions.length)) {
    closeDialog();
    controls.setGame(game);
  } else if (!dialog && /^[a-z]$/i.test(event.key)) {
    event.preventDefault(); // or the letter lands in the field that it opens
    if (event.key.toUpperCase() === "C") controls.addCard(state.hand.boards[1] && state.hand.street === "river" ? "board:2" : "board:1");
    else press(event.key.toUpperCase());
  }
});

follow(amending ? `/api/hands/${amending}/state` : "/api/state", draw);
if (!amending) followPicture($("camera-picture"), "/api/setup/picture.jpg?small", 300);
if ($("invitation")) show($("invitation"), (await smallInvitation()) || h("p", { class: "quiet" }, "This machine is on no network."));
