// The dealer's ways to overrule, for the hand on screen.

import { act, requestId } from "./api.js";
import { openCount } from "./bank.js";
import { spoken } from "./cards.js";
import { button, checkbox, closeDialog, h, openDialog, toast } from "./dom.js";
import { amountField, openForm, typed } from "./money.js";
import { pickCard } from "./picker.js";

function menu(title, ...items) {
  openDialog(title, h("div", { class: "menu" }, items)).querySelector(".menu button")?.focus();
}

function item(label, action, attributes) {
  return button(label, () => (closeDialog(), action()), attributes);
}

export function doubtPicture(hand, slot) {
  const picture = hand.pictures?.findLast((candidate) => candidate.slot === slot);
  return picture && h("img", { src: `/api/pictures/${picture.id}.jpg`, alt: "The card as the camera saw it", height: 160 });
}

export const cardsOf = (hand) => [...hand.boards.flat(), ...hand.seats.flatMap((seat) => seat.cards)];

// A dialog stays tied to the hand it was opened on.
export function controlsFor(state) {
  const { hand } = state;
  const stamp = requestId();
  // The same tap on the same screen is the same request, so a double tap counts once.
  const send = (action, id = hand.id) => act(action, id, `${stamp}${id}${JSON.stringify(action)}`);
  const used = cardsOf(hand).map((entry) => entry.card);
  const seatAt = (place) => hand.seats.find((seat) => seat.place === place);

  // The next picker opens at once and the cards are sent in order, so a fast typist loses nothing.
  function addCard(place, added = [], sending = Promise.resolve()) {
    const seat = seatAt(place);
    const second = place === "board:2";
    const number = (seat?.cards ?? hand.boards[Number(second)]).length + (second ? hand.shared : 0) + added.length + 1;
    const wanted = seat ? hand.game.hole : 3;
    pickCard({
      title: seat ? `${seat.name}: card ${number} of ${wanted}` : `${second ? "Second board" : "Board"}: card ${number}`,
      used: [...used, ...added],
      onPick: (card) => {
        const sent = sending.then(() => send({ do: "add-card", place, card }));
        if (number < wanted) addCard(place, added.includes(card) ? added : [...added, card], sent);
      },
    });
  }

  function tapCard({ slot, card }) {
    const seat = hand.seats.find((candidate) => candidate.cards.some((entry) => entry.slot === slot));
    const swapFor = () => pickCard({ title: "Swapped for which card?", used, onPick: (taken) => send({ do: "swap-card", slot, card: taken }) });
    const spare = seat?.cards.length > hand.game.hole;
    pickCard({
      title: card ? `Correct the ${spoken(card)}` : "Which card is this?",
      used,
      above: h("div", {}, doubtPicture(hand, slot)),
      below: h(
        "div",
        { class: "buttons" },
        item("Remove this card", () => send({ do: "remove-card", slot })),
        seat && hand.game.cuts.length > 0 && item("It was swapped out", spare ? () => send({ do: "swap-card", slot }) : swapFor),
      ),
      onPick: (named) => send({ do: "name-card", slot, card: named }),
    });
  }

  function moveHand(seat) {
    const others = hand.seats.filter((other) => other !== seat && other.dealt_in);
    menu("Whose hand is it?", others.map((to) => item(to.name, () => send({ do: "move-hand", seat: seat.number, to: to.number }))));
  }

  function correctStack(seat) {
    const [stack, { currency }] = [hand.stacks[seat.number], hand.stakes];
    if (!hand.closed) return openCount(seat.player, seat.name, stack, currency);
    const field = amountField(`${seat.name} began this hand with`, "amount", typed(stack, currency));
    openForm("Correct a stack", "Save", field, (data) => send({ do: "stack", seat: seat.number, amount: data.get("amount") }));
  }

  function changeBoards() {
    const sharing = (label, shared) => shared !== hand.shared && item(label, () => send({ do: "boards", how: "twice", shared }));
    const one = item("There is only one board", () => send({ do: "boards", how: "one" }));
    menu("The second board", sharing("It has five cards of its own", 0), sharing("It shares the flop", 3), sharing("It shares the flop and the turn", 4), one);
  }

  function tapSeat(seat) {
    const mark = (label, value) => seat.mark !== value && item(label, () => send({ do: "mark", seat: seat.number, mark: value }));
    const dealIn = () => send({ do: "deal-in", seat: seat.number, dealt_in: !seat.dealt_in });
    menu(
      seat.name,
      seat.dealt_in && item("Award the hand", () => send({ do: "award", seats: [seat.number] })),
      item("Add a card", () => addCard(seat.place)),
      hand.moves_stacks && seat.dealt_in && item("Correct the stack", () => correctStack(seat)),
      hand.id && [
        mark(hand.betting ? "Mucks" : "Folded, just showing", "folded"),
        seat.dealt_in && !seat.button && item("Had the button", () => send({ do: "had-button", seat: seat.number })),
        mark("Dead hand", "dead"),
        mark("The hand is live", "live"),
        seat.cards.length > 0 && item("These cards are someone else's", () => moveHand(seat)),
        item(seat.dealt_in ? "Was not dealt in" : "Was dealt in", dealIn),
      ],
    );
  }

  function award() {
    const playing = hand.seats.filter((seat) => seat.dealt_in);
    const chosen = new Set();
    const share = () =>
      openDialog(
        "Share the hand",
        playing.map((seat) => checkbox(seat.name, false, (on) => chosen[on ? "add" : "delete"](seat.number))),
        item("Award", () => (chosen.size ? send({ do: "award", seats: [...chosen] }) : toast("Tick at least one player."))),
      );
    const winners = playing.map((seat) => item(seat.name, () => send({ do: "award", seats: [seat.number] })));
    menu("Award the hand to", winners, item("Several players…", share));
  }

  const setGame = (game) => send({ do: "game", game: game.key });
  const undoTarget = hand.id ? hand : state.last_hand;
  return {
    send, addCard, tapCard, tapSeat, moveHand, award, setGame, changeBoards,
    canUndo: Boolean(undoTarget?.can_undo),
    flagTarget: undoTarget,
    flag: () => send({ do: "flag-hand", on: !undoTarget.flagged }, undoTarget.id),
    undo: () => send({ do: "undo" }, undoTarget?.id ?? null),
    chooseGame: () => menu("Game", state.games.map((game, n) => item(game.name, () => setGame(game), { key: String(n + 1) }))),
    flagFault: () =>
      menu(
        "Dealing fault",
        item("A four-card flop", () => send({ do: "flag", fault: "four-card-flop" })),
        item("The last street was dealt early", () => send({ do: "flag", fault: "early-card" })),
      ),
  };
}
