"""Busy pictures with no chips in them, which hold much that could be taken for one."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.sprites import card_outline, lay
from feltwatch_vision.simulation.surfaces import any_colour, fabric, skin, smooth_noise
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import word
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Mask, Picture


def _placing(rng: Generator, size: tuple[int, ...], scale: float, to: Array, squash: float) -> Array:
    """Turns a picture of that size, foreshortens it, and puts its middle at a place."""
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360) if rng.random() < 0.5 else rng.normal(0, 10), scale)
    linear = np.diag([1, squash]) @ turn[:, :2]
    return np.column_stack([linear, to - linear @ (np.array(size[1::-1]) / 2)])


def _photo(rng: Generator, art: Art, size: int, squash: float) -> Picture:
    photo, scale = pick(rng, art.photos), np.exp(rng.uniform(-1.7, 0.4))
    photo = cv2.resize(
        photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    )
    matrix = _placing(rng, photo.shape, 1, size / 2 + rng.uniform(-0.4, 0.4, 2) * min(photo.shape[:2]), squash)
    part = cv2.warpAffine(photo, matrix, (size, size), borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(part[..., rng.permutation(3)]) if rng.random() < 0.4 else part


def _mottle(rng: Generator, size: int, squash: float) -> Picture:
    """Stone, bark or a rough weave: noise of several sizes, with hard edges in it."""
    cells = np.exp(rng.uniform(np.log(4), np.log(size / 1.6), 3))
    noise = sum(smooth_noise(rng, size, max(2, int(n * squash)), int(n)) * rng.uniform(0.3, 1) for n in cells)
    tones = (np.tanh(noise * rng.uniform(0.4, 2) + rng.normal(0, 0.8))[..., None] + 1) / 2
    dark, light = np.array(any_colour(rng, 5, 60)), rng.uniform(90, 230) * np.exp(rng.normal(0, 0.15, 3))
    return np.asarray((dark + tones * (light - dark)).clip(0, 255).astype(np.uint8))


def _clothes(rng: Generator, size: int) -> Picture:
    """Sleeves, shirts and fingers that lie across each other."""

    def any_cloth() -> Picture:
        tile = fabric(rng) if rng.random() < 0.7 else skin(rng)
        matrix = _placing(rng, tile.shape, rng.uniform(0.4, 2), np.zeros(2), rng.uniform(0.5, 1))
        return cv2.warpAffine(tile, matrix, (size, size), borderMode=cv2.BORDER_REFLECT)

    picture = any_cloth()
    for _ in range(rng.integers(2, 7)):
        ends, limb = rng.integers(-20, size + 20, (2, 2)).tolist(), np.zeros((size, size), np.uint8)
        cv2.line(limb, ends[0], ends[1], 255, width := int(rng.integers(10, 60)))
        rounded = cv2.cvtColor(cv2.blur(limb, (width, width)), cv2.COLOR_GRAY2BGR)
        cv2.copyTo(cv2.multiply(any_cloth(), rounded, scale=1 / 255), limb, picture)
    return picture


def _shapes(rng: Generator, picture: Picture, squash: float) -> None:
    """Lamps, shelves, plates and print, as a room out of focus is made of."""
    size, ground = len(picture), np.array(cv2.mean(picture)[:3])
    for _ in range(rng.integers(3, 45)):
        colour = pick(
            rng, [ground * rng.uniform(0.3, 1.9), ground * rng.uniform(0.3, 1.9), (250,) * 3, any_colour(rng)]
        )
        middle, long, tint = tuple(rng.uniform(0, size, 2)), np.exp(rng.uniform(1.3, 4.3)), np.array(colour).tolist()
        box = (
            middle,
            (long, long * pick(rng, [squash, rng.uniform(0.05, 1)])),
            pick(rng, [0, 90, 0]) + rng.normal(0, 9),
        )
        if rng.random() < 0.45:
            cv2.ellipse(picture, box, tint, pick(rng, [-1, -1, 1, 2, 3]), cv2.LINE_AA)
        else:
            corners = cv2.boxPoints(box) + rng.normal(0, 0.06 * box[1][1], (4, 2))
            cv2.fillConvexPoly(picture, corners.astype(np.int32), tint, cv2.LINE_AA)


def _things(rng: Generator, art: Art) -> list[tuple[Picture, Mask]]:
    if rng.random() < 0.4:
        deck = RandomDeck(rng, art, reshaped=False)
        faces = [deck.deal(70)[1].picture for _ in range(rng.integers(1, 5))]
        return [(face, card_outline(*face.shape[1::-1])) for face in faces]
    cutouts = [pick(rng, art.cutouts) for _ in range(rng.integers(2, 9) * bool(art.cutouts))]
    sign = word(rng, art)
    printed = np.full((*sign.shape, 3), any_colour(rng), np.uint8), sign
    return [printed, *((np.ascontiguousarray(each[..., :3]), np.ascontiguousarray(each[..., 3])) for each in cutouts)]


def distractions(rng: Generator, art: Art, size: int) -> Picture:
    if rng.random() < 0.15:
        return _clothes(rng, size)
    squash = pick(rng, [1, 1, rng.uniform(0.25, 1)])
    picture = _photo(rng, art, size, squash) if art.photos and rng.random() < 0.72 else _mottle(rng, size, squash)
    if rng.random() < 0.35:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 1))
        _shapes(rng, picture, squash)
    width = np.exp(rng.uniform(2.8, 4.7))
    for thing, outline in _things(rng, art) if rng.random() < 0.55 else ():
        small = [
            cv2.resize(part, None, fx=(s := width / max(outline.shape)), fy=max(s, 2 / len(part)), interpolation=3)
            for part in (thing, outline)
        ]
        matrix = _placing(rng, small[1].shape, 1, rng.uniform(0, size, 2), pick(rng, [squash, rng.uniform(0.25, 1)]))
        lay(picture, small[0], small[1], matrix, rng.uniform(0, 0.4))
    return picture
