"""Cuts the 52 faces out of photos of a deck laid out in rows, and finds where each face's indices lie."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from feltwatch_engine.cards import DECK, SUIT_NAMES, SUITS, Card
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.photos import load_photo
from feltwatch_vision.detection.outlines import Outline, outlines_in
from feltwatch_vision.detection.reader import Reader
from feltwatch_vision.readings import Index
from feltwatch_vision.simulation.faces import Face
from feltwatch_vision.types import Array, Mask, Picture

FACE_SIZE = (360, 504)  # pixels, in a poker card's proportions
_WORKING_SIDE = 1400  # pixels; outlines are looked for at this size
_NARROWEST = 90  # pixels across a card; fewer are too few to learn from
_ENOUGH_FOUND = 8  # cards whose indices must be found, to know where the deck prints them


def _masks(picture: Picture) -> Iterator[Mask]:
    """Several guesses at what is card and what is table: by colour, by hue alone, and by edges."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 1.2)
    lab = cv2.cvtColor(smooth, cv2.COLOR_BGR2Lab).astype(np.float32)
    logs = np.log(smooth.astype(np.float32) + 12)
    for space in (lab, 100 * (logs - logs.mean(axis=2, keepdims=True))):
        rim = np.vstack([space[0], space[-1], space[:, 0], space[:, -1]])
        distance = np.linalg.norm(space - np.median(rim, axis=0), axis=2)
        yield from ((distance > limit).astype(np.uint8) for limit in (70, 45, 30, 20, 13))
    for limit in (60, 25):
        edges = cv2.dilate(cv2.Canny(smooth, limit / 2, limit), np.ones((3, 3), np.uint8))
        cv2.drawContours(edges, cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 255, -1)
        yield cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))


def _card_outlines(picture: Picture) -> list[Outline]:
    scale = max(1.0, max(picture.shape[:2]) / _WORKING_SIDE)
    small = cv2.resize(picture, None, None, 1 / scale, 1 / scale, cv2.INTER_AREA)
    shapes = [
        shape
        for mask in _masks(small)
        for shape in outlines_in(mask, 1500 * scale**2, scale)
        if shape.fill > 0.93 and shape.has_card_proportions
    ]
    usual = np.median([shape.size[0] for shape in shapes]) if shapes else 0
    found: list[Outline] = []
    for shape in sorted(shapes, key=lambda shape: -shape.fill):
        if 0.75 < shape.size[0] / usual < 1.33 and not any(other.holds(shape.centre) for other in found):
            found.append(shape)
    return found


def _in_rows(shapes: list[Outline]) -> list[Outline]:
    """The outlines in the order that one reads a page. Each row is followed from card to card, so it may slope."""
    rows: list[list[Outline]] = []
    for shape in sorted(shapes, key=lambda shape: float(shape.centre[0])):
        row = next((row for row in rows if abs(row[-1].centre[1] - shape.centre[1]) < 0.6 * shape.size[0]), None)
        if row:
            row.append(shape)
        else:
            rows.append([shape])
    return [shape for row in sorted(rows, key=lambda row: float(row[0].centre[1])) for shape in row]


def _cut_faces(photos: Sequence[Path]) -> list[Picture]:
    faces, counts = [], []
    for photo in photos:
        picture = load_photo(photo)
        shapes = _in_rows(_card_outlines(picture))
        if shapes and (width := min(shape.size[0] for shape in shapes)) < _NARROWEST:
            raise InputError(f"{photo}: a card is {width:.0f} pixels wide, and needs {_NARROWEST}: take a photo a suit")
        faces += [shape.cut(picture, FACE_SIZE) for shape in shapes]
        counts.append(f"{len(shapes)} in {photo}")
    if len(faces) != len(DECK):
        advice = "lay them a finger apart on a plain surface of another colour, wholly in the picture, with no jokers"
        raise InputError(f"expected 52 cards, and found {', '.join(counts)}: {advice}")
    return faces


