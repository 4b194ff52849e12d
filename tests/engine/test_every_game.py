"""Every game's showdowns, against a scorer that shares no code with the engine, and against PokerKit's hands."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pokerkit as pk
import pytest

from feltwatch_engine.cards import card_names, parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import explain
from feltwatch_engine.evaluation.showdown import judge, judge_boards
from feltwatch_engine.games import GAMES

TRIPS_HIGH = replace(GAMES["short-deck"], key="trips high", trips_beat_straight=True)
OMAHAS = ("2omaha", "3omaha", "omaha", "omaha8", "omaha5", "bigo", "open-omaha", "omaha6", "courchevel")
USUAL = "nothing pair two-pair trips straight flush full-house quads straight-flush"
ORDERS = {
    "short-deck": "nothing pair two-pair trips straight full-house flush quads straight-flush",
    "trips high": "nothing pair two-pair straight trips full-house flush quads straight-flush",
}
SHAPES = {"41": "quads", "32": "full-house", "311": "trips", "221": "two-pair", "2111": "pair", "11111": "nothing"}


def slow_high(key, five):
    ladder = "A6789TJQKA" if key in ORDERS else "A23456789TJQKA"
    ranks, suited = [name[0] for name in five], len({name[1] for name in five}) == 1
    runs = [top for top in range(5, len(ladder) + 1) if set(ladder[top - 5 : top]) == set(ranks)]
    groups = sorted({(ranks.count(rank), ladder.rindex(rank)) for rank in ranks}, reverse=True)
    kind = SHAPES["".join(str(count) for count, _ in groups)]
    kind = "-".join(["straight"] * bool(runs) + ["flush"] * suited) or kind
    return ORDERS.get(key, USUAL).split().index(kind), runs or [rank for _, rank in groups]


def slow_low(five):
    ranks = {"A2345678".find(name[0]) for name in five}
    return [-rank for rank in sorted(ranks, reverse=True)] if len(ranks) == 5 and -1 not in ranks else None


def best_of(strengths):
    best = max(filter(None, strengths.values()), default=None)
    return [name for name, strength in strengths.items() if strength and strength == best]


def slow_winners(key, board, hands):
    def fives(hole):
        every = combinations(hole + board, 5)
        return [five for five in every if key not in OMAHAS or len(set(five) & set(hole)) == 2]

    highs = {name: max(slow_high(key, five) for five in fives(hole)) for name, hole in hands.items()}
    lows = {name: max(filter(None, map(slow_low, fives(hole))), default=None) for name, hole in hands.items()}
    return best_of(highs), best_of(lows) if key in ("omaha8", "bigo") else []


def deals(game, count):
    """Fewer ranks or suits make ties, full houses and flushes common."""
    rng = Random(game.key)
    for n in range(count):
        cards = [card for card in game.cards if (card.suit != "c", card.rank not in (10, 11, 12), True)[n % 3]]
        deck = rng.sample(cards, len(cards))
        players = min(game.most_players, 6, (len(deck) - 5) // game.hole)
        yield deck[:5], {str(n): deck[5 + n * game.hole :][: game.hole] for n in range(players)}


@pytest.mark.parametrize("game", [*GAMES.values(), TRIPS_HIGH], ids=lambda game: game.key)
def test_winners_agree_with_a_brute_force_scorer(game):
    for board, hands in deals(game, 300 if game.hole == 2 else 40):
        named = {name: card_names(hole) for name, hole in hands.items()}
        assert judge(game, board, hands).winners() == slow_winners(game.key, card_names(board), named)


@pytest.mark.parametrize("key", ["222", "open-omaha", "omaha6", "courchevel", "pineapple", "short-deck"])
def test_winners_agree_with_pokerkit(key):
    kind = pk.OmahaHoldemHand if key in OMAHAS else pk.ShortDeckHoldemHand if key in ORDERS else pk.StandardHighHand
    for board, hands in deals(GAMES[key], 10 if key in OMAHAS else 100):
        theirs = {n: kind.from_game("".join(card_names(hole)), "".join(card_names(board))) for n, hole in hands.items()}
        assert judge(GAMES[key], board, hands).winners()[0] == best_of(theirs)


def test_each_game_seats_as_many_as_its_deck_allows():
    caps = {"2omaha": 4, "3omaha": 3, "omaha5": 8, "bigo": 8, "222": 5, "open-omaha": 7, "omaha6": 7, "courchevel": 8}
    assert {key: game.most_players for key, game in GAMES.items()} == dict.fromkeys(GAMES, 10) | caps
    assert (
        GAMES["222"].too_many(6)
        == "222 takes at most 5 players: 6 would need 53 cards with both swaps, and a deck has 52"
    )


@pytest.mark.parametrize(
    ("game", "board", "ann", "bob", "why"),
    [
        (
            GAMES["short-deck"],
            "6s 7s 8d Kh Kd",
            "As 9c",
            "Kc Qd",
            "Ann wins with a nine-high straight, over Bob's three kings.",
        ),
        (TRIPS_HIGH, "6s 7s 8d Kh Kd", "As 9c", "Kc Qd", "since in Short Deck three of a kind beats a straight."),
        (GAMES["short-deck"], "6s 7s Ks Kh Jd", "As 9s", "Kc Jc", "since in Short Deck a flush beats a full house."),
        (
            GAMES["short-deck"],
            "6s 7s 8d 9h Kd",
            "As Qc",
            "Tc Qd",
            "Bob wins with a ten-high straight, over Ann's nine-high",
        ),
    ],
)
def test_the_short_decks_order_is_said_in_words(game, board, ann, bob, why):
    assert why in explain(judge(game, parse_cards(board), {"Ann": parse_cards(ann), "Bob": parse_cards(bob)}))


def test_the_short_deck_has_no_small_cards():
    with pytest.raises(InputError, match="5s is not in the deck"):
        judge(GAMES["short-deck"], parse_cards("6s 7s 8d Kh 5s"), {"Ann": parse_cards("As 9c")})


@pytest.mark.parametrize(
    ("key", "boards", "shared"),
    [
        ("holdem", ["2c3c4c5c6c", "2c3c4c7c8c", "2c3c4c9cTc"], True),
        ("holdem", ["2c3c4c5c6c", "2c3c4c7c8c", "2c3c4c5cTc"], False),
        ("holdem", ["2c3c4c5c6c", "2c3c4c7c8c", "9d8d7d6d5d"], False),
        ("holdem", ["2c3c4c5c6c", "2c7c8c9cTc"], False),
        ("courchevel", ["2c3c4c5c6c", "2c7c8c9cTc"], True),
    ],
)
def test_boards_share_whole_streets_and_all_the_same_ones(key, boards, shared):
    hands = {"Ann": parse_cards("As Ks Qs Js Ts")[: GAMES[key].hole]}
    if shared:
        assert len(judge_boards(GAMES[key], list(map(parse_cards, boards)), hands)) == len(boards)
    else:
        with pytest.raises(InputError, match="may share only"):
            judge_boards(GAMES[key], list(map(parse_cards, boards)), hands)
