"""Referees simulated nights from sightings, with no pixels: python -m benchmarks.sighted_nights FIRST LAST [--chips]

The seats and the ends of the hands have to be found, as at a real table. With --chips the bets are counted too.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.playback import SIZE, TO_TABLE, SightingPlayback, empty_scan
from benchmarks.scoring import describe, describe_pots, score, true_seats
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_referee.audit.video import FilmedHand, auditor, filmed_hand
from feltwatch_referee.referee import Referee
from feltwatch_vision.plane import Plane

HANDS_A_NIGHT = 5
_EVERY = 0.5  # seconds


def play(night: SightedGame, referee: Referee) -> list[FilmedHand]:
    referee.intake.use_sighting_tracker(SightingPlayback(lambda: night.sightings, night.stacks))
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


def audit_night(seed: int, real_bets: bool = False) -> Counter[str]:
    night = SightedGame(seed, HANDS_A_NIGHT, poor=0, real_bets=real_bets)
    given = night.cash_game and night.cash_game.chip_set
    chips, blinds = (given.values, given.blinds) if given else (None, None)
    with auditor(night.game, night.rules, None, chips=chips, blinds=blinds) as referee:
        records = play(night, referee)
        seats = true_seats(night, referee.table.seating, lambda places: Plane(TO_TABLE).pictured(places) / SIZE)
    tally, faults = score(night, records, seats)
    print(*(f"seed {seed} {fault}\n" for fault in faults), sep="", end="", flush=True)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--chips", action="store_true")
    asked = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        tallies = pool.map(partial(audit_night, real_bets=asked.chips), range(asked.first, asked.last + 1))
        total = sum(tallies, Counter[str]())
    print(describe(total), *[describe_pots(total)] * asked.chips, sep="\n")
