"""Draws the reader's batches from scenes: indices under a detector's errors, and things that are not indices."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_engine.cards import SUITS
from feltwatch_vision.detection.crops import (
    CROP_KEYPOINTS,
    CROP_SPAN,
    crop_to_picture,
    cut_crop,
    cut_surround,
    normalise,
)
from feltwatch_vision.layout.stretch import index_turn
from feltwatch_vision.training.dataset import labels_file, scene_file
from feltwatch_vision.training.pictures import load_picture
from feltwatch_vision.training.scenes import NO_CARD
from feltwatch_vision.types import Array, Picture

LEGIBLE = 0.8  # an index showing less than this is not taught as one
HIDDEN = 0.5  # and one showing less than this is taught as none
NOT_AN_INDEX = -1  # a label, where a card's would be
BLACK_CARD = -2  # the label of a black-faced card, which looks too like a printed mat to teach more than stretch
_NEGATIVE_SHARE = 0.22  # of the reader's crops, which show no index
_OFF_CARD_SHARE = 0.25  # of the surround network's crops, which show no card


@dataclass(frozen=True)
class Batch:
    """Crops with their labels, for one step."""

    crops: Array
    cards: Array  # as `RandomDeck.label` gives them, or NOT_AN_INDEX
    measures: Array  # the reader's: from the crop's keypoints to the true ones, in spans. The surround's: its stretch


def _span(keypoints: Array) -> float:
    return float(np.hypot(*(keypoints[1] - keypoints[0])))


class Samples:
    """The classifier's samples, cut from scenes as they are asked for."""

    def __init__(self, folder: Path, numbers: range) -> None:
        self.pictures: list[Picture] = [load_picture(scene_file(folder, n)) for n in numbers]
        self.labels: list[Array] = [np.load(labels_file(folder, n)) for n in numbers]
        rows = np.vstack([np.insert(labels, 0, scene, axis=1) for scene, labels in enumerate(self.labels)])
        self.off_card, rows = rows[(rows[:, 5] == NO_CARD) & (rows[:, 6] >= LEGIBLE)], rows[rows[:, 5] != NO_CARD]
        self._legible, self._hidden = rows[rows[:, 6] >= LEGIBLE], rows[rows[:, 6] < HIDDEN]
        # Small indices crowd a scene; without a weight they would crowd the batches too.
        self._chances = np.hypot(*(self._legible[:, 3:5] - self._legible[:, 1:3]).T).clip(0, 16).astype(float)
        self._weights = np.cumsum(self._chances)
        self.false_detections: Array = np.zeros((0, 5))
        self._hard = False

    def add_hard_examples(self, false_detections: Array) -> None:
        """Adds the detector's false detections (scene, then keypoints), faded colour, and more spades and clubs."""
        black = np.array([suit in "sc" for suit in SUITS])[self._legible[:, 5].astype(int) % 4]
        self._weights = np.cumsum(self._chances * np.where(black, 1.7, 1))
        self.false_detections, self._hard = false_detections, True

    def is_index(self, scene: int, keypoints: Array) -> bool:
        labels = self.labels[scene]
        errors = np.abs(labels[labels[:, 5] >= HIDDEN, :4] - keypoints.ravel()).max(axis=1, initial=0)
        return bool((errors < 0.45 * _span(keypoints)).any())

    def any_index(self, rng: Generator) -> tuple[int, Array, int]:
        row = self._legible[np.searchsorted(self._weights, rng.random() * self._weights[-1])]
        return int(row[0]), row[1:5].reshape(2, 2), int(row[5])

    def _negative(self, rng: Generator) -> tuple[int, Array]:
        kind = rng.random()
        known = self.false_detections if kind < 0.45 else self._hidden if kind < 0.58 else np.zeros((0, 5))
        if len(known):
            row = known[rng.integers(len(known))]
            keypoints = row[1:5].reshape(2, 2)
            return int(row[0]), keypoints + rng.normal(0, 0.04 * _span(keypoints), (2, 2))
        scene, keypoints, _ = self.any_index(rng)
        span, kind, turn = _span(keypoints), rng.random(), rng.uniform(0, 2 * np.pi)
        step = np.array([np.cos(turn), np.sin(turn)]) * span * rng.uniform(0.8, 1.7)
        if kind < 0.12:  # upside down, which would turn a 6 into a 9
            return scene, keypoints[::-1] + rng.normal(0, 0.06 * span, (2, 2))
        if kind < 0.3:  # a rank with something else for its suit
            return scene, np.array([keypoints[0], keypoints[0] + step])
        if kind < 0.45:
            return scene, np.array([keypoints[1] + step, keypoints[1]])
        start = keypoints[1] + rng.normal(0, 2.5 * span, 2)
        return scene, np.array([start, start + step])

    def batch(self, rng: Generator, size: int) -> Batch:
        crops: list[Picture] = []
        cards, corrections = np.full(size, NOT_AN_INDEX), np.zeros((size, 4), np.float32)
        while len(crops) < size * (1 - _NEGATIVE_SHARE):
            scene, truth, cards[len(crops)] = self.any_index(rng)
            error = rng.normal(0, 0.04 if rng.random() < 0.65 else 0.11, (2, 2)).clip(-0.25, 0.25)
            found = truth + error * _span(truth)
            to_crop = cv2.invertAffineTransform(crop_to_picture(found))
            corrections[len(crops)] = ((truth @ to_crop[:, :2].T + to_crop[:, 2] - CROP_KEYPOINTS) / CROP_SPAN).ravel()
            crops.append(cut_crop(self.pictures[scene], found))
        while len(crops) < size:
            scene, found = self._negative(rng)
            if not self.is_index(scene, found):
                crops.append(cut_crop(self.pictures[scene], found))
        pixels = np.stack(crops).astype(np.float32)
        if self._hard:  # dark red ink can pass for black
            grey = pixels.mean(axis=3, keepdims=True)
            pixels = grey + (pixels - grey) * rng.uniform(0.25, 1.6, (size, 1, 1, 1)).clip(0, 1).astype(np.float32)
        values = normalise(pixels)
        values *= rng.uniform(0.85, 1.15, (size, 1, 1, 1)).astype(np.float32)
        return Batch(values, cards, corrections)


