import json
import tomllib
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from feltwatch_engine.cards import DECK
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.history_audit import audit_history
from feltwatch_referee.exchange.phh import parse_phh
from feltwatch_referee.exchange.phh_export import hand_phh, session_phhs
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, PHH, ChipNight, Night


def audit(text=PHH, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return audit_history(parse_phh(tomllib.loads(text, parse_float=Decimal)))


def test_a_history_replays_to_its_stacks():
    hand = audit()
    assert (hand["status"], hand["high"], hand["agrees"], hand["problems"]) == ("ruled", ["Bob"], True, [])
    assert hand["finishing_stacks"] == [99, Decimal("118.5"), Decimal("82.5")]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("118.5", "119.5", "p2 (Bob) should finish with 118.50, but the file has 119.5"),
        ("p3 cbr 7", "p3 cbr 8", "action 4, 'p3 cbr 8': p3 (Cy) cannot raise to 8: that is over the pot limit of 7"),
        ("'p1 f', ", "", "action 5, 'p2 cc': p2 (Bob) is out of turn: it is on p1 (Ann)"),
        ("'p3 cc', 'd db 4s'", "'d db 4s'", "the turn is dealt with p3 (Cy) still to act"),
        ("d db 4s", "d db Ks", "Ks is dealt twice"),
        ("p2 sm AsQs5h3h", "p2 sm AsQs5h2h", "p2 (Bob) shows cards that they were not dealt"),
        ("'p3 cc', 'p2 sm AsQs5h3h', 'p3 sm'", "", "the history stops with p3 (Cy) still to act"),
        (", 'p3 sm'", "", "the cards of p3 (Cy) are not known"),
    ],
)
def test_what_is_wrong_is_named(old, new, problem):
    hand = audit(PHH, old, new)
    assert (hand["agrees"], problem in hand["problems"][0]) == (False, True), hand["problems"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("'PO'", "'F7S'", "variant 'F7S'"),
        ("min_bet = 2", "", "'min_bet' is missing"),
        ("[1, 2, 0]", "[1, 2]", "each of the 3 players"),
        ("[1, 2, 0]", "[1, nan, 0]", "must be a number"),
        ("[1, 2, 0]", "[1, 1e999, 0]", "too many digits"),
        ("p1 f", "p9 f", "names no player"),
        ("p1 f", "p1 sd", "not an action"),
        ("cbr 7", "cbr lots", "does not end in an amount"),
        ("d db 4s", "d db 4x", "not a card"),
    ],
)
def test_what_is_not_phh_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        audit(PHH, old, new)


def test_a_file_with_no_result_neither_agrees_nor_disagrees():
    hand = audit(PHH, "finishing_stacks", "_stacks", "[100, 100, 100]", "[inf, 100, 100]", "sm AsQs5h3h", "sm - # nuts")
    assert (hand["agrees"], hand["finishing_stacks"][:2]) == (None, [None, Decimal("118.5")])


def heads_up(variant, sizes, stacks, actions):
    return f"variant='{variant}'\nantes=[0,0]\nblinds_or_straddles={sizes}\nstarting_stacks={stacks}\nactions={actions}"


def test_heads_up_arrays_are_reversed_and_a_cent_is_never_split():
    actions = ["d dh p1 2c3d", "d dh p2 2d3c", "p2 cbr 1", "p1 cc", "d db AsKsQs", "d db Js", "d db Ts"]
    text = heads_up("NT", "[0.25,0.5]\nmin_bet=0.5", [1.01, 1], actions).replace("antes=[0,0]", "antes=[0,0.01]")
    assert audit(text)["finishing_stacks"] == [Decimal("1.01"), 1]


def test_fixed_limit_omaha_is_not_bet_as_pot_limit():
    text = heads_up("FO/8", "[1,2]\nsmall_bet=2\nbig_bet=4", [99, 99], ["p2 cbr 6", "p1 f"])
    assert "fixed-limit goes up by 2" in audit(text)["problems"][0]


def test_a_history_has_no_raise_cap_and_may_record_an_idle_check():
    raises = [f"p{(n + 2) % 3 + 1} cbr {4 + 2 * n}" for n in range(6)]
    text = "variant='FT'\nantes=[0,0,0]\nblinds_or_straddles=[1,2,0]\nsmall_bet=2\nbig_bet=4\n"
    assert audit(f"{text}starting_stacks=[99,99,99]\nactions={[*raises, 'p3 f', 'p1 f']}")["problems"] == []
    actions = ["p3 cc", "p1 f", "p2 cc", "p3 sm"]
    assert audit(f"{text}starting_stacks=[99,99,2]\nactions={actions}")["finishing_stacks"] == [98, 102, 0]


