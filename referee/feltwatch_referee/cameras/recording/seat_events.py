"""The events that update a hand's seats, when more have been found or it has become uncertain who sits in one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat, round_the_table, starting_at
from feltwatch_referee.table.seating import Place, Seating


def _emptied(seat: Seat) -> Seat:
    return replace(seat, player=None, name=seat.label, dealt_in=False, unnamed=False)


def _order(seats: Iterable[Seat]) -> list[int]:
    order = [seat.number for seat in round_the_table(seats)]
    return starting_at(min(order), order)


def _updated_seat(old: Seat, new: Seat | None, place: Place | None) -> Seat:
    """A named player keeps the seat that they began the hand in, unless it is uncertain who sits there."""
    unnamed = old.player is None or old.unnamed
    if new and new.player and (unnamed or (place and place.stand_in)):
        return old if new.player == old.player else new
    return _emptied(old) if unnamed and place is None and not (new and new.player) else old


def seat_events(hand: Hand, seats: Sequence[Seat], seating: Seating) -> list[ev.HandEvent]:
    """`seats` are the table's. Once a bet or a pot is typed, a hand only gains seats, and they are not dealt in."""
    fixed, now = hand.has_chips_in, {seat.number: seat for seat in seats}
    present, changed = {seat.player for seat in hand.seats.values() if seat.player}, dict(hand.seats)
    for number, new in now.items():
        changed.setdefault(number, _emptied(new) if new.player in present else replace(new, dealt_in=False))
    for number in () if fixed else changed.keys() - hand.settled_seats:
        old = hand.seats.get(number) or _emptied(changed[number])
        seat = _updated_seat(old, now.get(number), seating.places.get(number))
        seat = replace(seat, dealt_in=old.dealt_in) if seat.player and number in hand.turns else seat
        changed[number] = old if seat.player != old.player and seat.player in present else seat
    placed = [replace(seat, bearing=now.get(number, seat).bearing) for number, seat in changed.items()]
    if not fixed and (_order(placed) != _order(changed.values()) or None in (s.bearing for s in changed.values())):
        changed = {seat.number: seat for seat in placed}
    return [ev.SeatChanged(seat) for number, seat in changed.items() if seat != hand.seats.get(number)]
