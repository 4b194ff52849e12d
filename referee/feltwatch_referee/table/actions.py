"""What every action is: a checked request that changes either one hand or the table."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.session import SessionEvent
from feltwatch_referee.books.books import Books
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.journal import Journal, StoredHand

Events = list[ev.HandEvent]
Id = Annotated[int, Field(ge=1, lt=2**62)]  # within what SQLite takes


class Strict(BaseModel):
    """Part of a request. A key that it does not know is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class HandAction(Strict):
    """An action that adds events to one hand, live or booked."""

    opens_hand: ClassVar[bool] = False  # whether it begins a hand when none is being played

    def events(self, stored: StoredHand, journal: Journal) -> Events:
        raise NotImplementedError


def require_dealt_in(seat: Seat) -> None:
    if not seat.dealt_in:
        raise InputError(f"{seat.name} was not dealt in")


class TableAction(Strict):
    """An action on the table or the bank, which belongs to no hand."""

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        raise NotImplementedError


class SessionAction(TableAction):
    """An action on one session's money, by default that of the page it came from. It may be a closed one."""

    session: Id | None = None

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        raise NotImplementedError

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        for event in self.events(journal, journal.books(self.session)):
            journal.record(event, origin, self.session)


def party_name(journal: Journal, party: int) -> str:
    """A player's name, or the bank's. Refuses an unknown one."""
    return "the bank" if party == BANK else journal.people.name(party)


def above_zero(books: Books, text: str, what: str) -> int:
    if not (amount := books.session.stakes.currency.read(text, what)):
        raise InputError(f"{what} must be above zero")
    return amount
