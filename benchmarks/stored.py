"""Times the dashboard's requests with 1,000 and with 10,000 stored hands, as nights of 100 and as one session."""

import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from flask.testing import FlaskClient

from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import DECK
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.commands import carry_out, parse_command
from feltwatch_referee.venue.venue import Venue

SIZES = (1_000, 10_000)  # stored hands
ROUNDS = 100  # timings of each request
PLACES = [BOARD] * 5 + [seat_place(seat) for seat in (1, 2, 3) for _ in range(4)]


def request(**action: Any) -> dict[str, Any]:
    return {"request": uuid.uuid4().hex, "action": action}


def do(venue: Venue, **action: Any) -> None:
    carry_out(venue, venue.table(), parse_command(request(**action)), "dealer", None)


@contextmanager
def filling(folder: Path) -> Iterator[Venue]:
    """A venue whose changes are one transaction, which is many times quicker than one each."""
    with closing(Venue(folder)) as venue, venue.changes.transaction():
        yield venue


def fill(folder: Path, hands: int, a_session: int) -> None:
    rng = Random(0)
    with filling(folder) as venue:
        do(venue, do="line-up", names=list("ABCDEF"), game="omaha")
        for number in range(hands):
            origin = Origin("camera", uuid.uuid4().hex, 0.0)
            if number and not number % a_session:
                do(venue, do="close-session")
            cards = zip(PLACES, rng.sample(DECK, len(PLACES)), strict=True)
            placed = [ev.CardPlaced(slot, place, str(card)) for slot, (place, card) in enumerate(cards, 1)]
            venue.hands.append(venue.table().begin_hand(origin), [*placed, ev.HandClosed()], origin)


def one_round(client: FlaskClient, times: dict[str, list[float]]) -> None:
    """Every page is asked for just after a change, so nothing comes from the last revision's cache."""
    for name, path, body in (
        ("Tap a card in", "/api/actions", request(do="add-card", place=BOARD, card="As")),
        ("Book the hand", "/api/actions", request(do="award", seats=[1])),
        ("The dealer's screen", "/api/state", None),
        ("Hands", "/api/history", None),
        ("Replay", "/api/hands/500/replay", None),
        ("Money", "/api/ledger", None),
    ):
        start = time.perf_counter()
        answer = client.open(path, method="POST" if body else "GET", json=body, headers={"Origin": "http://localhost"})
        times[name].append(1000 * (time.perf_counter() - start))
        assert answer.status_code == 200


def compare(scratch: Path, a_session: int) -> None:
    times: dict[int, dict[str, list[float]]] = {size: defaultdict(list) for size in SIZES}
    with ExitStack() as open_:
        clients = {}
        for size in SIZES:
            fill(folder := scratch / f"{a_session}-{size}", size, a_session)
            start, venue = time.perf_counter(), open_.enter_context(closing(Venue(folder)))
            clients[size] = create_app(Referee(venue)).test_client()
            times[size]["Starting, once"].append(1000 * (time.perf_counter() - start))
        for _ in range(ROUNDS):  # in turn, so that the machine's moods fall on both
            for size, client in clients.items():
                one_round(client, times[size])
    for name in times[SIZES[0]]:
        small, large = (median(times[size][name]) for size in SIZES)
        print(f"  {name:20} {small:7.2f} ms {large:7.2f} ms {large / small - 1:+6.0%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for title, length in (("Nights of 100 hands", 100), ("All in one session", max(SIZES))):
            print(title)
            compare(Path(folder), length)
