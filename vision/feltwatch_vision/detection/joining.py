"""Joins corner indices into physical cards, so that two corners are one card with two votes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from math import log, prod
from statistics import quantiles

import numpy as np

from feltwatch_engine.cards import DECK, SUITS
from feltwatch_vision.letters import UNKNOWN, rank_weights
from feltwatch_vision.readings import BEYOND_DOUBT, SURE, Index, SeenCard
from feltwatch_vision.types import Array

_AGREEING = 0.3  # how far two corners' probabilities must overlap to be taken for one name
_FEW_PIXELS = 7.5  # camera pixels to a span, below which a card's confidence is marked down
_CORNER_RADIUS = 1.5  # spans from where a corner should be, within which an index is that corner
_FAN_WIDTH = 3.5  # card widths from a fan's top card to its bottom one
_DIAGONAL_SLANT = 0.75  # across over along, from an index to the opposite one, on most decks
_CORNER_TO_CENTRE = (3.0, 2.3)  # along and across, in spans, when the picture shows no whole card to learn from


class _Pairs:
    """The position of each index relative to each other, in spans along and across their shared axis."""

    def __init__(self, indices: Sequence[Index]) -> None:
        self.centres = np.array([index.centre for index in indices])
        downs, span = np.array([index.down for index in indices]), np.array([index.span for index in indices])
        probabilities = np.array([index.probabilities for index in indices])
        self.facing = downs @ downs.T
        axes = downs[:, None] + np.where(self.facing < 0, -1, 1)[..., None] * downs[None]
        axes /= np.linalg.norm(axes, axis=2, keepdims=True)
        offsets = (self.centres[None] - self.centres[:, None]) / ((span[:, None] + span) / 2)[..., None]
        self.along = (offsets * axes).sum(axis=2)
        self.across = offsets[..., 0] * axes[..., 1] - offsets[..., 1] * axes[..., 0]
        alike = (np.abs(np.log(span[:, None] / span)) < 0.6) & ~np.eye(len(indices), dtype=bool)
        best = probabilities.argmax(axis=1)
        self.same_name = alike & (best[:, None] == best)
        self.agreeing = self.same_name | (alike & (np.sqrt(probabilities) @ np.sqrt(probabilities).T > _AGREEING))
        # Misreads get the rank or the suit wrong, seldom both.
        self.doubtful = doubtful = probabilities.max(axis=1) < SURE
        self.related = alike & ((best[:, None] // 4 == best // 4) | doubtful[:, None] | doubtful)
        self.suited = alike & (best[:, None] % 4 == best % 4)
        # These limits are wide, since a slanted view stretches and shears a card.
        self.opposite = (self.facing < -0.75) & (self.along > 0.8) & (self.along < 15) & (np.abs(self.across) < 13)
        self.level = (self.facing > 0.8) & (np.abs(self.along) < 0.8 * np.abs(self.across))
        self.level &= (np.abs(self.across) > 2) & (np.abs(self.across) < 11)
        # A steep view shortens a span but not the card's width.
        self.foreshortened = (np.abs(self.facing) > 0.6) & (np.hypot(self.along, self.across) < 20)

    def fills_corner(self, n: int, group: list[int]) -> bool:
        """Whether index `n` lies where a four-corner card lacks one. It then belongs to that card, however it reads."""
        return any(
            self.opposite[i, j]
            and self.level[i, n]
            and np.hypot(self.along[i, n], self.across[i, n] - self.across[i, j]) < _CORNER_RADIUS
            for i, j in permutations(group, 2)
        )


def _match(allowed: Array, cost: Array, free: set[int]) -> list[list[int]]:
    """Pairs off free indices, cheapest first."""
    pairs = []
    for i, j in sorted(np.argwhere(np.triu(allowed)).tolist(), key=lambda pair: float(cost[pair[0], pair[1]])):
        if i in free and j in free:
            free -= {i, j}
            pairs.append([i, j])
    return pairs


def _group(indices: Sequence[Index], pairs: _Pairs) -> tuple[list[list[int]], Array | None]:
    """Groups of corners, and the deck's diagonal (along, across) if some card shows it."""
    free = set(range(len(indices)))
    slant = np.abs(pairs.across) / np.maximum(pairs.along, 0.1)
    cost = np.abs(slant - _DIAGONAL_SLANT) + ~pairs.same_name
    groups = _match(pairs.opposite & pairs.agreeing & (slant > 0.3) & (slant < 1.4), cost, free)
    diagonal = None
    if groups:
        diagonal = np.median([(pairs.along[i, j], abs(pairs.across[i, j])) for i, j in groups], axis=0)
        error = np.hypot(pairs.along - diagonal[0], np.abs(pairs.across) - diagonal[1])
        groups += _match(pairs.opposite & pairs.related & (error < 0.7), error, free)
        groups += _match(pairs.opposite & pairs.suited & (error < 0.35), error, free)

    # The two diagonals of a four-corner card cross in the middle; two cards of one name do not.
    merged: list[list[int]] = []
    for group in groups:
        middle, length = pairs.centres[group].mean(axis=0), np.linalg.norm(np.diff(pairs.centres[group], axis=0))
        related = pairs.related[group].any(axis=0).tolist()
        for other in (other for other in merged if len(other) == 2 and (related[other[0]] or related[other[1]])):
            reach = length * (0.7 if pairs.same_name[np.ix_(group, other)].all() else 0.15)
            if np.linalg.norm(pairs.centres[other].mean(axis=0) - middle) < reach:
                other += group
                break
        else:
            merged.append(group)

    for n in sorted(free, key=lambda n: -float(indices[n].probabilities.max())):
        fits = pairs.same_name[n] & (pairs.opposite[n] | pairs.level[n])
        with_room = [group for group in merged if len(group) < 4]
        owner = next((group for group in with_room if fits[group].any()), None)
        if owner is None and any(len(group) > 2 for group in merged):
            owner = next((group for group in with_room if pairs.fills_corner(n, group)), None)
        if owner is None:
            merged.append([n])
        else:
            owner.append(n)
    if not any(len(group) > 2 for group in merged):
        return merged, diagonal
    return _rejoin([edge for group in merged for edge in _split_edges(group, pairs)], pairs), diagonal


