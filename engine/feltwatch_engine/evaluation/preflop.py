"""Every five-card board, with those that no showdown can tell apart counted as one kind.

Suits matter only where three or more cards share one. That leaves 152,620 kinds of board, the same for every deal; only
how many real boards each stands for depends on the cards that are out.
"""

from functools import cache
from math import comb

import numpy as np

from feltwatch_engine.cards import DECK, RANKS, SUITS
from feltwatch_engine.evaluation import strength
from feltwatch_engine.evaluation.strength import OFF_SUIT, RANK_OF, Array, Boards, rank_multisets, subsets
from feltwatch_engine.games import FLOP, RIVER

_CHOOSE = np.array([[comb(n, k) for k in range(RIVER + 1)] for n in range(len(SUITS) + 1)], float)
_FLUSH_SIZES = range(FLOP, RIVER + 1)


@cache
def _rank_counts(size: int) -> Array:
    """How many of each rank there are in each multiset of ranks."""
    return np.asarray((rank_multisets(size)[..., None] == np.arange(len(RANKS))).sum(axis=1))


def _ways(available: Array, size: int) -> Array:
    """How many ways each multiset of ranks can be drawn, with so many cards of each rank available."""
    return np.asarray(_CHOOSE[available, _rank_counts(size)].prod(axis=1))


@cache
def _kinds() -> tuple[Boards, Array]:
    """The boards with no possible flush, then the others; and for each of those, the no-flush board with its ranks."""
    suitless, suited = rank_multisets(RIVER), []
    for suit in range(len(SUITS)):
        for size in _FLUSH_SIZES:
            own, rest = subsets(len(RANKS), size) * len(SUITS) + suit, rank_multisets(RIVER - size) + OFF_SUIT
            suited.append(np.hstack([own.repeat(len(rest), axis=0), np.tile(rest, (len(own), 1))]))
    plain = strength.row_with(RIVER, strength.rank_tally(RANK_OF[np.vstack(suited)]))
    return Boards(np.vstack([suitless + OFF_SUIT, *suited]).astype(np.uint8)), plain


def every_board(unseen: Array) -> tuple[Boards, Array]:
    """The kinds of board, and how many of each can be dealt from `unseen`."""
    boards, plain = _kinds()
    left = np.bincount(unseen, minlength=len(DECK)).reshape(len(RANKS), len(SUITS))
    by_rank = left.sum(axis=1)
    by_suit_and_size = [
        np.outer(in_suit[subsets(len(RANKS), size)].prod(axis=1), _ways(by_rank - in_suit, RIVER - size)).ravel()
        for in_suit in left.T
        for size in _FLUSH_SIZES
    ]
    suited, suitless = np.concatenate(by_suit_and_size), _ways(by_rank, RIVER)
    return boards, np.concatenate([suitless - np.bincount(plain, suited, len(suitless)), suited])
