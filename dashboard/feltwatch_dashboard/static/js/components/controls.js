// The dealer's corrections and other actions, for the hand on screen.

import { act, requestId } from "../lib/api.js";
import { BOARD_NAMES, BOARD_PLACES, boardSize } from "../lib/boards.js";
import { buttonRow, checkbox, dialogButton, h, openDialog, present, toast, within } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { openCount } from "./bank.js";
import { cardName, faceUpCard } from "./cards.js";
import { amountField, openForm } from "./forms.js";
import { openGames } from "./games.js";
import { pickCard } from "./picker.js";
import { openBetAt, openSeenBets, typedBetting } from "./seen_bets.js";

/** @import { DealerCard, DealerHand, DealerSeat, DealerState, Game, MarkSeat, SeatView } from "../api.d.ts" */
/** @import { Action } from "../lib/api.js" */
/** @import { Children } from "../lib/dom.js" */

/** @typedef {ReturnType<typeof controlsFor>} DealerControls */

/**
 * @param {string} title
 * @param {Children} items
 */
function menu(title, ...items) {
  const dialog = openDialog(title, h("div", { class: "menu" }, items));
  within(dialog, ".menu button")?.focus();
  return dialog;
}

/**
 * @param {DealerHand} hand
 * @param {number} slot
 */
export function cardPicture(hand, slot) {
  const picture = hand.pictures.findLast((candidate) => candidate.slot === slot);
  return (
    picture && h("img", { src: `/api/pictures/${picture.id}.jpg`, alt: "The card as the camera saw it", height: 160 })
  );
}

/** @param {DealerHand} hand */
export const cardsOf = (hand) => [...hand.boards.flat(), ...hand.seats.flatMap((seat) => seat.cards)];

/**
 * A dialog stays tied to the hand it was opened on.
 * @param {DealerState} state
 */
