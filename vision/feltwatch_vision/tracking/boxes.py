"""Keeps the table detector's boxes up to date in a live picture, by running it only where something has changed."""

from collections.abc import Iterable

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL, Pyramid
from feltwatch_vision.detection import table
from feltwatch_vision.detection.tiles import merged, overlap
from feltwatch_vision.detections import Detection
from feltwatch_vision.tracking.appearance import TableAppearance
from feltwatch_vision.tracking.motion import MotionGate, boxes_around, difference
from feltwatch_vision.types import Array, Mask, Picture

_CONTEXT = 24  # pixels of the network's input around a change: nearly a card's width
_ALL_EVERY = 0.49  # seconds between passes over every change, however small and even if it is still moving
_BEYOND_EVERY = 4  # one in so many of those passes also covers the people and the floor around the table
_STILL_FOR = 0.3  # seconds without movement, after which a change outside the table is checked too
_SMALLEST_CHANGE = 11  # pixels of the network's input across a change that is checked sooner: under a card's size
_HIDDEN = 0.5  # of a box's cells that must have changed for it to count as hidden until the next pass
_KNOWN_SHARE = 0.85  # of a face's area, which a known face must cover for it not to be new
_FIRST_CARDS_ACROSS = 28.0  # card widths across, until a card has given the size; the network then copes with 14 to 45


def cells_of(found: Detection) -> tuple[slice, slice]:
    left, top, right, bottom = (round(edge / CELL) for edge in found.box)
    return slice(max(0, min(top, bottom - 2)), max(bottom, 1)), slice(max(0, min(left, right - 2)), max(right, 1))


def marked(boxes: Iterable[Detection], like: Array) -> Array:
    """The thumbnail's cells on or beside the boxes, which are not exact."""
    cells = np.zeros(like.shape[:2], bool)
    for rows, columns in map(cells_of, boxes):
        cells[max(0, rows.start - 2) : rows.stop + 2, max(0, columns.start - 2) : columns.stop + 2] = True
    return cells


def _is_known(found: Detection, known: Detection) -> bool:
    """Whether it repeats a known box. A face that extends a known one does not, since a card has been added."""
    if found.kind == "faces":
        return known.shared_with(found) > _KNOWN_SHARE * found.area and known.confidence >= table.WORTH_SEARCHING
    return known.shared_with(found) > min(known.area, found.area) / 2


class LiveBoxes:
    """Holds the boxes that are visible in the latest frame, in `in_sight`.

    A change with the colour of a card is checked once it stops moving, and any other only now and then. Whatever moves
    with the colour of the backs is checked in every frame, since its path shows who has folded.
    """

    def __init__(self, small: Picture) -> None:
        self._as_seen, self._appearance, self._all_seen_at = small ^ 128, TableAppearance(), float("-inf")
        self._boxes: dict[Detection, tuple[slice, slice]] = {}  # with their cells
        self.in_sight: list[Detection] = []
        self._rounds = 0

    def where_cards_lie(self, small: Picture) -> Array:
        return self._appearance.where_cards_lie(small)

    def see(self, pyramid: Pyramid, gate: MotionGate, time: float, card_width: float | None, squash: float) -> None:
        """`squash` is the foreshortening: how long a length on the table looks down the picture, over across it."""
        small = pyramid.thumbnail
        changed = difference(small, self._as_seen) > int(gate.threshold)
        stretch = np.clip(np.array([squash, 1 / squash]), 1, table.MOST_STRETCH)
        best = table.best_scale(pyramid.size, card_width or max(pyramid.size) / _FIRST_CARDS_ACROSS)
        scale = best * stretch / stretch.max() ** 0.5
        wanted = self._cells_to_check(changed, small, gate, time, float(scale.max()))
        if cv2.hasNonZero(wanted):
            checked = self._detect(pyramid, wanted, scale)
            cv2.copyTo(small, checked, self._as_seen)
            changed &= checked == 0
        hidden = changed.view(np.uint8)
        in_sight = [found for found, cells in self._boxes.items() if cv2.mean(hidden[cells])[0] < _HIDDEN]
        self.in_sight = self.in_sight if in_sight == self.in_sight else in_sight

    def _cells_to_check(self, changed: Array, small: Picture, gate: MotionGate, time: float, scale: float) -> Mask:
        on_the_table = self._appearance.where_cards_lie(small)
        at_rest = (on_the_table & ~gate.moving) | (gate.changed_at < time - _STILL_FOR)
        card_like = (at_rest & self._appearance.like_cards(small)) | (on_the_table & self._appearance.like_backs(small))
        side = max(2, round(_SMALLEST_CHANGE / scale / CELL))
        wanted = cv2.morphologyEx((changed & card_like).view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        if not 0 <= time - self._all_seen_at < _ALL_EVERY:
            self._all_seen_at, self._rounds = time, self._rounds + 1
            wanted[changed & on_the_table if self._rounds % _BEYOND_EVERY else changed] = 1
        return np.asarray(wanted, np.uint8)

    def _detect(self, pyramid: Pyramid, wanted: Mask, scale: Array) -> Mask:
        """Detects again around the wanted cells, and returns the cells that it covered."""
        size, stale, kept = pyramid.size, wanted.copy(), {}
        for found, cells in self._boxes.items():
            if not cv2.hasNonZero(wanted[cells]):
                kept[found] = cells
            elif found.kind != "cover":  # an arm's box is large, and its still end is not worth checking again
                stale[cells] = 1
        reach = 2 * round(_CONTEXT / float(scale.max()) / CELL) + 1
        tiles = merged(boxes_around(cv2.dilate(stale, np.ones((reach, reach), np.uint8)), CELL))
        detections = table.find(pyramid, scale, [table.in_whole_strides(tile, scale, size) for tile in tiles])
        detections = [found for found in detections if cv2.hasNonZero(stale[cells_of(found)])]
        rescored = self._appearance.judged(detections, pyramid.thumbnail)
        for found in sorted(rescored, key=lambda found: -found.confidence):
            rivals = (other for other in kept if other.kind == found.kind and overlap(other.box, found.box))
            if not any(_is_known(found, other) for other in rivals):
                kept[found] = cells_of(found)
        self._boxes = kept
        return stale
