"""Feltwatch's own rank letters and suit pips, drawn from a few proportions."""

import cv2
import numpy as np

from feltwatch_vision.letters import DE, TE, UNKNOWN
from feltwatch_vision.types import Array, Mask

# Pen strokes in a unit box. A third number marks a rounded corner.
Stroke = list[tuple[float, ...]]


def _loop(left: float, top: float, right: float, bottom: float) -> Stroke:
    middle = (top + bottom) / 2
    return [(left, middle), (left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1), (left, middle)]


_SIX: Stroke = [(0.8, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1), (1, 0.38, 1), (0.2, 0.38, 1), (0, 0.5)]
_NINE: Stroke = [(0.2, 1), (1, 1, 1), (1, 0, 1), (0, 0, 1), (0, 0.62, 1), (0.8, 0.62, 1), (1, 0.5)]
_STROKES: dict[str, list[Stroke]] = {
    "2": [[(0, 0.24), (0, 0, 1), (1, 0, 1), (1, 0.45, 1), (0, 0.72, 1), (0, 1), (1, 1)]],
    "3": [[(0.05, 0), (0.95, 0), (0.4, 0.39), (1, 0.39, 1), (1, 1, 1), (0, 1, 1), (0, 0.8)]],
    "4": [[(0.75, 1), (0.75, 0), (0, 0.7), (1, 0.7)]],
    "5": [[(0.95, 0), (0.08, 0), (0.05, 0.44), (0.3, 0.35, 1), (1, 0.35, 1), (1, 1, 1), (0, 1, 1), (0, 0.8)]],
    "6": [_SIX],
    "7": [[(0, 0), (1, 0), (0.42, 0.6, 1), (0.38, 1)]],
    "8": [_loop(0.07, 0, 0.93, 0.44), _loop(0, 0.44, 1, 1)],
    "9": [_NINE],
    "T": [[(0, 0), (0, 1)], _loop(0.45, 0, 1.2, 1)],
    "J": [[(0.78, 0), (0.78, 1, 1), (0, 1, 1), (0, 0.7)]],
    "Q": [_loop(0.05, 0, 0.95, 0.95), [(0.3, 0.68), (0.6, 0.68, 1), (0.85, 1.03, 1), (1.1, 1.03)]],
    "K": [[(0.12, 0), (0.12, 1)], [(0.9, 0), (0.12, 0.6)], [(0.42, 0.4), (0.92, 1)]],
    "A": [[(0.05, 1), (0.52, 0), (1, 1)], [(0.2, 0.72), (0.85, 0.72)]],
    "1": [[(0.5, 1), (0.5, 0), (0.25, 0.14)]],
    "R": [[(0.1, 1), (0.1, 0), (0.95, 0, 1), (0.95, 0.52, 1), (0.1, 0.52)], [(0.5, 0.52), (0.98, 1)]],
    "D": [[(0.1, 0.5), (0.1, 0), (1, 0, 1), (1, 1, 1), (0.1, 1), (0.1, 0.5)]],
    "V": [[(0.05, 0), (0.52, 1), (1, 0)]],
    "H": [[(0.1, 0), (0.1, 1)], [(0.92, 0), (0.92, 1)], [(0.1, 0.48), (0.92, 0.48)]],
    "B": [[(0.1, 0.46), (0.92, 0.46, 1), (0.92, 0, 1), (0.1, 0), (0.1, 1), (1, 1, 1), (1, 0.46, 1), (0.1, 0.46)]],
    "E": [[(0.95, 0), (0.1, 0), (0.1, 1), (0.95, 1)], [(0.1, 0.48), (0.7, 0.48)]],
    "Kn": [
        [(0, 0), (0, 1)],
        [(0.65, 0), (0, 0.6)],
        [(0.25, 0.4), (0.65, 1)],
        [(1.05, 1), (1.05, 0.45), (1.55, 0.45, 1), (1.55, 1)],
    ],
    "W": [[(-0.1, 0), (0.2, 1), (0.55, 0.2), (0.9, 1), (1.2, 0)]],
    TE: [[(0, 0), (1, 0)], [(0.5, 0), (0.5, 1)]],
    DE: [[(-0.05, 1.05), (-0.05, 0.88), (1.1, 0.88), (1.1, 1.05)], [(0.1, 0.88), (0.32, 0), (0.9, 0), (0.9, 0.88)]],
    UNKNOWN: [[(1, 0.25), (1, 0, 1), (0, 0, 1), (0, 1, 1), (1, 1, 1), (1, 0.75)]],
}
_SERIFS: dict[str, list[Stroke]] = {
    "2": [[(1, 1), (1, 0.86)]],
    "3": [[(0.05, 0), (0.05, 0.13)]],
    "4": [[(0.5, 1), (1, 1)]],
    "7": [[(0, 0), (0, 0.15)]],
    "J": [[(0.5, 0), (1.05, 0)]],
    "Q": [[(-0.12, 0.68), (0.3, 0.68)]],
    "K": [[(left, y), (left + 0.44, y)] for left in (-0.1, 0.66) for y in (0, 1)],
    "A": [[(-0.12, 1), (0.28, 1)], [(0.77, 1), (1.17, 1)]],
    "1": [[(0.22, 1), (0.78, 1)]],
    "R": [[(-0.12, 0), (0.1, 0)], [(-0.12, 1), (0.32, 1)], [(0.95, 1), (1.15, 1)]],
    "D": [[(-0.12, y), (0.1, y)] for y in (0, 1)],
    "V": [[(-0.12, 0), (0.28, 0)], [(0.77, 0), (1.17, 0)]],
    "H": [[(left, y), (left + 0.42, y)] for left in (-0.11, 0.71) for y in (0, 1)],
    "B": [[(-0.12, y), (0.1, y)] for y in (0, 1)],
    "E": [[(-0.12, 0), (0.95, 0), (0.95, 0.15)], [(-0.12, 1), (0.95, 1), (0.95, 0.85)]],
    TE: [[(0, 0), (0, 0.2)], [(1, 0), (1, 0.2)], [(0.25, 1), (0.75, 1)]],
}


