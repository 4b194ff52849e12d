"""Ranks five cards, for high and for low."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from feltwatch_engine.cards import ACE, Card

LOW_QUALIFIER = 8  # the highest rank that a low may hold: eight or better


class Category(IntEnum):
    """The kinds of high hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class High(NamedTuple):
    """The strength of five cards for high.

    Greater is better. `ranks` are the distinct ranks in the order they break ties.
    """

    category: Category
    ranks: tuple[int, ...]


Low = tuple[int, ...]  # five ranks from the top down, the ace as 1; smaller is better

_BY_SHAPE = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


@cache
def _high(ranks: tuple[int, ...], suited: bool) -> High:
    groups = Counter(ranks).most_common()
    order = tuple(rank for rank, _ in groups)
    if len(groups) < 5:
        return High(_BY_SHAPE[tuple(count for _, count in groups)], order)
    if order == (ACE, 5, 4, 3, 2):
        order = (5, 4, 3, 2, 1)
    if order[0] - order[4] == 4:
        return High(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, order)
    return High(Category.FLUSH if suited else Category.HIGH_CARD, order)


def rank_high(five: Sequence[Card]) -> High:
    a, b, c, d, e = five
    ranks = sorted((a.rank, b.rank, c.rank, d.rank, e.rank), reverse=True)
    return _high(tuple(ranks), a.suit == b.suit == c.suit == d.suit == e.suit)


def low_ranks(cards: Sequence[Card]) -> set[int]:
    return {rank for card in cards if (rank := 1 if card.rank == ACE else card.rank) <= LOW_QUALIFIER}


def rank_low(five: Sequence[Card]) -> Low | None:
    ranks = low_ranks(five)
    return tuple(sorted(ranks, reverse=True)) if len(ranks) == 5 else None
