"""Finds and names the corner indices in a picture, behind one interface for every kind of model."""

from math import log2
from typing import Protocol

import cv2
import numpy as np

from feltwatch_vision.detection.classifier import classify
from feltwatch_vision.detection.crops import CROP_KEYPOINTS, CROP_SPAN, crop_to_picture, cut_crop
from feltwatch_vision.detection.detector import find_indices
from feltwatch_vision.detection.network import Network, shipped
from feltwatch_vision.detection.suppression import distinct_indices
from feltwatch_vision.readings import BEYOND_DOUBT, Index, spans
from feltwatch_vision.types import Array, Picture

_WORTH_READING = 0.1  # the detector's least score; it is low because the classifier rejects false detections
_PRESENT = 0.5  # the classifier's least probability that a crop is an index at all
_TRUSTED_SCORE = 0.75  # the detector's score from which an index's size is trusted
_ENOUGH_TO_MEASURE = 4  # such indices, which are enough to give the size of the deck's
_LARGEST_SPAN = 29  # pixels; the networks have seen nothing larger, so the picture is halved instead
_LARGE_ENOUGH_SPAN = 8.5  # pixels; where the smaller indices are this large, no finer scale is searched
_KNOWN_SPAN = 12  # pixels; indices of a known size are searched for at this one, which is quick and safe
_ROUGHLY_KNOWN_SPAN = 14  # likewise, if a coarse search gave the size, since that misses the smallest
_FINER = 1.4  # the factor on the last scale for one more search, which finds a few more in a tight fan
_FEW_PIXELS = 450_000  # the most that this extra search may have
_SMALLEST_SIDE = 96  # pixels; a picture is not halved below about one card


class IndexReader(Protocol):
    """Anything that finds and names the indices in a picture. Not safe to share between threads.

    `hints` are keypoints to read even if the detector misses them, and `span` is the indices' size, if it is known.
    Ordinary decks are those whose faces the table detector finds.
    """

    @property
    def is_for_ordinary_decks(self) -> bool: ...

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]: ...


def _pyramid(picture: Picture, most: int) -> list[Picture]:
    levels = [picture]
    while len(levels) < most and min(levels[-1].shape[:2]) >= 2 * _SMALLEST_SIDE:
        levels.append(cv2.resize(levels[-1], None, None, 0.5, 0.5, cv2.INTER_AREA))
    return levels


class Reader:
    """The detector and the classifier together: the shipped ones, or a taught deck's."""

    def __init__(self, detector: bytes | None = None, classifier: bytes | None = None) -> None:
        self._detector = shipped("detector") if detector is None else Network(detector)
        self._classifier = shipped("reader") if classifier is None else Network(classifier)
        self.is_for_ordinary_decks = classifier is None

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]:
        levels = _pyramid(picture, scales)
        detections = self._detect(levels, span)
        if hints is not None:
            detections.append((hints.reshape(-1, 2, 2), np.zeros(len(hints))))
        candidates, scores = map(np.concatenate, zip(*detections, strict=True))
        candidates = candidates[distinct_indices(candidates, scores, 0.25)]
        if not len(candidates):
            return []
        # The first pass also corrects the keypoints, so a crop that it is unsure of is cut again and read again.
        found = self._classify(levels, candidates)
        if again := [n for n, index in enumerate(found) if index.presence > 0.05 and index.belief < BEYOND_DOUBT]:
            second = self._classify(levels, np.array([found[n].keypoints for n in again]))
            for n, index in zip(again, second, strict=True):
                found[n] = index
        kept = distinct_indices(np.array([i.keypoints for i in found]), np.array([i.belief for i in found]), 0.6)
        return [found[n] for n in kept if found[n].presence >= _PRESENT]

    def _detect(self, levels: list[Picture], span: float | None) -> list[tuple[Array, Array]]:
        """The detector's keypoints and scores at each scale, from coarse to fine until the indices are large enough."""
        if span:
            return [self._detect_at(levels, min(1.0, _KNOWN_SPAN / span))]
        detections, scale = [], 0.5 ** (len(levels) - 1)
        while True:
            detections.append(found := self._detect_at(levels, scale))
            trusted = np.sort(spans(found[0][found[1] > _TRUSTED_SCORE]))
            small = trusted[len(trusted) // 10] if len(trusted) >= _ENOUGH_TO_MEASURE else 0
            if scale == 1 or small * scale >= _LARGE_ENOUGH_SPAN:
                break
            scale = min(1.0, _ROUGHLY_KNOWN_SPAN / small if small else 2 * scale)
        is_cheap = levels[0][..., 0].size * (_FINER * scale) ** 2 < _FEW_PIXELS
        return [*detections, self._detect_at(levels, _FINER * scale)] if small and is_cheap else detections

    def _detect_at(self, levels: list[Picture], scale: float) -> tuple[Array, Array]:
        level = levels[np.clip(int(-log2(scale)), 0, len(levels) - 1)]
        size = [max(1, round(side * scale)) for side in levels[0].shape[1::-1]]
        keypoints, scores = find_indices(self._detector, cv2.resize(level, size), _WORTH_READING)
        return (keypoints + 0.5) * levels[0].shape[1::-1] / size - 0.5, scores

    def _classify(self, levels: list[Picture], keypoints: Array) -> list[Index]:
        depths = np.ceil(np.log2(spans(keypoints) / _LARGEST_SPAN)).clip(0, len(levels) - 1).astype(int)
        crops = [cut_crop(levels[d], (k + 0.5) / 2**d - 0.5) for k, d in zip(keypoints, depths, strict=True)]
        names = classify(self._classifier, crops)
        maps = np.array([crop_to_picture(found) for found in keypoints])
        in_crops = CROP_KEYPOINTS + names.shifts * CROP_SPAN
        corrected = in_crops @ maps[:, :, :2].transpose(0, 2, 1) + maps[:, None, :, 2]
        letters = [None] * len(crops) if names.letters is None else names.letters
        rows = zip(corrected, names.presence.tolist(), names.probabilities, letters, strict=True)
        return [Index(points, presence, cards, letters=printed) for points, presence, cards, printed in rows]

    def likeliest(self, picture: Picture, keypoints: Array) -> Array:
        """Of several guesses at one index's keypoints, the one that looks most like an index."""
        return max(self._classify(_pyramid(picture, 5), keypoints), key=lambda index: index.presence).keypoints
