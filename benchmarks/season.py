"""Times the Ledger and Season pages on 200 nights of 150 hands. With a FOLDER, the nights are kept there to look at.

Eight of sixteen regulars play each night for chips, on the tab, and about half of what is owed is paid.
"""

import sqlite3
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.stored import request
from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.books.settling import settling
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.store import Origin, Store
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.venue.commands import carry_out, parse_command

NIGHTS = 200  # four years of a weekly game
HANDS = 150  # a night
ROUNDS = 30  # timings of each page
REGULARS = "Ann Bob Cat Dan Eve Fay Gus Hal Ida Jon Kim Lou Max Ned Ola Pam".split()  # noqa: SIM905
BUY_IN = 2000  # dollars, deep enough that nobody goes broke


def do(journal: Journal, **action: Any) -> None:
    carry_out(journal, parse_command(request(**action)))


def play_a_hand(journal: Journal, rng: Random) -> None:
    """Everyone antes, and three play for more and show down."""
    origin, deck = Origin("camera", uuid.uuid4().hex), iter(card_names(rng.sample(DECK, 17)))
    seats, stake = rng.sample(range(1, 9), 3), 100 * round(rng.paretovariate(1.5) * 3 % 90 + 2)
    places = [BOARD] * 5 + [seat_place(seat) for seat in seats for _ in range(4)]
    cards = [ev.CardPlaced(slot, place, next(deck)) for slot, place in enumerate(places, 1)]
    pots = ev.PotsEntered(100, paid=dict.fromkeys(range(1, 9), 100) | dict.fromkeys(seats, stake))
    journal.append(journal.begin_hand(origin), [ev.BettingDropped(), pots, *cards, ev.HandClosed()], origin)


def fill(folder: Path) -> None:
    rng = Random(0)
    with closing(Database(None)) as opened:
        journal = Journal(Store(opened.connection))
        do(journal, do="stakes", depth="actions")
        for night in range(NIGHTS):
            do(journal, do="line-up", names=rng.sample(REGULARS, 8), game="omaha")
            players = list(journal.session.seated.values())
            do(journal, do="buy-in", players=players, amount=str(BUY_IN), paid=False)
            for _ in range(HANDS):
                play_a_hand(journal, rng)
            do(journal, do="cash-out", amounts={p: str(journal.books().stack(p) // 100) for p in players}, paid=False)
            if night < NIGHTS - 1:
                plan = settling(journal.keeper, journal.session_id).plan
                assert plan
                for transfer in plan.transfers[::2]:
                    do(journal, do="paid", plan=plan.key, parties=transfer[:2])
                do(journal, do="close-session")
        opened.connection.commit()
        folder.mkdir(exist_ok=True)
        with closing(sqlite3.connect(folder / FILE_NAME)) as file:
            opened.connection.backup(file)


def measure(folder: Path) -> None:
    """Every page is asked for just after an old hand is amended, which changes a night's sums and the whole tab."""
    rng, times, start = Random(1), defaultdict[str, list[float]](list), time.perf_counter()
    with closing(Referee(folder)) as referee:
        client = create_app(referee, Camera(referee)).test_client()
        print(f"Starting, once: {time.perf_counter() - start:.1f} s")
        for _ in range(ROUNDS):
            for page in ("ledger", "ledger?session=100", "season", "history?session=all&sort=pot", "state"):
                referee.act(request(do="void") | {"hand": rng.randint(1, NIGHTS * HANDS)})
                start = time.perf_counter()
                assert client.get(f"/api/{page}").status_code == 200
                times[page].append(1000 * (time.perf_counter() - start))
    for page, taken in times.items():
        print(f"{page:30} first {taken[0]:4.0f} ms, median {median(taken):4.0f} ms, slowest {max(taken):4.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not (data := Path(sys.argv[1] if sys.argv[1:] else scratch)).joinpath(FILE_NAME).exists():
            fill(data)
        measure(data)
