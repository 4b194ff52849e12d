"""Where a place is in relation to the seats and the middle of the table."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from feltwatch_referee.following.measures import HAND_SPAN, TOUCHING
from feltwatch_vision.sightings import Sightings

_TURNS_OFF = 0.6  # the fraction of an arm's trail after which it may have let go of what it held, and turned away
_FARTHEST_BEHIND = 10.0  # card widths from a player's cards to their shirt
_WIDENING = 0.4  # card widths by which that may be to one side, for each card width that it is behind


def nearest_seat(at: complex, seats: Mapping[int, complex]) -> int:
    return min(seats, key=lambda seat: abs(seats[seat] - at))


def off_middle(at: complex, log: Sightings) -> float:
    """A place's distance from the middle, divided by its distance from the nearest seat."""
    return abs(at - log.middle) / max(min(abs(at - seat) for seat in log.seats.values()), 0.1)


def ahead_of(seat: complex, at: complex, middle: complex) -> float:
    """How far a place is in front of a seat. It is negative for one behind it."""
    return ((at - seat) * (middle - seat).conjugate()).real / (abs(middle - seat) or 1)


def depth_inside(at: complex, ring: Sequence[complex]) -> float:
    """How far a place is inside a ring of seats. Two seats are taken to have a table between them."""
    if len(ring) < 2:
        return 0.0
    hull = cv2.convexHull(np.array([(place.real, place.imag) for place in ring], np.float32))
    depth = float(cv2.pointPolygonTest(hull, (at.real, at.imag), True))
    return max(0.0, min(depth + 2 * TOUCHING * (len(ring) == 2), *(abs(at - place) for place in ring)))


def is_same_player(first: complex, second: complex, middle: complex) -> bool:
    """Whether two places are side by side, or one behind the other, as one player's cards, deck and shirt are."""
    inner, outer = sorted((first - middle, second - middle), key=abs)
    step = (outer - inner) * inner.conjugate() / (abs(inner) or 1)
    is_in_line = abs(step.imag) < TOUCHING + _WIDENING * (step.real - TOUCHING)
    return abs(step) < HAND_SPAN or (is_in_line and HAND_SPAN / 2 < step.real < _FARTHEST_BEHIND)


def off_trail(at: complex, start: complex, end: complex) -> float:
    """A place's distance from the last stretch of an arm's trail, which is extended past its end without limit."""
    return abs(at - (start + max(((at - start) / (end - start)).real, _TURNS_OFF) * (end - start)))
