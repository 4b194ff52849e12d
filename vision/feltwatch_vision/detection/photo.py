"""Reads a photo: the table detector runs on all of it, and then indices are read in the faces that it found."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil, log2
from statistics import fmean

import numpy as np

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection import table
from feltwatch_vision.detection.body import unread_card
from feltwatch_vision.detection.flattening import cards_in_photo
from feltwatch_vision.detection.likeness import signature_of
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detection.suppression import distinct_boxes
from feltwatch_vision.detection.tiles import merged, overlap, padded
from feltwatch_vision.detections import KINDS, Detection, Detections
from feltwatch_vision.readings import SURE, SeenCard, pictured_width
from feltwatch_vision.types import Array, Box, Picture

_CLOSE_UP_SCALE = 0.3  # of the usual scale, for a cheap first pass that finds the cards of a close-up
_OTHER_SIZES = (1.25, 1.8, 0.13)  # factors on the usual scale, tried in turn until something is found
_NEAR_ENOUGH = (0.7, 1.35)  # the best scale over the one that was used, within which no new pass is made
_BORDERLINE = (0.25, 0.75)  # the scores that are checked by a second pass
_AGREEING = 0.55  # of the larger box, which two passes' boxes must share to be one thing
_OTHER_SCALE = 0.8  # of the first pass's scale, for the second
_TRUSTED_SCORE = 0.65  # the score from which a box is trusted, and a face with no index is reported as a card
_CONTEXT = 40  # pixels of the detector's input around a box in the second pass
_SAME_SIGNATURE = 1.0  # the distance between two signatures within which they look alike
_SAME_SIZE = 1.8  # the factor by which two piles may differ, near the camera and far from it
_AT_THE_EDGE = 0.004  # of a photo's long side; a box that comes nearer is cut off, and has no middle
_AROUND_A_FACE = 0.25  # card widths that are searched beyond its box, which is not exact
_SMALL_COPY = 720  # pixels on its long side, at most
_SMALLEST_SIDE = 16  # pixels; a narrower picture holds no index
_CLOSE_UP = 9.0  # card widths across a photo; with fewer, a card may be too large to be detected whole
_QUICK_TO_SEARCH = 16.0  # likewise; with fewer, the indices are large enough to be sought everywhere at little cost


def _has_few_across(card_width: float | None, size: tuple[int, int], few: float) -> bool:
    return card_width is not None and card_width > max(size) / few


def _first_pass(pyramid: Pyramid) -> tuple[list[Detection], float]:
    """The table detector's boxes, and the scale that it ran at. It tries scales until the boxes show a card's size."""
    usual = table.best_scale(pyramid.size, None)
    boxes = table.find(pyramid, scale := usual * _CLOSE_UP_SCALE)
    cards = [found for found in boxes if found.kind in ("backs", "faces") and found.confidence >= _BORDERLINE[1]]
    if _has_few_across(table.apparent_width(cards), pyramid.size, _CLOSE_UP):
        return boxes, scale
    chips = [found for found in boxes if found.kind == "chips"]
    if _has_few_across(table.apparent_width(chips), pyramid.size, _CLOSE_UP / 2):  # from afar a heap passes for a chip
        return boxes, scale
    for scale in (usual * factor for factor in _OTHER_SIZES):
        if table.apparent_width(boxes := table.find(pyramid, scale)):
            break
    return _at_the_best_scale(pyramid, boxes, scale, table.apparent_width(boxes))


def _at_the_best_scale(
    pyramid: Pyramid, boxes: list[Detection], scale: float, card_width: float | None
) -> tuple[list[Detection], float]:
    """Runs the table detector again, if the last pass's scale does not suit cards of this width."""
    best = table.best_scale(pyramid.size, card_width) if card_width else scale
    return (boxes, scale) if _NEAR_ENOUGH[0] < best / scale < _NEAR_ENOUGH[1] else (table.find(pyramid, best), best)


def _averaged(passes: list[list[Detection]]) -> list[Detection]:
    """The boxes of several passes, each with its mean score over them."""

    def vote(one: Detection, other: Detection) -> float:
        same = other.kind == one.kind and one.shared_with(other) >= _AGREEING * max(one.area, other.area)
        return other.confidence * same

    detections = [
        replace(one, confidence=fmean(max((vote(one, other) for other in run), default=0.0) for run in passes))
        for one in (one for run in passes for one in run)
    ]
    boxes, kinds = np.reshape([f.box for f in detections], (-1, 4)), np.array([KINDS.index(f.kind) for f in detections])
    return [detections[n] for n in distinct_boxes(boxes, kinds, np.array([found.confidence for found in detections]))]


def _downward_stretch(boxes: list[Detection]) -> float:
    """By how much to stretch the picture downward. From a low camera, nearly every card is much wider than tall."""
    shapes = [found.size[1] / found.size[0] for found in boxes if found.kind in ("backs", "faces") and found.sure]
    return table.MOST_STRETCH if len(shapes) > 1 and np.quantile(shapes, 0.75) < 1 / table.MOST_STRETCH else 1


def _with_a_second_opinion(pyramid: Pyramid, boxes: list[Detection], scale: Array) -> list[Detection]:
    """Checks backs and buttons of middling score with a second pass, mirrored and at another scale."""
    doubted = [b for b in boxes if b.kind in ("backs", "button") and _BORDERLINE[0] < b.confidence < _BORDERLINE[1]]
    if not doubted:
        return boxes
    around = merged(padded(found.box, _CONTEXT / scale[0], pyramid.size) for found in doubted)
    second = table.find(pyramid, scale, [table.in_whole_strides(t, scale, pyramid.size) for t in around], True)
    second = [b for b in second if any(b.kind == one.kind and b.shared_with(one) > b.area / 2 for one in doubted)]
    return [found for found in boxes if found not in doubted] + _averaged([doubted, second])


