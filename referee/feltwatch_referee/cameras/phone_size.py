"""Chooses how large a phone's pictures are."""

from collections.abc import Iterable
from math import inf

import numpy as np

from feltwatch_vision.capture.phone import Uplink
from feltwatch_vision.quality import GOOD_HEIGHT, index_heights
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Array

_STEPS = (1920, 2560)  # pixels along the longer side


class PhoneSize:
    """All that the phone has, unless that has been slow to come and fewer pixels would read as well.

    It steps down once, and after that only up, so the picture does not keep changing.
    """

    def __init__(self) -> None:
        self._was_slow, self._least_index = False, inf  # the second as a share of the longer side

    def see(self, uplink: Uplink, scan: Scan, zones: Iterable[Array]) -> None:
        self._was_slow |= bool((traffic := uplink.traffic) and traffic.slow)
        if scan.plane_is_known and (cards := [card for card in scan.cards if card.sure]):
            spots = np.array([*(card.pictured for card in cards), *(zone.mean(axis=0) for zone in zones)])
            self._least_index = min(self._least_index, float(index_heights(cards, spots).min()) / max(scan.size))

    def longest(self, most: int) -> int:
        """Pixels along the longer side, given the most that the host allows."""
        eased = self._was_slow and self._least_index < inf
        return min([most, *(step for step in _STEPS if eased and step * self._least_index >= GOOD_HEIGHT)])
