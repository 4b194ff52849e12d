"""Finished hands as they are booked, printed and downloaded. Seats go by their label, and amounts are decimals."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NotRequired

from typing_extensions import TypedDict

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


class HandRecord(Verdict):
    """A closed hand's result. It is stored as it stands, so a key can be added but never changed."""

    notes: list[str]
    points: dict[str, str]
    players: dict[str, str]
    second_board: NotRequired[list[str]]
    depth: NotRequired[Depth]
    currency: NotRequired[str | None]
    payouts: NotRequired[dict[str, str]]
    net: NotRequired[dict[str, str]]


class FinishedHand(HandRecord):
    """A booked hand. `time` is when it opened, in Unix seconds."""

    id: int
    number: int
    time: float


class FoundHand(FinishedHand):
    """A booked hand as History lists it."""

    flagged: bool
    corrected: bool


class FilmedHand(HandRecord):
    """A hand in a video. `seconds` is when it opened."""

    number: int
    seconds: float
    unfinished: NotRequired[bool]


class AuditedHistory(Verdict):
    """A hand from a hand history, by players' names. `agrees` is None if the file records no result."""

    players: list[str]
    finishing_stacks: list[int | Decimal | None] | None
    agrees: bool | None


@dataclass(frozen=True)
class SessionRow:
    """When a session began and was closed, in Unix seconds, and whether it was the demo's."""

    id: int
    started: float
    closed: float | None
    simulated: bool
