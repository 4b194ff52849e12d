"""What the host can say about who sits where the camera has seen cards dealt."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from feltwatch_engine import session
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.hand import events as ev
from feltwatch_engine.people import PlayerMerged
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.line_up_actions import Join
from feltwatch_referee.table.people_actions import Rename, clean_name
from feltwatch_referee.table.seating import Place, as_zone, is_stand_in, plain_label

_TAPPED = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.07, 0.11)  # of the picture: the zone around a tap
Fraction = Annotated[float, Field(ge=0, le=1)]


def new_stand_in(journal: Journal, seat: int, origin: Origin) -> int:
    """A record of its own for whoever now sits there. An earlier stranger in that seat keeps theirs."""
    name, people = plain_label(seat), journal.people
    if (earlier := people.known_as(name)) and people.name(earlier) == name:
        names = (f"{name}, guest {number}" for number in count(1))
        aside = next(other for other in names if people.known_as(other) is None)
        Rename(do="rename", player=earlier, name=aside).carry_out(journal, origin)
    player = journal.store.add_player(name)
    journal.keeper.reload_people()
    return player


def offered(journal: Journal, seat: int) -> int | None:
    """The player who may be in a seat, if that is in doubt."""
    place, player = journal.seating.places.get(seat), journal.session.seated.get(seat)
    in_doubt = place and (place.stand_in or place.is_stale(journal.now()))
    return player if in_doubt and player and not is_stand_in(journal.people.name(player)) else None


def _stand_in_at(journal: Journal, seat: int) -> int | None:
    place = journal.seating.places.get(seat)
    player = (place and place.stand_in) or journal.session.seated.get(seat)
    return player if player and is_stand_in(journal.people.name(player)) else None


def _vouch_for(journal: Journal, seat: int) -> None:
    if place := journal.seating.places.get(seat):
        journal.set_seating(journal.seating.with_place(seat, replace(place, stand_in=None, sure_at=journal.now())))


def _put_in_seat(journal: Journal, player: int, seat: int, origin: Origin) -> None:
    """Whoever was taken to be there may be in the player's old seat, if that is in doubt too. Otherwise they leave."""
    seated = journal.session.seated
    old, displaced = next((number for number in seated if seated[number] == player), None), seated.get(seat)
    if old == seat:
        return
    trades = old and displaced and offered(journal, old) and offered(journal, seat)
    if displaced and not trades:
        journal.record(session.PlayerLeft(displaced), origin)
    journal.record(session.PlayerSeated(player, seat), origin)
    if old and not trades and (place := journal.seating.places.get(old)):
        if place.stand_in:
            journal.record(session.PlayerSeated(place.stand_in, old), origin)
        journal.set_seating(journal.seating.with_place(old, replace(place, stand_in=None) if place.stand_in else None))


def _name_seat(journal: Journal, seat: int, name: str, origin: Origin) -> None:
    people, stand_in, sitting = journal.people, _stand_in_at(journal, seat), journal.session.seated.get(seat)
    if is_stand_in(name):
        raise InputError("give the player's own name")
    person = people.known_as(name)
    if sitting and not stand_in and not offered(journal, seat) and people.person(sitting) != person:
        raise InputError(f"{people.name(sitting)} sits there: change that under Players")
    if stand_in and person:
        if journal.store.were_dealt_in_together(journal.session_id, people.records(stand_in), people.records(person)):
            raise InputError(
                f"{people.name(person)} was in another seat in the same hand: put that right under Players"
            )
        journal.record(PlayerMerged(people.person(stand_in), person), origin)
    elif stand_in:
        Rename(do="rename", player=stand_in, name=name).carry_out(journal, origin)
    if person:
        seated = [record for record in journal.session.seated.values() if record != stand_in]
        player = next((record for record in seated if people.person(record) == person), None)
        _put_in_seat(journal, player or (sitting if sitting == stand_in else None) or person, seat, origin)
    elif stand_in:
        _put_in_seat(journal, stand_in, seat, origin)
    else:
        if sitting:
            journal.record(session.PlayerLeft(sitting), origin)
        Join(do="join", name=name, seat=seat).carry_out(journal, origin)
    _vouch_for(journal, seat)
    if (live := journal.live) and (held := live.hand.seats.get(seat)) and stand_in and held.player == stand_in:
        named = replace(held, player=journal.session.seated[seat])
        if named != held:
            journal.append(live, [ev.SeatChanged(named)], replace(origin, author="referee"))


class NameSeat(TableAction):
    """Says who sits in a seat, or at a point of the picture. The hands played there unnamed become theirs."""

    do: Literal["name-seat"]
    name: str
    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None = None
    at: tuple[Fraction, Fraction] | None = None

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        name, seat, seating = clean_name(self.name), self.seat, journal.seating
        if seat is None:
            if self.at is None:
                raise InputError("say which seat, or where in the picture")
            person, seated = journal.people.known_as(name), journal.session.seated
            own = (n for n in seated if journal.people.person(seated[n]) == person and not _stand_in_at(journal, n))
            free = (n for n in range(1, MOST_SEATS + 1) if n not in seated and n not in seating.places)
            if (seat := next(own, None) or next(free, None)) is None:
                raise InputError(f"a table has at most {MOST_SEATS} seats")
            journal.set_seating(seating.with_place(seat, Place(as_zone(_TAPPED + self.at), journal.now())))
        _name_seat(journal, seat, name, origin)


class ConfirmSeats(TableAction):
    """Says that everyone who is offered for a seat does sit there."""

    do: Literal["confirm-seats"]

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        for seat in journal.seating.places:
            if player := offered(journal, seat):
                _name_seat(journal, seat, journal.people.name(player), origin)


class ClearSeat(TableAction):
    """Says that nobody sits at a place. It comes back if cards are dealt there again."""

    do: Literal["clear-seat"]
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if player := journal.session.seated.get(self.seat):
            journal.record(session.PlayerLeft(player), origin)
        journal.set_seating(journal.seating.with_place(self.seat, None))
        live = journal.live
        if live and (seat := live.hand.seats.get(self.seat)) and not (live.hand.bets or live.hand.pots):
            journal.append(live, [ev.SeatChanged(replace(seat, dealt_in=False))], origin)


class ExchangeNames(TableAction):
    """Says that two seats were named the wrong way round. Tonight's hands in those seats change owners too."""

    do: Literal["exchange-names"]
    seats: tuple[int, int]

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        seated, person = journal.session.seated, journal.people.person
        if len(set(self.seats) & seated.keys()) < 2:
            raise InputError("name two seats in which players sit")
        others = dict(zip(self.seats, (seated[seat] for seat in reversed(self.seats)), strict=True))
        hands = [journal.load(row.id) for row in journal.store.hands() if row.session == journal.session_id]
        # Undo would take back only part of this. To exchange them again is its way back.
        origin = replace(origin, author="referee")
        for stored in hands:
            theirs = [seat for seat in stored.hand.seats.values() if seat.number in others and seat.player]
            if not theirs or any(person(seat.player or 0) != person(seated[seat.number]) for seat in theirs):
                continue
            if stored.hand.bets or stored.hand.pots:
                raise InputError(f"chips were entered for them in hand {stored.row.number}: change their seats instead")
            changed = (replace(s, player=others[s.number], name=journal.people.name(others[s.number])) for s in theirs)
            journal.append(stored, [*map(ev.SeatChanged, changed)], origin)
        journal.record(session.PlayerSeated(others[self.seats[0]], self.seats[0]), origin)


AnySeatAction = NameSeat | ConfirmSeats | ClearSeat | ExchangeNames
