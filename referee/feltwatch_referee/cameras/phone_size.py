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
    """The phone's full size, unless its pictures have been slow to arrive and smaller ones would read as well.

    It steps down once, and after that only up, so the picture does not keep changing.
    """

    def __init__(self) -> None:
        self._was_slow, self._smallest_index = False, inf  # its height, as a share of the picture's longer side

    def see(self, uplink: Uplink, scan: Scan, zones: Iterable[Array]) -> None:
        self._was_slow |= bool((traffic := uplink.traffic) and traffic.slow)
        if scan.plane_is_known and (cards := [card for card in scan.cards if card.sure]):
            places = np.array([*(card.pictured for card in cards), *(zone.mean(axis=0) for zone in zones)])
            self._smallest_index = min(self._smallest_index, float(index_heights(cards, places).min()) / max(scan.size))

    def longest(self, most: int) -> int:
        """Pixels along the longer side, given the most that the host allows."""
        may_shrink = self._was_slow and self._smallest_index < inf
        return min([most, *(step for step in _STEPS if may_shrink and step * self._smallest_index >= GOOD_HEIGHT)])
