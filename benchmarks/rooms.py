"""Audits seeded simulated nights at which people sit and bet: python -m benchmarks.rooms FIRST LAST

Each seed has its own table, cloth, backs, lamp, people, habits and camera stand. Players hold their cards, cover them,
and fold anywhere. The winner draws in the pot, but one showdown's in four goes to a loser.
"""

import sys
from collections import Counter
from random import Random
from typing import get_args

import cv2
import numpy as np

from benchmarks.films import ENDINGS, Truth, score
from feltwatch.demo.betting import Betting
from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import Manner, play_hand, winner
from feltwatch.demo.room import seat_people
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.events import HouseRules
from feltwatch_referee.audit.video import audit_frames, auditor
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.simulation.film import Film, card_sprite, sample_times
from feltwatch_vision.simulation.layouts import oval_layout
from feltwatch_vision.simulation.view import Stand
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.back_designs import design_back
from feltwatch_vision.training.rooms import any_light, any_table

HANDS_A_NIGHT = 3


def room_night(seed: int, hands: int) -> tuple[Film, Stand, list[Truth], float]:
    """A film, the stand that it is seen from, its hands, and its length. A hand's `how` says if it was mispaid."""
    rng, looks, art = Random(seed), np.random.default_rng([seed, 7]), gather_art([], [])
    film, back = Film((1600, 900), 84, (0, 0, 0), seed), design_back(looks, art, 1.4)
    film.lamp = any_light(looks)
    film.sprite = lambda card, width: (
        card_sprite(card, width) if card else cv2.resize(back, (width, round(1.4 * width)))
    )
    seat_people(film, layout := oval_layout(rng.randint(3, 6), rng), any_table(looks, art), seed)
    betting, game = Betting(dealer := Dealer(film, layout, rng)), GAMES[("omaha", "holdem")[seed % 2]]
    seats, truths = list(range(1, len(layout.seats) + 1)), []
    for hand in range(hands):
        habits, ending = [manner for manner in get_args(Manner) if rng.random() < 0.5], rng.choice(ENDINGS)
        start, button = dealer.now, seats[hand % len(seats)]
        dealt = play_hand(dealer, game, HouseRules(), seats, button, ending, habits, betting)
        shown = {str(seat): cards for seat, cards in dealt.shown.items()}
        losers = [int(s) for s, share in judge(game, dealt.board, shown).shares().items() if not share] if shown else []
        is_mispaid = bool(losers) and rng.random() < 0.25
        betting.pay(losers[0] if is_mispaid else winner(game, dealt))
        truths.append(Truth(dealt, seats, button, start, f"{ending}, {habits}" + ", mispaid" * is_mispaid))
        dealer.wait(1.5)
        dealer.sweep()
        dealer.wait(3)
    bearing = rng.choice((0, 180)) + rng.uniform(-25, 25)
    return film, Stand(rng.uniform(35, 90), bearing, rng.uniform(-5, 5), rng.uniform(1.15, 1.4)), truths, dealer.now


def audit_night(seed: int) -> Counter[str]:
    film, stand, truths, end = room_night(seed, HANDS_A_NIGHT)
    camera, referee = film.camera(stand), auditor(GAMES[("omaha", "holdem")[seed % 2]], HouseRules(), None)
    frames = (Frame(camera(time), time) for time in sample_times(0, end))
    records = list(audit_frames(referee, frames, ModelChoice().load(None)))
    tally, faults = score(truths, records)
    alarms = {max(t.start for t in truths if t.start <= r["seconds"]) for r in records if "mispaid" in r}
    mispaid = {truth.start for truth in truths if truth.how.endswith("mispaid")}
    tally.update({"mispaid": len(mispaid), "caught": len(alarms & mispaid), "false alarms": len(alarms - mispaid)})
    for fault in faults:
        print(f"seed {seed} {fault}", flush=True)
    return tally


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    total = Counter[str]()
    for night in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        total.update(audit_night(night))
    print(", ".join(f"{count} {what}" for what, count in sorted(total.items())))
