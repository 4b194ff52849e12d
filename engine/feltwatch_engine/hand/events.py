"""What can happen to a hand. These are stored: to change a shape, add a version (see docs/storage.md).

A place is `board:1` to `board:3`, or `seat:3`. A slot is one physical card's number within the hand. Cards are names
such as `As`. Amounts are minor units of the hand's currency.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from feltwatch_engine.chips.betting import BetAction
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.games import StoredGame

# The referee's events only follow from another's request, such as new stacks after a buy-in. No undo takes them back.
Author = Literal["camera", "dealer", "referee"]
Mark = Literal["live", "folded", "dead"]
DealingFault = Literal["four-card-flop", "early-card"]

BOARD = "board:1"
BOARDS = (BOARD, "board:2", "board:3")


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

    @property
    def place(self) -> str:
        return seat_place(self.number)

    @property
    def who(self) -> str:
        """The player, and where to look for their cards."""
        names_them = self.label == self.name or self.label.endswith(f"({self.name})")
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
    """Where the blinds stood before a hand, by seat, and who last had the `big` one and the `button`.

    Those who are `paid_up` owe nothing, it has passed those who `missed` it, and any other is a newcomer. Those who
    posted it and were then away `owe_small`.
    """

    big: int
    button: int
    paid_up: tuple[int, ...]
    missed: tuple[int, ...] = ()
    owe_small: tuple[int, ...] = ()


@dataclass(frozen=True)
class Stint:
    """A hand's place in a rotation: which of its games it is the turn of, and how many hands of that came before."""

    rotation: int  # how many the session had set by then
    place: int
    played: int


@dataclass(frozen=True)
class HandOpened:
    """Every hand's first event: the table as it then was. With `choices`, the button had yet to pick one of them."""

    game: StoredGame
    seats: tuple[Seat, ...]
    button: int
    rules: HouseRules
    stakes: Stakes = field(default_factory=Stakes)
    stacks: dict[int, int] = field(default_factory=dict)  # by seat, when every action is entered
    blinds: Blinds | None = None
    stint: Stint | None = None
    choices: tuple[StoredGame, ...] = ()


@dataclass(frozen=True)
class CardPlaced:
    """A card lies at a place. With no `card`, it could not be read, and `guesses` are its likeliest names.

    The camera gives the id of a `sighting` of it, and the `street` on which it came, which may be an earlier one.
    """

    slot: int
    place: str
    card: str | None
    guesses: tuple[str, ...] = ()
    sighting: int | None = None
    street: int | None = None


@dataclass(frozen=True)
class CardNamed:
    """A card was read at last, or corrected."""

    slot: int
    card: str


@dataclass(frozen=True)
class CardRemoved:
    slot: int


@dataclass(frozen=True)
class CardLifted:
    """A card left a hand while swaps were open, or came back."""

    slot: int
    lifted: bool


@dataclass(frozen=True)
class CardSwapped:
    """A card was traded for another. `taken` has already been placed. Removing it again brings `given` back."""

    given: int
    taken: int


@dataclass(frozen=True)
class HandMoved:
    """The cards at two seats change places."""

    seat: int
    to: int


@dataclass(frozen=True)
class SeatMarked:
    """A seat folded, mucked, was ruled dead, or is live after all."""

    seat: int
    mark: Mark


@dataclass(frozen=True)
class SeatChanged:
    """Corrects who sat in a seat, or whether they were dealt in."""

    seat: Seat


@dataclass(frozen=True)
class ButtonMoved:
    seat: int


@dataclass(frozen=True)
class GameChanged:
    game: StoredGame


@dataclass(frozen=True)
class RulesChanged:
    rules: HouseRules


@dataclass(frozen=True)
class FaultFlagged:
    """A dealing fault. The cards it concerns come off the board."""

    fault: DealingFault


