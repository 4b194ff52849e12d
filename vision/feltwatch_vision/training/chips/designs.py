"""Invents sets of chips: their moulds, edge spots, labels and colours."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.training.styles import pick
from feltwatch_vision.types import Array, Picture

# A chip is drawn unrolled: a column for each angle, and rows from the middle of its face to its rim and down its edge.
FACE_ROWS, EDGE_ROWS, ANGLES = 44, 12, 256
_BODY, _SPOT, _SECOND_SPOT, _PAPER, _PRINT, _DENT, _RIDGE = range(7)
_HOW_COMMON = np.array([5, 5, 4, 4, 4, 1.1, 1, 1.1, 0.5, 0.35, 0.35])  # each of CHIP_COLOURS
# Shades that each colour is made in, as BGR. A chip's is a blend of two.
_SHADES = {
    "white": ((248, 248, 248), (190, 218, 228), (232, 226, 218), (205, 208, 210)),
    "red": ((25, 20, 125), (55, 50, 230), (50, 25, 185), (40, 55, 215)),
    "green": ((45, 80, 10), (90, 170, 45), (85, 110, 10), (50, 150, 50)),
    "blue": ((95, 35, 18), (225, 140, 50), (170, 70, 25), (160, 75, 55)),
    "black": ((12, 12, 12), (52, 48, 46), (32, 32, 34)),
    "purple": ((90, 28, 75), (185, 95, 150), (115, 40, 135), (150, 50, 110)),
    "orange": ((15, 100, 225), (50, 145, 250), (20, 125, 245)),
    "yellow": ((20, 185, 212), (95, 230, 248), (15, 210, 240)),
    "pink": ((150, 85, 230), (205, 175, 248), (170, 120, 245)),
    "brown": ((25, 45, 80), (60, 98, 145)),
    "grey": ((112, 112, 112), (158, 158, 156)),
}
_OUT = np.minimum(np.arange(FACE_ROWS + EDGE_ROWS) / (FACE_ROWS - 1), 1)[:, None]  # in radii from the middle
_TURN = np.arange(ANGLES)[None] / ANGLES
_ON_THE_FACE = np.arange(FACE_ROWS + EDGE_ROWS)[:, None] < FACE_ROWS - 1


@dataclass(frozen=True, eq=False)
class ChipSet:
    """Chips of one make. `pictures` has each of `colours` unrolled, one under another."""

    colours: list[int]
    pictures: Picture
    thickness: float  # in diameters


def _lettering(rng: Generator, reach: float) -> Array:
    """Where a value, and perhaps an emblem, is printed in the middle of the face."""
    canvas, text = np.zeros((88, 88), np.uint8), pick(rng, ["1", "5", "$5", "10", "25", "$25", "50", "100", "500"])
    scale = reach * min(rng.uniform(1.2, 2.4), rng.uniform(2.4, 3.8) / len(text))
    corner = round(44 - 9 * scale * len(text)), round(44 + 10 * scale)
    cv2.putText(canvas, text, corner, int(pick(rng, [0, 2, 4])), scale, 255, int(rng.integers(1, 4)))
    if rng.random() < 0.5:
        canvas[np.abs(smooth_noise(rng, 88, int(rng.integers(5, 20)))) < rng.uniform(0.03, 0.25)] = 255
    x, y = (np.asarray(43.5 + 43.5 * _OUT * part(2 * np.pi * _TURN), np.float32) for part in (np.cos, np.sin))
    return np.asarray((cv2.remap(canvas, x, y, cv2.INTER_NEAREST) > 0) & (reach > _OUT))


def _pattern(rng: Generator, plain: float) -> Array:
    """Which material shows at each place of a chip."""
    pattern = np.full((FACE_ROWS + EDGE_ROWS, ANGLES), _BODY)
    spots, width = pick(rng, [3, 4, 4, 6, 6, 6, 6, 6, 6, 8, 8, 8, 12]) * (rng.random() > plain), rng.uniform(0.2, 0.5)
    phase, inner = _TURN * spots % 1, rng.uniform(0.72, 0.88)
    middle = rng.uniform(0.45, min(0.74, inner - 0.04))
    for _ in range(rng.integers(4)):  # rings in the mould, plain or knurled
        knurled = _TURN * pick(rng, [0, 0, 24, 48]) % 1 < 0.5
        pattern[(np.abs(_OUT - rng.uniform(0.4, 0.96)) < rng.uniform(0.01, 0.05)) & knurled] = pick(
            rng, [_DENT, _RIDGE]
        )
    if rng.random() < 0.7:  # a ring of dashes, or a line
        dashes = _TURN * pick(rng, [0, 6, 12, 12, 12, 16, 24]) % 1 < rng.uniform(0.35, 0.75)
        pattern[(np.abs(_OUT - middle) < rng.uniform(0.012, 0.04)) & dashes] = _SPOT
    if rng.random() < 0.12:
        pattern[((inner < _OUT) & (inner + rng.uniform(0.04, 0.12) > _OUT)).repeat(ANGLES, 1)] = _SPOT
    if spots and rng.random() < 0.6:  # dice, suits or words between the spots
        between = np.abs(phase - (1 + width) / 2) < (1 - width) * rng.uniform(0.15, 0.36)
        specks = cv2.resize(rng.random((20, int(rng.integers(50, 130)))), (ANGLES, len(_OUT))) > rng.uniform(0.2, 0.6)
        pattern[between & specks & (np.abs(_OUT - (1 + inner) / 2 + 0.03) < rng.uniform(0.04, 0.09))] = _SPOT
    if spots:
        spotted, kind = (phase < width) & (inner < _OUT), rng.random()
        pattern[spotted & (_ON_THE_FACE | (rng.random() < 0.94))] = _SPOT
        if kind < 0.3:  # in three stripes
            pattern[spotted & (np.abs(phase / width - 0.5) < 0.18)] = pick(rng, [_BODY, _SECOND_SPOT, _SECOND_SPOT])
        elif kind < 0.36:
            pattern[spotted & (_TURN * spots % 2 < 1)] = _SECOND_SPOT
    if rng.random() < 0.45:
        pattern[(middle - 0.03 > _OUT).repeat(ANGLES, 1)] = _PAPER
        pattern[_lettering(rng, middle - 0.08)] = pick(rng, [_PRINT, _PRINT, _PRINT, _BODY])
    elif rng.random() < 0.35:
        pattern[_lettering(rng, middle - 0.05)] = pick(rng, [_PRINT, _SPOT, _DENT])
    return pattern


def _edge_profile(rng: Generator) -> Array:
    """The brightness down a chip's edge, which is rounded: it catches the light above, and is in shadow below."""
    down = np.linspace(0, 1, EDGE_ROWS)
    gap = rng.uniform(0.05, 0.85) * np.exp(-(((1 - down) / rng.uniform(0.1, 0.4)) ** 2))
    above = rng.uniform(-0.5, 0.45) * np.exp(-((down / rng.uniform(0.1, 0.35)) ** 2))
    return np.append(np.ones(FACE_ROWS), 1 - gap + above)


