"""Open Hand History, as home games and sites write it."""

import json
from decimal import Decimal

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.history_audit import audit_readings
from feltwatch_referee.exchange.ohh import ohh_readings
from feltwatch_referee.exchange.ohh_export import hand_ohh, session_ohh
from feltwatch_referee.exchange.ohh_fields import read_fields
from feltwatch_referee.exchange.ohh_file import ohh_hands
from tests.support import BLINDS, HI_LO_BOARD, HI_LO_HANDS, WALK, ChipNight, ohh

ALL_IN = f"{BLINDS}, 3 Raise 100, 1 Fold, 2 Call 98"
UP = "Showdown: 2 Shows Cards AsAh, 3 Shows Cards KsKh"
RUN = "Flop 2c 7d 9h | Turn 3c | River 4d"
TIE = f"{ALL_IN} | Showdown: 2 Shows Cards AsKh, 3 Shows Cards KsAh | {RUN}"


def audit(text):
    readings = ohh_readings(read_fields(text))
    return audit_readings(next(readings), readings)


def net(text):
    """What each player gains, in a hand that must agree with its record."""
    hand, players = audit(text), json.loads(text)["ohh"]["players"]
    assert (hand["agrees"], hand["problems"]) == (True, [])
    return [
        float(stack) - player["starting_stack"] for stack, player in zip(hand["finishing_stacks"], players, strict=True)
    ]


@pytest.mark.parametrize(
    ("script", "table", "gains"),
    [
        (WALK, {"wins": {2: 2}}, [-1, 1, 0]),
        (WALK, {"wins": {2: 3}}, [-1, 1, 0]),
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {2: 201}}, [-1, 101, -100]),
        (f"{ALL_IN} | {RUN} | Showdown: 3 Shows Cards KsKh, 1 Shows Cards Ad", {"wins": {3: 201}}, [-1, -100, 101]),
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {2: 198}, "rake": 3}, [-1, 98, -100]),
        (f"{ALL_IN} | {UP} | {RUN} | Turn Kc | River Jd", {"wins": {2: 100.5, 3: 100.5}}, [-1, 0.5, 0.5]),
        (f"{ALL_IN} | {UP} | {RUN} | River Kc | River Kd", {"wins": {2: 67, 3: 134}}, [-1, -33, 34]),
        (
            f"{ALL_IN} | {UP} | Flop 2c 7d 9h | Turn 2c 7d 9h 3c | River 2c 7d 9h 3c 4d",
            {"wins": {2: 201}},
            [-1, 101, -100],
        ),
        (f"{BLINDS}, 3 Post Dead 1, 3 Post Extra Blind 2, 3 Raise 4, 1 Fold, 2 Fold", {"wins": {3: 6}}, [-1, -2, 3]),
        (
            f"{BLINDS}, 1 Post Dead 1, 1 Post Extra Blind 1, 3 Fold, 1 Check, 2 Raise 4, 1 Fold",
            {"wins": {2: 5}},
            [-3, 3, 0],
        ),
        (f"{BLINDS}, 3 Post BB 2, 3 Check, 1 Fold, 2 Raise 4, 3 Fold", {"wins": {2: 5}}, [-1, 3, -2]),
        (f"{BLINDS}, 3 Straddle 4, 1 Straddle 7, 2 Fold, 3 Fold", {"wins": {1: 10}}, [6, -2, -4]),
        ("Preflop: 1 Post BB 2, 2 Fold, 3 Raise 6, 1 Fold", {"wins": {3: 4}}, [-2, 0, 2]),
        ("Preflop: 2 Post SB 1, 3 Post BB 2, 1 Fold, 2 Fold", {"wins": {3: 2}, "dealer_seat": None}, [0, -1, 1]),
        (
            "Preflop: 1 Post SB 1, 3 Post BB 2, 1 Call 1, 3 Check | Flop 2c 7d 9h: 3 Bet 2, 1 Fold",
            {"wins": {3: 4}},
            [-2, 0, 2],
        ),
        (
            "Preflop: 1 Post Ante 5, 2 Post Ante 5, 3 Post Ante 5 | Flop 2c 7d 9h: 1 Bet 9, 2 Fold, 3 Fold",
            {"wins": {1: 15}},
            [10, -5, -5],
        ),
        (f"{BLINDS}, 3 Added Chips 50, 3 Add to Pot 10, 3 Fold, 1 Fold, 3 Stands Up", {"wins": {2: 12}}, [-1, 11, 0]),
        (f"{BLINDS}, 3 Raise 3, 1 Fold, 2 Call 1 | {UP} | {RUN}", {"wins": {2: 7}, "stacks": (3, 3, 99)}, [-1, 4, -3]),
        (
            f"{BLINDS}, 3 Raise 40, 1 Fold, 2 Raise 98 | {UP} | {RUN}",
            {"wins": {2: 81}, "stacks": (9, 100, 40)},
            [-1, 41, -40],
        ),
        (
            f"Preflop: 1 Post SB 1, 2 Post BB 1.5, 3 Call 2, 1 Fold | {UP} | {RUN}",
            {"wins": {2: 4}, "stacks": (9, 1.5, 9)},
            [-1, 2.5, -1.5],
        ),
        (
            f"{BLINDS}, 3 Raise 30, 1 Fold, 2 Call 28 | {UP} | {RUN}",
            {"wins": {2: 61}, "bet_limit": {"bet_type": "NL", "bet_cap": 30}},
            [-1, 31, -30],
        ),
    ],
    ids=[
        *("a walk", "an uncalled bet as won", "all in", "no muck is written", "rake", "twice", "three times"),
        *("the board so far", "missed blinds", "missed from the small blind", "a post as a big blind", "a re-straddle"),
        *("no small blind", "a dead button", "someone sits out", "a bomb pot", "what else sites record"),
        *("a short raise", "a raise over an all-in", "a short blind", "a cap"),
    ],
)
def test_a_hand_replays_to_its_record(script, table, gains):
    assert net(ohh(script, **table)) == gains


