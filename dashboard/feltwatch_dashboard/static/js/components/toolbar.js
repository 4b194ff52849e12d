// The dealer's buttons: the likeliest next step, Undo, and a menu of the rest.

import { post } from "../lib/api.js";
import { $, button } from "../lib/dom.js";
import { openCalculator } from "./calculator.js";
import { withCards } from "./cards_in_text.js";
import { openSideBet } from "./extras.js";
import { openRotation } from "./games.js";
import { handDownloads } from "./hand_downloads.js";
import { openHouseRules } from "./house_rules.js";
import { overlaySwitch } from "./overlay_switch.js";
import { openSeat, unnamedPlaces } from "./places.js";
import { wrongButton } from "./saved_case.js";
import { typedBetting } from "./seen_bets.js";
import { openSplit } from "./split.js";
import { openNewTournament } from "./tournament/rules_dialogs.js";

/** @import { DealerHand, DealerState, SetBoards } from "../api.d.ts" */
/** @import { DealerControls } from "./controls.js" */

/** @param {DealerHand} hand */
const canSplit = (hand) => !hand.for_points && hand.status !== "void";

/**
 * The hand whose pot Split is for: between hands, the one just finished.
 * @param {DealerState} state
 */
const toSplit = ({ hand, last_hand: last }) =>
  !hand.id && last && canSplit(last) && !typedBetting(last) ? last : canSplit(hand) ? hand : null;

/** @param {DealerState} state */
const splitLabel = (state) => (toSplit(state) === state.hand ? "Split this pot" : "Split the last pot");

/** @param {DealerState} state */
const pause = ({ paused }) => post("/api/pause", { paused: !paused });

/**
 * What is waiting for the dealer, if anything.
 * @param {() => DealerState} latest
 * @param {DealerControls} controls
 * @returns {[string, () => unknown] | null}
 */
function nextStep(latest, controls) {
  const state = latest();
  const { hand, last_hand: last } = state;
  const unnamed = unnamedPlaces(state);
  const hasResult = hand.seats.some((seat) => seat.share !== "0");
  if (hand.closed || hand.problems.length) return null;
  if (state.paused) return ["Resume the camera", () => pause(state)];
  // A camera finishes the hand by itself, once the cards are cleared.
  if (hasResult && !["live", "playing"].includes(state.camera.state))
    return [`Finish hand ${hand.number}`, () => controls.send({ do: "book" })];
  if (hand.outcome === "leading" && !hand.swaps_open && !typedBetting(hand) && state.camera.state !== "live")
    return ["The rest are out: finish the hand", () => controls.send({ do: "book" })];
  if (!hand.id && last?.outcome === "unclaimed") return [`Say who won hand ${last.number}`, controls.award];
  if (unnamed.length && !unnamed.some((place) => place.offered))
    return [unnamed.length > 1 ? "Name the seats" : `Name ${unnamed[0].label}`, () => openSeat(latest, unnamed[0])];
  return null;
}

/**
 * @param {() => DealerState} latest
 * @param {DealerControls} controls
 * @param {boolean} amending
 */
export function toolbar(latest, controls, amending) {
  const state = latest();
  const { hand, undo } = state;
  const pot = toSplit(state);
  const isShared =
    pot && !typedBetting(pot) && !pot.entered && pot.seats.filter((seat) => seat.share !== "0").length > 1;
  const names = state.ledger.map((row) => row.name);
  const isTournaments = !amending && undo && undo.request === state.tournament?.undo?.request; // whose panel has it
  const [undoing, lead] = [`Undo ${undo?.what ?? ""}`.trim(), !amending && nextStep(latest, controls)];
  return [
    lead && button(...lead, { class: "primary" }),
    isShared && button(splitLabel(state), () => openSplit(pot)),
    hand.closed && wrongButton(hand),
    button(withCards(undoing, names), controls.undo, {
      key: isTournaments ? undefined : "U",
      "data-key": "undo",
      class: "undo",
      disabled: !undo || Boolean(isTournaments),
    }),
    button("More ▾", openMore, { "data-key": "more", "aria-controls": "more" }),
  ];
}

function openMore() {
  $("more").toggleAttribute("hidden");
}

/**
 * Shuts the menu on Escape, and on a tap anywhere but its own button.
 * @param {MouseEvent | KeyboardEvent} event
 */
export function shutMore(event) {
  const opener = event.target instanceof Element && event.target.closest('[aria-controls="more"]');
  if (event instanceof KeyboardEvent ? event.key === "Escape" : !opener) $("more").hidden = true;
}

/**
 * Everything else, each with its key, which works while the menu is shut.
 * @param {DealerState} state
 * @param {DealerControls} controls
 * @param {boolean} amending
 */
export function moreMenu(state, controls, amending) {
  const { hand } = state;
  const [disabled, pot, flagging] = [!hand.id || hand.closed, toSplit(state), controls.flagTarget];
  /**
   * @param {string} label
   * @param {SetBoards["how"]} how
   * @param {string} key
   */
  const boards = (label, how, key) => button(label, () => controls.send({ do: "boards", how }), { key });
  return [
    button("Change the game", controls.chooseGame, { key: "G" }),
    !amending && button(state.rotation ? "Change the rotation" : "Set a rotation", () => openRotation(state)),
    button(hand.closed ? "This hand's rules" : "House rules", () => openHouseRules(state)),
    button("Award the hand", controls.award, { key: "A" }),
    !hand.closed && button("Finish the hand as it stands", () => controls.send({ do: "book" }), { key: "B", disabled }),
    button("Void the hand", () => controls.send({ do: "void" }), {
      key: "V",
      disabled: !hand.id || hand.status === "void",
    }),
    !hand.closed && button("The board was misdealt", controls.flagFault, { key: "F", disabled }),
    pot && button(splitLabel(state), () => openSplit(pot), { key: "S" }),
    !hand.for_points && button("Work out a pot-sized raise", openCalculator, { key: "W" }),
    !amending && state.has_money && !hand.stakes.tournament && button("Side bet", () => openSideBet(state)),
    !amending && state.tournament?.status !== "running" && button("Start a tournament", () => openNewTournament(state)),
    hand.boards.length > 1
      ? button("The boards…", controls.changeBoards)
      : hand.game.limits.length > 0 &&
        !hand.stakes.tournament && [
          boards("Run it twice", "twice", "T"),
          boards("Run it three times", "thrice", "Y"),
          boards("Double board", "double", "D"),
        ],
    flagging &&
      button(
        flagging.flagged ? `Hand ${flagging.number} is flagged` : `Flag hand ${flagging.number} for later`,
        controls.flag,
        { key: "L", "data-key": "flag", "aria-pressed": String(flagging.flagged) },
      ),
    !amending && [
      overlaySwitch(state.stream),
      (state.paused || state.camera.state !== "none") &&
        button(state.paused ? "Resume the camera" : "Pause the camera", () => pause(state), {
          key: "P",
          "data-key": "pause",
        }),
    ],
    amending && hand.closed && handDownloads(state, Boolean(hand.betting)),
  ];
}
