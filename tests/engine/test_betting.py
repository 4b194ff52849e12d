"""Players are a, b, c... from the left of the button. A script is each one's turn: f, x (check), c, or an amount."""

import pytest

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import Posts, Stakes, structure_for
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, GAMES, RIVER, TURN
from feltwatch_engine.hand.payout import pots_of

USUAL = Posts()


def play(script="", limit="pot", blinds=(1, 2), stacks=(9000,) * 5, posts=USUAL, game="holdem", **house):
    stakes = Stakes("actions", limit=limit, **{"chip": 1, "small_blind": blinds[0], "big_blind": blinds[1]} | house)
    betting = Betting(structure_for(stakes, posts, GAMES[game], range(len(stacks))), "abcdefghi"[: len(stacks)], stacks)
    for word in script.split():
        action = {"f": "fold", "x": "check", "c": "call"}.get(word, "raise")
        betting.act(betting.actor, action, int(word) if action == "raise" else 0)
    return betting


def sizes(betting):
    options = betting.options()
    return options.barred or (options.least, options.most)


def pots(betting):
    return [(pot.amount, "".join(pot.players)) for pot in pots_of(betting)]


@pytest.mark.parametrize(
    ("script", "table", "least", "most"),
    [
        ("", {}, 4, 7),
        ("7", {}, 12, 24),
        ("7 f f", {}, 12, 23),
        ("7 f f f", {}, 12, 22),
        ("c c f c x 20", {"blinds": (5, 10)}, 40, 100),
        ("c c f c x 20 c", {"blinds": (5, 10)}, 40, 120),
        ("c c c c x 50", {"blinds": (5, 10)}, 100, 200),
        ("", {"posts": Posts(straddle=True)}, 8, 15),
        ("", {"blinds": (100, 200), "stacks": (9000, 100, 9000, 9000)}, 400, 700),
        ("", {"blinds": (5, 10)}, 20, 35),
        ("", {"blinds": (5, 10), "small_blind_as_big": True}, 20, 40),
        ("", {"ante": 1}, 4, 12),
        ("", {"posts": Posts(straddle=True, restraddles=1)}, 16, 31),
        ("", {"posts": Posts(straddle=True, on_the_button=True)}, 8, 14),
        ("", {"posts": Posts(live=(3,), dead=(3,))}, 4, 10),
        ("", {"posts": Posts(live=(3,), dead=(3,)), "antes_out": True}, 4, 10),
        ("", {"ante": 1, "antes_out": True}, 4, 7),
        ("f f f c x", {"ante": 1, "antes_out": True}, 2, 9),
    ],
)
def test_the_pot_raise(script, table, least, most):
    assert sizes(play(script, **table)) == (least, most)


def test_the_pot_raise_shows_its_arithmetic():
    told = play("c c f c x 20", blinds=(5, 10)).pot_raise().arithmetic(str)
    assert told == "40 in the middle + 20 in others' bets + 20 to match = 80. On top of 20: 100."


def test_a_short_blind_does_not_lower_the_call():
    assert play(blinds=(100, 200), stacks=(9000, 100, 9000, 9000)).options().call == 200


@pytest.mark.parametrize(
    ("script", "table", "order"),
    [
        ("c c c x x x x x", {"stacks": (99,) * 4}, "cdababcd"),
        ("c x x x", {"stacks": (99, 99)}, "baab"),
        ("c c c x x", {"stacks": (99,) * 4, "posts": Posts(straddle=True)}, "dabca"),
        ("c c x x", {"stacks": (99,) * 3, "posts": Posts(no_small_blind=True)}, "bcaa"),
        ("x x x", {"stacks": (99,) * 3, "posts": Posts(bomb=5)}, "abc"),
        ("c c c x x", {"stacks": (99,) * 4, "posts": Posts(straddle=True, on_the_button=True)}, "abcda"),
        ("c c c x x", {"stacks": (99,) * 4, "posts": Posts(straddle=True, restraddles=1)}, "abcda"),
        ("c c c x x", {"stacks": (99,) * 4, "posts": Posts(True, on_the_button=True, restraddles=1)}, "bcdaa"),
        ("c x c x x", {"stacks": (99,) * 4, "posts": Posts(live=(3,))}, "cdaba"),
        ("x c x x x", {"stacks": (99,) * 4, "posts": Posts(live=(0, 2))}, "cdaba"),
        ("c c x x", {"stacks": (99,) * 3, "game": "short-deck"}, "abca"),
        ("c x x", {"stacks": (99,) * 2, "game": "short-deck"}, "aba"),
        ("c c 8 f", {"stacks": (99,) * 3}, "cabc"),
    ],
)
def test_the_order_of_play(script, table, order):
    assert "".join("abcd"[move.player] for move in play(script, **table).moves) == order


def test_a_bomb_pot_begins_on_the_flop():
    betting = play(posts=Posts(bomb=5), ante=1, big_blind_ante=True)
    assert (betting.street, betting.pot, sizes(betting)) == (FLOP, 25, (2, 25))


def test_a_short_all_in_raises_the_least_raise_but_reopens_nothing():
    table = {"limit": "no", "blinds": (5, 10), "stacks": (999, 150, 999)}
    assert sizes(play("c c x 100 140", **table)) == (240, 989)
    assert sizes(play("c c x 100 140 c", **table)) == "a short all-in does not reopen the betting"


def test_short_all_ins_that_add_up_to_a_raise_reopen_it():
    assert sizes(play("c c c x 100 150 200 c", "no", (5, 10), (999, 160, 210, 999))) == (300, 989)


