// The referee's questions, each with its answers one tap away.

import { BOARD_PLACES, boardSize } from "../lib/boards.js";
import { button, buttonRow, h, present, sentence } from "../lib/dom.js";
import { inlineCard } from "./cards.js";
import { cardPicture, cardsOf } from "./controls.js";
import { told } from "./hand_story.js";
import { openSplit } from "./split.js";
import { SWITCHES } from "./switches.js";

/** @import { DealerCard, DealerHand, DealerState, MarkSeat, Problem } from "../api.d.ts" */
/** @import { DealerControls } from "./controls.js" */
/** @import { Child } from "../lib/dom.js" */

/** @type {Partial<Record<Problem["kind"], string>>} */
const ACCEPT_LABELS = {
  fault: "Done",
  swap: "It stands",
  unshown: "Yes, mucked",
};

/** @type {Problem["kind"][]} problems that would be none in some other game */
const OF_ANOTHER_GAME = ["too-many", "too-many-players", "missing-hand", "not-in-deck"];

/**
 * Whether the camera's explanations can be told apart by their winners alone.
 * @param {DealerHand} hand
 */
const asksWhoWon = ({ answers }) =>
  new Set(answers.filter(({ decides }) => decides).map(({ result }) => result)).size === answers.length;

/** @param {DealerHand} hand */
function lastPicture(hand) {
  const picture = hand.pictures.findLast(({ slot }) => slot === null);
  const src = `/api/pictures/${picture?.id}.jpg`;
  return picture && h("a", { href: src, target: "_blank" }, h("img", { src, alt: picture.caption }));
}

/**
 * The alarm stays up after the cards are cleared, until the next hand opens.
 * @param {DealerState} state
 */
export function mispaidAlarm(state) {
  const hand = state.hand.mispaid ? state.hand : state.last_hand;
  return (
    hand?.mispaid &&
    h("div", { class: "alert alarm", role: "alert" }, h("p", {}, h("strong", {}, hand.mispaid), ` ${hand.why}`))
  );
}

/**
 * @param {Problem} problem
 * @param {DealerState} state
 * @param {DealerControls} controls
 */
