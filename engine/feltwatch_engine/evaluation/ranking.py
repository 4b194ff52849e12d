"""Ranks five cards, for high and for low."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from feltwatch_engine.cards import ACE, DECK, SUITS, Card
from feltwatch_engine.games import Game

LOW_QUALIFIER = 8  # the highest rank that a low may hold: eight or better


class Category(IntEnum):
    """The kinds of high hand, weakest first with a whole deck."""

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

    Greater is better. `place` is the category's in the game's order, and `ranks` are the distinct ranks in the order
    they break ties.
    """

    place: int
    category: Category
    ranks: tuple[int, ...]


Low = tuple[int, ...]  # five ranks from the top down, the ace as 1; smaller is better

BY_SHAPE = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}
_SUIT_BITS = 16  # the low end of a tally: a hex digit for each suit. Above it is a base-5 digit for each rank
_THREE_EACH, _EIGHT_EACH = 0x3333, 0x8888  # five of one suit, and three more, carry into that digit's top bit
_DIGITS = [(rank, 5 ** (rank - 2)) for rank in range(2, ACE + 1)]
TALLY = {card: 5 ** (card.rank - 2) << _SUIT_BITS | 16 ** SUITS.index(card.suit) for card in DECK}


def category_places(deck: int, trips_beat_straight: bool) -> list[int]:
    """The place of each category in a game's order, from 0 for the weakest."""
    places = list(range(len(Category)))
    for weaker, exchanged in ((Category.FLUSH, deck < len(DECK)), (Category.THREE_OF_A_KIND, trips_beat_straight)):
        if exchanged:
            places[weaker], places[weaker + 1] = places[weaker + 1], places[weaker]
    return places


class Order(dict[int, High]):
    """A cache of one game's high hands. The key is the tally of five cards' ranks, negated if they share a suit."""

    def __init__(self, deck: int, trips_beat_straight: bool) -> None:
        self._lowest, self._places = DECK[-deck].rank, category_places(deck, trips_beat_straight)

    def __missing__(self, key: int) -> High:
        held = [(count, rank) for rank, digit in _DIGITS if (count := abs(key) // digit % 5)]
        shape, ranks = zip(*sorted(held, reverse=True), strict=True)
        if ranks == (ACE, *range(self._lowest + 3, self._lowest - 1, -1)):
            ranks = (*ranks[1:], self._lowest - 1)
        if len(ranks) < 5:
            category = BY_SHAPE[shape]
        elif ranks[0] - ranks[4] == 4:
            category = Category.STRAIGHT_FLUSH if key < 0 else Category.STRAIGHT
        else:
            category = Category.FLUSH if key < 0 else Category.HIGH_CARD
        self[key] = High(self._places[category], category, ranks)
        return self[key]

    def highs(self, fives: Iterable[int]) -> list[High]:
        """Each five cards are given as the sum of their `TALLY`."""
        return [self[-(n >> _SUIT_BITS) if n + _THREE_EACH & _EIGHT_EACH else n >> _SUIT_BITS] for n in fives]


_order = cache(Order)


def order_of(game: Game) -> Order:
    return _order(game.deck, game.trips_beat_straight)


def rank_high(five: Sequence[Card], game: Game) -> High:
    return order_of(game).highs([sum(TALLY[card] for card in five)])[0]


def low_ranks(cards: Sequence[Card]) -> set[int]:
    return {rank for card in cards if (rank := 1 if card.rank == ACE else card.rank) <= LOW_QUALIFIER}


def rank_low(five: Sequence[Card]) -> Low | None:
    ranks = low_ranks(five)
    return tuple(sorted(ranks, reverse=True)) if len(ranks) == 5 else None
