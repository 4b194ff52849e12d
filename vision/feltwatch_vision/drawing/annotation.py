"""Writes cards' names on a picture of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.drawing.glyphs import pip_glyph
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array, Picture

Tone = Literal["plain", "lit", "unsure"]
_PAPER = {"plain": (235, 245, 248), "lit": (90, 195, 240), "unsure": (122, 178, 255)}  # each tone's background, in BGR
_RED = (47, 32, 200)  # BGR
_BLACK = (34, 27, 25)  # BGR


@dataclass(frozen=True)
class Label:
    """The name to write beside a card. `lit` marks one that plays for a winner."""

    card: SeenCard
    name: Card | None
    lit: bool = False


@lru_cache(maxsize=256)
def _tag(text: str, suit: str, tone: Tone, height: int) -> Picture:
    ink, margin, pip_side = _RED if suit in ("d", "h") else _BLACK, height // 5, round(0.62 * height) * bool(suit)
    canvas = np.full((height, height * (len(text) + 2), 3), _PAPER[tone], np.uint8)
    start, size = (margin, round(0.79 * height)), round(0.78 * height)
    (end, _), _ = cv2.putText(canvas, text, start, ink, cv2.FontFace("sans"), size, 700)
    if suit:
        mask = cv2.resize(pip_glyph(suit), (round(0.9 * pip_side), pip_side), interpolation=cv2.INTER_AREA)[..., None]
        spot = canvas[margin : margin + pip_side, end + 1 : end + 1 + mask.shape[1]]
        spot[:] = spot + (np.array(ink) - spot) * (mask / 255)
    tag = canvas[:, : end + pip_side + margin]
    return cv2.copyMakeBorder(tag, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=_BLACK)


def _paste(picture: Picture, tag: Picture, centre: Array) -> None:
    tag = tag[: picture.shape[0], : picture.shape[1]]
    size = np.array(tag.shape[1::-1])
    x, y = np.clip(centre - size / 2, 0, np.array(picture.shape[1::-1]) - size).astype(int).tolist()
    picture[y : y + tag.shape[0], x : x + tag.shape[1]] = tag


def annotate(picture: Picture, labels: Sequence[Label]) -> Picture:
    """A copy of the picture with each name beside its card's uppermost index, moved further out if labels collide."""
    drawn, taken = picture.copy(), list[tuple[Array, Array]]()
    for label in sorted(labels, key=lambda label: float(label.card.pictured[0])):
        corner, name = min(label.card.on(OVERHEAD).corners, key=lambda c: float(c.centre @ (0.5, 1))), str(label.name)
        text, suit = (name[0].replace("T", "10"), name[1]) if label.name else ("?", "")
        tone: Tone = "lit" if label.lit else "plain" if label.name else "unsure"
        tag = _tag(text, suit, tone, round(max(1.5 * corner.span, picture.shape[1] / 80)))
        size = np.array(tag.shape[1::-1])
        centre = corner.centre - corner.down * (1.1 * corner.span + np.abs(corner.down) @ size / 2)
        while any((2 * np.abs(centre - other) < size + its_size).all() for other, its_size in taken):
            centre = centre - 4 * corner.down
        taken.append((centre, size))
        _paste(drawn, tag, centre)
    return drawn


def outline(picture: Picture, cards: Sequence[SeenCard], caption: str, lit: bool) -> None:
    """Draws a line around a group of cards, in place, with its caption in the middle."""
    if not cards:
        return
    tone: Tone = "lit" if lit else "plain"
    points = []
    for card in cards:
        axes = np.array([card.down, (card.down[1], -card.down[0])])
        reach = np.abs([axes @ (corner.centre - card.centre) for corner in card.corners]).max(axis=0) + 1.6 * card.span
        points += [card.centre + (reach * signs) @ axes for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1))]
    pixels, span = cards[0].plane.pictured(np.array(points)), cards[0].on(OVERHEAD).span
    hull, height = cv2.convexHull(pixels.astype(np.int32)), round(max(1.8 * span, picture.shape[1] / 60))
    cv2.polylines(picture, [hull], True, _PAPER[tone], max(2, height // 10), cv2.LINE_AA)
    _paste(picture, _tag(caption, "", tone, height), pixels.mean(axis=0))
