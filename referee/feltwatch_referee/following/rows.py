"""Finds face-up cards that have lain side by side in a row, and says how untidy each row is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import acos

from feltwatch_engine.games import RIVER
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.tracks import Track, alignment
from feltwatch_vision.sightings import Sighting

_TIDY_ANGLE = 0.2  # radians between neighbours that cost nothing
_TIDY_LINE = 0.25  # card widths above or below a neighbour, likewise
_TIDY_STEPS = (0.85, 1.75)  # card widths from one middle to the next, likewise; a printed mat spaces them widely
_STEPS = (0.2, 2.9)  # the least and the most for any neighbours; the most leaves room for one that was never read
_UNTIDIEST = 3.6  # the cost beyond which two cards are not neighbours
_AS_GOOD = 0.8  # in cost; neighbours are judged where they first lay, unless they lay better by more than this later
_ONWARD = 0.5  # the cosine of the sharpest bend in a row
_MOST_ROWS = 80  # of each length that are followed up, since a heap has thousands


@dataclass(frozen=True)
class Link:
    """Two cards as neighbours: where each lay, the cost of that, and when they were last seen side by side."""

    start: Sighting
    end: Sighting
    cost: float
    until: float

    @property
    def direction(self) -> complex:
        return (self.end.at - self.start.at) / abs(self.end.at - self.start.at)


@dataclass(frozen=True)
class Row:
    """Cards in order from one end, with the links between them."""

    cards: tuple[Track, ...]
    links: tuple[Link, ...]

    @property
    def places(self) -> list[Sighting]:
        return [self.links[0].start, *(link.end for link in self.links)] if self.links else [self.cards[0].first]

    @property
    def cost(self) -> float:
        return sum(link.cost for link in self.links)


def _misfit(first: Sighting, second: Sighting) -> float:
    offset = second.at - first.at
    if not (_STEPS[0] <= abs(offset) <= _STEPS[1] and first.lay_with(second)):
        return _UNTIDIEST
    askew = min(costs.most_askew, costs.askew * max(0, acos(alignment(first, second)) - _TIDY_ANGLE))
    turned = (offset * seen.extent.conjugate() / (abs(seen.extent) or 1) for seen in (first, second))
    line, step = min((abs(local.real), abs(local.imag)) for local in turned)
    may_overlap = first.sure and second.sure and first.seen_with(second)  # or one has only landed on the other
    if step < (_STEPS[0] if may_overlap else _TIDY_STEPS[0]):
        return _UNTIDIEST
    spacing = costs.overlapped if step < _TIDY_STEPS[0] else costs.gap * max(0, step - _TIDY_STEPS[1])
    return askew + spacing + costs.out_of_line * max(0, line - _TIDY_LINE)


def _link(first: Track, second: Track) -> Link | None:
    pairs = [
        (cost, a, b) for a, b in product(first.sightings, second.sightings) if (cost := _misfit(a, b)) < _UNTIDIEST
    ]
    if not pairs:
        return None
    earliest, *later = sorted(pairs, key=lambda pair: pair[1].since + pair[2].since)
    # A wash hides cards, and lays others beside them by chance.
    pairs = [earliest, *((cost, a, b) for cost, a, b in later if a.seen_with(b))]
    least = min(cost for cost, _, _ in pairs)
    good = [(a, b) for cost, a, b in pairs if cost <= least + _AS_GOOD]
    return Link(*good[0], least, max(min(a.until, b.until) for a, b in good))


def _goes_on(first: Link, second: Link) -> bool:
    """Whether two links make a row. If their card moved between them, its earlier neighbour must have gone with it."""
    has_moved = abs(first.end.at - second.start.at) > _TIDY_STEPS[0] / 2
    has_left_one = has_moved and (first.until < second.start.since or second.until < first.end.since)
    return (second.direction * first.direction.conjugate()).real > _ONWARD and not has_left_one


def find_rows(cards: Sequence[Track]) -> list[Row]:
    """The likelier rows of one to five of these cards, each from both of its ends."""
    onward: dict[Track, list[tuple[Track, Link]]] = defaultdict(list)
    for first, second in combinations(cards, 2):
        if link := _link(first, second):
            onward[first].append((second, link))
            onward[second].append((first, Link(link.end, link.start, link.cost, link.until)))
    rows = found = [Row((card,), ()) for card in cards]
    for _ in range(RIVER - 1):
        rows = [
            Row((*row.cards, card), (*row.links, link))
            for row in rows
            for card, link in onward[row.cards[-1]]
            if card not in row.cards
            if not row.links or _goes_on(row.links[-1], link)
        ]
        rows = sorted(rows, key=lambda row: row.cost - sum(card.stray for card in row.cards))[:_MOST_ROWS]
        found = found + rows
    return found
