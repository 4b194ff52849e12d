"""Times a tournament's requests with 100 players at ten tables, each of which has a screen open."""

import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.stored import request
from feltwatch_dashboard.app import create_app
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue

PLAYERS, SEATS, ROUNDS = 100, 10, 20
LEVELS = [{"small_blind": str(100 * n), "big_blind": str(200 * n), "minutes": 20} for n in range(1, 25)]
RULES = {"entry": "20", "bounty": "5", "progressive": True, "stack": "10000", "levels": LEVELS, "seats": SEATS}


def measure(venue: Venue) -> dict[str, list[float]]:
    client, times = create_app(Referee(venue)).test_client(), defaultdict[str, list[float]](list)

    def timed(name: str, path: str, **action: Any) -> Any:
        begun, headers = time.process_time(), {"Origin": "http://localhost"}
        answer = client.post(path, json=request(**action), headers=headers) if action else client.get(path)
        times[name].append(time.process_time() - begun)
        assert answer.status_code == 200, answer.text
        return answer.json

    names, tournament = [f"Player {n}" for n in range(PLAYERS)], {"rules": RULES | {"chips": ["100", "500", "1000"]}}
    night = {"stakes": {"do": "stakes"}, "game": "holdem", "names": names, "tournament": tournament}
    timed("the start", "/api/actions", do="start-night", **night)
    for table in range(1, PLAYERS // SEATS + 1):
        timed("a table's first screen", f"/tables/{table}/api/state")
    for _ in range(ROUNDS):
        seats = timed("the dealer's state", "/api/state")["tournament"]["seats"]
        loser, winner, *_ = (seat["player"] for seat in seats)
        knock_out = {"do": "knock-out", "out": [{"player": loser, "by": [winner]}]}
        timed("a knock-out", "/api/actions", **knock_out)
        timed("its undo", "/api/actions", do="undo-tournament")
        timed("a knock-out", "/api/actions", **knock_out)
        timed("the ledger", "/api/ledger")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with closing(Venue(Path(folder))) as venue:
            times = measure(venue)
        begun = time.process_time()
        Venue(Path(folder)).close()
        times["a restart"] = [time.process_time() - begun]
    for name, taken in times.items():
        print(f"{name}: median {1000 * median(taken):.0f} ms of processor time, at most {1000 * max(taken):.0f}")


if __name__ == "__main__":
    main()
