"""Reads a picture after warping it onto the table's plane, and finds that plane in a photo."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import dist

import numpy as np

from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detection.suppression import distinct_indices
from feltwatch_vision.detection.surrounds import read_surrounds
from feltwatch_vision.detection.tiles import merged, nearest, outside_by, packed, padded
from feltwatch_vision.layout.camera_fit import SMALLEST_SPAN, CameraFit, fit_camera
from feltwatch_vision.layout.stretch import stretch_of, stretching
from feltwatch_vision.plane import OVERHEAD, Plane
from feltwatch_vision.readings import BEYOND_DOUBT, SURE, Index, SeenCard
from feltwatch_vision.types import Array, Box, Picture

_GUESSED_ROLLS = (0, 90, 45, -45)  # degrees: the directions in which a low view may be foreshortened
_GUESSED_SQUASH = 2.0  # the foreshortening that is assumed, which is that of a camera at 30 degrees
_GUESS_PIXELS = 4_000_000  # pixels; a small picture is enlarged toward this, and a large one shrunk to it
MOST_READINGS = 3  # of one picture, each on a better plane; more rarely change anything
_EARLIER_WEIGHT = 0.6  # the weight of the earlier reading, which falls as the view is more foreshortened
_MILD_SQUASH = 1.7  # the foreshortening, as at 36 degrees, up to which flattening finds no more cards
_TIGHT = 1.0  # spans between neighbours in a fan, below which one may be overlooked
_AROUND_UNSURE = 1.2  # card widths around an unsure card's middle that are read again
_ON_ITS_FACE = 4.5  # spans from a card's middle, within which a supposed index is that card's artwork


def guessed_planes(size: tuple[int, int]) -> list[Plane]:
    """Planes to try on a view so low that nothing can be read. One of them corrects enough of it to start from."""
    planes = []
    for roll in np.radians(_GUESSED_ROLLS):
        turn = np.array([(np.cos(roll), np.sin(roll), 0), (-np.sin(roll), np.cos(roll), 0), (0, 0, 1)])
        stretch = turn.T @ np.diag([1, _GUESSED_SQUASH, 1]) @ turn
        scale = min(1.5, np.sqrt(_GUESS_PIXELS / (np.abs(stretch[:2, :2]) @ size).prod()))
        planes.append(Plane(np.diag([scale, scale, 1]) @ stretch))
    return planes


class PlaneReader:
    """Reads part of a picture after flattening it. Not safe to share between threads."""

    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader

    def read(
        self,
        picture: Picture,
        plane: Plane,
        boxes: Sequence[Box] | None = None,
        scales: int = 5,
        hints: Array | None = None,
        span: float | None = None,
    ) -> list[Index]:
        """The indices in some boxes of the picture, or in all of it. They, `hints` and `span` are in flat pixels."""
        size = (picture.shape[1], picture.shape[0])
        tiles = merged(map(plane.flat_box, [(0, 0, *size)] if boxes is None else boxes), may_overlap=True)
        if not tiles:
            return []
        sheet, places = packed([plane.flatten(picture, tile) for tile in tiles])
        hints = None if hints is None else _moved(hints, tiles, places)
        found = self._reader.read(sheet, scales, hints, plane.span or span)
        if not (found := _without_duplicates(found, places, tiles)):
            return []
        keypoints = _moved(np.array([index.keypoints for index in found]), places, tiles)
        surrounds = [index.surround for index in found]
        if not any(surrounds):
            surrounds = [*read_surrounds(sheet, np.array([index.keypoints for index in found]))]
        views = plane.view_at(keypoints.mean(axis=1))
        stretches = stretch_of(views @ stretching(np.array([s.stretch if s else 0 for s in surrounds]))).tolist()
        indices = []
        for index, points, surround, stretch in zip(found, keypoints, surrounds, stretches, strict=True):
            as_pictured = replace(surround, stretch=stretch) if surround and index.legible else None
            indices.append(replace(index, keypoints=points, plane=plane, surround=as_pictured))
        return [i for i in indices if plane is OVERHEAD or ((i.pictured >= 0) & (i.pictured < size)).all()]


def _moved(keypoints: Array, boxes: list[Box], places: list[Box]) -> Array:
    """Where the keypoints land if each box is moved to its place. Each keypoint moves with the nearest box."""
    return np.asarray(keypoints + np.subtract(places, boxes)[nearest(keypoints.mean(axis=1), boxes), None, :2])


def _without_duplicates(found: list[Index], places: list[Box], tiles: list[Box]) -> list[Index]:
    """Drops duplicates: an index that two tiles share is taken from the one that shows more around it."""
    if len(tiles) < 2 or not found:
        return found
    on_the_sheet = np.array([index.keypoints for index in found])
    keypoints, own_tiles = _moved(on_the_sheet, places, tiles), nearest(on_the_sheet.mean(axis=1), places)
    outside = outside_by(keypoints.mean(axis=1), tiles)
    depths = -outside[np.arange(len(found)), own_tiles]
    (deep,) = np.nonzero(depths >= -outside.min(axis=1) - np.array([index.span for index in found]))
    return [found[n] for n in sorted(deep[distinct_indices(keypoints[deep], depths[deep], 0.6)])]


def _blended(probabilities: Array, others: Array, weight: float) -> Array:
    blend = probabilities ** (1 - weight) * others**weight
    return np.asarray(blend / blend.sum())


def _blend_readings(later: list[Index], earlier: list[Index]) -> tuple[list[Index], list[Index]]:
    """The later indices, each blended with its earlier reading; and the earlier ones that were not found again."""
    both, left = [], earlier
    for index in later:
        same = [other for other in left if index.legible and dist(other.centre, index.centre) < 0.7 * index.span]
        left = [other for other in left if other not in same]
        if same and same[0].down @ index.down > 0:
            weight = _EARLIER_WEIGHT * np.exp(-abs(index.surround.stretch if index.surround else 0))
            names, letters = _blended(index.probabilities, same[0].probabilities, weight), None
            if index.letters is not None and same[0].letters is not None:
                letters = _blended(index.letters, same[0].letters, weight)
            index = replace(index, probabilities=names, letters=letters, presence=max(index.presence, same[0].presence))
        both.append(index)
    return both, left


def _keypoints(indices: list[Index]) -> Array:
    return np.array([index.keypoints for index in indices]).reshape(-1, 2, 2)


def _needs_no_flattening(cards: list[SeenCard], found: CameraFit, plane: Plane) -> bool:
    """Whether the view is so nearly square, and its indices so large and spaced, that flattening gains nothing."""
    sure = [index for card in cards if card.sure for index in card.corners]
    is_tight = any(dist(one.centre, other.centre) < _TIGHT * one.span for one, other in combinations(sure, 2))
    squash = np.exp(np.abs(stretch_of(plane.view_at(plane.flat(found.spots)))).max())
    return squash < _MILD_SQUASH and not is_tight and min((i.span for i in sure), default=0) > SMALLEST_SPAN


def _is_artwork(raised: SeenCard, lying: list[SeenCard]) -> bool:
    """Whether a raised card is really the pips of a card on the table, which can look like a larger index."""
    spots = np.array([corner.centre for corner in raised.corners])
    return any(np.linalg.norm(spots - card.centre, axis=1).max() < _ON_ITS_FACE * card.span for card in lying)


class _Photo:
    """One photo, and the boxes in it that may hold an index. None means the whole photo."""

    def __init__(self, reader: IndexReader, picture: Picture, boxes: Sequence[Box] | None) -> None:
        self._reader, self._picture, self._boxes = PlaneReader(reader), picture, boxes
        self.size = (picture.shape[1], picture.shape[0])

    def cards(self, plane: Plane, boxes: Sequence[Box] | None) -> list[SeenCard]:
        return join_cards(self._reader.read(self._picture, plane, boxes))

    def read_again(self, plane: Plane, cards: list[SeenCard], found: CameraFit) -> list[Index]:
        """The indices on a better plane. One that is not found again is kept only if its card is held up."""
        earlier = [index.on(plane) for card in cards for index in card.corners if index.legible]
        later = self._reader.read(self._picture, plane, self._boxes, hints=_keypoints(earlier))
        both, left = _blend_readings(later, earlier)
        return both + [index for card in found.raised(join_cards(left)) if card.sure for index in card.corners]

    def read_unsure_again(self, plane: Plane, cards: list[SeenCard]) -> list[Index]:
        """The cards' indices on a better plane. Only the unsure cards are read again."""
        unsure_cards = [card for card in cards if card.confidence < BEYOND_DOUBT]
        sure = [index.on(plane) for card in cards if card not in unsure_cards for index in card.corners]
        unsure = [index.on(plane) for card in unsure_cards for index in card.corners if index.legible]
        boxes = [padded(card.pictured.tolist() * 2, _AROUND_UNSURE * card.width, self.size) for card in unsure_cards]
        later = self._reader.read(self._picture, plane, boxes, hints=_keypoints(unsure))
        # The boxes cut through the cards beside an unsure one, which were seen better whole.
        new = [index for index in later if all(dist(index.centre, other.centre) > index.span for other in sure)]
        both, left = _blend_readings(new, unsure)
        return sure + both + [index for index in left if index.belief >= SURE]


