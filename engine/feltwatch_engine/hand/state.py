"""The state of one hand."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar, cast

from feltwatch_engine.cards import DECK, Card
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import RIVER, TURN, Game
from feltwatch_engine.hand.authority import Author, Authority
from feltwatch_engine.hand.values import (
    BOARD,
    BOARDS,
    AddedBets,
    Bet,
    Blinds,
    Correction,
    DealingFault,
    Explanation,
    HouseRules,
    Mark,
    RotationStep,
    Seat,
    SeenBet,
    Turn,
    TypedPots,
    round_the_table,
)

_CONTAINERS = (dict, list, set, Authority)
Value = TypeVar("Value")


def remembered(work_out: Callable[["Hand"], Value]) -> Callable[["Hand"], Value]:
    """Remembers a fact about a hand until its next event. Callers share the value, so it must only be read."""

    def look_up(hand: "Hand") -> Value:
        if work_out not in hand.derived:
            hand.derived[work_out] = work_out(hand)
        return cast(Value, hand.derived[work_out])

    return look_up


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
    sighting: int | None = None
    fate: Literal["held", "swapped", "removed"] = "held"
    lifted: bool = False

    @property
    def is_in_play(self) -> bool:
        """Whether it is part of this deal, even if it has been swapped away."""
        return self.fate != "removed"


@dataclass(frozen=True)
class Swap:
    """One card given up, and the one taken for it."""

    given: Slot
    taken: Slot


@dataclass
class Hand:
    """Everything known about one hand. Only its events change it.

    `chosen` is its game as listed, and `game` that under the house's rules.
    """

    chosen: Game
    seats: dict[int, Seat]
    button: int
    rules: HouseRules
    stakes: Stakes
    stacks: dict[int, int]
    blinds: Blinds | None = None
    stint: RotationStep | None = None
    choices: tuple[Game, ...] = ()  # the games that the button has yet to pick from
    turns: dict[int, Turn] = field(default_factory=dict)  # of all who wanted to play, if they take turns, by seat
    slots: dict[int, Slot] = field(default_factory=dict)
    swaps: list[Swap] = field(default_factory=list)
    passes: set[tuple[int, int]] = field(default_factory=set)  # each seat that passed on a swap, and the street
    marks: dict[int, Mark] = field(default_factory=dict)  # the dealer's, in the order given
    seen_folds: dict[int, int | None] = field(default_factory=dict)  # each seat's street. A mark overrides it
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()
    winner_missed: bool = False
    deal_seen: tuple[int, ...] = ()
    deal_presumed: tuple[int, ...] = ()  # those of them at which no card was seen to land
    button_due: int = 0  # the seat that had the button when the hand opened
    authority: Authority = field(default_factory=Authority)
    explanations: tuple[Explanation, ...] = ()
    ruled_out: set[int] = field(default_factory=set)  # sightings of cards in explanations that were not chosen
    faults: list[DealingFault] = field(default_factory=list)
    accepted: set[str] = field(default_factory=set)
    shared: int | None = None  # with more than one board, how many of the first's cards the others begin with
    boards: int = 1
    entered_posts: Posts | None = None  # in place of what the blinds call for
    bets: list[Bet] = field(default_factory=list)
    bet_as: Game | None = None  # the game at the first bet, so that a change of game leaves the betting legal
    betting_dropped: bool = False
    seen_bets: tuple[SeenBet, ...] = ()  # the camera's account of the betting, which moves no money
    corrected_bets: dict[tuple[int, int, int], Correction] = field(default_factory=dict)  # by street, seat and turn
    bets_accepted: bool = False
    added_bets: AddedBets | None = None  # given after the hand, and no part of its ruling
    pots: TypedPots | None = None
    awarded: tuple[int, ...] = ()
    void: bool = False
    closed: bool = False
    flagged: bool = False
    next_slot: int = 1
    unexplained: list[str] = field(default_factory=list)  # stored events that are refused, though nothing was undone
    derived: dict[object, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def game(self) -> Game:
        varied = self.rules.trips_beat_straight and self.chosen.deck < len(DECK)
        return replace(self.chosen, trips_beat_straight=True) if varied else self.chosen

    @property
    def is_blank(self) -> bool:
        """Whether nothing has happened in it. A card that was tapped in and taken out again is nothing."""
        cards = any(slot.fate == "held" or slot.placed_by == "camera" for slot in self.slots.values())
        posts = self.entered_posts and (self.entered_posts != Posts() or self.blinds)
        chips = self.bets or self.pots or self.betting_dropped or posts
        return not (cards or chips or self.faults or self.shared is not None or self.closed or self.deal_seen)

    def copy(self) -> "Hand":
        """A hand that events can change without changing this one. It is many times quicker than `deepcopy`."""
        other = copy(self)
        vars(other).update({name: value.copy() for name, value in vars(self).items() if type(value) in _CONTAINERS})
        other.slots = {number: Slot(*vars(slot).values()) for number, slot in self.slots.items()}
        other.swaps = [Swap(other.slots[swap.given.id], other.slots[swap.taken.id]) for swap in self.swaps]
        other.derived = {}
        return other

    def held(self, place: str) -> list[Slot]:
        """The cards that are at a place now."""
        return [slot for slot in self.slots.values() if slot.place == place and slot.fate == "held"]

    @property
    def street(self) -> int:
        return min(len(self.held(BOARD)), RIVER)

    @property
    def board_places(self) -> tuple[str, ...]:
        return BOARDS[: self.boards]

    def board(self, place: str) -> list[Slot]:
        """A board's cards, with any that it shares with the first."""
        return self.held(BOARD)[: 0 if place == BOARD else self.shared] + self.held(place)

    def room_on(self, place: str) -> int:
        return RIVER - len(self.held(place)) - (0 if place == BOARD else self.shared or 0)

    @property
    def run_out(self) -> bool:
        return all(self.room_on(place) <= 0 for place in self.board_places)

    @property
    def for_points(self) -> bool:
        return self.stakes.played_for == "points" or not self.game.limits

    @property
    def moves_stacks(self) -> bool:
        return self.stakes.keeps_stacks and not self.for_points

    @property
    def has_chips_in(self) -> bool:
        """Whether a bet, a pot or a bomb pot's antes are in, which fixes the hand's seats, stakes and stacks."""
        return bool(self.bets or self.pots or (self.entered_posts and self.entered_posts.bomb))

    @property
    def settled_seats(self) -> set[int]:
        """The seats of which a person has said who was in them, and whether they were dealt in."""
        return {seat for seat in self.seats if self.authority.is_settled("seat", seat)}

    def is_pinned(self, slot: Slot) -> bool:
        """Whether a person has put the card where it is, or taken it out."""
        return self.authority.is_settled("card's place", slot.id)

    def take_out(self, slots: list[Slot], author: Author) -> None:
        for slot in slots:
            slot.fate = "removed"
            self.authority.decide(author, "card's place", slot.id)

    def cancel_swap(self, taken: Slot) -> None:
        for swap in [swap for swap in self.swaps if swap.taken is taken]:
            swap.given.fate = "held"
            self.swaps.remove(swap)

    def mark_of(self, seat: int) -> Mark:
        return self.marks.get(seat, "folded" if seat in self.seen_folds else "live")

    def is_live(self, seat: Seat) -> bool:
        return self.mark_of(seat.number) == "live"

    @property
    def given_up(self) -> list[int]:
        """The seats that are not live, in the order that they left, as far as it is known."""
        seats = [*(seat for seat in self.seen_folds if seat not in self.marks), *self.marks]
        return [seat for seat in seats if self.mark_of(seat) != "live"]

    @remembered
    def holding_cards(self) -> list[Seat]:
        """The live seats that were dealt in, with any that the camera saw dealt to though nobody is named there."""
        seen = set(self.deal_seen) - self.settled_seats
        return [seat for seat in self.clockwise() if (seat.dealt_in or seat.number in seen) and self.is_live(seat)]

    @remembered
    def names(self) -> dict[int, str]:
        """A different name for each seat, from the left of the button."""
        seats = self.clockwise()
        clash = len({seat.name for seat in seats}) < len(seats)
        return {seat.number: f"{seat.name} ({seat.number})" if clash else seat.name for seat in seats}

    @property
    def line_up_is_known(self) -> bool:
        """Whether it is known who is playing. With more seats filled than the game allows, some sit out unannounced."""
        return sum(seat.dealt_in for seat in self.seats.values()) <= self.game.most_players

    @property
    def waiting_their_turn(self) -> list[int]:
        """The seats that wanted to play, and sit this hand out."""
        return [seat for seat in self.turns if not self.seats[seat].dealt_in]

    @property
    def players(self) -> int:
        """How many the button goes round."""
        return sum(seat.dealt_in for seat in self.seats.values()) + len(self.waiting_their_turn)

    @remembered
    def clockwise(self) -> list[Seat]:
        """The seats, from the left of the button."""
        seats = round_the_table(self.seats.values())
        first = next((n + 1 for n, seat in enumerate(seats) if seat.number == self.button), 0)
        return seats[first:] + seats[:first]

    @remembered
    def contenders(self) -> list[Seat]:
        """Seats with cards up that still have a claim."""
        places = {slot.place for slot in self.slots.values() if slot.fate == "held"}.difference(BOARDS)
        return [seat for seat in self.clockwise() if seat.place in places and self.is_live(seat)] if places else []

    def is_tabled(self, seat: Seat) -> bool:
        """Whether a whole hand has been read at the seat."""
        return sum(slot.card is not None for slot in self.held(seat.place)) >= self.game.hole

    def swap_allowed(self, street: int) -> bool:
        toggles = {TURN: self.rules.turn_swap, RIVER: self.rules.river_swap}
        return street in self.game.swaps and toggles.get(street, False)

    @property
    def swaps_open(self) -> bool:
        return not self.closed and self.swap_allowed(self.street)

    def swaps_left(self, seat: Seat) -> tuple[int, ...]:
        """The streets on which the seat may still swap: this one unless it has swapped or passed, and any to come."""
        coming = (street for street in self.game.swaps if street >= self.street and self.swap_allowed(street))
        unused = (s for s in coming if not self.swaps_by(seat, s) and (seat.number, s) not in self.passes)
        return () if self.closed else tuple(unused)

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
