"""One hand's money, at each depth. Ann is the small blind, Bob the big, and Cy has the button."""

import pytest

from feltwatch_engine.errors import InputError
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, ChipNight

CHECKED_DOWN = "c c c" + " c" * 9
SECOND = "Kc 6c 6s Td 9d"  # four sixes for Cy


def steps(hand):
    return {pot["title"]: list(pot["steps"]) for pot in hand["split"]}


def test_a_side_pot_and_a_quartered_low():
    night = ChipNight("omaha8", {"Ann": 7, "Bob": 20, "Cy": 20}, limit="pot")
    night.bet("7 c 20 c")
    assert (night.hand["betting"]["pots"], night.hand["due"][:19]) == ([2100, 2600], "The betting is over")
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    assert steps(night.hand) == {
        "Main pot, $21: Ann, Bob and Cy": [
            "Halve $21 into $11 for the high with the odd chip and $10 for the low",
            "High: Cy takes $11",
            "Low: quartered, Ann $5 and Bob $5",
        ],
        "Side pot, $26: Bob and Cy": [
            "Halve $26 into $13 for the high and $13 for the low",
            "High: Cy takes $13",
            "Low: Bob takes $13",
        ],
    }
    assert night.stacks == {"Ann": 7, "Bob": 20, "Cy": 20}
    night.do("book")
    assert (night.stacks, night.points) == ({"Ann": 5, "Bob": 18, "Cy": 24}, {})


def test_the_last_fold_books_the_hand_and_undo_reopens_it():
    night = ChipNight()
    night.bet("6 f f")
    assert (night.stacks, night.booked[0]["status"]) == ({"Ann": 99, "Bob": 98, "Cy": 103}, "no-showdown")
    assert [seat["name"] for seat in night.hand["seats"] if seat["button"]] == ["Ann"]
    night.do("undo", 1)
    assert (night.hand["due"], set(night.stacks.values())) == ("Bob to act", {100})


def test_the_board_can_get_ahead_and_the_dealer_catch_up_after_the_sweep():
    night = ChipNight()
    night.showdown()
    assert "The river is out, and the betting before the flop is not over" in night.hand["betting"]["ahead"]
    night.do("book")
    assert (night.booked[0]["problems"][0][:24], night.stacks["Bob"]) == ("The betting stops at Cy.", 100)
    night.tap_in("board", "2h 3c 4d")
    night.bet(CHECKED_DOWN, hand=1)
    assert night.stacks == {"Ann": 98, "Bob": 104, "Cy": 98}
    assert night.hand["stacks"] == {"1": 9800, "2": 10400, "3": 9800}


def test_four_cards_before_any_flop_betting_suggest_a_four_card_flop():
    night = ChipNight()
    night.bet("c c c")
    night.tap_in("board", BOARD[:11])
    assert "four-card flop" in night.hand["betting"]["ahead"]


def test_dropping_the_betting_moves_stacks_only_when_the_payers_are_known():
    night = ChipNight()
    night.bet("6")
    night.do("drop-betting")
    night.showdown()
    night.do("pots", piles=[{"amount": "60", "seats": [1, 2, 3]}])
    night.do("book")
    assert (night.stacks["Bob"], night.booked[0]["notes"][0][:14]) == (100, "No stacks move")
    with pytest.raises(InputError, match=r"Ann began the hand with \$100"):
        night.do("pots", 1, paid={1: "101", 2: "20"})
    night.do("pots", 1, paid={1: "20", 2: "20", 3: "20"})
    assert (night.stacks, night.booked[0]["notes"]) == ({"Ann": 80, "Bob": 140, "Cy": 80}, [])


