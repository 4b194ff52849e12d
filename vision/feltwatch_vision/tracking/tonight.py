"""Learns tonight's backs, cloth and chips from the table detector's surest finds, and judges the rest by them."""

from collections import OrderedDict
from dataclasses import replace
from math import exp, log

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL
from feltwatch_vision.detections import CHIP_COLOURS, Detection
from feltwatch_vision.types import Array, Picture

_BEYOND_DOUBT = 0.8  # the detector's score for a find that is learnt from
_EXAMPLES = (4, 40)  # from different places: the fewest that say anything, and the most that are kept
_PLACES = 24  # across the picture; one example is kept for each, so that one thing that lies all night is one example
# From a patch's log colour and log contrast to two hues, a brightness and a contrast, each in units of how much it
# differs between two looks at one thing. Brightness counts for little, since shadows come and go.
_UNITS = np.array([(1, -1, 0, 0), (0, -1, 1, 0), (1, 1, 1, 0), (0, 0, 0, 1)]) / np.array([[0.1], [0.1], [1.0], [0.5]])
_STRANGE = 3.0  # in those units, the distance at which a patch is unlike every example
_MOST_SAY = 1.3  # on the odds' logarithm; it leaves a second deck's plain backs sure, and so they are learnt too


def _signature(small: Picture, x: float, y: float, reach: tuple[float, float]) -> Array | None:
    """The colour and the contrast around a point. Lengths are the frame's pixels."""
    left, top = int((x - reach[0]) / CELL), int((y - reach[1]) / CELL)
    patch = small[top : int((y + reach[1]) / CELL) + 1, left : int((x + reach[0]) / CELL) + 1]
    if min(left, top) < 0 or not patch.size:
        return None
    means, spreads = (part.ravel().tolist() for part in cv2.meanStdDev(patch))
    return np.asarray(_UNITS @ [*(log(mean + 16) for mean in means), log(sum(spreads) / (sum(means) + 48) + 0.05)])


class _Examples:
    """The latest patches of one kind."""

    def __init__(self) -> None:
        self._by_place = OrderedDict[tuple[int, int], Array]()

    @property
    def are_enough(self) -> bool:
        return len(self._by_place) >= _EXAMPLES[0]

    def add(self, place: tuple[int, int], signature: Array | None) -> None:
        if signature is not None:
            self._by_place[place] = signature
            self._by_place.move_to_end(place)
        if len(self._by_place) > _EXAMPLES[1]:
            self._by_place.popitem(last=False)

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
        self._backs, self._cloth = _Examples(), _Examples()
        self._colours = np.ones(len(CHIP_COLOURS))

    def judged(self, finds: list[Detection], small: Picture) -> list[Detection]:
        return [
            self._backs_judged(found, small)
            if found.kind == "backs"
            else self._chips_judged(found)
            if found.colours
            else found
            for found in finds
        ]

    def _backs_judged(self, found: Detection, small: Picture) -> Detection:
        (x, y), (wide, tall) = found.middle, found.size
        if (signature := _signature(small, x, y, (wide / 5, tall / 5))) is None:
            return found
        judged = found
        if self._backs.are_enough:
            to_backs, to_cloth = self._backs.distance(signature), self._cloth.distance(signature)
            say = float(np.clip(min(to_cloth, _STRANGE - 1) - to_backs, -_MOST_SAY, _MOST_SAY))
            odds = found.confidence / (1.001 - found.confidence) * exp(say)
            judged = replace(found, confidence=odds / (1 + odds))
        if found.confidence >= _BEYOND_DOUBT:
            step = max(small.shape) * CELL / _PLACES
            self._backs.add(place := (int(x / step), int(y / step)), signature)
            self._cloth.add(place, _signature(small, x + 0.75 * wide, y, (wide / 8, tall / 5)))
        return judged

    def _chips_judged(self, found: Detection) -> Detection:
        weighted = np.array(found.colours) * np.sqrt(self._colours)
        if found.sure and max(found.colours) >= _BEYOND_DOUBT:
            self._colours += found.colours
        return replace(found, colours=tuple((weighted / weighted.sum()).tolist()))
