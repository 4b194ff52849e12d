"""Invents rooms to train on: tables, cloths, floors and lights, and the print and the belongings on a table."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_engine.cards import SUITS
from feltwatch_vision.simulation.furniture import Table
from feltwatch_vision.simulation.renderer import Thing
from feltwatch_vision.simulation.solids import Light, Panel
from feltwatch_vision.simulation.surfaces import any_colour, fabric, felt, plain, wood
from feltwatch_vision.simulation.things import rectangle, walls
from feltwatch_vision.training import table_things
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import crop_of, random_table, word
from feltwatch_vision.training.styles import RandomDeck, any_pip, pick
from feltwatch_vision.types import Array, Colour, Picture

_TILE = 192  # pixels a side of a cloth or a floor


def _felt_colour(rng: Generator) -> Colour:
    green = (rng.uniform(25, 110), rng.uniform(70, 165), rng.uniform(5, 70))
    red = (rng.uniform(10, 75), rng.uniform(10, 85), rng.uniform(95, 200))
    blue = (rng.uniform(90, 200), rng.uniform(45, 135), rng.uniform(5, 60))
    grey = tuple(rng.uniform(12, 235) + rng.normal(0, 5, 3).clip(-9, 9))
    return pick(rng, [green, green, green, red, red, blue, blue, grey, grey, any_colour(rng, 8, 50), any_colour(rng)])


def _with_suits(rng: Generator, art: Art, cloth: Picture) -> Picture:
    """A casino's cloth, woven with suits in a tone of its own colour."""
    count, pips = int(rng.integers(2, 9)), pick(rng, art.pips)
    cells = [[cv2.resize(np.pad(pips[pick(rng, SUITS)], 12), (48, 48)) for _ in range(count)] for _ in range(count)]
    weave = np.block(cells) / 255
    if rng.random() < 0.5:  # on a chequer
        weave = np.abs(weave - np.kron(np.indices((count, count)).sum(axis=0) % 2, np.ones((48, 48))))
    shade = 1 + cv2.resize(weave, cloth.shape[1::-1], interpolation=cv2.INTER_AREA) * rng.uniform(-0.3, 0.6)
    return np.asarray(np.clip(cloth * shade[..., None], 0, 255).astype(np.uint8))


def _surface(rng: Generator, art: Art, felt_share: float) -> tuple[Picture, float]:
    """A tile, and how many card widths it spans."""
    kind = rng.random()
    if rng.random() < felt_share:
        cloth = felt(rng, _felt_colour(rng), rng.uniform(0.004, 0.07), _TILE)
        return _with_suits(rng, art, cloth) if kind < 0.15 else cloth, rng.uniform(3, 9)
    if kind < 0.45:
        return wood(rng, _TILE), rng.uniform(6, 18)
    if kind < 0.62:
        return fabric(rng), rng.uniform(1.5, 9)
    if kind < 0.8 or not art.photos:
        return random_table(rng, art, _TILE), rng.uniform(4, 12)
    photo, share = crop_of(pick(rng, art.photos), rng, _TILE, _TILE), rng.uniform(0.3, 1)
    return cv2.addWeighted(photo, share, felt(rng, _felt_colour(rng), size=_TILE), 1 - share, 0), rng.uniform(4, 14)


def cloth_ink(rng: Generator) -> Colour:
    return pick(rng, [any_colour(rng, 190, 250), any_colour(rng, 190, 250), (90, 195, 225), any_colour(rng)])


def any_table(rng: Generator, art: Art) -> Table:
    width, (cloth, cloth_size), ink = rng.uniform(11, 19), _surface(rng, art, 0.52), cloth_ink(rng)
    return Table(
        size=(width * pick(rng, [1, rng.uniform(1.3, 2.1), rng.uniform(1.3, 2.1)]), width),
        cloth=cloth,
        floor=cv2.convertScaleAbs(_surface(rng, art, 0.2)[0], alpha=rng.uniform(0.25, 1)),
        roundness=pick(rng, [0.02, 0.15, 1, 1]),
        cloth_size=cloth_size,
        rail=pick(rng, [0, 0, rng.uniform(0.8, 2)]),
        rail_colour=pick(rng, [any_colour(rng, 12, 45), (35, 60, 105), any_colour(rng, 10, 160)]),
        lines=tuple((rng.uniform(0.4, 5), rng.uniform(0.03, 0.16), ink) for _ in range(pick(rng, [0, 0, 1, 1, 2, 3]))),
    )


