"""Keeps the best of several finds of one thing."""

import numpy as np

from feltwatch_vision.detections import KINDS
from feltwatch_vision.readings import spans
from feltwatch_vision.types import Array

_A_PART = 0.8  # of a box that lies within another, and of that one which two such boxes fill
_TOUCHING = 0.12  # of the smaller box, that two cards' boxes share though the cards do not overlap
_SAME_THING = 0.6  # of the smaller box, that two finds of one kind must share to be one


def _best(scores: Array, apart: Array) -> list[int]:
    """`apart` says of each find which others are another thing."""
    open_finds, kept = np.ones(len(scores), bool), []
    for n in np.argsort(-scores, kind="stable").tolist():
        if open_finds[n]:
            kept.append(n)
            open_finds &= apart[n]
    return kept


def distinct_indices(keypoints: Array, scores: Array, radius: float) -> list[int]:
    """Finds within `radius` spans of one another are one."""
    centres, reach = (keypoints.mean(axis=1) @ (1, 1j)).astype(np.complex64), spans(keypoints) * radius
    return _best(scores, np.abs(centres[:, None] - centres) > np.maximum.outer(reach, reach))


def _shared_areas(boxes: Array) -> Array:
    left, top, right, bottom = boxes.T
    wide = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    tall = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    return np.asarray(np.maximum(wide, 0) * np.maximum(tall, 0))


def spanning_two(boxes: Array, scores: Array) -> Array:
    """Which boxes only take in two others that lie side by side, and are nearly as sure."""
    shared = _shared_areas(boxes)
    areas = shared.diagonal()
    parts = (shared > _A_PART * areas) & (scores > scores[:, None] / 2)
    apart = shared < _TOUCHING * np.minimum.outer(areas, areas)
    fill = np.add.outer(areas, areas) > _A_PART * areas[:, None, None]
    return np.asarray((parts[:, :, None] & parts[:, None] & apart & fill).any(axis=(1, 2)))


def distinct_boxes(boxes: Array, kinds: Array, scores: Array) -> list[int]:
    """Finds of one kind are one if either lies mostly within the other.

    But a face does not stand for a larger one, which may be a whole row that must be searched.
    """
    shared = _shared_areas(boxes)
    areas = shared.diagonal()
    whole = np.where(kinds == KINDS.index("faces"), areas, np.minimum.outer(areas, areas))
    return _best(scores, (shared < _SAME_THING * whole) | (kinds[:, None] != kinds))
