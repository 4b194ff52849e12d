"""The kinds of action that concern the whole venue, and not one table."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import SessionEvent
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.mid_hand import mid_hand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id, Strict
from feltwatch_referee.table.line_up_actions import LONGEST_NAME, clean_name
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.venue import Venue

Note = Annotated[str, Field(max_length=LONGEST_NAME)]  # what a cost or a bet was for, in a few words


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


def clean_note(text: str) -> str:
    return text.strip() and clean_name(text)


def require_chips_to_give(venue: Venue, ledger: Ledger, player: int, amount: int) -> None:
    """Chips that a hand is being played with cannot leave the stack until it is over."""
    name, stack = venue.books.people.name(player), ledger.stack(player)
    if ledger.tracks_stacks and amount > stack:
        raise InputError(f"{name} has only {ledger.session.stakes.currency.write(stack)} in chips")
    playing, chips = venue.hands.playing_in(player), mid_hand(venue.hands, ledger, player)
    if playing and chips.seat and playing[0].hand.has_chips_in and amount > chips.waiting:
        raise InputError(f"{name}'s chips are in play: move them after this hand")


def require_no_hand(table: Table) -> None:
    if live := table.live:
        raise InputError(f"hand {live.row.number} is still being played: finish it or void it first")
