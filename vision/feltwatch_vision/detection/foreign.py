"""Reads with a user's own 52-class YOLO. It names the cards; the shipped models add the angle that a box lacks."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from feltwatch_engine.cards import DECK
from feltwatch_engine.errors import InputError
from feltwatch_vision.detection.foreign_files import open_model
from feltwatch_vision.detection.reader import Reader
from feltwatch_vision.readings import Index
from feltwatch_vision.types import Array, Picture

_LEAST_SCORE = 0.25  # of a box, as is Ultralytics' own default
_SOFTENING = 0.15  # a power that makes a score of one half, the usual bar for a YOLO, just sure
_OVERLAP = 0.2  # of a tile with the next, so that a card on a seam is whole in one
_TURNS = np.linspace(0, 2 * np.pi, 12, endpoint=False)  # radians: the angles tried for a box, which has none of its own


def _tile_starts(length: int, tile: int) -> list[int]:
    count = 1 + max(0, int(np.ceil((length - tile) / (tile * (1 - _OVERLAP)))))
    return [round(start) for start in np.linspace(0, max(0, length - tile), count)]


def _probabilities(card: int, score: float) -> Array:
    belief = min(0.995, score**_SOFTENING)
    return np.where(np.arange(len(DECK)) == card, belief, (1 - belief) / (len(DECK) - 1))


class ForeignReader:
    """A reader that takes the cards' names from a user's model."""

    is_for_ordinary_decks = False

    def __init__(self, path: Path) -> None:
        model, self._poses = open_model(path), Reader()
        self._network, self._size = model.network, model.size
        self._cards = np.array([DECK.index(card) if card else -1 for card in model.cards])
        try:
            self._detect(np.zeros((*self._size, 3), np.uint8))
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise InputError(f"{path}: it cannot be run ({' '.join(str(error).split())[-160:]})") from None

    def _detect(self, tile: Picture) -> Array:
        """Rows of left, top, right, bottom, score and card."""
        below, right = self._size[0] - tile.shape[0], self._size[1] - tile.shape[1]
        padded = cv2.copyMakeBorder(tile, 0, below, 0, right, cv2.BORDER_CONSTANT, value=(114,) * 3)
        rows = self._network.run([padded], self._network.input_from)[0][0].astype(float)
        if rows.shape[1] != 6:  # older models give a column for each grid cell, and newer ones a row for each box
            middle, half, scores = rows[:2].T, rows[2:4].T / 2, rows[4:]
            rows = np.column_stack([middle - half, middle + half, scores.max(axis=0), scores.argmax(axis=0)])
        rows = rows[rows[:, 4] >= _LEAST_SCORE]
        rows[:, 5] = self._cards[rows[:, 5].astype(int)]
        return np.asarray(rows[rows[:, 5] >= 0])

    def _passes(self, picture: Picture) -> Iterator[Array]:
        """The whole picture shrunk to fit, as the model was trained, and then in tiles, which keep small cards."""
        fit = min(self._size[0] / picture.shape[0], self._size[1] / picture.shape[1])
        for scale in {min(fit, 1.0), min(3 * fit, 1.0)}:
            scaled = cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA)
            for top in _tile_starts(scaled.shape[0], self._size[0]):
                for left in _tile_starts(scaled.shape[1], self._size[1]):
                    rows = self._detect(scaled[top : top + self._size[0], left : left + self._size[1]])
                    rows[:, :4] = (rows[:, :4] + np.array([left, top] * 2)) / scale
                    yield rows

    def _boxes(self, picture: Picture) -> Array:
        rows = np.vstack(list(self._passes(picture)))
        boxes = np.column_stack([rows[:, :2], rows[:, 2:4] - rows[:, :2]])
        return rows[list(cv2.dnn.NMSBoxes(boxes.tolist(), rows[:, 4].tolist(), _LEAST_SCORE, 0.5))]

    def _guess_pose(self, picture: Picture, box: Array) -> Array:
        middle, span = (box[:2] + box[2:4]) / 2, max(4.0, float((box[2:4] - box[:2]).max()) / 2.2)
        steps = np.column_stack([np.sin(_TURNS), np.cos(_TURNS)]) * span / 2
        return self._poses.likeliest(picture, np.stack([middle - steps, middle + steps], axis=1))

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]:
        boxes, indices, used = self._boxes(picture), [], set()
        for index in self._poses.read(picture, scales, hints, span):
            around = np.flatnonzero(((boxes[:, :2] < index.centre) & (index.centre < boxes[:, 2:4])).all(axis=1))
            if len(around):
                # Boxes overlap in a fan, above all when a model draws them around whole cards.
                best = max(around, key=lambda n: float(index.probabilities[int(boxes[n, 5])]))
                used.add(best)
                indices.append(Index(index.keypoints, 1.0, _probabilities(int(boxes[best, 5]), boxes[best, 4])))
            else:  # the user's model missed it, so it is reported as unsure
                indices.append(Index(index.keypoints, 0.55, index.probabilities))
        for box in (box for n, box in enumerate(boxes) if n not in used):
            indices.append(Index(self._guess_pose(picture, box), 1.0, _probabilities(int(box[5]), box[4])))
        return indices
