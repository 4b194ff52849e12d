"""Cuts a picture into the tiles that a network is run on, and packs small ones together so that it is run once."""

from collections.abc import Iterable, Sequence
from math import sqrt

import cv2
import numpy as np

from feltwatch_vision.types import Array, Box, Picture

_MOST_PIXELS = 250_000  # in one run, whose memory is kept for the next
_WORTH_SHARING = 100_000  # pixels, from which a picture is split between two threads
_OVERLAP = 32  # pixels past a cut, so that an index on it is whole on one side


def padded(box: Sequence[float], margin: float, size: tuple[int, int]) -> Box:
    left, top, right, bottom = (round(edge + side * margin) for edge, side in zip(box, (-1, -1, 1, 1), strict=True))
    return max(0, left), max(0, top), min(size[0], right), min(size[1], bottom)


def overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def union_of(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def merged(boxes: Iterable[Box], may_overlap: bool = False) -> list[Box]:
    """Tiles that hold all the boxes. If they `may_overlap`, two are made one only where that saves pixels."""

    def belong_together(tile: Box, box: Box) -> bool:
        return overlap(tile, box) and not (may_overlap and _area(union_of([tile, box])) > _area(tile) + _area(box))

    tiles: list[Box] = []
    for box in (box for box in boxes if box[2] > box[0] and box[3] > box[1]):
        while other := next((tile for tile in tiles if belong_together(tile, box)), None):
            tiles.remove(other)
            box = union_of([box, other])
        tiles.append(box)
    return tiles


def split(box: Box, to_share: bool = False) -> list[Box]:
    """Splits a box into tiles that are small enough for one run, and into two at least if threads are `to_share` it."""
    left, top, right, bottom = box
    if _area(box) <= (_WORTH_SHARING if to_share else _MOST_PIXELS):
        return [box]
    x, y = (left + right) // 2, (top + bottom) // 2
    if right - left > bottom - top:
        return split((left, top, x + _OVERLAP, bottom)) + split((x - _OVERLAP, top, right, bottom))
    return split((left, top, right, y + _OVERLAP)) + split((left, y - _OVERLAP, right, bottom))


def _on_shelves(sizes: Sequence[tuple[int, int]], width: int) -> list[Box]:
    """Shelf packing: each tile goes as high as it can to the right of the last, or else starts again at the left."""
    places, x = dict[int, Box](), 0
    for n in sorted(range(len(sizes)), key=lambda n: -sizes[n][1]):
        wide, tall = sizes[n]
        x = x if x + wide <= width else 0
        y = max((box[3] for box in places.values() if box[0] < x + wide and x < box[2]), default=0)
        places[n], x = (x, y, x + wide, y + tall), x + wide
    return [places[n] for n in range(len(sizes))]


def packed(tiles: Sequence[Picture]) -> tuple[Picture, list[Box]]:
    """One picture that holds the tiles, and where each lies in it. Gaps have the colour of a tile's edge."""
    if len(tiles) == 1:
        return tiles[0], [(0, 0, tiles[0].shape[1], tiles[0].shape[0])]
    sizes = [(tile.shape[1], tile.shape[0]) for tile in tiles]
    widest, side = max(wide for wide, _ in sizes), sqrt(sum(wide * tall for wide, tall in sizes))
    tries = (_on_shelves(sizes, max(widest, round(share * side))) for share in (0, 1.2, 2, 8))
    places = min(tries, key=lambda boxes: max(box[2] for box in boxes) * max(box[3] for box in boxes))
    sheet = np.empty((max(box[3] for box in places), max(box[2] for box in places), 3), np.uint8)
    cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], cv2.mean(tiles[0][:1]), -1)
    for tile, (left, top, right, bottom) in zip(tiles, places, strict=True):
        sheet[top:bottom, left:right] = tile
    return sheet, places


def outside_by(points: Array, boxes: Sequence[Box]) -> Array:
    """How far each point lies outside each box. It is negative inside."""
    corners = np.array(boxes)
    return np.asarray(np.maximum(corners[:, :2] - points[:, None], points[:, None] - corners[:, 2:]).max(axis=2))


def nearest(points: Array, boxes: Sequence[Box]) -> Array:
    """For each point, the number of the box that it lies deepest in, or nearest to."""
    return np.asarray(outside_by(points, boxes).argmin(axis=1))
