"""Furnishes a simulated room, and seats people in it."""

from dataclasses import replace

import numpy as np

from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.furniture import Table
from feltwatch_vision.simulation.things import drink
from feltwatch_vision.types import Point

_MARGIN = (3.0, 2.4)  # card widths by which the table is longer and wider than the part that cards lie on


def seat_people(film: Film, layout: Layout, table: Table, seed: int, margin: Point = _MARGIN) -> None:
    """Gives the film that table, at the size that it needs, with someone behind each seat's zone and a drink or two."""
    length, width = np.array(film.size) / film.card_width + margin
    film.table = replace(table, size=(length, width), roundness=min(table.roundness, 0.7))
    rng = np.random.default_rng(seed)
    for number, zone in enumerate(layout.in_pixels(*film.size)[1:], 1):
        chair = film.seat(number, tuple(zone.mean(axis=0)))
        if number % 2:
            edge = film.table.edge_toward(chair.place + 4.5 * np.array([-chair.forward[1], chair.forward[0]]))
            film.fixtures.append(drink(rng, edge[0] + 0.6 * edge[1]))