def _split_edges(group: list[int], pairs: _Pairs) -> list[list[int]]:
    """Splits a group that is really the long edges of two four-corner cards in a fan, unless one edge is unsure."""
    edge = [n for n in group if n == group[0] or pairs.same_name[group[0], n]]
    other = [n for n in group if n not in edge]
    along_edges = len(edge) == len(other) == 2 and all(
        pairs.same_name[i, j] and pairs.opposite[i, j] and abs(pairs.across[i, j]) < _CORNER_RADIUS
        for i, j in (edge, other)
    )
    return [edge, other] if along_edges and not (pairs.doubtful[edge].all() or pairs.doubtful[other].all()) else [group]


def _rejoin(groups: list[list[int]], pairs: _Pairs) -> list[list[int]]:
    """Merges the groups of a four-corner card seen steeply: nearby corners of one name that come to four at most."""
    joined: list[list[int]] = []
    for group in groups:
        fits = (pairs.same_name & pairs.foreshortened)[group].any(axis=0)
        if owner := next((other for other in joined if len(other) + len(group) <= 4 and fits[other].any()), None):
            owner += group
        else:
            joined.append(group)
    return joined


def _centre(corners: Sequence[Index], diagonal: Array | None) -> Array:
    first = corners[0]
    right = np.array([first.down[1], -first.down[0]])
    shift = np.asarray(_CORNER_TO_CENTRE if diagonal is None else diagonal / 2) * first.span
    centre = np.zeros(2)
    for axis, to_middle in zip((first.down, right), shift.tolist(), strict=True):
        places = [float(corner.centre @ axis) for corner in corners]
        # Where only one edge shows, the card lies below and to the right of its index.
        centre += axis * ((min(places) + max(places)) / 2 + to_middle * (max(places) - min(places) < to_middle))
    return centre


def _combined(corners: Sequence[Index], readings: Sequence[Array]) -> Array:
    """One set of probabilities from each corner's."""
    if len(corners) == 1:
        return readings[0]
    # The floor limits each corner's weight, so that two confident corners that disagree make the card unsure.
    # Corners share one blur and one typeface, so they count for less than independent votes would.
    beliefs = [corner.belief for corner in corners]
    corner_weights = np.array([corner.presence for corner in corners])[:, None] * (sum(beliefs) / max(beliefs)) ** -0.35
    combined = np.exp((corner_weights * np.log(np.array(readings) + 0.002)).sum(axis=0))
    return np.asarray(combined / combined.sum())


def _with_language(cards: list[list[Index]], earlier: tuple[float, ...]) -> list[Array]:
    """Each card's probability of each name, given the language that the other cards' letters show."""
    names = [_combined(corners, [corner.probabilities for corner in corners]) for corners in cards]
    letters = {
        n: _combined(corners, printed)
        for n, corners in enumerate(cards)
        if len(printed := [corner.letters for corner in corners if corner.letters is not None]) == len(corners)
    }
    if not letters:
        return names
    weights = rank_weights(list(letters.values()), np.array(earlier or 0))
    for n, by_rank in zip(letters, weights, strict=True):
        weighted = names[n] * np.repeat(by_rank, len(SUITS))
        names[n] = weighted / weighted.sum()
    return names


def _vote(corners: list[Index], probabilities: Array, diagonal: Array | None) -> SeenCard:
    corners.sort(key=lambda corner: (not corner.legible, -corner.belief))
    presence, order = 1 - prod(1 - corner.presence for corner in corners), np.argsort(-probabilities)[:4]
    guesses, confidence = tuple(DECK[n] for n in order), float(probabilities[order[0]] * presence)
    return SeenCard(guesses, confidence, _centre(corners, diagonal), tuple(corners))


