"""Training scenes from a camera beside the table: as it sees them, and as they look once flattened."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import random_table
from feltwatch_vision.training.lookalikes import scatter_lookalikes
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.scenes import SCENE_SIZE, Canvas, Scene, compose_scene, deal_onto, foreshortening
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Picture

_STEEPEST = 0.36  # the sine of 21 degrees, a little below the lowest camera that is supported
_FEWEST_PIXELS = 5.0  # to a span on the short axis, below which no label is fair
_SENSOR = 320  # pixels a side of the squashed picture


def _filmed(picture: Picture, rng: Generator, span: float) -> Picture:
    """The picture through a camera, at times out of focus or heavily compressed. WebP smears as a video codec does."""
    if rng.random() < 0.25:
        picture = cv2.GaussianBlur(picture, (0, 0), span * rng.uniform(0.04, 0.12))
    encoded = np.frombuffer(photograph(picture, rng, span), np.uint8)
    if rng.random() < 0.45:
        still = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
        encoded = cv2.imencode(".webp", still, [cv2.IMWRITE_WEBP_QUALITY, int(rng.integers(15, 75))])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def _flattened(picture: Picture, rng: Generator, span: float) -> Picture:
    """Squashed onto a sensor, filmed there, and stretched back."""
    squash = rng.uniform(max(_STEEPEST, _FEWEST_PIXELS / span), 0.9)
    short = min(squash, float(np.exp(rng.uniform(*np.log((_FEWEST_PIXELS, 15))))) / span)
    linear: Array = foreshortening(rng, squash) * short / squash**0.6
    matrix = np.column_stack([linear, _SENSOR / 2 - linear @ (SCENE_SIZE / 2, SCENE_SIZE / 2)])
    twice = cv2.warpAffine(picture, matrix * 2 + (0, 0, 0.5), (2 * _SENSOR,) * 2, borderMode=cv2.BORDER_REPLICATE)
    sensor = _filmed(cv2.resize(twice, (_SENSOR,) * 2, interpolation=cv2.INTER_AREA), rng, span * short)
    flags = pick(rng, [cv2.INTER_LINEAR, cv2.INTER_CUBIC]) | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(sensor, matrix, (SCENE_SIZE,) * 2, None, flags, cv2.BORDER_REPLICATE)


def compose_slanted(art: Art, seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, 2])
    table, deck = Canvas(random_table(rng, art, SCENE_SIZE)), RandomDeck(rng, art, rng.random() < 0.35)
    flattened = rng.random() < 0.45
    steep = not flattened and rng.random() < 0.6
    view = foreshortening(rng, float(np.exp(-rng.uniform(0.1, 1.05) if steep else -abs(rng.normal(0, 0.16)))))
    span = float(np.exp(rng.uniform(*np.log((11, 21) if flattened else (8, 26)))))
    if rng.random() < 0.3:
        scatter_lookalikes(table, rng, art, view, span)
        if rng.random() < 0.5:
            deal_onto(table, rng, art, deck, view, span)
    else:
        deal_onto(table, rng, art, deck, view, span)
    picture = (_flattened if flattened else _filmed)(table.picture, rng, span)
    fine = [cv2.IMWRITE_JPEG_QUALITY, 96, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return Scene(cv2.imencode(".jpg", picture, fine)[1].tobytes(), table.labels(view))


def compose_any(art: Art, seed: int, number: int) -> Scene:
    """Half are slanted. A third of the rest have reshaped pips, so that a stem's length does not give away a suit."""
    return compose_slanted(art, seed, number) if number % 2 else compose_scene(art, seed, number, number % 3 == 0)
