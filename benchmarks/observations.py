"""What a camera would detect in a film, worked out from where things are, with no pixels and no network."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.frames import SAMPLE_EVERY
from feltwatch_vision.detections import CHIP_COLOURS, Detection, Kind
from feltwatch_vision.simulation import things
from feltwatch_vision.simulation.film import Arm, Film, sample_times
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose, View
from feltwatch_vision.types import Array, Point

_ARM_RADIUS = 0.7  # card widths
_FINGERS = 1.3  # card widths past the palm
_ONE_PILE = 0.95  # card widths between two cards' middles, within which they overlap whichever way they are turned
_LEAST_SHOWN = 0.3  # of a thing's corners, for it to be found
_CARD = (1.0, 1.4)  # card widths


@dataclass(frozen=True)
class Errors:
    """A detector's faults: the chance that it misses a thing that lies still, and its false backs per minute."""

    misses: float = 0.0
    false_backs: float = 0.0


@dataclass(frozen=True)
class Observation:
    """One frame's detections, in the camera's picture. `cards` lie still and face up, with an index visible."""

    time: float
    boxes: list[Detection]
    cards: dict[Card, Point]


def _box(pixels: Array) -> tuple[float, float, float, float]:
    (left, top), (right, bottom) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
    return left, top, right, bottom


def _kind(prop: Prop, pose: Pose) -> Kind:
    return "button" if prop.is_button else "chips" if prop.chips else "faces" if prop.card and pose.face_up else "backs"


def _corners(film: Film, prop: Prop, pose: Pose) -> Array:
    middle = np.append(film.in_the_room((pose.x, pose.y)), pose.height)
    if not (prop.is_button or prop.chips):
        return things.rectangle(middle, _CARD, pose.angle, pose.tilt)
    corners = things.rectangle(middle, (0.84 if prop.is_button else 2 * things.CHIP_RADIUS,) * 2, 0)
    corners[:2, 2] += things.CHIP_THICKNESS * (prop.chips[1] if prop.chips else 2)
    return corners


def _piles(middles: Array, kinds: list[Kind]) -> list[int]:
    """For each thing, the first of those that it makes one pile with."""
    named = np.array(kinds)
    joined = (np.abs(middles[:, None] - middles) < _ONE_PILE) & (named[:, None] == named) & (named != "chips")
    joined |= np.eye(len(kinds), dtype=bool)
    while ((further := joined @ joined) != joined).any():
        joined = further
    return list(joined.argmax(axis=1).tolist())


def _covers(view: View, arms: list[Arm], pixels: Array) -> tuple[list[Detection], Array]:
    """The box of each forearm with its hand, and which of the pixels they hide."""
    if not arms:
        return [], np.zeros(pixels.shape[:-1], bool)
    elbows, palms = np.array([arm.elbow for arm in arms]), np.array([arm.palm for arm in arms])
    tips = palms + _FINGERS * (palms - elbows) / np.linalg.norm(palms - elbows, axis=1, keepdims=True)
    starts, ends, radii = view.project(elbows), view.project(tips), _ARM_RADIUS * view.scale(palms)
    steps, offsets = (ends - starts) @ (1, 1j), (pixels @ (1, 1j))[..., None] - starts @ (1, 1j)
    hidden = (np.abs(offsets - (offsets / steps).real.clip(0, 1) * steps) < radii).any(axis=-1)
    boxes = np.hstack([np.minimum(starts, ends) - radii[:, None], np.maximum(starts, ends) + radii[:, None]])
    return [Detection("cover", tuple(box), 1.0) for box in boxes.tolist()], hidden


def observations(
    film: Film, stand: CameraPose, span: tuple[float, float], errors: Errors, seed: int
) -> Iterator[Observation]:
    """One for each frame between two times. A thing that is missed stays missed until it moves, as with a detector."""
    view, rng = film.view_from(stand), Random(seed)
    pictured: dict[tuple[Prop, Pose], tuple[Array, bool]] = {}
    piles, false = list[int](), list[tuple[float, Detection]]()
    for time in sample_times(*span):
        present, before = film.present(time), pictured
        pictured = {
            key: before.get(key) or (view.project(_corners(film, *key)), rng.random() < errors.misses)
            for key in present
            if not key[0].is_arm
        }
        keys, pixels = list(pictured), np.reshape([corners for corners, _ in pictured.values()], (-1, 4, 2))
        kinds = [_kind(*key) for key in keys]
        if keys != list(before):
            piles = _piles(np.array([complex(p.x, p.y) for _, p in keys]) / film.card_width, kinds) if keys else []
        boxes, hidden = _covers(view, film.arms(present, time), pixels)
        shown = ~hidden & ((pixels >= 0) & (pixels < stand.size)).all(axis=-1)
        for first in (first for first in dict.fromkeys(piles) if not pictured[keys[first]][1]):
            members, chips = np.array(piles) == first, keys[first][0].chips
            if shown[members].mean() >= _LEAST_SHOWN:
                colours = tuple(float(colour == chips[0]) for colour in CHIP_COLOURS) if chips else ()
                boxes.append(Detection(kinds[first], _box(pixels[members].reshape(-1, 2)), 1.0, colours))
        if rng.random() < errors.false_backs * SAMPLE_EVERY / 60:
            anywhere = Pose(rng.uniform(0, film.size[0]), rng.uniform(0, film.size[1]))
            box = _box(view.project(_corners(film, Prop(None, packet=1), anywhere)))
            false.append((time + rng.expovariate(1), Detection("backs", box, rng.uniform(0.5, 0.8))))
        false = [(until, found) for until, found in false if until >= time]
        cards = {
            prop.card: (float(pixels[n, :, 0].mean()), float(pixels[n, :, 1].mean()))
            for n, (prop, pose) in enumerate(keys)
            if prop.card and pose.face_up and not pose.height and (prop, pose) in before and shown[n, ::2].any()
        }
        yield Observation(time, boxes + [found for _, found in false], cards)
