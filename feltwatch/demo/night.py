"""The demo's table, as a source of frames like any other."""

import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from feltwatch.demo.cash_game import CashGame
from feltwatch.demo.chip_set import ChipSet
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import Ending, Habit, play_hand, shares_of
from feltwatch.demo.room import seat_people
from feltwatch_engine.games import Game, find_game
from feltwatch_engine.hand.events import HandOpened
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.referee import Referee
from feltwatch_referee.table.set_up import set_game, set_layout
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.simulation.camera import SimulatedCamera
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.view import CameraPose

_PLAYERS = ("Ada", "Bruno", "Chen", "Dara")
_LAYOUT = even_layout(len(_PLAYERS))
_STAND = CameraPose(elevation=66, distance=1.5, field=52)  # it gives an index of about the height that is advised
CHIPS = ChipSet({"white": 100, "red": 500, "blue": 2500}, blinds=(100, 200))
_DOLLAR = 100  # minor units
_FELT, _GOLD = (72, 108, 28), (110, 170, 175)  # BGR
_ROOM = 3  # the seed of its people and its chips
_ENDINGS: tuple[Ending, ...] = ("showdown", "fold-out", "all-in", "showdown", "mucked", "fold-out")
_HABITS: tuple[Habit, ...] = ("peek", "pick-up", "flash", "thrown in", "slow roll", "rabbit")
_OFTEN = 0.25  # the chance of each habit in a hand


def _film() -> Film:
    film = Film((1600, 900), 100, _FELT, _ROOM)
    seat_people(film, _LAYOUT, replace(film.table, roundness=1, rail=1.1, lines=((0.7, 0.05, _GOLD),)), _ROOM)
    return film


def _do(referee: Referee, **action: object) -> None:
    referee.act({"request": uuid.uuid4().hex, "action": action})


def _have_the_bets_counted(referee: Referee) -> None:
    small, big = (str(blind // _DOLLAR) for blind in CHIPS.blinds)
    _do(referee, do="stakes", counts_bets=True, small_blind=small, big_blind=big)
    _do(referee, do="colours", values={colour: str(value // _DOLLAR) for colour, value in CHIPS.values.items()})


def _enter_a_buy_in(referee: Referee, player: int, amount: int) -> None:
    """Does what a host would under Money, unless someone has changed what the demo is played for."""
    with referee.venue.changes.lock:
        if referee.table.chip_values == CHIPS.values:
            _do(referee, do="buy-in", players=[player], amount=str(amount // _DOLLAR), paid=True)


def lay_the_table(referee: Referee, game: Game) -> None:
    """Does what a host would under Tonight."""
    set_layout(referee.table, SimulatedCamera(_film(), _STAND).layout(_LAYOUT))
    set_game(referee.table, game)
    _do(referee, do="line-up", names=_PLAYERS[: game.most_players], game=game.key)
    set_game(referee.table, None, HouseRules(turn_swap=True))
    if live := referee.table.live:  # left by an earlier demo, whose cards are gone
        referee.act({"request": uuid.uuid4().hex, "hand": live.row.id, "action": {"do": "void"}})


class DemoNight:
    """An endless film.

    Before each hand the simulated dealer looks at the screen, to deal the game and the players it shows.
    `buy_in` is told of each player who buys chips, and for how much.
    """

    live = False
    granted = f"{_STAND.size[0]} × {_STAND.size[1]}"

    def __init__(self, screen: Callable[[], HandOpened], seed: int | None, buy_in: Callable[[int, int], None]) -> None:
        self._screen, self._rng, self._buy_in = screen, Random(seed), buy_in

    def frames(self) -> Iterator[Frame]:
        dealer, start, endings = Dealer(film := _film(), _LAYOUT, self._rng), 0.0, cycle(_ENDINGS)
        shot, betting = SimulatedCamera(film, _STAND), CashGame(dealer, CHIPS, film.chairs)
        while True:
            table = self._screen()
            seats = [seat.number for seat in table.seats if seat.dealt_in and seat.number <= len(_PLAYERS)]
            if len(seats) >= 2:
                habits = [habit for habit in _HABITS if self._rng.random() < _OFTEN]
                button = table.button if table.button in seats else None
                game = find_game(table.game)
                dealt = play_hand(dealer, game, table.rules, seats, button, next(endings), habits, betting)
                dealer.wait(5)
                if game.limits:
                    bought = betting.pay(partial(shares_of, game, dealt)).bought
                    for seat in table.seats:
                        if seat.player and seat.number in bought:
                            self._buy_in(seat.player, bought[seat.number])
                dealer.sweep()
            dealer.wait(3)
            yield from shot.frames(start, dealer.now)
            film.props, start = [prop for prop in film.props if prop.gone > dealer.now], dealer.now
            betting.piles.record = betting.piles.at(start)

    def close(self) -> None:
        """Nothing is held open."""


@contextmanager
def demo_table(game: Game, seed: int | None = None, data: Path | None = None) -> Iterator[Referee]:
    """A referee that is watching the simulated table. With no `data` folder, nothing is kept."""
    with (
        tempfile.TemporaryDirectory(prefix="feltwatch-demo-", ignore_cleanup_errors=True) as scratch,
        closing(Venue(data or Path(scratch), simulated=True)) as venue,
    ):
        lay_the_table(referee := Referee(venue), game)
        if game.limits:
            _have_the_bets_counted(referee)
        night = DemoNight(referee.table.next_opening, seed, partial(_enter_a_buy_in, referee))
        referee.camera.run(lambda _: night, "Simulated table")
        yield referee
