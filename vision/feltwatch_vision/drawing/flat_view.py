"""The flattened table as a picture for people, on the Camera page and on a stream."""

import math
from collections.abc import Mapping

import cv2
import numpy as np

from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.plane import OVERHEAD, Plane, box_corners
from feltwatch_vision.quality import LEAST_HEIGHT, index_heights
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Array, Picture

FLAT_SIZE = np.array([1280, 720])  # pixels, in the shape of a stream
_MARGIN = 1.12  # the picture over what it frames, so that no zone touches the edge
_AROUND_CARDS = 18  # spans shown around the cards while there are no zones: room for a hand
_TOO_FAR = (60, 60, 215)  # BGR of the stripes


def _levelling(board: Array) -> Array:
    """The smallest turn that lays the board's long side level."""
    corners = cv2.boxPoints(cv2.minAreaRect(board.astype(np.float32)))
    x, y = max(np.diff(corners, axis=0), key=lambda side: float(side @ side)).tolist()
    length = math.copysign(math.hypot(x, y), x)
    return np.array([(x / length, y / length), (-y / length, x / length)])


def framing(scan: Scan, zones: Mapping[int, Array]) -> Plane:
    """The map from the camera's picture to a view from above that fits the zones, or the cards if there are none."""
    plane, turn = scan.plane, np.eye(2)
    if plane.extent is None or not scan.plane_is_known:
        return OVERHEAD
    points = box_corners(plane.extent)
    if BOARD_ZONE in zones:
        points = plane.flat(np.vstack([*zones.values()])).clip(plane.extent[:2], plane.extent[2:])
        turn = _levelling(plane.flat(zones[BOARD_ZONE]))
    elif scan.cards:
        points = np.vstack([card.centre + np.outer((-1, 1), (1, 1)) * _AROUND_CARDS * card.span for card in scan.cards])
    turned = points @ turn.T
    scale = float((FLAT_SIZE / np.maximum(np.ptp(turned, axis=0), 1)).min()) / _MARGIN
    shift = FLAT_SIZE / 2 - scale * (turned.min(axis=0) + turned.max(axis=0)) / 2
    return Plane(np.vstack([np.column_stack([scale * turn, shift]), (0, 0, 1)]) @ plane.matrix)


def flat_view(picture: Picture, frame: Plane) -> Picture:
    if frame is OVERHEAD:
        return picture
    return frame.flatten(picture, (0, 0, int(FLAT_SIZE[0]), int(FLAT_SIZE[1])), cv2.BORDER_CONSTANT)


def marked_flat_view(picture: Picture, scan: Scan, zones: Mapping[int, Array]) -> Picture:
    """The flat view, with stripes over whatever is too far to read."""
    frame = framing(scan, zones)
    drawn = flat_view(picture, frame).copy()
    height, width = drawn.shape[:2]
    if scan.cards:
        grid = np.stack(np.meshgrid(np.linspace(0, width, 64), np.linspace(0, height, 36)), axis=-1)
        heights = index_heights(scan.cards, frame.pictured(grid)).astype(np.float32)
        far = (cv2.resize(heights, (width, height)) < LEAST_HEIGHT) & drawn.any(axis=2)
        far &= np.add.outer(np.arange(height), np.arange(width)) % 24 < 9
        drawn[far] = drawn[far] // 2 + np.array(_TOO_FAR, np.uint8) // 2
    return drawn