def test_omaha_is_dealt_with_as_many_cards_as_are_shown():
    shows = "Showdown: 2 Shows Cards AsAh5c6cTd, 3 Shows Cards KsKhQsQhJs"
    assert audit(ohh(f"{ALL_IN} | {shows} | {RUN}", game_type="OmahaHiLo"))["game"] == "bigo"


@pytest.mark.parametrize(
    ("script", "table", "problem"),
    [
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {3: 201}}, "P2 should collect 201, but the file has 0"),
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {2: 200.99}}, "P2 should collect 201, but the file has 200.99"),
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {2: 201}, "rake": 3}, "P2 should collect 198"),
        (f"{ALL_IN} | {UP} | {RUN} | River Kc", {"wins": {2: 201}}, "P2 should collect 101"),
        (f"{ALL_IN} | {UP} | {RUN.replace('4d', 'Kc')}", {"wins": {2: 201}}, "P2 should collect 0"),
        (f"{ALL_IN} | {UP} | {RUN.replace('4d', 'As')}", {"wins": {2: 201}}, "As is dealt twice"),
        (f"{ALL_IN} | {RUN}", {"wins": {2: 201}}, "the cards of P2 and P3 are not known"),
        (f"{ALL_IN} | {UP} | Flop 2c 7d 9h", {"wins": {2: 201}}, "only 3 of the board's 5 cards"),
        (f"{ALL_IN.replace('98', '90')} | {UP} | {RUN}", {"wins": {2: 201}}, "P2 calls 90, and the call is 98"),
        (f"{BLINDS}, 3 Raise 101, 1 Fold, 2 Fold", {"wins": {3: 5}}, "more than the stack"),
        (f"{BLINDS}, 1 Call 1, 3 Fold", {"wins": {2: 4}}, "P1 is out of turn"),
        (TIE, {"wins": {2: 100.49, 3: 100.51}}, "P2 should collect 100.50"),
        (WALK, {"pots": [{"amount": 2, "player_wins": [{"player_id": 2, "win_amount": 3}]}]}, "P2 should collect 2"),
        (f"{ALL_IN} | {UP} | {RUN}", {"wins": {2: 101}, "stacks": (9, 50, 100)}, "P2 calls 98, and the call is 48"),
        (TIE, {"wins": {2: 99, 3: 102}}, "P2 should collect 101"),
        (WALK, {"wins": {2: 2, 4: 1}, "stacks": (9,) * 4}, "P4 was not in the hand"),
    ],
)
def test_an_altered_hand_does_not_agree(script, table, problem):
    hand = audit(ohh(script, **table))
    assert (hand["agrees"], problem in hand["problems"][0]) == (False, True), hand["problems"]


