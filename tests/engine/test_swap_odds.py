"""The value of a swap, against a slow count of every way that the cards can fall."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from feltwatch_engine.cards import DECK
from feltwatch_engine.evaluation.showdown import make_hand
from feltwatch_engine.evaluation.swap_odds import best_swap_equity
from feltwatch_engine.games import FLOP, GAMES, RIVER, TURN


def slowly(hole, rivals, board, deck, streets):
    if (street := len(board)) in streets:
        later = [other for other in streets if other != street]
        swaps = (
            fmean(slowly([*hole[:n], card, *hole[n + 1 :]], rivals, board, deck - {card}, later) for card in deck)
            for n in range(len(hole))
        )
        return max(slowly(hole, rivals, board, deck, later), *swaps)
    if street < RIVER:
        return fmean(slowly(hole, rivals, [*board, card], deck - {card}, streets) for card in deck)
    own, others = (
        best_high(frozenset(hole), frozenset(board)),
        [best_high(frozenset(r), frozenset(board)) for r in rivals],
    )
    return (own >= max(others)) / (1 + others.count(own))


@cache
def best_high(hole, board):
    return make_hand(GAMES["222" if len(hole) == 2 else "2omaha"], list(hole), list(board)).high


@pytest.mark.parametrize(
    ("street", "streets"),
    [(FLOP, (TURN, RIVER)), (FLOP, (TURN,)), (FLOP, (RIVER,)), (TURN, (TURN, RIVER)), (TURN, ()), (RIVER, (RIVER,))],
)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [GAMES["2omaha"], GAMES["222"]], ids=["2omaha", "222"])
def test_it_is_exact(street, streets, seed, game):
    cards = Random(seed).sample(DECK[20:], 32)  # with few ranks, ties are common
    hole, rivals, board, deck = (
        cards[: game.hole],
        [cards[4:][: game.hole], cards[8:][: game.hole]][: 1 + seed % 2],
        cards[12 : 12 + street],
        cards[17:23],
    )
    dead = set(DECK) - {*hole, *board, *deck, *(card for rival in rivals for card in rival)}
    found = best_swap_equity(game, hole, rivals, board, list(dead), streets)
    assert found == pytest.approx(slowly(hole, rivals, board, set(deck), streets))
