"""What room light and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.surfaces import smooth_noise
from feltwatch_vision.types import Array, Picture


def _light(picture: Picture, rng: Generator, harshness: float) -> Array:
    size = picture.shape[0]
    light = np.exp(smooth_noise(rng, size, int(rng.integers(2, 5))) * rng.uniform(0, 0.22))
    if rng.random() < 0.25 * harshness:  # a shadow's edge
        edge = np.clip(smooth_noise(rng, size, 3) * rng.uniform(2, 30), 0, 1)
        light *= 1 - edge * rng.uniform(0.15, 0.6)
    exposure = rng.uniform(0.2, 0.6) if rng.random() < 0.25 * harshness else rng.uniform(1 - 0.4 * harshness, 1.2)
    cast = np.exp(rng.normal(0, 0.05, 3) + np.array([-1, 0, 0.6]) * rng.normal(0.03, 0.16)) ** harshness**0.5
    lit = picture * (cast * exposure).astype(np.float32) * light[..., None]
    veil = rng.random() / harshness
    if veil < 0.18:  # glare
        glare = np.clip(smooth_noise(rng, size, int(rng.integers(3, 7))), 0, 1)[..., None] * rng.uniform(0.2, 0.6)
        lit += (255 - lit) * glare
    elif veil < 0.5:  # haze lifts the ink
        lit += (min(255, lit.max()) - lit) * rng.uniform(0.05, 0.42)
    return np.asarray(lit, np.float32)


def _blur(picture: Array, rng: Generator, span: float) -> Array:
    sigma = span * rng.uniform(0.01, 0.05) if rng.random() < 0.65 else span * rng.uniform(0.05, 0.085)
    picture = cv2.GaussianBlur(picture, (0, 0), sigma)
    if rng.random() < 0.12:
        streak = np.zeros((9, 9), np.float32)
        turn = rng.uniform(0, np.pi)
        x, y = (round(value * min(4, span * rng.uniform(0.05, 0.13))) for value in (np.cos(turn), np.sin(turn)))
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), 1.0)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    return picture


def photograph(picture: Picture, rng: Generator, span: float, harshness: float = 1) -> bytes:
    """A JPEG of the scene. `span` is an index's size in pixels, which limits the blur so that it stays legible.

    A lower `harshness` makes dim light, glare and colour casts rarer.
    """
    lit: Array = _blur(_light(picture, rng, harshness), rng, span)
    if rng.random() < 0.15:  # overexposure eats thin strokes, after the blur
        lit = np.minimum(lit * min(rng.uniform(1.1, 1.5), 340 / max(float(lit.max()), 1)), 255)
    if rng.random() < 0.4:  # webcams sharpen
        amount = rng.uniform(0.3, 1.4)
        lit = cv2.addWeighted(lit, 1 + amount, cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.8, 2.2)), -amount, 0)
    grey = cv2.cvtColor(cv2.cvtColor(lit, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    saturation = rng.uniform(0.55, 1.3)
    lit = cv2.addWeighted(lit, saturation, grey, 1 - saturation, 0)
    noise = rng.standard_normal((*lit.shape[:2], 1 + 2 * int(rng.integers(2))), np.float32)
    lit = lit + noise * rng.uniform(0, 2.4) ** 2
    curve = (255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))).astype(np.uint8)
    developed = cv2.LUT(np.clip(lit, 0, 255).astype(np.uint8), curve)
    quality = int(rng.integers(30 if span > 13 else 55, 96))
    return cv2.imencode(".jpg", developed, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
