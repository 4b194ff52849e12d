"""Processor time and disk for what grows with use: a night's report, starting on years of nights, and their backups.

    python -m benchmarks.long_use [FOLDER]

The nights take some minutes to make. With a FOLDER they are kept there for the next run.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks import season
from benchmarks.stored import do, filling
from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.values import BOARD, SeenFold, seat_place
from feltwatch_referee.evidence.report import session_report
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import backups
from feltwatch_referee.storage.pictures import Subject
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.backing_up import backing_up
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.drawing.jpegs import jpeg_within
from feltwatch_vision.simulation.film import Film

HANDS = 100  # in the report
NIGHTS = 400  # of 150 hands: eight years of a weekly game
BACKUPS = 22  # the most that are kept


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what}: {time.process_time() - start:.2f} s", flush=True)


def fill_a_filmed_night(folder: Path) -> None:
    """Six play and three show down. Each card and each fold is a step, as the camera stores them, with a frame."""
    rng, frame = Random(0), jpeg_within(Film((1920, 1080), 110, (70, 110, 30), 0).picture(0), 100_000)
    with filling(folder) as venue:
        do(venue, do="line-up", names=list("ABCDEF"), game="omaha")
        for _ in range(HANDS):
            seats, deck = rng.sample(range(1, 7), 6), card_names(rng.sample(DECK, 17))
            places = [BOARD] * 5 + [seat_place(seat) for seat in seats[:3] for _ in range(4)]
            folds = [ev.FoldsSeen(tuple(SeenFold(seat, 0) for seat in seats[3:last])) for last in (4, 5, 6)]
            cards = [ev.CardPlaced(slot, *card) for slot, card in enumerate(zip(places, deck, strict=True), 1)]
            stored = venue.table().begin_hand(Origin.fresh("camera"))
            for event in (ev.DealSeen(tuple(range(1, 7))), *folds, *cards):
                stored = venue.hands.append(stored, [event], Origin.fresh("camera", 0.0))
            venue.store.pictures.add(Subject(stored.row.id, venue.store.last_seq(), "frame", "River", 0.0), frame)
            venue.hands.append(stored, [ev.HandClosed()], Origin.fresh("camera", 0.0))


def fill_a_typed_night(folder: Path) -> None:
    """Six play, three check down a raised pot, and the dealer taps in every bet and card."""
    rng = Random(0)
    with filling(folder) as venue:

        def bet(actions: str) -> None:
            for word in actions.split():
                hand = live.hand if (live := venue.table().live) else venue.table().next_opening().new_hand()
                betting = betting_so_far(hand)
                assert betting
                seat = bettors(hand)[betting.actor or 0].number
                do(venue, do="act", seat=seat, action={"f": "fold", "c": "call"}.get(word, "raise"), to=word)

        do(venue, do="line-up", names=list("ABCDEF"), game="omaha")
        do(venue, do="stakes", entered="actions")
        do(venue, do="buy-in", players=list(range(1, 7)), amount="5000", paid=True)
        for _ in range(HANDS):
            deck = card_names(rng.sample(DECK, 17))
            bet("f 6 f c f c")
            for cards, actions in ((3, "c 10 c c"), (1, "c c c"), (1, "c c c")):
                for _ in range(cards):
                    do(venue, do="add-card", place=BOARD, card=deck.pop())
                bet(actions)
            for seat in 4 * venue.hands.live[0].hand.holding_cards():
                do(venue, do="add-card", place=seat.place, card=deck.pop())
            do(venue, do="book")


def time_the_report(folder: Path) -> None:
    with closing(Venue(folder)) as venue:
        referee = Referee(venue)
        with timed(f"The report of {HANDS} {folder.name} hands"):
            session_report(referee.archive, referee.snapshots.ledger())


def start_and_stop(folder: Path) -> None:
    """All that `serve` does with the folder, and the pages that need every night."""
    with closing(Venue(folder)) as venue, backing_up(venue, folder):
        client = create_app(Referee(venue)).test_client()
        assert all(client.get(f"/api/{page}").status_code == 200 for page in ("state", "ledger", "people"))


def measure_years(folder: Path) -> None:
    for _ in range(2):  # the first start sums every night, and makes the keys
        start_and_stop(folder)
    with timed(f"Starting on {NIGHTS} nights"):
        start_and_stop(folder)
    days = (f"2030-01-{min(day, 15):02}-000000" for day in count(1))
    shutil.rmtree(folder / "backups")
    with timed(f"{BACKUPS} backups"), patch.object(backups, "stamp", days.__next__):
        for _ in range(BACKUPS):
            backups.back_up(folder)
    sizes = [backup.stat().st_size for backup in backups.list_backups(folder)]
    print(f"The {len(sizes)} that are kept: {sum(sizes) / 1e9:.2f} GB, of which the newest is {sizes[0] / 1e9:.2f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(sys.argv[1] if sys.argv[1:] else scratch)
        for night, fill in ((kept / "typed", fill_a_typed_night), (kept / "filmed", fill_a_filmed_night)):
            if not night.exists():
                fill(night)
            time_the_report(night)
        if not (years := kept / "years").exists():
            season.fill(years, NIGHTS)
        measure_years(years)
