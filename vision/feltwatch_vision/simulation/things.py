"""What a table holds, built of solids: cards, chips, pucks, drinks and boxes. Lengths are in card widths."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.renderer import Thing
from feltwatch_vision.simulation.solids import Cylinder, Panel
from feltwatch_vision.simulation.sprites import card_outline
from feltwatch_vision.simulation.surfaces import any_colour, plain
from feltwatch_vision.types import Array, Colour, Picture

CHIP_RADIUS = 0.31  # 39 mm across
CHIP_THICKNESS = 0.052  # 3.3 mm
CARD_THICKNESS = 0.005
# The darkest and the lightest that each colour of chip is made in, as BGR.
_CHIP_SHADES: dict[str, tuple[Colour, Colour]] = {
    "white": ((195, 215, 222), (248, 248, 248)),
    "red": ((25, 20, 135), (55, 50, 225)),
    "green": ((45, 85, 12), (95, 170, 45)),
    "blue": ((105, 35, 15), (225, 135, 45)),
    "black": ((14, 14, 14), (50, 46, 44)),
    "purple": ((95, 30, 75), (185, 95, 150)),
    "orange": ((15, 95, 220), (55, 145, 250)),
    "yellow": ((20, 180, 210), (95, 230, 248)),
    "pink": ((145, 85, 225), (200, 175, 248)),
    "brown": ((25, 45, 80), (60, 95, 145)),
    "grey": ((100, 100, 100), (160, 160, 158)),
}
_CHIP_PIXELS = 64


def rectangle(middle: Array, size: tuple[float, float], degrees: float, tilt: float = 0) -> Array:
    """A panel's corners. It is turned clockwise, after its top has been raised by `tilt` degrees."""
    turn, rise = math.radians(degrees), math.radians(tilt)
    right = np.array([math.cos(turn), math.sin(turn), 0]) * size[0] / 2
    down = np.array([-math.sin(turn) * math.cos(rise), math.cos(turn) * math.cos(rise), -math.sin(rise)]) * size[1] / 2
    return np.asarray(middle + np.array([-right - down, right - down, right + down, down - right]))


def card_panel(
    picture: Picture, middle: Array, degrees: float, tilt: float = 0, contact: float = 0.35, sheen: Array | None = None
) -> Panel:
    height, width = picture.shape[:2]
    corners = rectangle(middle, (1, height / width), degrees, tilt)
    return Panel(corners, picture, card_outline(width, height), contact, sheen)


def walls(lid: Panel, height: float, colour: Colour) -> list[Panel]:
    """The four sides under a level panel, which make it a box or a deck."""
    tops, fall = lid.corners, np.array([0, 0, height])
    ends = zip(tops[[1, 2, 3, 0]], tops, strict=True)
    return [Panel(np.array([a, b, b - fall, a - fall]), plain(colour), contact=0.3) for a, b in ends]


@dataclass(frozen=True, eq=False)
class Chip:
    """One colour of a set of chips: its face, and its edge unrolled."""

    colour: str
    face: Picture
    edge: Picture

    def stack(self, foot: Array, count: int, rng: Generator, radius: float = CHIP_RADIUS) -> Thing:
        """Each chip is turned at random, unless someone has lined up their spots."""
        turns = rng.integers(self.edge.shape[1], size=count) * (rng.random() < 0.85)
        side = np.vstack([np.roll(self.edge, turn, axis=1) for turn in turns - turns[0]])
        solid = Cylinder(foot, radius, count * CHIP_THICKNESS, side, self.face, rng.uniform(0, math.tau))
        return Thing([solid], "chips", self.colour)


def chip_set(rng: Generator, colours: list[str]) -> list[Chip]:
    """Chips of one make: plain, or with spots on the edge and a label in the middle."""
    spots, spot_share = int(rng.choice([0, 3, 4, 6, 6, 6, 8, 8, 12])), rng.uniform(0.2, 0.45)
    label, ring, two_tone = rng.choice([0, 0, rng.uniform(0.4, 0.72), rng.uniform(0.5, 0.72)]), *rng.random(2)
    y, x = np.mgrid[-1 : 1 : _CHIP_PIXELS * 1j, -1 : 1 : _CHIP_PIXELS * 1j]
    out, turn, along = np.hypot(x, y), np.arctan2(y, x) / math.tau, np.linspace(0, 1, 3 * _CHIP_PIXELS // 2, False)
    marked = (turn * spots % 1 < spot_share) & (out > rng.uniform(0.7, 0.85)) & (spots > 0)
    marked |= (ring < 0.6) & (np.abs(out - max(label + 0.06, 0.58)) < 0.035) & (turn * 12 % 1 < 0.5 + ring)
    marked |= (ring > 0.4) & (np.abs(turn * spots % 1 - 0.65) < 0.09) & (np.abs(out - 0.84) < 0.07)
    chips, paper = [], any_colour(rng, 205, 250) if rng.random() < 0.85 else any_colour(rng)
    for colour in colours:
        dark, light = np.array(_CHIP_SHADES[colour])
        body = (dark + rng.random() * (light - dark) + rng.normal(0, 4, 3)).clip(0, 255)
        contrast = [(150, 60, 25), (40, 35, 180), (35, 35, 35)][rng.integers(3)]
        ink = any_colour(rng) if two_tone < 0.15 else contrast if colour == "white" else any_colour(rng, 220, 250)
        face = np.where((out < label)[..., None], paper, np.where(marked[..., None], ink, body)).astype(np.uint8)
        if label or ring < 0.3:
            text, pen = str(rng.choice(["1", "5", "10", "25", "50", "100", "500"])), (30, 30, 30) if label else ink
            scale = min(0.75, 1.4 / len(text))
            cv2.putText(face, text, (round(32 - 9 * scale * len(text)), round(32 + 10 * scale)), 2, scale, pen, 1, 16)
        rim = np.where((along * spots % 1 < spot_share)[:, None] & (spots > 0), ink, body)
        chips.append(Chip(colour, face, (rim * np.array([0.95, 1, 0.95, 0.55])[:, None, None]).astype(np.uint8)))
    return chips


def puck(face: Picture, place: Array, radius: float, degrees: float, thickness: float = 0.1) -> Cylinder:
    """A button or a coaster. Its side has the colour of its face's corner."""
    return Cylinder(np.append(place, 0), radius, thickness, plain(face[0, 0]), face, math.radians(degrees))


def drink(rng: Generator, place: Array) -> Thing:
    """A glass, a mug or a can."""
    side = np.full((24, 48, 3), any_colour(rng), np.uint8)
    top = np.full((48, 48, 3), any_colour(rng, 90, 240), np.uint8)
    for _ in range(rng.integers(4)):
        corner = rng.integers(0, (40, 20))
        cv2.rectangle(side, corner.tolist(), (corner + rng.integers(3, (40, 12))).tolist(), any_colour(rng), -1)
    liquid = [(15, 20, 35), (30, 130, 200), (205, 225, 235), any_colour(rng)][rng.integers(4)]
    cv2.circle(top, (24, 24), int(rng.integers(17, 23)), liquid, -1, cv2.LINE_AA)
    opacity = rng.uniform(0.6, 0.85) if rng.random() < 0.3 else 1
    radius, height = rng.uniform(0.48, 0.72), rng.uniform(1.2, 2.6)
    return Thing([Cylinder(np.append(place, 0), radius, height, side, top, 0, opacity)], "cover")
