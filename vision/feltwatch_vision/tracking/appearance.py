"""Learns how this table's cards, cloth and chips look from the surest detections, and rescores the others by that."""

from collections import OrderedDict
from dataclasses import replace
from math import exp

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.detection.likeness import colour_of, signature_beside, signature_of
from feltwatch_vision.detections import CHIP_COLOURS, Detection
from feltwatch_vision.types import Array, Picture

_EXAMPLE_SCORE = 0.7  # the score from which a detection is used as an example
_EXAMPLES = (4, 40)  # from different places: the fewest that say anything, and the most that are kept
_PLACES = 24  # across the picture; one example is kept for each, so that a thing left all night counts once
_UNLIKE = 3.0  # between signatures, the distance at which a patch is unlike every example
_ENOUGH_PLACES = 16  # places where cards have been seen, from which the table's extent is known: about one hand
_AROUND = 1.5  # places beyond the outermost cards that are still taken for the table
_SHADE = 1.3  # the factor by which a back's colour varies with its pattern, the light and blur
_NOISE = 4.5  # grey levels that are allowed on top of that
_MOST_SHIFT = 1.3  # the most that log odds change; a second deck's clear backs stay sure, and so are learnt too


def _place_of(found: Detection, small: Picture) -> tuple[int, int]:
    step = max(small.shape) * CELL / _PLACES
    return int(found.middle[0] / step), int(found.middle[1] / step)


class _Examples:
    """The latest patches of one kind."""

    def __init__(self) -> None:
        self._by_place = OrderedDict[tuple[int, int], Array]()
        self._usual: Array | None = None

    def __len__(self) -> int:
        return len(self._by_place)

    @property
    def are_enough(self) -> bool:
        return len(self._by_place) >= _EXAMPLES[0]

    def add(self, place: tuple[int, int], signature: Array | None) -> None:
        if signature is not None:
            self._usual = self._usual if place in self._by_place else None
            self._by_place[place] = signature
            self._by_place.move_to_end(place)
        if len(self._by_place) > _EXAMPLES[1]:
            self._by_place.popitem(last=False)

    def colours(self) -> tuple[Array, Array]:
        """The darkest and the brightest colour that passes for a patch like the usual one."""
        if self._usual is None:
            self._usual = colour_of(np.median(list(self._by_place.values()), axis=0))
        return self._usual / _SHADE - _NOISE, self._usual * _SHADE + _NOISE

    def distance(self, signature: Array) -> float:
        """The distance to the second nearest example, since any one may be a false detection."""
        if not self.are_enough:
            return _UNLIKE
        squares = ((np.array(list(self._by_place.values())) - signature) ** 2).sum(axis=1)
        return min(_UNLIKE, float(np.partition(squares, 1)[1]) ** 0.5)


class TableAppearance:
    """Raises the score of backs that look like this deck's, and lowers it for those that look like the cloth or unlike
    any card.

    Chips' colours are weighted toward those that are in play.
    """

    def __init__(self) -> None:
        self._backs, self._faces, self._cloth = _Examples(), _Examples(), _Examples()
        self._colours = np.ones(len(CHIP_COLOURS))
        self._places = set[tuple[int, int]]()
        self._table: Array | None = None

    def where_cards_lie(self, small: Picture) -> Array:
        """The thumbnail's cells in and around the area where cards have been seen. Until that is known, all."""
        if self._table is None:
            marks = np.full(small.shape[:2], len(self._places) < _ENOUGH_PLACES, np.uint8)
            if len(self._places) >= _ENOUGH_PLACES:
                step = max(small.shape) / _PLACES
                outline = cv2.convexHull(((np.array(list(self._places)) + 0.5) * step).astype(np.int32))
                cv2.fillConvexPoly(marks, outline, 1)
                cv2.polylines(marks, [outline], True, 1, round(2 * _AROUND * step))
            self._table = marks.view(bool)
        return self._table

    def like_backs(self, small: Picture) -> Array:
        """The thumbnail's cells that have the colour of this deck's backs. Until one has been seen, any may."""
        if not self._backs:
            return np.ones(small.shape[:2], bool)
        return np.asarray(cv2.inRange(small, *self._backs.colours()) > 0)

    def like_cards(self, small: Picture) -> Array:
        """The cells in or beside those with the colour of this deck's backs or faces. Until both are known, all."""
        if not (self._faces.are_enough and self._backs.are_enough):
            return np.ones(small.shape[:2], bool)
        faces = cv2.inRange(small, self._faces.colours()[0] / _SHADE, np.full(3, 255.0))  # a court is darker
        return np.asarray(cv2.dilate(cv2.max(faces, cv2.inRange(small, *self._backs.colours())), np.ones((3, 3))) > 0)

    def judged(self, detections: list[Detection], small: Picture) -> list[Detection]:
        cards = [box for box in detections if box.kind in ("backs", "faces") and box.confidence >= _EXAMPLE_SCORE]
        for face in (found for found in cards if found.kind == "faces"):
            self._faces.add(_place_of(face, small), signature_of(face, small))
        if places := {_place_of(found, small) for found in cards} - self._places:
            self._places, self._table = self._places | places, None
        detections = [self._rescore_backs(found, small) if found.kind == "backs" else found for found in detections]
        return [self._reweigh_chips(found) if found.colours else found for found in detections]

    def _rescore_backs(self, found: Detection, small: Picture) -> Detection:
        if (signature := signature_of(found, small)) is None:
            return found
        judged = found
        if self._backs.are_enough:
            to_backs, to_cloth = self._backs.distance(signature), self._cloth.distance(signature)
            shift = float(np.clip(min(to_cloth, _UNLIKE - 1) - to_backs, -_MOST_SHIFT, _MOST_SHIFT))
            odds = found.confidence / (1.001 - found.confidence) * exp(shift)
            judged = replace(found, confidence=odds / (1 + odds))
        if found.confidence >= _EXAMPLE_SCORE:
            self._backs.add(place := _place_of(found, small), signature)
            self._cloth.add(place, signature_beside(found, small))
        return judged

    def _reweigh_chips(self, found: Detection) -> Detection:
        weighted = np.array(found.colours) * np.sqrt(self._colours)
        if found.sure and max(found.colours) >= _EXAMPLE_SCORE:
            self._colours += found.colours
        return replace(found, colours=tuple((weighted / weighted.sum()).tolist()))
