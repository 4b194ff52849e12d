"""Six hours of table time, as fast as they can be read, and what the memory does. Needs Linux.

The real camera thread, model, store and backups follow 180 simulated 1080p hands, while a dealer's screen, a phone,
the overlay and the annotated picture poll over HTTP. Frames come at 8 a second after each change, and then at 1.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from urllib.error import HTTPError
from urllib.request import urlopen

from benchmarks.rig import megabytes
from feltwatch.demo.dealer import Dealer
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.ports import listen
from feltwatch_dashboard.server import serving
from feltwatch_engine.cards import DECK
from feltwatch_engine.games import GAMES
from feltwatch_referee.referee import Referee
from feltwatch_referee.table.set_up import set_game, set_layout
from feltwatch_referee.venue.backing_up import backing_up
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import even_layout

SEATS = 4  # at the table
SECONDS_A_SCENE = 24  # that each picture of a hand is shown for
HANDS_AN_HOUR = 30  # about the pace of a home game
LAYOUT = even_layout(SEATS)
ROUTES = ("api/state", "api/public-state", "api/public-ledger", "api/overlay", "api/history", "overlay/annotated.jpg")


class LongNight:
    """Each hand is five scenes: the flop, the hands up, the turn, the river and the bare table."""

    live, granted = True, "simulated"

    def __init__(self, hours: int) -> None:
        self._hours = hours
        self.memory: list[float] = []  # the most in each hour

    def frames(self) -> Iterator[Frame]:
        film, rng, now = Film((1920, 1080), 105, (70, 110, 30), 0), Random(0), 0.0
        film.add_chips((300, 540), 9)
        for _ in range(self._hours):
            self.memory.append(0.0)
            for _ in range(HANDS_AN_HOUR):
                for moment in self._scenes(film, rng):
                    pictures = [film.picture(moment + n / 100) for n in range(2)]  # each with its own grain
                    for number, offset in enumerate((*(n / 8 for n in range(24)), *range(3, SECONDS_A_SCENE))):
                        yield Frame(pictures[number % 2], now + offset)
                    now += SECONDS_A_SCENE
                    self.memory[-1] = max(self.memory[-1], megabytes(os.getpid(), "VmRSS"))

    @staticmethod
    def _scenes(film: Film, rng: Random) -> Iterator[float]:
        film.props, deck = [], rng.sample(DECK, len(DECK))
        dealer = Dealer(film, LAYOUT, rng)
        for seat in range(1, SEATS + 1):
            dealer.deal(seat, [deck.pop() for _ in range(4)])
        for count in (3, 0, 1, 1):
            if count:
                dealer.deal_board([deck.pop() for _ in range(count)])
            for seat in [] if count else range(1, SEATS + 1):
                dealer.table(seat)
            yield dealer.now + 0.1
        yield -1.0

    def close(self) -> None:
        """Nothing is held open."""


def main(folder: Path, hours: int) -> None:
    with closing(Venue(folder)) as venue, ExitStack() as running:
        venue.until_closed.enter_context(backing_up(venue, folder, every=10))
        referee = Referee(venue)
        set_layout(referee.table, LAYOUT, fill_seats=True)
        set_game(referee.table, GAMES["omaha"])
        camera, listener, night, began = referee.camera, listen(0), LongNight(hours), time.monotonic()
        running.enter_context(serving(create_app(referee), listener))
        camera.run(lambda _: night, "A long night")
        while referee.table.status.camera.state not in ("ended", "lost"):
            for route in ROUTES:
                try:
                    urlopen(f"http://127.0.0.1:{listener.getsockname()[1]}/{route}").read()
                except HTTPError as error:
                    if not error.url.endswith(".jpg"):  # there is no picture at first
                        raise
            time.sleep(0.15)
        camera.close()
        hands = referee.archive.finished_hands()
        sizes = [sum(kept.size for kept in referee.archive.evidence(hand["id"]).pictures) / 1e6 for hand in hands]
    ruled, minutes = sum(hand["status"] == "ruled" for hand in hands), (time.monotonic() - began) / 60
    print(f"{ruled} of {hours * HANDS_AN_HOUR} hands ruled, {len(hands)} booked, in {minutes:.1f} minutes")
    print("Most memory in each hour, MB:", *(f"{most:.0f}" for most in night.memory))
    print(f"Growth after the first hour: {max(night.memory) / night.memory[0] - 1:.1%}")
    print(f"Pictures a hand: {sum(sizes) / len(sizes):.2f} MB on average, {max(sizes):.2f} at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 6)
