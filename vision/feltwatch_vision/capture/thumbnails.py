"""A frame at an eighth of its size, which is enough to see motion, felt and darkness."""

import cv2
import numpy as np

from feltwatch_vision.types import Array, Picture

CELL = 8  # pixels of the frame to one of its thumbnail: about half a small index


def thumbnail(picture: Picture) -> Picture:
    small = picture[: picture.shape[0] // CELL * CELL, : picture.shape[1] // CELL * CELL]
    for _ in range(3):  # OpenCV halves far faster than it shrinks by eight
        small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2), interpolation=cv2.INTER_AREA)
    return small


def cells_inside(polygon: Array, small: Picture) -> Array:
    cells = np.zeros(small.shape[:2], np.uint8)
    cv2.fillPoly(cells, [(polygon / CELL).round().astype(np.int32)], 1)
    return cells.astype(bool)


def is_blind(small: Picture) -> bool:
    """Whether a thumbnail shows nothing: lights off, a covered lens, or a driver's blank frame."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    darkest, brightest = int(grey.min()), int(grey.max())
    return brightest < 20 or brightest - darkest < 3
