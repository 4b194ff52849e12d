"""What a player's own phone sees: a hand that is fanned at it, or peeled up off the table in front of it."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.simulation.faces import draw_face, house_style
from feltwatch_vision.simulation.sprites import card_outline, lay
from feltwatch_vision.types import Picture

_SIZE = (640, 480)  # pixels
_THUMB = (120, 150, 205)  # BGR


def held_hand(cards: Sequence[Card], peeled: bool, rng: Random) -> Picture:
    """A peeled hand shows only its top, which leans away and is in its own shadow."""
    width, turn, spread = rng.randint(170, 250), rng.uniform(-25, 25), rng.uniform(11, 16)
    picture = np.full((*_SIZE[::-1], 3), [rng.randint(20, 140) for _ in range(3)], np.uint8)
    pivot = np.array([290, 130 + 1.2 * width])
    for n, card in enumerate(cards):
        face = draw_face(card, house_style(), width).picture
        corner = (0.15 * width, 0.97 * len(face))
        matrix = cv2.getRotationMatrix2D(corner, turn - spread * (n - (len(cards) - 1) / 2), 1)
        matrix[:, 2] += pivot - corner
        lay(picture, face, card_outline(*face.shape[1::-1]), matrix)
    cv2.ellipse(picture, (pivot + np.array([20, -25])).astype(int).tolist(), (45, 75), turn, 0, 360, _THUMB, -1)
    if peeled:
        picture[round(pivot[1] - 0.7 * width) :] = (50, 90, 30)
        (right, bottom), squash, narrowing = _SIZE, rng.uniform(0.5, 0.8), rng.uniform(0, 70)
        top = bottom * (1 - squash) / 2
        flat = np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)], np.float32)
        leaning = np.array([(narrowing, top), (right - narrowing, top), (right, bottom - top), (0, bottom - top)])
        view = cv2.getPerspectiveTransform(flat, leaning.astype(np.float32))
        picture[:] = cv2.warpPerspective(picture, view, _SIZE, borderMode=cv2.BORDER_REPLICATE)
    light = rng.uniform(0.35, 0.7) if peeled else rng.uniform(0.6, 1)
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, 3, picture.shape)
    return np.asarray((cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.6, 1.8)) * light + grain).clip(0, 255), np.uint8)
