"""Refuses any ordinary change of seats or of people that would leave a tournament wrong."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament_seats import whereabouts
from feltwatch_referee.books.books import Books
from feltwatch_referee.venue.venue import Venue


def _faults(books: Books) -> Iterator[str]:
    session, people = books.session(), books.people
    for tournament in (tournament for tournament in session.tournaments if tournament.cancelled is None):
        for person, records in Counter(map(people.person, tournament.entries)).items():
            if people.is_unnamed(person):
                yield "that player has entered the tournament under their name: remove the entry first"
            elif records > 1:
                yield f"{people.name(person)} would have two places in the tournament: remove one of the entries first"
    if not (session.tournament and (tables := session.tournament_tables)):
        return
    yield from (f"table {n} is the tournament's until it is broken" for n in tables if n not in session.tables)
    places, playing = whereabouts(session), session.tournament.playing
    for player in playing:
        if (number := places.get(player, (0, 0))[0]) not in tables:
            yield f"{people.name(player)} is still in the tournament: put them out, or remove their entry, first"
        elif player in session.tables[number].sitting_out:
            yield f"{people.name(player)} is in the tournament, where a player who is away is still dealt in"
    for player, (number, _) in places.items():
        if number in tables and player not in playing and not people.is_unnamed(player):
            yield f"table {number} is the tournament's: enter {people.name(player)} in it, or use another table"


@contextmanager
def keeping_the_tournament_whole(venue: Venue) -> Iterator[None]:
    """Use it inside a transaction, which the refusal rolls back."""
    before = set(_faults(venue.books))
    yield
    if fault := next((fault for fault in _faults(venue.books) if fault not in before), None):
        raise InputError(fault)
