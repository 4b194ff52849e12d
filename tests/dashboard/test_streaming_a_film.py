"""A cash game that nobody types in, from the camera's frames to the delayed overlay in Chromium."""

import re
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from feltwatch.demo.cash_game import CashGame
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import play_hand, shares_of
from feltwatch.demo.night import _LAYOUT, _PLAYERS, _STAND, CHIPS, _film, lay_the_table
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_vision.simulation.camera import SimulatedCamera
from tests.dashboard.servers import hosting
from tests.support import Clock, Night

SEED, DELAY = 10, 60
ROUGHLY = 0.25  # how well chips are counted is for the benchmarks to say


class OneHand:
    """A film of the demo's table that plays as fast as it is read, and moves the stream's clock on as it does."""

    live, granted = True, "a film"

    def __init__(self):
        self.clock, game, film = Clock(), GAMES["holdem"], _film()
        cash_game = CashGame(dealer := Dealer(film, _LAYOUT, Random(SEED)), CHIPS, film.chairs)
        dealt = play_hand(dealer, game, HouseRules(), [1, 2, 3, 4], 4, "fold-out", [], cash_game)
        self.bets, self.winner = cash_game.pay(partial(shares_of, game, dealt)), dealt.uncontested
        dealer.sweep()
        dealer.wait(4)
        self.seconds, self.shot, self.feed = dealer.now, SimulatedCamera(film, _STAND), PictureFeed(None, self.clock)

    def frames(self):
        for frame in self.shot.frames(0, self.seconds):
            self.clock.now = frame.time
            if frame.time % 1 == 0:
                self.feed.take(frame.picture)
                self.feed._encoding.result()
            yield frame

    def close(self):
        """Nothing is held open."""


def dollars(locator):
    return [int(amount) for amount in re.findall(r"\$(\d+)", " ".join(locator.all_inner_texts()))]


@pytest.mark.film
def test_the_pot_grows_and_the_stacks_move_on_a_delayed_stream_with_no_tap(device):
    night, film, overlay = Night(game="holdem", names=_PLAYERS), OneHand(), device(1280, 720)
    referee = night.referee
    lay_the_table(referee, GAMES["holdem"])
    night.do("stakes", played_for="cash", counts_bets=True, small_blind="1", big_blind="2", chip="1")
    night.do("colours", values={colour: str(value // 100) for colour, value in CHIPS.values.items()})
    night.do("buy-in", players=[1, 2, 3, 4], amount="200", paid=True)
    referee.camera.feed = film.feed
    with hosting(night, clock=film.clock) as address:
        referee.broadcast.change(delay=DELAY, money=True)
        referee.camera.run(lambda _: film, "A film")
        referee.camera._thread.join()
        film.clock.now = DELAY
        overlay.goto(f"{address}overlay?picture=clean&hold=0")
        expect(overlay.locator("#picture")).to_have_js_property("naturalWidth", _STAND.size[0])
        expect(overlay.locator(".tag")).to_have_text(list(_PLAYERS))
        expect(overlay.locator(".table footer")).to_have_text("Blinds $1/$2")
        pots, stacks, drawn = [], [], None
        for second in range(int(film.seconds)):
            film.clock.now = DELAY + second
            hand = referee.broadcast.state(hold=0).hand
            if hand.betting and not hand.headline and hand.betting.pot != drawn:
                drawn = hand.betting.pot
                expect(overlay.locator(".pot")).to_have_text(f"Potabout ${drawn // 100}")
                pots += dollars(overlay.locator(".pot"))
                stacks += dollars(overlay.get_by_label(_PLAYERS[film.winner - 1]).locator(".behind"))
        assert (pots[0], pots, len(pots) >= 3) == (3, sorted(pots), True)
        assert pots[-1] == pytest.approx(film.bets.pot / 100, rel=ROUGHLY)
        assert (stacks, stacks[-1] < stacks[0]) == (sorted(stacks, reverse=True), True)
        film.clock.now += 1
        expect(overlay.locator(".standings header")).to_have_text("Chip countsAfter hand 1")
        for seat, name in enumerate(_PLAYERS, 1):
            won = (film.bets.won.get(seat, 0) - film.bets.paid.get(seat, 0)) / 100
            (stack,) = dollars(overlay.locator(".standings li", has_text=name).locator(".cash"))
            assert stack - 200 == pytest.approx(won, rel=ROUGHLY), name
