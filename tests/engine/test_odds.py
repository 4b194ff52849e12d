from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest

from feltwatch_engine.cards import DECK, card_names, parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.odds import find_odds
from feltwatch_engine.evaluation.showdown import Showdown, judge, make_hand
from feltwatch_engine.evaluation.splits import MARGIN, rank_splits
from feltwatch_engine.games import GAMES

ORDERS = [*GAMES.values(), replace(GAMES["short-deck"], trips_beat_straight=True)]


def odds(game, *hands, board="", dead="", seed=0):
    holes = {str(n): hand and parse_cards(hand) for n, hand in enumerate(hands)}
    return find_odds(GAMES[game], holes, parse_cards(board), parse_cards(dead), seed)


@pytest.mark.parametrize(
    ("hand", "against", "wins", "ties", "equity"),
    [
        ("As Ah 8d 3c", "Ks Kh Qs Jh", 617_862, 0, 0.56893),
        ("As Ah 8d 3c", "Jc Td 9c 8s", 603_828, 0, 0.55601),
        ("As Ah 8d 3c", "7c 6c 5d 4d", 564_471, 0, 0.51977),
        ("As Ah Ks Kh", "Jc Tc 9d 8d", 667_649, 86, 0.61481),
    ],
)
def test_exact_pre_flop_omaha(hand, against, wins, ties, equity):
    found = odds("omaha", hand, against)
    own = found.chances["0"]
    assert (found.boards, found.margin) == (1_086_008, None)
    assert (round(own.win * found.boards), round(own.tie * found.boards), round(own.equity, 5)) == (wins, ties, equity)


@pytest.mark.parametrize(
    ("game", "hand", "against", "equity"),
    [("omaha", "As Ah 8d 3c", None, 0.62), ("holdem", "As Ah", "Kd Kc", 0.81), ("holdem", "As Ah", None, 0.85)],
)
def test_well_known_figures(game, hand, against, equity):
    found = odds(game, hand, against)
    assert found.chances["0"].equity == pytest.approx(equity, abs=0.01)
    assert (found.margin is None) == (against is not None)


