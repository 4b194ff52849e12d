"""A session's money as the Ledger page shows it. Amounts are minor units, and party 0 is the bank."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.bank import MoneyKind
from feltwatch_referee.wire.records import SessionRow
from feltwatch_referee.wire.state import HandLink, Snapshot


@dataclass(frozen=True)
class TransferView:
    payer: int
    payee: int
    amount: int
    payer_name: str
    payee_name: str


@dataclass(frozen=True)
class Settlement:
    """How far the cash-outs exceed the buy-ins, once nobody holds chips; and when that is zero, who pays whom."""

    difference: int | None
    transfers: list[TransferView]


@dataclass(frozen=True)
class BankLineView:
    """A buy-in, cash-out or payment. `was` is its first amount, if that has been changed."""

    entry: int
    kind: MoneyKind
    name: str
    to: str | None
    amount: int
    was: int | None
    paid: bool
    struck: bool
    time: float


@dataclass(frozen=True)
class ResultChange:
    name: str
    unit: str
    by: Fraction


@dataclass(frozen=True)
class Amendment:
    """One change to a booked hand's result."""

    hand: int
    number: int
    time: float
    changes: list[ResultChange]


@dataclass(frozen=True)
class ChartStep:
    label: str
    values: Sequence[float]


@dataclass(frozen=True)
class Charts:
    """Running totals, each step with a value for each of `names`."""

    names: list[str]
    points: list[ChartStep]
    money: list[ChartStep]


@dataclass(frozen=True)
class PublicLedger(Snapshot):
    """One session. Nothing in it tells of any other night."""

    open: bool
    has_phh: bool
    banker: int
    review: list[HandLink]
    settlement: Settlement
    entries: list[BankLineView]
    amendments: list[Amendment]
    charts: Charts


@dataclass(frozen=True)
class Winnings:
    currency: Currency
    amount: int


@dataclass(frozen=True)
class CareerView:
    """One player's totals over all sessions."""

    name: str
    sessions: int
    points: Fraction
    money: list[Winnings]


@dataclass(frozen=True)
class DealerLedger(PublicLedger):
    """One session, with the list of the others and everyone's totals."""

    sessions: list[SessionRow]
    all_sessions: list[CareerView]
