"""Learns a stack's pitch at each place in the picture: the step from one of its chips to the next below.

One stack alone shows it badly. Under a camera that looks down, every top is round, yet stacks lean more the farther out
they stand. All upright lines meet at one point, so the pitch is linear in the place, and many stacks show it together.
"""

from collections.abc import Iterable

import numpy as np

from feltwatch_vision.detection.stack_counter import as_candidate, count_at
from feltwatch_vision.detection.stack_crops import FOR_PHOTOS
from feltwatch_vision.stacks import Stack
from feltwatch_vision.types import Picture

_FEWEST, _ENOUGH = 5, 60  # stacks
_LEAST_HEIGHT = 0.15  # diameters; a lower stack's direction is mostly noise
_LEAST_SPREAD = 2.5  # diameters: the standard deviation of the stacks' places
_TRUSTED = 0.8  # the share of the stacks, those that fit best, to which it is fitted again


def _shows_the_pitch(stack: Stack) -> bool:
    height = abs(complex(*stack.foot) - complex(*stack.top)) / stack.diameter
    return height >= _LEAST_HEIGHT and stack.confidence > 0.9 and stack.doubt != "hidden"


class PitchMap:
    """The pitch, in diameters, is `_at_the_corner` less `_slope` times the place."""

    def __init__(self) -> None:
        self._seen = list[tuple[complex, complex]]()
        self._at_the_corner, self._slope, self._is_settled = 0j, 0.0, False

    def at(self, top: complex) -> complex:
        """Nothing until enough stacks have been seen."""
        return self._at_the_corner - self._slope * top

    def look_at(self, picture: Picture, stacks: Iterable[Stack]) -> None:
        """Has them counted afresh by the counter that is not given a pitch. The other would only repeat this one."""
        if not self._is_settled and (telling := [as_candidate(stack) for stack in stacks if _shows_the_pitch(stack)]):
            self.learn(count_at(FOR_PHOTOS, picture, telling))

    def learn(self, stacks: Iterable[Stack]) -> None:
        for stack in (shown := [*filter(_shows_the_pitch, stacks)]):
            chips = np.average([c.chips for c in stack.counts], weights=[c.probability + 1e-6 for c in stack.counts])
            top = complex(*stack.top)
            self._seen.append((top, (complex(*stack.foot) - top) / stack.diameter / float(chips)))
        if not shown or len(self._seen) < _FEWEST:
            return
        places, pitches = np.array(self._seen).T
        if places.std() < _LEAST_SPREAD * shown[0].diameter:
            self._seen = self._seen[-_FEWEST:]  # so that one player's stacks do not outweigh all that come later
            return
        used, self._is_settled = np.ones(len(places), bool), len(places) >= _ENOUGH
        for _ in range(3):
            offsets = places[used] - places[used].mean()
            self._slope = -float((pitches[used] * offsets.conj()).real.sum() / ((abs(offsets) ** 2).sum() + 1))
            self._at_the_corner = complex(pitches[used].mean() + self._slope * places[used].mean())
            misses = abs(pitches - self._at_the_corner + self._slope * places)
            used = misses <= np.quantile(misses, _TRUSTED)
