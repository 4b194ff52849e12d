"""A hand's best mystery swap, and its exact equity then, if nobody else swaps.

A hand is as strong as its best two cards. So the share that each pair would take is worked out once for each final
board, and a hand with any cards exchanged is the greatest of a few look-ups.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_engine.evaluation.odds import unseen_cards, with_board
from feltwatch_engine.evaluation.strength import Array, Boards, numbered, subsets
from feltwatch_engine.games import RIVER, Game

_WHOLE_POT = 2520  # parts: every split among up to ten players is a whole number of them
_ROUNDING = 1e-9  # equities that differ by less are equal


@dataclass(frozen=True)
class BestSwap:
    """The card to give up, or None if passing is as good, and the hand's equity if it chooses so."""

    given: Card | None
    equity: float


def _pair_shares(game: Game, cards: Array, boards: Boards, rivals: Sequence[Array]) -> Array:
    """The share of the pot that each pair of `cards` would take, by board and by the two cards' places."""
    against = np.array([boards.strengths(game, rival)[0] for rival in rivals])
    best = against.max(axis=0)
    if_tied = (_WHOLE_POT // (1 + (against == best).sum(axis=0))).astype(np.int16)
    shares = np.zeros((len(best), len(cards), len(cards)), np.int16)
    for first, second in combinations(range(len(cards)), 2):
        own = boards.strengths(game, cards[[first, second]])[0]
        shares[:, first, second] = shares[:, second, first] = np.where(own > best, _WHOLE_POT, if_tied * (own == best))
    return shares


def _share(shares: Array, hand: Sequence[Array]) -> Array:
    """A hand's share on each board. Each of its cards is an array of places, and they broadcast together."""
    best = np.zeros((len(shares), 1, 1), np.int16)
    return reduce(np.maximum, (shares[:, first, second] for first, second in combinations(hand, 2)), best)


def _after_the_river(shares: Array, hand: list[Array], drawn: Array, may_draw: Array | None) -> Array:
    """The share once the river is out, by board and by card taken now. If any card `may_draw`, it swaps again."""
    value = _share(shares, hand)[..., 0].astype(float)
    if may_draw is not None:
        for kept in combinations(hand, len(hand) - 1):
            total = (_share(shares, [*kept, drawn]) * may_draw).sum(axis=2, dtype=np.int32)
            value = np.maximum(value, total / may_draw.sum(axis=2))
    return np.asarray(value)


def best_swap(
    game: Game,
    hole: Sequence[Card],
    rivals: Sequence[Sequence[Card]],
    board: Sequence[Card],
    dead: Sequence[Card],
    river_swap: bool,
) -> BestSwap:
    """On the turn or the river of a game with no low. On the turn it counts any `river_swap` to come, too."""
    unseen = unseen_cards(game, [*hole, *board, *dead, *(card for rival in rivals for card in rival)])
    count, to_come = len(unseen), RIVER - len(board)
    run_outs = subsets(count, to_come)
    boards, cards = Boards(with_board(board, unseen[run_outs])), np.concatenate([numbered(hole), unseen])
    shares = _pair_shares(game, cards, boards, [numbered(rival) for rival in rivals])
    in_deck = (run_outs[..., None] != np.arange(count)).all(axis=1)  # by board and unseen card
    held, fresh = [np.array([[place]]) for place in range(len(hole))], np.arange(len(hole), len(cards))
    now, later, swaps_again = fresh[:, None], fresh[None, :], river_swap and to_come

    passing = _after_the_river(shares, held, later, in_deck[:, None] if swaps_again else None)
    best = BestSwap(None, float(passing.mean() / _WHOLE_POT))
    may_draw = in_deck[:, None] & ~np.eye(count, dtype=bool) if swaps_again else None
    for place, given in sorted(enumerate(hole), key=lambda each: each[1]):  # of equals, the lowest card goes
        swapped = _after_the_river(shares, [*held[:place], *held[place + 1 :], now], later, may_draw)
        if (equity := float(swapped[in_deck].mean() / _WHOLE_POT)) > best.equity + _ROUNDING:
            best = BestSwap(given, equity)
    return best