export function controlsFor(state) {
  const { hand } = state;
  const stamp = requestId();
  /**
   * The same tap on the same screen is the same request, so a double tap counts once.
   * @param {Action} action
   */
  const send = (action, id = hand.id) => act(action, id, `${stamp}${id}${JSON.stringify(action)}`);
  const used = cardsOf(hand).map((entry) => entry.card);
  // Between hands, an award is most likely for the one just finished, if that has no winner.
  const unwon = !hand.id && ["unclaimed", "questioned"].includes(state.last_hand?.outcome ?? "");
  const awaitsWinner = unwon ? state.last_hand : null;
  /**
   * @param {DealerHand} target
   * @param {number[]} seats
   */
  const give = (target, seats) => send({ do: "award", seats, new: !target.id }, target.id);
  /** @param {string} place */
  const seatAt = (place) => hand.seats.find((seat) => seat.place === place);

  /**
   * The next picker opens at once and the cards are sent in order, so a fast typist loses nothing.
   * @param {string} place
   * @param {string[]} added
   */
  function addCard(place, added = [], sending = Promise.resolve(true)) {
    const seat = seatAt(place);
    const board = BOARD_PLACES.indexOf(place);
    const number = (seat ? seat.cards.length : boardSize(hand, board)) + added.length + 1;
    const wanted = seat ? hand.game.hole : number > hand.game.early ? 3 : hand.game.early;
    pickCard({
      title: seat ? `${seat.name}: card ${number} of ${wanted}` : `${BOARD_NAMES[board]}: card ${number}`,
      used: [...used, ...added],
      onPick: (card) => {
        const sent = sending.then(() => send({ do: "add-card", place, card }));
        if (number < wanted) addCard(place, added.includes(card) ? added : [...added, card], sent);
      },
    });
  }

  /** @param {number} slot */
  const swapFor = (slot) =>
    pickCard({ title: "Which card came in its place?", used, onPick: (card) => send({ do: "swap-card", slot, card }) });

  /** @param {number} number */
  function swap(number) {
    const seat = present(hand.seats.find((candidate) => candidate.number === number));
    const cards = seat.cards.map(
      ({ slot, card }) => card && dialogButton(faceUpCard(card), () => swapFor(slot), { "data-key": card }),
    );
    openDialog(`Which card does ${seat.name} give up?`, h("div", { class: "give-up" }, cards));
  }

  /** @param {number | null} seat with none, everyone who has yet to swap */
  const pass = (seat) => send({ do: "pass-swap", seat, street: hand.boards[0].length });

  /** @param {DealerCard} dealerCard */
  function tapCard({ slot, card }) {
    const seat = hand.seats.find((candidate) => candidate.cards.some((entry) => entry.slot === slot));
    const spare = seat && seat.cards.length > hand.game.hole;
    pickCard({
      title: card ? `Correct the ${cardName(card)}` : "Which card is this?",
      used,
      above: h("div", {}, cardPicture(hand, slot)),
      below: buttonRow(
        dialogButton("Remove this card", () => send({ do: "remove-card", slot })),
        seat &&
          hand.game.swaps.length > 0 &&
          dialogButton("It was swapped out", () => (spare ? send({ do: "swap-card", slot }) : swapFor(slot))),
      ),
      onPick: (named) => send({ do: "name-card", slot, card: named }),
    });
  }

  /** @param {DealerSeat} seat */
  function moveHand(seat) {
    const others = hand.seats.filter((other) => other !== seat && other.dealt_in);
    menu(
      "Whose hand is it?",
      others.map((to) => dialogButton(to.name, () => send({ do: "move-hand", seat: seat.number, to: to.number }))),
    );
  }

  /** @param {DealerSeat} seat */
  function correctStack(seat) {
    const [stack, { currency }] = [hand.stacks[seat.number], hand.stakes];
    if (!hand.closed && !hand.stakes.tournament)
      return openCount(state, { player: present(seat.player), name: seat.name, amount: stack });
    const field = amountField(`${seat.name} began this hand with`, "amount", typed(stack, currency));
    openForm("Correct a stack", "Save", field, (data) => {
      const amount = data.get("amount") ?? "";
      return hand.closed
        ? send({ do: "stack", seat: seat.number, amount })
        : act({ do: "count-tournament-stack", player: present(seat.player), chips: amount });
    });
  }

  /** @param {number | null} player */
  const estimateOf = (player) => state.ledger.find((row) => row.player === player)?.estimate;

  /** @param {number} number */
  function tapStack(number) {
    const { player, name } = present(hand.seats.find((seat) => seat.number === number));
    openCount(state, { player: present(player), name, amount: null, estimate: estimateOf(player) });
  }

  function changeBoards() {
    const isThree = hand.boards.length === 3;
    /**
     * @param {string} label
     * @param {0 | 1 | 3 | 4} shared
     */
    const sharing = (label, shared) =>
      shared !== hand.shared &&
      dialogButton(label, () => send({ do: "boards", how: isThree ? "thrice" : "twice", shared }));
    const one = dialogButton("There is only one board", () => send({ do: "boards", how: "one" }));
    menu(
      "The boards",
      sharing("Each has five cards of its own", 0),
      hand.game.early > 0 && sharing("They share the first card", 1),
      sharing("They share the flop", 3),
      sharing("They share the flop and the turn", 4),
      dialogButton(`There are ${isThree ? "two" : "three"}`, () =>
        send({ do: "boards", how: isThree ? "twice" : "thrice" }),
      ),
      one,
    );
  }

  /**
   * In a game that is full, whoever was dealt in out of turn has taken another's place.
   * @param {DealerSeat} seat
   */
  function dealIn({ number, name }) {
    /** @param {number | null} other */
    const insteadOf = (other) => send({ do: "deal-in", seat: number, dealt_in: true, instead_of: other });
    const unseen = hand.seats.filter((other) => other.dealt_in && !other.cards.length);
    if (!hand.is_full || unseen.length < 2) return insteadOf(null);
    return menu(
      `${name} was dealt in instead of whom?`,
      unseen.map((other) => dialogButton(other.name, () => insteadOf(other.number))),
    );
  }

  /** @param {number} number */
  function tapSeat(number) {
    const seat = present(hand.seats.find((candidate) => candidate.number === number));
    /**
     * @param {string} label
     * @param {MarkSeat["mark"]} value
     */
    const mark = (label, value) =>
      seat.mark !== value && dialogButton(label, () => send({ do: "mark", seat: seat.number, mark: value }));
    const dealOut = () => send({ do: "deal-in", seat: seat.number, dealt_in: false });
    menu(
      seat.name,
      seat.dealt_in &&
        dialogButton(awaitsWinner ? `Award hand ${awaitsWinner.number}` : "Award the hand", () =>
          give(awaitsWinner ?? hand, [seat.number]),
        ),
      seat.swap_state &&
        seat.swap_state !== "passed" && [
          dialogButton("Swaps a card", () => swap(number)),
          dialogButton("Passes on the swap", () => pass(number)),
        ],
      dialogButton("Add a card", () => addCard(seat.place)),
      hand.moves_stacks && seat.dealt_in && dialogButton("Correct the stack", () => correctStack(seat)),
      hand.id && [
        mark(typedBetting(hand) ? "Mucks" : "Folded, just showing", "folded"),
        seat.dealt_in &&
          !seat.button &&
          dialogButton("Had the button", () => send({ do: "had-button", seat: seat.number })),
        mark("Dead hand: it cannot win", "dead"),
        mark("Is still in the hand", "live"),
        seat.cards.length > 0 && dialogButton("These cards are someone else's", () => moveHand(seat)),
        seat.dealt_in ? dialogButton("Was not dealt in", dealOut) : dialogButton("Was dealt in", () => dealIn(seat)),
      ],
    );
  }

  function award(target = awaitsWinner ?? hand) {
    const playing = target.seats.filter((seat) => seat.dealt_in);
    /** @type {Set<number>} */
    const chosen = new Set();
    const share = () =>
      openDialog(
        "Share the hand",
        playing.map((seat) => checkbox(seat.name, false, (on) => chosen[on ? "add" : "delete"](seat.number))),
        dialogButton("Award", () => (chosen.size ? give(target, [...chosen]) : toast("Tick at least one player."))),
      );
    const winners = playing.map((seat) => dialogButton(seat.name, () => give(target, [seat.number])));
    const next =
      target !== hand && dialogButton(`No, hand ${hand.number}, which ended before the flop…`, () => award(hand));
    menu(`Award hand ${target.number} to`, winners, dialogButton("Several players…", share), next);
  }

  /** @param {Game} game */
  const setGame = async (game) => {
    const differsFromTable = hand.closed && game.key !== state.next_game && !state.rotation;
    if (!(await send({ do: "game", game: game.key })) || !differsFromTable) return;
    openDialog(
      `Is the table playing ${game.name}?`,
      buttonRow(
        dialogButton("Yes, from now on", () => act({ do: "choose-game", game: game.key }), { class: "primary" }),
        dialogButton("Only that hand", () => {}),
      ),
    );
  };
  const counted = { hand, colours: state.cash_box.colours };
  const flagTarget = hand.id ? hand : state.last_hand;
  return {
    send,
    addCard,
    tapCard,
    tapSeat,
    tapStack,
    /** @param {SeatView} seat */
    mayCount: (seat) => !hand.closed && Boolean(estimateOf(seat.player)),
    /** @param {number} seat */
    tapBet: (seat) => openBetAt(counted, seat),
    tapPot: () => openSeenBets(counted),
    swap,
    pass,
    dealIn,
    moveHand,
    award,
    setGame,
    changeBoards,
    flagTarget,
    nextLineUp: hand.closed ? null : state.next_line_up,
    /** @param {number} seat */
    isAskedAbout: (seat) => hand.problems.some((problem) => problem.seat === seat),
    /** @param {number | null} player */
    isUnnamed: (player) => state.seats.some((seat) => seat.unnamed && seat.player === player),
    /** @param {number} seat */
    offerFor: (seat) => !hand.closed && state.places.find((place) => place.seat === seat)?.offered,
    flag: () => send({ do: "flag-hand", on: !flagTarget?.flagged }, flagTarget?.id),
    undo: () => send({ do: "undo", request: state.undo?.request }),
    chooseGame: () => openGames(state, setGame),
    flagFault: () =>
      menu(
        "What went wrong with the board?",
        dialogButton("The flop had four cards", () => send({ do: "flag", fault: "four-card-flop" })),
        dialogButton("A card was dealt too early", () => send({ do: "flag", fault: "early-card" })),
      ),
  };
}