@pytest.mark.parametrize(
    ("game", "limit", "code", "posts", "script"),
    [
        ("omaha", "pot", "PO", {}, "7 c c 10 c c" + " c" * 6),
        ("omaha", "pot", "PO", {"bomb": "4"}, "12 c f" + " c" * 4),
        ("omaha8", "fixed", "FO/8", {"no_small_blind": True}, "4 c c 2 c c 4 c c c c c"),
        ("holdem", "no", "NT", {"straddle": True}, "c c 100 c f"),
        ("holdem", "fixed", "FT", {}, "c c c 2 f f"),
        ("holdem", "no", "NT", {"live": [3], "dead": [3]}, "c c c 2 f f"),
        ("short-deck", "no", "NS", {}, "c c c 2 f f"),
    ],
)
def test_an_exported_hand_replays_here_and_in_pokerkit(game, limit, code, posts, script):
    night = ChipNight(game, limit=limit, straddle=True, chip="0.5")
    night.do("posts", **posts)
    night.tap_in("board", "6c 7d 8h Ks Qd" if code == "NS" else HI_LO_BOARD)
    night.bet(script)
    if night.hand["id"]:
        for seat in (seat["number"] for seat in night.hand["seats"] if seat["mark"] == "live"):
            night.tap_in(seat, HI_LO_HANDS[seat][: 5 if game == "holdem" else None])
        night.do("book")
    text = hand_phh(*night.referee.archive.stored_hand(night.booked[0]["id"]))
    *_, state = history = HandHistory.loads(text)
    assert (history.variant, audit(text)["agrees"]) == (code, True)
    assert state.stacks == history.finishing_stacks == [night.stacks[name] for name in ("Ann", "Bob", "Cy")]


@pytest.mark.parametrize(
    ("game", "limit"), [("omaha8", "pot"), ("omaha", "fixed"), ("bigo", "fixed"), ("holdem", "pot")]
)
def test_a_game_is_never_exported_under_anothers_code(game, limit):
    night = ChipNight(game, limit=limit)
    night.bet("f f")
    with pytest.raises(InputError, match="PHH has no code for"):
        hand_phh(*night.referee.archive.stored_hand(1))
    night.do("stakes", entered="actions")
    night.do("game", game="nlh")
    night.bet("f f")
    text = session_phhs(night.referee.archive.stored_hands(1))
    assert (text[:21], [hand.hand for hand in HandHistory.loads_all(text)]) == ("# Hand 1 is left out:", [2])
    betting = json.loads(json.dumps(hand_json(*night.referee.archive.stored_hand(1))))["betting"]
    assert (betting["limit"], betting["blinds"]) == (limit, {"Seat 1": "1", "Seat 2": "2", "Seat 3": "0"})
    assert betting["actions"][1] == {
        "street": "pre-flop",
        "seat": "Seat 1",
        "action": "fold",
        "total": "1",
        "all_in": False,
    }


def test_a_hand_for_points_exports_as_json():
    night = Night(game="2omaha")
    night.do("rule", rule="river_swap", on=True)
    night.showdown()
    night.do("swap-card", slot=night.slot("3d"), card="Kc")
    night.do("book")
    hand = hand_json(*night.referee.archive.stored_hand(1))
    assert (hand["format"], hand["board"], hand["shown"]["Seat 2"]) == (
        "feltwatch-hand/1",
        BOARD.split(),
        HANDS[2].split(),
    )
    assert (hand["swaps"], hand["betting"]) == (
        [{"seat": "Seat 1", "street": "river", "given": "3d", "taken": "Kc"}],
        None,
    )


ALL_IN = [f"d dh p{n + 1} {DECK[2 * n]}{DECK[2 * n + 1]}" for n in range(10)]
ALL_IN += [*(f"p{n} cc" for n in range(3, 10)), "p10 cbr 28", *(f"p{n} cc" for n in range(1, 10))]
TEN_HANDED = f"""
variant = 'NT'
antes = {[1] * 10}
blinds_or_straddles = {[1, 2, 0, -2, *[0] * 6]}
min_bet = 2
starting_stacks = {list(range(20, 30))}
actions = {[*ALL_IN, "d db AsKd9h", "d db Qc", "d db 8d"]}
"""


