"""What can happen to a hand. These are stored: to change a shape, add a version (see docs/storage.md).

A place is `board:1`, `board:2` or `seat:3`. A slot is one physical card's number within the hand. Cards are names
such as `As`. Amounts are minor units of the hand's currency.
"""

from dataclasses import dataclass, field
from typing import Literal

from feltwatch_engine.chips.betting import BetAction, Structure
from feltwatch_engine.chips.stakes import Posts, Stakes

# The referee's events only follow from another's request, such as new stacks after a buy-in. No undo takes them back.
Author = Literal["camera", "dealer", "referee"]
Mark = Literal["live", "folded", "dead"]
DealingFault = Literal["four-card-flop", "early-card"]

BOARD = "board:1"
SECOND_BOARD = "board:2"
BOARDS = (BOARD, SECOND_BOARD)


def seat_place(number: int) -> str:
    return f"seat:{number}"


@dataclass(frozen=True)
class Seat:
    number: int
    label: str
    player: int | None
    name: str
    dealt_in: bool

    @property
    def place(self) -> str:
        return seat_place(self.number)


@dataclass(frozen=True)
class HouseRules:
    turn_swap: bool = False
    river_swap: bool = False
    point_each: bool = False  # tied winners of a high-only game take a point each, and do not share one


@dataclass(frozen=True)
class HandOpened:
    game: str
    seats: tuple[Seat, ...]
    button: int
    rules: HouseRules
    stakes: Stakes = field(default_factory=Stakes)
    stacks: dict[int, int] = field(default_factory=dict)  # by seat, when every action is entered
    structure: Structure | None = None  # a hand history states its own forced bets, which stakes cannot express


@dataclass(frozen=True)
class CardPlaced:
    """With no `card`, something lies there that could not be read."""

    slot: int
    place: str
    card: str | None
    guesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardNamed:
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
    """`taken` has already been placed. Removing it again brings `given` back."""

    given: int
    taken: int


@dataclass(frozen=True)
class HandMoved:
    """The cards at two seats change places."""

    seat: int
    to: int


@dataclass(frozen=True)
class SeatMarked:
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
    game: str


@dataclass(frozen=True)
class RulesChanged:
    rules: HouseRules


@dataclass(frozen=True)
class FaultFlagged:
    """A dealing fault. The cards it concerns come off the board."""

    fault: DealingFault


@dataclass(frozen=True)
class QuestionRaised:
    """The camera saw something that only the dealer can explain."""

    topic: Literal["extra-board", "whose-hand"]
    cards: tuple[str, ...]
    seat: int | None = None

    @property
    def key(self) -> str:
        return f"{self.topic}:{' '.join(self.cards)}"


@dataclass(frozen=True)
class ProblemAccepted:
    key: str


@dataclass(frozen=True)
class BoardsChanged:
    """The second board begins with the first's `shared` cards. None is back to one board."""

    shared: int | None


@dataclass(frozen=True)
class ChipsSet:
    stakes: Stakes
    stacks: dict[int, int]


@dataclass(frozen=True)
class PostsChanged:
    posts: Posts


@dataclass(frozen=True)
class Acted:
    seat: int
    action: BetAction
    total: int = 0  # what a bet or raise is to


@dataclass(frozen=True)
class BettingDropped:
    """The rest of this hand's betting will not be entered."""


@dataclass(frozen=True)
class Pile:
    amount: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class PotsEntered:
    """Either `piles`, or what each seat `paid` and any dead money."""

    chip: int
    piles: tuple[Pile, ...] = ()
    paid: dict[int, int] = field(default_factory=dict)
    dead: int = 0


@dataclass(frozen=True)
class HandAwarded:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class HandVoided:
    pass


@dataclass(frozen=True)
class HandClosed:
    pass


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
    | ButtonMoved | HandFlagged
)  # fmt: skip


@dataclass(frozen=True)
class Entry:
    event: HandEvent
    author: Author
    request: str
