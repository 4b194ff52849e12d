"""A session's money as the Ledger page shows it. Amounts are minor units, and party 0 is the bank."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.bank import MoneyKind
from feltwatch_referee.wire.records import SessionRow
from feltwatch_referee.wire.state import AmendedChips, HandLink, Snapshot, TransferView


@dataclass(frozen=True)
class PaymentView(TransferView):
    paid: bool


@dataclass(frozen=True)
class Carried:
    """What one party is still to receive from other nights."""

    name: str
    amount: int


@dataclass(frozen=True)
class Settlement:
    """How far the cash-outs exceed the buy-ins, once nobody holds chips; and who pays whom, over all nights.

    There is no `plan` while a night on the tab is `unbalanced`. `message` says it all as plain text.
    """

    difference: int | None
    plan: str | None
    payments: list[PaymentView]
    carried: list[Carried]
    unbalanced: list[SessionRow]
    rounding: int
    message: str


@dataclass(frozen=True)
class BankLineView:
    """One entry in the bank. `was` is its first amount, if that has been changed.

    One that is `covered` was on the tab when the player made or took a later payment.
    """

    entry: int
    kind: MoneyKind
    name: str
    to: str | None
    among: list[str]
    note: str
    amount: int
    was: int | None
    paid: bool
    covered: bool
    struck: bool
    time: float


@dataclass(frozen=True)
class MovementView:
    """One line of the double entry, with its purses in words."""

    session: int
    time: float | None
    cause: str
    source: str
    destination: str
    amount: int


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
    """One session. Of other nights it tells only what is still owed."""

    open: bool
    has_bets: bool
    banker: int
    review: list[HandLink]
    lacks_bets: bool
    settlement: Settlement
    entries: list[BankLineView]
    amendments: list[Amendment]
    amended: list[AmendedChips]
    charts: Charts


@dataclass(frozen=True)
class DealerLedger(PublicLedger):
    """One session, with the list of the others. `other_tabs` are nights that lead to debts in other currencies."""

    sessions: list[SessionRow]
    other_tabs: list[SessionRow]
