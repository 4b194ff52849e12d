"""Follows a hand away from the place where it took something, by the motion that it leaves in the thumbnail."""

from collections import deque

import cv2
import numpy as np

from feltwatch_vision.types import Array

LONGEST = 2.0  # seconds from covering something to having drawn it in
_KEPT = 8.0  # seconds of motion, since a place may be hidden for long before it is seen bare
_ACROSS = 120  # cells of a kept picture of motion
_AT_IT = 1.2  # card widths from the place, within which the hand is still there
_ONWARD = 0.25  # card widths; a hand that gets less far in a frame has come to rest
_SPECK = 3  # cells that must move together


class Trails:
    """Keeps the last few seconds of motion. Places are in the frame's pixels."""

    def __init__(self) -> None:
        self._motion = deque[tuple[float, Array]]()

    def see(self, moving: Array, time: float) -> None:
        self._motion.append((time, moving))
        while self._motion[0][0] < time - _KEPT:
            self._motion.popleft()

    def end_of(self, place: complex, covered_at: float, card_width: float, picture_width: int) -> complex | None:
        """Where the hand that covered a place then came to rest. None if none was seen to leave it."""
        tip, arm, stalled = place, np.array([place]), False
        for moving in (moving for time, moving in self._motion if covered_at < time <= covered_at + LONGEST):
            # Motion shows where the arm was as well as where it is, so each frame's touches the last's.
            parts = _parts(moving, picture_width)
            joined = [part for part in parts if np.abs(part[::3, None] - arm[::3]).min() < _AT_IT * card_width]
            arm = max(joined, key=len, default=arm)
            nearest = complex(arm[np.abs(arm - place).argmin()])
            if abs(nearest - place) > max(abs(tip - place) + _ONWARD * card_width, _AT_IT * card_width):
                tip, stalled = nearest, False
            elif tip != place and stalled:
                break
            else:
                stalled = True
        return None if tip == place else tip


def _parts(moving: Array, picture_width: int) -> list[Array]:
    """The outline of each thing that moves."""
    step = max(1, moving.shape[1] // _ACROSS)
    outlines = cv2.findContours(moving[::step, ::step].astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    pixels = step * picture_width / moving.shape[1]
    return [(outline[:, 0] @ (1, 1j)) * pixels for outline in outlines if cv2.contourArea(outline) >= _SPECK]
