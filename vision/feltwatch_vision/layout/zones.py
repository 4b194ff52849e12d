"""Where the board and the seats are in the picture. Positions are fractions of its width and height."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import AfterValidator, StrictFloat, TypeAdapter

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import is_name
from feltwatch_engine.validation import parsing_fault, unique_keys, validated
from feltwatch_vision.types import Array, Point

BOARD_ZONE = 0  # seats are zones 1 and up, clockwise
MOST_ZONES = 10  # for seats: as many as any game deals in
_ROUNDING = 0.001  # of the picture: how far past its edge a rounded point may fall
_LEAST_AREA = 1e-4  # of the picture; less is a line, or corners given out of order
Polygon = tuple[Point, ...]


def _checked_zone(points: Polygon) -> Polygon:
    if len(points) < 3:
        raise ValueError("a zone needs three or more [x, y] points")
    if not all(-_ROUNDING <= n <= 1 + _ROUNDING for point in points for n in point):
        raise ValueError("a point is outside the picture: x and y are fractions from 0 to 1")
    if cv2.contourArea(np.array(points, np.float32)) < _LEAST_AREA:
        raise ValueError("the zone has no area: give its corners in order around it")
    return points


def _checked_name(name: str) -> str:
    if not is_name(name):
        raise ValueError("a seat's name is printable text")
    return name.strip()


Zone = Annotated[tuple[tuple[StrictFloat, StrictFloat], ...], AfterValidator(_checked_zone)]


@dataclass(frozen=True)
class SeatZone:
    """Where one seat's cards lie, and what the seat is called."""

    name: Annotated[str, AfterValidator(_checked_name)]
    zone: Zone


def _checked_seats(seats: tuple[SeatZone, ...]) -> tuple[SeatZone, ...]:
    if not 2 <= len(seats) <= MOST_ZONES:
        raise ValueError(f"a layout has 2 to {MOST_ZONES} seats, not {len(seats)}")
    (name, uses), *_ = Counter(seat.name for seat in seats).most_common()
    if uses > 1:
        raise ValueError(f"two seats are named {name!r}")
    return seats


@dataclass(frozen=True)
class Layout:
    """The board's zone, and the seats' in clockwise order."""

    board: Zone
    seats: Annotated[tuple[SeatZone, ...], AfterValidator(_checked_seats)]

    def in_pixels(self, width: int, height: int) -> list[Array]:
        zones = (self.board, *(seat.zone for seat in self.seats))
        return [(np.array(zone) * (width, height)).astype(np.float32) for zone in zones]


def distance_outside(polygon: Array, point: Array) -> float:
    """How far a point lies outside a polygon. It is negative inside."""
    return -cv2.pointPolygonTest(polygon, (float(point[0]), float(point[1])), True)


def zone_at(polygons: list[Array], point: Array) -> int | None:
    """The number of the zone that a point is in. Where zones overlap, it is the one that the point is deepest in."""
    depths = [distance_outside(polygon, point) for polygon in polygons]
    return int(np.argmin(depths)) if depths and min(depths) <= 0 else None


_LAYOUT = TypeAdapter(Layout)


def parse_layout(data: object) -> Layout:
    """A layout from parsed JSON, in the form that `dataclasses.asdict` gives."""
    if not isinstance(data, dict):
        raise InputError('a layout is an object with "board" and a list of "seats"')
    return validated(_LAYOUT, data)


def layout_from_text(text: str) -> Layout:
    if not text.strip():
        raise InputError("empty")
    try:
        data = json.loads(text, object_pairs_hook=unique_keys)
    except ValueError as error:
        raise InputError(f"not a JSON layout ({parsing_fault(error)})") from None
    return parse_layout(data)
