"""The three solids that a room is built of, and how each looks to a camera."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from feltwatch_vision.simulation.view import View
from feltwatch_vision.types import Array, Box, Mask, Picture

_RING = np.array([(math.cos(turn), math.sin(turn), 0) for turn in np.linspace(0, math.tau, 10, endpoint=False)])
_UP = np.array([0.0, 0.0, 1.0])
_SHARP_RADIUS = 24  # pixels; a thicker limb is drawn small and enlarged, which also puts it a little out of focus


@dataclass(frozen=True, eq=False)
class Light:
    """A lamp. `toward` is a unit vector to it, and `ambient` the share of the light that comes from everywhere else.

    A shadow's edge widens by `softness` for each card width between the table and what casts it.
    """

    toward: Array
    ambient: float = 0.55
    softness: float = 0.2

    def falling_on(self, cosines: Array) -> Array:
        """The brightness of surfaces at those angles to the lamp, where the table's is 1."""
        lamp = 1 - self.ambient
        on_the_table = self.ambient + lamp * float(self.toward[2])
        return np.asarray((self.ambient + lamp * np.maximum(cosines, 0)) / on_the_table)


@dataclass(frozen=True, eq=False)
class Patch:
    """A solid as it is drawn in a box of the picture: the background is multiplied by `clear`, and `paint` is added."""

    box: Box
    paint: Picture
    clear: Picture

    @classmethod
    def of(cls, box: Box, colours: Picture, opacity: Mask, shade: Mask | None = None) -> "Patch":
        clear = ~opacity if shade is None else cv2.multiply(~opacity, ~shade, scale=1 / 255)
        paint = cv2.multiply(colours, cv2.cvtColor(opacity, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        return cls(box, paint, cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR))


def box_in(view: View, pixels: Array, margin: float) -> Box | None:
    """The part of the picture around those pixels, if there is any."""
    (left, top), (right, bottom) = (pixels.min(axis=0) - margin).tolist(), (pixels.max(axis=0) + margin + 1).tolist()
    box = max(0, int(left)), max(0, int(top)), min(view.size[0], int(right)), min(view.size[1], int(bottom))
    return box if box[2] > box[0] and box[3] > box[1] else None


def _grid(box: Box, step: float, origin: Array) -> tuple[Array, Array]:
    """The columns and rows of samples about `step` pixels apart, measured from `origin`."""
    axes = []
    for start, end, at in zip(box[:2], box[2:], origin.tolist(), strict=True):
        count = math.ceil((end - start) / step)
        axes.append(start - 0.5 + (np.arange(count, dtype=np.float32) + 0.5) * ((end - start) / count) - at)
    return axes[0][None], axes[1][:, None]


def _size(box: Box) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


def _lit(colours: Picture, brightness: Array) -> Picture:
    return cv2.multiply(colours, cv2.cvtColor(brightness.astype(np.float32), cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


@dataclass(frozen=True, eq=False)
class Panel:
    """A flat picture, such as a card. Its `corners` run clockwise from its top left, and it is seen only from in front.

    `contact` is the darkness of the thin shadow around it. A glossy one has a `sheen`: white light at each corner.
    """

    corners: Array
    picture: Picture
    outline: Mask | None = None
    contact: float = 0
    sheen: Array | None = None

    @property
    def hull(self) -> Array:
        return self.corners

    @cached_property
    def anchor(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    def patch(self, view: View, light: Light) -> Patch | None:
        pixels = view.project(self.corners)
        (a, b, c), (d, e, f) = (self.corners[[1, 3]] - self.corners[0]).tolist()
        normal = np.array([b * f - c * e, c * d - a * f, a * e - b * d])
        box = box_in(view, pixels, 4)
        if box is None or normal @ (view.eye - self.anchor) <= 0 or view.depth(self.corners).min() < 1:
            return None
        # A warp does not average as it shrinks, so the picture is first brought to the size at which it is seen.
        edges = np.linalg.norm(pixels - pixels[[1, 2, 3, 0]], axis=1).reshape(2, 2).max(axis=0)
        wide, tall = np.minimum(np.ceil(1.3 * edges + 1), self.picture.shape[1::-1]).astype(int).tolist()
        picture = cv2.resize(self.picture, (wide, tall), interpolation=cv2.INTER_AREA)
        outline = np.full((tall, wide), 255, np.uint8)
        if self.outline is not None:
            outline = cv2.resize(self.outline, (wide, tall), interpolation=cv2.INTER_AREA)
        brightness = float(light.falling_on(normal @ light.toward / np.linalg.norm(normal)))
        picture = cv2.convertScaleAbs(picture, alpha=brightness)
        if self.sheen is not None:
            picture = ~_lit(cv2.bitwise_not(picture), 1 - cv2.resize(self.sheen, (wide, tall)))
        flat = np.array([(0, 0), (wide, 0), (wide, tall), (0, tall)], np.float32) - 0.5
        matrix = cv2.getPerspectiveTransform(flat, (pixels - box[:2]).astype(np.float32))
        colours = cv2.warpPerspective(picture, matrix, _size(box), borderMode=cv2.BORDER_REPLICATE)
        opacity, spread = cv2.warpPerspective(outline, matrix, _size(box)), 3 + 2 * int(edges[0] > 60)
        shade = cv2.convertScaleAbs(cv2.blur(opacity, (spread, spread)), alpha=self.contact) if self.contact else None
        return Patch.of(box, colours, opacity, shade)


@dataclass(frozen=True, eq=False)
class Cylinder:
    """An upright cylinder, such as a stack of chips or a glass. `side` is its wall unrolled, and `top` is square."""

    foot: Array
    radius: float
    height: float
    side: Picture
    top: Picture
    turn: float = 0  # radians
    opacity: float = 1

    @property
    def hull(self) -> Array:
        ring = self.foot + self.radius * _RING
        return np.vstack([ring, ring + self.height * _UP])

    @cached_property
    def anchor(self) -> Array:
        """The point that it is sorted by. It is near the table, so that a whole stack is drawn before a nearer one."""
        return np.asarray(self.foot * (1, 1, 0.05))

    def patch(self, view: View, light: Light) -> Patch | None:
        lid, (cos, sin) = self.foot + self.height * _UP, self.radius * np.array([np.cos(self.turn), np.sin(self.turn)])
        middle, foot, *spokes = view.project(np.array([lid, self.foot, lid + (cos, sin, 0), lid + (-sin, cos, 0)]))  # noqa: RUF005
        axes = (spokes - middle).T
        reach = np.linalg.norm(axes, axis=1)
        box = box_in(view, np.array([middle - reach, middle + reach, foot - reach, foot + reach]), 2)
        if box is None or view.depth(lid) < 1 or np.linalg.det(axes) < 0.1:
            return None
        # Measured on the lid, in radii, the wall is the lid's rim slid toward the foot.
        (a, b), (c, d) = (to_lid := np.linalg.inv(axes)).tolist()
        down_u, down_v = (to_lid @ (foot - middle)).tolist()
        x, y = _grid(box, 0.5 if reach.max() < 40 else 1, middle)
        u, v, length = a * x + b * y, c * x + d * y, down_u**2 + down_v**2 + 1e-9
        outside, along = u * u + v * v - 1, u * down_u + v * down_v
        room = along * along - length * outside
        slide = (along - np.sqrt(np.maximum(room, 0))) / length
        on_lid, on_wall = outside <= 0, (room > 0) & (slide > 0) & (slide <= 1)
        around = np.arctan2(v - slide * down_v, u - slide * down_u)
        rows, columns = self.side.shape[:2]
        column, row = around * (columns / math.tau), slide.clip(0, 1) * (rows - 1)
        wall = cv2.remap(self.side, column, row, cv2.INTER_LINEAR, None, cv2.BORDER_WRAP)
        lamp_x, lamp_y = light.toward[:2]
        lamp = np.cos(around + (self.turn - math.atan2(lamp_y, lamp_x))) * math.hypot(lamp_x, lamp_y)
        half = (len(self.top) - 1) / 2
        top = cv2.remap(self.top, (u + 1) * half, (v + 1) * half, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        colours = cv2.copyTo(top, on_lid.view(np.uint8), _lit(wall, light.falling_on(lamp + 0.25)))
        opacity = (on_lid | on_wall).view(np.uint8) * np.uint8(255 * self.opacity)
        colours, opacity = (cv2.resize(part, _size(box), interpolation=cv2.INTER_AREA) for part in (colours, opacity))
        return Patch.of(box, colours, opacity, cv2.convertScaleAbs(cv2.blur(opacity, (3, 3)), alpha=0.4))


@dataclass(frozen=True, eq=False)
class Capsule:
    """A rounded rod that may taper, such as a finger or an arm. `tile` repeats every `tile_size` card widths."""

    ends: Array
    radii: tuple[float, float]
    tile: Picture
    tile_size: float = 4

    @property
    def hull(self) -> Array:
        return np.vstack([end + radius * _RING for end, radius in zip(self.ends, self.radii, strict=True)])

    @cached_property
    def anchor(self) -> Array:
        return np.asarray(self.ends.mean(axis=0))

    def patch(self, view: View, light: Light) -> Patch | None:
        pixels, scales = view.project(self.ends), view.scale(self.ends)
        first, last = (scales * self.radii).tolist()
        box = box_in(view, pixels, max(first, last) + 1)
        if box is None or view.depth(self.ends).min() < 1 + max(self.radii):
            return None
        step = min(4, max(1, first // _SHARP_RADIUS))
        x, y = _grid(box, step, pixels[0])
        length = math.dist(*pixels.tolist()) + 1e-3
        cos, sin = ((pixels[1] - pixels[0] + (1e-3, 0)) / length).tolist()
        along, across = x * cos + y * sin, y * cos - x * sin
        nearest = along.clip(0, length)
        radius = first + nearest * ((last - first) / length)
        beyond, aside = (along - nearest) / radius, across / radius
        out = cv2.magnitude(beyond, aside)
        opacity = ((1 - out) * radius * (255 / step) + 128).clip(0, 255).astype(np.uint8)
        if not opacity.any():
            return None
        facing, (right, down, ahead) = np.sqrt(np.maximum(1 - out * out, 0)), (view.rotation @ light.toward).tolist()
        lamp = beyond * (cos * right + sin * down) + aside * (cos * down - sin * right) - facing * ahead
        texels = len(self.tile) / self.tile_size
        around = aside * (1.3 - 0.3 * facing) * (self.radii[0] * texels)
        colours = cv2.remap(self.tile, around, along * (texels / float(scales.mean())), 1, None, cv2.BORDER_WRAP)
        colours = _lit(colours, light.falling_on(lamp) * (0.8 + 0.2 * facing))
        return Patch.of(box, *(cv2.resize(part, _size(box)) for part in (colours, opacity)))


Solid = Panel | Cylinder | Capsule
