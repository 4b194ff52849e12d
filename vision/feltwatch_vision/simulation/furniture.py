"""The empty room: a floor, and a table with its cloth, its betting line and its rail."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.simulation.view import View
from feltwatch_vision.types import Array, Colour, Picture

_FLOOR = -12.0  # card widths: a table is 75 cm high
_FLOOR_TILE = 24.0  # card widths across the floor's picture
_THICKNESS = 0.7  # card widths, of the table top
_RAIL_HEIGHT = 0.35  # card widths


@dataclass(frozen=True, eq=False)
class Table:
    """A rectangle whose corners are rounded, as far as an oval or a circle. Lengths are in card widths.

    `cloth` repeats every `cloth_size`. The `rail` is outside `size`, and each of the `lines` is printed on the cloth:
    how far inside the edge, how thick, and in what colour.
    """

    size: tuple[float, float]
    cloth: Picture
    floor: Picture
    roundness: float = 0
    cloth_size: float = 6
    rail: float = 0
    rail_colour: Colour = (30, 28, 28)
    lines: tuple[tuple[float, float, Colour], ...] = ()

    def beyond_the_edge(self, x: Array, y: Array) -> Array:
        """How far each place is outside the cloth. Inside, it is negative."""
        (length, width), radius = map(float, self.size), float(self.roundness * min(self.size) / 2)
        across, down = np.abs(x) - (length / 2 - radius), np.abs(y) - (width / 2 - radius)
        corner = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
        return np.asarray(corner + np.minimum(np.maximum(across, down), 0) - radius)

    def edge_toward(self, place: Array) -> tuple[Array, Array]:
        """The point of the cloth's edge that lies past a place, seen from the middle, and the way in from there."""
        steps = np.linspace(0, math.hypot(*self.size) / 2, 200)[:, None] * place / (np.linalg.norm(place) + 1e-9)
        edge = steps[np.abs(self.beyond_the_edge(*steps.T)).argmin()]
        inward = self.beyond_the_edge(*(edge - np.eye(2)).T) - self.beyond_the_edge(*(edge + np.eye(2)).T)
        return edge, np.asarray(inward / np.linalg.norm(inward))


def _tiled(tile: Picture, tile_size: float, x: Array, y: Array, pixels: float) -> Picture:
    """`pixels` to a card width is how finely it is seen."""
    side = max(2, min(len(tile), round(tile_size * pixels)))
    tile, texels = cv2.resize(tile, (side, side), interpolation=cv2.INTER_AREA), side / float(tile_size)
    repeats = (along * (texels / 2 / side) for along in (x, y))
    columns, rows = (np.abs(count - np.rint(count)) * (2 * side) for count in repeats)  # mirrored, so no seam shows
    return cv2.remap(tile, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def _within(distance: Array, limit: float) -> Array:
    """The share of each pixel in which the distance is under the limit."""
    slope = cv2.magnitude(cv2.Sobel(distance, -1, 1, 0), cv2.Sobel(distance, -1, 0, 1)) / 8
    return np.asarray(((float(limit) - distance) / (slope + 1e-4) + 0.5).clip(0, 1))


def _over(behind: Picture, paint: Picture | Colour | Array, share: Array) -> Picture:
    colours = np.asarray(paint, np.uint8)
    return cv2.blendLinear(np.ascontiguousarray(np.broadcast_to(colours, behind.shape)), behind, share, 1 - share)


def empty_room(table: Table, view: View) -> Picture:
    x, y = view.on_level(0)
    middle = (len(x) // 2, x.shape[1] // 2)
    pixels, beyond = float(view.scale(np.array([x[middle], y[middle], 0]))), table.beyond_the_edge(x, y)
    picture = _tiled(table.cloth, table.cloth_size, x, y, pixels)
    for inset, thickness, ink in table.lines:
        picture = _over(picture, ink, _within(beyond, thickness - inset) - _within(beyond, -inset))
    if beyond.max() < 0:
        return picture
    around = _tiled(table.floor, _FLOOR_TILE, *view.on_level(_FLOOR), pixels / 3)
    side = np.array(table.rail_colour if table.rail else cv2.mean(table.cloth)[:3]) * 0.55
    around = _over(around, side, _within(table.beyond_the_edge(*view.on_level(-_THICKNESS)), table.rail))
    picture = _over(around, picture, _within(beyond, 0))
    if table.rail:
        across = table.beyond_the_edge(*view.on_level(_RAIL_HEIGHT)) / float(table.rail)
        padding = np.sqrt(np.maximum(1 - (2 * across - 1) ** 2, 0))[..., None]
        leather = np.array(table.rail_colour, np.float32) * (0.45 + 0.55 * padding) + 22 * padding**24
        picture = _over(picture, side, _within(beyond, table.rail) - _within(beyond, 0))
        picture = _over(picture, leather.clip(0, 255), _within(across, 1) - _within(across, 0))
    return picture
