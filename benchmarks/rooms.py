"""Audits seeded simulated nights at which people sit and bet: python -m benchmarks.rooms FIRST LAST [--chips]

Each seed has its own table, cloth, backs, lamp, people, customs and camera stand. Players hold their cards, cover them,
and fold anywhere. There are misdeals, and tables without chips. One showdown's pot in ten goes to a loser.
With --chips every night is a cash game with real bets, whose chips and blinds are given, and the pots are scored too.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import cv2
import numpy as np

from benchmarks.scoring import Seats, describe, describe_pots, score, true_seats
from feltwatch.demo.home_game import HomeGame
from feltwatch_referee.audit.video import audit_frames, auditor
from feltwatch_referee.table.seating import Seating
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.simulation.camera import SimulatedCamera
from feltwatch_vision.simulation.film import card_sprite
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.back_designs import design_back
from feltwatch_vision.training.rooms import any_light, any_table

HANDS_A_NIGHT = 4
_LEGIBLE = 58  # pixels across the farthest card, which gives its index about 17


def room_night(seed: int, hands: int, real_bets: bool = False) -> tuple[HomeGame, CameraPose]:
    """A night with its own looks, and a stand that has the whole table in a picture large enough to read."""
    rng, looks, art = Random(seed), np.random.default_rng([seed, 7]), gather_art([], [])
    back, night = design_back(looks, art, 1.4), HomeGame(seed, hands, any_table(looks, art), real_bets=real_bets)
    film = night.film
    film.lamp = any_light(looks)
    film.sprite = lambda card, width: (
        card_sprite(card, width) if card else cv2.resize(back, (width, round(1.4 * width)))
    )
    stand = CameraPose(rng.uniform(35, 90), rng.choice((0, 180)) + rng.uniform(-25, 25), rng.uniform(-5, 5), 0.7)
    hands_up = product(night.places.values(), (2.6, -2.6, 2j, -2j))
    edges = np.array([((at + step).real, (at + step).imag, 0) for at, step in hands_up])
    while (np.abs(film.view_from(stand).project(edges) / stand.size - 0.5) > 0.49).any():
        stand = replace(stand, distance=stand.distance * 1.03)
    smallest = film.view_from(stand).scale(edges).min() * np.sin(np.radians(stand.elevation)) ** 0.5
    height = next((lines for lines in (1080, 1440, 1800) if smallest * lines / 1080 >= _LEGIBLE), 2160)
    return night, replace(stand, size=(height * 16 // 9, height))


def seats_of(night: HomeGame, stand: CameraPose, seating: Seating) -> Seats:
    view = night.film.view_from(stand)
    return true_seats(night, seating, lambda places: view.project(np.insert(places, 2, 0, axis=1)) / stand.size)


def audit_night(seed: int, real_bets: bool = False) -> Counter[str]:
    night, stand = room_night(seed, HANDS_A_NIGHT, real_bets)
    given = night.cash_game and night.cash_game.chip_set
    chips, blinds = (given.values, given.blinds) if given else (None, None)
    with auditor(night.game, night.rules, None, chips=chips, blinds=blinds) as referee:
        frames = SimulatedCamera(night.film, stand).frames(0, night.dealer.now)
        records = list(audit_frames(referee, frames, ModelChoice().load(None)))
        tally, faults = score(night, records, seats_of(night, stand, referee.table.seating))
    print(*(f"seed {seed} {fault}\n" for fault in faults), sep="", end="", flush=True)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--chips", action="store_true")
    asked = parser.parse_args()
    total = sum((audit_night(seed, asked.chips) for seed in range(asked.first, asked.last + 1)), Counter[str]())
    print(describe(total), *[describe_pots(total)] * asked.chips, sep="\n")
