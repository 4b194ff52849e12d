from dataclasses import replace
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards, evaluate_omaha_cards

from feltwatch_engine.cards import DECK, SUITS, Card, card_names, parse_cards
from feltwatch_engine.evaluation.ranking import rank_high, rank_low
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.evaluation.strength import strengths_each
from feltwatch_engine.games import GAMES


@pytest.mark.thorough
def test_every_five_card_hand_ranks_in_the_same_order_as_in_phevaluator():
    # DECK is in phevaluator's own order, so a card's place is its id there.
    pairs, count = set(), 0
    for five, ids in zip(combinations(DECK, 5), combinations(range(52), 5), strict=True):
        pairs.add((evaluate_cards(*ids), rank_high(five, GAMES["holdem"])))
        count += 1
    assert count == 2_598_960
    assert [theirs for theirs, _ in sorted(pairs)] == list(range(1, 7463))
    best_first = [ours for _, ours in sorted(pairs)]
    assert best_first == sorted(set(best_first), reverse=True)


@given(st.permutations(DECK), st.sampled_from(["omaha", "holdem"]))
def test_winners_agree_with_phevaluator(deck, key):
    game, evaluate = GAMES[key], evaluate_omaha_cards if key == "omaha" else evaluate_cards
    hands = {str(n): deck[5 + n * game.hole :][: game.hole] for n in range(6)}
    theirs = {name: evaluate(*card_names([*deck[:5], *hole])) for name, hole in hands.items()}
    assert judge(game, deck[:5], hands).winners()[0] == [name for name in hands if theirs[name] == min(theirs.values())]


def low(text):
    return rank_low(parse_cards(text))


def test_lows_compare_from_the_top_card_down():
    assert low("8s 6h 3c 2d As") < low("8s 6h 4h 3c 2c")
    assert low("7s 6h 5c 4d 3s") < low("8s 4h 3c 2d As")


def test_the_wheel_is_the_best_low_even_when_suited():
    lows = filter(None, map(rank_low, combinations([card for card in DECK if card.suit == "s"], 5)))
    assert min(lows) == low("As 2s 3s 4s 5s") == (5, 4, 3, 2, 1)


def test_a_pair_or_a_nine_is_no_low():
    assert low("As Ah 2c 3d 4s") is None
    assert low("As 9h 2c 3d 4s") is None


@pytest.mark.parametrize(
    "game", [GAMES["omaha8"], GAMES["short-deck"], replace(GAMES["short-deck"], trips_beat_straight=True)]
)
def test_the_tables_for_odds_order_every_five_cards_as_a_showdown_does(game):
    ranks = [r for r in combinations_with_replacement(range(game.cards[0].rank, 15), 5) if r[0] != r[-1]]
    fives = [[Card(rank, SUITS[n % 4]) for n, rank in enumerate(five)] for five in ranks]
    fives += [[Card(rank, "s") for rank in five] for five in ranks if len(set(five)) == 5]
    numbers = np.array([[DECK.index(card) for card in five] for five in fives])
    highs, lows = strengths_each(game, numbers[:, :2], numbers[:, 2:]).tolist()

    def places(values):
        order = {value: place for place, value in enumerate(sorted(set(values)))}
        return [order[value] for value in values]

    assert places(highs) == places([rank_high(five, game) for five in fives])
    assert places(lows) == places([tuple(-rank for rank in rank_low(five) or (99,)) for five in fives])
