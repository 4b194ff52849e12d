"""Invents the backs of cards, so that the table detector learns cards and not one printer's pattern."""

from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.faces import stamp
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import crop_of, word
from feltwatch_vision.training.styles import any_pip, pick
from feltwatch_vision.types import Array, Colour, Picture

_WIDTH = 112  # pixels across a design, which is more than any scene draws


def _background(rng: Generator) -> Colour:
    """Most backs are red or blue."""
    red = (rng.uniform(15, 80), rng.uniform(10, 65), rng.uniform(120, 225))
    blue = (rng.uniform(90, 200), rng.uniform(30, 120), rng.uniform(10, 70))
    black = any_colour(rng, 12, 45)
    others = [any_colour(rng, *levels) for levels in ((10, 60), (20, 170), (30, 220), (110, 200))]
    grey = tuple(rng.uniform(70, 190) + rng.normal(0, 9, 3))
    return pick(rng, [red, red, red, blue, blue, blue, black, black, grey, *others])


def _as_bright_as(rng: Generator, cloth: Colour) -> Colour:
    """A colour about as bright as the cloth, in another hue."""
    shift = rng.normal(0, 1, 3)
    shift -= shift @ (0.11, 0.59, 0.3)
    blue, green, red = np.clip(cloth + shift / np.linalg.norm(shift) * rng.uniform(30, 70) + rng.normal(0, 10), 5, 245)
    return blue, green, red


