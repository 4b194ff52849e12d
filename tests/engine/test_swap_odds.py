"""The value of a swap, against a slow count of every way that the cards can fall."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from feltwatch_engine.cards import DECK
from feltwatch_engine.evaluation.showdown import make_hand
from feltwatch_engine.evaluation.swap_odds import best_swap
from feltwatch_engine.games import GAMES, RIVER, TURN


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
    [(TURN, (TURN, RIVER)), (TURN, (TURN,)), (RIVER, (RIVER,))],
)
@pytest.mark.parametrize("seed", range(8))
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
    found = best_swap(game, hole, rivals, board, list(dead), RIVER in streets)
    assert found.equity == pytest.approx(slowly(hole, rivals, board, set(deck), streets))
    passing = slowly(hole, rivals, board, set(deck), streets[1:])
    assert (found.given is None) == (found.equity == pytest.approx(passing))
    if found.given:
        kept = [card for card in hole if card != found.given]
        swapped = (slowly([*kept, card], rivals, board, set(deck) - {card}, streets[1:]) for card in deck)
        assert found.equity == pytest.approx(fmean(swapped))
