"""Times the Ledger and Season pages on 200 nights of 150 hands. With a FOLDER, the nights are kept there to look at.

Eight of sixteen regulars play each night for chips, on the tab, and about half of what is owed is paid. Each
night begins with a tournament for all sixteen, whose hands are not recorded.
"""

import sys
import tempfile
import time
import uuid
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.stored import do, filling, request
from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.books.settling import running_tab
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.venue import Venue

NIGHTS = 200  # four years of a weekly game
HANDS = 150  # a night
ROUNDS = 30  # timings of each page
REGULARS = "Ann Bob Cat Dan Eve Fay Gus Hal Ida Jon Kim Lou Max Ned Ola Pam".split()  # noqa: SIM905
BUY_IN = 2000  # dollars, deep enough that nobody goes broke


def play_a_hand(venue: Venue, rng: Random) -> None:
    """Everyone antes, and three play for more and show down."""
    origin, deck = Origin("camera", uuid.uuid4().hex), iter(card_names(rng.sample(DECK, 17)))
    seats, stake = rng.sample(range(1, 9), 3), 100 * round(rng.paretovariate(1.5) * 3 % 90 + 2)
    places = [BOARD] * 5 + [seat_place(seat) for seat in seats for _ in range(4)]
    cards = [ev.CardPlaced(slot, place, next(deck)) for slot, place in enumerate(places, 1)]
    pots = ev.PotsEntered(100, paid=dict.fromkeys(range(1, 9), 100) | dict.fromkeys(seats, stake))
    venue.hands.append(venue.table().begin_hand(origin), [ev.BettingDropped(), pots, *cards, ev.HandClosed()], origin)


def play_a_tournament(venue: Venue, rng: Random) -> None:
    levels = [{"small_blind": "25", "big_blind": "50", "minutes": 20}]
    rules = {"name": "Friday", "entry": "20", "bounty": "5", "stack": "5000", "levels": levels, "rebuy": {}}
    do(venue, do="start-tournament", rules=rules, names=REGULARS, paid=True)
    tournament = venue.books.session().tournament
    assert tournament
    left = rng.sample(tournament.left, len(tournament.left))
    do(venue, do="buy-chips", kind="rebuy", players=rng.sample(left, 3), paid=True)
    while len(left) > 1:
        do(venue, do="knock-out", out=[{"player": left.pop(), "by": [rng.choice(left)]}])


def fill(folder: Path, nights: int = NIGHTS, with_tournaments: bool = False) -> None:
    rng = Random(0)
    with filling(folder) as venue:
        do(venue, do="stakes", entered="actions")
        for night in range(nights):
            if with_tournaments:
                play_a_tournament(venue, rng)
            do(venue, do="line-up", names=rng.sample(REGULARS, 8), game="omaha")
            players = venue.books.session().present
            do(venue, do="buy-in", players=players, amount=str(BUY_IN), paid=False)
            for _ in range(HANDS):
                play_a_hand(venue, rng)
            do(
                venue,
                do="cash-out",
                amounts={p: str(venue.books.ledger().stack(p) // 100) for p in players},
                paid=False,
            )
            if night < nights - 1:
                plan = running_tab(venue.books, venue.books.session_id).plan
                assert plan
                for transfer in plan.transfers[::2]:
                    do(venue, do="paid", plan=plan.key, parties=transfer[:2])
                do(venue, do="close-session")


def measure(folder: Path) -> None:
    """Every page is asked for just after an old hand is amended, which changes a night's sums and the whole tab."""
    rng, times, start = Random(1), defaultdict[str, list[float]](list), time.process_time()
    with closing(Venue(folder)) as venue:
        client = create_app(referee := Referee(venue)).test_client()
        print(f"Starting, once: {time.process_time() - start:.1f} s")
        for _ in range(ROUNDS):
            for page in ("ledger", "ledger?session=100", "season", "history?session=all&sort=pot", "state"):
                referee.act(request(do="void") | {"hand": rng.randint(1, NIGHTS * HANDS)})
                start = time.process_time()
                assert client.get(f"/api/{page}").status_code == 200
                times[page].append(1000 * (time.process_time() - start))
    for page, taken in times.items():
        print(f"{page:30} first {taken[0]:4.0f} ms, median {median(taken):4.0f} ms, slowest {max(taken):4.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not (data := Path(sys.argv[1] if sys.argv[1:] else scratch)).joinpath(FILE_NAME).exists():
            fill(data, with_tournaments=True)
        measure(data)
