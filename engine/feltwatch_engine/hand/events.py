"""What can happen to a hand. These are stored: to change a shape, add a version (see docs/storage.md).

A place is `board:1` to `board:3`, or `seat:3`. A slot is one physical card's number within the hand. Cards are names
such as `As`. Amounts are minor units of the hand's currency.
"""

from dataclasses import dataclass, field
from typing import Literal

from feltwatch_engine.chips.betting import BetAction
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.games import StoredGame
from feltwatch_engine.hand.values import (
    Author,
    Blinds,
    DealingFault,
    Explanation,
    HouseRules,
    Mark,
    Pile,
    Seat,
    SeenFold,
    Stint,
)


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
class FoldsSeen:
    """All the folds that the camera has seen so far, in order. It replaces the last such list.

    The hands that `vanished` were live at a showdown, and went neither face up nor to the muck. A showdown's pot was
    seen to go to one or more of the `pot_takers`.
    """

    folds: tuple[SeenFold, ...]
    vanished: tuple[int, ...] = ()
    pot_takers: tuple[int, ...] = ()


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
