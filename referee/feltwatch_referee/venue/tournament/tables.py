"""Finds tables and seats for a tournament's players."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS, find_game, to_store
from feltwatch_engine.hand.values import round_the_table, starting_at
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import GameChosen, RotationChosen, RulesChosen, TableOpened
from feltwatch_engine.tournament.seating import draw_into, tables_needed
from feltwatch_engine.tournament.state import Placement, Tournament
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.table_actions import MOST_TABLES
from feltwatch_referee.venue.venue import Venue


def shuffle(items: list[object]) -> None:
    secrets.SystemRandom().shuffle(items)


def seated_players(session: Session, tournament: Tournament) -> dict[int, dict[int, int]]:
    """Those who are left, by table and seat. An unnamed occupant whom the camera has seated is not one of them."""
    left, tables = set(tournament.left), session.tables
    seated = {number: tables[number].seated if number in tables else {} for number in tournament.tables}
    return {number: {seat: p for seat, p in seats.items() if p in left} for number, seats in seated.items()}


def other_game_at(venue: Venue, number: int, players: Collection[int]) -> str | None:
    """Why a tournament of these players cannot have a table, if another game is going on there."""
    if number not in venue.books.session().tables:
        return None
    table, ledger = venue.table(number), venue.books.ledger()
    if table.live and not table.live.hand.stakes.tournament:
        return f"hand {table.live.row.number} is still being played at table {number}: finish it or void it first"
    for player in table.set_up.seated.values():
        if player not in players and ledger.accounts.of(player).holds_chips:
            return f"{ledger.people.name(player)} has chips at table {number}: cash them out, or move them, first"
    return None


def spare_tables(venue: Venue, players: Collection[int], taken: Collection[int]) -> Iterator[int]:
    """The numbers of the tables that nobody else is using, open or not, from the lowest."""
    for number in (number for number in range(1, MOST_TABLES + 1) if number not in taken):
        if number in venue.books.session().tables:
            table = venue.table(number)
            has_played = table.last and not table.last.hand.stakes.tournament
            has_others = any(player not in players for player in table.set_up.seated.values())
            if other_game_at(venue, number, players) or table.live or (has_played and has_others):
                continue
        yield number
    raise InputError(f"there are not enough tables: a night has at most {MOST_TABLES}")


def set_up_like(venue: Venue, number: int, model: int, origin: Origin) -> None:
    """Opens a table if need be, and gives it another's game and house rules."""
    books, origin = venue.books, replace(origin, author="referee")
    if number not in books.session().tables:
        books.record(TableOpened(table=number), origin)
    own, wanted = books.session().table(number), books.session().tables.get(model, books.session().table(number))
    if own.game != wanted.game:
        books.record(GameChosen(to_store(wanted.game), table=number), origin)
    if own.rotation != wanted.rotation:
        books.record(RotationChosen(wanted.rotation, table=number), origin)
    if own.rules != wanted.rules:
        books.record(RulesChosen(wanted.rules, table=number), origin)


def require_room_in_the_game(table: Table, seats: int) -> None:
    rotation = table.set_up.rotation
    for game in map(find_game, rotation.games) if rotation else [table.set_up.game]:
        if seats > game.most_players:
            raise InputError(f"{game.name} seats at most {game.most_players}: choose fewer seats at each table")


def draw_seats(venue: Venue, tournament: Tournament, players: Sequence[int], origin: Origin) -> tuple[Placement, ...]:
    """For players who come in. If the tables are full, one more is opened."""
    seated, everyone = seated_players(venue.books.session(), tournament), [*tournament.left, *players]
    spare = spare_tables(venue, everyone, tournament.tables)
    while len(seated) < tables_needed(len(everyone), tournament.rules.seats):
        set_up_like(venue, number := next(spare), tournament.tables[0], origin)
        seated[number] = {}
    return draw_into(players, seated, shuffle)


def seats_to_go_back_to(
    venue: Venue, tournament: Tournament, players: Sequence[int], origin: Origin
) -> tuple[Placement, ...]:
    """For players who should not have been put out: their own seats if all are free, or else drawn ones."""
    seated, own = seated_players(venue.books.session(), tournament), []
    for player in players:
        out = tournament.last_knock_out_of(player)
        table, seat = (out and out.seat) or (0, 0)
        if table not in seated or seat in seated[table] or len(seated[table]) >= tournament.rules.seats:
            return draw_seats(venue, tournament, players, origin)
        seated[table][seat] = player
        own.append(Placement(player, table, seat))
    if len(seated) < tables_needed(len(tournament.left) + len(players), tournament.rules.seats):
        return draw_seats(venue, tournament, players, origin)
    return tuple(own)


def knows_the_blinds(table: Table) -> bool:
    """Only if the tournament's hands are followed or entered there, or the dealer has placed the button."""
    last = table.last.hand if table.last else None
    return table.hands_begun in table.set_up.buttons_set or bool(table.tournament_blinds_after(last))


def big_blind_order(table: Table) -> list[int]:
    """Every seat, in the order in which the big blind will come to it after any hand that is being played."""
    order = [seat.number for seat in round_the_table(table.seats(MOST_SEATS))]
    blinds = table.tournament_blinds_after(table.last.hand if table.last else None)
    if blinds and table.hands_begun not in table.set_up.buttons_set:
        passed = blinds.big
    else:
        button, playing = table.next_opening().button, table.set_up.dealt_in
        from_the_button = [seat for seat in starting_at(button, order) if seat in playing]
        passed = from_the_button[1] if len(from_the_button) > 2 else button  # the small blind
    first, *rest = starting_at(passed, order)
    return [*rest, first]
