"""Hand-reading examples from the texts that define the games. Cards they leave open are filled in."""

import pytest

from feltwatch import score


@pytest.mark.parametrize(
    ("board", "hole", "name", "five"),
    [
        ("Js 9s 8s 4s 2d", "As Kd 6h 3c", "ace high", "As Kd Js 9s 8s"),
        ("Ks Qd 9c 5h 2s", "As Ah Ad 7c", "a pair of aces", "As Ah Ks Qd 9c"),
        ("9c 8d 7h 6s 2c", "Ts Ad Kh Kc", "a pair of kings", "Kh Kc 9c 8d 7h"),
        ("Qh 9c 8d 3h 2h", "Jh Th 5c 4s", "a queen-high flush", "Qh Jh Th 3h 2h"),
        ("Qd 9c 8d 3h 2h", "Jh Th 5c 4s", "a queen-high straight", "Qd Jh Th 9c 8d"),
        ("Js 9s 8s 4d 2d", "As Kd 6h 3c", "ace high", "As Kd Js 9s 8s"),
        ("Ks Kd 7c 4h 2s", "Kh 7d Jc 9c", "a full house, kings full of sevens", "Kh Ks Kd 7d 7c"),
        ("Ks Kd 7c 4h 2s", "7h 7d Jc 9c", "a full house, sevens full of kings", "7h 7d 7c Ks Kd"),
        ("Ks Kd 7c 4h 2s", "Kh Qd Jc 9c", "three kings", "Kh Ks Kd Qd 7c"),
        ("Th 8h 6c 4d 2s", "Ah Kh Qh Jh", "ace high", "Ah Kh Th 8h 6c"),
        ("Th 8h 6h 4d 2s", "Ah Kh Qh Jh", "an ace-high flush", "Ah Kh Th 8h 6h"),
        ("Ks Jd 9c 7h 4s", "2s 2h 2d 2c", "a pair of twos", "2s 2h Ks Jd 9c"),
    ],
)
def test_omaha_plays_exactly_two_and_three(board, hole, name, five):
    high = score("omaha", board, {"you": hole})["plays"]["you"]["high"]
    assert (high["name"], set(high["cards"])) == (name, set(five.split()))


def test_one_card_is_enough_in_holdem():
    assert score("holdem", "Js 9s 8s 4s 2d", {"you": "As Kd"})["categories"] == {"you": "flush"}
    assert score("holdem", "9c 8d 7h 6s 2c", {"you": "Ts Ad"})["categories"] == {"you": "straight"}


def test_the_low_end_of_a_straight_loses():
    result = score("omaha", "9c 8d 7h 2s Kc", {"you": "6s 5d Ah Ad", "them": "Js Td 3h 3d"})
    assert (result["high"], set(result["categories"].values())) == (["them"], {"straight"})


def test_a_king_high_flush_loses_to_the_ace():
    assert score("omaha", "9h 7h 2h 4s Jc", {"you": "Kh Qh 3c 3d", "them": "Ah 5h 8c 6d"})["high"] == ["them"]


def test_a_scoop():
    result = score("omaha8", "3c 6h 8s Kd Qc", {"you": "As 2d Kc Kh", "them": "2c 4h 9d 9s"})
    assert result["shares"] == {"you": "1", "them": "0"}
    assert set(result["plays"]["you"]["high"]["cards"]) == {"Kc", "Kh", "Kd", "Qc", "8s"}
    assert result["plays"]["you"]["low"] == {"name": "8-6-3-2-A", "cards": ["8s", "6h", "3c", "2d", "As"]}
    assert result["plays"]["them"]["high"]["name"] == "a pair of nines"
    assert result["plays"]["them"]["low"]["name"] == "8-6-4-3-2"


def test_a_split():
    result = score("omaha8", "2h 5c 7d Js Jh", {"A": "As 3d Qc 9h", "B": "Jd Tc 9s 8d"}, {"A": 60, "B": 60})
    assert (result["high"], result["low"], result["payouts"]) == (["B"], ["A"], {"A": 60, "B": 60})
    assert result["plays"]["A"]["low"]["name"] == "7-5-3-2-A"
    assert (result["plays"]["B"]["high"]["name"], result["plays"]["B"]["low"]) == ("three jacks", None)


def test_a_tied_low_is_quartered():
    result = score("omaha8", "2h 5c 7d Js Jh", {"A": "As 3d Qc 9h", "B": "Jd Tc 9s 8d", "C": "Ah 3c Kd Ts"})
    assert result["shares"] == {"A": "1/4", "B": "1/2", "C": "1/4"}


def test_no_low_is_possible():
    result = score("omaha8", "Ks Qd 9c 5h 2s", {"A": "As 3d 4c 6h", "B": "Kd Kc 8s 7d"})
    assert (result["low"], result["shares"]) == ([], {"A": "0", "B": "1"})


def test_five_hole_cards_still_play_two():
    assert score("omaha5", "9d 8c 4d 3c 2d", {"you": "As Ks Qs Js Ts"})["categories"] == {"you": "high card"}
