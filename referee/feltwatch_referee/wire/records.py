"""Finished hands as they are booked, printed and downloaded. Seats go by their label, and amounts are decimals."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.stakes import Depth
from feltwatch_engine.hand.ruling import HandStatus


class Verdict(TypedDict):
    """What every kind of audit prints: the cards, who won and why, or what must be settled first."""

    status: HandStatus
    game: str
    board: list[str]
    shown: dict[str, list[str]]
    high: list[str]
    low: list[str]
    problems: list[str]
    why: str
    second_board: NotRequired[list[str]]
    third_board: NotRequired[list[str]]


class HandRecord(Verdict):
    """A closed hand's result. It is stored as it stands, so a key can be added but never changed."""

    notes: list[str]
    points: dict[str, str]
    players: dict[str, str]
    depth: NotRequired[Depth]
    currency: NotRequired[str | None]
    payouts: NotRequired[dict[str, str]]
    net: NotRequired[dict[str, str]]
    mispaid: NotRequired[bool]


class FinishedHand(HandRecord):
    """A booked hand. `time` is when it opened, in Unix seconds."""

    id: int
    number: int
    time: float


class FoundHand(FinishedHand):
    """A booked hand as History lists it. `renamed` has a sentence for each player who then had another name."""

    flagged: bool
    corrected: bool
    pot: str | None
    has_clip: bool
    renamed: list[str]


class FilmedHand(HandRecord):
    """A hand in a video. `seconds` is when it opened. `uncontested` is the last live seat, if all others gave up."""

    number: int
    seconds: float
    button: str
    uncontested: str | None
    unfinished: NotRequired[bool]


class ReplayedCase(HandRecord):
    """A saved case, ruled again. It `agrees` if it has the correction's cards and winners."""

    replayed: Literal["sightings", "video"]
    correction: HandRecord
    agrees: bool


class AuditedHistory(Verdict):
    """A hand from a hand history, by players' names.

    `agrees` is None if the file records no result, or one that is `short` by what may be a rake.
    """

    players: list[str]
    finishing_stacks: list[int | Decimal | None] | None
    agrees: bool | None
    rake: int | Decimal
    short: int | Decimal
    notes: list[str]


@dataclass(frozen=True)
class SessionRow:
    """When a session began and was closed, in Unix seconds, and whether it was the demo's."""

    id: int
    started: float
    closed: float | None
    simulated: bool


@dataclass(frozen=True)
class Feat:
    """A high hand that someone showed. A greater `strength` is better."""

    player: int
    strength: tuple[int, ...]
    name: str
    cards: list[str]


@dataclass(frozen=True)
class FeatView:
    """A hand that someone showed, and the id of the hand that it was shown in."""

    hand: int
    player: str
    name: str
    cards: list[str]


@dataclass(frozen=True)
class Summary:
    """What the season counts of a booked hand, by record. It is stored, but follows from the hand's events."""

    dealt_in: list[int]
    showed: list[int]
    won: list[int]
    pot: int  # without any uncalled bet; 0 if it is not known
    currency: Currency
    best: Feat | None
    beaten: Feat | None
    lacks_bets: bool
