"""Print that a reader takes for an index: banknotes, receipts, packets and printed mats."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_engine.cards import RANKS
from feltwatch_vision.drawing.glyphs import rank_glyph
from feltwatch_vision.simulation.faces import stamp
from feltwatch_vision.simulation.sprites import lay, placement
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.scenes import NO_CARD, SCENE_SIZE, Canvas
from feltwatch_vision.training.styles import any_pip, pick
from feltwatch_vision.types import Array, Colour, Mask, Picture

_SIGNS = "ABCDEFGHJKLQ0123456789 .$"


def _letter(rng: Generator, art: Art) -> Mask:
    rank = pick(rng, RANKS)
    return pick(rng, art.font_ranks)[rank] if art.font_ranks else rank_glyph(rank)


def _small_print(sheet: Picture, rng: Generator, span: float, ink: Colour, lines: int) -> None:
    for _ in range(lines):
        text = "".join(pick(rng, _SIGNS) for _ in range(rng.integers(1, 14)))
        spot = (int(rng.integers(-10, sheet.shape[1])), int(rng.integers(sheet.shape[0])))
        size = span * np.exp(rng.uniform(-1.2, 0.3)) / 22
        cv2.putText(sheet, text, spot, int(rng.integers(5)), size, ink, 1 + int(size > 0.7), cv2.LINE_AA)


def _engrave(area: Picture, rng: Generator, ink: Colour, grain: float) -> None:
    height, width = area.shape[:2]
    side = max(height, width)
    lines = np.abs(smooth_noise(rng, side, max(2, round(side / grain)))[:height, :width, None]) < rng.uniform(0.3, 1.3)
    area[:] = np.where(lines, cv2.addWeighted(area, 0.2, np.full_like(area, ink), 0.8, 0), area)


def _pair(sheet: Picture, rng: Generator, art: Art, span: float, ink: Colour) -> Array:
    """Prints a rank over a suit, or over another sign, well inside the sheet. Gives the boxes of the two."""
    x, y = rng.uniform(0.2, 0.8, 2) * sheet.shape[1::-1]
    rank_width = span * rng.uniform(0.55, 0.9)
    boxes = np.array([(x, y - span / 2, rank_width, span), (x, y + span / 2, 0.7 * span, 0.75 * span)])
    below = any_pip(rng, art) if rng.random() < 0.6 else _letter(rng, art)
    for mask, box in zip((_letter(rng, art), below), boxes, strict=True):
        stamp(sheet, mask, box, ink)
    return boxes


def banknote(rng: Generator, art: Art, span: float) -> tuple[Picture, Array]:
    height = round(span * rng.uniform(5, 14))
    width, ink = round(height * rng.uniform(1.8, 2.4)), any_colour(rng, 15, 110)
    tint = np.array(any_colour(rng, 185, 240)) + smooth_noise(rng, width, 3)[:height, :, None] * rng.normal(0, 12, 3)
    note: Picture = tint.clip(0, 255).astype(np.uint8)
    margin, band = round(height * rng.uniform(0.02, 0.09)) + 1, round(height * rng.uniform(0.06, 0.2))
    field = note[margin + band : -margin - band, margin + band : -margin - band]
    plain = field.copy()
    border_ink = ink if rng.random() < 0.7 else any_colour(rng)
    _engrave(note[margin:-margin, margin:-margin], rng, border_ink, rng.uniform(2, 6))
    field[:] = plain
    for _ in range(rng.integers(1, 4)):  # a portrait and seals
        radius, blot = round(height * rng.uniform(0.1, 0.35)), note.copy()
        _engrave(blot, rng, ink if rng.random() < 0.6 else any_colour(rng), rng.uniform(2, 12))
        oval = np.zeros(note.shape[:2], np.uint8)
        cv2.circle(oval, (round(width * rng.uniform(0.2, 0.8)), height // 2), radius, 1, -1)
        cv2.copyTo(blot, oval, note)
    for x, y in ((0.1, 0.2), (0.9, 0.2), (0.1, 0.8), (0.9, 0.8)):
        size = height * rng.uniform(0.12, 0.28)
        stamp(note, _letter(rng, art), (x * width, y * height, size * 0.7, size), pick(rng, [ink, (225, 230, 230)]))
    _small_print(note, rng, span, ink, int(rng.integers(6, 22)))
    return note, np.array([_pair(note, rng, art, span, ink) for _ in range(rng.integers(1, 4))])


def printed_sheet(rng: Generator, art: Art, span: float) -> tuple[Picture, Array]:
    """A mat or a packet in any colour but paper's, or a page thick with print."""
    page, size = rng.random() < 0.3, (round(span * rng.uniform(9, 20)), round(span * rng.uniform(9, 20)), 3)
    ground = np.array(any_colour(rng, 200, 250) if page else any_colour(rng, 10, 220))
    if not page:
        ground[rng.integers(3)] *= 0.45
    sheet = np.full(size, ground, np.uint8)
    ink = any_colour(rng, 0, 70) if page or rng.random() < 0.5 else any_colour(rng, 120, 255)
    _small_print(sheet, rng, span, ink, int(rng.integers(40, 80) if page else rng.integers(0, 10)))
    return sheet, np.array([_pair(sheet, rng, art, span, ink) for _ in range(rng.integers(1, 4))])


def scatter_lookalikes(table: Canvas, rng: Generator, art: Art, view: Array, span: float) -> None:
    draw = banknote if rng.random() < 0.65 else printed_sheet
    for _ in range(rng.integers(1, 4)):
        sprite, boxes = draw(rng, art, span * 1.5)
        size = (sprite.shape[1], sprite.shape[0])
        matrix = view @ placement(size, rng.uniform(-0.4, 0.4, 2) * SCENE_SIZE, rng.uniform(0, 360), 1 / 1.5)
        matrix[:, 2] += SCENE_SIZE / 2
        lay(table.picture, sprite, np.full(sprite.shape[:2], 255, np.uint8), matrix, rng.uniform(0, 0.3), table.cover)
        table.note_cover()
        table.add_indices(NO_CARD, boxes, matrix)
