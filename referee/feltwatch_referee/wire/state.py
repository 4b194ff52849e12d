"""The whole table as a page shows it, at one revision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.games import Game
from feltwatch_engine.hand.events import Seat
from feltwatch_referee.wire.hand import DealerHand, HandView
from feltwatch_referee.wire.records import FoundHand, SessionRow
from feltwatch_vision.layout.zones import Layout

CameraState = Literal[
    "none",  # no source is chosen
    "opening",
    "live",
    "playing",  # a file
    "ended",
    "lost",  # it could not be opened or read
    "no-frames",
    "frozen",
    "black",
    "covered",
]
Trouble = Literal["saving", "disk", "backup", "folder", "set-up", "moved", "unfollowed"]


@dataclass(frozen=True)
class CameraStatus:
    """The camera's state as a code, and in words for the host."""

    state: CameraState
    text: str


@dataclass(frozen=True)
class StreamOptions:
    """How far the overlay lags the table, in seconds, whether it is hidden, and whether it shows any money."""

    delay: float = 0
    hidden: bool = False
    money: bool = False


@dataclass(frozen=True)
class Standing:
    """One player's points and money in a session. `result` is None while it cannot be known."""

    player: int
    name: str
    points: Fraction
    hands: int
    result: int | None
    bought: int
    cashed: int
    holds_chips: bool
    for_points: int
    stack: int | None
    corrections: int


@dataclass(frozen=True)
class HandLink:
    id: int
    number: int


@dataclass(frozen=True)
class HandToReview(HandLink):
    problems: list[str]


@dataclass(frozen=True)
class Snapshot:
    """What every polled view has: its revision, the last event that it shows, and one session's standings."""

    revision: int
    seq: int
    simulated: bool
    session: int
    ledger: list[Standing]
    stakes: Stakes
    has_money: bool


@dataclass(frozen=True)
class PublicState(Snapshot):
    """The table as the room sees it. Between hands, `hand` is the one to come and `last_hand` the one booked."""

    paused: bool
    hand: HandView
    last_hand: HandView | None


@dataclass(frozen=True)
class DealerState(PublicState):
    """The table as the dealer sees it. `overfull` says why the game cannot deal everyone in."""

    hand: DealerHand
    last_hand: DealerHand | None
    camera: CameraStatus
    troubles: dict[Trouble, str]
    stream: StreamOptions
    layout: Layout | None
    games: list[Game]
    seats: Sequence[Seat]
    next_button: int
    overfull: str | None
    review: list[HandToReview]
    no_phh: str | None = None  # why the hand being amended cannot be downloaded as PHH


@dataclass(frozen=True)
class HistoryView(Snapshot):
    """A page of booked hands, newest first, and what they can be filtered by."""

    sessions: list[SessionRow]
    hands: list[FoundHand]
    more: bool
    players: list[tuple[int, str]]
    game_names: dict[str, str]


@dataclass(frozen=True)
class OverlayState:
    """The delayed public state, for a stream. With no `hand`, nothing is drawn."""

    revision: str
    hand: HandView | None = None
    sample: bool = False
    simulated: bool = False
    ledger: Sequence[Standing] = ()
    stakes: Stakes = field(default_factory=Stakes)
    has_money: bool = False
