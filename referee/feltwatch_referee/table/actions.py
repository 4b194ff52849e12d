"""What every action is: a checked request that changes either one hand or the table."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import Seat
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.table import Table

Events = list[ev.HandEvent]
Id = Annotated[int, Field(ge=1, lt=2**62)]  # within what SQLite takes


class Strict(BaseModel):
    """Part of a request. A key that it does not know is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class HandAction(Strict):
    """An action that adds events to one hand, live or booked."""

    opens_hand: ClassVar[bool] = False  # whether it begins a hand when none is being played

    def events(self, stored: StoredHand, table: Table) -> Events:
        raise NotImplementedError


def require_dealt_in(seat: Seat) -> None:
    if not seat.dealt_in:
        raise InputError(f"{seat.name} was not dealt in")


class TableAction(Strict):
    """An action on one table, which belongs to no hand."""

    def carry_out(self, table: Table, origin: Origin) -> None:
        raise NotImplementedError
