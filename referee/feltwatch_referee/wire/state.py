"""The whole table as a page shows it, at one revision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.games import Game
from feltwatch_engine.hand.events import Seat
from feltwatch_engine.rotation import Changing
from feltwatch_referee.wire.hand import DealerHand, HandView
from feltwatch_referee.wire.records import FeatView, FoundHand, SessionRow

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
class Show:
    """A stream's and the TV's title and colours, and the names of its `logo` and of each player's picture."""

    title: str = ""
    accent: str = "#f2c14e"
    backdrop: str = "#151a25"
    logo: str | None = None
    portraits: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Recap:
    """A night that is over: how many hands, who won most, the biggest pot, the best hand and the best that lost."""

    hands: int
    leader: str | None
    pot: int
    pot_winners: list[str]
    best: FeatView | None
    beaten: FeatView | None


@dataclass(frozen=True)
class Standing:
    """One person's points and money in a session. `result` is their poker alone, and None while it cannot be known.

    Of a `stack`, some may be `in_pot` in the hand being played, or bought since it began and `waiting` for the next.
    """

    player: int
    name: str
    points: Fraction
    hands: int
    formerly: Sequence[str] = ()
    result: int | None = None
    bought: int = 0
    cashed: int = 0
    holds_chips: bool = False
    for_points: int = 0
    stack: int | None = None
    in_pot: int = 0
    waiting: int = 0
    corrections: int = 0
    extras: int = 0
    to_receive: int = 0


@dataclass(frozen=True)
class CashBox:
    """What the chips on the table should come to, the buy-in to offer, and what each colour is worth."""

    in_play: int
    usual_buy_in: int | None
    colours: dict[str, int]


@dataclass(frozen=True)
class TransferView:
    """One party gives another an amount. Party 0 is the bank."""

    payer: int
    payee: int
    amount: int
    payer_name: str
    payee_name: str


@dataclass(frozen=True)
class AmendedChips:
    """What an amendment did to a hand's money: chips that were `moved` between stacks, or else a debt."""

    hand: int
    number: int
    moved: bool
    settled: bool  # the debt, since nothing is left to pay on the tab
    transfers: list[TransferView]


@dataclass(frozen=True)
class UndoView:
    """What Undo would take back."""

    request: str
    what: str


@dataclass(frozen=True)
class PlaceView:
    """Where a seat is, in fractions of the camera's picture, and who is known to sit there.

    While that is in doubt, it may be whoever is `offered`. It is `unnamed` if hands are going to a stand-in.
    """

    seat: int
    label: str
    x: float
    y: float
    name: str | None
    offered: str | None
    unnamed: bool


@dataclass(frozen=True)
class RotationView:
    """A rotation's games by key, and in words where it stands and which games are `passed_over`."""

    games: list[str]
    by: Changing
    hands: int
    standing: str
    passed_over: str


@dataclass(frozen=True)
class HandLink:
    id: int
    number: int


@dataclass(frozen=True)
class HandToReview(HandLink):
    problems: list[str]
    lacks_bets: bool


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
    cash_box: CashBox


@dataclass(frozen=True)
class TableState(Snapshot):
    """The table. Between hands, `hand` is the one to come and `last_hand` the one booked."""

    paused: bool
    hand: HandView
    last_hand: HandView | None


@dataclass(frozen=True)
class PublicState(TableState):
    """The table as the room sees it. Between hands, the `rerun` is the last showdown, street by street."""

    show: Show
    rerun: Sequence[HandView]
    recap: Recap | None


@dataclass(frozen=True)
class DealerState(TableState):
    """The table as the dealer sees it. `overfull` says why the game cannot deal everyone in."""

    hand: DealerHand
    last_hand: DealerHand | None
    camera: CameraStatus
    troubles: dict[Trouble, str]
    stream: StreamOptions
    places: list[PlaceView]
    games: list[Game]
    house_games: list[str]  # their keys
    rotation: RotationView | None
    seats: Sequence[Seat]
    next_game: str
    next_button: int
    overfull: str | None
    review: list[HandToReview]
    undo: UndoView | None
    amended: AmendedChips | None
    no_phh: str | None = None  # why the hand being amended cannot be downloaded as PHH
    no_ohh: str | None = None


@dataclass(frozen=True)
class PersonView:
    """A player, with their other names. One who has not `played` has no hand, point or money to their name."""

    player: int
    name: str
    formerly: list[str]
    played: bool


@dataclass(frozen=True)
class HistoryView(Snapshot):
    """A page of booked hands, and what they can be filtered by."""

    sessions: list[SessionRow]
    hands: list[FoundHand]
    more: bool
    players: list[PersonView]
    game_names: dict[str, str]
