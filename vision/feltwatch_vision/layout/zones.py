"""Where the board and the seats are in the picture. Positions are fractions of its width and height."""

import json
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import check_nesting, is_name
from feltwatch_vision.types import Array, Point

BOARD_ZONE = 0  # seats are zones 1 and up, clockwise
MOST_ZONES = 9
_LEAST_IN_SIGHT = 0.6
Polygon = tuple[Point, ...]


@dataclass(frozen=True)
class SeatZone:
    name: str
    zone: Polygon


@dataclass(frozen=True)
class Layout:
    board: Polygon
    seats: tuple[SeatZone, ...]

    def in_pixels(self, width: int, height: int) -> list[Array]:
        zones = (self.board, *(seat.zone for seat in self.seats))
        return [(np.array(zone) * (width, height)).astype(np.float32) for zone in zones]

    def moved(self, matrix: Array) -> "Layout | None":
        """After the camera has moved. None if too little of some zone is left in the picture."""
        zones = []
        for polygon in self.in_pixels(1, 1):
            whole = (polygon @ matrix[:2, :2].T + matrix[:2, 2]).astype(np.float32)
            if cv2.contourArea(whole.clip(0, 1)) < _LEAST_IN_SIGHT * cv2.contourArea(whole):
                return None
            zones.append(tuple((round(x, 4), round(y, 4)) for x, y in whole.clip(0, 1).tolist()))
        return Layout(zones[0], tuple(SeatZone(s.name, zone) for s, zone in zip(self.seats, zones[1:], strict=True)))

    def to_json(self) -> dict[str, Any]:
        return {"board": self.board, "seats": [{"name": seat.name, "zone": seat.zone} for seat in self.seats]}


def distance_outside(polygon: Array, point: Array) -> float:
    """Negative inside the polygon."""
    return -cv2.pointPolygonTest(polygon, (float(point[0]), float(point[1])), True)


def zone_at(polygons: list[Array], point: Array) -> int | None:
    """Where zones overlap, the one that it is deepest in."""
    depths = [distance_outside(polygon, point) for polygon in polygons]
    return int(np.argmin(depths)) if depths and min(depths) <= 0 else None


def _polygon(value: object, what: str) -> Polygon:
    def is_point(point: object) -> bool:
        return isinstance(point, list | tuple) and len(point) == 2 and all(type(n) in (int, float) for n in point)

    if not isinstance(value, list | tuple) or len(value) < 3 or not all(map(is_point, value)):
        raise InputError(f"{what} must be a list of three or more [x, y] points")
    if not all(-0.001 <= n <= 1.001 for point in value for n in point):
        raise InputError(f"{what} has a point outside the picture: x and y are fractions from 0 to 1")
    if cv2.contourArea(np.array(value, np.float32)) < 1e-4:
        raise InputError(f"{what} has no area: give its corners in order around it")
    return tuple((float(x), float(y)) for x, y in value)


def parse_layout(data: object) -> Layout:
    if not isinstance(data, dict) or "board" not in data or not isinstance(data.get("seats"), list):
        raise InputError('a layout is an object with "board" and a list of "seats"')
    if not 2 <= len(data["seats"]) <= MOST_ZONES:
        raise InputError(f"a layout has 2 to {MOST_ZONES} seats, not {len(data['seats'])}")
    seats: list[SeatZone] = []
    for number, seat in enumerate(data["seats"], 1):
        name = seat.get("name") if isinstance(seat, dict) else None
        if not isinstance(name, str) or not is_name(name):
            raise InputError(f'seat {number} needs a "name" of printable text, and a "zone"')
        if any(name.strip() == other.name for other in seats):
            raise InputError(f"two seats are named {name.strip()!r}")
        seats.append(SeatZone(name.strip(), _polygon(seat.get("zone"), f"the zone of {name!r}")))
    return Layout(_polygon(data["board"], "the board"), tuple(seats))


def layout_from_text(text: str) -> Layout:
    try:
        check_nesting(text)
        return parse_layout(json.loads(text))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"not a JSON layout ({error})") from None
