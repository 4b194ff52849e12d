"""Where the seats and the board are in the camera's picture. It is learnt from the cards, and is kept."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_vision.layout.zones import BOARD_ZONE, Layout, Polygon, SeatZone
from feltwatch_vision.types import Array, Point

_ANOTHER_NIGHT = 6 * 3600  # seconds without a deal, after which people may have sat down anywhere


def plain_label(seat: int) -> str:
    return f"Seat {seat}"


PLAIN_LABELS = frozenset(map(plain_label, range(1, MOST_SEATS + 1)))


def occupant_name(label: str, table: int) -> str:
    """What the books call whoever sits in a seat, until the host says who that is."""
    return label if table == FIRST_TABLE else f"{label} at table {table}"


def middle_of(zone: Polygon) -> Point:
    return sum(x for x, _ in zone) / len(zone), sum(y for _, y in zone) / len(zone)


def as_zone(corners: Array) -> Polygon:
    return tuple((x, y) for x, y in corners.round(4).tolist())


@dataclass(frozen=True)
class Place:
    """One seat's zone in the picture, which is only a guess until cards have been `dealt` there.

    `sure_at` is the Unix time when it was last known who sits there. Once that is in doubt, its hands go to a
    `stand_in`, which is an unnamed occupant's record, and the seat's player is only offered.
    """

    zone: Polygon
    sure_at: float | None = None
    dealt: bool = False
    stand_in: int | None = None

    def is_stale(self, now: float) -> bool:
        return self.sure_at is not None and abs(now - self.sure_at) > _ANOTHER_NIGHT


@dataclass(frozen=True)
class Seating:
    """The places by seat, and where the board is usually laid, in fractions of the picture.

    It has `labels` if it began as a drawn layout.
    """

    places: dict[int, Place] = field(default_factory=dict)
    board: Polygon | None = None
    labels: tuple[str, ...] = ()

    @classmethod
    def drawn(cls, layout: Layout, now: float | None) -> "Seating":
        places = {number: Place(seat.zone, now) for number, seat in enumerate(layout.seats, 1)}
        return cls(places, layout.board, tuple(seat.name for seat in layout.seats))

    def label(self, seat: int) -> str:
        if seat <= len(self.labels):
            return self.labels[seat - 1]
        return plain_label(seat) + " (new)" * (plain_label(seat) in self.labels)

    def with_place(self, seat: int, place: Place | None) -> "Seating":
        others = {number: known for number, known in self.places.items() if number != seat}
        return replace(self, places=dict(sorted((others | {seat: place} if place else others).items())))

    def bearing_of(self, point: Point) -> float:
        """Degrees clockwise from the bottom of the picture, as seen from the middle of the table."""
        points = [middle_of(place.zone) for place in self.places.values()]
        x, y = middle_of((*points, *[middle_of(self.board) if self.board else (0.5, 0.5)] * max(1, len(points))))
        return round(math.degrees(math.atan2(x - point[0], point[1] - y))) % 360

    def bearings(self, seats: int) -> dict[int, float]:
        """For every seat up to that number, if any is placed. One that is not comes just after the seat before it."""
        known = {seat: self.bearing_of(middle_of(place.zone)) for seat, place in self.places.items()}
        for seat in range(1, seats + 1) if known else ():
            known.setdefault(seat, known.get(seat - 1, known[max(known)]) + 0.01)
        return known

    def zones(self, size: tuple[int, int]) -> dict[int, Array]:
        """In pixels, by seat, with the board's if it is known."""
        zones = {BOARD_ZONE: self.board} | {seat: place.zone for seat, place in self.places.items()}
        return {number: (np.array(zone) * size).astype(np.float32) for number, zone in zones.items() if zone}

    def as_layout(self) -> Layout | None:
        """None while too little is known to make one."""
        if self.board is None or len(self.places) < 2:
            return None
        bearings = self.bearings(0)
        first = bearings[min(bearings)]
        order = sorted(self.places, key=lambda seat: (bearings[seat] - first) % 360)
        board, *zones = (as_zone(np.clip(zone, 0, 1)) for zone in (self.board, *(self.places[n].zone for n in order)))
        return Layout(board, tuple(map(SeatZone, map(self.label, order), zones)))

    def moved(self, matrix: Array) -> "Seating":
        """After the camera has moved. What has left the picture is forgotten."""

        def through(zone: Polygon | None) -> Polygon | None:
            shifted = as_zone(np.array(zone) @ matrix[:2, :2].T + matrix[:2, 2]) if zone else None
            return shifted if shifted and all(0 < part < 1 for part in middle_of(shifted)) else None

        places = {seat: replace(p, zone=zone) for seat, p in self.places.items() if (zone := through(p.zone))}
        return replace(self, places=places, board=through(self.board))