@pytest.mark.parametrize(("wins", "rake"), [({2: 100, 3: 101}, 0), ({2: 99, 3: 100}, 2)])
def test_a_site_may_give_the_odd_chip_to_another_player(wins, rake):
    hand = audit(ohh(TIE, wins=wins, rake=rake))
    assert (hand["agrees"], hand["finishing_stacks"][1:]) == (True, list(wins.values()))
    assert hand["notes"] == ["It differs only by the odd chip: P2 has 1 less and P3 has 1 more."]


def test_the_rake_may_come_from_any_pot_but_no_pot_changes_hands():
    shows = "Showdown: 1 Shows Cards AsAh, 2 Shows Cards KsKh, 3 Shows Cards QsQh"
    script = f"{BLINDS}, 3 Raise 100, 1 Call 19, 2 Call 98 | {shows} | {RUN}"
    found = [audit(ohh(script, (20, 100, 100), {1: main, 2: 217 - main}, 3))["agrees"] for main in (56, 57, 59, 60, 61)]
    assert found == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("script", "table", "rule"),
    [
        (
            f"{BLINDS}, 3 Raise 8, 1 Fold, 2 Fold",
            {"wins": {3: 5}, "bet_limit": {"bet_type": "PL"}},
            "over the pot limit of 7",
        ),
        (f"{BLINDS}, 3 Raise 3, 1 Fold, 2 Fold", {"wins": {3: 5}}, "the least raise is the last full bet or raise"),
        (f"{BLINDS}, 1 Fold, 3 Fold", {"wins": {2: 2}}, "P1 is out of turn"),
        (
            f"Preflop: 1 Post SB 1, 2 Post BB 1.5, 3 Call 1.5, 1 Fold | {UP} | {RUN}",
            {"wins": {2: 4}, "stacks": (9, 1.5, 9)},
            "a short blind lowers the call",
        ),
        (WALK, {"pots": [{"amount": 9, "player_wins": [{"player_id": 2, "win_amount": 2}]}]}, "the pot comes to 2"),
    ],
)
def test_a_rule_that_a_site_let_pass_is_named_and_the_winnings_are_still_compared(script, table, rule):
    hand = audit(ohh(script, **table))
    assert (hand["agrees"], [rule in problem for problem in hand["problems"]]) == (True, [True])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Holdem"', '"Stud"', "game_type 'Stud'"),
        ('"NL"', '"XL"', "bet_type 'XL'"),
        ('"big_blind_amount": 2, ', "", "big_blind_amount: is missing"),
        ('"amount": 1.0', '"amount": -1', "below zero"),
        ('"amount": 1.0', '"amount": 1e99', "too large"),
        ('"amount": 1.0', '"amount": NaN', "must be a number"),
        ('"amount": 1.0', '"amount": 0.12345678', "more than 6 decimals"),
        ('"player_id": 3', '"player_id": 9', "player 9, who is not among the players"),
        ('"seat": 3', '"seat": 1', "same id or seat"),
        ('"Fold"', '"Juggle"', "'Juggle' is not an action"),
        ('"Preflop"', '"Third"', "'Third' is not a street"),
        ("}}", "}", "is not JSON"),
    ],
)
def test_what_is_not_ohh_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        audit(ohh(WALK).replace(old, new))


def test_amounts_that_were_summed_in_floating_point_or_are_finer_than_cents():
    assert audit(ohh(WALK, (0.1 + 0.2 + 1, 9, 9)))["finishing_stacks"][0] == Decimal("0.3")
    assert audit(ohh(WALK, (1.0001, 9, 9)))["finishing_stacks"][0] == Decimal("0.0001")


@pytest.mark.parametrize("layout", ["{}\n\n{}\n", "{}{}", "[\r\n{},\r\n{}\r\n]"])
@pytest.mark.parametrize("piece", [1, 7, 10**6])
def test_a_file_is_cut_into_its_hands_however_they_are_laid_out(layout, piece):
    hands = [ohh(WALK, table_name='{"ohh": {'), json.dumps(json.loads(ohh(WALK)), indent=2)]
    text = layout.format(*hands)
    assert list(ohh_hands(text[n : n + piece] for n in range(0, len(text), piece))) == hands


