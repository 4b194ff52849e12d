"""The values that a hand's events and its state are made of. They are stored: see docs/storage.md to change one.

A place is `board:1` to `board:3`, or `seat:3`. Cards are names such as `As`. Amounts are minor units.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from feltwatch_engine.chips.betting import BetAction, MoveKind
from feltwatch_engine.chips.stakes import Posts, Stakes

Mark = Literal["live", "folded", "dead"]


DealingFault = Literal["four-card-flop", "early-card"]


BOARD = "board:1"


BOARDS = (BOARD, "board:2", "board:3")


@cache
def seat_place(number: int) -> str:
    return f"seat:{number}"


@dataclass(frozen=True)
class Seat:
    """A seat and who is in it. `label` is the seat's own name, and `name` the player's, or the label if it is empty.

    A late arrival takes the next number wherever they sit, so seats go round by their `bearing`: degrees clockwise
    from the camera's side of the table. Those that no camera has placed go by number.
    """

    number: int
    label: str
    player: int | None
    name: str
    dealt_in: bool
    bearing: float | None = None
    unnamed: bool = False  # whether someone sits there whose name is not known

    @property
    def place(self) -> str:
        return seat_place(self.number)

    @property
    def who(self) -> str:
        """The player, and where to look for their cards."""
        names_them = self.unnamed or self.label == self.name or self.label.endswith(f"({self.name})")
        return self.label if names_them else f"{self.name} ({self.label})"


def round_the_table(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.bearing or 0, seat.number))


def starting_at(first: int, order: Sequence[int]) -> list[int]:
    """Seat numbers that go round the table, turned to begin at one. If it is not among them, they stay as they are."""
    start = order.index(first) if first in order else 0
    return [*order[start:], *order[:start]]


@dataclass(frozen=True)
class HouseRules:
    """The switches that a host can set for any game."""

    turn_swap: bool = False
    river_swap: bool = False
    point_each: bool = False  # tied winners of a high-only game take a point each, and do not share one
    discard_first: bool = False  # a discard before the flop comes before the betting
    trips_beat_straight: bool = False  # with the short deck


@dataclass(frozen=True)
class Blinds:
    """Where the blinds stood before a hand, by seat: who last had the `big` blind, and who the `button`.

    Seats that are `paid_up` owe nothing. The big blind has passed those that `missed` it, and any other seat is a
    newcomer's. Those that posted the big blind and were away for the small one `owe_small`.
    """

    big: int
    button: int
    paid_up: tuple[int, ...]
    missed: tuple[int, ...] = ()
    owe_small: tuple[int, ...] = ()


@dataclass(frozen=True)
class RotationStep:
    """Where a hand falls in a rotation: the `place` of its game in the list, and how many of those were `played`."""

    rotation: int  # how many rotations its table had had by then, this one included
    place: int
    played: int


@dataclass(frozen=True)
class Turn:
    """A player's claim to be dealt in, at a table with too many for its game."""

    sat_out: int = 0  # how many more hands than whoever has sat out fewest
    waited: int = 0  # how many hands in a row, up to this one


@dataclass(frozen=True)
class SeenFold:
    """A hand that went to the muck, and on which street. At a showdown it has none, and is no part of the betting."""

    seat: int
    street: int | None


@dataclass(frozen=True)
class ExplainedCard:
    """A face-up card in an explanation, with its sightings' ids. If it came by a swap, `given` is the card given up."""

    card: str | None
    guesses: tuple[str, ...]
    sightings: tuple[int, ...]
    street: int
    given: "ExplainedCard | None" = None
    lifted: bool = False

    @property
    def chain(self) -> list["ExplainedCard"]:
        """The cards that were swapped away for it, oldest first, and then the card itself."""
        return [*(self.given.chain if self.given else ()), self]


@dataclass(frozen=True)
class Explanation:
    """One account of what the camera saw: the cards by place, the folds, and how many cards the boards share."""

    cards: dict[str, tuple[ExplainedCard, ...]]
    folds: tuple[SeenFold, ...] = ()
    shared: int | None = None
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()

    @property
    def boards(self) -> int:
        return 1 + sum(place in self.cards for place in BOARDS[1:])

    @property
    def sightings(self) -> set[int]:
        return {sighting for cards in self.cards.values() for card in cards for sighting in card.sightings}


@dataclass(frozen=True)
class Pile:
    """One pot as it lies on the table, and the seats that can win it."""

    amount: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class TypedPots:
    """The pots as the dealer typed them: either `piles`, or what each seat `paid` and any dead money."""

    chip: int
    piles: tuple[Pile, ...] = ()
    paid: dict[int, int] = field(default_factory=dict)
    dead: int = 0


@dataclass(frozen=True)
class Bet:
    """One action in the betting."""

    seat: int
    action: BetAction
    total: int = 0  # what a bet or raise is to


@dataclass(frozen=True)
class AddedBets:
    """The betting of a finished hand, as a person gave it afterwards. It moves no money.

    It has its own stakes, button and starting `stacks`, since the night may never have recorded them.
    """

    stakes: Stakes
    posts: Posts
    button: int
    stacks: dict[int, int]
    bets: tuple[Bet, ...]


@dataclass(frozen=True)
class SeenBet:
    """One action in the betting, as the camera makes it out. A blind is a "post".

    `total` is what the seat has put in on that street afterwards. It is only an estimate unless it is `sure`.
    """

    street: int
    seat: int
    action: MoveKind | Literal["post"]
    total: int
    sure: bool
    all_in: bool = False

    @property
    def as_typed(self) -> tuple[BetAction, int]:
        """The action and the total that a dealer would type for it. A blind is not typed."""
        if self.action in ("bet", "raise"):
            return "raise", self.total
        return "fold" if self.action == "fold" else "call", 0


@dataclass(frozen=True)
class Correction:
    """What a person says that a seat had in front of it after one of its turns, in place of the camera's count."""

    total: int
    all_in: bool