def _with_matching_backs(boxes: list[Detection], small: Picture) -> list[Detection]:
    """All of a deck's backs are alike, so low-scoring backs that match sure ones in look and size get their score."""
    backs = [found for found in boxes if found.kind == "backs"]
    signatures = {found: own for found in backs if (own := signature_of(found, small)) is not None}

    def are_alike(found: Detection, sure: Detection) -> bool:
        same_size = 1 / _SAME_SIZE < found.size[0] / sure.size[0] < _SAME_SIZE and found.area < _SAME_SIZE * sure.area
        return same_size and bool(np.linalg.norm(signatures[found] - signatures[sure]) < _SAME_SIGNATURE)

    def judged(found: Detection) -> Detection:
        if found.sure or found not in signatures:
            return found
        peers = (other.confidence for other in signatures if other.sure and are_alike(found, other))
        return replace(found, confidence=max(peers, default=found.confidence))

    return list(map(judged, boxes))


def _is_close_up(reader: IndexReader, pyramid: Pyramid, cards: list[SeenCard]) -> bool:
    """Whether the cards are large, or if none was read, whether an index can be read in a small copy of the picture."""
    if cards:
        return _has_few_across(pictured_width(cards), pyramid.size, _QUICK_TO_SEARCH)
    small = pyramid.halved(max(0, ceil(log2(max(pyramid.size) / _SMALL_COPY))))
    return any(index.belief >= SURE for index in reader.read(small))


def _cards(reader: IndexReader, pyramid: Pyramid, boxes: list[Detection]) -> tuple[list[SeenCard], list[SeenCard]]:
    """The cards on the table and those raised off it. Only faces are searched, unless the detector seems unreliable."""
    picture, size, width = pyramid.picture, pyramid.size, table.apparent_width(boxes)
    if not reader.is_for_ordinary_decks:
        return cards_in_photo(reader, picture, None, None)

    def around(detections: Iterable[Detection]) -> list[Box]:
        return [padded(found.box, _AROUND_A_FACE * (width or min(found.size)), size) for found in detections]

    faces = [found for found in boxes if found.kind == "faces"]
    likely = around(found for found in faces if found.confidence >= _BORDERLINE[0])
    trusted = [found.kind for found in boxes if found.confidence >= _TRUSTED_SCORE and found.kind != "cover"]
    is_reliable = len(trusted) > 1 or "faces" in trusted  # one chip may be a pip, seen from close
    if not width or _has_few_across(width, size, _QUICK_TO_SEARCH):
        return cards_in_photo(reader, picture, None, None if likely else [])
    if not is_reliable:
        return cards_in_photo(reader, picture, None, likely)
    # A small face is searched whatever its score, since it may be a corner that shows from under something.
    worth = table.worth_searching(boxes, width) + [found for found in faces if min(found.size) < width]
    cards, raised = cards_in_photo(reader, picture, around(worth), likely)
    missed = table.missed_faces([found for found in faces if found.confidence >= table.WORTH_SEARCHING], cards)
    if missed >= table.MISSES_FOR_ODD_DECK or _is_close_up(reader, pyramid, cards):
        return cards_in_photo(reader, picture, None, [])
    return cards, raised


def _is_unread(found: Detection, cards: list[SeenCard]) -> bool:
    """Whether it is clearly a face, and no card was read in it."""
    spots = (spot.tolist() * 2 for card in cards for spot in (card.pictured, *(c.pictured[0] for c in card.corners)))
    is_a_face = found.kind == "faces" and found.confidence >= _TRUSTED_SCORE
    return is_a_face and not any(overlap(found.box, spot) for spot in spots)


def read_photo(reader: IndexReader, picture: Picture) -> Detections[SeenCard]:
    """Everything in a photo, but for backs and buttons that its edge cuts off."""
    if min(picture.shape[:2]) < _SMALLEST_SIDE:
        return Detections()
    pyramid = Pyramid(picture)
    size, (boxes, scale) = pyramid.size, _first_pass(pyramid)
    cards, raised = _cards(reader, pyramid, boxes)
    width, stretch = pictured_width(cards) or table.apparent_width(boxes), np.array([1, _downward_stretch(boxes)])
    if width and stretch[1] > 1:
        boxes = table.find(pyramid, (scale := table.best_scale(size, width)) * stretch)
    else:
        boxes, scale = _at_the_best_scale(pyramid, boxes, scale, width)
    boxes = _with_a_second_opinion(pyramid, boxes, scale * stretch * _OTHER_SCALE)

    def is_cut_off(found: Detection) -> bool:
        left, top, right, bottom = found.box
        return bool(min(left, top, size[0] - right, size[1] - bottom) <= _AT_THE_EDGE * max(size))

    boxes = _with_matching_backs(table.without_faces(boxes, cards + raised), pyramid.thumbnail)
    whole = [found for found in boxes if found.kind not in ("backs", "button") or not is_cut_off(found)]
    unread = [found for found in boxes if _is_unread(found, cards + raised) and not is_cut_off(found)]
    return Detections(cards=cards + [unread_card(found.box, cards) for found in unread], raised=raised, boxes=whole)
