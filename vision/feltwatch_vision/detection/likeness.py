"""Describes a patch of a thumbnail by its colour and contrast: a signature, by which patches are compared."""

from math import log

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.detections import Detection
from feltwatch_vision.types import Array, Picture

# From a patch's log colour and log contrast to two hues, a brightness and a contrast, each in units of how much it
# varies between two frames of one thing. Brightness counts for little, since shadows come and go.
_UNITS = np.array([(1, -1, 0, 0), (0, -1, 1, 0), (1, 1, 1, 0), (0, 0, 0, 1)]) / np.array([[0.1], [0.1], [1.0], [0.5]])
_DARKEST = 16  # grey levels added before a logarithm, so that noise in the dark does not change the hue


def _signature(small: Picture, x: float, y: float, reach: tuple[float, float]) -> Array | None:
    left, top = int((x - reach[0]) / CELL), int((y - reach[1]) / CELL)
    patch = small[top : int((y + reach[1]) / CELL) + 1, left : int((x + reach[0]) / CELL) + 1]
    if min(left, top) < 0 or not patch.size:
        return None
    means, spreads = (part.ravel().tolist() for part in cv2.meanStdDev(patch))
    contrast = sum(spreads) / (sum(means) + 3 * _DARKEST) + 0.05
    return np.asarray(_UNITS @ [*(log(mean + _DARKEST) for mean in means), log(contrast)])


def signature_of(found: Detection, small: Picture) -> Array | None:
    """The signature of a detection's middle, or None at the picture's edge. Two of one thing are about 1 apart."""
    return _signature(small, *found.middle, (found.size[0] / 5, found.size[1] / 5))


def signature_beside(found: Detection, small: Picture) -> Array | None:
    """The signature of the cloth next to a detection."""
    (x, y), (wide, tall) = found.middle, found.size
    return _signature(small, x + 0.75 * wide, y, (wide / 8, tall / 5))


def colour_of(signature: Array) -> Array:
    return np.asarray(np.exp(np.linalg.solve(_UNITS, signature)[:3]) - _DARKEST)
