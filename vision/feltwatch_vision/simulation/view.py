"""A camera's geometry. Places in the room are (right, near, up), in card widths from the middle of the table top."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from feltwatch_vision.types import Array, Point

_NEAREST = 0.5  # card widths ahead of the lens; anything nearer is taken to be this far


@dataclass(frozen=True, eq=False)
class View:
    """A pinhole camera at `eye`. `rotation` takes the room's axes to the camera's, which are (right, down, ahead).

    The optical axis meets the picture at `centre`, which may be outside a cropped one. `bend` is barrel distortion.
    """

    eye: Array
    rotation: Array
    focal_length: float
    centre: Point
    size: tuple[int, int]
    bend: float = 0

    def _bent(self, squared_radii: Array) -> Array:
        return np.asarray(1 - self.bend * squared_radii / (math.hypot(*self.size) / 2) ** 2)

    def depth(self, points: Array) -> Array:
        return np.asarray((points - self.eye) @ self.rotation[2])

    def project(self, points: Array) -> Array:
        seen = (points - self.eye) @ self.rotation.T
        straight = bent = seen[..., :2] / np.maximum(seen[..., 2:], _NEAREST) * self.focal_length
        for _ in range(12 if self.bend else 0):
            bent = straight * self._bent((bent**2).sum(axis=-1, keepdims=True)).clip(0.5)
        return np.asarray(bent + self.centre)

    def scale(self, points: Array) -> Array:
        """Pixels per card width at each point, at right angles to the line of sight."""
        return np.asarray(self.focal_length / np.maximum(self.depth(points), _NEAREST))

    @cached_property
    def _slopes(self) -> tuple[Array, Array]:
        """How far each pixel's ray goes to the right and to the near side, for each card width that it falls."""
        x, y = (np.arange(side, dtype=np.float32) - float(at) for side, at in zip(self.size, self.centre, strict=True))
        reach = float(self.focal_length) * (self._bent(x**2 + y[:, None] ** 2) if self.bend else 1.0)
        right, near, up = (a * x + b * y[:, None] + c * reach for a, b, c in self.rotation.T.tolist())
        fall = np.maximum(-up, 0.02 * float(self.focal_length))
        return right / fall, near / fall

    def on_level(self, height: float) -> tuple[Array, Array]:
        """Where each pixel's ray comes down to that height, or far away if it never does."""
        (x, y, above), (right, near) = self.eye.tolist(), self._slopes
        return x + right * (above - height), y + near * (above - height)


@dataclass(frozen=True)
class CameraPose:
    """Where the camera is, looking at the table's middle. Angles are in degrees, and `distance` in table lengths."""

    elevation: float = 90  # above the table
    bearing: float = 0  # around it, from the middle of its near side
    roll: float = 0
    distance: float = 1.0
    field: float = 62  # of view, from side to side
    bend: float = 0  # how far the lens pulls the picture's corners in, as a share of their distance from the middle
    size: tuple[int, int] = (1920, 1080)

    @property
    def focal_length(self) -> float:
        return self.size[0] / 2 / math.tan(math.radians(self.field / 2))

    def view(self, table_length: float = 1) -> View:
        turns = ((0, 0, self.roll), (self.elevation - 90, 0, 0), (0, 0, self.bearing))
        roll, pitch, bearing = (cv2.Rodrigues(np.radians(turn))[0] for turn in turns)
        rotation, centre = roll @ pitch @ bearing * (1, 1, -1), (self.size[0] / 2, self.size[1] / 2)
        eye = -self.distance * table_length * rotation[2]
        return View(eye, rotation, self.focal_length, centre, self.size, self.bend)
