"""Keeps the table detector's finds up to date in a live picture, by looking again only where something has changed."""

from collections.abc import Iterable

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL, Pyramid
from feltwatch_vision.detection import table
from feltwatch_vision.detection.tiles import merged, overlap
from feltwatch_vision.detections import Detection
from feltwatch_vision.tracking.motion import MotionGate, boxes_around, difference
from feltwatch_vision.tracking.tonight import Tonight
from feltwatch_vision.types import Array, Mask, Picture

_CONTEXT = 24  # pixels of the network's input around a change: nearly a card's width
_ALL_EVERY = 0.49  # seconds between looks at every change, however small and whether or not it has come to rest
_BEYOND_EVERY = 4  # of those looks, for one that also takes in the people and the floor around the table
_RESTED = 0.3  # seconds without movement, after which a change there is looked at too, since it may be a card
_WORTH_A_LOOK = 11  # pixels of the network's input across a change that is looked at sooner: less than a card's depth
_HIDDEN = 0.5  # of a box's cells that must have changed for it to be out of sight until the next look
_ALL_OF_IT = 0.85  # of a box's area
_FROM_AFAR = 28.0  # card widths across, until a card has given the size; the network then copes with 14 to 45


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
    """A face that takes in a known one and more is new, since a card has been laid against it."""
    if found.kind == "faces":
        return known.shared_with(found) > _ALL_OF_IT * found.area and known.confidence >= table.WORTH_SEARCHING
    return known.shared_with(found) > min(known.area, found.area) / 2


class LiveBoxes:
    """Holds the finds of the latest frame, in `in_sight`.

    A change with the colour of a card is looked at when it has come to rest, and any other only now and then.
    What moves with the colour of the backs is looked at in every frame, since its way shows who has folded.
    """

    def __init__(self, small: Picture) -> None:
        self._as_seen, self._tonight, self._all_seen_at = small ^ 128, Tonight(), float("-inf")
        self._boxes: dict[Detection, tuple[slice, slice]] = {}  # with their cells
        self.in_sight: list[Detection] = []
        self._rounds = 0

    def see(self, pyramid: Pyramid, gate: MotionGate, time: float, card_width: float | None, squash: float) -> None:
        """`squash` is a length on the table as it looks down the picture, over the same across it."""
        small = pyramid.thumbnail
        changed = difference(small, self._as_seen) > int(gate.threshold)
        stretch = np.clip(np.array([squash, 1 / squash]), 1, table.MOST_STRETCH)
        liked = table.liked_scale(pyramid.size, card_width or max(pyramid.size) / _FROM_AFAR)
        scale = liked * stretch / stretch.max() ** 0.5
        wanted = self._worth_a_look(changed, small, gate, time, float(scale.max()))
        if cv2.hasNonZero(wanted):
            looked_at = self._look(pyramid, wanted, scale)
            cv2.copyTo(small, looked_at, self._as_seen)
            changed &= looked_at == 0
        hidden = changed.view(np.uint8)
        in_sight = [found for found, cells in self._boxes.items() if cv2.mean(hidden[cells])[0] < _HIDDEN]
        self.in_sight = self.in_sight if in_sight == self.in_sight else in_sight

    def _worth_a_look(self, changed: Array, small: Picture, gate: MotionGate, time: float, scale: float) -> Mask:
        on_the_table = self._tonight.where_cards_lie(small)
        at_rest = (on_the_table & ~gate.moving) | (gate.changed_at < time - _RESTED)
        card_like = (at_rest & self._tonight.like_cards(small)) | (on_the_table & self._tonight.like_backs(small))
        side = max(2, round(_WORTH_A_LOOK / scale / CELL))
        wanted = cv2.morphologyEx((changed & card_like).view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        if not 0 <= time - self._all_seen_at < _ALL_EVERY:
            self._all_seen_at, self._rounds = time, self._rounds + 1
            wanted[changed & on_the_table if self._rounds % _BEYOND_EVERY else changed] = 1
        return np.asarray(wanted, np.uint8)

    def _look(self, pyramid: Pyramid, wanted: Mask, scale: Array) -> Mask:
        """Replaces the finds around the wanted cells, and gives the cells that were looked at."""
        size, stale, kept = pyramid.size, wanted.copy(), {}
        for found, cells in self._boxes.items():
            if not cv2.hasNonZero(wanted[cells]):
                kept[found] = cells
            elif found.kind != "cover":  # an arm's box is large, and its still end is not worth another look
                stale[cells] = 1
        reach = 2 * round(_CONTEXT / float(scale.max()) / CELL) + 1
        tiles = merged(boxes_around(cv2.dilate(stale, np.ones((reach, reach), np.uint8)), CELL))
        finds = table.find(pyramid, scale, [table.in_whole_strides(tile, scale, size) for tile in tiles])
        finds = [found for found in finds if cv2.hasNonZero(stale[cells_of(found)])]
        for found in sorted(self._tonight.judged(finds, pyramid.thumbnail), key=lambda found: -found.confidence):
            rivals = (other for other in kept if other.kind == found.kind and overlap(other.box, found.box))
            if not any(_is_known(found, other) for other in rivals):
                kept[found] = cells_of(found)
        self._boxes = kept
        return stale
