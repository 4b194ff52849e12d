"""Checks indices against the whole card, its body: the pips get a vote, and a card with no readable index is added."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import cv2
import numpy as np

from feltwatch_engine.cards import DECK, RANKS
from feltwatch_vision.detection.classifier import classify
from feltwatch_vision.detection.crops import BODY_SIZE, cut_crop
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.network import shipped
from feltwatch_vision.detection.outlines import Outline, outline_of, outlines_in, paleness
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detection.surrounds import read_surrounds
from feltwatch_vision.letters import LETTERED_RANKS
from feltwatch_vision.plane import OVERHEAD, box_corners
from feltwatch_vision.readings import BEYOND_DOUBT, SURE, Index, SeenCard
from feltwatch_vision.types import Array, Picture

_NARROWEST = 40  # pixels across a card; fewer show no pips
_SPANS_WIDE = 6.8  # a standard card's width
_SPANS_LONG = 13  # more than any card's diagonal
_OPPOSITE = -0.97  # the cosine of the angle between a card's two ends, unless the view is steep
_FACE_UP = 0.97  # the body network's score from which an unread card is reported
_PLACEHOLDER_PRESENCE = 0.55  # of each of an unread card's two corners: too low for it ever to be sure
_LEAST_FILL = 0.86  # the share of its four-sided outline that a card fills; a chip's is nearer 0.8
_WEAK = 0.5  # a confidence, below which an index on a dark ground is dropped
_NO_CARD = 0.5  # the surround network's score below which an index is print on something else
_FLOOR = 0.05  # of the pips' best guess, added to every guess, so that their vote is at most twenty to one


def _paper_outlines(picture: Picture, known: list[Array]) -> list[Outline]:
    scale, small = 1, picture
    while scale < 2 or (max(small.shape[:2]) > 800 and min(small.shape[:2]) >= 2):
        scale, even = scale * 2, small[: small.shape[0] // 2 * 2, : small.shape[1] // 2 * 2]
        small = cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA)
    _, paper = cv2.threshold(paleness(small), 0, 255, cv2.THRESH_OTSU)
    return [shape for shape in outlines_in(paper, _NARROWEST**2, scale, known) if shape.fill > _LEAST_FILL]


def _without_false_indices(picture: Picture, indices: list[Index]) -> list[Index]:
    """The indices, less weak ones on anything much darker than paper: wood grain, a printed mat or a chip."""
    weak = [index for index in indices if index.belief < _WEAK]
    white = np.percentile(paleness(np.ascontiguousarray(picture[::8, ::8])), 99.5) if weak else 0
    false = [i for i in weak if np.median(cut_crop(picture, i.keypoints)[8:-6, 10:-10].min(axis=2)) < 0.45 * white]
    return [index for index in indices if index not in false]


def _second_corners(indices: list[Index]) -> dict[Index, Index]:
    """Maps each index that is clearly a card's second to its first, so that only the first need be checked."""
    firsts, others = dict[int, Index](), dict[Index, Index]()
    for index in (index for index in indices if index.belief >= BEYOND_DOUBT):
        first = firsts.setdefault(int(index.probabilities.argmax()), index)
        if first.down @ index.down < _OPPOSITE and dist(first.centre, index.centre) < _SPANS_LONG * first.span:
            others[index] = first
    return others


def _is_one_card(shape: Outline) -> bool:
    return shape.fill > 0.94 and shape.has_card_proportions


def _fills(card: SeenCard, shape: Outline) -> bool:
    """Whether the outline is this one card's. A curled card fills it less well, but shows an index at each end."""
    return _is_one_card(shape) or (card.whole and shape.has_card_proportions)


def _lies_on(card: SeenCard, shape: Outline) -> bool:
    """Whether the card explains the outline. A weak index in the middle of a single card is only its artwork."""
    held = [corner for corner in card.corners if shape.holds(corner.centre, corner.span)]
    near = (np.linalg.norm(shape.corners - corner.centre, axis=1).min() < 0.4 * shape.size[0] for corner in held)
    return bool(held) and (card.sure or not _is_one_card(shape) or any(near))


def _placeholder_corners(shape: Outline, span: float, probabilities: Array) -> list[Index]:
    down = shape.corners[3] - shape.corners[0] + shape.corners[2] - shape.corners[1]
    down = down / np.linalg.norm(down)
    diagonal = down * 0.37 * shape.size[1] + np.array([down[1], -down[0]]) * 0.38 * shape.size[0]
    ends = (shape.centre - end * diagonal + end * np.outer((-0.5, 0.5), down) * span for end in (1, -1))
    return [Index(keypoints, _PLACEHOLDER_PRESENCE, probabilities, legible=False) for keypoints in ends]


