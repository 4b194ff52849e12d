"""Shows a stored hand under its players' present names, and says what they were."""

from collections.abc import Sequence
from dataclasses import replace

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.people import People


def seat_with(seat: Seat, player: int, people: People) -> Seat:
    """The seat with that player in it, under their present name."""
    return replace(seat, player=player, name=people.name(player), unnamed=people.is_unnamed(player))


def as_named_now(entries: Sequence[ev.Entry], people: People) -> tuple[list[ev.Entry], list[str]]:
    """The log with each player's present name, and a sentence for each name that has changed."""
    changed: dict[str, None] = {}

    def named(seat: Seat) -> Seat:
        if not seat.player or seat.player not in people or (name := people.name(seat.player)) == seat.name:
            return seat
        if seat.dealt_in and not seat.unnamed:
            changed[f"{name} was then called {seat.name}."] = None
        return seat_with(seat, seat.player, people)

    def renamed(entry: ev.Entry) -> ev.Entry:
        match event := entry.event:
            case ev.HandOpened():
                return replace(entry, event=replace(event, seats=tuple(map(named, event.seats))))
            case ev.SeatChanged():
                return replace(entry, event=ev.SeatChanged(named(event.seat)))
        return entry

    return list(map(renamed, entries)), list(changed)
