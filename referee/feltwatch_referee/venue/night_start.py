"""Starts a table's night in one step: what it is played for, the game, who came, and their buy-ins."""

from dataclasses import replace
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.hand.authority import is_a_person
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.session_events import (
    PlayerArrived,
    PlayerLeft,
    PlayerSatOut,
    PlayerSeated,
    RotationChosen,
    RulesChosen,
    undone_requests,
)
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.table.line_up_actions import player_called, require_free_to_move
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.bank_actions import MOST_BUYERS, BuyIn, SetStakes
from feltwatch_referee.venue.tournament.starting import Names, NewTournament
from feltwatch_referee.venue.venue import Venue


def has_started(table: Table) -> bool:
    """Whether anything has been done at the table tonight, beyond what the last night left there."""
    with table.changes.lock:
        entries = table.changes.store.session_entries(table.books.session_id)
        undone, ledger, seated = undone_requests(entries), table.books.ledger(), table.set_up.seated.values()
        own = (entry.event for entry in entries if is_a_person(entry.author) and entry.request not in undone)
        opened = entries[0].seq if entries and len(table.books.sessions) > 1 else 0
        return bool(
            table.hands_begun
            or any(table.number in tournament.tables_used for tournament in ledger.session.tournaments)
            or any(isinstance(event, PlayerSeated) and event.table == table.number for event in own)
            or any(ledger.accounts.of(player).bought for player in seated)
            or table.settings.source_was_chosen_since(opened)
        )


class StartNight(Strict):
    """With no `game`, the table keeps its own, or its rotation. With no `buy_in`, nobody is bought in yet.

    With a `tournament`, everyone enters that instead, and the seats are drawn.
    """

    do: Literal["start-night"]
    stakes: SetStakes
    game: str | None = None
    rules: HouseRules | None = None
    names: Names = ()
    buy_in: str = ""
    paid: bool = True
    tournament: NewTournament | None = None

    def carry_out(self, venue: Venue, table: Table, origin: Origin) -> None:
        def step(name: str) -> Origin:
            """Each step is a request of its own, so that Undo takes back one at a time."""
            return replace(origin, request=f"{origin.request}:{name}")

        if self.tournament and self.buy_in.strip():
            raise InputError("a tournament has an entry in place of a buy-in")
        if not self.tournament and len(self.names) > MOST_BUYERS:
            raise InputError(f"a table starts with at most {MOST_BUYERS} players")
        self.stakes.carry_out(table, step("stakes"))
        players = [*dict.fromkeys(player_called(venue.books, name, table.number) for name in self.names)]
        if self.game:
            if table.set_up.rotation:
                table.record(RotationChosen(None), step("game"))
            table.choose_game(table.find_game(self.game), step("game"))
        if self.rules and self.rules != table.set_up.rules:
            table.record(RulesChosen(self.rules), step("game"))
        _send_home_the_absent(table, players, step("seats"))
        if self.tournament:
            unstarted = (other for other in venue.tables if not has_started(other))
            from_last_night = {player for other in unstarted for player in other.set_up.seated.values()}
            self.tournament.start(venue, table, players, self.paid, step("tournament"))
            for absent in sorted(from_last_night.intersection(venue.books.session().waiting)):
                venue.books.record(PlayerLeft(absent), replace(step("absent"), author="referee"))
            return
        for player in players:
            _seat(table, player, step("seats"))
        buyers = tuple(player for player in players if not venue.books.ledger().accounts.of(player).bought)
        if self.buy_in.strip() and self.stakes.played_for == "cash" and buyers:
            BuyIn(do="buy-in", players=buyers, amount=self.buy_in, paid=self.paid).carry_out(venue, step("buy-in"))


def _send_home_the_absent(table: Table, players: list[int], origin: Origin) -> None:
    """An unnamed occupant stays if nobody was named, or if they have played."""
    for player in table.set_up.seated.values():
        if player in players or (table.books.people.is_unnamed(player) and (table.hands_begun or not players)):
            continue
        if table.books.ledger().accounts.of(player).holds_chips:
            raise InputError(f"{table.books.people.name(player)} has already bought in: tick them, or cash them out")
        table.record(PlayerLeft(player), origin)


def _seat(table: Table, player: int, origin: Origin) -> None:
    """A player keeps their seat or takes the first free one. Once the table is full, the rest wait."""
    seated = table.set_up.seated
    own = [seat for seat in seated if seated[seat] == player]
    require_free_to_move(table, player)
    if (seat := next(iter(own or [n for n in range(1, MOST_SEATS + 1) if n not in seated]), None)) is None:
        table.books.record(PlayerArrived(player), origin)
        return
    table.record(PlayerSeated(player, seat), origin)
    if player in table.set_up.sitting_out:
        table.record(PlayerSatOut(player, False), origin)
    if not own and (place := table.seating.places.get(seat)):  # a seat's number does not say which chair they took
        table.set_place(seat, replace(place, sure_at=0))
