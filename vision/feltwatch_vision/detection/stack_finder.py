"""The stack finder: a network that points to the top of each stack of chips, and to its foot."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection.network import shipped
from feltwatch_vision.detection.tiles import nearest, packed
from feltwatch_vision.types import Array, Box

BEST_DIAMETER = 20.0  # pixels across a chip; the network was trained on 12 to 48
CLOSE_DIAMETER = 40.0  # pixels across a chip, at which it tells overlapping chips apart, but takes four times as long
FINDER_STRIDE = 4  # pixels to each of its cells
USUAL_DIAMETER = 24.0  # pixels, against which it gives a diameter
_SIDES = 16  # pixels; it needs sides that are multiples of this
_LEAST_HEAT = -1.4  # as log odds, which is a fifth. It is low, since the counter decides
_MOST_FOUND = 150  # in one picture, which is a whole table's chips twice over


class Candidate(NamedTuple):
    """Where a stack seems to be, in the picture's pixels: the middles of its top and its foot, and its diameter."""

    top: complex
    foot: complex
    diameter: float
    pitch: complex = 0  # the step from one chip to the next below, in diameters, if that is known


def peaks(cells: Array) -> tuple[Array, Array, Array]:
    """The tops, diameters and leans in the network's output, hottest first. A lean is top to foot, in diameters."""
    heat = cells[0]
    rows, columns = np.nonzero((heat >= _LEAST_HEAT) & (heat >= cv2.dilate(heat, None)))  # type: ignore[call-overload]
    order = np.argsort(-heat[rows, columns])[:_MOST_FOUND]
    rows, columns = rows[order], columns[order]
    _, x, y, size, lean_x, lean_y = cells[:, rows, columns].astype(float)
    tops = np.column_stack([columns + x + 0.5, rows + y + 0.5]) * FINDER_STRIDE - 0.5
    return tops, USUAL_DIAMETER * np.exp(size), np.column_stack([lean_x, lean_y])


def find_stacks(pyramid: Pyramid, scale: float, tiles: Sequence[Box] | None = None) -> list[Candidate]:
    """The candidates in the tiles, or in the whole picture, once that is shrunk by about `scale`."""
    network, sources = shipped("stack_finder"), np.array(tiles or [(0, 0, *pyramid.size)])
    sizes = np.maximum(np.round((sources[:, 2:] - sources[:, :2]) * scale), 1).astype(int)
    shrunk = (pyramid.shrunk(*tile) for tile in zip(sources.tolist(), sizes.tolist(), strict=True))
    margins = (-sizes % _SIDES).tolist()
    sheet, places = packed(
        [cv2.copyMakeBorder(p, 0, y, 0, x, cv2.BORDER_REPLICATE) for p, (x, y) in zip(shrunk, margins, strict=True)]
    )
    ((cells,),) = network.run([sheet], network.input_from)
    tops, diameters, leans = peaks(cells)
    own = nearest(tops, places)
    steps, within = ((sources[:, 2:] - sources[:, :2]) / sizes)[own], tops + 0.5 - np.array(places)[own, :2]
    tops, inside = sources[own, :2] + within * steps - 0.5, (within < sizes[own]).all(axis=1)
    feet = tops + leans * diameters[:, None] * steps
    found = ((tops @ (1, 1j))[inside], (feet @ (1, 1j))[inside], (diameters * steps[:, 0])[inside])
    return [Candidate(*each) for each in zip(*(part.tolist() for part in found), strict=True)]