class SurroundSamples:
    """The surround network's samples: indices with the view's stretch, and detections that are on no card."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        # A false detection on a card's artwork does have a card around it, so those near any card are left out.
        detections = [row for row in samples.false_detections if self._clear_of_cards(row)]
        self._off_card = [rows for rows in (samples.off_card[:, :5], np.array(detections)) if len(rows)]

    def _clear_of_cards(self, row: Array) -> bool:
        labels = self._samples.labels[int(row[0])]
        corners = labels[labels[:, 4] != NO_CARD, :4]
        reach = 5 * np.linalg.norm(corners[:, 2:] - corners[:, :2], axis=1)
        return bool((np.linalg.norm(corners[:, :2] - row[1:3], axis=1) > reach).all())

    def batch(self, rng: Generator, size: int) -> Batch:
        crops: list[Picture] = []
        cards, stretches = np.full(size, NOT_AN_INDEX), np.zeros((size, 2), np.float32)
        for n in range(size):
            if is_off_card := bool(self._off_card) and rng.random() < _OFF_CARD_SHARE:
                rows = self._off_card[rng.integers(len(self._off_card))]
                row = rows[rng.integers(len(rows))]
                scene, truth = int(row[0]), row[1:5].reshape(2, 2)
            else:
                scene, truth, cards[n] = self._samples.any_index(rng)
            found = truth + rng.normal(0, 0.035 * _span(truth), (2, 2))
            crops.append(cut_surround(self._samples.pictures[scene], found))
            if not is_off_card:
                if rng.random() < 0.06:
                    crops[n], cards[n] = ~crops[n], BLACK_CARD
                stretch = complex(*self._samples.labels[scene][0, 6:8]) / complex(index_turn(found[1] - found[0]))
                stretches[n] = stretch.real, stretch.imag
        return Batch(normalise(np.stack(crops)), cards, stretches)
