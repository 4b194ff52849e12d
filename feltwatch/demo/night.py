"""The demo's table, as a source of frames like any other."""

import uuid
from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import Ending, Habit, play_hand
from feltwatch_engine.games import Game, find_game
from feltwatch_engine.hand.events import HandOpened, HouseRules
from feltwatch_referee.referee import Referee
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout

_PLAYERS = ("Ada", "Bruno", "Chen", "Dara")
_LAYOUT = even_layout(len(_PLAYERS))
_SIZE = (1600, 900)  # pixels: readable, and cheap to draw on a laptop
_CARD_WIDTH = 100  # pixels, which gives an index of about the height that Set-up asks for
_FELT = (72, 108, 28)  # BGR
_ENDINGS: tuple[Ending, ...] = ("showdown", "fold-out", "all-in", "showdown", "mucked", "fold-out")
_HABITS: tuple[Habit, ...] = ("peek", "pick-up", "flash", "thrown in", "slow roll", "rabbit")
_OFTEN = 0.25  # the chance of each habit in a hand


def lay_the_table(referee: Referee, game: Game) -> None:
    """Does what a host would in Set-up."""
    referee.table.set_layout(_LAYOUT)
    referee.table.set_game(game)
    line_up = {"do": "line-up", "names": _PLAYERS[: game.most_players], "game": game.key}
    referee.act({"request": uuid.uuid4().hex, "action": line_up})
    referee.table.set_game(None, HouseRules(turn_swap=True))
    if hand := referee.table.live_hand:  # left by an earlier demo, whose cards are gone
        referee.act({"request": uuid.uuid4().hex, "hand": hand, "action": {"do": "void"}})


class DemoNight:
    """An endless film.

    Before each hand the simulated dealer looks at the screen, to deal the game and the players it shows.
    """

    live = False
    granted = f"{_SIZE[0]} × {_SIZE[1]}"

    def __init__(self, screen: Callable[[], HandOpened], seed: int | None) -> None:
        self._screen, self._rng = screen, Random(seed)

    def frames(self) -> Iterator[Frame]:
        film = Film(_SIZE, _CARD_WIDTH, _FELT, seed=0)
        for x, y in ((0.5, 0.2), (0.5, 0.85), (0.86, 0.5)):
            film.add_chips((x * _SIZE[0], y * _SIZE[1]), 7)
        dealer, start = Dealer(film, _LAYOUT, self._rng), 0.0
        endings = cycle(_ENDINGS)
        while True:
            table = self._screen()
            seats = [seat.number for seat in table.seats if seat.dealt_in and seat.number <= len(_PLAYERS)]
            if len(seats) >= 2:
                habits = [habit for habit in _HABITS if self._rng.random() < _OFTEN]
                button = table.button if table.button in seats else None
                play_hand(dealer, find_game(table.game), table.rules, seats, button, next(endings), habits)
                dealer.wait(5)
                dealer.sweep()
            dealer.wait(3)
            yield from film.frames(start, dealer.now)
            film.props, start = [prop for prop in film.props if prop.is_button], dealer.now

    def close(self) -> None:
        """Nothing is held open."""
