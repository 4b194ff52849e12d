"""Draws the body network's samples: whole cards and fans, often with unreadable corners, and things like them."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_engine.cards import DECK
from feltwatch_vision.detection.crops import BODY_SIZE, normalise
from feltwatch_vision.detection.outlines import Outline, outline_of
from feltwatch_vision.simulation.faces import Face
from feltwatch_vision.simulation.sprites import card_outline, draw_chip, lay, placement
from feltwatch_vision.simulation.surfaces import any_colour
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import add_arm, random_back, random_table
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.samples import NOT_AN_INDEX, Batch
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Picture

_SCENE = 144  # pixels a side: room for one card at any angle
_DRAWN = 96  # pixels across the card as drawn, twice the network's input
_CARDS_A_DECK = 4  # before another deck is invented, which is slow


def _spoil_corners(face: Face, rng: Generator) -> Picture:
    """Glare over the indices, so that the vote is the pips' own."""
    picture, glare = face.picture, np.zeros(face.picture.shape[:2], np.float32)
    for boxes in face.indices:
        (x, y), span = boxes[:, :2].mean(axis=0), abs(boxes[0, 1] - boxes[1, 1])
        axes = (round(span * rng.uniform(0.6, 1.1)), round(span * rng.uniform(1.1, 1.6)))
        cv2.ellipse(glare, (round(x), round(y)), axes, 0, 0, 360, rng.uniform(0.8, 1), -1)
    white = np.full_like(picture, min(255, int(np.percentile(picture, 80)) + int(rng.integers(15))))
    glare = np.asarray(cv2.blur(glare, (5, 5)))
    return cv2.blendLinear(white, picture, glare, 1 - glare)


def _lookalike(rng: Generator, art: Art) -> Picture:
    kind, height = rng.random(), round(_DRAWN * rng.uniform(1.1, 1.7))
    if kind < 0.62:
        return random_back(rng, art, _DRAWN)
    if kind < 0.74:
        return cv2.resize(random_table(rng, art, 128), (_DRAWN, height))
    paper = np.full((height, _DRAWN, 3), any_colour(rng, 200, 250), np.uint8)
    if kind < 0.8:
        return cv2.resize(draw_chip(_DRAWN, any_colour(rng), pick(rng, ["5", "D", "100"]))[0], (_DRAWN, height))
    step, ink = int(rng.integers(7, 30)), any_colour(rng, 0, 120)
    for y in range(step + 4, int(rng.integers(height)), step):  # a note, or a blank card
        text = "".join(chr(letter) for letter in rng.integers(65, 123, rng.integers(2, 14)))
        cv2.putText(paper, text, (int(rng.integers(4, 25)), y), int(rng.integers(5)), step / 32, ink, 1, cv2.LINE_AA)
    return paper


def _sample(rng: Generator, art: Art, deck: RandomDeck, table: Picture) -> tuple[Picture, int]:
    face_up, count = rng.random() < 0.72, 1 if rng.random() < 0.85 else int(rng.integers(2, 6))
    width, angle = rng.uniform(48, 80 if count == 1 else 58), rng.uniform(0, 360)
    cover = np.zeros((_SCENE,) * 2, np.uint8)
    step = cv2.getRotationMatrix2D((0, 0), -angle, 1)[:, 0] * width * rng.uniform(0.15, 0.3)
    label, sprite, twist = NOT_AN_INDEX, _lookalike(rng, art), rng.uniform(0, 7)
    for place in np.arange(count) - (count - 1) / 2:
        if face_up:
            card, face = deck.deal(_DRAWN)
            label, sprite = DECK.index(card), _spoil_corners(face, rng) if rng.random() < 0.5 else face.picture
        size = (sprite.shape[1], sprite.shape[0])
        matrix = placement(size, _SCENE / 2 + place * step, angle + place * twist, width / _DRAWN)
        lay(table, sprite, card_outline(*size), matrix, 0.3, cover)
    corners = outline_of(np.asarray(cv2.findNonZero(cover))).corners + rng.normal(0, width * 0.018, (4, 2))
    if rng.random() < 0.06:
        add_arm(table, cover, rng, width)
    jpeg = photograph(table, rng, width * rng.uniform(0.12, 0.2 if rng.random() < 0.6 else 0.5))
    picture = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
    return Outline(corners.astype(np.float32), 1).cut(picture, BODY_SIZE), label


def write_bodies(file: Path, art: Art, seed: int, count: int) -> None:
    crops, cards = np.zeros((count, *BODY_SIZE[::-1], 3), np.uint8), np.zeros(count, int)
    for first in range(0, count, _CARDS_A_DECK):
        rng = np.random.default_rng([seed, first, 1])
        deck, table = RandomDeck(rng, art, rng.random() < 0.25), random_table(rng, art, _SCENE)
        for n in range(first, min(count, first + _CARDS_A_DECK)):
            crops[n], cards[n] = _sample(rng, art, deck, table.copy())
    partial = file.with_suffix(".partial.npz")
    np.savez(partial, crops=crops, cards=cards)
    partial.replace(file)


class Bodies:
    """The body network's samples, in batches."""

    def __init__(self, file: Path, part: slice) -> None:
        with np.load(file) as saved:
            self._crops, self._cards = saved["crops"][part], saved["cards"][part]

    def batch(self, rng: Generator, size: int) -> Batch:
        chosen = rng.integers(len(self._cards), size=size)
        crops = self._crops[chosen]
        crops[: size // 2] = crops[: size // 2, ::-1, ::-1]
        crops[::2] = crops[::2, :, ::-1]
        return Batch(normalise(crops), self._cards[chosen], np.zeros((size, 4), np.float32))
