"""Audits seeded simulated nights of varied games, seats, pace and light: python -m benchmarks.films FIRST LAST"""

import sys
from collections import Counter
from random import Random

from engine.cards import card_names
from engine.events import HouseRules
from engine.games import GAMES
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import Dealt, play_to_showdown
from referee.audit import audit_frames, auditor
from referee.store import Json
from vision.models import ModelChoice
from vision.proposal import even_layout
from vision.simulation.film import Film

HANDS_A_NIGHT = 2
FELTS = ((70, 110, 30), (110, 60, 30), (50, 45, 120), (60, 100, 150), (45, 45, 45))


def _outcome(dealt: Dealt, record: Json) -> str:
    if record["status"] != "ruled":
        return str(record["status"])
    board = card_names(dealt.board)
    same_board = sorted(board[:3]) == sorted(record["board"][:3]) and board[3:] == record["board"][3:]
    shown = {f"Seat {seat}": sorted(card_names(cards)) for seat, cards in dealt.shown.items()}
    return "right" if same_board and shown == {s: sorted(c) for s, c in record["shown"].items()} else "ruled wrongly"


def audit_night(seed: int) -> list[str]:
    rng = Random(seed)
    game = list(GAMES.values())[seed % len(GAMES)]
    rules = HouseRules(rng.random() < 0.6, rng.random() < 0.6)
    layout = even_layout(rng.randint(2, game.most_players))
    size = rng.choice(((1280, 720), (1600, 900)))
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
    records = list(audit_frames(auditor(game, rules, layout), film.frames(0, dealer.now), ModelChoice().load(None)))
    if len(records) != len(truths):
        return ["miscounted"] * len(truths)
    for dealt, record in zip(truths, records, strict=True):
        if _outcome(dealt, record) != "right":
            print(f"seed {seed}: dealt {dealt}\n  got", record["board"], record["shown"], record["problems"])
    return [_outcome(dealt, record) for dealt, record in zip(truths, records, strict=True)]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    tally = Counter(outcome for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1) for outcome in audit_night(seed))
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