def test_a_live_hand_that_was_never_seen_is_asked_about_unless_its_muck_was_entered():
    night = ChipNight()
    night.bet(CHECKED_DOWN)
    night.showdown(hands={3: HANDS[3]})
    assert (night.hand["status"], night.hand["due"]) == ("live", "Show or muck, in this order: Ann, Bob")
    night.do("mark", seat=1, mark="folded")
    night.do("book")
    asked = ["Bob (Seat 2) was still in at the showdown, and no hand was seen. Was it mucked?"]
    assert (night.booked[0]["problems"], night.booked[0]["notes"], night.stacks["Cy"]) == (asked, [], 100)
    night.do("accept", 1, key="unshown:2")
    assert (night.stacks["Cy"], night.booked[0]["notes"]) == (104, ["Bob (Seat 2) did not show, and so mucked."])
    night.tap_in(2, HANDS[2], hand=1)
    assert (night.stacks["Bob"], night.stacks["Cy"]) == (104, 98)


def test_a_side_pot_that_nobody_showed_for_is_asked_about_and_goes_to_the_last_to_muck():
    night = ChipNight("holdem", {"Ann": 50, "Bob": 50, "Cy": 10})
    night.bet("10 50 c")
    night.showdown(hands={3: "As Qs"})
    night.do("book")
    assert ["was still in at the showdown" in problem for problem in night.booked[0]["problems"]] == [True, True]
    night.do("mark", 1, seat=2, mark="folded")
    night.do("mark", 1, seat=1, mark="folded")
    assert night.stacks == {"Ann": 80, "Bob": 0, "Cy": 30}


def test_a_showdown_that_the_camera_missed_is_awarded_by_the_dealer():
    night = ChipNight()
    night.bet("c")
    with pytest.raises(InputError, match="betting is not over"):
        night.do("award", seats=[3])
    night.bet("f c" + " c" * 6)
    night.do("book")
    assert "no hand was seen" in night.booked[0]["problems"][0]
    with pytest.raises(InputError, match="Ann is out of the hand"):
        night.do("award", 1, seats=[1])
    night.do("award", 1, seats=[2, 3])
    assert night.stacks == {"Ann": 99, "Bob": 101, "Cy": 100}


def test_a_folded_hand_that_is_shown_does_not_win():
    night = ChipNight()
    night.bet("c c f" + " c" * 6)
    night.showdown()
    assert night.hand["headline"] == "Ann wins"


def test_a_void_hand_returns_the_bets():
    night = ChipNight()
    night.bet("6 f f")
    night.do("void", 1)
    assert set(night.stacks.values()) == {100}


def test_a_change_of_game_keeps_the_limit_that_was_bet():
    night = ChipNight()
    night.bet("7 c c" + " c" * 9)
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    night.do("book")
    assert night.stacks["Cy"] == 114
    night.do("game", 1, game="omaha8")
    assert night.stacks == {"Ann": 98, "Bob": 98, "Cy": 104}


def test_new_stakes_and_rebuys_wait_for_the_next_hand_once_there_is_a_bet():
    night = ChipNight()
    night.bet("6")
    night.do("stakes", entered="actions", small_blind="2", big_blind="4")
    night.do("buy-in", players=[1], amount="50", paid=True)
    assert (night.hand["betting"]["name"], night.hand["stacks"]["1"]) == ("Pot-limit $1/$2", 10000)
    with pytest.raises(InputError, match="does not fit the betting entered"):
        night.do("count", player=3, amount="5")
    night.bet("f f")
    assert (night.hand["betting"]["name"], night.hand["stacks"]["1"]) == ("Pot-limit $2/$4", 14900)


def test_a_player_with_no_chips_is_passed_by_the_blinds_and_the_button():
    night = ChipNight("holdem", {"Ann": 10, "Bob": 50, "Cy": 50})
    night.bet("f 10 c")
    night.showdown(hands={1: "2d 3h", 2: "As Qs"})
    night.do("book")
    assert [(seat["button"], seat["chips"]["bet"]) for seat in night.hand["seats"]] == [
        (False, 0),
        (True, 100),
        (False, 200),
    ]


