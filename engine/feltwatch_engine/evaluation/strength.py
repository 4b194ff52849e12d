"""Ranks many hands at once. A strength is a whole number: greater is better, and 0 is no hand.

Cards are numbered by their places in DECK, and `OFF_SUIT + rank` is a card whose suit cannot make a flush. The code of
some cards is their ranks, read as the digits of a number in base 13.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwatch_engine.cards import DECK, RANKS, SUITS, Card
from feltwatch_engine.evaluation.ranking import BY_SHAPE, LOW_QUALIFIER, Category, category_places
from feltwatch_engine.games import Game

Array = NDArray[Any]
OFF_SUIT = len(DECK)  # the first number after the real cards
RANK_OF = np.array([*(card.rank - 2 for card in DECK), *range(len(RANKS))], np.int32)
_SUIT_BIT = np.array([*(1 << SUITS.index(card.suit) for card in DECK), *[0] * len(RANKS)], np.int32)
_ANY_SUIT = 15  # a mask with a bit for each suit
_CODES = len(RANKS) ** 5  # how many codes five cards can have


def numbered(cards: Iterable[Card]) -> Array:
    return np.array([DECK.index(card) for card in cards], np.intp)


@cache
def subsets(size: int, chosen: int) -> Array:
    return np.array(list(combinations(range(size), chosen)), np.intp)


@cache
def rank_multisets(size: int) -> Array:
    """Every choice of `size` ranks with repeats, each from low to high."""
    return np.array(list(combinations_with_replacement(range(len(RANKS)), size)), np.intp)


def rank_tally(ranks: Array) -> Array:
    """One number for each row of ranks, whatever their order."""
    return np.asarray((6 ** np.asarray(ranks, np.int64)).sum(axis=-1))


def row_with(size: int, tallies: Array) -> Array:
    """For each tally, the row of `rank_multisets(size)` that has it."""
    known = rank_tally(rank_multisets(size))
    order = np.argsort(known)
    return np.asarray(order[np.searchsorted(known[order], tallies)])


def _by_code(values: Array) -> Array:
    """Spreads a value for each multiset of five ranks over every order of those ranks."""
    fours, ones = rank_multisets(4), rank_tally(rank_multisets(1))
    with_a_fifth = values[row_with(5, np.add.outer(rank_tally(fours), ones))].astype(np.int16)
    return np.asarray(with_a_fifth[row_with(4, reduce(np.add.outer, [ones] * 4))].ravel())


@cache
def _tables(deck: int, trips_beat_straight: bool) -> tuple[Array, Array]:
    """High and low strengths by code, in the order that `ranking` gives. A suited five lies `_CODES` further on."""
    fives, lowest = rank_multisets(5), RANK_OF[len(DECK) - deck]
    copies = (fives[:, :, None] == fives[:, None]).sum(axis=2)
    unpaired, is_wheel = copies.max(axis=1) == 1, (fives == [*range(lowest, lowest + 4), len(RANKS) - 1]).all(axis=1)
    is_straight = is_wheel | (unpaired & (np.ptp(fives, axis=1) == 4))
    mixed = np.where(is_straight, Category.STRAIGHT, Category.HIGH_CARD)
    for shape, category in BY_SHAPE.items():
        mixed[copies.sum(axis=1) == np.dot(shape, shape)] = category
    suited = np.select([is_straight, unpaired], [Category.STRAIGHT_FLUSH, Category.FLUSH], mixed)
    places = np.take(category_places(deck, trips_beat_straight), [mixed, suited])
    tie_break = np.sort(16 * copies + fives) @ 128 ** np.arange(5) * ~is_wheel  # by copies, and then by rank
    highs = 1 + np.unique(places * 128**5 + tie_break, return_inverse=True)[1].reshape(2, -1)
    ace_low = (fives + 1) % len(RANKS)
    lows = (2**LOW_QUALIFIER - (2**ace_low).sum(axis=1)) * (unpaired & (ace_low.max(axis=1) < LOW_QUALIFIER))
    return np.concatenate([_by_code(high) for high in highs]), np.tile(_by_code(lows), 2)


def _parts(cards: Array, size: int) -> Array:
    """Every `size` cards from the last axis, moved to the first: their code times 16, plus the bit of a shared suit."""
    chosen = subsets(cards.shape[-1], size)
    code, suit = np.zeros((len(chosen), *cards.shape[:-1]), np.int32), np.int32(_ANY_SUIT)
    ranks, suits = (np.moveaxis(table[cards], -1, 0) for table in (RANK_OF, _SUIT_BIT))
    for column in chosen.T:
        code, suit = code * len(RANKS) + ranks[column], suit & suits[column]
    return code << 4 | suit


def _hole_counts(game: Game, board_size: int) -> Iterator[int]:
    return (count for count in ((2,) if game.plays == "exactly two" else (2, 1, 0)) if 5 - count <= board_size)


def _best_five(game: Game, hole: Array, count: int, board_parts: Array) -> Array:
    """The high and low strengths, on the first axis, of each board part with its best `count` hole cards."""
    best = np.zeros((2, *board_parts.shape), np.int16)
    board_codes = (board_parts >> 4) * len(RANKS) ** count
    tables = _tables(game.deck, game.trips_beat_straight)[: 1 + game.has_low]
    for part in _parts(hole, count):
        codes = board_codes + (part >> 4) + (board_parts & (part & _ANY_SUIT) != 0) * np.int32(_CODES)
        for half, table in enumerate(tables):
            np.maximum(best[half], table.take(codes), out=best[half])
    return best


def strengths_each(game: Game, holes: Array, boards: Array) -> Array:
    """High and low of each row of `holes` on its own row of `boards`."""
    counts = _hole_counts(game, boards.shape[1])
    return np.asarray(np.max([_best_five(game, holes, n, _parts(boards, 5 - n)).max(axis=1) for n in counts], axis=0))


class Boards:
    """Many boards. They share most of their subsets, so a hand is ranked once on each subset and then looked up."""

    def __init__(self, cards: Array) -> None:
        self._cards = cards
        self._indexed: dict[int, tuple[Array, Array]] = {}

    def _index(self, size: int) -> tuple[Array, Array]:
        if size not in self._indexed:
            parts = _parts(self._cards, size)
            distinct, _ = np.unique(parts, return_counts=True)  # without them, NumPy imports its masked arrays
            self._indexed[size] = distinct, distinct.searchsorted(parts).astype(np.min_scalar_type(len(distinct)))
        return self._indexed[size]

    def strengths(self, game: Game, hole: Array) -> Array:
        """High and low of one hand on every board."""
        best = np.zeros((2, len(self._cards)), np.int16)
        for count in _hole_counts(game, self._cards.shape[1]):
            distinct, lookups = self._index(5 - count)
            for half, ranked in enumerate(_best_five(game, hole, count, distinct)[: 1 + game.has_low]):
                for lookup in lookups:
                    np.maximum(best[half], ranked.take(lookup), out=best[half])
        return best