def _centred_under_fan(card: SeenCard, tops: Sequence[SeenCard]) -> SeenCard:
    """A four-corner card that shows one long edge may lie to either side of it. This puts it under the top card."""
    if len(card.corners) != 2 or not card.whole or not tops:
        return card
    right, edge = np.array([card.down[1], -card.down[0]]), (card.corners[0].centre + card.corners[1].centre) / 2
    top = min(tops, key=lambda other: float(np.linalg.norm(other.centre - edge)))
    shift, toward = float((card.centre - edge) @ right), float((top.centre - edge) @ right)
    near = np.linalg.norm(top.centre - edge) < _FAN_WIDTH * top.width
    return replace(card, centre=card.centre - 2 * shift * right) if near and shift * toward < 0 else card


def _encloses(card: SeenCard, point: Array) -> bool:
    """Whether a point is known to be on the card, which needs its opposite corners to show."""
    axes = np.array([card.down, (card.down[1], -card.down[0])])
    corners = (np.array([corner.centre for corner in card.corners]) - card.centre) @ axes.T
    inside = np.abs(axes @ (point - card.centre)) < np.abs(corners).max(axis=0) + 0.4 * card.span
    return bool(np.ptp(corners, axis=0).min() > 2 * card.span and inside.all())


def _is_artwork(suspect: SeenCard, cards: Sequence[SeenCard]) -> bool:
    """Whether a weak or wrongly sized index lies inside another card, and so is part of that card's picture."""
    weak = len(suspect.corners) == 1 and not suspect.sure
    return any(
        (weak or abs(log(suspect.span / card.span)) > 0.35) and _encloses(card, suspect.corners[0].centre)
        for card in cards
        if card.sure and card.confidence > suspect.confidence and len(card.corners) > 1
    )


def _is_off_scale(suspect: SeenCard, cards: Sequence[SeenCard]) -> bool:
    """Whether a lone index is far larger or smaller than all the others, which one deck's would not be."""
    others = [card.span for card in cards if card.sure and card is not suspect]
    if len(suspect.corners) > 1 or len(others) < 2:
        return False
    low, *_, high = quantiles(others, n=7, method="inclusive")
    slack = 1.8 if suspect.sure else 1.4
    return not low / slack < suspect.span < high * slack


def _by_elimination(card: SeenCard, probabilities: Array, cards: Sequence[SeenCard]) -> SeenCard:
    """The card, made surer if the other cards that it might be are clearly elsewhere on the table."""
    if card.sure or len(card.corners) > 1 or card.corners[0].letter == UNKNOWN:
        return card
    elsewhere = [DECK.index(other.card) for other in cards if other.confidence > BEYOND_DOUBT]
    probabilities = probabilities.copy()
    if probabilities.argmax() in elsewhere:
        return card  # perhaps a duplicate, which must be asked about
    probabilities[elsewhere] *= 0.1
    return replace(card, confidence=float(probabilities.max() / probabilities.sum()) * card.corners[0].presence)


def _discount_duplicate(card: SeenCard, cards: Sequence[SeenCard]) -> SeenCard:
    """The card, made less sure if another whole card has the same name, since one of them is misread."""
    if card.confidence >= BEYOND_DOUBT or not card.whole:
        return card
    rivals = [other.confidence for other in cards if other is not card and other.card == card.card and other.whole]
    return replace(card, confidence=card.confidence * (1 - max(rivals) / 2)) if rivals else card


def _discount_small(card: SeenCard) -> SeenCard:
    """The card, made less sure if it has very few pixels, where the network is overconfident."""
    pixels = card.span * float(card.plane.pixels_at(card.centre)[1])
    return card if pixels >= _FEW_PIXELS else replace(card, confidence=card.confidence ** (_FEW_PIXELS / pixels) ** 3)


def join_cards(indices: Sequence[Index], language: tuple[float, ...] = ()) -> list[SeenCard]:
    """The cards that these indices make. `language` is any evidence for each of LANGUAGES from earlier cards."""
    return list(_joined(tuple(indices), language)) if indices else []


@lru_cache(maxsize=1)  # a reader and its caller join the same ones
def _joined(indices: tuple[Index, ...], language: tuple[float, ...]) -> list[SeenCard]:
    groups, diagonal = _group(indices, _Pairs(indices))
    corners = [[indices[n] for n in group] for group in groups]
    names = _with_language(corners, language)
    cards = [_vote(*card, diagonal) for card in zip(corners, names, strict=True)]
    tops = [card for card in cards if len(card.corners) > 2]
    named = {_centred_under_fan(card, tops): name for card, name in zip(cards, names, strict=True)}
    cards = [card for card in named if not _is_artwork(card, [*named]) and not _is_off_scale(card, [*named])]
    return [_discount_small(_discount_duplicate(_by_elimination(card, named[card], cards), cards)) for card in cards]
