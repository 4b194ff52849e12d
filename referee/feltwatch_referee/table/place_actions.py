"""The actions by which the host says who sits at each place where the camera has seen cards dealt."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.hand import events as ev
from feltwatch_engine.people import Occupant
from feltwatch_engine.session_events import OccupantNamed, PlayerLeft, PlayerSeated
from feltwatch_referee.books.naming import seat_with
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.line_up_actions import Join, player_name, require_free_to_move
from feltwatch_referee.table.seating import PLAIN_LABELS, Place, as_zone, occupant_name, plain_label
from feltwatch_referee.table.table import Table

_TAPPED = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.07, 0.11)  # of the picture: the zone around a tap
Fraction = Annotated[float, Field(ge=0, le=1)]


def new_occupant(table: Table, seat: int) -> int:
    """A record of its own for whoever now sits there. An earlier stranger in that seat keeps theirs."""
    return table.books.add_player(Occupant(occupant_name(plain_label(seat), table.number)))


def offered(table: Table, seat: int) -> int | None:
    """The player who may be in a seat, if that is in doubt."""
    place, player = table.seating.places.get(seat), table.set_up.seated.get(seat)
    in_doubt = place and (place.stand_in or place.is_stale(table.now()))
    return player if in_doubt and player and not table.books.people.is_unnamed(player) else None


def _unnamed_at(table: Table, seat: int) -> int | None:
    place = table.seating.places.get(seat)
    player = (place and place.stand_in) or table.set_up.seated.get(seat)
    return player if player and table.books.people.is_unnamed(player) else None


def _mark_as_sure(table: Table, seat: int) -> None:
    if place := table.seating.places.get(seat):
        table.set_place(seat, replace(place, stand_in=None, sure_at=table.now()))


def _put_in_seat(table: Table, player: int, seat: int, origin: Origin) -> None:
    """Whoever was thought to sit there leaves, unless both seats are in doubt or they are in the tournament.

    The two then trade seats.
    """
    seated = table.set_up.seated
    old, displaced = next((number for number in seated if seated[number] == player), None), seated.get(seat)
    if old == seat:
        return
    must_stay = displaced and table.in_tournament and table.books.ledger().accounts.of(displaced).is_in_a_tournament
    trades = old and displaced and (must_stay or (offered(table, old) and offered(table, seat)))
    if displaced and not trades:
        table.record(PlayerLeft(displaced), origin)
    table.record(PlayerSeated(player, seat), origin)
    if old and not trades and (place := table.seating.places.get(old)):
        if place.stand_in:
            table.record(PlayerSeated(place.stand_in, old), origin)
        table.set_place(old, replace(place, stand_in=None) if place.stand_in else None)


def _name_seat(table: Table, seat: int, name: str, origin: Origin) -> None:
    people, occupant, sitting = table.books.people, _unnamed_at(table, seat), table.set_up.seated.get(seat)
    person = people.known_as(name)
    if name in PLAIN_LABELS or (person and people.is_unnamed(person)):
        raise InputError("give the player's own name")
    if sitting and not occupant and not offered(table, seat) and people.person(sitting) != person:
        raise InputError(f"{people.name(sitting)} sits there: change that under Players")
    if person:
        require_free_to_move(table, person)
    if occupant and person:
        records = people.records(occupant), people.records(person)
        if table.changes.store.were_dealt_in_together(table.books.session_id, *records):
            raise InputError(f"{people.name(person)} was in another seat in the same hand: correct that under Players")
        table.books.record(OccupantNamed(people.person(occupant), person), origin)
    elif occupant:
        table.books.rename(occupant, name, origin)
    if person:
        session = table.books.session()
        player = next((r for r in session.present if r != occupant and people.person(r) == person), None)
        is_elsewhere = session.table_of(player or 0) != table.number and not table.in_tournament
        if player and is_elsewhere and sitting and sitting == occupant:
            # The occupant's record stays in the seat in place of their own, so that the naming can be taken back.
            table.books.record(PlayerLeft(player, table=session.table_of(player) or table.number), origin)
            player = None
        _put_in_seat(table, player or (sitting if sitting == occupant else None) or person, seat, origin)
    elif occupant:
        _put_in_seat(table, occupant, seat, origin)
    else:
        if sitting:
            table.record(PlayerLeft(sitting), origin)
        Join(do="join", name=name, seat=seat).carry_out(table, origin)
    _mark_as_sure(table, seat)
    if (live := table.live) and (held := live.hand.seats.get(seat)) and occupant and held.player == occupant:
        named = seat_with(held, table.set_up.seated[seat], people)
        if named != held:
            table.hands.append(live, [ev.SeatChanged(named)], replace(origin, author="referee"))


class NameSeat(TableAction):
    """Says who sits in a seat, or at a point of the picture. The hands played there unnamed become theirs."""

    do: Literal["name-seat"]
    name: str
    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None = None
    at: tuple[Fraction, Fraction] | None = None

    def carry_out(self, table: Table, origin: Origin) -> None:
        name, seat, seating = player_name(self.name), self.seat, table.seating
        if seat is None:
            if self.at is None:
                raise InputError("say which seat, or where in the picture")
            person, seated = table.books.people.known_as(name), table.set_up.seated
            own = (n for n in seated if table.books.people.person(seated[n]) == person and not _unnamed_at(table, n))
            free = (n for n in range(1, MOST_SEATS + 1) if n not in seated and n not in seating.places)
            if (seat := next(own, None) or next(free, None)) is None:
                raise InputError(f"a table has at most {MOST_SEATS} seats")
            table.set_place(seat, Place(as_zone(_TAPPED + self.at), table.now()))
        _name_seat(table, seat, name, origin)


class ConfirmSeats(TableAction):
    """Says that everyone who is offered for a seat does sit there."""

    do: Literal["confirm-seats"]

    def carry_out(self, table: Table, origin: Origin) -> None:
        for seat in table.seating.places:
            if player := offered(table, seat):
                _name_seat(table, seat, table.books.people.name(player), origin)


class ClearSeat(TableAction):
    """Says that nobody sits at a place. It comes back if cards are dealt there again.

    A player who is in the tournament keeps their seat, and is looked for at the next new place.
    """

    do: Literal["clear-seat"]
    seat: int

    def carry_out(self, table: Table, origin: Origin) -> None:
        player = table.set_up.seated.get(self.seat)
        is_playing = player and table.in_tournament and table.books.ledger().accounts.of(player).is_in_a_tournament
        if player and not (is_playing and self.seat in table.seating.places):
            table.record(PlayerLeft(player), origin)
        table.set_place(self.seat, None)
        live = table.live
        if live and (seat := live.hand.seats.get(self.seat)) and not live.hand.has_chips_in:
            table.hands.append(live, [ev.SeatChanged(replace(seat, dealt_in=False))], origin)


class ExchangeNames(TableAction):
    """Says that two seats were named the wrong way round. Tonight's hands in those seats change owners too."""

    do: Literal["exchange-names"]
    seats: tuple[int, int]

    def carry_out(self, table: Table, origin: Origin) -> None:
        seated, person = table.set_up.seated, table.books.people.person
        if len(set(self.seats) & seated.keys()) < 2:
            raise InputError("name two seats in which players sit")
        others = dict(zip(self.seats, (seated[seat] for seat in reversed(self.seats)), strict=True))
        tonight = (table.books.session_id, table.number)
        hands = [table.hands.load(row.id) for row in table.changes.store.hands() if (row.session, row.table) == tonight]
        # Undo would take back only part of this. To exchange them again is its way back.
        origin = replace(origin, author="referee")
        for stored in hands:
            theirs = [seat for seat in stored.hand.seats.values() if seat.number in others and seat.player]
            if not theirs or any(person(seat.player or 0) != person(seated[seat.number]) for seat in theirs):
                continue
            if stored.hand.has_chips_in:
                raise InputError(f"chips were entered for them in hand {stored.row.number}: change their seats instead")
            changed = (seat_with(seat, others[seat.number], table.books.people) for seat in theirs)
            table.hands.append(stored, [*map(ev.SeatChanged, changed)], origin)
        table.record(PlayerSeated(others[self.seats[0]], self.seats[0]), origin)


AnySeatAction = NameSeat | ConfirmSeats | ClearSeat | ExchangeNames
