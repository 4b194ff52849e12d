"""Sorts the cards in a photo into one row and several equal hands, from how they lie. Lengths are in spans."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from feltwatch_vision.layout.arrangement import WITHIN_A_HAND, apart, clusters, in_reading_order
from feltwatch_vision.layout.rows import LONGEST_ROW, SHORTEST_ROW, find_rows
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array

_FARTHEST_NEIGHBOUR = 15.0  # spans between two cards of a row: about two card widths
_CLEARLY_NEARER = 0.8  # the ratio of two distances above which it is unclear which is nearer
_MOST_UNEVEN = 2.3  # the most that a row's longest gap may be, over its shortest
_CLEARLY_WIDER = 1.35  # a board's spacing over a five-card hand's, to tell them apart
Group = tuple[int, ...]


@dataclass(frozen=True)
class Grouping:
    """A photo's cards sorted into a row and hands. Cards are given by their place in the list. Hands run clockwise."""

    row: Group
    hands: tuple[Group, ...]
    certain: bool


class _Distances:
    """A photo's cards, with the distance between each two."""

    def __init__(self, cards: Sequence[SeenCard]) -> None:
        self.cards = cards
        self.centres = np.array([card.centre for card in cards])
        self.gaps = np.array([[apart(card, other) for other in cards] for card in cards])

    def middle(self, group: Group) -> Array:
        return np.asarray(self.centres[list(group)].mean(axis=0))

    def steps(self, row: Group) -> Array:
        return np.asarray(self.gaps[row[:-1], row[1:]])

    def rows(self) -> Iterator[Group]:
        """The rows of five that are evenly and closely spaced, in order along each."""
        for row in (tuple(map(self.cards.index, row)) for row in find_rows(self.cards) if len(row) == LONGEST_ROW):
            steps = self.steps(row)
            if steps.max() < min(_MOST_UNEVEN * steps.min(), _FARTHEST_NEIGHBOUR):
                yield row

    def link(self, members: Sequence[int], most: int, reach: float) -> dict[Group, float]:
        """Joins the nearest cards first, into groups of `most` at most. Gives each group's longest link."""
        group_of: dict[int, Group] = {n: (n,) for n in members}
        longest: dict[Group, float] = {}
        for a, b in sorted(combinations(members, 2), key=lambda pair: float(self.gaps[pair])):
            joined = group_of[a] + group_of[b]
            if group_of[a] != group_of[b] and len(joined) <= most and self.gaps[a, b] <= reach:
                longest[joined] = float(self.gaps[a, b])
                group_of.update(dict.fromkeys(joined, joined))
        return {group: longest.get(group, 0.0) for group in group_of.values()}

    def others(self, group: Group) -> list[int]:
        return [n for n in range(len(self.cards)) if n not in group]

    def clusters_of(self, members: Sequence[int]) -> list[Group]:
        return [tuple(map(self.cards.index, heap)) for heap in clusters([self.cards[n] for n in members])]

    def hands_beside(self, row: Group, size: int) -> list[Group] | None:
        """The hands that the other cards make. None unless they form complete hands, each clearly separate."""
        rest = self.others(row)
        groups = self.link(rest, size, WITHIN_A_HAND)
        for group, longest in groups.items():
            outside = [n for n in rest if n not in group]
            if len(group) < size or longest > _CLEARLY_NEARER * self.gaps[np.ix_(group, outside)].min(initial=math.inf):
                return None
        return list(groups)

    def off_centre(self, row: Group, hands: Sequence[Group]) -> float:
        return float(np.linalg.norm(self.middle(row) - np.mean([self.middle(g) for g in (row, *hands)], axis=0)))

    def stands_out(self, row: Group, hands: Sequence[Group]) -> bool:
        """Whether a row is clearly the board among hands of five: the most spread out and the most central."""
        spreads = [max(self.link(hand, LONGEST_ROW, math.inf).values()) for hand in hands]
        rivals = [self.off_centre(hand, [row, *(other for other in hands if other != hand)]) for hand in hands]
        central = self.off_centre(row, hands) < _CLEARLY_NEARER * min(rivals)
        return central and float(self.steps(row).min()) > _CLEARLY_WIDER * max(spreads)

    def grouping(self, row: Group, hands: Sequence[Group], certain: bool) -> Grouping:
        def ordered(group: Group) -> Group:
            return tuple(self.cards.index(card) for card in in_reading_order([self.cards[n] for n in group]))

        hub = self.middle(row or tuple(range(len(self.cards))))
        clockwise = sorted(hands, key=lambda g: (math.atan2(*(self.middle(g) - hub)[::-1]) - 0.4 * math.pi) % math.tau)
        return Grouping(ordered(row), tuple(map(ordered, clockwise)), certain)


def _best_guess(distances: _Distances, rows: Sequence[Group]) -> Grouping:
    everything = range(len(distances.cards))
    clusters_of = [heap for heap in distances.clusters_of(everything) if SHORTEST_ROW <= len(heap) <= LONGEST_ROW]
    row = min(rows or clusters_of, key=lambda row: distances.off_centre(row, [tuple(everything)]), default=())
    return distances.grouping(row, distances.clusters_of(distances.others(row)), False)


def group_cards(cards: Sequence[SeenCard], sizes: Sequence[int], row: Group | None = None) -> Grouping:
    """The likeliest row and hands. `sizes` are a hand's possible sizes, the expected first. Give `row` if known."""
    if not cards:
        return Grouping((), (), False)
    distances = _Distances(cards)
    rows = [row] if row else list(distances.rows())
    for size in sizes:
        readings = [(found, hands) for found in rows if (hands := distances.hands_beside(found, size)) is not None]
        if readings:
            best, hands = min(readings, key=lambda reading: distances.off_centre(*reading))
            is_ambiguous = size == LONGEST_ROW and hands and not row
            is_certain = distances.stands_out(best, hands) if is_ambiguous else len(readings) == 1
            return distances.grouping(best, hands, is_certain)
    return _best_guess(distances, rows)
