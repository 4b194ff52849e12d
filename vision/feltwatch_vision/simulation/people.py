"""People at the table, built of capsules. Lengths are in card widths, of which an arm has about eleven."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.renderer import Thing
from feltwatch_vision.simulation.solids import Capsule
from feltwatch_vision.simulation.surfaces import any_colour, fabric, felt, skin
from feltwatch_vision.types import Array, Picture

BEHIND_THE_EDGE = 3.6  # from the table to the middle of someone who sits at it
_UPPER_ARM, _FOREARM, _SHOULDERS_HIGH, _SHOULDERS_WIDE = 4.7, 4.3, 4.6, 5.6
_UP = np.array([0.0, 0.0, 1.0])
_FINGERS = ((0.45, 1.15), (0.15, 1.3), (-0.15, 1.2), (-0.43, 0.95))  # how far toward the thumb, and how long


@dataclass(frozen=True, eq=False)
class Person:
    """Someone's appearance. `sleeves` is the clothed share of the arm, and `build` is 1 for an average adult."""

    skin: Picture
    shirt: Picture
    hair: Picture
    sleeves: float
    build: float
    weave: float  # card widths between repeats of the shirt's pattern


def anyone(rng: Generator) -> Person:
    is_brown = rng.random() < 0.75
    hair = np.array([0.5, 0.75, 1]) * rng.uniform(15, 190) if is_brown else np.array(any_colour(rng, 20, 200))
    sleeves = float(rng.choice([0.3, 0.3, 0.65, 0.97, 0.97]))
    tiles = skin(rng), fabric(rng), felt(rng, tuple(hair), 0.15, 48)
    return Person(*tiles, sleeves, rng.uniform(0.88, 1.12), rng.uniform(2.5, 6))


def _beside(forward: Array) -> Array:
    """To the right of someone who faces that way."""
    return np.array([-forward[1], forward[0], 0])


def _level(direction: Array) -> Array:
    return np.asarray(np.array([direction[0], direction[1], 0]) / (math.hypot(*direction[:2]) + 1e-9))


def neck_of(chair: Array, palms: list[Array]) -> Array:
    """Where the base of the neck is, for someone who leans as far as their hands need."""
    reach = max((palm[:2] - chair for palm in palms), key=lambda step: math.hypot(*step))
    return np.append(chair + _level(reach)[:2] * max(0, math.hypot(*reach) - _UPPER_ARM - _FOREARM), _SHOULDERS_HIGH)


def trunk(person: Person, chair: Array, neck: Array, forward: Array) -> list[Thing]:
    """The chest and the head of someone who sits at `chair` and faces `forward`."""
    forward, build = _level(forward), person.build
    right, waist, head = _beside(forward) * build, np.append(chair, 0.2), neck + 2.9 * _UP + 0.6 * forward
    limbs = [(waist + side * right, neck - 1.2 * _UP + 1.25 * side * right, 1.75) for side in (-0.9, 0.9, 0)]
    limbs.append((neck - 2.4 * right - 0.2 * _UP, neck + 2.4 * right - 0.2 * _UP, 0.95))
    chest = [Capsule(np.array([a, b]), (r * build,) * 2, person.shirt, person.weave) for a, b, r in limbs]
    face = [
        Capsule(np.array([neck + 0.5 * _UP, head]), (0.8, 0.8), person.skin),
        Capsule(np.array([head - 0.7 * _UP + 0.3 * forward, head + 0.2 * _UP]), (1.05, 1.3), person.skin),
        Capsule(head + np.array([0.45 * _UP - 0.5 * forward, 0.7 * _UP - 0.1 * forward]), (1.35, 1.25), person.hair),
    ]
    return [Thing(chest, "cover"), Thing(face, "cover")]


def shoulder_of(neck: Array, forward: Array, side: int) -> Array:
    """`side` is 1 for the right, and -1 for the left."""
    return np.asarray(neck + side * _SHOULDERS_WIDE / 2 * _beside(_level(forward)))


def elbow_of(shoulder: Array, palm: Array, side: int) -> Array:
    """It hangs down and a little out, but not through the table."""
    reach = palm - shoulder
    slack = math.sqrt(max(0.1, (_UPPER_ARM + _FOREARM + 0.8) ** 2 / 4 - float(reach @ reach) / 4))
    elbow = (shoulder + palm) / 2 + slack * (0.45 * side * _beside(_level(reach)) - 0.85 * _UP)
    return np.asarray(np.maximum(elbow, (-np.inf, -np.inf, 0.7)))


def arm(
    person: Person, shoulder: Array, elbow: Array, palm: Array, side: int, curl: float, spread: float
) -> list[Thing]:
    """The upper arm, the forearm and the hand. `curl` is 1 for a fist, and `spread` is 1 for fingers wide apart."""
    forward, build = _level(palm - elbow), person.build
    thumbward, wrist = -side * _beside(forward) * build, palm - 0.85 * build * forward + 0.1 * _UP

    def bare(start: Array, end: Array, first: float, last: float) -> Capsule:
        return Capsule(np.array([start, end]), (first * build, last * build), person.skin)

    def limb(start: Array, end: Array, first: float, last: float, clothed: float) -> Thing:
        hem, at_hem = start + min(clothed, 1) * (end - start), first + min(clothed, 1) * (last - first)
        radii = ((first + 0.1) * build, (at_hem + 0.08) * build)
        sleeve = [Capsule(np.array([start, hem]) + 0.1 * _UP, radii, person.shirt, person.weave)] if clothed > 0 else []
        showing = [bare(hem if clothed > 0 else start, end, at_hem if clothed > 0 else first, last)]
        return Thing(sleeve + showing * (clothed < 1), "cover")

    knuckles = palm + 0.35 * forward
    hand = [bare(wrist + 0.1 * n * thumbward, knuckles + 0.3 * n * thumbward, 0.36, 0.33) for n in (-1, 1, 0)]
    for offset, length in _FINGERS:
        knuckle = palm + (0.6 - 0.4 * offset**2) * build * forward + offset * thumbward
        along = (forward + 0.7 * spread * offset * thumbward) * length * build / 2
        joint = knuckle + along * math.cos(0.8 * curl) - 0.1 * _UP
        tip = joint + along * math.cos(2.2 * curl) - (0.05 + 0.35 * curl) * _UP
        hand += [bare(knuckle - 0.05 * _UP, joint, 0.17, 0.15), bare(joint, tip, 0.15, 0.125)]
    root = wrist + 0.75 * forward + (0.62 + 0.2 * spread) * thumbward - 0.15 * _UP
    tip = root + 0.75 * forward + (0.1 + 0.5 * spread - 0.3 * curl) * thumbward - 0.1 * _UP
    hand += [bare(wrist + 0.2 * thumbward - 0.1 * _UP, root, 0.3, 0.2), bare(root, tip, 0.19, 0.15)]
    upper = limb(shoulder, elbow, 0.8, 0.66, 2 * person.sleeves)
    return [upper, limb(elbow, wrist, 0.66, 0.42, 2 * person.sleeves - 1), Thing(hand, "cover")]
