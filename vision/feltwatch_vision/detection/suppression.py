"""Non-maximum suppression: keeps the best of several detections of one thing."""

import numpy as np

from feltwatch_vision.detections import KINDS
from feltwatch_vision.readings import spans
from feltwatch_vision.types import Array

_PART_SHARE = 0.8  # of a box that must lie within another to be part of it, and of the other that two parts must fill
_TOUCHING = 0.12  # of the smaller box, which two cards' boxes may share though the cards do not overlap
_SAME_THING = 0.6  # of the smaller box, which two of one kind must share to be one thing


def _best(scores: Array, apart: Array) -> list[int]:
    """The detections to keep, best first. `apart` says of each pair whether they are different things."""
    remaining, kept = np.ones(len(scores), bool), []
    for n in np.argsort(-scores, kind="stable").tolist():
        if remaining[n]:
            kept.append(n)
            remaining &= apart[n]
    return kept


def distinct_indices(keypoints: Array, scores: Array, radius: float) -> list[int]:
    """The indices to keep. Those within `radius` spans of one another are one."""
    centres, reach = (keypoints.mean(axis=1) @ (1, 1j)).astype(np.complex64), spans(keypoints) * radius
    return _best(scores, np.abs(centres[:, None] - centres) > np.maximum.outer(reach, reach))


def _shared_areas(boxes: Array) -> Array:
    left, top, right, bottom = boxes.T
    wide = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    tall = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    return np.asarray(np.maximum(wide, 0) * np.maximum(tall, 0))


def spanning_two(boxes: Array, scores: Array) -> Array:
    """Which boxes merely enclose two others that lie side by side and score nearly as well."""
    shared = _shared_areas(boxes)
    areas = shared.diagonal()
    parts = (shared > _PART_SHARE * areas) & (scores > scores[:, None] / 2)
    apart = shared < _TOUCHING * np.minimum.outer(areas, areas)
    fill = np.add.outer(areas, areas) > _PART_SHARE * areas[:, None, None]
    return np.asarray((parts[:, :, None] & parts[:, None] & apart & fill).any(axis=(1, 2)))


def distinct_boxes(boxes: Array, kinds: Array, scores: Array) -> list[int]:
    """The boxes to keep. Two of one kind are one if either lies mostly within the other.

    But a face never suppresses a larger one, which may be a whole row that must be searched.
    """
    shared = _shared_areas(boxes)
    areas = shared.diagonal()
    whole = np.where(kinds == KINDS.index("faces"), areas, np.minimum.outer(areas, areas))
    return _best(scores, (shared < _SAME_THING * whole) | (kinds[:, None] != kinds))