@pytest.mark.parametrize(("script", "stacks"), [("c 15 c c", (99, 99, 99, 15)), ("c c x x 5 c", (99, 15, 99))])
def test_a_short_all_in_lets_no_limper_or_checker_raise(script, stacks):
    assert sizes(play(script, "no", (5, 10), stacks)) == "a short all-in does not reopen the betting"


def test_against_an_all_in_there_is_only_call_or_fold_and_the_board_runs_out():
    table = {"limit": "no", "stacks": (99, 99, 50)}
    assert play("50 f", **table).allowed() == "fold or call 48"
    assert play("50 f c", **table).over


@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
def test_a_raise_under_the_least_is_legal_if_no_opponent_has_more(limit):
    table = {"limit": limit, "blinds": (5, 10), "stacks": (14, 16, 99)}
    assert (sizes(play(**table))[0], pots(play("16 c c", **table))) == (16, [(42, "abc"), (4, "bc")])
    with pytest.raises(InputError, match="c cannot raise to 15"):
        play("15", **table)


@pytest.mark.parametrize("total", [50, 60, 99])
def test_a_raise_that_nobody_can_answer_is_a_call(total):
    betting = play(f"50 f {total}", "no", stacks=(99, 99, 50))
    assert (betting.moves[-1].action, betting.stacks, pots(betting)) == ("call", [98, 49, 0], [(101, "bc")])


@pytest.mark.parametrize("total", [49, 100])
def test_but_not_one_that_is_under_the_call_or_over_the_stack(total):
    with pytest.raises(InputError, match="may fold or call 48"):
        play(f"50 f {total}", "no", stacks=(99, 99, 50))


def test_a_dead_blind_goes_to_the_main_pot_and_buys_nothing():
    betting = play("c 20 f c", "no", stacks=(99, 99, 4, 99), posts=Posts(live=(3,), dead=(3,)))
    assert betting.actor == 2
    betting.act(2, "call")
    assert (betting.stacks, pots(betting)) == ([98, 79, 0, 78], [(14, "bcd"), (32, "bd")])


def test_in_short_deck_all_ante_and_the_button_posts_the_one_blind():
    for house, ante in (({}, 2), ({"ante": 1, "big_blind_ante": True}, 1)):
        betting = play(game="short-deck", stacks=(99,) * 3, **house)
        assert (betting.antes, betting.bets, betting.dead) == ([ante] * 3, [0, 0, 2], 0)


def test_fixed_limit_doubles_on_the_turn():
    table = {"limit": "fixed", "stacks": (99,) * 3}
    assert [sizes(play(script, **table)) for script in ("", "c c x", "c c x x x x")] == [(4, 4), (2, 2), (4, 4)]
    assert play("c c x x x x", **table).street == TURN


def test_fixed_limit_is_capped_unless_the_round_starts_heads_up():
    assert sizes(play("4 6 8", "fixed")) == "the round is capped at a bet and 3 raises"
    assert sizes(play("4 6 8", "fixed", raises=4)) == (10, 10)
    assert sizes(play("4 f f f 6 8", "fixed")) == "the round is capped at a bet and 3 raises"
    assert sizes(play("f f f c x 2 4 6 8 10", "fixed")) == (12, 12)


def test_in_fixed_limit_half_a_bet_counts_and_less_is_completed():
    assert sizes(play("c c x x 5", "fixed", (5, 10), (99, 15, 99))) == (15, 15)
    assert sizes(play("c c x x 5 c", "fixed", (5, 10), (99, 15, 99))) == (15, 15)
    assert sizes(play("c c x x 4", "fixed", (5, 10), (99, 14, 99))) == (10, 10)
    assert "does not reopen" in sizes(play("c c x x 4 c", "fixed", (5, 10), (99, 14, 99)))
    assert sizes(play("c c x x 4 10", "fixed", (5, 10), (99, 14, 99))) == (20, 20)


def test_an_uncalled_bet_goes_back():
    betting = play("60 c f", "no", stacks=(25, 99, 99))
    assert (betting.stacks, pots(betting)) == ([0, 97, 74], [(52, "ac")])


def test_everyones_antes_count_toward_all_in_levels_but_the_big_blinds_is_dead():
    assert pots(play("c x", "no", stacks=(99, 99, 3), ante=5)) == [(9, "abc"), (8, "ab")]
    assert pots(play("c 20 c", "no", stacks=(20, 25, 1), ante=5, big_blind_ante=True)) == [(8, "abc"), (38, "ab")]


def test_the_last_river_raiser_shows_first():
    checked = "c c x" + " x" * 6
    assert play(f"{checked} x x x", stacks=(99,) * 3).showdown_order() == [0, 1, 2]
    betting = play(f"{checked} x 2 c c", stacks=(99,) * 3)
    assert (betting.street, betting.showdown_order()) == (RIVER, [1, 2, 0])


@pytest.mark.parametrize(
    ("table", "move", "refusal"),
    [
        ({}, (2, "raise", 8), "c cannot raise to 8: that is over the pot limit of 7. c may fold, call 2 or raise to 4"),
        ({}, (2, "raise", 3), "the least raise is the last full bet or raise, 2"),
        ({}, (2, "check"), "there is a bet to match"),
        ({}, (3, "fold"), "d is out of turn: it is on c"),
        ({"limit": "fixed"}, (2, "raise", 6), "fixed-limit goes up by 2"),
        ({"limit": "no"}, (2, "raise", 9001), "more than the stack of 9000"),
        ({"blinds": (5, 10), "chip": 5}, (2, "raise", 22), "the smallest chip is 5"),
    ],
)
def test_a_refusal_names_the_rule_and_changes_nothing(table, move, refusal):
    betting = play(**table)
    with pytest.raises(InputError, match=refusal):
        betting.act(*move)
    assert vars(betting) == vars(play(**table))