@dataclass(frozen=True)
class DealSeen:
    """The camera saw cards dealt to these seats."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class SeenFold:
    """A hand that went to the muck, and on which street. At a showdown it has none, and is no part of the betting."""

    seat: int
    street: int | None


@dataclass(frozen=True)
class FoldsSeen:
    """All the folds that the camera has seen so far, in order. It replaces the last such list.

    The hands that `vanished` were live at a showdown, and went neither face up nor to the muck. A showdown's pot was
    seen to go to one or more of the `pot_takers`.
    """

    folds: tuple[SeenFold, ...]
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Laid:
    """A face-up card as the camera explains it, with its sightings' ids. It was taken for the one `given` up."""

    card: str | None
    guesses: tuple[str, ...]
    sightings: tuple[int, ...]
    street: int
    given: "Laid | None" = None
    lifted: bool = False

    @property
    def chain(self) -> list["Laid"]:
        """Every card that has had its place, with itself last."""
        return [*(self.given.chain if self.given else ()), self]


@dataclass(frozen=True)
class Explanation:
    """One way to explain what the camera saw: the cards by place, the folds, and what the boards have `shared`."""

    cards: dict[str, tuple[Laid, ...]]
    folds: tuple[SeenFold, ...] = ()
    shared: int | None = None
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()

    @property
    def boards(self) -> int:
        return 1 + sum(place in self.cards for place in BOARDS[1:])


@dataclass(frozen=True)
class ExplanationsOffered:
    """Good explanations that give different winners. It replaces the last such offer; an empty one asks nothing."""

    explanations: tuple[Explanation, ...]


@dataclass(frozen=True)
class ExplanationChosen:
    """The dealer's answer, by its place in the offer. The hand's cards are then as good as tapped in."""

    choice: int


@dataclass(frozen=True)
class QuestionRaised:
    """A question about cards that only the dealer can explain. It is found in hands stored in formats 1 and 2."""

    topic: Literal["extra-board", "whose-hand", "shown-fold", "stray-hand"]
    cards: tuple[str, ...]
    seat: int | None = None

    @property
    def key(self) -> str:
        return f"{self.topic}:{' '.join(self.cards)}"


@dataclass(frozen=True)
class ProblemAccepted:
    """The dealer lets the problem with this key stand."""

    key: str


@dataclass(frozen=True)
class BoardsChanged:
    """There are so many `boards`, which all begin with the first's `shared` cards. None is back to one board."""

    shared: int | None
    boards: int = 2


@dataclass(frozen=True)
class ChipsSet:
    """The stakes, and the stacks that the hand began with, by seat."""

    stakes: Stakes
    stacks: dict[int, int]


@dataclass(frozen=True)
class PostsChanged:
    posts: Posts


@dataclass(frozen=True)
class Acted:
    """One action in the betting."""

    seat: int
    action: BetAction
    total: int = 0  # what a bet or raise is to


@dataclass(frozen=True)
class BettingDropped:
    """The rest of this hand's betting will not be entered."""


@dataclass(frozen=True)
class Pile:
    """One pot as it lies on the table, and the seats that can win it."""

    amount: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class PotsEntered:
    """The pots as the dealer typed them: either `piles`, or what each seat `paid` and any dead money."""

    chip: int
    piles: tuple[Pile, ...] = ()
    paid: dict[int, int] = field(default_factory=dict)
    dead: int = 0


@dataclass(frozen=True)
class HandAwarded:
    """The dealer gives the hand to these seats, whatever the cards, and so closes it."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class HandVoided:
    pass


@dataclass(frozen=True)
class HandClosed:
    """The hand is over, and is booked as it stands. With `winner_missed`, the dealer is asked who won."""

    winner_missed: bool = False


@dataclass(frozen=True)
class HandFlagged:
    """A reminder to look at the hand later. It changes nothing in it."""

    on: bool


@dataclass(frozen=True)
class Undone:
    """Cancels everything that one request did to this hand."""

    request: str


HandEvent = (
    HandOpened | CardPlaced | CardNamed | CardRemoved | CardLifted | CardSwapped | HandMoved | SeatMarked
    | SeatChanged | GameChanged | RulesChanged | FaultFlagged | QuestionRaised | ProblemAccepted | HandAwarded
    | HandVoided | HandClosed | Undone | BoardsChanged | ChipsSet | PostsChanged | Acted | BettingDropped | PotsEntered
    | ButtonMoved | HandFlagged | DealSeen | FoldsSeen | ExplanationsOffered | ExplanationChosen
)  # fmt: skip
ENDINGS = (HandClosed, HandAwarded, HandVoided)


@dataclass(frozen=True)
class Entry:
    """A line of a hand's log: an event, who caused it, and the request that it came with."""

    event: HandEvent
    author: Author
    request: str
