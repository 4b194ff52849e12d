"""Keeps a session's seats in step with its tournament. None of this can fail, whoever has sat down or gone home."""

from collections.abc import Mapping
from dataclasses import replace

from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import TableOpened
from feltwatch_engine.tournament.steps import WAITING, Whereabouts

Places = dict[int, tuple[int, int]]


def whereabouts(session: Session) -> Places:
    """Of everyone who is here."""
    seated = {p: (number, seat) for number, table in session.tables.items() for seat, p in table.seated.items()}
    return seated | dict.fromkeys(session.waiting, WAITING)


def _with_places(session: Session, places: Places) -> Session:
    playing = session.tournament.playing if session.tournament else []
    for number, table in session.tables.items():
        seated = {seat: player for player, (at, seat) in places.items() if at == number}
        sitting_out = table.sitting_out.intersection(seated.values()).difference(playing)
        if (seated, sitting_out) != (table.seated, table.sitting_out):
            session = session.with_table(number, seated=dict(sorted(seated.items())), sitting_out=sitting_out)
    waiting = (player for player in (*session.waiting, *places) if places.get(player) == WAITING)
    return replace(session, waiting=tuple(dict.fromkeys(waiting)))


def _empty_seat(session: Session, places: Places, preferred: int) -> tuple[int, int]:
    """At one of the tournament's tables: the preferred one if it has room, or else the shortest."""
    playing = session.tournament.playing if session.tournament else []
    taken = {places.get(player) for player in playing}
    empty = {t: [(t, n) for n in range(1, MOST_SEATS + 1) if (t, n) not in taken] for t in session.tournament_tables}
    return (empty.get(preferred) or max(empty.values(), key=len))[0]


def reseated(before: Session, session: Session, wanted: Mapping[int, Whereabouts]) -> Session:
    """Moves people as `wanted`, and then mends whatever the change of tournament has left wrong.

    Whoever is still playing has a seat at one of its tables. Whoever has gone out, or sat at a table that it has just
    taken, waits for a seat.
    """
    now, tables = session.tournament, session.tournament_tables
    for number in {*tables, *(now.tables if now and wanted else ())} - session.tables.keys():
        session = TableOpened(table=number).apply(session)
    places, playing, left = whereabouts(session), now.playing if now else [], now.left if now else []
    gone_out = {*(before.tournament.playing if before.tournament else ())} - {*left}
    for player, (table, _) in places.items():
        is_in_the_way = table in tables and table not in before.tournament_tables and player not in playing
        if player in gone_out or is_in_the_way:
            places[player] = WAITING
    places = {player: place for player, place in places.items() if player not in wanted}
    for player, place in wanted.items():
        holder = next((other for other in places if places[other] == place != WAITING), None)
        if place and (place[0] not in session.tables or (place[0] in tables) != (player in playing) or holder):
            takes_it = player in playing and place[0] in tables and holder not in playing
            if takes_it and holder:
                places[holder] = WAITING
            place = place if takes_it else WAITING
        if place:
            places[player] = place
    for player in (player for player in playing if places.get(player, WAITING)[0] not in tables):
        seat = _empty_seat(session, places, (wanted.get(player) or WAITING)[0])
        places |= {other: WAITING for other in places if places[other] == seat} | {player: seat}
    return _with_places(session, places)
