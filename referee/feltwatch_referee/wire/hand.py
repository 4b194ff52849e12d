"""One hand as a page shows it. Amounts are minor units.

The plain types are public. What only the dealer may see goes in a `Dealer` subclass, and so is private by default.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.betting import MoveKind, Options
from feltwatch_engine.chips.pot_steps import PotSteps
from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.games import Game, Limit, StreetName
from feltwatch_engine.hand.events import HouseRules, Mark, PotsEntered
from feltwatch_engine.hand.problems import Problem
from feltwatch_engine.hand.ruling import HandStatus, Outcome


@dataclass(frozen=True)
class CardView:
    """A card on the table. It has no name if it could not be read."""

    card: str | None


@dataclass(frozen=True)
class DealerCard(CardView):
    """`typed` if the dealer named it; `lifted` if it has left its hand while swaps are open."""

    slot: int
    guesses: list[str]
    typed: bool
    lifted: bool


@dataclass(frozen=True)
class MadeHandView:
    """What a tabled hand makes so far on one board."""

    high: str
    high_cards: list[str]
    low: str | None
    low_cards: list[str]
    misread: str | None = None
    wins_high: bool = False
    wins_low: bool = False


@dataclass(frozen=True)
class SwapView:
    given: str
    taken: str
    street: StreetName


@dataclass(frozen=True)
class SeatChips:
    """A seat's money in this hand. `stack` is None unless stacks are kept. A rebuy is `waiting` for the next."""

    stack: int | None
    receives: int
    bet: int = 0
    all_in: bool = False
    to_act: bool = False
    call: int = 0
    last_action: MoveKind | None = None
    waiting: int = 0


@dataclass(frozen=True)
class SeatView:
    """One seat in a hand. It is `playing` while it has a claim. `makes` has an entry for each board."""

    number: int
    label: str
    player: int | None
    name: str
    dealt_in: bool
    bearing: float | None
    place: str
    button: bool
    position: str | None
    mark: Mark
    playing: bool
    cards: Sequence[CardView]
    swaps: list[SwapView]
    swapping: bool
    makes: list[MadeHandView | None]
    wins_high: bool
    wins_low: bool
    points: Fraction
    share: Fraction
    chips: SeatChips


@dataclass(frozen=True)
class DealerSeat(SeatView):
    """Its cards are public only once it is `tabled`."""

    cards: Sequence[DealerCard]
    tabled: bool


@dataclass(frozen=True)
class MoveView:
    """One action in the betting. `total` is then in front of the player."""

    street: StreetName
    seat: int
    action: MoveKind
    total: int
    all_in: bool


@dataclass(frozen=True)
class Turn(Options):
    """What the seat to act may do. `pot` and `half_pot` are raises of those sizes, and it `opens` if nobody has bet."""

    seat: int
    street: StreetName
    opens: bool
    pot: int | None
    half_pot: int | None
    arithmetic: str | None


@dataclass(frozen=True)
class BettingView:
    """The betting so far. `pots` is empty until it is over."""

    name: str
    limit: Limit
    pot: int
    pots: list[int]
    actions: list[MoveView]


@dataclass(frozen=True)
class DealerBetting(BettingView):
    """`ahead` is a warning that the board has got ahead of the betting.

    `seen_to_fold` are the seats that it has passed over, on the camera's word, since the last action that was typed.
    """

    turn: Turn | None
    ahead: str | None
    seen_to_fold: list[int]
    players: list[int]  # their seats
    forced: str  # any forced bets that are out of the ordinary, in words
    may_restraddle: bool


@dataclass(frozen=True)
class BoardOdds:
    """One hand's chances on one board, as shares of the pot."""

    win: float
    tie: float
    high: float
    low: float
    scoop: float
    leads: bool
    outs: list[str]
    split_outs: list[str]


@dataclass(frozen=True)
class SeatOdds:
    """One hand's chances over all boards, if nobody swaps.

    While anyone may still swap, `with_swap` is its equity if it alone does, as well as it can.
    """

    equity: float
    high: float
    low: float
    with_swap: float | None
    boards: list[BoardOdds]


@dataclass(frozen=True)
class PictureView:
    """A stored picture: a whole frame, or with a `slot` the crop of one card, named in `card` if it was read."""

    id: int
    slot: int | None
    caption: str
    card: str | None
    confidence: float | None
    pruned: bool


@dataclass(frozen=True)
class Answer:
    """One of the camera's explanations: the `words` that tell it from the others, and the result that it gives.

    It `decides` the hand if that result is a winner.
    """

    words: str
    result: str
    decides: bool


@dataclass(frozen=True)
class HandView:
    """A hand as the room sees it. One that has not begun has no `id` or `time`.

    A seat with no hand up holds `backs` cards. `notice` is what the room is waiting for. `odds` is by seat.
    """

    id: int | None
    number: int
    time: float | None
    game: Game
    choices: Sequence[Game]  # that the button has yet to pick from
    rules: HouseRules
    street: StreetName
    status: HandStatus
    outcome: Outcome
    closed: bool
    swaps_open: bool
    backs: int
    notice: str
    headline: str
    why: str
    boards: Sequence[Sequence[CardView]]
    shared: int | None
    seats: Sequence[SeatView]
    odds: dict[int, SeatOdds] | None
    stakes: Stakes
    for_points: bool
    posts: Posts
    betting: BettingView | None
    split: list[PotSteps]


@dataclass(frozen=True)
class DealerHand(HandView):
    """A hand as the dealer sees it. `stacks` are those it began with, and `put_in` what has left them, by seat."""

    boards: Sequence[Sequence[DealerCard]]
    seats: Sequence[DealerSeat]
    betting: DealerBetting | None
    due: str
    problems: Sequence[Problem]
    answers: list[Answer]
    mispaid: str | None
    notes: list[str]
    flagged: bool
    moves_stacks: bool
    expects_betting: bool
    stacks: dict[int, int]
    put_in: dict[int, int]
    entered: PotsEntered | None
    unpaid: str | None
    pictures: Sequence[PictureView] = ()


@dataclass(frozen=True)
class StepView:
    """One step of a replay, and the hand as it then stood."""

    number: int
    who: str
    time: float
    sentences: list[str]
    undone: bool
    hand: DealerHand
    pictures: list[PictureView]


@dataclass(frozen=True)
class CaseView:
    """What a hand's case would hold. `video` is in seconds, and 0 if the hand's frames are no longer kept."""

    video: int
    sightings: int
    corrected: bool


@dataclass(frozen=True)
class ReplayView:
    """A hand's steps. It `opens_at` the last one with the cards still out, counting from 0."""

    id: int
    number: int
    flagged: bool
    simulated: bool
    renamed: list[str]
    steps: list[StepView]
    opens_at: int
    has_clip: bool
