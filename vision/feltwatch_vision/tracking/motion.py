"""Decides where in a frame reading is worth the work: where something moved and has since come to rest."""

from collections.abc import Callable

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.types import Array, Box, Picture

_LOOKS = 2  # a place may be read this often after each change, so that every card gets a second vote
_BETWEEN_LOOKS = 0.21  # seconds, so that the two votes come from different moments: two frames, even if one is late
_RECHECK_STRIPS = 6  # a still picture is read again a strip at a time, in case a change was missed
_RECHECK_EVERY = 1.0  # seconds a strip, which keeps a still table cheap
_THOROUGH_EVERY = 5  # strips; the others are read only where cards are likely, and once after each change
_SPREAD = np.ones((3, 3), np.uint8)  # cells: a change counts for its neighbours too, which may hold the same index


def near_the_top(values: Array, share: float) -> float:
    """The value that so many of them do not exceed. It is several times as fast as `np.percentile`."""
    place = int(share * (values.size - 1))
    return float(np.partition(values, place, axis=None)[place])


class MotionGate:
    """Keeps track of which cells of the picture are owed a reading. All its arrays have a value for each cell."""

    def __init__(self, small: Picture, time: float) -> None:
        self._previous, self._as_read = small, small.copy()
        self._looks_owed = np.full(small.shape[:2], _LOOKS, np.int8)
        self._not_before = np.full(small.shape[:2], time)
        self._insisted = np.zeros(small.shape[:2], bool)  # to be read, however unlikely
        self._recheck_at, self._strip = time + _RECHECK_EVERY, 0
        self.moving: Array = np.zeros(small.shape[:2], bool)
        self.changed_at: Array = np.full(small.shape[:2], time)

    @property
    def unread(self) -> Array:
        """Cells that have changed since they were last read."""
        return np.asarray(self._looks_owed == _LOOKS)

    def look_again(self, cells: tuple[list[int], list[int]]) -> None:
        self._looks_owed[cells] = np.maximum(self._looks_owed[cells], 1)

    def spare(self, cells: Array) -> None:
        """Lets off the second look at cells that have had their first."""
        self._looks_owed[cells & ~self.unread] = 0

    def look_everywhere(self) -> None:
        np.maximum(self._looks_owed, 1, out=self._looks_owed)
        self._not_before[:] = 0

    def due(self, small: Picture, time: float, likely: Callable[[], Array]) -> Array:
        """The cells to read in this frame, which the caller must. It can say which are `likely` to hold a card."""
        threshold = max(7.0, 0.07 * near_the_top(small[::2, ::2, 1], 0.995))

        def differs(reference: Picture, limit: float) -> Array:
            blue, green, red = cv2.split(cv2.absdiff(small, reference))
            return np.asarray(cv2.dilate(cv2.max(cv2.max(blue, green), red), _SPREAD) > limit)

        self.moving = differs(self._previous, threshold)
        drifted = differs(self._as_read, 2 * threshold) & ~self.unread  # too slow to show from frame to frame
        self._previous = small
        changed = self.moving | drifted
        self._looks_owed[changed], self.changed_at[changed], self._not_before[changed] = _LOOKS, time, time
        if time >= self._recheck_at:
            columns = np.arange(small.shape[1]) * _RECHECK_STRIPS // small.shape[1] == self._strip % _RECHECK_STRIPS
            thorough = self._strip % _THOROUGH_EVERY == 0
            again = columns & (thorough | (self.changed_at > time - _RECHECK_STRIPS * _RECHECK_EVERY - 1))
            np.maximum(self._looks_owed, again, out=self._looks_owed)
            self._insisted[:, columns] |= thorough
            self._recheck_at, self._strip = time + _RECHECK_EVERY, self._strip + 1
        due = (self._looks_owed > 0) & ~self.moving & (self._not_before <= time)
        self._looks_owed[due] -= 1
        self._not_before[due] = time + _BETWEEN_LOOKS
        self._as_read[due] = small[due]
        wanted = due & (self._insisted | likely()) if due.any() else due
        self._insisted &= ~due
        return np.asarray(wanted)


def boxes_around(cells: Array, scale: int = 1) -> list[list[int]]:
    """The left, top, width and height of each group of marked cells."""
    outlines = cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [[scale * length for length in cv2.boundingRect(outline)] for outline in outlines]


def regions(cells: Array, small: Picture, margin: int) -> list[Box]:
    """Boxes, in pixels, around the marked cells, leaving out featureless felt."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    window = np.ones((5, 5), np.uint8)
    brightest, darkest = cv2.dilate(grey, window), cv2.erode(grey, window)
    textured = brightest - darkest > 5 + brightest // 12
    reach = 2 * (margin // CELL) + 1
    grown = cv2.dilate((cells & textured).astype(np.uint8), np.ones((reach, reach), np.uint8))
    return [(x, y, x + width, y + height) for x, y, width, height in boxes_around(grown, CELL)]