def cards_in_photo(
    reader: IndexReader, picture: Picture, boxes: Sequence[Box] | None, if_none_read: Sequence[Box] | None
) -> tuple[list[SeenCard], list[SeenCard]]:
    """The cards on the table in those boxes of a photo, or in all of it, and those that are raised off the table.

    It finds the table's plane as it goes. If nothing can be read, guessed planes are tried on the `if_none_read` boxes.
    """
    photo, plane = _Photo(reader, picture, boxes), OVERHEAD
    found: CameraFit | None = None
    cards = photo.cards(plane, boxes)
    if not any(card.sure for card in cards):
        guessed = (photo.cards(guess, if_none_read) for guess in guessed_planes(photo.size))
        found = fit_camera(next((tried for tried in guessed if any(card.sure for card in tried)), []), photo.size)
    found = found or fit_camera(cards, photo.size)
    for _ in range(MOST_READINGS):
        if found is None or (better := found.plane(plane)) is plane:
            break
        if plane is OVERHEAD and _needs_no_flattening(cards, found, better):
            plane, cards = better, join_cards(photo.read_unsure_again(better, cards))
            break
        plane, cards = better, join_cards(photo.read_again(better, cards, found))
        found = fit_camera(cards, photo.size) or found
    raised = found.raised(cards) if found else []
    lying = [card for card in cards if card not in raised]
    # Flattening pulls a raised card's corners apart.
    corners = [corner.on(OVERHEAD) for card in raised if not _is_artwork(card, lying) for corner in card.corners]
    return lying, [card.on(plane) for card in join_cards(corners)]