def any_chip_set(rng: Generator, unusual: float = 0.02) -> ChipSet:
    """`unusual` is the chance that a set has no spots. It also raises the chance that its spots are coloured."""
    count, chances = int(rng.integers(2, 6)), _HOW_COMMON / _HOW_COMMON.sum()
    colours = rng.choice(len(CHIP_COLOURS), count, replace=False, p=chances).tolist()
    pattern, profile, has_coloured_spots = _pattern(rng, unusual), _edge_profile(rng), rng.random() < 0.1 + unusual
    pale = np.array(any_colour(rng, 228, 245)) - np.array([1, 0.3, 0]) * rng.uniform(0, 45) * rng.integers(2)
    paper = pick(rng, [pale, pale, pale, pale, (150, 195, 215), (175, 175, 175), (25, 25, 25), any_colour(rng)])
    pictures = []
    for name in (CHIP_COLOURS[colour] for colour in colours):
        one, other = (np.array(pick(rng, _SHADES[name])) for _ in range(2))
        body = one + rng.random() * (other - one) + rng.normal(0, 3, 3)
        on_white = pick(rng, [(150, 60, 25), (125, 55, 25), (170, 90, 40), (40, 35, 180), (35, 35, 35), (120,) * 3])
        spot = any_colour(rng) if has_coloured_spots else on_white if name == "white" else pale
        ink = (225, 225, 225) if max(paper) < 60 else any_colour(rng, 10, 60)
        materials = np.array([body, spot, any_colour(rng), paper, ink, body * 0.72, body * 1.1 + 10], np.float32)
        pictures.append((materials[pattern] * profile[:, None, None]).clip(0, 255).astype(np.uint8))
    return ChipSet(colours, np.vstack(pictures), rng.normal(0.085, 0.0025))
