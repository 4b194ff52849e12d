"""Decides where a frame needs to be read: where something moved and has since stopped."""

import cv2
import numpy as np

from feltwatch_vision.types import Array, Box, Mask, Picture

_READINGS = 2  # readings of a place after each change, so that every card gets a second vote
_BETWEEN_READINGS = 0.21  # seconds, so that the two votes come from different moments: two frames, even if one is late
_RECHECK_STRIPS = 6  # a still picture is read again a strip at a time, in case a change was missed
_RECHECK_EVERY = 1.0  # seconds a strip, which keeps a still table cheap
_THOROUGH_EVERY = 5  # one strip in so many is read whole, and the others only where something lately changed
_SPREAD = np.ones((3, 3), np.uint8)  # cells: a change counts for its neighbours too, which may hold the same index


def fast_quantile(values: Array, share: float) -> float:
    """The quantile at `share`. It is several times as fast as `np.percentile`."""
    place = int(share * (values.size - 1))
    return float(np.partition(values, place, axis=None)[place])


def difference(small: Picture, other: Picture) -> Mask:
    """By how much each cell of two thumbnails differs, in the colour that differs most."""
    blue, green, red = cv2.split(cv2.absdiff(small, other))
    return np.asarray(cv2.max(cv2.max(blue, green), red))


class MotionGate:
    """Tracks which cells of the thumbnail still need to be read. `threshold` is the least change that is not noise."""

    def __init__(self, small: Picture, time: float) -> None:
        self._previous, self._as_read, self.threshold = small, small.copy(), 0.0
        self._readings_due = np.full(small.shape[:2], _READINGS, np.uint8)
        self._due_after_reading = self._readings_due.copy()
        self._read_at: list[tuple[float, Array]] = []  # the latest frames' times, and the cells that were read
        self._recheck_at, self._strip = time + _RECHECK_EVERY, 0
        self.moving: Array = np.zeros(small.shape[:2], bool)
        self.changed_at: Array = np.full(small.shape[:2], time)

    @property
    def unread(self) -> Array:
        """Cells that have changed since they were last read."""
        return np.asarray(self._readings_due == _READINGS)

    def read_again_at(self, cells: tuple[list[int], list[int]] | tuple[slice, slice]) -> None:
        self._readings_due[cells] = np.maximum(self._readings_due[cells], 1)

    def read_all_again(self) -> None:
        np.maximum(self._readings_due, 1, out=self._readings_due)
        np.maximum(self._due_after_reading, 1, out=self._due_after_reading)
        self._read_at = []

    def see(self, small: Picture, time: float) -> None:
        """Takes a frame. A place that an arm has passed over, and that looks as before, is not read again."""
        self.threshold = max(7.0, 0.07 * fast_quantile(small[::3, ::3, 1], 0.995))
        since_last = cv2.dilate(difference(small, self._previous), _SPREAD)
        since_read = cv2.dilate(difference(small, self._as_read), _SPREAD)
        unread, self._previous, self.moving = self.unread, small, since_last > int(self.threshold)
        changed = self.moving | ((since_read > int(2 * self.threshold)) & ~unread)  # or drifted, too slowly to show
        np.copyto(self._readings_due, self._due_after_reading, where=unread & (since_read <= int(self.threshold / 2)))
        np.copyto(self._readings_due, _READINGS, where=changed)
        np.copyto(self.changed_at, time, where=changed)

    def due(self, small: Picture, time: float, resting: Array) -> tuple[Array, slice | None]:
        """The cells to read in this frame if they may hold a card, and any columns that are to be read whole.

        Cells that are `resting` are put off until later.
        """
        thorough = None
        if time >= self._recheck_at:
            first, last = (small.shape[1] * (self._strip % _RECHECK_STRIPS + n) // _RECHECK_STRIPS for n in (0, 1))
            thorough = slice(first, last) if self._strip % _THOROUGH_EVERY == 0 else None
            lately = self.changed_at[:, first:last] > time - _RECHECK_STRIPS * _RECHECK_EVERY - 1
            self._readings_due[:, first:last] = np.maximum(self._readings_due[:, first:last], lately | bool(thorough))
            self._recheck_at, self._strip = time + _RECHECK_EVERY, self._strip + 1
        self._read_at = [(when, cells) for when, cells in self._read_at if 0 <= time - when < _BETWEEN_READINGS]
        due = (self._readings_due > 0) & ~self.moving & ~resting
        for _, cells in self._read_at:
            due &= ~cells
        self._read_at.append((time, due))
        self._readings_due -= due
        cv2.copyTo(self._readings_due, due.view(np.uint8), self._due_after_reading)
        cv2.copyTo(small, due.view(np.uint8), self._as_read)
        return due, thorough


def boxes_around(cells: Array, scale: int = 1) -> list[Box]:
    """The box of each group of marked cells."""
    boxes = map(cv2.boundingRect, cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return [(scale * x, scale * y, scale * (x + width), scale * (y + height)) for x, y, width, height in boxes]


def textured(small: Picture) -> Array:
    """The cells that are not featureless felt."""
    grey, window = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.ones((5, 5), np.uint8)
    brightest, darkest = cv2.dilate(grey, window), cv2.erode(grey, window)
    return np.asarray(brightest - darkest > 5 + brightest // 12)
