"""The kinds of action that concern the whole venue, and not one table."""

from collections.abc import Sequence

from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import SessionEvent
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id, Strict
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.venue import Venue


class VenueAction(Strict):
    """An action on the people, the bank or the list of tables."""

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        raise NotImplementedError


class SessionAction(VenueAction):
    """An action on one session's money, by default that of the page it came from. It may be a closed one."""

    session: Id | None = None

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        raise NotImplementedError

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        for event in self.events(venue, venue.books.ledger(self.session)):
            venue.books.record(event, origin, self.session)


def above_zero(ledger: Ledger, text: str, what: str) -> int:
    if not (amount := ledger.session.stakes.currency.read(text, what)):
        raise InputError(f"{what} must be above zero")
    return amount


def require_no_hand(table: Table) -> None:
    if live := table.live:
        raise InputError(f"hand {live.row.number} is still being played: book it or void it first")
