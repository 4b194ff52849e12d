"""Referees whole simulated nights from their sightings, with no pixels: python -m benchmarks.sighted_nights FIRST LAST

The seats and the ends of the hands have to be found, as at a real table.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.playback import SIZE, TO_TABLE, SightingPlayback, empty_scan
from benchmarks.scoring import describe, score, true_seats
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_referee.audit.video import FilmedHand, auditor, filmed_hand
from feltwatch_referee.referee import Referee
from feltwatch_vision.plane import Plane

HANDS_A_NIGHT = 5
_EVERY = 0.5  # seconds


def play(night: SightedGame, referee: Referee) -> list[FilmedHand]:
    referee.intake.use_sighting_tracker(SightingPlayback(lambda: night.sightings))
    started, end = dict[int | None, float](), night.dealer.now + 3
    for step in range(1, int(end / _EVERY)):
        referee.intake.observe(scan := empty_scan(step * _EVERY), scan.small)
        started.setdefault(live.row.id if (live := referee.table.live) else None, scan.time)
    referee.intake.end_of_film(end)
    archive = referee.archive
    return [
        filmed_hand(r, archive.stored_hand(r["id"])[0].hand, started.get(r["id"], end))
        for r in archive.finished_hands()
    ]


def audit_night(seed: int) -> Counter[str]:
    night = SightedGame(seed, HANDS_A_NIGHT, poor=0)
    with auditor(night.game, night.rules, None) as referee:
        records = play(night, referee)
        seats = true_seats(night, referee.table.seating, lambda places: Plane(TO_TABLE).pictured(places) / SIZE)
    tally, faults = score(night, records, seats)
    print(*(f"seed {seed} {fault}\n" for fault in faults), sep="", end="", flush=True)
    return tally


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with ProcessPoolExecutor() as pool:
        print(describe(sum(pool.map(audit_night, range(int(sys.argv[1]), int(sys.argv[2]) + 1)), Counter())))
