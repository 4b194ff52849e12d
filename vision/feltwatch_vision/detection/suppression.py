"""Keeps the best of several finds of one thing."""

import numpy as np

from feltwatch_vision.readings import spans
from feltwatch_vision.types import Array

_SAME_THING = 0.6  # of the smaller box, that two finds of one kind must share to be one


def _best(scores: Array, apart: Array) -> list[int]:
    """`apart` says of each pair whether they are two things."""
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


def distinct_boxes(boxes: Array, kinds: Array, scores: Array) -> list[int]:
    """Finds of one kind are one if either lies mostly within the other."""
    left, top, right, bottom = boxes.T
    wide = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    tall = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    shared = np.maximum(wide, 0) * np.maximum(tall, 0)
    smaller = np.minimum.outer(shared.diagonal(), shared.diagonal())
    return _best(scores, (shared < _SAME_THING * smaller) | (kinds[:, None] != kinds))
