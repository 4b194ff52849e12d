"""The state of one hand: a pure fold over its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine import events as ev
from engine.cards import Card, parse_card
from engine.errors import InputError
from engine.events import BOARD, Author, Entry, HouseRules, Mark, Seat
from engine.games import FLOP, RIVER, TURN, Game, find_game


@dataclass
class Slot:
    """One physical card. `read_as` is the camera's name for it, which stays when the dealer corrects `card`."""

    id: int
    place: str
    card: Card | None
    read_as: Card | None
    guesses: tuple[Card, ...]
    street: int
    placed_by: Author
    by_dealer: bool
    fate: Literal["held", "swapped", "removed", "taken back"] = "held"
    lifted: bool = False


@dataclass(frozen=True)
class Swap:
    given: Slot
    taken: Slot


@dataclass
class Hand:
    game: Game
    seats: dict[int, Seat]
    button: int
    rules: HouseRules
    slots: dict[int, Slot] = field(default_factory=dict)
    swaps: list[Swap] = field(default_factory=list)
    marks: dict[int, Mark] = field(default_factory=dict)
    faults: list[ev.Fault] = field(default_factory=list)
    questions: list[ev.QuestionRaised] = field(default_factory=list)
    accepted: set[str] = field(default_factory=set)
    awarded: tuple[int, ...] = ()
    void: bool = False
    closed: bool = False
    next_slot: int = 1

    def held(self, place: str) -> list[Slot]:
        return [slot for slot in self.slots.values() if slot.place == place and slot.fate == "held"]

    @property
    def street(self) -> int:
        return min(len(self.held(BOARD)), RIVER)

    @property
    def roll_known(self) -> bool:
        """False when more seats are filled than the game allows, so some must be sitting out unannounced."""
        return sum(seat.dealt_in for seat in self.seats.values()) <= self.game.most_players

    def clockwise(self) -> list[Seat]:
        """From the left of the button."""
        return sorted(self.seats.values(), key=lambda seat: (seat.number <= self.button, seat.number))

    def contenders(self) -> list[Seat]:
        """Seats with cards up that still have a claim."""
        return [s for s in self.clockwise() if self.held(s.place) and self.marks.get(s.number, "live") == "live"]

    def is_tabled(self, seat: Seat) -> bool:
        return sum(slot.card is not None for slot in self.held(seat.place)) >= self.game.hole

    def swap_allowed(self, street: int) -> bool:
        toggles = {TURN: self.rules.turn_swap, RIVER: self.rules.river_swap}
        return bool(self.game.cuts) and toggles.get(street, False)

    @property
    def swaps_open(self) -> bool:
        return not self.closed and self.swap_allowed(self.street)

    def swaps_by(self, seat: Seat, street: int) -> list[Swap]:
        return [swap for swap in self.swaps if swap.taken.place == seat.place and swap.taken.street == street]

    def seat(self, number: int) -> Seat:
        if number not in self.seats:
            raise InputError(f"this hand has no seat {number}")
        return self.seats[number]

    def slot(self, number: int) -> Slot:
        if number not in self.slots:
            raise InputError("that card is no longer in this hand")
        return self.slots[number]


def _place(hand: Hand, event: ev.CardPlaced, author: Author) -> None:
    if event.place != BOARD and all(seat.place != event.place for seat in hand.seats.values()):
        raise InputError(f"this hand has no place {event.place!r}")
    card = parse_card(event.card) if event.card else None
    read_as, guesses = card if author == "camera" else None, tuple(map(parse_card, event.guesses))
    hand.slots[event.slot] = Slot(
        event.slot, event.place, card, read_as, guesses, hand.street, author, author == "dealer"
    )


def _name(slot: Slot, card: Card, author: Author) -> None:
    if author == "camera":
        slot.read_as = card
    if author == "dealer" or not slot.by_dealer:
        slot.card, slot.by_dealer = card, author == "dealer"
    if author == "dealer":
        slot.lifted = False


