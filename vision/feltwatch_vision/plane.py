"""The table's plane: the homography between the camera's picture and the table as it would look from above."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from feltwatch_vision.types import Array, Box, Picture

_LEAST_DEPTH = 0.02  # the least depth: points beyond the horizon are put this far off, not behind the camera
_ALIASED = 1.6  # camera pixels per flat pixel, above which a warp would alias
_MARGIN = 16  # pixels of margin around the part that is halved, which the warp also samples


def _transform(matrix: Array, points: Array) -> Array:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], _LEAST_DEPTH))


def _shift(x: float, y: float) -> Array:
    return np.array([(1, 0, x), (0, 1, y), (0, 0, 1)])


def box_corners(box: Sequence[float]) -> Array:
    left, top, right, bottom = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def box_around(points: Array, within: Box | None = None) -> Box:
    ends = np.array([np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))])
    left, top, right, bottom = (ends.clip(within[:2], within[2:]) if within else ends).astype(int).ravel().tolist()
    return left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Plane:
    """A map between the camera's picture and the table seen from above, whose pixels are called flat.

    `matrix` takes the picture's pixels to flat ones. A plane that was fitted to cards also has the `span` of their
    indices, and the `extent` of the table that is near enough to be read.
    """

    matrix: Array
    extent: Box | None = None
    span: float | None = None

    @cached_property
    def inverse(self) -> Array:
        return np.linalg.inv(self.matrix)

    def flat(self, pixels: Array) -> Array:
        """Where pixels of the picture lie on the flat table."""
        return pixels if self is OVERHEAD else _transform(self.matrix, pixels)

    def pictured(self, points: Array) -> Array:
        """Where flat points lie in the picture."""
        return points if self is OVERHEAD else _transform(self.inverse, points)

    def view_at(self, points: Array) -> Array:
        """The 2 x 2 Jacobian of `pictured` at each flat point."""
        depth = np.maximum(points @ self.inverse[2, :2] + self.inverse[2, 2], _LEAST_DEPTH)
        slide = self.pictured(points)[..., None] * self.inverse[2, :2]
        return np.asarray((self.inverse[:2, :2] - slide) / depth[..., None, None])

    def pixels_at(self, points: Array) -> Array:
        """Camera pixels per flat pixel at each flat point: in the direction with the most, and with the fewest."""
        if self is OVERHEAD:
            return np.ones(points.shape)
        return np.linalg.svd(self.view_at(points), compute_uv=False)

    def flat_box(self, box: Box) -> Box:
        return box_around(self.flat(box_corners(box)), self.extent)

    def flatten(self, picture: Picture, box: Box, border: int = cv2.BORDER_REPLICATE) -> Picture:
        """The picture warped to show one box of the flat table."""
        left, top, right, bottom = box
        if self is OVERHEAD:
            return picture[top:bottom, left:right]
        matrix = self.inverse @ _shift(left, top)
        long, short = self.pixels_at(box_corners(box).mean(axis=0))
        # A warp does not average as it shrinks, so the picture is halved before it, or the result after.
        if short > _ALIASED:  # only the part that is wanted
            bounds = (0, 0, picture.shape[1], picture.shape[0])
            x, y, end_x, end_y = box_around(self.pictured(box_corners(box)), bounds)
            x, y = (max(0, start - _MARGIN) // _MARGIN * _MARGIN for start in (x, y))
            picture, matrix = picture[y : end_y + 2 * _MARGIN, x : end_x + 2 * _MARGIN], _shift(-x, -y) @ matrix
        while short > _ALIASED and min(picture.shape[:2]) > 1:
            picture, long, short = cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA), long / 2, short / 2
            matrix = np.array([(0.5, 0, -0.25), (0, 0.5, -0.25), (0, 0, 1)]) @ matrix
        size = (right - left, bottom - top)
        if long < _ALIASED:
            return cv2.warpPerspective(picture, matrix, size, None, cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, border)
        matrix = matrix @ np.array([(0.5, 0, -0.25), (0, 0.5, -0.25), (0, 0, 1)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        twice = cv2.warpPerspective(picture, matrix, (2 * size[0], 2 * size[1]), None, flags, border)
        return cv2.resize(twice, size, interpolation=cv2.INTER_AREA)


OVERHEAD = Plane(np.eye(3))  # a picture that needs no flattening
