"""Tells a zone whose cards were taken away from one whose cards are only covered."""

from collections.abc import Sequence

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL, cells_inside
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array, Picture

_BARE_SHARE = 0.8  # of where the cards lay, which must look like felt; a chip may lie on the rest
_SAME_HUE = 0.13  # between colours' logarithms; it is tight, since an arm has another hue
_SAME_BRIGHTNESS = 0.45  # likewise; it is loose, since shadows come and go


def _log(colours: Array) -> Array:
    return np.log(colours.astype(np.float32) + 16)


def _alike(difference: Array) -> Array:
    return np.asarray((np.ptp(difference, axis=-1) < _SAME_HUE) & (np.abs(difference.mean(axis=-1)) < _SAME_BRIGHTNESS))


def table_colours(small: Picture) -> list[int]:
    """The colours of a coarse grid over the picture."""
    return list(cv2.resize(small, (12, 8), interpolation=cv2.INTER_AREA).tobytes())


def likeness(colours: Sequence[int], other: Sequence[int]) -> float:
    """The share of the grid that has kept its colour."""
    return float(_alike((_log(np.array(colours)) - _log(np.array(other))).reshape(-1, 3)).mean())


class Felt:
    """Remembers where one zone's cards lay and what lies under and around them."""

    def __init__(self, polygon: Array, small: Picture) -> None:
        self.cells = cells_inside(polygon, small)
        self._spots: Array = np.zeros_like(self.cells)
        self._bare: Picture | None = None
        self._colour: Array = np.zeros(3)

    def note_cards(self, cards: Sequence[SeenCard], small: Picture, calm: bool) -> None:
        first = not self._spots.any()
        spots = self._spots.astype(np.uint8)
        for card in cards:
            x, y = (card.centre / CELL).round().astype(int).tolist()
            cv2.circle(spots, (x, y), max(1, round(2.2 * card.span / CELL)), 1, -1)
        self._spots = spots.astype(bool)
        around = self.cells & (cv2.dilate(spots, np.ones((9, 9), np.uint8)) == 0)
        if (first or calm) and around.any():
            self._colour = np.median(small[around], axis=0)

    def is_bare(self, small: Picture) -> bool:
        """Whether the places where cards lay look like felt again.

        Ask only when none is read here; a yes forgets them.
        """
        if self._spots.any():
            now = _log(small[self._spots])
            bare = _alike(now - _log(self._colour))
            if self._bare is not None:  # a printed mat is not one colour
                bare |= _alike(now - _log(self._bare[self._spots]))
            if bare.mean() < _BARE_SHARE:
                return False
            self._spots = np.zeros_like(self.cells)
        return True

    def note_empty(self, small: Picture) -> None:
        self._bare = small
