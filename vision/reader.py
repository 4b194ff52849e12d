"""Reads the corner indices in a picture. Nothing after this knows how many models ran."""

from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.crops import CROP_KEYPOINTS, CROP_SPAN, crop_to_picture, cut_crop, normalise
from vision.detector import Detector, distinct, spans

_WORTH_READING = 0.1  # the detector's score
_PRESENT = 0.5  # the reader's belief that a crop is an index
_LARGEST_SPAN = 29  # the models have seen nothing larger: halve the picture instead
_SMALLEST_SIDE = 96
_BATCH = 64


@dataclass(frozen=True, eq=False)
class Index:
    """`keypoints` is (rank, suit) x (x, y) in pixels. `odds` has a probability for each card of DECK."""

    keypoints: Array
    presence: float
    odds: Array

    @property
    def centre(self) -> Array:
        return np.asarray(self.keypoints.mean(axis=0))

    @property
    def span(self) -> float:
        return float(spans(self.keypoints))

    @property
    def down(self) -> Array:
        """The unit vector from rank to suit, which points along the card."""
        return np.asarray((self.keypoints[1] - self.keypoints[0]) / self.span)


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _halvings(picture: Picture, most: int) -> list[Picture]:
    levels = [picture]
    while len(levels) < most and min(levels[-1].shape[:2]) >= 2 * _SMALLEST_SIDE:
        levels.append(cv2.resize(levels[-1], None, None, 0.5, 0.5, cv2.INTER_AREA))
    return levels


class Reader:
    """Not safe to share between threads."""

    def __init__(self, detector: bytes | None = None, classifier: bytes | None = None) -> None:
        shipped = files("feltwatch_models")
        self._detector = Detector(detector or (shipped / "detector.onnx").read_bytes())
        onnx = classifier or (shipped / "reader.onnx").read_bytes()
        self._classifier = cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8))

    def read(self, picture: Picture, scales: int = 5, hints: Array | None = None) -> list[Index]:
        """`hints` are keypoints worth reading even if the detector passes them over."""
        levels = _halvings(picture, scales)
        finds = [self._detector.find(level, _WORTH_READING) for level in levels]
        keypoints = [(found + 0.5) * 2**n - 0.5 for n, (found, _) in enumerate(finds)]
        scores = [score for _, score in finds]
        if hints is not None:
            keypoints.append(hints.reshape(-1, 2, 2))
            scores.append(np.zeros(len(hints)))
        candidates = np.vstack(keypoints)
        candidates = candidates[distinct(candidates, np.concatenate(scores), 0.25)]
        if not len(candidates):
            return []
        # The first look straightens the crop, and the second reads it.
        candidates, presence, _ = self._classify(levels, candidates)
        candidates = candidates[presence > 0.05]
        if not len(candidates):
            return []
        candidates, presence, odds = self._classify(levels, candidates)
        kept = distinct(candidates, presence * odds.max(axis=1), 0.6)
        return [Index(candidates[n], float(presence[n]), odds[n]) for n in kept if presence[n] >= _PRESENT]

    def _classify(self, levels: list[Picture], keypoints: Array) -> tuple[Array, Array, Array]:
        """Corrected keypoints, presence and odds."""
        depths = np.ceil(np.log2(spans(keypoints) / _LARGEST_SPAN)).clip(0, len(levels) - 1).astype(int)
        crops = [cut_crop(levels[d], (k + 0.5) / 2**d - 0.5) for k, d in zip(keypoints, depths, strict=True)]
        outputs = []
        for start in range(0, len(crops), _BATCH):
            self._classifier.setInput(normalise(np.stack(crops[start : start + _BATCH])))
            outputs.append(self._classifier.forward().astype(float))
        ranks, suits, presence, shifts = np.split(np.vstack(outputs), [13, 17, 18], axis=1)
        in_crop = CROP_KEYPOINTS + shifts.reshape(-1, 2, 2).clip(-0.3, 0.3) * CROP_SPAN
        maps = np.array([crop_to_picture(found) for found in keypoints])
        corrected = in_crop @ maps[:, :, :2].transpose(0, 2, 1) + maps[:, None, :, 2]
        odds = (_softmax(ranks)[:, :, None] * _softmax(suits)[:, None, :]).reshape(-1, 52)
        return corrected, 1 / (1 + np.exp(-presence[:, 0].clip(-30, 30))), odds
