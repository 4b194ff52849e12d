"""Many nights together, as the Season page shows them. Amounts are minor units."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_referee.wire.ledger import ChartStep
from feltwatch_referee.wire.records import FeatView
from feltwatch_referee.wire.state import Snapshot


@dataclass(frozen=True)
class Winnings:
    currency: Currency
    amount: int


@dataclass(frozen=True)
class Career:
    """One person's totals. Currencies are never added together."""

    player: int
    name: str
    formerly: list[str]
    nights: int
    points: Fraction
    money: list[Winnings]
    hands: int
    hands_won: int
    showdowns: int
    showdowns_won: int


@dataclass(frozen=True)
class SeasonChart:
    """Running totals night by night, with a value for each career. With no `currency`, they are points."""

    currency: Currency | None
    steps: list[ChartStep]


@dataclass(frozen=True)
class NightView:
    """One night, its best hand, and its worst beat: the best hand that lost."""

    session: int
    started: float
    hands: int
    leader: str | None
    best: FeatView | None
    beaten: FeatView | None


@dataclass(frozen=True)
class BigPot:
    hand: int
    number: int
    time: float
    pot: Winnings
    winners: list[str]


@dataclass(frozen=True)
class PeopleChange:
    """A renaming, or a merge or its undoing. A merge that `stands` can be undone."""

    time: float
    kind: Literal["renamed", "merged", "unmerged"]
    player: int
    was: str
    name: str
    stands: bool


@dataclass(frozen=True)
class SeasonView(Snapshot):
    """Every night, or those of one of the `years`. Nights are newest first, and careers best first."""

    years: list[int]
    careers: list[Career]
    charts: list[SeasonChart]
    nights: list[NightView]
    pots: list[BigPot]
    changes: list[PeopleChange]
