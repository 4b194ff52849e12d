"""Opening and closing tables, and saying who is here tonight without a seat."""

from itertools import count
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import PlayerArrived, PlayerLeft, TableClosed, TableOpened
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.line_up_actions import player_called
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.actions import VenueAction, require_no_hand
from feltwatch_referee.venue.venue import Venue

MOST_TABLES = 20  # twice what a hundred players need


class OpenTable(VenueAction):
    """Adds an empty table, with the lowest number that is free."""

    do: Literal["open-table"]

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        if (number := next(n for n in count(1) if n not in venue.books.session().tables)) > MOST_TABLES:
            raise InputError(f"a night has at most {MOST_TABLES} tables")
        venue.books.record(TableOpened(table=number), origin)


class CloseTable(TableAction):
    """Its named players stay in the session, without seats."""

    do: Literal["close-table"]

    def carry_out(self, table: Table, origin: Origin) -> None:
        require_no_hand(table)
        table.settings.seating.drop()
        for player in filter(table.books.people.is_unnamed, table.set_up.seated.values()):
            table.record(PlayerLeft(player), origin)
        table.record(TableClosed(), origin)


class Arrive(VenueAction):
    """Says that a player is here tonight, without a seat. One who has a seat gives it up."""

    do: Literal["arrive"]
    name: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        venue.books.record(PlayerArrived(player_called(venue.books, self.name)), origin)


AnyVenueAction = OpenTable | CloseTable | Arrive