def unread_card(box: Sequence[float], beside: Sequence[SeenCard]) -> SeenCard:
    """A placeholder for a card in that box of which nothing could be read, on the plane of the cards `beside` it."""
    plane = beside[0].plane if beside else OVERHEAD
    shape = outline_of(plane.flat(box_corners(box)).astype(np.float32))
    span = float(np.median([card.span for card in beside])) if beside else shape.size[0] / _SPANS_WIDE
    corners = _placeholder_corners(shape, span, np.full(len(DECK), 1 / len(DECK)))
    return SeenCard(DECK[:1], 0.0, shape.centre, tuple(replace(corner, plane=plane) for corner in corners))


def _negative(picture: Picture) -> Picture:
    """The picture's negative in grey, where a black card is white paper with dark print."""
    blue, green, red = cv2.split(picture)
    return cv2.cvtColor(255 - cv2.max(cv2.max(blue, green), red), cv2.COLOR_GRAY2BGR)


def _is_card_sized(shape: Outline, spans: list[float]) -> bool:
    to_scale = not spans or 0.55 < shape.size[0] / np.median(spans) / _SPANS_WIDE < 1.8
    return bool(to_scale) and shape.size[1] < 2 * shape.size[0]


def _pips_vote(pips: Array, card: SeenCard) -> Array:
    """The body network's vote. It knows only English letters, so it does not choose among foreign courts and aces."""
    if any(corner.letter not in (None, *RANKS) for corner in card.corners):
        lettered = pips.reshape(len(RANKS), -1)[-len(LETTERED_RANKS) :]
        pips = np.concatenate([pips[: -lettered.size], np.tile(lettered.sum(axis=0), len(lettered))])
    return np.asarray(pips + _FLOOR * pips.max())


def _check_bodies(picture: Picture, indices: list[Index], may_vote: bool) -> list[Index]:
    """The indices, with placeholder corners for each unread card, and with the pips' vote if they `may_vote`."""
    if min(picture.shape[:2]) < _NARROWEST:
        return indices
    settled = [index.centre for index in indices if index.belief >= BEYOND_DOUBT]
    if not (shapes := _paper_outlines(picture, settled)):
        return indices
    holds_any = any(shape.holds(index.centre, index.span) for shape in shapes for index in indices)
    cards, asked = join_cards(indices) if holds_any else [], list[tuple[Outline, SeenCard | None]]()
    spans = [index.span for index in indices if index.belief >= SURE]
    for shape in shapes:
        on_it = [card for card in cards if _lies_on(card, shape)]
        if not on_it and _is_card_sized(shape, spans):
            asked.append((shape, None))
        elif may_vote and len(on_it) == 1 and on_it[0].confidence < BEYOND_DOUBT and _fills(on_it[0], shape):
            asked.append((shape, on_it[0]))
    if not asked:
        return indices
    names = classify(shipped("body"), [shape.cut(picture, BODY_SIZE) for shape, _ in asked])
    for (shape, card), face_up, pips in zip(asked, names.presence, names.probabilities, strict=True):
        if card and face_up > 0.5:
            weight = _pips_vote(pips, card) ** (1 / len(card.corners))
            votes = {corner: corner.probabilities * weight for corner in card.corners}
            indices = [replace(i, probabilities=votes[i] / votes[i].sum()) if i in votes else i for i in indices]
        elif not card and face_up > _FACE_UP:
            span = float(np.median(spans)) if spans else shape.size[0] / _SPANS_WIDE
            indices = [index for index in indices if not shape.holds(index.centre)]
            indices += _placeholder_corners(shape, span, pips if may_vote else np.full_like(pips, 1 / len(pips)))
    return indices


def _on_cards(picture: Picture, indices: list[Index]) -> list[Index]:
    """The indices that have a card around them. The rest are print on a banknote, a mat or a chip."""
    others = _second_corners(indices)
    asked = [index for index in indices if index not in others]
    surrounds = dict(zip(asked, read_surrounds(picture, np.array([i.keypoints for i in asked])), strict=True))
    on_cards = (index for index in indices if surrounds[others.get(index, index)].on_card > _NO_CARD)
    return [replace(index, surround=surrounds.get(index)) for index in on_cards]


class WithBodies:
    """Wraps a reader of ordinary decks, and checks each index against the card around it."""

    is_for_ordinary_decks = True

    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]:
        indices = _on_cards(picture, _without_false_indices(picture, self._reader.read(picture, scales, hints, span)))
        return _check_bodies(picture, indices, may_vote=True)


class WithUnreadCards:
    """Wraps a reader of an unusual deck, and adds an unsure card for each one that it missed. Pips get no vote."""

    is_for_ordinary_decks = False

    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]:
        indices = _check_bodies(picture, self._reader.read(picture, scales, hints, span), may_vote=False)
        return _check_bodies(_negative(picture), indices, may_vote=False)
