"""Side bets, the 7-2 bounty and the high-hand prize."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.hand_json import hand_json
from tests.support import ChipNight, Night, differences

BOARD = "Ks 9s 7d 4s 2c"
SEVEN_DEUCE, ACES, SETS = "7h 2d", "Ah Ad", "Kd Kh"


def prizes(night, session=None):
    return {row["name"]: row["prizes"] for row in night.ledger(session)["ledger"] if row["prizes"]}


def play(night, *hands, board=BOARD):
    night.showdown(board, dict(enumerate(hands, 1)))
    night.do("book")


def test_a_side_bet_in_chips_moves_the_stacks_and_can_be_undone():
    night = ChipNight()
    night.do("side-bet", loser=1, winner=2, amount="20", in_chips=True)
    assert (night.stacks, night.hand["stacks"]["1"]) == ({"Ann": 80, "Bob": 120, "Cy": 100}, 8000)
    assert night.state["undo"]["what"] == "Ann's side bet"
    night.do("undo")
    assert set(night.stacks.values()) == {100}


def test_a_side_bet_on_the_tab_is_part_of_the_result():
    night = ChipNight()
    night.do("side-bet", loser=1, winner=2, amount="20", in_chips=False)
    night.do("cash-out", amounts=dict.fromkeys((1, 2, 3), "100"), paid=True)
    assert (night.results(), night.to_pay()) == ({"Bob": 2000, "Cy": 0, "Ann": -2000}, {("Ann", "Bob", 2000)})


@pytest.mark.parametrize(
    ("bet", "refusal"),
    [
        ({"winner": 1}, "between two players"),
        ({"amount": "101"}, r"Ann has only \$100"),
        ({"winner": 4}, "Dee has no chips"),
        ({"winner": 0}, "no such player"),
        ({}, "Ann's chips are in play"),
    ],
)
def test_chips_that_are_not_free_cannot_pay_a_side_bet(bet, refusal):
    night = ChipNight()
    night.do("arrive", name="Dee")
    night.bet("7")
    with pytest.raises(InputError, match=refusal):
        night.do("side-bet", **{"loser": 1, "winner": 2, "amount": "5", "in_chips": True} | bet)


def test_a_win_with_seven_deuce_takes_the_bounty_and_an_amendment_gives_it_back(tmp_path):
    night = ChipNight("holdem", folder=tmp_path, entered="nothing", seven_deuce="5")
    play(night, SEVEN_DEUCE, ACES)
    assert prizes(night) == {"Ann": 1000, "Bob": -500, "Cy": -500}
    assert night.booked[0]["why"].endswith("Ann also wins the 7-2 bounty, which goes on the tab.")
    assert hand_json(*night.referee.archive.stored_hand(1))["bounty"] == {
        "Seat 1": "10",
        "Seat 2": "-5",
        "Seat 3": "-5",
    }
    night.do("cash-out", amounts=dict.fromkeys((1, 2, 3), "100"), paid=True)
    night.do("close-session")
    night.referee.venue.close()
    for _ in range(2):  # the second start reads the sums that the first one stored
        night = Night(tmp_path)
        assert night.to_pay() == {("Bob", "Ann", 500), ("Cy", "Ann", 500)}
        night.referee.venue.close()
    assert differences(tmp_path) == []
    night = Night(tmp_path)
    night.do("name-card", 1, slot=night.slot("2d", 1), card="3d")
    assert (prizes(night, 1), night.to_pay()) == ({}, set())


def test_seven_deuce_that_is_shown_after_everyone_has_folded_takes_the_bounty():
    night = ChipNight("holdem", seven_deuce="5")
    night.bet("7 f f")
    assert prizes(night) == {}
    night.tap_in(3, "2s 7s", hand=1)
    assert (prizes(night), night.stacks["Cy"]) == ({"Cy": 1000, "Ann": -500, "Bob": -500}, 103)


@pytest.mark.parametrize(
    ("game", "bounty", "hands"),
    [
        ("holdem", "5", (SEVEN_DEUCE, SETS)),
        ("holdem", "5", (SEVEN_DEUCE, "7c 2h")),
        ("holdem", "0", (SEVEN_DEUCE, ACES)),
        ("omaha", "5", ("7h 2d 3c 8c", "Ah Ad 3d 8d")),
    ],
    ids=["lost", "split", "switched off", "four cards"],
)
def test_no_bounty_is_paid(game, bounty, hands):
    night = ChipNight(game, entered="nothing", seven_deuce=bounty)
    play(night, *hands)
    night.do("stakes", seven_deuce="5")
    assert (night.booked[0]["status"], prizes(night)) == ("ruled", {})


def test_the_high_hand_is_paid_once_nobody_has_chips_and_a_leaver_pays_their_part():
    night = ChipNight("holdem", entered="nothing", high_hand="5")
    assert (night.state["high_hand"], prizes(night)) == (None, {})
    play(night, SETS, ACES)
    night.do("cash-out", amounts={1: "100"}, paid=True)
    assert night.state["high_hand"] == {"prize": 1500, "holders": ["Ann"], "name": "three kings"}
    assert night.to_pay() == {("Ann", "the bank", 500)}
    play(night, ACES, "As Qs")
    night.do("cash-out", amounts={2: "100", 3: "100"}, paid=True)
    assert night.to_pay() == {("Ann", "Bob", 500), ("Cy", "Bob", 500)}
    assert "the $15 high-hand prize, to Bob for an ace-high flush." in night.ledger()["settlement"]["message"]
    night.do("void", 2)
    assert night.results() == {"Ann": 1000, "Bob": -500, "Cy": -500}


def test_equal_high_hands_share_the_prize_whether_in_one_hand_or_in_two():
    night = Night(game="holdem", names=("Ann", "Bob", "Cy", "Dee"))
    night.do("stakes", played_for="points", high_hand="3")
    play(night, "Ah Kh", "Ad Kd")
    assert prizes(night) == {"Ann": 300, "Bob": 300, "Cy": -300, "Dee": -300}
    play(night, "3h 5h", "3d 5d", "Ac Kc")
    assert prizes(night) == {"Ann": 100, "Bob": 100, "Cy": 100, "Dee": -300}