def _pattern(rng: Generator, art: Art, height: int) -> Array:
    """How much of the second ink each pixel has, from 0 to 1."""
    y, x = np.mgrid[0:height, 0:_WIDTH].astype(np.float32)
    x, y = x - _WIDTH / 2, y - height / 2
    pitch, weight = np.exp(rng.uniform(np.log(3), np.log(24))) / (2 * np.pi), rng.uniform(-0.2, 0.9)
    kind = pick(rng, ["lattice", "checks", "stripes", "rings", "scrolls", "scrolls", "motif", "motif"])
    lean = rng.uniform(0, 1)
    one, other = (x + lean * y, x - lean * y) if rng.random() < 0.7 else (x, y)
    if kind == "lattice":
        return np.asarray(np.maximum(np.cos(one / pitch), np.cos(other / pitch)) > 0.55 + weight / 2.2, np.float32)
    if kind == "checks":
        return np.asarray((np.cos(one / pitch) > weight) * 0.5 + (np.cos(other / pitch) > weight) * 0.5, np.float32)
    if kind == "stripes":
        return np.asarray(np.cos(one / pitch + np.sin(y / 6) * rng.integers(3)) > weight, np.float32)
    if kind == "rings":
        petals = np.cos(np.arctan2(y, x) * 2 * rng.integers(2, 9)) * rng.uniform(0, 5)
        return np.asarray(np.cos(np.hypot(x, y) / pitch + petals) > weight, np.float32)
    if kind == "scrolls":
        noise = smooth_noise(rng, height, int(rng.integers(8, 60)))[:, :_WIDTH]
        noise = noise + noise[::-1, ::-1]
        return np.asarray(np.abs(noise + noise[::-1] * rng.integers(2)) < rng.uniform(0.2, 1.3), np.float32)
    side = int(rng.integers(6, 24))
    room = round(side * pick(rng, [0.1, 0.3, 0.6]))
    tile = np.pad(cv2.resize(any_pip(rng, art), (side, side)), room)
    return np.asarray(np.tile(tile, (height // side + 1, _WIDTH // side + 1))[:height, :_WIDTH] / 255, np.float32)


def _frame(back: Picture, rng: Generator, art: Art, inks: list[Colour]) -> None:
    """Adds a band of small motifs round the edge, and one large one in the middle."""
    height, side, ink = back.shape[0], _WIDTH * rng.uniform(0.07, 0.17), pick(rng, inks)
    motifs = [any_pip(rng, art) for _ in range(rng.integers(1, 4))]
    inset, step = side * rng.uniform(0.8, 1.5), side * rng.uniform(1.1, 1.8)
    xs, ys = (np.linspace(inset, length - inset, round((length - 2 * inset) / step) + 1) for length in (_WIDTH, height))
    for x, y in product(xs, ys):
        if x in xs[[0, -1]] or y in ys[[0, -1]]:
            stamp(back, pick(rng, motifs), (x, y, side, side), ink)
    large = _WIDTH * rng.uniform(0.2, 0.5)
    emblem = pick(rng, [*motifs, np.maximum(motifs[0], motifs[0][::-1]), word(rng, art)])
    stamp(back, emblem, (_WIDTH / 2, height / 2, large, large), pick(rng, inks))


def _ornament(back: Picture, rng: Generator, art: Art, inks: list[Colour]) -> None:
    """Adds medallions, and a maker's name or a pip."""
    height = back.shape[0]
    for y in pick(rng, [(0.5,), (0.5,), (0.28, 0.72), (0.25, 0.5, 0.75)]):
        centre, radius = (_WIDTH // 2, round(height * y)), round(_WIDTH * rng.uniform(0.1, 0.3))
        axes = (radius, round(radius * rng.uniform(0.7, 1.5)))
        cv2.ellipse(back, centre, axes, 0, 0, 360, pick(rng, inks), -1, cv2.LINE_AA)
        cv2.ellipse(back, centre, axes, 0, 0, 360, pick(rng, inks), int(rng.integers(1, 5)), cv2.LINE_AA)
        if rng.random() < 0.35:
            stamp(back, word(rng, art), (*centre, _WIDTH * rng.uniform(0.3, 0.7), radius * 0.7), pick(rng, inks))
        elif rng.random() < 0.6:
            stamp(back, any_pip(rng, art), (*centre, radius, radius * 1.2), pick(rng, inks))


def _logo(back: Picture, rng: Generator, art: Art) -> None:
    """Adds a club's or a maker's badge, upright or along the card."""
    along, ink = rng.random() < 0.5, pick(rng, [(70, 170, 215), any_colour(rng, 200, 250), any_colour(rng)])
    marks = [pick(rng, [word(rng, art), any_pip(rng, art)]) for _ in range(rng.integers(1, 4))]
    for n, mark in enumerate(marks):
        tall, shift = _WIDTH * rng.uniform(0.1, 0.26), (n - (len(marks) - 1) / 2) * 0.24 * _WIDTH
        wide = min(tall * mark.shape[1] / len(mark), _WIDTH * (1.1 if along else 0.8))
        x, y = _WIDTH / 2, len(back) / 2
        box = (x + shift, y, tall, wide) if along else (x, y + shift, wide, tall)
        turned = np.ascontiguousarray(np.rot90(mark)) if along else mark
        stamp(back, turned, box, pick(rng, [ink, ink, (235, 235, 235)]))


def dark_back(rng: Generator, art: Art, aspect: float) -> Picture:
    """A black or dull back with no border: plain, with a badge, or with a sparse pattern."""
    height, kind = round(_WIDTH * aspect), rng.random()
    background = pick(rng, [any_colour(rng, 12, 45), any_colour(rng, 12, 45), any_colour(rng, 25, 150)])
    back: Picture = np.full((height, _WIDTH, 3), background, np.uint8)
    if kind < 0.2:
        _logo(back, rng, art)
    elif kind < 0.35:
        _frame(back, rng, art, [any_colour(rng, 190, 250), any_colour(rng, 90, 250)])
    elif kind < 0.6:
        share = min((_pattern(rng, art, height) for _ in range(3)), key=np.mean)[..., None]
        back = (back * (1 - share) + share * rng.uniform(140, 245)).astype(np.uint8)
    return back


def design_back(rng: Generator, art: Art, aspect: float, cloth: Colour | None = None) -> Picture:
    """One deck's back, with or without a border. Given a `cloth`, it is hard to tell from that."""
    height, source = round(_WIDTH * aspect), rng.random()
    if rng.random() < 0.16 and art.backs:
        drawn = cv2.resize(pick(rng, art.backs), (_WIDTH, height), interpolation=cv2.INTER_AREA)
        return np.ascontiguousarray(drawn[..., rng.permutation(3) if rng.random() < 0.8 else [rng.integers(3)] * 3])
    background, paper = _as_bright_as(rng, cloth) if cloth else _background(rng), any_colour(rng, 228, 250)
    ink = pick(rng, [paper, paper, paper, any_colour(rng), (70, 170, 215), tuple(np.array(background) * 0.5)])
    share = _pattern(rng, art, height)[..., None] * min(1, rng.uniform(0.1, 0.4 if cloth else 1.4))
    is_plain = 0.22 < source < 0.38
    if is_plain:
        share *= pick(rng, [0, 0.1])
    elif 0.38 < source < 0.53 and not cloth:  # one ink on white paper
        background, ink, share = paper, background, share / max(float(share.max()), 0.1) * rng.uniform(0.6, 1)
    back: Picture = (np.array(background) * (1 - share) + np.array(ink) * share).astype(np.uint8)
    pictorial = source > 0.92 and bool(art.photos)
    if pictorial:
        back = crop_of(pick(rng, art.photos), rng, _WIDTH, height)
    if source < 0.14:
        back[:] = background
        _frame(back, rng, art, [paper, paper, (70, 170, 215), (50, 40, 200), any_colour(rng, 90, 250)])
    elif is_plain and rng.random() < 0.55:
        _logo(back, rng, art)
    elif not is_plain and rng.random() < (0.2 if cloth else 0.5):
        _ornament(back, rng, art, [background, background, ink, paper, any_colour(rng)])
    border = round(_WIDTH * rng.uniform(0.035, 0.11))
    for inset in rng.integers(border, border + 14, rng.integers(-1, 2 if is_plain else 3).clip(0)):
        cv2.rectangle(back, (inset, inset), (_WIDTH - inset, height - inset), pick(rng, [background, ink]), 2)
    if pictorial or rng.random() < (0.2 if cloth or is_plain else 0.6):
        edge = paper if rng.random() < 0.85 else pick(rng, [background, ink, any_colour(rng, 5, 40)])
        back[:border] = back[-border:] = back[:, :border] = back[:, -border:] = edge
    return back