def test_a_pot_limit_hi_lo_hand_on_two_boards_is_exported():
    night = ChipNight("omaha8", {"Ann": 100, "Bob": 40, "Cy": 100}, limit="pot")
    night.bet("7 c c 21 c c 12 c c")
    night.do("boards", how="twice", shared=4)
    night.bet("c c")
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    night.tap_in("board:2", "3s")
    night.do("book")
    text = session_ohh(night.referee.archive.stored_hands(1))
    fields, hand = json.loads(text)["ohh"], audit(text)
    assert (fields["game_type"], fields["bet_limit"]["bet_type"], fields["dealer_seat"]) == ("OmahaHiLo", "PL", 3)
    assert [round_["street"] for round_ in fields["rounds"]] == [
        "Preflop",
        "Flop",
        "Turn",
        "River",
        "River",
        "Showdown",
    ]
    assert [(a["action"], a["amount"]) for a in fields["rounds"][0]["actions"][2:]] == [
        ("Raise", 7),
        ("Call", 6),
        ("Call", 5),
    ]
    assert ("Run_It_Twice" in fields["flags"], hand["second_board"][-1], hand["agrees"]) == (True, "3s", True)
    assert dict(zip(hand["players"], hand["finishing_stacks"], strict=True)) == night.stacks


@pytest.mark.parametrize("game", ["bigo", "courchevel", "pineapple", "short-deck"])
def test_a_game_is_never_exported_under_anothers_name(game):
    night = ChipNight(game)
    night.bet("f f")
    with pytest.raises(InputError, match="OHH has no name for"):
        hand_ohh(*night.referee.archive.stored_hand(1))


@pytest.mark.parametrize(
    ("script", "wins", "gains", "note"),
    [
        (f"{BLINDS}, 3 Raise 6, 1 Fold, 2 Call 6 | Flop 2c 7d 9h: 2 Bet 5, 3 Fold", {2: 13}, [-1, 7, -6], "calls as"),
        (
            f"{BLINDS}, 3 Call 2, 1 Raise 8, 2 Call 8, 3 Fold | Flop 2c 7d 9h: 1 Bet 5, 2 Fold",
            {1: 18},
            [10, -8, -2],
            "and raises",
        ),
        (
            f"{BLINDS}, 3 Post SB 1, 3 Post BB 2, 3 Check, 1 Fold, 2 Raise 4, 3 Fold",
            {2: 6},
            [-1, 4, -3],
            "missed blinds",
        ),
    ],
)
def test_a_producers_own_way_with_amounts_is_read_and_noted(script, wins, gains, note):
    assert net(text := ohh(script, wins=wins)) == gains
    assert [note in told for told in audit(text)["notes"]] == [True]


def test_a_call_that_fits_no_reading_is_still_a_problem():
    hand = audit(ohh(f"{BLINDS}, 3 Raise 6, 1 Fold, 2 Call 5 | Flop 2c 7d 9h: 2 Bet 5, 3 Fold", wins={2: 13}))
    assert (hand["problems"], hand["notes"]) == (["action 5, 'Call': P2 calls 5, and the call is 4"], [])


def test_hole_cards_that_are_listed_with_the_players_play():
    fields = json.loads(ohh(f"{ALL_IN} | {RUN}", wins={2: 201}))
    for player, cards in zip(fields["ohh"]["players"], ([], ["As", "Ah"], ["Ks", "Kh"]), strict=True):
        player["cards"] = cards
    hand = audit(json.dumps(fields))
    assert (hand["high"], hand["agrees"], "with the players" in hand["notes"][0]) == (["P2"], True, True)


@pytest.mark.parametrize("before", [{"id": "h{1"}, {"site": {"name": "x", "tags": [{"a": 1}]}, "id": 7}])
@pytest.mark.parametrize("piece", [7, 10_000])
def test_keys_before_a_hand_do_not_hide_it(before, piece):
    hand = json.dumps(before | json.loads(ohh(WALK, wins={2: 2})))
    text = "\n".join([hand] * 3)
    assert list(ohh_hands(text[n : n + piece] for n in range(0, len(text), piece))) == [hand] * 3
    assert audit(hand)["agrees"]


def test_an_export_has_no_card_or_currency_that_the_standard_lacks():
    night = ChipNight(currency="")
    night.bet("c c c")
    night.tap_in("board", "Ks 9s")
    night.bet("c c c 4 f f")
    text = hand_ohh(*night.referee.archive.stored_hand(1))
    assert ("?" in text, json.loads(text)["ohh"]["currency"], net(text)) == (False, "XPM", [4, -2, -2])
