"""Learns tonight's cards, cloth and chips from the table detector's surest finds, and judges the rest by them."""

from collections import OrderedDict
from dataclasses import replace
from math import exp

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.detection.likeness import colour_of, signature_beside, signature_of
from feltwatch_vision.detections import CHIP_COLOURS, Detection
from feltwatch_vision.types import Array, Picture

_BEYOND_DOUBT = 0.7  # the detector's score for a find that is learnt from
_EXAMPLES = (4, 40)  # from different places: the fewest that say anything, and the most that are kept
_PLACES = 24  # across the picture; one example is kept for each, so that one thing that lies all night is one example
_STRANGE = 3.0  # between signatures, the distance at which a patch is unlike every example
_A_TABLEFUL = 16  # places where cards have lain, which takes a hand or so
_AROUND = 1.5  # places beyond the outermost cards that are still taken for the table
_SHADE = 1.3  # the factor by which a back's colour varies with its pattern, the light and blur
_NOISE = 4.5  # grey levels more
_MOST_SAY = 1.3  # on the odds' logarithm; it leaves a second deck's plain backs sure, and so they are learnt too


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
        """To the second nearest, since any one example may be a false find."""
        if not self.are_enough:
            return _STRANGE
        squares = ((np.array(list(self._by_place.values())) - signature) ** 2).sum(axis=1)
        return min(_STRANGE, float(np.partition(squares, 1)[1]) ** 0.5)


class Tonight:
    """The detector proposes. What has been learnt confirms a faint find of this deck's backs, rejects one that is only
    the cloth or like nothing dealt, and settles a chip between two colours by those that are in play.
    """

    def __init__(self) -> None:
        self._backs, self._faces, self._cloth = _Examples(), _Examples(), _Examples()
        self._colours = np.ones(len(CHIP_COLOURS))
        self._places = set[tuple[int, int]]()
        self._table: Array | None = None

    def where_cards_lie(self, small: Picture) -> Array:
        """The thumbnail's cells among and around the places where cards have lain. Until there are many, all."""
        if self._table is None:
            marks = np.full(small.shape[:2], len(self._places) < _A_TABLEFUL, np.uint8)
            if len(self._places) >= _A_TABLEFUL:
                step = max(small.shape) / _PLACES
                outline = cv2.convexHull(((np.array(list(self._places)) + 0.5) * step).astype(np.int32))
                cv2.fillConvexPoly(marks, outline, 1)
                cv2.polylines(marks, [outline], True, 1, round(2 * _AROUND * step))
            self._table = marks.view(bool)
        return self._table

    def like_backs(self, small: Picture) -> Array:
        """The thumbnail's cells that have the colour of tonight's backs. Until one has been seen, any may."""
        if not self._backs:
            return np.ones(small.shape[:2], bool)
        return np.asarray(cv2.inRange(small, *self._backs.colours()) > 0)

    def like_cards(self, small: Picture) -> Array:
        """The cells in or beside those with the colour of tonight's backs or faces. Until both are known, all."""
        if not (self._faces.are_enough and self._backs.are_enough):
            return np.ones(small.shape[:2], bool)
        faces = cv2.inRange(small, self._faces.colours()[0] / _SHADE, np.full(3, 255.0))  # a court is darker
        return np.asarray(cv2.dilate(cv2.max(faces, cv2.inRange(small, *self._backs.colours())), np.ones((3, 3))) > 0)

    def judged(self, finds: list[Detection], small: Picture) -> list[Detection]:
        cards = [found for found in finds if found.kind in ("backs", "faces") and found.confidence >= _BEYOND_DOUBT]
        for face in (found for found in cards if found.kind == "faces"):
            self._faces.add(_place_of(face, small), signature_of(face, small))
        if places := {_place_of(found, small) for found in cards} - self._places:
            self._places, self._table = self._places | places, None
        finds = [self._backs_judged(found, small) if found.kind == "backs" else found for found in finds]
        return [self._chips_judged(found) if found.colours else found for found in finds]

    def _backs_judged(self, found: Detection, small: Picture) -> Detection:
        if (signature := signature_of(found, small)) is None:
            return found
        judged = found
        if self._backs.are_enough:
            to_backs, to_cloth = self._backs.distance(signature), self._cloth.distance(signature)
            say = float(np.clip(min(to_cloth, _STRANGE - 1) - to_backs, -_MOST_SAY, _MOST_SAY))
            odds = found.confidence / (1.001 - found.confidence) * exp(say)
            judged = replace(found, confidence=odds / (1 + odds))
        if found.confidence >= _BEYOND_DOUBT:
            self._backs.add(place := _place_of(found, small), signature)
            self._cloth.add(place, signature_beside(found, small))
        return judged

    def _chips_judged(self, found: Detection) -> Detection:
        weighted = np.array(found.colours) * np.sqrt(self._colours)
        if found.sure and max(found.colours) >= _BEYOND_DOUBT:
            self._colours += found.colours
        return replace(found, colours=tuple((weighted / weighted.sum()).tolist()))
