"""Follows a player's hand to or from a place where something changed, by its motion in the thumbnail."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from feltwatch_vision.types import Array

LONGEST = 2.0  # seconds that a hand is followed for, which is enough to draw in a pot or to put something down
_KEPT = 8.0  # seconds of motion, since a place may be hidden for long before it is seen bare
_ACROSS = 120  # cells across the coarse picture in which outlines are traced
_NEAR = 1.2  # card widths from the place, within which the hand is still there
_LEAST_STEP = 0.25  # card widths; a hand that gets less far in a frame has come to rest
_SMALLEST_PART = 3  # cells that must move together


@dataclass(frozen=True)
class _Motion:
    """The cells that moved in one frame."""

    time: float
    cells: Array
    picture_width: int

    @cached_property
    def parts(self) -> list[Array]:
        """The outline of each thing that moves."""
        step = max(1, self.cells.shape[1] // _ACROSS)
        coarse, pixels = self.cells[::step, ::step].astype(np.uint8), step * self.picture_width / self.cells.shape[1]
        outlines = cv2.findContours(coarse, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        return [(line[:, 0] @ (1, 1j)) * pixels for line in outlines if cv2.contourArea(line) >= _SMALLEST_PART]


def _follow(frames: Iterable[_Motion], place: complex, card_width: float) -> complex | None:
    tip, arm, stalled = place, np.array([place]), False
    for frame in frames:
        # Motion shows where the arm was as well as where it is, so each frame's touches the last's.
        joined = [part for part in frame.parts if np.abs(part[::3, None] - arm[::3]).min() < _NEAR * card_width]
        arm = max(joined, key=len, default=arm)
        nearest = complex(arm[np.abs(arm - place).argmin()])
        if abs(nearest - place) > max(abs(tip - place) + _LEAST_STEP * card_width, _NEAR * card_width):
            tip, stalled = nearest, False
        elif tip != place and stalled:
            break
        else:
            stalled = True
    return None if tip == place else tip


class Trails:
    """Keeps the last few seconds of motion. Places are in the frame's pixels."""

    def __init__(self) -> None:
        self._motion = deque[_Motion]()

    def see(self, moving: Array, time: float, picture_width: int) -> None:
        self._motion.append(_Motion(time, moving, picture_width))
        while self._motion[0].time < time - _KEPT:
            self._motion.popleft()

    def end_of(self, place: complex, covered_at: float, card_width: float) -> complex | None:
        """Where the hand that covered a place stopped next. None if no hand was seen to leave it."""
        return _follow((m for m in self._motion if covered_at < m.time <= covered_at + LONGEST), place, card_width)

    def start_of(self, place: complex, came_at: float, card_width: float) -> complex | None:
        """Where the hand or the thrown card that came to a place had started. None if none was seen."""
        before = (m for m in reversed(self._motion) if came_at - LONGEST <= m.time <= came_at)
        return _follow(before, place, card_width)