def test_ten_go_all_in_with_a_post():
    assert sum(audit(TEN_HANDED)["finishing_stacks"]) == sum(range(20, 30))


def test_a_folded_hand_is_never_shown():
    assert list(audit(PHH, "p1 ????????", "p1 2d2h3c3d")["shown"]) == ["Bob"]


def test_a_hand_shown_as_question_marks_is_a_muck():
    assert audit(PHH, "'p3 sm'", "'p3 sm ????????'") == audit()
    assert "are not known" in audit(PHH, "'p3 sm'", "'p3 sm ????????'", "AsQs5h3h", "????????")["problems"][0]


ALL_IN_TWO = ["d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 51", "p1 cc"]
TO_THE_FLOP = [*ALL_IN_TWO[:2], "p2 cc", "p1 cc", "d db 2c7d9h", "p1 cbr 49", "p2 cc"]


@pytest.mark.parametrize(
    ("before", "dealt", "later", "stacks"),
    [
        (ALL_IN_TWO, "2c7d9h 3c 4d Kc8d2d 5c Jd", ["Kc 8d 2d 5c Jd"], [51, 51]),
        (ALL_IN_TWO, "2c7d9h Kc8d2d 3c 5c 4d Jd", ["Kc 8d 2d 5c Jd"], [51, 51]),
        (TO_THE_FLOP, "3c 4d Kc Jd", ["2c 7d 9h Kc Jd"], [51, 51]),
        (TO_THE_FLOP, "3c 4d Kc Jd 5c 5d", ["2c 7d 9h Kc Jd", "2c 7d 9h 5c 5d"], [68, 34]),
    ],
)
def test_a_hand_that_was_run_more_than_once(before, dealt, later, stacks):
    hand = audit(heads_up("NT", "[1,2]\nmin_bet=2", [51, 51], [*before, *(f"d db {cards}" for cards in dealt.split())]))
    boards = [" ".join(hand[key]) for key in ("board", "second_board", "third_board") if key in hand]
    assert (boards, hand["finishing_stacks"]) == (["2c 7d 9h 3c 4d", *later], stacks)


@pytest.mark.parametrize(
    ("result", "agrees"),
    [
        ("finishing_stacks = [99, 116.7, 82.5]", None),
        ("winnings = [0, 34.2, 0]", None),
        ("finishing_stacks = [99, 116.7, 82.5]\n_rake = 1.8", True),
        ("finishing_stacks = [99, 116.7, 82.5]\n_rake = 1", False),
        ("finishing_stacks = [99, 116.7, 82.5]\nevent = 'A tournament'", False),
        ("finishing_stacks = [99, 118.5, 80.7]", False),
        ("finishing_stacks = [99, 110, 82.5]", False),
    ],
)
def test_a_short_payout_agrees_only_with_a_stated_rake_and_is_named_if_it_may_be_one(result, agrees):
    hand = audit(PHH, "finishing_stacks = [99, 118.5, 82.5]", result)
    assert hand["agrees"] == agrees
    named = ["The payout is 1.80 short, and the file states no rake: p2 (Bob) has 1.80 less."]
    assert (hand["short"], hand["notes"]) == ((Decimal("1.8"), named) if agrees is None else (0, []))
    assert agrees is False or (hand["rake"], hand["finishing_stacks"][1]) == (Decimal("1.8"), Decimal("116.7"))


def test_an_odd_chip_that_went_to_the_wrong_player_is_named():
    actions = ["d dh p1 2c3d", "d dh p2 2d3c", "d dh p3 2h3s", "p3 cbr 50", "p1 f", "p2 cc", "d db AsKsQsJsTs"]
    text = f"variant='NT'\nantes=[0,0,0]\nblinds_or_straddles=[1,2,0]\nmin_bet=2\nactions={actions}"
    hand = audit(f"{text}\nstarting_stacks=[50,50,50]\nfinishing_stacks=[49,50,51]")
    assert (hand["agrees"], hand["notes"]) == (
        False,
        ["It differs only by the odd chip: p2 has 1 less and p3 has 1 more."],
    )


def test_winnings_of_nothing_record_no_result():
    hand = audit(PHH, "finishing_stacks = [99, 118.5, 82.5]", "winnings = [0, 0, 0]")
    assert (hand["agrees"], hand["problems"], hand["short"]) == (None, [], 0)
