"""Starts a tournament, from Tonight or in the middle of a night, and cancels one."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.seating import draw_afresh, tables_needed
from feltwatch_engine.tournament.state import Purchase
from feltwatch_engine.tournament_events import TournamentCancelled, TournamentEvent, TournamentStarted
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.table.line_up_actions import player_called
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.actions import require_no_hand
from feltwatch_referee.venue.tournament import tables
from feltwatch_referee.venue.tournament.steps import TournamentAction, latest, record_step
from feltwatch_referee.venue.tournament.typed_rules import TypedRules
from feltwatch_referee.venue.venue import Venue

Names = Annotated[tuple[str, ...], Field(max_length=MOST_PLAYERS)]


def require_able_to_enter(venue: Venue, player: int) -> None:
    name, playing = venue.books.people.name(player), venue.hands.playing_in(player)
    if venue.books.people.is_unnamed(player):
        raise InputError(f"an entry needs the player's own name, and not {name!r}")
    if playing and not playing[0].hand.stakes.tournament:
        raise InputError(f"{name} is at table {playing[0].row.table} until hand {playing[0].row.number} is over")


class NewTournament(Strict):
    """Those who are `on_the_tab` have handed over no cash, even if the others have."""

    rules: TypedRules
    on_the_tab: Names = ()

    def start(self, venue: Venue, table: Table, players: Sequence[int], paid: bool, origin: Origin) -> None:
        """It takes this table, and as many others as it needs of those that nobody is using."""
        books, now = venue.books, venue.books.now()
        if books.session().tournament_tables:
            raise InputError("a tournament is already running: finish it or cancel it first")
        rules = self.rules.read(books.session().stakes.currency)
        if len(players) < 2:
            raise InputError("a tournament needs at least two players")
        require_no_hand(table)
        tables.require_room_in_the_game(table, rules.seats)
        for player in players:
            require_able_to_enter(venue, player)
        spare = tables.spare_tables(venue, players, [table.number])
        numbers = sorted([table.number, *(next(spare) for _ in range(tables_needed(len(players), rules.seats) - 1))])
        for number in numbers:
            tables.set_up_like(venue, number, table.number, origin)
        owing = {books.people.person(player_called(books, name)) for name in self.on_the_tab}
        cash = {player: rules.cost("entry") * (paid and books.people.person(player) not in owing) for player in players}
        entries = tuple(Purchase("entry", player, cash[player], now) for player in players)
        last_hand = max((last for _, _, last in venue.store.hands_by_table(books.session_id)), default=0)
        books.date_the_session()
        seats = draw_afresh(players, numbers, tables.shuffle)
        record_step(venue, TournamentStarted(rules, entries, now, last_hand, seats=seats), origin)
        venue.settings.last_tournament.stage(self.rules)


class StartTournament(NewTournament):
    """Starts one in a night that has begun. Anyone else who sat at one of its tables waits for a seat."""

    do: Literal["start-tournament"]
    names: Names
    paid: bool = True

    def carry_out(self, venue: Venue, table: Table, origin: Origin) -> None:
        players = [*dict.fromkeys(player_called(venue.books, name) for name in self.names)]
        self.start(venue, table, players, self.paid, origin)


class CancelTournament(TournamentAction):
    """Gives back every entry, fee and bounty."""

    do: Literal["cancel-tournament"]

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        latest(venue)
        return TournamentCancelled(venue.books.now())
