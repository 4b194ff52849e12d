"""What every action is: a checked request that changes either one hand or the table."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.storage.store import Origin

Events = list[ev.HandEvent]


class Strict(BaseModel):
    """Part of a request. A key that it does not know is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class HandAction(Strict):
    """An action that adds events to one hand, live or booked."""

    opens_hand: ClassVar[bool] = False  # whether it begins a hand when none is being played

    def events(self, stored: StoredHand, journal: Journal) -> Events:
        raise NotImplementedError


def require_dealt_in(seat: ev.Seat) -> None:
    if not seat.dealt_in:
        raise InputError(f"{seat.name} was not dealt in")


class TableAction(Strict):
    """An action on the table or the bank, which belongs to no hand."""

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        raise NotImplementedError
