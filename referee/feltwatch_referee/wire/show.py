"""The show: how it is dressed, what goes out to a stream, and what the host is told about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_referee.wire.hand import HandView
from feltwatch_referee.wire.state import Show, Standing


@dataclass(frozen=True)
class OverlayState:
    """The delayed public state, for a stream. With no `hand`, nothing is drawn. A closed night is `final`."""

    revision: str
    hand: HandView | None = None
    sample: bool = False
    simulated: bool = False
    ledger: Sequence[Standing] = ()
    stakes: Stakes = field(default_factory=Stakes)
    has_money: bool = False
    rerun: Sequence[HandView] = ()
    final: bool = False
    show: Show = field(default_factory=Show)


@dataclass(frozen=True)
class Missed:
    """A hand that outlasted the delay, so that its hole cards stayed face down. It `needed` so many seconds."""

    number: int
    needed: int


@dataclass(frozen=True)
class DelayReport:
    """How the delay is doing. The stream stands still for `waits` more seconds, after a start or a longer delay."""

    waits: int
    missed: list[Missed]
