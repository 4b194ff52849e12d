"""Proposes zones for set-up: around the cards on the table if they show where play happens, else evenly."""

import math
from collections.abc import Sequence

import numpy as np

from feltwatch_engine.errors import InputError
from feltwatch_vision.layout.arrangement import WITHIN_A_HAND, clusters, in_reading_order
from feltwatch_vision.layout.rows import LONGEST_ROW, lone_rows
from feltwatch_vision.layout.zones import MOST_ZONES, Layout, Polygon, SeatZone
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array

# Seat centres on a 3 x 3 grid (4 x 3 for nine), clockwise from the bottom left.
_RINGS: dict[int, list[tuple[float, int]]] = {
    2: [(1, 2), (1, 0)],
    3: [(0, 2), (1, 0), (2, 2)],
    4: [(0, 2), (0, 0), (2, 0), (2, 2)],
    5: [(0, 2), (0, 0), (1, 0), (2, 0), (2, 2)],
    6: [(0, 2), (0, 0), (1, 0), (2, 0), (2, 2), (1, 2)],
    7: [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
    8: [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2)],
    9: [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (1.5, 2)],
}


def _box(low: Sequence[float] | Array, high: Sequence[float] | Array) -> Polygon:
    left, top, right, bottom = (round(min(1.0, max(0.0, float(n))), 4) for n in (low[0], low[1], high[0], high[1]))
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _named(board: Polygon, zones: list[Polygon]) -> Layout:
    return Layout(board, tuple(SeatZone(f"Seat {number}", zone) for number, zone in enumerate(zones, 1)))


def even_layout(seats: int) -> Layout:
    if seats not in _RINGS:
        raise InputError(f"a table has 2 to {MOST_ZONES} seats, not {seats}")
    columns = 4 if seats == 9 else 3
    zones = []
    for column, row in _RINGS[seats]:
        left, right = column / columns + 0.01, (column + 1) / columns - 0.01
        if row == 1:  # beside the board, where there is less room
            left, right = (0.01, 0.25) if column == 0 else (0.75, 0.99)
        zones.append(_box((left, row / 3 + 0.012), (right, (row + 1) / 3 - 0.012)))
    return _named(_box((0.27, 0.36), (0.73, 0.64)), zones)


def propose_layout(seats: int, cards: Sequence[SeenCard], size: tuple[int, int]) -> Layout:
    even, sure = even_layout(seats), [card for card in cards if card.sure]

    def middle(group: Sequence[SeenCard]) -> Array:
        return np.asarray(np.mean([card.pictured for card in group], axis=0) / size)

    def around(group: Sequence[SeenCard], along: float, across: float) -> Polygon:
        """A rectangle on the table, square to the board. The margins are in spans."""
        centres, reach = np.array([card.centre for card in group]) @ axes.T, np.array([along, across]) * group[0].span
        (left, top), (right, bottom) = centres.min(axis=0) - reach, centres.max(axis=0) + reach
        corners = group[0].plane.pictured(np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) @ axes)
        return tuple((x, y) for x, y in (corners / size).clip(0, 1).round(4).tolist())

    row = min(lone_rows(sure), key=lambda group: float(np.linalg.norm(middle(group) - 0.5)), default=None)
    if row is None or np.abs(middle(row) - 0.5).max() > 0.25:
        return even
    first, *_, last = in_reading_order(row)
    x, y = (last.centre - first.centre) / np.linalg.norm(last.centre - first.centre)
    axes = np.array([(x, y), (-y, x)])
    board = around(row, 7 + 8 * (LONGEST_ROW - len(row)), 7.5)  # with room for the streets to come, at either end
    rest = [card for card in sure if card not in row]
    near, apart = (
        [hand for hand in found if len(hand) >= 2] for found in (clusters(rest), clusters(rest, WITHIN_A_HAND))
    )
    hands = near if len(near) == seats else apart
    if len(hands) != seats:
        return Layout(board, even.seats)
    hands.sort(key=lambda hand: (math.atan2(*(middle(hand) - middle(row))[::-1]) - 0.45 * math.pi) % math.tau)
    return _named(board, [around(hand, 10, 8) for hand in hands])