def _unswap(hand: Hand, taken: Slot) -> None:
    for swap in [swap for swap in hand.swaps if swap.taken is taken]:
        swap.given.fate = "held"
        hand.swaps.remove(swap)


def _swap(hand: Hand, given: Slot, taken: Slot) -> None:
    if given is taken or given.place != taken.place or given.fate != "held" or taken.fate != "held":
        raise InputError("a swap trades one card of a hand for another at the same seat")
    _unswap(hand, taken)
    given.fate, given.lifted = "swapped", False
    hand.swaps.append(Swap(given, taken))
    # The new card takes the old one's position, which on the board is its street.
    order = [taken.id if n == given.id else given.id if n == taken.id else n for n in hand.slots]
    hand.slots = {n: hand.slots[n] for n in order}


def _take_back(hand: Hand, fault: ev.Fault) -> None:
    board = hand.held(BOARD)
    for slot in board if fault == "four-card-flop" or len(board) <= FLOP else board[-1:]:
        slot.fate = "taken back"
    hand.faults.append(fault)


def _move(hand: Hand, first: Seat, second: Seat) -> None:
    other = {first.place: second.place, second.place: first.place}
    for slot in hand.slots.values():
        slot.place = other.get(slot.place, slot.place)
    hand.questions = [question for question in hand.questions if question.seat != first.number]


def _apply(hand: Hand, event: ev.HandEvent, author: Author) -> None:
    match event:
        case ev.CardPlaced():
            _place(hand, event, author)
        case ev.CardNamed(slot, card):
            _name(hand.slot(slot), parse_card(card), author)
        case ev.CardRemoved(slot):
            _unswap(hand, hand.slot(slot))
            hand.slot(slot).fate = "removed" if author == "dealer" else "taken back"
        case ev.CardLifted(slot, lifted):
            hand.slot(slot).lifted = lifted
        case ev.CardSwapped(given, taken):
            _swap(hand, hand.slot(given), hand.slot(taken))
        case ev.HandMoved(seat, to):
            _move(hand, hand.seat(seat), hand.seat(to))
        case ev.SeatMarked(seat, mark):
            hand.marks[hand.seat(seat).number] = mark
        case ev.SeatChanged(seat):
            hand.seats[seat.number] = seat
        case ev.GameChanged(game):
            hand.game = find_game(game)
        case ev.RulesChanged(rules):
            hand.rules = rules
        case ev.FaultFlagged(fault):
            _take_back(hand, fault)
        case ev.QuestionRaised():
            hand.questions.append(event)
        case ev.ProblemAccepted(key):
            hand.accepted.add(key)
        case ev.HandAwarded(seats):
            hand.awarded, hand.void, hand.closed = tuple(hand.seat(seat).number for seat in seats), False, True
        case ev.HandVoided():
            hand.void = hand.closed = True
        case ev.HandClosed():
            hand.closed = True


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries after the opening that have not been undone."""
    undone = {entry.event.request for entry in entries if isinstance(entry.event, ev.Undone)}
    return [entry for entry in entries[1:] if entry.request not in undone and not isinstance(entry.event, ev.Undone)]


def fold(entries: Sequence[Entry]) -> Hand:
    opening = entries[0].event
    assert isinstance(opening, ev.HandOpened)
    hand = Hand(find_game(opening.game), {seat.number: seat for seat in opening.seats}, opening.button, opening.rules)
    for entry in standing(entries):
        try:
            _apply(hand, entry.event, entry.author)
        except InputError:
            continue  # it built on something since undone
    hand.next_slot = 1 + max((e.event.slot for e in entries if isinstance(e.event, ev.CardPlaced)), default=0)
    return hand


def check(entries: Sequence[Entry], added: Sequence[Entry]) -> None:
    """Raises InputError, with the reason, unless `added` can follow `entries`."""
    hand = fold(entries)
    for entry in added:
        _apply(hand, entry.event, entry.author)