function answers(problem, state, controls) {
  const { hand } = state;
  const { send } = controls;
  const seat = () => present(hand.seats.find((candidate) => candidate.number === problem.seat));
  const cards = cardsOf(hand).filter((entry) => problem.slots.includes(entry.slot));
  /**
   * @param {string} label
   * @param {MarkSeat["mark"]} value
   */
  const mark = (label, value) => button(label, () => send({ do: "mark", seat: seat().number, mark: value }));
  const suggested = () => present([...hand.choices, ...state.games].find((game) => game.key === problem.game));
  const addCard = () => button("Add a card", () => controls.addCard(seat().place));
  const notTheirs = () => button("Someone else's", () => controls.moveHand(seat()));
  /**
   * @param {string} label
   * @param {boolean} on
   */
  const dealIn = (label, on) =>
    button(label, () => (on ? controls.dealIn(seat()) : send({ do: "deal-in", seat: seat().number, dealt_in: on })));
  /**
   * @param {DealerCard} entry
   * @param {string} card
   */
  const name = (entry, card) => send({ do: "name-card", slot: entry.slot, card });
  /** @param {DealerCard} entry */
  const whose = (entry) => hand.seats.find((other) => other.cards.includes(entry))?.name ?? "board";
  /** @type {Record<Problem["kind"], () => Child>} */
  const choices = {
    doubt: () => [
      cards[0].guesses
        .slice(0, 3)
        .map((card) => h("button", { onclick: () => name(cards[0], card) }, inlineCard(card))),
      button("Another card", () => controls.tapCard(cards[0])),
      button("Not a card", () => send({ do: "remove-card", slot: cards[0].slot })),
    ],
    duplicate: () => [
      cards.map((entry) => button(`Correct: ${whose(entry)}`, () => controls.tapCard(entry))),
      button("Void the hand", () => send({ do: "void" })),
    ],
    "not-in-deck": () => [
      button("Correct it", () => controls.tapCard(cards[0])),
      button("Void the hand", () => send({ do: "void" })),
    ],
    "wrong-game": () => button(`Yes, ${suggested().name}`, () => controls.setGame(suggested())),
    "which-game": () => [hand.game, suggested()].map((game) => button(game.name, () => controls.setGame(game))),
    "part-shown": () => [
      cards.length ? button("It is still there", () => name(cards[0], present(cards[0].card))) : addCard(),
      mark("Folded, just showing", "folded"),
    ],
    "too-many": () => mark("Confirm: dead hand", "dead"),
    "missing-hand": () => [addCard(), dealIn("Was not dealt in", false)],
    "not-dealt-in": () => [dealIn("Was dealt in", true), notTheirs(), mark("Just showing", "folded")],
    "board-size": () => [
      boardSize(hand, BOARD_PLACES.indexOf(present(problem.place))) < 5 && [
        button("Add a card", () => controls.addCard(present(problem.place))),
        button("Say who won", controls.award),
      ],
      problem.place !== BOARD_PLACES[0] && button("Change the boards", controls.changeBoards),
    ],
    betting: () => [
      button("Split the pot", () => openSplit(hand)),
      button("Go by the counted chips", () => send({ do: "drop-betting" })),
    ],
    unpaid: () => button("Split the pot", () => openSplit(hand)),
    "no-hands": () => button("Say who won", controls.award),
    "no-winner": () => [
      hand.seats
        .filter((other) => other.dealt_in && other.mark === "live")
        .map((other) => button(other.name, () => send({ do: "award", seats: [other.number] }))),
      button("Someone else", controls.award, { class: "plain" }),
      button("It was no hand", () => send({ do: "void" }), { class: "plain" }),
    ],
    "not-betting": () => [mark("Just showing", "folded"), notTheirs()],
    swap: () =>
      cards.length > 0 && button("The old card plays", () => send({ do: "remove-card", slot: cards[0].slot })),
    unshown: () => [addCard(), button("Say who won", controls.award)],
    explanations: () =>
      hand.answers.map(({ words, result }, choice) =>
        h("button", { class: "answer", onclick: () => send({ do: "explain", choice, words }) }, [
          !asksWhoWon(hand) && told(sentence(words), hand),
          result && h("strong", {}, result),
        ]),
      ),
    bug: () => [button("Say who won", controls.award), button("Void the hand", () => send({ do: "void" }))],
    fault: () => null,
    "too-many-players": () => null,
  };
  const { key, kind } = problem;
  const accept = key && button(ACCEPT_LABELS[kind], () => send({ do: "accept", key }));
  const { rule } = problem;
  const switchOn =
    rule &&
    button(
      `We play that: ${SWITCHES[rule].toLowerCase()}`,
      () => send({ do: "rule", rule, on: true, all_night: true }),
      {
        class: kind === "part-shown" ? "plain" : "primary",
      },
    );
  const otherGame = OF_ANOTHER_GAME.includes(kind) && button("Change the game", controls.chooseGame);
  // A missing card is far more often unread than swapped.
  return kind === "part-shown" ? [choices[kind](), switchOn] : [switchOn, accept, choices[kind](), otherGame];
}

/**
 * @param {DealerState} state
 * @param {DealerControls} controls
 */
export function problemAlerts(state, controls) {
  const { hand } = state;
  const question = asksWhoWon(hand) ? "Who won this hand?" : "Which was it?";
  return hand.problems.map((problem) =>
    h(
      "div",
      { class: "alert" },
      problem.kind === "doubt" && cardPicture(hand, problem.slots[0]),
      ["explanations", "no-winner"].includes(problem.kind) && lastPicture(hand),
      h("p", {}, problem.kind === "explanations" ? question : told(problem.text, hand)),
      buttonRow(answers(problem, state, controls)),
    ),
  );
}

/**
 * A lone tabled hand may be a shown fold, so it wins only with a tap.
 * @param {DealerHand} hand
 * @param {DealerControls} controls
 */
export function loneHandButton(hand, controls) {
  const shown = hand.seats.filter((seat) => seat.cards.length > 0 && seat.mark === "live" && seat.dealt_in);
  if (hand.status !== "no-showdown" || shown.length !== 1 || hand.seats.some((seat) => seat.wins_high)) return null;
  const award = () => controls.send({ do: "award", seats: [shown[0].number] }, hand.id);
  return button(`Award to ${shown[0].name}`, award, { class: "primary" });
}
