"""Paints things over an empty room, from the farthest to the nearest, with their shadows on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.detection.tiles import merged, union_of
from feltwatch_vision.detections import Kind
from feltwatch_vision.simulation.solids import Light, Patch, Solid, box_in
from feltwatch_vision.simulation.view import View
from feltwatch_vision.types import Array, Box, Mask, Picture

_SHADOW_STEP = 3  # pixels to each one that a shadow is drawn with
_HEIGHT_FIRST = 4.0  # card widths of distance that one of height makes up for, when things are put in order
_PRINTED, _LYING, _SHADOWS, _RAISED = range(4)


@dataclass(frozen=True, eq=False)
class Thing:
    """Solids that belong together. `kind` is what a detector should call it, and `colour` names a chip's colour.

    One that is `lying` is flat on the table, over any that were given before it. `smear` is its motion blur, in pixels.
    """

    solids: Sequence[Solid]
    kind: Kind | None = None
    colour: str | None = None
    lying: bool = False
    smear: tuple[int, int] = (0, 0)


_Placed = tuple[tuple[int, float], Patch]  # when it is painted, and what


def _part(array: Array, box: Box, origin: Box = (0, 0, 0, 0)) -> Array:
    return array[box[1] - origin[1] : box[3] - origin[1], box[0] - origin[0] : box[2] - origin[0]]


def _shared(one: Box, other: Box) -> Box | None:
    box = max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
    return box if box[2] > box[0] and box[3] > box[1] else None


def _smeared(patch: Patch, smear: tuple[int, int]) -> Patch:
    (x, y), reach, (left, top, right, bottom) = smear, max(map(abs, smear)), patch.box
    streak = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), (reach - x, reach - y), (reach + x, reach + y), 1)
    paint, opacity = (
        cv2.filter2D(np.pad(part, ((reach,), (reach,), (0,))), -1, streak / streak.sum())
        for part in (patch.paint, ~patch.clear)
    )
    return Patch((left - reach, top - reach, right + reach, bottom + reach), paint, cv2.bitwise_not(opacity))


class Renderer:
    """One camera's pictures of one room. Only what differs from the last picture is drawn again."""

    def __init__(self, view: View, light: Light, empty_room: Picture) -> None:
        self._view, self._light, self._empty = view, light, empty_room
        self._picture, self._whole = empty_room.copy(), (0, 0, *view.size)
        self._patches: dict[Thing, list[_Placed]] = {}

    def _shadow(self, thing: Thing) -> Patch | None:
        view, toward, hulls = self._view, self._light.toward, [solid.hull for solid in thing.solids]
        cast = [view.project(hull - hull[:, 2:].clip(0) * (toward / toward[2])) for hull in hulls]
        middle = np.vstack(hulls).mean(axis=0)
        blur = min(40.0, float((0.03 + self._light.softness * max(middle[2], 0)) * view.scale(middle * (1, 1, 0))))
        if (box := box_in(view, np.vstack(cast), 2 * blur + _SHADOW_STEP)) is None:
            return None
        size = (box[2] - box[0], box[3] - box[1])
        shade: Mask = np.zeros((size[1] // _SHADOW_STEP + 1, size[0] // _SHADOW_STEP + 1), np.uint8)
        for points in cast:
            corners = ((points - box[:2]) / size * shade.shape[::-1] * 16 - 8).clip(-1e6, 1e6).astype(np.int32)
            cv2.fillConvexPoly(shade, cv2.convexHull(corners), 220 * (1 - self._light.ambient), cv2.LINE_8, 4)
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), blur / _SHADOW_STEP + 0.3), size)
        return Patch(box, np.zeros((*shade.shape, 3), np.uint8), cv2.cvtColor(255 - shade, cv2.COLOR_GRAY2BGR))

    def _placed(self, thing: Thing) -> list[_Placed]:
        placed: list[_Placed] = []
        for solid in thing.solids:
            if patch := solid.patch(self._view, self._light):
                x, y, height = solid.anchor.tolist()
                nearness = _HEIGHT_FIRST * height - float(np.hypot(*(self._view.eye[:2] - (x, y))))
                order = (_LYING if thing.kind else _PRINTED, 0.0) if thing.lying else (_RAISED, nearness)
                placed.append((order, _smeared(patch, thing.smear) if any(thing.smear) else patch))
        shadow = None if thing.lying else self._shadow(thing)
        return [*placed, ((_SHADOWS, 0.0), shadow)] if shadow else placed

    def _in_order(self) -> list[tuple[int, int, Patch]]:
        """Each patch in painting order, with its layer and the number of its thing."""
        patches = [(order, n, patch) for n, placed in enumerate(self._patches.values()) for order, patch in placed]
        return [(order[0], n, patch) for order, n, patch in sorted(patches, key=lambda each: each[0])]

    def picture(self, things: Sequence[Thing]) -> Picture:
        """Draws the things. It returns the same array each time, so copy it to keep it."""
        before = self._patches
        self._patches = {thing: before[thing] if thing in before else self._placed(thing) for thing in things}
        kept = [[t for t in one if t in other] for one, other in ((before, self._patches), (self._patches, before))]
        restacked = {new for old, new in zip(*kept, strict=True) if old is not new and new.lying}
        changed = [
            union_of([patch.box for _, patch in placed])
            for thing, placed in (before | self._patches).items()
            if placed and (thing not in before or thing not in self._patches or thing in restacked)
        ]
        stale, patches = merged(changed), self._in_order() if changed else []
        for area in filter(None, (_shared(box, self._whole) for box in stale)):
            _part(self._picture, area)[:] = _part(self._empty, area)
            for _, _, patch in patches:
                if part := _shared(patch.box, area):
                    behind = _part(self._picture, part)
                    cv2.multiply(behind, _part(patch.clear, part, patch.box), behind, 1 / 255)
                    cv2.add(behind, _part(patch.paint, part, patch.box), behind)
        return self._picture

    def in_front(self) -> Array:
        """For each pixel of the last picture, the number of the thing that is seen there, or -1."""
        numbers = np.full(self._picture.shape[:2], -1, np.int16)
        for layer, number, patch in self._in_order():
            if layer != _SHADOWS and (box := _shared(patch.box, self._whole)):
                _part(numbers, box)[_part(patch.clear, box, patch.box)[..., 0] < 110] = number
        return numbers