@pytest.mark.parametrize("game", ORDERS, ids=[game.key for game in ORDERS])
@pytest.mark.parametrize("street", [0, 3, 4, 5])
def test_odds_agree_with_ruling_every_run_out(game, street):
    street = street or game.early
    rng = Random(f"{game.key}{street}")
    for suits in ("cdhs", "hs"):  # two suits make flushes and ties common
        deck = rng.sample(cards := [card for card in game.cards if card.suit in suits], min(26, len(cards)))
        hands = {name: [deck.pop() for _ in range(game.hole)] for name in "abc"[: 3 - game.hole // 6]}
        board, stub = deck[:street], deck[street : 9 + street // 2]
        dead = [
            card for card in game.cards if card not in (*board, *stub, *(c for hole in hands.values() for c in hole))
        ]
        showdowns = [judge(game, (*board, *rest), hands) for rest in combinations(stub, 5 - street)]
        found = find_odds(game, hands, board, dead)
        assert (found.boards, found.chances.keys()) == (len(showdowns), hands.keys())
        for name, own in found.chances.items():
            highs, lows = zip(*(showdown.winners() for showdown in showdowns), strict=True)
            shares = [showdown.shares()[name] for showdown in showdowns]
            counted = (
                sum(shares),
                highs.count([name]),
                sum(name in high and len(high) > 1 for high in highs),
                sum(Fraction(1, 2 * len(low)) for low in lows if name in low),
                shares.count(1),
            )
            expected = [float(count / len(showdowns)) for count in counted]
            assert [own.equity, own.win, own.tie, own.low, own.scoop] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_outs_are_the_cards_that_gain_a_lead(seed):
    rng = Random(seed)
    game, deck = GAMES[("omaha", "holdem", "omaha5")[seed % 3]], rng.sample(DECK, 52)
    hands = {name: [deck.pop() for _ in range(game.hole)] for name in "abc"}
    board = [deck.pop() for _ in range(3 + seed % 2)]

    def shares(cards):
        return Showdown(game, cards, {name: make_hand(game, hole, cards) for name, hole in hands.items()}).shares()

    now, then = shares(board), {card: shares([*board, card]) for card in deck}
    chances = find_odds(game, hands, board).chances
    assert chances.keys() == hands.keys()
    for name, own in chances.items():
        assert own.leads == (now[name] > 0)
        assert set(own.outs) == {card for card in deck if then[card][name] > now[name]}
        assert set(own.split_outs) == {card for card in own.outs if then[card][name] < 1}


def test_a_low_draw_has_outs_that_split_the_pot():
    kings, draw = odds("omaha8", "Kd Kh Qc Jc", "Ah 2h 9d 9c", board="Ks 7d 4c Qs").chances.values()
    assert (kings.leads, kings.outs) == (True, ())
    assert {name[0] for name in card_names(draw.outs)} == set("8653")
    assert draw.split_outs == draw.outs
    assert (draw.low, draw.high) == (pytest.approx(16 / 40 / 2), 0)


def test_a_dead_card_is_no_out():
    found = odds("holdem", "As Ah", "Kd Kc", board="2c 7d 9h 4s", dead="Ks")
    assert (found.boards, found.chances["1"].outs) == (43, parse_cards("Kh"))
    assert odds("holdem", "As Ah", "Kd Kc", dead="Ks Kh").boards == comb(46, 5)


def test_a_sample_follows_its_seed_and_keeps_its_margin():
    hero, board = parse_cards("Ah 9h"), parse_cards("Kh 9c 4h 2s Js")
    rivals = combinations([card for card in DECK if card not in hero + board], 2)
    truth = sum(judge(GAMES["holdem"], board, {"0": hero, "1": rival}).shares()["0"] for rival in rivals) / comb(45, 2)
    first, again, other = (odds("holdem", "Ah 9h", None, board="Kh 9c 4h 2s Js", seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert 0.001 < first.margin < 0.0022
    assert abs(first.chances["0"].equity - truth) < first.margin


@pytest.mark.parametrize(
    ("hands", "extras", "cause"),
    [
        (["As Ah"], {}, "at least two"),
        (["As Ah", "As Kd"], {}, "As appears more than once"),
        (["As Ah", "Kd Kc"], {"dead": "Ah"}, "Ah appears more than once"),
        (["As Ah", "Kd"], {}, "has 1 cards"),
        (["As Ah", "Kd Kc"], {"board": "2c 3c"}, "not 2"),
        ([None] * 11, {}, "at most 10"),
        ([None] * 9, {"dead": " ".join(card_names(DECK[:30]))}, "the deck runs out"),
    ],
)
def test_impossible_deals_are_refused(hands, extras, cause):
    with pytest.raises(InputError, match=cause):
        odds("holdem", *hands, **extras)


@pytest.mark.parametrize(("size", "ways"), [(8, 35), (12, 5775)])
def test_every_way_to_set_a_deal_is_listed_once(size, ways):
    deal = Random(size).sample(DECK, size)
    settings = rank_splits(deal)
    assert len(settings) == len({frozenset(map(frozenset, setting.hands)) for setting in settings}) == ways
    assert all(sorted(card for hole in setting.hands for card in hole) == sorted(deal) for setting in settings)
    assert [s.strength for s in settings] == sorted((s.strength for s in settings), reverse=True)


def test_a_setting_is_as_strong_as_its_best_hand_at_the_river():
    deal, board = parse_cards("As Ks 9d 8d 7c 6c 3h 2h"), parse_cards("Qs Js Ts 4d 4c")
    settings = rank_splits(deal, board)
    assert settings == rank_splits(deal[::-1], board)
    for setting in settings:
        assert (setting.strength == 1) == any({*deal[:2]} <= {*hole} for hole in setting.hands)
    worst = settings[-1].hands
    best = max(worst, key=lambda hole: make_hand(GAMES["omaha"], hole, board).high)
    alone = find_odds(GAMES["omaha"], {"a": best, "b": None}, board, [card for card in deal if card not in best])
    assert settings[-1].strength == pytest.approx(alone.chances["a"].equity, abs=MARGIN + alone.margin)


def test_the_short_deck_has_its_own_boards_and_outs():
    assert odds("short-deck", "As Ah", "Kd Kc").boards == comb(32, 5)
    drawing = odds("short-deck", "As 6h", "Kd Kc", board="7c 8d Ks Jh").chances["0"]
    assert card_names(drawing.outs) == ["9s", "9h", "9d", "9c"]


def test_six_cards_are_set_as_three_holdem_hands():
    ways = rank_splits(parse_cards("As Ah Ks Kh 7d 2c"))
    assert len({way.hands for way in ways}) == 15
    best = rank_splits(parse_cards("As Ah Ks Kh 7d 2c"), parse_cards("Qs Js Ts 3d 4c"))[0]
    assert (parse_cards("As Ks") in best.hands, best.strength) == (True, 1)