def any_light(rng: Generator) -> Light:
    toward = np.append(rng.normal(0, 0.5, 2), 1)
    return Light(toward / np.linalg.norm(toward), rng.uniform(0.35, 0.9), rng.uniform(0.03, 0.35))


def printed_box(place: Array, degrees: float, size: float, ink: Colour, pen: int) -> Thing:
    """The outline that shows where a card goes."""
    outline = np.pad(np.zeros((84 - 2 * pen, 60 - 2 * pen), np.uint8), pen, constant_values=255)
    corners = rectangle(np.append(place, 0), (size, 1.38 * size), degrees)
    return Thing([Panel(corners, np.full((84, 60, 3), ink, np.uint8), outline)], lying=True)


def printed_sign(rng: Generator, art: Art, place: Array, ink: Colour) -> Thing:
    """A word, a suit or a long line, printed on the cloth."""
    sign = pick(rng, [word(rng, art), word(rng, art), any_pip(rng, art), np.full((2, 160), 255, np.uint8)])
    height = rng.uniform(0.25, 1.1) if len(sign) > 2 else rng.uniform(0.04, 0.14)
    size, degrees = (height * sign.shape[1] / len(sign), height), 90 * rng.integers(4) + rng.normal(0, 8)
    panel = Panel(rectangle(np.append(place, 0), size, degrees), np.full((*sign.shape, 3), ink, np.uint8), sign)
    return Thing([panel], lying=True)


def any_sheen(rng: Generator, most: float) -> Array:
    return np.asarray(rng.uniform(0, most) * rng.random((2, 2), np.float32) ** 2, np.float32)


def belonging(rng: Generator, art: Art, deck: RandomDeck, place: Array) -> Thing:
    """A phone, a wallet, a coaster, a banknote or a sheet of paper."""
    (picture, outline), wide, thickness = table_things.belonging(rng, art, deck)
    size = (wide, wide * len(picture) / picture.shape[1])
    corners = rectangle(np.append(place, thickness), size, rng.uniform(0, 360))
    lid = Panel(corners, picture, outline, 0.3, any_sheen(rng, 0.3))
    if not thickness:
        return Thing([lid], lying=True)
    return Thing([*walls(lid, thickness, tuple(picture[len(picture) // 2, 1] * 0.7)), lid])


def banknotes(rng: Generator, art: Art, place: Array) -> list[Thing]:
    """A buy-in, counted out in rows."""
    note, degrees = table_things.money(rng, art)[0], 90.0 * rng.integers(4) + rng.normal(0, pick(rng, [3, 40]))
    size = np.array([1, len(note) / note.shape[1]]) * rng.uniform(1.5, 2.8)
    turn = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2]
    middles = (place + turn @ ((np.array(cell) - 0.5) * size * 1.1) for cell in np.ndindex(*rng.integers(1, (3, 4))))
    corners = (rectangle(np.append(middle, 0), tuple(size), degrees + rng.normal(0, 3)) for middle in middles)
    return [Thing([Panel(each, note, contact=0.2)], lying=True) for each in corners]


def furnishing(rng: Generator, art: Art, place: Array) -> Thing:
    """A chair's back, a picture or a bag, beyond the table."""
    photo = crop_of(pick(rng, art.photos), rng, 64, 64) if art.photos else fabric(rng)
    picture = pick(rng, [photo, fabric(rng), plain(any_colour(rng)), random_table(rng, art, 64)])
    size, height = (rng.uniform(2.5, 9), rng.uniform(2.5, 7)), rng.uniform(-3, 1)
    return Thing([Panel(rectangle(np.append(place, height), size, rng.uniform(0, 360), rng.uniform(0, 90)), picture)])
