"""Finds the outlines of cards, and cuts a card out by its outline."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.types import Array, Mask, Picture

_FOUR_SIDED = 0.93  # the share of its outline that a shape must fill for its sides to be fitted as lines


@dataclass(frozen=True, eq=False)
class Outline:
    """A four-sided shape. `corners` run clockwise from a short side, and the contour covers `fill` of its area."""

    corners: Array
    fill: float

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> tuple[float, float]:
        sides = np.linalg.norm(np.roll(self.corners, -1, axis=0) - self.corners, axis=1)
        return float(sides[::2].mean()), float(sides[1::2].mean())

    @property
    def has_card_proportions(self) -> bool:
        width, length = self.size
        return 1.2 < length / width < 1.7

    def holds(self, point: Array, margin: float = 0) -> bool:
        return cv2.pointPolygonTest(self.corners, (float(point[0]), float(point[1])), True) > -margin

    def cut(self, picture: Picture, size: tuple[int, int]) -> Picture:
        over = max(1, min(8, round(self.size[0] / size[0])))  # a warp does not average as it shrinks
        width, height = size[0] * over, size[1] * over
        upright = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
        matrix = cv2.getPerspectiveTransform(self.corners, upright)
        flat = cv2.warpPerspective(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(flat, size, interpolation=cv2.INTER_AREA)


def paleness(picture: Picture) -> Mask:
    """The darkest of each pixel's three colours, which is high only on something white."""
    blue, green, red = cv2.split(picture)
    return np.asarray(cv2.min(cv2.min(blue, green), red))


def outline_of(contour: Array, scale: float = 1) -> Outline:
    """The four-sided shape that fits most tightly around a contour, whatever its perspective and rounded corners."""
    hull = cv2.convexHull(contour).astype(np.float32)
    box = cv2.boxPoints(cv2.minAreaRect(hull))
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2) if len(hull) > 4 else box
    if len(corners) != 4 or cv2.contourArea(corners) > 0.97 * cv2.contourArea(box):
        corners = box
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    outline = Outline((corners.astype(np.float32) + 0.5) * scale - 0.5, 0.0)
    turn = int(outline.size[0] > outline.size[1])
    fill = cv2.contourArea(contour) / max(cv2.contourArea(np.ascontiguousarray(corners)), 1)
    return Outline(np.ascontiguousarray(np.roll(outline.corners, turn, axis=0)), fill)


def _refined(outline: Outline, edge: Array) -> Outline:
    """Fits each side to the edge's points along it, leaving out the rounded corners."""
    lines = []
    for start, end in zip(outline.corners, np.roll(outline.corners, -1, axis=0), strict=True):
        x, y = (end - start) / np.sum((end - start) ** 2)
        along, across = (edge - start) @ (x, y), (edge - start) @ (-y, x)
        near = edge[(np.abs(along - 0.5) < 0.38) & (np.abs(across) < 0.1)]
        if len(near) < 8:
            return outline
        dx, dy, px, py = cv2.fitLine(near, cv2.DIST_HUBER, 0, 0.01, 0.01).ravel().tolist()
        lines.append((dy, -dx, dx * py - dy * px))
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    if np.abs(crossings[:, 2]).min() < 0.3:
        return outline
    return Outline((crossings[:, :2] / crossings[:, 2:]).astype(np.float32), outline.fill)


def outlines_in(mask: Mask, least_area: float, scale: float = 1, known: Sequence[Array] = ()) -> list[Outline]:
    """The outlines of a mask's shapes.

    The mask is `scale` times smaller than the picture. Shapes cut by its edge or on a `known` point are left out.
    """
    found, points = [], np.array(known).reshape(-1, 2) / scale
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        inside = min(x, y) > 0 and x + width < mask.shape[1] and y + height < mask.shape[0]
        if not inside or cv2.contourArea(contour) * scale**2 < least_area:
            continue
        near = points[((points >= (x, y)) & (points <= (x + width, y + height))).all(axis=1)]
        if not any(cv2.pointPolygonTest(contour, point, False) > 0 for point in near.tolist()):
            outline, edge = outline_of(contour, scale), (contour.reshape(-1, 2).astype(np.float32) + 0.5) * scale - 0.5
            found.append(_refined(outline, edge) if outline.fill > _FOUR_SIDED else outline)
    return found
