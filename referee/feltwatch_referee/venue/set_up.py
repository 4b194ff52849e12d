"""The table as the host sets it up: the game and the seats."""

from dataclasses import replace

from feltwatch_engine.games import Game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.session import RulesChosen
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.game_actions import add_house_game
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.line_up_actions import seat_player
from feltwatch_referee.table.people_actions import LONGEST_NAME
from feltwatch_referee.table.seating import Seating
from feltwatch_referee.venue.changes import Changes
from feltwatch_vision.layout.zones import Layout


class Table:
    """Reads and changes the set-up. The dealer's changes during a night are actions."""

    def __init__(self, changes: Changes, journal: Journal) -> None:
        self._changes, self._journal = changes, journal

    @property
    def seating(self) -> Seating:
        return self._journal.seating

    @property
    def live_hand(self) -> int | None:
        """The id of the hand being played."""
        live = self._journal.live
        return live.row.id if live else None

    @property
    def hands_begun(self) -> int:
        return self._journal.hands_begun

    @property
    def session(self) -> int:
        """The id of the open session."""
        return self._journal.session_id

    @property
    def games(self) -> list[Game]:
        """All that can be chosen, the house's own among them."""
        return self._journal.session.games

    def find_game(self, name: str) -> Game:
        return self._journal.find_game(name)

    def name_of(self, player: int) -> str:
        return self._journal.people.name(player)

    def records_of(self, player: int) -> list[int]:
        """All the records of one person, the one that stands for them first. Refuses an unknown player."""
        self._journal.people.name(player)
        return self._journal.people.records(player)

    def next_hand(self) -> ev.HandOpened:
        """The game, seats, button and rules that the next hand would begin with."""
        with self._changes.lock:
            return self._journal.next_opening()

    def set_layout(self, layout: Layout, fill_seats: bool = False) -> None:
        """Takes drawn zones as a hint. `fill_seats` gives an empty table a player for each, named after it."""
        with self._changes.transaction():
            self._journal.set_seating(Seating.drawn(layout, self._journal.now()))
            if fill_seats and not self._journal.session.seated:
                for number, seat in enumerate(layout.seats, 1):
                    seat_player(self._journal, seat.name[:LONGEST_NAME], number, Origin.fresh("referee"))

    def doubt_the_seats(self) -> None:
        """For when the picture is another one: its seats are found afresh, and the names only offered."""
        with self._changes.transaction():
            seating = self._journal.seating
            places = {seat: replace(place, sure_at=0) for seat, place in seating.places.items()}
            self._journal.set_seating(replace(seating, places=places, board=None))

    def set_game(self, game: Game | None, rules: HouseRules | None = None) -> None:
        """Sets the game for the hands to come. Unlike the dealer's action, it allows more seats than can be dealt."""
        with self._changes.transaction():
            if game and game not in self._journal.session.games:
                add_house_game(self._journal, game, Origin.fresh("referee"))
            if game:
                self._journal.choose_game(game, Origin.fresh("referee"))
            if rules:
                self._journal.record(RulesChosen(rules), Origin.fresh("referee"))
