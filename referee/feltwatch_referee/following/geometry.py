"""Where things lie in relation to the seats and the middle of the table."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from feltwatch_vision.sightings import Sighting, Sightings

AT_ONCE = 1.0  # seconds within which things came together
SWEEP_LEADS = 4.0  # seconds by which the hands may be gathered before the board
LYING = 0.2  # seconds in one place; backs that were there for less were on their way
TOUCHING = 1.3  # card widths between the middles of cards that lie side by side
ONE_HAND = 2.8  # card widths across which one player's cards may lie, with a button between them
REACH = 4.5  # card widths from a seat, within which its player puts things down
_ON_THE_PUCK = 0.5  # card widths
_TURNS_OFF = 0.6  # of a trail, after which the hand may have left what it held and gone on to its shoulder
_BEHIND = (10.0, 0.4)  # card widths from a player's cards to their shirt, and how far aside it may be for each


def centre(places: Sequence[complex]) -> complex:
    return sum(places) / len(places)


def share(amount: float, whole: float) -> float:
    """How much of the whole an amount is, from 0 to 1."""
    return 0.0 if amount <= 0 else 1.0 if amount >= whole else amount / whole


def _is_the_puck(pile: Sighting, puck: Sighting) -> bool:
    is_as_small = abs(pile.extent) < 1.25 * abs(puck.extent)
    return abs(pile.at - puck.at) < _ON_THE_PUCK and is_as_small and pile.lay_with(puck)


def lying_backs(log: Sightings) -> list[Sighting]:
    piles = (s for s in log.seen if s.kind == "backs" and s.counts and s.lain >= LYING)
    pucks = [s for s in log.seen if s.kind == "button" and s.lain >= AT_ONCE]  # which may pass for backs too
    backs = (pile for pile in piles if not any(_is_the_puck(pile, puck) for puck in pucks))
    return sorted(backs, key=lambda pile: pile.since)


def glimpsed_backs(log: Sightings) -> list[Sighting]:
    """Those that were on the move: thrown, dealt or shuffled."""
    return [s for s in log.seen if s.kind == "backs" and s.counts and s.lain < LYING]


def pucks_at(time: float, log: Sightings) -> list[complex]:
    return [s.at for s in log.seen if s.kind == "button" and s.lain >= AT_ONCE and s.since < time < s.until]


def nearest_seat(at: complex, seats: Mapping[int, complex]) -> int:
    return min(seats, key=lambda seat: abs(seats[seat] - at))


def off_middle(at: complex, log: Sightings) -> float:
    """A place's distance from the middle, over that from the nearest seat."""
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


def are_one_persons(first: complex, second: complex, middle: complex) -> bool:
    """Whether two places lie side by side, or one behind the other, as a deck, cards held up and a shirt do."""
    inner, outer = sorted((first - middle, second - middle), key=abs)
    step = (outer - inner) * inner.conjugate() / (abs(inner) or 1)
    behind = ONE_HAND / 2 < step.real < _BEHIND[0] and abs(step.imag) < TOUCHING + _BEHIND[1] * (step.real - TOUCHING)
    return abs(step) < ONE_HAND or behind


def off_the_trail(at: complex, start: complex, end: complex) -> float:
    """A place's distance from the last stretch of a trail, carried on as far as it likes."""
    return abs(at - (start + max(((at - start) / (end - start)).real, _TURNS_OFF) * (end - start)))
