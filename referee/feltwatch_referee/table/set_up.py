"""Sets a table up from the command line or the camera's page. Each function is a transaction of its own."""

from dataclasses import replace
from math import gcd

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.games import Game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.session_events import ColoursValued, RulesChosen, StakesChosen
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.game_actions import add_house_game
from feltwatch_referee.table.line_up_actions import LONGEST_NAME, seat_player
from feltwatch_referee.table.seating import Seating
from feltwatch_referee.table.table import Table
from feltwatch_vision.layout.zones import Layout


def set_layout(table: Table, layout: Layout, fill_seats: bool = False) -> None:
    """Takes drawn zones as a hint. `fill_seats` gives an empty table a player for each, named after it."""
    with table.changes.transaction():
        table.settings.seating.stage(Seating.drawn(layout, table.now()))
        if fill_seats and not table.set_up.seated:
            for number, seat in enumerate(layout.seats, 1):
                seat_player(table, seat.name[:LONGEST_NAME], number, Origin.fresh("referee"))


def mark_seats_uncertain(table: Table) -> None:
    """For when the camera shows another picture: its seats are found afresh, and the names only offered."""
    with table.changes.transaction():
        places = {seat: replace(place, sure_at=0) for seat, place in table.seating.places.items()}
        table.settings.seating.stage(replace(table.seating, places=places, board=None))


def set_game(table: Table, game: Game | None, rules: HouseRules | None = None) -> None:
    """Sets the game for the hands to come. Unlike the dealer's action, it allows more seats than can be dealt."""
    with table.changes.transaction():
        if game and game not in table.books.session().games:
            add_house_game(table, game, Origin.fresh("referee"))
        if game:
            table.choose_game(game, Origin.fresh("referee"))
        if rules:
            table.record(RulesChosen(rules), Origin.fresh("referee"))


def count_bets(table: Table, chips: dict[str, int], blinds: tuple[int, int]) -> None:
    """Has the camera count the bets of a recording. Its hands stay for points, so they are ruled as ever."""
    stakes = Stakes(chip=gcd(*chips.values()), small_blind=blinds[0], big_blind=blinds[1], counts_bets=True)
    with table.changes.transaction():
        table.record(StakesChosen(stakes), Origin.fresh("referee"))
        table.books.record(ColoursValued(chips), Origin.fresh("referee"))