@pytest.mark.parametrize(
    "amounts",
    [
        {"paid": {1: "2,50", 2: "10", 3: "$10"}, "dead": "0.25"},
        {"piles": [{"amount": "7.75", "seats": [1, 2, 3]}, {"amount": "15", "seats": [3, 2]}]},
    ],
)
def test_a_pot_is_split_after_the_sweep_in_the_smallest_chip_and_moves_no_money(amounts):
    night = ChipNight("omaha8", entered="nothing", chip="0.25")
    night.showdown(HI_LO_BOARD, HI_LO_HANDS)
    night.do("book")
    night.do("pots", 1, **amounts)
    assert night.booked[0]["payouts"] == {"Seat 1": "2", "Seat 2": "9.25", "Seat 3": "11.50"}
    assert "Low: quartered, Ann $2 with an odd chip and Bob $1.75" in night.state["last_hand"]["split"][0]["steps"]
    assert {row["result"] for row in night.state["ledger"]} == {None}


def test_a_pot_that_cannot_be_split_says_why_and_leaves_the_ruling():
    night = ChipNight(entered="nothing")
    night.showdown()
    with pytest.raises(InputError, match=r"smallest chip is \$1"):
        night.do("pots", paid={1: "2.5"})
    night.do("pots", paid={1: "5", 2: "5"})
    assert (night.hand["headline"], night.hand["unpaid"]) == ("Bob wins", "'Cy' has a hand but no amount paid.")


def test_running_it_twice_shares_the_streets_dealt_before_the_all_in():
    night = ChipNight("holdem", {"Ann": 11, "Bob": 11, "Cy": 11})
    night.bet("c c c 9 c c")
    night.showdown(hands={1: "Kd Kh", 2: "As Qs", 3: "3d 3h"})
    night.do("boards", how="twice")
    assert (night.hand["shared"], night.hand["status"]) == (3, "live")
    night.tap_in("board:2", "7c Jd")
    assert steps(night.hand)["Pot, $33: Ann, Bob and Cy"] == [
        "Halve $33 into $17 for the first board with the odd chip and $16 for the second",
        "First board, Bob takes $17",
        "Second board, Ann takes $16",
    ]


def test_two_boards_halve_the_point(night):
    night.do("boards", how="double")
    night.showdown()
    night.tap_in("board:2", SECOND[:-3])
    night.do("book")
    assert night.booked[0]["problems"] == ["Second board: 4 of 5 seen. Add the rest, or award the hand."]
    night.tap_in("board:2", SECOND[-2:], hand=1)
    assert (night.points, night.booked[0]["second_board"]) == ({"Bob": "1/2", "Cy": "1/2"}, SECOND.split())
    night.do("boards", 1, how="one")
    assert night.points == {"Bob": "1"}


def test_check_around_and_call_around_finish_one_round_and_are_undone_as_one():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100, "Cy": 100, "Di": 5})
    night.bet("7")
    with pytest.raises(InputError, match="there is a bet to match"):
        night.do("around", action="check")
    night.do("around", action="call", turn=1)
    assert (night.hand["betting"]["pot"], night.hand["betting"]["turn"]["street"]) == (2600, "flop")
    night.do("around", action="check")
    assert (night.hand["betting"]["turn"]["street"], night.state["undo"]["what"]) == ("turn", "the check-around")
    with pytest.raises(InputError, match="moved on"):
        night.do("around", action="check", turn=4)
    night.do("undo")
    assert len(night.hand["betting"]["actions"]) == 4


def test_half_the_pot_is_counted_after_the_call_in_whole_chips():
    night, sizes = ChipNight(), []
    for word in ("7", "c", "c", "10", "c"):
        sizes.append(night.hand["betting"]["turn"]["half_pot"])
        night.bet(word)
    assert sizes == [None, 1500, 1700, 1000, 3000]  # the first would be the least raise


@pytest.mark.parametrize(
    "wanted", ["BB BTN", "SB BB BTN", "SB BB UTG BTN", "SB BB UTG HJ CO BTN", "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"]
)
def test_positions(wanted):
    night = ChipNight(buy_ins={f"Player {n}": 100 for n, _ in enumerate(wanted.split())})
    assert [seat["position"] for seat in night.hand["seats"]] == wanted.split()
