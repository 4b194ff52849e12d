"""Records a tournament's steps and undoes them, with whatever that means for the tables."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import PlayerLeft, SessionEvent
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.state import Tournament
from feltwatch_engine.tournament_events import TournamentEvent, TournamentStepUndone
from feltwatch_engine.tournament_seats import whereabouts
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.undo import next_tournament_undo
from feltwatch_referee.venue.actions import VenueAction
from feltwatch_referee.venue.tournament.tables import other_game_at
from feltwatch_referee.venue.venue import Venue

Players = Annotated[tuple[int, ...], Field(max_length=MOST_PLAYERS)]


def latest(venue: Venue) -> Tournament:
    """Tonight's tournament, which may have finished."""
    if (tournament := venue.books.session().tournament) is None:
        raise InputError("there is no tournament tonight")
    if tournament.cancelled is not None:
        raise InputError("the tournament has been cancelled")
    return tournament


def running(venue: Venue) -> Tournament:
    if not (tournament := latest(venue)).is_running:
        raise InputError("the tournament is over")
    return tournament


def require_no_deal(tournament: Tournament) -> None:
    if tournament.deal:
        raise InputError("that would change the prizes that the deal shared: drop the deal first")


def entrant(venue: Venue, player: int) -> int:
    """The record that a person entered with."""
    if (record := venue.books.ledger().entrant(player)) is None:
        raise InputError(f"{venue.books.people.name(player)} has not entered the tournament")
    return record


def still_in(venue: Venue, player: int) -> int:
    """The record that a person entered with, provided that they have not been put out."""
    if (record := entrant(venue, player)) not in latest(venue).left:
        raise InputError(f"{venue.books.people.name(player)} is already out")
    return record


def _record(venue: Venue, event: SessionEvent, origin: Origin) -> None:
    books, before = venue.books, venue.books.session()
    after = event.apply(before)
    playing = after.tournament.playing if after.tournament else []
    for number in {*after.tournament_tables} - {*before.tournament_tables}:
        if reason := other_game_at(venue, number, playing):
            raise InputError(reason)
    books.record(event, origin)
    old, new, people = whereabouts(before), whereabouts(after), books.people
    playing_as = {people.person(player): player for player in playing}
    for player in after.present:
        is_evicted = people.is_unnamed(player) and player in after.waiting and player not in before.waiting
        if is_evicted or playing_as.get(people.person(player), player) != player:  # or is here under two records
            books.record(PlayerLeft(player, table=after.table_of(player) or 1), replace(origin, author="referee"))
    left = {(out.player, out.seat) for out in before.tournament.knock_outs} if before.tournament else set()
    for player, (number, seat) in new.items():
        is_in_another_chair = number and old.get(player) != (number, seat) and (player, (number, seat)) not in left
        if is_in_another_chair and (place := venue.table(number).seating.places.get(seat)):
            # A seat's number does not say which chair they took.
            venue.table(number).set_place(seat, replace(place, sure_at=0))


def record_step(venue: Venue, event: TournamentEvent, origin: Origin) -> None:
    _record(venue, replace(event, request=origin.request), origin)


def undo_step(venue: Venue, origin: Origin) -> None:
    _record(venue, TournamentStepUndone(venue.books.session().tournament_steps[-1].request), origin)


class TournamentAction(VenueAction):
    """An action that is one step of the tournament."""

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        raise NotImplementedError

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        record_step(venue, self.event(venue, origin), origin)


class UndoTournamentStep(VenueAction):
    """Takes back the tournament's last change, provided that it is the `request` named."""

    do: Literal["undo-tournament"]
    request: str | None = None

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        if (target := next_tournament_undo(venue.books)) is None:
            raise InputError("there is nothing of a tournament's to undo")
        if self.request not in (None, target.request):
            raise InputError(f"the tournament's last change is now {target.what}: look again")
        undo_step(venue, origin)
