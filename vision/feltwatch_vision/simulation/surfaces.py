"""Invents tiles of felt, wood, skin and woven cloth."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.types import Array, Colour, Picture


def smooth_noise(rng: Generator, size: int, across: int, down: int | None = None) -> Array:
    grid = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(grid, (size, size), interpolation=cv2.INTER_CUBIC)


def any_colour(rng: Generator, low: float = 0, high: float = 255) -> Colour:
    return rng.uniform(low, high), rng.uniform(low, high), rng.uniform(low, high)


def _dyed(colour: Colour | Array, variation: Array) -> Picture:
    return np.asarray((np.array(colour, np.float32) * (1 + variation[..., None])).clip(0, 255), np.uint8, order="C")


def plain(colour: Colour | Array) -> Picture:
    return np.full((4, 4, 3), np.clip(colour, 0, 255), np.uint8)


def felt(rng: Generator, colour: Colour, roughness: float = 0.025, size: int = 256) -> Picture:
    return _dyed(colour, roughness * (smooth_noise(rng, size, size // 2) + 0.6 * smooth_noise(rng, size, 6)))


def wood(rng: Generator, size: int = 256) -> Picture:
    """From pale pine to walnut, at times in planks."""
    rings = np.sin(smooth_noise(rng, size, 2, int(rng.integers(3, 9))) * rng.uniform(4, 25)) * rng.uniform(0, 0.1)
    fibres = smooth_noise(rng, size, int(rng.integers(2, 9)), int(rng.integers(40, 200)))
    grain = rings + fibres * rng.uniform(0.02, 0.1)
    if rng.random() < 0.4:
        planks = rng.normal(0, 0.1, (int(rng.integers(2, 9)), int(rng.integers(1, 3)))).astype(np.float32)
        boards = cv2.resize(planks, (size, size), interpolation=cv2.INTER_NEAREST)
        grain += boards - (boards != np.roll(boards, 1, axis=0)) * np.float32(rng.uniform(0, 0.5))
    return _dyed(np.array([rng.uniform(0.25, 0.75), rng.uniform(0.6, 0.88), 1]) * rng.uniform(60, 240), grain)


def fabric(rng: Generator, size: int = 96) -> Picture:
    """Plain, striped, checked or printed, and creased."""
    ground, ink = (any_colour(rng, *[(8, 50), (15, 200), (15, 200), (170, 245)][rng.integers(4)]) for _ in range(2))
    bands = np.sin(np.arange(size) * 2 * np.pi * rng.integers(2, 14) / size) > rng.uniform(-0.2, 0.8)
    pattern = [
        np.zeros((size, size)),
        np.zeros((size, size)),
        bands[:, None] * np.ones(size),
        bands * np.ones((size, 1)),
        bands[:, None] * 0.5 + bands * 0.5,
        smooth_noise(rng, size, int(rng.integers(4, 30))) > rng.uniform(0, 1.2),
    ][rng.integers(6)][..., None]
    creases = smooth_noise(rng, size, int(rng.integers(2, 6)), int(rng.integers(3, 14))) * rng.uniform(0.02, 0.16)
    return _dyed(ground + pattern * (np.array(ink) - ground), creases)


def skin(rng: Generator) -> Picture:
    lightness = rng.uniform(0, 1)
    tone = [np.interp(lightness, (0, 0.5, 1), part) for part in ((32, 95, 185), (45, 130, 200), (70, 185, 242))]
    return _dyed(tone + rng.normal(0, 5, 3), smooth_noise(rng, 32, int(rng.integers(3, 12))) * rng.uniform(0.01, 0.06))
