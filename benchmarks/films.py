"""Audits seeded simulated nights: python -m benchmarks.films FIRST LAST

Nothing is drawn. Game, seats, line-up, the board's place, pace, light, cloth, deck, backs and the players' habits all
vary. A third number is a camera's elevation in degrees. It then stands beside the table, at any bearing and roll, with
a bent lens, a hunting focus, a drifting exposure and few bits.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from random import Random
from typing import get_args

import cv2
import numpy as np

from feltwatch.demo.dealer import Dealer
from feltwatch.demo.hands import ENDINGS, Dealt, Habit, play_hand
from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.games import GAMES, Game
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import FilmedHand, audit_frames, auditor
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.simulation.camera import CameraFaults, SimulatedCamera
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.layouts import oval_layout
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.training.art import gather_art
from feltwatch_vision.training.back_designs import design_back
from feltwatch_vision.types import Picture

HANDS_A_NIGHT = 4
CLOTHS = ((70, 110, 30), (110, 60, 30), (50, 45, 120), (60, 100, 150), (45, 45, 45), (175, 185, 190))  # BGR


@dataclass(frozen=True)
class Truth:
    """One hand of a film, and when it began."""

    dealt: Dealt
    seats: list[int]
    button: int
    start: float
    how: str


def _seat(number: int | None) -> str | None:
    return f"Seat {number}" if number else None


def outcome(dealt: Dealt, record: FilmedHand) -> str:
    if record["status"] == "needs-review":
        return "asked"
    if record["status"] != "ruled" and not record["uncontested"]:
        return "missed"
    board = card_names(dealt.board)
    same_board = sorted(board[:3]) == sorted(record["board"][:3]) and board[3:] == record["board"][3:]
    shown = {_seat(seat): sorted(card_names(cards)) for seat, cards in dealt.shown.items()}
    same_hands = shown == {seat: sorted(cards) for seat, cards in record["shown"].items()}
    return "right" if same_board and same_hands and record["uncontested"] == _seat(dealt.uncontested) else "wrong"


def _beside(film: Film, elevation: float, rng: Random) -> SimulatedCamera:
    """As near as it can stand with the whole table in a 1080p picture."""
    stand = CameraPose(elevation, rng.choice((0, 180)) + rng.uniform(-35, 35), rng.uniform(-10, 10), 0.5, bend=0.05)
    if rng.random() < 0.25:
        stand = replace(stand, roll=stand.roll + 180)
    corners = np.array([(x, y * film.size[1] / film.size[0], 0) for x in (-0.5, 0.5) for y in (-0.5, 0.5)])
    while (np.abs(stand.view().project(corners) / stand.size - 0.5) > 0.5).any():
        stand = replace(stand, distance=stand.distance * 1.03)
    return SimulatedCamera(
        film, stand, CameraFaults(hunting=rng.uniform(0, 2), drift=rng.uniform(0, 0.2), kilobits=rng.uniform(400, 2000))
    )


def _give_a_deck(film: Film, seed: int) -> None:
    rng = np.random.default_rng([seed, HANDS_A_NIGHT])
    back, style = design_back(rng, gather_art([], []), 1.4), replace(house_style(), four_corners=rng.random() < 0.3)

    @cache
    def sprite(card: Card | None, width: int) -> Picture:
        if card is None:
            return cv2.resize(back, (width, round(width * 1.4)))
        return cv2.GaussianBlur(draw_face(card, style, width).picture, (0, 0), 0.7)

    film.sprite = sprite


def _play_night(dealer: Dealer, game: Game, rules: HouseRules, layout: Layout) -> list[Truth]:
    rng, truths, everyone = dealer.rng, [], range(1, len(layout.seats) + 1)
    button, with_puck = rng.choice(everyone), rng.random() < 0.7
    for _ in range(HANDS_A_NIGHT):
        seats = sorted(rng.sample(everyone, max(2, len(everyone) - (rng.random() < 0.3))))
        button, dealer.muck_side = next((seat for seat in seats if seat > button), seats[0]), rng.choice((-1, 1))
        toward = dealer.middle(button)
        lean = complex(toward.x / dealer.film.size[0] - 0.5, toward.y / dealer.film.size[1] - 0.5)
        dealer.board_shift = lean * rng.uniform(0, 2.5)
        habits = [
            habit for habit in get_args(Habit) if (not with_puck if habit == "no button" else rng.random() < 0.25)
        ]
        start, ending = dealer.now, rng.choice(ENDINGS)
        dealt = play_hand(dealer, game, rules, seats, button, ending, habits)
        truths.append(Truth(dealt, seats, button, start, f"{ending}, {habits}"))
        dealer.wait(1)
        if len(dealt.shown) > 1 and rng.random() < 0.3:
            kept, *losers = rng.sample(list(dealer.hands), len(dealer.hands))
            for seat in losers[:2]:
                dealer.turn_down(seat)
            dealer.push(dealer.board[1:4], 0, -0.35)
            dealer.draw_in(kept)
            dealer.wait(2)
        dealer.sweep(face_up=rng.random() < 0.3, linger=rng.uniform(0.2, 3))
        dealer.wait(2)
    return truths


@dataclass(frozen=True)
class Night:
    """A simulated night, ready to be filmed."""

    game: Game
    rules: HouseRules
    truths: list[Truth]
    frames: Iterator[Frame]


def make_night(seed: int, elevation: float | None) -> Night:
    rng = Random(seed)
    game = list(GAMES.values())[seed % len(GAMES)]
    rules = HouseRules(rng.random() < 0.6, rng.random() < 0.6)
    layout = oval_layout(rng.randint(2, min(game.most_players, 8)), rng)
    size = (1920, 1080) if elevation else rng.choice(((1280, 720), (1600, 900)))
    film = Film(size, size[0] * rng.uniform(0.05, 0.056), rng.choice(CLOTHS), seed, rng.uniform(0.45, 1.05))
    _give_a_deck(film, seed)
    dealer = Dealer(film, layout, rng, rng.uniform(0.7, 1.4))
    truths, shot = _play_night(dealer, game, rules, layout), _beside(film, elevation, rng) if elevation else None
    return Night(game, rules, truths, (shot or film).frames(0, dealer.now))


def _renamed(record: FilmedHand, names: dict[str, str]) -> FilmedHand:
    return {
        **record,
        "shown": {names.get(seat, "?"): cards for seat, cards in record["shown"].items()},
        "players": {names.get(seat, "?"): name for seat, name in record["players"].items()},
        "button": names.get(record["button"], "?"),
        "uncontested": record["uncontested"] and names.get(record["uncontested"], "?"),
    }


def _judge(truths: list[Truth], records: list[FilmedHand]) -> tuple[Counter[str], list[str]]:
    tally, faults = Counter(phantom=len(records)), []
    for truth, end in zip(truths, [*(truth.start for truth in truths[1:]), inf], strict=True):
        record = next((record for record in records if truth.start <= record["seconds"] < end), None)
        result = outcome(truth.dealt, record) if record else "missed"
        tally.update({"hands": 1, f"{'fold-outs' if truth.dealt.uncontested else 'showdowns'} {result}": 1})
        if record:
            tally["phantom"] -= 1
            tally["buttons right"] += record["button"] == _seat(truth.button)
            tally["line-ups right"] += sorted(record["players"]) == [_seat(seat) for seat in truth.seats]
        if result != "right":
            faults.append(f"at {truth.start:.0f} s, {result}: {truth.how}\n  dealt {truth.dealt}\n  got {record}")
    return tally, faults


def score(truths: list[Truth], records: list[FilmedHand]) -> tuple[Counter[str], list[str]]:
    """Seat 1 may be any of the first hand's players. The rest follow it clockwise, and then those who came late."""
    first = truths[0].seats
    late = [*dict.fromkeys(seat for truth in truths for seat in truth.seats if seat not in first)]
    orders = ([*first[start:], *first[:start], *late] for start in range(len(first)))
    namings = ({f"Seat {number}": f"Seat {seat}" for number, seat in enumerate(order, 1)} for order in orders)
    tries = (_judge(truths, [_renamed(record, names) for record in records]) for names in namings)
    return max(tries, key=lambda tried: (-len(tried[1]), tried[0]["buttons right"]))


def audit_night(seed: int, elevation: float | None) -> Counter[str]:
    night = make_night(seed, elevation)
    with auditor(night.game, night.rules, None) as referee:
        records = list(audit_frames(referee, night.frames, ModelChoice().load(None)))
    tally, faults = score(night.truths, records)
    for fault in faults:
        print(f"seed {seed} {fault}")
    return tally


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    seeds, above = range(int(sys.argv[1]), int(sys.argv[2]) + 1), float(sys.argv[3]) if sys.argv[3:] else None
    total = Counter[str]()
    for night in seeds:
        total.update(audit_night(night, above))
    print(", ".join(f"{count} {what}" for what, count in sorted(total.items())))
