"""A frame at smaller sizes. Its thumbnail, at an eighth, is enough to see motion, felt and darkness."""

import math

import cv2
import numpy as np

from feltwatch_vision.types import Array, Box, Picture

CELL = 8  # pixels of the frame per pixel, or cell, of its thumbnail: about half a small index
_LARGE_PICTURE = 2400  # pixels; a larger picture is quartered in one step, which is faster
_MOST_ENLARGEMENT = 1.12  # of a level that is slightly too small, which is faster than shrinking a larger one


class Pyramid:
    """An image pyramid whose levels are made when first used. OpenCV halves far faster than it resizes otherwise."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.size = picture, (picture.shape[1], picture.shape[0])
        self._levels = {0: picture}

    def halved(self, times: int) -> Picture:
        if times not in self._levels:
            step = 2 if times == 2 and max(self.size) > _LARGE_PICTURE else 1
            larger, width, height = self.halved(times - step), self.size[0] >> times, self.size[1] >> times
            self._levels[times] = cv2.resize(larger[: height << step, : width << step], (width, height))
        return self._levels[times]

    @property
    def thumbnail(self) -> Picture:
        return self.halved(3)

    def shrunk(self, box: Box, size: tuple[int, int]) -> Picture:
        """A box of the picture, at that size."""
        factor = min((box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1])
        times = max(0, math.floor(math.log2(_MOST_ENLARGEMENT * factor)))
        made = max(level for level in self._levels if level <= times)
        if 2 * (box[2] - box[0]) * (box[3] - box[1]) > self.size[0] * self.size[1]:
            made = times  # a smaller box is halved alone
        left, top, right, bottom = (round(edge / 2**made) for edge in box)
        part = self.halved(made)[top:bottom, left:right]
        return cv2.resize(Pyramid(part).halved(times - made), size)


def thumbnail(picture: Picture) -> Picture:
    return Pyramid(picture).thumbnail


def cells_inside(polygon: Array, small: Picture) -> Array:
    cells = np.zeros(small.shape[:2], np.uint8)
    cv2.fillPoly(cells, [(polygon / CELL).round().astype(np.int32)], 1)
    return cells.astype(bool)


def is_blind(small: Picture) -> bool:
    """Whether a thumbnail shows nothing: lights off, a covered lens, or a driver's blank frame."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    darkest, brightest = int(grey.min()), int(grey.max())
    return brightest < 20 or brightest - darkest < 3
