"""Audits seeded simulated nights of varied games, seats, pace and light: python -m benchmarks.films FIRST LAST

A third number is a camera's elevation in degrees. It then stands beside the table, at any bearing and roll, with a
bent lens, a hunting focus, a drifting exposure and few bits.
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np

from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import Dealt, play_to_showdown
from feltwatch_engine.cards import card_names
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.events import HouseRules
from feltwatch_referee.audit.video import audit_frames, auditor
from feltwatch_referee.wire.records import Verdict
from feltwatch_vision.layout.proposal import even_layout
from feltwatch_vision.reading.models import ModelChoice
from feltwatch_vision.simulation.camera import Flaws, Shot, Stand
from feltwatch_vision.simulation.film import Film

HANDS_A_NIGHT = 2  # so that each night has a sweep between hands
FELTS = ((70, 110, 30), (110, 60, 30), (50, 45, 120), (60, 100, 150), (45, 45, 45))  # BGR


def _outcome(dealt: Dealt, record: Verdict) -> str:
    if record["status"] != "ruled":
        return str(record["status"])
    board = card_names(dealt.board)
    same_board = sorted(board[:3]) == sorted(record["board"][:3]) and board[3:] == record["board"][3:]
    shown = {f"Seat {seat}": sorted(card_names(cards)) for seat, cards in dealt.shown.items()}
    return "right" if same_board and shown == {s: sorted(c) for s, c in record["shown"].items()} else "ruled wrongly"


def _beside(film: Film, elevation: float, rng: Random) -> Shot:
    """As near as it can stand with the whole table in a 1080p picture."""
    stand = Stand(elevation, rng.choice((0, 180)) + rng.uniform(-35, 35), rng.uniform(-10, 10), 0.5, bend=0.05)
    if rng.random() < 0.25:
        stand = replace(stand, roll=stand.roll + 180)
    corners = np.array([(x, y * film.size[1] / film.size[0], 0) for x in (-0.5, 0.5) for y in (-0.5, 0.5)])
    while (np.abs(stand.project(corners) / stand.size - 0.5) > 0.5).any():
        stand = replace(stand, distance=stand.distance * 1.03)
    return Shot(
        film, stand, Flaws(hunting=rng.uniform(0, 2), drift=rng.uniform(0, 0.2), kilobits=rng.uniform(400, 2000))
    )


def audit_night(seed: int, elevation: float | None) -> list[str]:
    rng = Random(seed)
    game = list(GAMES.values())[seed % len(GAMES)]
    rules = HouseRules(rng.random() < 0.6, rng.random() < 0.6)
    layout = even_layout(rng.randint(2, game.most_players))
    size = rng.choice(((1280, 720), (1600, 900)))
    size = (1920, 1080) if elevation else size
    film = Film(size, size[0] * rng.uniform(0.052, 0.06), rng.choice(FELTS), seed, rng.uniform(0.45, 1.05))
    dealer, truths = Dealer(film, layout, rng, rng.uniform(0.7, 1.4)), []
    for _ in range(HANDS_A_NIGHT):
        truths.append(play_to_showdown(dealer, game, rules, range(1, len(layout.seats) + 1)))
        dealer.wait(1)
        if rng.random() < 0.4:
            kept, *losers = rng.sample(list(dealer.hands), len(dealer.hands))
            for seat in losers[:2]:
                dealer.turn_down(seat)
            dealer.push(dealer.board[1:4], 0, -0.35)
            dealer.draw_in(kept)
            dealer.wait(2)
        dealer.sweep(face_up=rng.random() < 0.5, linger=rng.uniform(0.2, 3))
        dealer.wait(2)
    shot = _beside(film, elevation, rng) if elevation else None
    referee = auditor(game, rules, shot.layout(layout) if shot else layout)
    records = list(audit_frames(referee, (shot or film).frames(0, dealer.now), ModelChoice().load(None)))
    if len(records) != len(truths):
        return ["miscounted"] * len(truths)
    for dealt, record in zip(truths, records, strict=True):
        if _outcome(dealt, record) != "right":
            print(f"seed {seed}: dealt {dealt}\n  got", record["board"], record["shown"], record["problems"])
    return [_outcome(dealt, record) for dealt, record in zip(truths, records, strict=True)]


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    seeds, above = range(int(sys.argv[1]), int(sys.argv[2]) + 1), float(sys.argv[3]) if sys.argv[3:] else None
    tally = Counter(outcome for seed in seeds for outcome in audit_night(seed, above))
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