def trim(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def _curve(start: Array, control: Array, end: Array) -> Array:
    t = np.linspace(0, 1, 14)[:, None]
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)


def _path(stroke: Stroke, size: Array, radius: float) -> Array:
    corners = np.array([point[:2] for point in stroke]) * size
    segments = []
    for n, (corner, point) in enumerate(zip(corners, stroke, strict=True)):
        if len(point) == 2:
            segments.append(corner[None])
            continue
        ends = []
        for other in (n - 1, n + 1):
            edge = corners[other] - corner
            share = 0.5 if len(stroke[other]) == 3 else 1.0
            ends.append(corner + edge * min(share, radius / float(np.linalg.norm(edge))))
        segments.append(_curve(ends[0], corner, ends[1]))
    return np.vstack(segments)


def rank_glyph(rank: str, weight: float = 0.13, roundness: float = 0.6, serifs: bool = True) -> Mask:
    """One of `letters.LETTERS` as a mask. `weight` is the pen's width over the letter's height."""
    mask = np.zeros((200, 170), np.uint8)
    size = np.array([62.0, 120.0])
    for stroke in _STROKES[rank] + (_SERIFS.get(rank, []) if serifs else []):
        path = _path(stroke, size, roundness * 62) + 35
        cv2.polylines(mask, [path.round().astype(np.int32)], False, 255, round(weight * 120), cv2.LINE_AA)
    return trim(mask)


def pip_glyph(suit: str, plump: float = 0.5, stem: float = 0.5) -> Mask:
    """A suit's pip as a mask. `plump` and `stem` run from 0 to 1 and span the pips of common decks."""
    mask = np.zeros((160, 160), np.uint8)

    def fill(right_half: Array) -> None:
        outline = np.vstack([right_half, right_half[::-1] * (-1, 1)]) * 60 + 80
        cv2.fillPoly(mask, [outline.round().astype(np.int32)], 255, cv2.LINE_AA)

    def disc(x: float, y: float, radius: float) -> None:
        for side in (-x, x):
            cv2.circle(mask, (round(80 + 60 * side), round(80 + 60 * y)), round(60 * radius), 255, -1, cv2.LINE_AA)

    def curve(*points: tuple[float, float]) -> Array:
        return _curve(*np.array(points))

    waist = 0.3 + 0.13 * plump
    if suit == "d":
        fill(np.vstack([curve((0, -1), (waist, -0.45), (0.8, 0)), curve((0.8, 0), (waist, 0.45), (0, 1))]))
    elif suit == "h":
        disc(0.44, -0.52, 0.47)
        fill(np.vstack([[(0, -0.5)], curve((0.85, -0.28), (waist, 0.35), (0, 1))]))
    elif suit == "s":
        disc(0.43, 0.26, 0.38 + 0.04 * plump)
        fill(np.vstack([curve((0, -1), (waist - 0.05, -0.5), (0.74, 0)), [(0, 0.35)]]))
    else:
        leaf = 0.37 + 0.09 * plump
        disc(0, leaf - 1, leaf)
        disc(0.92 - leaf, 0.2, leaf)
        disc(0, 0.03, 0.16 + 0.1 * plump)
        fill(np.array([(0.1, -0.5), (0.1, 0.2)]))
    if suit in "sc":
        fill(curve((0.04, 0.1), (0.05, 0.8), (0.14 + 0.26 * stem, 1)))
    return trim(mask)
