"""Tables, and everything on them that is not a face-up card."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.drawing.glyphs import rank_glyph
from feltwatch_vision.simulation.faces import draw_back, stamp
from feltwatch_vision.simulation.sprites import draw_arm, draw_chip, lay, placement
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.training.art import Art, typeset
from feltwatch_vision.training.styles import any_pip, pick
from feltwatch_vision.types import Mask, Picture

_WORDS = ("POKER", "Casino", "10 J Q K A", "No. 808", "$25", "DEALER", "ALL IN", "2 to 1", "Made in", "7-9-6-3", "AK47")
SKINS = ((150, 180, 230), (110, 150, 205), (70, 105, 160), (45, 65, 100), (175, 190, 235))  # BGR


def crop_of(photo: Picture, rng: Generator, width: int, height: int) -> Picture:
    """A random part of the photo, at that size, in shuffled colours."""
    scale = rng.uniform(0.15, 1) * min(photo.shape[0] / height, photo.shape[1] / width)
    wide, tall = int(width * scale), int(height * scale)
    left, top = rng.integers(photo.shape[1] - wide + 1), rng.integers(photo.shape[0] - tall + 1)
    part = cv2.resize(photo[top : top + tall, left : left + wide], (width, height), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(part[..., rng.permutation(3)])


def word(rng: Generator, art: Art) -> Mask:
    return typeset(pick(rng, art.fonts), pick(rng, _WORDS), 40) if art.fonts else rank_glyph("T")


def _print_on(picture: Picture, rng: Generator, mask: Mask, height: float) -> None:
    ink = any_colour(rng) if rng.random() < 0.6 else any_colour(rng, 0, 50)
    sprite = np.full((*mask.shape, 3), ink, np.uint8)
    centre = rng.uniform(0, picture.shape[0], 2)
    lay(picture, sprite, mask, placement(mask.shape[::-1], centre, rng.uniform(0, 360), height / mask.shape[0]), 0)


def random_table(rng: Generator, art: Art, size: int) -> Picture:
    felt, wood = (rng.uniform(30, 90), rng.uniform(70, 150), rng.uniform(10, 60)), (60, 105, 160)
    base = pick(rng, [felt, felt, wood, any_colour(rng, 5, 45), any_colour(rng), any_colour(rng, 190, 240)])
    grain = smooth_noise(rng, size, int(rng.integers(2, 120)), int(rng.integers(2, 120))) * rng.uniform(0, 0.2)
    grain += smooth_noise(rng, size, size // 2) * rng.uniform(0, 0.12)
    table: Picture = np.clip(np.array(base, np.float32) * (1 + grain[..., None]), 0, 255).astype(np.uint8)
    if rng.random() < 0.12:  # a woven or printed cloth
        motif = pick(rng, [*pick(rng, art.pips).values(), rank_glyph("8")])
        pitch, ink = int(rng.integers(10, 50)), any_colour(rng)
        tile = np.full((pitch, pitch, 3), base, np.uint8)
        stamp(tile, motif, (pitch / 2, pitch / 2, pitch * 0.7, pitch * 0.8), ink)
        table = cv2.addWeighted(np.tile(tile, (size // pitch + 1,) * 2 + (1,))[:size, :size], 0.7, table, 0.3, 0)
    for _ in range(rng.poisson(1.5)):
        x, y, x2, y2 = (int(value) for value in rng.integers(0, size, 4))
        if rng.random() < 0.6:
            cv2.line(table, (x, y), (x2, y2), any_colour(rng), int(rng.integers(1, 9)), cv2.LINE_AA)
        else:
            cv2.circle(table, (x, y), x2 // 5, any_colour(rng), pick(rng, [-1, 2, 4]), cv2.LINE_AA)
    for _ in range(rng.poisson(0.7)):
        _print_on(table, rng, word(rng, art), rng.uniform(8, 36))
    for _ in range(rng.poisson(0.5)):
        _print_on(table, rng, any_pip(rng, art), rng.uniform(8, 50))
    return table


def random_back(rng: Generator, art: Art, width: int) -> Picture:
    """A card's back, or a joker: card-shaped, with nothing to read."""
    back = draw_back(width, any_colour(rng, 10, 190), int(rng.integers(4, 16)))
    height, border, kind = back.shape[0], max(2, width // 14), rng.random()
    inside = back[border:-border, border:-border]
    if kind < 0.3 and art.backs:
        return cv2.resize(pick(rng, art.backs), (width, height), interpolation=cv2.INTER_AREA)
    if kind < 0.6:
        swirl = smooth_noise(rng, height, int(rng.integers(12, 45)))[: inside.shape[0], : inside.shape[1]]
        inside[:] = np.where(np.abs(swirl + swirl[::-1, ::-1])[..., None] < 0.5, 230, any_colour(rng, 10, 170))
    elif kind < 0.75 and art.courts:
        back[:] = 240
        figure = back[height // 6 : -height // 6, width // 4 : -width // 4]
        figure[:] = cv2.resize(pick(rng, art.courts), figure.shape[1::-1], interpolation=cv2.INTER_AREA)
        font, step = pick(rng, art.fonts or [None]), width * rng.uniform(0.1, 0.14)
        ink = pick(rng, [(30, 30, 30), (40, 40, 200)])
        for n, letter in enumerate("JOKER" if font else ""):
            assert font
            stamp(back, typeset(font, letter, 32), (width * 0.1, step * (n + 1), step * 0.7, step * 0.85), ink)
    return back


def scatter_chips(table: Picture, cover: Mask, rng: Generator, card_width: float) -> None:
    centre, diameter = rng.uniform(0, table.shape[0], 2), max(16, round(card_width * rng.uniform(0.5, 0.75)))
    for _ in range(rng.integers(1, 7)):
        colour = pick(rng, [(35, 35, 190), (30, 30, 30), (160, 70, 30), any_colour(rng)])
        label = pick(rng, ["5", "10", "25", "50", "100", "2", "A", "500", ""])
        chip, outline = draw_chip(diameter, colour, label, int(rng.integers(3, 10)), int(rng.integers(0, 5)))
        spot = centre + rng.normal(0, diameter * 0.5, 2)
        lay(table, chip, outline, placement((diameter, diameter), spot, rng.uniform(0, 360)), 0.3, cover)


def add_arm(table: Picture, cover: Mask, rng: Generator, card_width: float) -> None:
    palm = min(110, max(30, round(card_width * 1.1)))
    arm, outline = draw_arm(palm, palm * 4, pick(rng, SKINS), any_colour(rng))
    centre = rng.uniform(-0.3, 1.3, 2) * table.shape[0]
    lay(table, arm, outline, placement(outline.shape[::-1], centre, rng.uniform(0, 360)), 0.4, cover)
