"""Plays sightings to a referee in place of a camera."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from feltwatch_vision.plane import Plane
from feltwatch_vision.sightings import Sighting, Sightings, StackSighting
from feltwatch_vision.tracking.sighting_tracker import SightingTracker
from feltwatch_vision.tracking.stack_sightings import StackSightings
from feltwatch_vision.tracking.tracker import Scan

SIZE = (1920, 1200)
TO_TABLE = np.array([(1 / 60, 0, -16), (0, 1 / 60, -10), (0, 0, 1)])  # it looks straight down, and is 32 cards wide
_LONGEST_HAND = 200.0  # seconds
_NOTHING = np.zeros((8, 8, 3), np.uint8)


def empty_scan(time: float) -> Scan:
    return Scan(time, SIZE, _NOTHING, _NOTHING[..., 0] > 0, np.zeros((8, 8)))


class SightingPlayback(SightingTracker):
    """Gives prepared sightings as their times come, and uses only a scan's time. `sightings` are in card widths."""

    def __init__(self, sightings: Callable[[], Sequence[Sighting]], stacks: Sequence[StackSighting] = ()) -> None:
        super().__init__()
        self._stacks = Sightings((), 0, 0j, {}, tuple(stacks)).mapped(Plane(TO_TABLE).pictured).stacks
        self._sightings, self.size, self._plane, self._begun = sightings, SIZE, Plane(TO_TABLE), set[int]()

    def see(self, scan: Scan) -> None:
        before, self.now, self.changes = self.now, scan.time, self.changes + 1
        changing = (s for s in self._sightings() if s.id not in self._begun or (s.id in self._seen and s.end > before))
        for seen in Sightings(tuple(changing), self.now, 0j, {}).before(self.now).mapped(self._plane.pictured).seen:
            if seen.kind == "card" and seen.id not in self._begun:
                self.card_came_at = self.now
            self._seen[seen.id] = replace(seen, counts=seen.counts and seen.id not in self._leftovers)
            self._begun.add(seen.id)
        lately = tuple(stack for stack in self._stacks if stack.until > self.now - _LONGEST_HAND)
        self.stacks = StackSightings(Sightings((), self.now, 0j, {}, lately).before(self.now).stacks)
        for number in [number for number in self._leftovers if self._seen[number].left is not None]:
            self._drop(number)
