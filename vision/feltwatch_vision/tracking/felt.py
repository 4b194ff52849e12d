"""Tells a place whose cards were taken away from one whose cards are only covered."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.tracking.motion import difference
from feltwatch_vision.types import Array, Picture

_BARE_SHARE = 0.8  # of where the cards lay, which must look like felt; a chip may lie on the rest
_SPOT = 0.35  # card widths around a place's middle, which a card there would cover
_AROUND = 1.8  # card widths around it, which give the table's colour
_STEADY = 12  # grey levels by which a still table may change between two samples
_SAME_HUE = 0.13  # between colours' logarithms; it is tight, since an arm has another hue
_SAME_BRIGHTNESS = 0.45  # likewise; it is loose, since shadows come and go
_ACROSS_THE_TABLE = 1.7  # the factor on both for places far apart, since a lamp lights the middle most
_CLOTH_SHARE = 0.15  # of a box twice a pile's size that must be cloth; the pile, a hand or chips may fill the rest


def log_colours(colours: Array) -> Array:
    return np.log(colours.astype(np.float32) + 16)


def _alike(difference: Array, tolerance: float = 1) -> Array:
    hue, brightness = np.ptp(difference, axis=-1), np.abs(difference.mean(axis=-1))
    return np.asarray((hue < tolerance * _SAME_HUE) & (brightness < tolerance * _SAME_BRIGHTNESS))


def _median(colours: Array) -> Array:
    """The median of each of three columns. It is several times as fast as `np.median`."""
    return np.asarray(np.partition(colours, len(colours) // 2, axis=0)[len(colours) // 2])


def _cloth_colours_of(small: Picture, around: Array | None = None) -> list[Array]:
    """The median log colour of the picture's middle, and that of any cells `around` the things on the table."""
    rows, columns = (slice(side // 3, 2 * side // 3 + 1, 3) for side in small.shape[:2])
    parts = [small[rows, columns].reshape(-1, 3), *([] if around is None else [small[::2, ::2][around[::2, ::2]]])]
    return [log_colours(_median(part)) for part in parts if len(part)]


def table_colours(small: Picture) -> list[int]:
    """The colours of a coarse grid over the picture."""
    return list(cv2.resize(cv2.resize(small, (96, 64)), (12, 8), interpolation=cv2.INTER_AREA).tobytes())


def likeness(colours: Sequence[int], other: Sequence[int]) -> float:
    """The share of that grid that has kept its colour."""
    return float(_alike((log_colours(np.array(colours)) - log_colours(np.array(other))).reshape(-1, 3)).mean())


def _box(at: complex, reach: complex) -> tuple[slice, slice]:
    """The thumbnail's cells within `reach` of a place, across and down. Both are in the frame's pixels."""
    first, last = (at - reach) / CELL, (at + reach) / CELL
    top, left = max(0, round(first.imag)), max(0, round(first.real))
    return slice(top, max(round(last.imag), top + 1)), slice(left, max(round(last.real), left + 1))


def patch(cells: Array, at: complex, extent: complex) -> Array:
    """The part of a thumbnail, or of its cells, under a box with that middle and diagonal."""
    return cells[_box(at, complex(abs(extent.real), abs(extent.imag)) / 2)]


def same_colour(one: Array, other: Array) -> bool:
    """Whether two patches of a thumbnail are mostly of one colour, in whatever light each lies."""
    first, second = (log_colours(_median(part.reshape(-1, 3))) for part in (one, other))
    return bool(_alike(first - second))


def is_unchanged(before: Array, now: Array) -> bool:
    """Whether a patch of the thumbnail looks as it did."""
    return bool(now.size) and before.shape == now.shape and cv2.norm(before, now, cv2.NORM_L1) < _STEADY * now.size


class Felt:
    """Remembers how each part of the table looked when it was last bare."""

    def __init__(self, small: Picture) -> None:
        self._bare, self._known = small.copy(), np.zeros(small.shape[:2], bool)
        self._before, self._cloth_colours = small, _cloth_colours_of(small)

    def learn(self, small: Picture, taken: Iterable[tuple[complex, complex]]) -> None:
        """Records as bare whatever has not changed since the last call, except in the boxes that are `taken`."""
        free = difference(small, self._before) < _STEADY
        around = np.zeros_like(free)
        for at, extent in taken:
            patch(free, at, extent)[:], patch(around, at, 1.6 * extent)[:] = False, True
        cv2.copyTo(small, free.view(np.uint8), self._bare)
        self._known |= free
        self._before, self._cloth_colours = small, _cloth_colours_of(small, around & free)

    def is_cloth_around(self, small: Picture, at: complex, extent: complex) -> bool:
        """Whether a fair part of what is around a box has the cloth's colour, in whatever light."""
        colours = log_colours(patch(small, at, 2 * extent))
        shares = (_alike(colours - cloth, _ACROSS_THE_TABLE).mean() for cloth in self._cloth_colours)
        return not colours.size or any(share >= _CLOTH_SHARE for share in shares)

    def is_background(self, small: Picture, at: complex, extent: complex) -> bool:
        """Whether a box looks as it did when bare, as when print on the cloth is mistaken for a thing."""
        return is_unchanged(patch(self._bare, at, extent), patch(small, at, extent))

    def is_bare(self, small: Picture, at: complex, card_width: float) -> bool:
        """Whether the middle of a card's place looks as it did when bare, or like the table around it."""
        spot, around = (_box(at, (1 + 1j) * card_width * reach) for reach in (_SPOT, _AROUND))
        if not small[spot].size:
            return False
        now = log_colours(small[spot])
        bare = _alike(now - log_colours(self._bare[spot])) & self._known[spot]
        if (nearby := self._bare[around][self._known[around]]).size:
            bare |= _alike(now - log_colours(_median(nearby[::3])))
        return bool(bare.mean() >= _BARE_SHARE)
