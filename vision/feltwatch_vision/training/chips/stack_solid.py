"""Draws a stack chip by chip, as a camera close to it sees it: uneven, shaded, and in perspective."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.simulation.solids import Cylinder, Light, Patch, box_in
from feltwatch_vision.simulation.view import View
from feltwatch_vision.training.chips.designs import ANGLES, EDGE_ROWS, FACE_ROWS
from feltwatch_vision.types import Array

_SAMPLES = 2  # across each pixel


@dataclass(frozen=True)
class Finish:
    """How the light of one scene falls on its chips. All are shares, of full brightness."""

    side: float  # what reaches an edge, beside a face
    foot: float  # what an edge loses just above the table
    sheen: float  # white light on a face
    gloss: float  # the highlight on an edge
    contact: float  # the shadow around the stack
    contact_width: float  # of that shadow, in diameters


@dataclass(frozen=True, eq=False, kw_only=True)
class UnevenStack(Cylinder):
    """`side` is a set's unrolled pictures. From the bottom up, `chips` has each chip's x, y, turn and picture."""

    chips: Array
    finish: Finish

    def centres(self) -> Array:
        """The middle of each chip's top face, in the room."""
        heights = self.foot[2] + self.height / len(self.chips) * np.arange(1, len(self.chips) + 1)
        return np.column_stack([self.chips[:, :2], heights])

    def _trace(self, view: View, box: tuple[int, int, int, int]) -> tuple[Array, Array, Array]:
        """For each sample in the box: the chip that its ray meets or -1, the row of its picture, and the angle."""
        x, y = (
            (np.arange((box[n + 2] - box[n]) * _SAMPLES, dtype=np.float32) + 0.5) / _SAMPLES + (box[n] - 0.5 - at)
            for n, at in enumerate(map(float, view.centre))
        )
        focal = float(view.focal_length)
        right, near, up = (a * x + b * y[:, None] + c * focal for a, b, c in view.rotation.T.tolist())
        fall = np.maximum(-up, 0.003 * focal) * float(self.radius)
        right, near, thickness = right / fall, near / fall, float(self.height / len(self.chips))
        steepness = (right * right + near * near) * thickness + 1e-9
        met, rows, hit_u, hit_v = np.full(fall.shape, -1, np.int16), *np.zeros((3, *fall.shape), np.float32)
        centres = self.centres()
        corners = centres[:, None] + np.array([(1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0)]) * self.radius
        levels = (view.project(np.hstack([corners, corners - (0, 0, thickness)]))[..., 1] - box[1]) * _SAMPLES
        for number, (eye_x, eye_y, drop) in enumerate((view.eye - centres).tolist()):
            band = slice(max(0, int(levels[number].min())), max(0, int(levels[number].max()) + 2))
            across, along = right[band], near[band]
            u, v = across * drop + eye_x / float(self.radius), along * drop + eye_y / float(self.radius)
            squared, toward = u * u + v * v, u * across + v * along
            room = toward * toward - steepness[band] / thickness * (squared - 1)
            down = (-toward - np.sqrt(np.maximum(room, 0))) / steepness[band]  # in thicknesses
            on_face = squared <= 1
            is_met = on_face | ((room > 0) & (down > 0) & (down <= 1))
            down = np.maximum(down, 0)
            row = np.where(on_face, np.sqrt(squared) * (FACE_ROWS - 1), FACE_ROWS + down * (EDGE_ROWS - 1))
            down *= thickness
            for whole, part in ((met, number), (rows, row), (hit_u, u + down * across), (hit_v, v + down * along)):
                np.copyto(whole[band], part, where=is_met)
        return met, rows, cv2.phase(hit_u, hit_v)

    def patch(self, view: View, light: Light) -> Patch | None:
        finish, diameter = self.finish, 2 * self.radius * float(view.scale(self.foot))
        margin = diameter * (
            0.12 + 2 * finish.contact_width + np.ptp(self.chips[:, :2], axis=0).max() / self.radius / 2
        )
        if (box := box_in(view, view.project(self.hull), margin)) is None or view.depth(self.hull).min() < 0.5:
            return None
        met, rows, around = self._trace(view, box)
        turns, firsts = self.chips[:, 2].astype(np.float32), (self.chips[:, 3] * (FACE_ROWS + EDGE_ROWS)).astype("f")
        columns = (around + turns[met]) * (ANGLES / math.tau)
        colours = cv2.remap(self.side, columns, rows + firsts[met], cv2.INTER_LINEAR, None, cv2.BORDER_WRAP)
        lamp_x, lamp_y = light.toward[:2].tolist()
        facing, on_edge = np.cos(around - math.atan2(lamp_y, lamp_x)), rows >= FACE_ROWS
        above = (met + 1).astype(np.float32) - (rows - FACE_ROWS) / EDGE_ROWS
        edge = light.falling_on(facing * math.hypot(lamp_x, lamp_y) + 0.25) * finish.side
        edge *= 1 - finish.foot * np.exp(-0.4 * above)
        is_top = met == len(self.chips) - 1
        brightness = np.where(on_edge, edge, np.where(is_top, np.float32(1), np.float32(0.85)))
        glint = np.exp(25 * (np.cos(around - float(self.turn)) - 1)) * finish.gloss
        white = np.where(on_edge, glint, finish.sheen * (1 + facing * rows * (0.5 / FACE_ROWS)))
        gain, lift = (cv2.cvtColor(part, cv2.COLOR_GRAY2BGR) for part in (brightness * (1 - white), 255 * white))
        covered, size = (met >= 0).view(np.uint8), (box[2] - box[0], box[3] - box[1])
        lit = cv2.copyTo(cv2.convertScaleAbs(colours * gain + lift), covered)
        paint, opacity = (cv2.resize(part, size, interpolation=cv2.INTER_AREA) for part in (lit, covered * 255))
        spread, lowest = max(0.5, finish.contact_width * diameter), np.zeros_like(opacity)
        ring = view.project(self.hull[: len(self.hull) // 2]) - box[:2]
        cv2.fillConvexPoly(lowest, np.round(ring * 16).astype(np.int32), 255, cv2.LINE_AA, 4)
        shade = cv2.convertScaleAbs(cv2.GaussianBlur(lowest, (0, 0), spread), alpha=1.6 * finish.contact)
        clear = cv2.multiply(cv2.bitwise_not(opacity), cv2.bitwise_not(shade), scale=1 / 255)
        return Patch(box, paint, cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR))
