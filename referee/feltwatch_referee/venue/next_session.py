"""Starts the next session. The tables, their seats and the house's habits carry over; results start from nothing."""

from dataclasses import replace

from feltwatch_engine.games import to_store
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_engine.session_events import (
    BankerChosen,
    ColoursValued,
    GameChosen,
    HouseGamesSet,
    PlayerSatOut,
    PlayerSeated,
    RotationChosen,
    RoundingChosen,
    RulesChosen,
    SessionEvent,
    SettlingChosen,
    StakesChosen,
    TableEvent,
    TableOpened,
)
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.venue import Venue


def _carried_over(table: Table) -> list[TableEvent]:
    """A seat that the camera found, and whose player was never named, is asked about again."""
    set_up, seating, people = table.set_up, table.seating, table.books.people
    found = set() if seating.labels else seating.places.keys()
    seated = {
        seat: player for seat, player in set_up.seated.items() if not (seat in found and people.is_unnamed(player))
    }
    # Tonight's record of a seat stays with tonight, so that naming that seat again changes no later night.
    own = {player: people.person(player) if people.is_occupant(player) else player for player in seated.values()}
    events = [
        *([TableOpened()] if table.number != FIRST_TABLE else []),
        GameChosen(to_store(set_up.game)),
        *([RotationChosen(set_up.rotation)] if set_up.rotation else []),
        RulesChosen(set_up.rules),
        StakesChosen(set_up.stakes),
        *(PlayerSeated(own[player], seat) for seat, player in seated.items()),
        *(PlayerSatOut(own[player], True) for player in sorted(set_up.sitting_out) if player in own),
    ]
    return [replace(event, table=table.number) for event in events]


def _was_only_for_a_tournament(table: Table) -> bool:
    was_used = any(table.number in tournament.tables_used for tournament in table.books.session().tournaments)
    is_wanted = table.number == FIRST_TABLE or table.set_up.seated or table.settings.remembered_source()[0]
    return was_used and not is_wanted


def start_next_session(venue: Venue, origin: Origin) -> None:
    ended = venue.books.session()
    carried: list[SessionEvent] = [
        *([HouseGamesSet(ended.house_games)] if ended.house_games else []),
        BankerChosen(ended.banker, carried=True),
        *([SettlingChosen(True)] if ended.settles_with_host else []),
        RoundingChosen(ended.rounding),
        ColoursValued(ended.colours),
    ]
    for table in (table for table in venue.tables if not _was_only_for_a_tournament(table)):
        carried += _carried_over(table)
        for seat, place in table.seating.places.items():
            if place.stand_in:
                table.set_place(seat, replace(place, stand_in=None, sure_at=0))
    venue.books.start_session()
    for event in carried:
        venue.books.record(event, replace(origin, author="referee"))
