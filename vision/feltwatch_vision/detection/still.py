"""The full read of a photo: one look at the whole table, and then the indices of the faces in it."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil, log2
from statistics import fmean

import numpy as np

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection import table
from feltwatch_vision.detection.body import unread_card
from feltwatch_vision.detection.flattening import cards_in_still
from feltwatch_vision.detection.likeness import signature_of
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detection.suppression import distinct_boxes
from feltwatch_vision.detection.tiles import merged, overlap, padded
from feltwatch_vision.detections import KINDS, Detection, Detections
from feltwatch_vision.readings import SURE, SeenCard, pictured_width
from feltwatch_vision.types import Array, Box, Picture

_FROM_CLOSE = 0.3  # of the usual scale, for a first look that costs little and finds the cards of a close-up
_OTHER_SIZES = (1.25, 1.8, 0.13)  # factors on the usual scale, tried in turn until something is found
_NEAR_ENOUGH = (0.7, 1.35)  # the liked scale over the one that was used, for that look to stand
_BORDERLINE = (0.25, 0.75)  # scores that a second look may take either way
_AGREEING = 0.55  # of the larger box, that two looks must share to have found one thing
_OTHER_SCALE = 0.8  # of the first, for a second look
_PLAIN = 0.65  # the score from which a find is trusted, and a face with no index is reported as a card
_CONTEXT = 40  # pixels of the detector's input around a find that is looked at again
_SAME_LOOK = 1.0  # between two signatures
_SAME_SIZE = 1.8  # the factor by which two piles may differ, near the camera and far from it
_AT_THE_EDGE = 0.004  # of a photo's long side; a box that comes nearer is cut off, and has no middle
_AROUND_A_FACE = 0.25  # card widths that are searched beyond its box, which is not exact
_SMALL_COPY = 720  # pixels on its long side, at most
_SMALLEST_SIDE = 16  # pixels; a narrower picture holds no index
_CLOSE_UP = 9.0  # card widths across a photo; with fewer, a card may be too large to be found whole
_QUICK_TO_SEARCH = 16.0  # likewise; with fewer, the indices are large enough to be sought everywhere at little cost


def _has_few_across(card_width: float | None, size: tuple[int, int], few: float) -> bool:
    return card_width is not None and card_width > max(size) / few


def _first_look(pyramid: Pyramid) -> tuple[list[Detection], float]:
    """What the detector finds, and the scale at which it looked. What it finds says how large a card is."""
    usual = table.liked_scale(pyramid.size, None)
    boxes = table.find(pyramid, scale := usual * _FROM_CLOSE)
    cards = [found for found in boxes if found.kind in ("backs", "faces") and found.confidence >= _BORDERLINE[1]]
    if _has_few_across(table.apparent_width(cards), pyramid.size, _CLOSE_UP):
        return boxes, scale
    chips = [found for found in boxes if found.kind == "chips"]
    if _has_few_across(table.apparent_width(chips), pyramid.size, _CLOSE_UP / 2):  # from afar a heap passes for a chip
        return boxes, scale
    for scale in (usual * factor for factor in _OTHER_SIZES):
        if table.apparent_width(boxes := table.find(pyramid, scale)):
            break
    return _at_the_liked_scale(pyramid, boxes, scale, table.apparent_width(boxes))


def _at_the_liked_scale(
    pyramid: Pyramid, boxes: list[Detection], scale: float, card_width: float | None
) -> tuple[list[Detection], float]:
    """Looks again, if the last look was at a scale that does not suit cards of this width."""
    liked = table.liked_scale(pyramid.size, card_width) if card_width else scale
    return (boxes, scale) if _NEAR_ENOUGH[0] < liked / scale < _NEAR_ENOUGH[1] else (table.find(pyramid, liked), liked)


def _agreed(looks: list[list[Detection]]) -> list[Detection]:
    """Each find, as sure as it is on average over the looks."""

    def vote(one: Detection, other: Detection) -> float:
        same = other.kind == one.kind and one.shared_with(other) >= _AGREEING * max(one.area, other.area)
        return other.confidence * same

    finds = [
        replace(one, confidence=fmean(max((vote(one, other) for other in look), default=0.0) for look in looks))
        for one in (one for look in looks for one in look)
    ]
    boxes, kinds = np.reshape([f.box for f in finds], (-1, 4)), np.array([KINDS.index(f.kind) for f in finds])
    return [finds[n] for n in distinct_boxes(boxes, kinds, np.array([found.confidence for found in finds]))]


def _stretch(boxes: list[Detection]) -> float:
    """By how much to stretch the picture downward. From a low camera, nearly every card is much wider than tall."""
    shapes = [found.size[1] / found.size[0] for found in boxes if found.kind in ("backs", "faces") and found.sure]
    return table.MOST_STRETCH if len(shapes) > 1 and np.quantile(shapes, 0.75) < 1 / table.MOST_STRETCH else 1


def _with_a_second_opinion(pyramid: Pyramid, boxes: list[Detection], scale: Array) -> list[Detection]:
    """Backs and a button of middling score are looked at again in a mirror, and at another scale."""
    doubted = [b for b in boxes if b.kind in ("backs", "button") and _BORDERLINE[0] < b.confidence < _BORDERLINE[1]]
    if not doubted:
        return boxes
    around = merged(padded(found.box, _CONTEXT / scale[0], pyramid.size) for found in doubted)
    second = table.find(pyramid, scale, [table.in_whole_strides(t, scale, pyramid.size) for t in around], True)
    second = [b for b in second if any(b.kind == one.kind and b.shared_with(one) > b.area / 2 for one in doubted)]
    return [found for found in boxes if found not in doubted] + _agreed([doubted, second])


def _with_their_like(boxes: list[Detection], small: Picture) -> list[Detection]:
    """A deck has one back, so a faint find with the look and the size of a sure one is as sure as that one."""
    backs = [found for found in boxes if found.kind == "backs"]
    looks = {found: look for found in backs if (look := signature_of(found, small)) is not None}

    def are_alike(found: Detection, sure: Detection) -> bool:
        same_size = 1 / _SAME_SIZE < found.size[0] / sure.size[0] < _SAME_SIZE and found.area < _SAME_SIZE * sure.area
        return same_size and bool(np.linalg.norm(looks[found] - looks[sure]) < _SAME_LOOK)

    def judged(found: Detection) -> Detection:
        if found.sure or found not in looks:
            return found
        peers = (other.confidence for other in looks if other.sure and are_alike(found, other))
        return replace(found, confidence=max(peers, default=found.confidence))

    return list(map(judged, boxes))


def _has_large(reader: IndexReader, pyramid: Pyramid) -> bool:
    """Whether an index can be read in a small copy of the picture, as in a close-up whose faces were not found."""
    small = pyramid.halved(max(0, ceil(log2(max(pyramid.size) / _SMALL_COPY))))
    return any(index.belief >= SURE for index in reader.read(small))


def _cards(reader: IndexReader, pyramid: Pyramid, boxes: list[Detection]) -> tuple[list[SeenCard], list[SeenCard]]:
    """Those that lie and those that are raised. They are sought in the faces alone, while the detector is trusted."""
    picture, size, width = pyramid.picture, pyramid.size, table.apparent_width(boxes)
    if not reader.is_for_ordinary_decks:
        return cards_in_still(reader, picture, None, None)

    def around(finds: Iterable[Detection]) -> list[Box]:
        return [padded(found.box, _AROUND_A_FACE * (width or min(found.size)), size) for found in finds]

    faces = [found for found in boxes if found.kind == "faces"]
    likely = around(found for found in faces if found.confidence >= _BORDERLINE[0])
    plain = [found.kind for found in boxes if found.confidence >= _PLAIN and found.kind != "cover"]
    is_at_home = len(plain) > 1 or "faces" in plain  # one chip may be a pip, seen from close
    if not width or _has_few_across(width, size, _QUICK_TO_SEARCH):
        return cards_in_still(reader, picture, None, None if likely else [])
    if not is_at_home:
        return cards_in_still(reader, picture, None, likely)
    # The faintest find is searched too if it is small, as a corner that peeps out is.
    worth = table.worth_searching(boxes, width) + [found for found in faces if min(found.size) < width]
    cards, raised = cards_in_still(reader, picture, around(worth), likely)
    missed = table.missed_faces([found for found in faces if found.confidence >= table.WORTH_SEARCHING], cards)
    is_close = _has_few_across(pictured_width(cards), size, _QUICK_TO_SEARCH) if cards else _has_large(reader, pyramid)
    if missed >= table.A_DECK or is_close:
        return cards_in_still(reader, picture, None, [])
    return cards, raised


def _is_unread(found: Detection, cards: list[SeenCard]) -> bool:
    """Whether it is plainly a face, and no card was found in it."""
    spots = (spot.tolist() * 2 for card in cards for spot in (card.pictured, *(c.pictured[0] for c in card.corners)))
    return found.kind == "faces" and found.confidence >= _PLAIN and not any(overlap(found.box, s) for s in spots)


def read_still(reader: IndexReader, picture: Picture) -> Detections[SeenCard]:
    """Backs and a button that the photo's edge cuts off are left out."""
    if min(picture.shape[:2]) < _SMALLEST_SIDE:
        return Detections()
    pyramid = Pyramid(picture)
    size, (boxes, scale) = pyramid.size, _first_look(pyramid)
    cards, raised = _cards(reader, pyramid, boxes)
    width, stretch = pictured_width(cards) or table.apparent_width(boxes), np.array([1, _stretch(boxes)])
    if width and stretch[1] > 1:
        boxes = table.find(pyramid, (scale := table.liked_scale(size, width)) * stretch)
    else:
        boxes, scale = _at_the_liked_scale(pyramid, boxes, scale, width)
    boxes = _with_a_second_opinion(pyramid, boxes, scale * stretch * _OTHER_SCALE)

    def is_cut_off(found: Detection) -> bool:
        left, top, right, bottom = found.box
        return bool(min(left, top, size[0] - right, size[1] - bottom) <= _AT_THE_EDGE * max(size))

    boxes = _with_their_like(table.without_faces(boxes, cards + raised), pyramid.thumbnail)
    whole = [found for found in boxes if found.kind not in ("backs", "button") or not is_cut_off(found)]
    unread = [found for found in boxes if _is_unread(found, cards + raised) and not is_cut_off(found)]
    return Detections(cards=cards + [unread_card(found.box, cards) for found in unread], raised=raised, boxes=whole)
