"""Times a player's page on 200 nights of 60 hands. With a FOLDER, the nights are kept there to look at.

Eight of twelve regulars play no-limit Hold'em or pot-limit Omaha each week, with every bet typed. Every fourth night
begins with a tournament.
"""

import gc
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.season import REGULARS, play_a_tournament
from benchmarks.stored import do, filling, request
from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.chips.betting import BetAction, Betting
from feltwatch_engine.games import RIVER
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors, replay_betting
from feltwatch_engine.hand.values import BOARD
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.integrity import connect
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.venue import Venue

NIGHTS = 200  # four years of a weekly game
HANDS = 60  # a night
ROUNDS = 30  # timings after an amendment
UPGRADED = 600  # hands
FIRST_DAY = date(2023, 1, 6)


def choose(betting: Betting, rng: Random) -> tuple[BetAction, int]:
    options, draw = betting.options(), rng.random()
    if draw < 0.13 and not options.barred:
        return "raise", options.most if draw < 0.006 else min(options.most, 2 * options.least)
    return "fold" if options.call and draw > 0.45 else "call", 0


def play_a_hand(venue: Venue, rng: Random) -> None:
    origin, deck = Origin.fresh("dealer"), iter(card_names(rng.sample(DECK, len(DECK))))
    live = venue.table().begin_hand(origin)
    seats, start, events = bettors(live.hand), replay_betting(live.hand), list[ev.HandEvent]()
    assert start
    betting = start.copy()
    while (actor := betting.actor) is not None:
        events.append(ev.Acted(seats[actor].number, *(choice := choose(betting, rng))))
        betting.act(actor, *choice)
    shown = [seats[player].place for player in betting.live for _ in range(live.hand.game.hole)]
    places = [BOARD] * RIVER + shown if len(betting.live) > 1 else [BOARD] * betting.street
    events += [ev.CardPlaced(slot, place, next(deck)) for slot, place in enumerate(places, 1)]
    venue.hands.append(live, [*events, ev.HandClosed()], origin)


def fill(folder: Path, nights: int = NIGHTS) -> None:
    rng = Random(0)
    with filling(folder) as venue:
        do(venue, do="stakes", entered="actions")
        for night in range(nights):
            if night % 4 == 0:
                play_a_tournament(venue, rng)
            do(venue, do="line-up", names=rng.sample(REGULARS[:12], 8), game="holdem" if night % 3 else "omaha")
            players = venue.books.session().present
            for _ in range(HANDS):
                if broke := [player for player in players if not venue.books.ledger().stack(player)]:
                    do(venue, do="buy-in", players=broke, amount="100", paid=True)
                play_a_hand(venue, rng)
            stacks = {player: str(venue.books.ledger().stack(player) // 100) for player in players}
            do(venue, do="cash-out", amounts=stacks, paid=True)
            venue.books.set_day(venue.books.session_id, FIRST_DAY + timedelta(weeks=night))
            do(venue, do="close-session")


def start_and_time(folder: Path, occasion: str, rounds: int = 0) -> None:
    """The page is asked for first, and then again after each amendment of an old hand."""
    rng, start = Random(1), time.process_time()
    with closing(Venue(folder)) as venue:
        client = create_app(referee := Referee(venue)).test_client()
        gc.freeze()  # as the server does
        started = time.process_time() - start

        def page() -> float:
            start = time.process_time()
            assert client.get("/api/players/1").status_code == 200
            return 1000 * (time.process_time() - start)

        print(f"{occasion}: {started:.1f} s to start, and then {page():.0f} ms")
        if rounds:
            taken = []
            for _ in range(rounds):
                referee.act(request(do="void") | {"hand": rng.randint(1, NIGHTS * HANDS)})
                taken.append(page())
            print(f"After an amendment: median {median(taken):.0f} ms, slowest {max(taken):.0f} ms")
            own = referee.snapshots.player(1)
            hands, all_ins = sum(night.hands for night in own.nights), own.luck and own.luck.all_ins
            print(f"That player has {len(own.nights)} nights, {hands} hands and {all_ins} all-ins")


def forget_summaries(folder: Path) -> None:
    """Those of the last few hands. After an upgrade, every hand's is made again."""
    with closing(connect(folder / FILE_NAME)) as connection, connection:
        connection.execute("DELETE FROM summaries WHERE hand > ?", [NIGHTS * HANDS - UPGRADED])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not (data := Path(sys.argv[1] if sys.argv[1:] else scratch)).joinpath(FILE_NAME).exists():
            fill(data)
        forget_summaries(data)
        start_and_time(data, f"After an upgrade of {UPGRADED} hands")
        start_and_time(data, "After an ordinary start", ROUNDS)