def _as_dark_on_white(face: Picture) -> Picture:
    """A face redrawn as dark ink on white, so that the shipped reader can say where its indices are."""
    height, width = face.shape[:2]
    paper = np.median(face[height // 3 : -height // 3, width // 30 : width // 12], axis=(0, 1))
    ink = cv2.absdiff(face, np.full_like(face, paper)).max(axis=2).astype(np.float32)
    strongest = cv2.blur(cv2.dilate(ink, np.ones((61, 61), np.uint8)), (41, 41))
    grey = (245 - 230 * ink / np.maximum(strongest, 45)).clip(0, 255).astype(np.uint8)
    return cv2.cvtColor(np.pad(grey, 40, constant_values=90), cv2.COLOR_GRAY2BGR)


def _corner_indices(reader: Reader, face: Picture) -> dict[tuple[bool, bool], Index]:
    """A face's indices by corner, which is given as (right, bottom)."""
    found, size = {}, np.array(FACE_SIZE)
    for index in sorted(reader.read(_as_dark_on_white(face), 3), key=lambda index: index.presence):
        place = (index.centre - 40) / size - 0.5
        if abs(place[0]) > 0.28 and abs(place[1]) > 0.22 and index.down[1] * np.sign(place[1]) < -0.9:
            found[bool(place[0] > 0), bool(place[1] > 0)] = replace(index, keypoints=index.keypoints - 40)
    return found


def _check_ranks(order: Sequence[Card], found: list[dict[tuple[bool, bool], Index]]) -> None:
    """Refuses a deck that is laid out of order, since a card taught under a wrong name would always be misread."""
    legible = []
    for card, corners in zip(order, found, strict=True):
        ranks = [index.probabilities.reshape(13, 4).sum(axis=1) for index in corners.values()]
        if ranks and (mean := np.mean(ranks, axis=0)).max() > 0.95:
            legible.append((card, int(mean.argmax()) + 2))
    wrong = [(card, rank) for card, rank in legible if card.rank != rank]
    exchanged = [(card, rank) for card, rank in wrong if any((o.rank, r) == (rank, card.rank) for o, r in wrong)]
    if exchanged or len(wrong) > len(legible) / 5:
        card, rank = (exchanged or wrong)[0]
        place, seen = order.index(card) + 1, str(Card(rank, card.suit))[0].replace("T", "10")
        raise InputError(f"card {place} should be {card} but looks like a {seen}: lay them in order, or give --order")


def _check_suits(order: Sequence[Card], found: list[dict[tuple[bool, bool], Index]]) -> None:
    """Refuses a deck whose suits are out of order. Two suits that merely look alike are accepted."""
    totals = np.zeros((len(SUITS), len(SUITS)))  # by the suit stated, and the suit read
    for card, corners in zip(order, found, strict=True):
        for index in corners.values():
            totals[SUITS.index(card.suit)] += index.probabilities.reshape(13, 4).sum(axis=0)
    if sorted(read := [SUITS[n] for n in totals.argmax(axis=1)]) == sorted(SUITS):
        for stated, seen in zip(SUITS, read, strict=True):
            if stated != seen:
                mistake = f"what should be the {SUIT_NAMES[stated]}s look like {SUIT_NAMES[seen]}s"
                raise InputError(f"{mistake}: lay them in order, or give --order")


def _boxes(keypoints: Array) -> Array:
    span = np.linalg.norm(keypoints[1] - keypoints[0])
    return np.asarray(np.column_stack([keypoints + 0.5, np.array([(0.7, 1.0), (0.7, 0.75)]) * span]))


def learn_faces(photos: Sequence[Path], order: Sequence[Card]) -> dict[Card, Face]:
    pictures, reader = _cut_faces(photos), Reader()
    found = [_corner_indices(reader, picture) for picture in pictures]
    usual = {}
    for corner in ((False, False), (True, True), (True, False), (False, True)):
        seen = [corners[corner].keypoints for corners in found if corner in corners]
        if len(seen) >= _ENOUGH_FOUND:
            usual[corner] = np.median(seen, axis=0)
    if not usual:
        raise InputError("no corner indices were found on these cards: each needs its rank printed above its suit")
    _check_ranks(order, found)
    _check_suits(order, found)

    def where(corners: dict[tuple[bool, bool], Index], corner: tuple[bool, bool]) -> Array:
        own = corners[corner].keypoints if corner in corners else usual[corner]
        return _boxes(own if np.abs(own - usual[corner]).max() < 22 else usual[corner])

    return {
        card: Face(picture, np.array([where(corners, corner) for corner in usual]))
        for card, picture, corners in zip(order, pictures, found, strict=True)
    }
