"""Finds face-up cards that lay side by side in a row, and gives each row a cost for how untidy it is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import acos

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.tracks import Track, alignment
from feltwatch_vision.sightings import Sighting

_FREE_ANGLE = 0.2  # radians between neighbours that cost nothing
_FREE_OFFSET = 0.25  # card widths above or below a neighbour, likewise
_FREE_STEPS = (0.85, 1.75)  # card widths from one middle to the next, likewise; a printed mat spaces them widely
_STEPS = (0.2, 2.9)  # the least and the most for any neighbours; the most leaves room for one that was never read
_NOT_NEIGHBOURS = 3.6  # the cost from which two cards are not neighbours
_TIDY = 1.5  # the cost under which each link must stay, for a row to be tidy
_AS_GOOD = 0.8  # neighbours are judged where they first lay, unless they later lay better by more than this cost
_SHARPEST_BEND = 0.5  # in a row, as a cosine
_MOST_ROWS = 80  # of each length that are kept, since a heap has thousands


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
    def sightings(self) -> list[Sighting]:
        """Each card, as it lay in this row."""
        return [self.links[0].start, *(link.end for link in self.links)] if self.links else [self.cards[0].first]

    @property
    def cost(self) -> float:
        return sum(link.cost for link in self.links)


def _link_cost(first: Sighting, second: Sighting) -> float:
    between = second.at - first.at
    if not (_STEPS[0] <= abs(between) <= _STEPS[1] and first.overlaps_in_time(second)):
        return _NOT_NEIGHBOURS
    askew = min(costs.max_askew, costs.askew * max(0, acos(alignment(first, second)) - _FREE_ANGLE))
    along_each_card = (between * seen.extent.conjugate() / (abs(seen.extent) or 1) for seen in (first, second))
    offset, step = min((abs(local.real), abs(local.imag)) for local in along_each_card)
    may_overlap = first.sure and second.sure and first.seen_with(second)  # or else one has only landed on the other
    if step < (_STEPS[0] if may_overlap else _FREE_STEPS[0]):
        return _NOT_NEIGHBOURS
    spacing = costs.overlapped if step < _FREE_STEPS[0] else costs.gap * max(0, step - _FREE_STEPS[1])
    return askew + spacing + costs.out_of_line * max(0, offset - _FREE_OFFSET)


def _link(first: Track, second: Track) -> Link | None:
    every_pair = product(first.sightings, second.sightings)
    if not (pairs := [(cost, a, b) for a, b in every_pair if (cost := _link_cost(a, b)) < _NOT_NEIGHBOURS]):
        return None
    earliest, *later = sorted(pairs, key=lambda pair: pair[1].since + pair[2].since)
    # A wash hides cards, and puts others beside them by chance.
    pairs = [earliest, *((cost, a, b) for cost, a, b in later if a.seen_with(b))]
    least = min(cost for cost, _, _ in pairs)
    good = [(a, b) for cost, a, b in pairs if cost <= least + _AS_GOOD]
    return Link(*good[0], least, max(min(a.until, b.until) for a, b in good))


def _make_a_row(first: Link, second: Link) -> bool:
    """Whether two links continue each other. If the card that they share moved, its neighbour must have moved too."""
    has_moved = abs(first.end.at - second.start.at) > _FREE_STEPS[0] / 2
    moved_alone = has_moved and (first.until < second.start.since or second.until < first.end.since)
    return (second.direction * first.direction.conjugate()).real > _SHARPEST_BEND and not moved_alone


def find_rows(cards: Sequence[Track]) -> list[Row]:
    """The likelier rows of one to five of these cards, each from both of its ends."""
    neighbours: dict[Track, list[tuple[Track, Link]]] = defaultdict(list)
    for first, second in combinations(cards, 2):
        if link := _link(first, second):
            neighbours[first].append((second, link))
            neighbours[second].append((first, Link(link.end, link.start, link.cost, link.until)))
    rows = found = [Row((card,), ()) for card in cards]
    for _ in range(RIVER - 1):
        rows = [
            Row((*row.cards, card), (*row.links, link))
            for row in rows
            for card, link in neighbours[row.cards[-1]]
            if card not in row.cards and (not row.links or _make_a_row(row.links[-1], link))
        ]
        rows = sorted(rows, key=lambda row: row.cost - sum(card.unexplained_cost for card in row.cards))[:_MOST_ROWS]
        found = found + rows
    return found


def tidy_rows(sightings: Iterable[Sighting]) -> list[Row]:
    """The rows of three or more that are clearly straight and even. Each sighting is taken as a card of its own."""
    rows = find_rows([Track([seen], seen.guesses[0], unexplained_cost=_TIDY) for seen in sightings])
    return [row for row in rows if len(row.cards) >= FLOP and all(link.cost < _TIDY for link in row.links)]
