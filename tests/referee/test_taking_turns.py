"""A crowd that is too large for its game takes turns to sit out."""

from collections import Counter

import pytest

from feltwatch_engine.errors import InputError
from tests.detected import DetectedNight
from tests.support import BOARD, HANDS, ChipNight, Night, differences


def sitting_out(night):
    return "".join(seat["name"] for seat in night.hand["seats"] if seat["player"] and not seat["dealt_in"])


def play(night, hands=1):
    """Who sat out each hand, which the screen must have said one hand earlier."""
    sat_out = []
    for _ in range(hands):
        sat_out.append(sitting_out(night))
        told = night.state["next_line_up"]
        night.do("award", seats=[next(seat["number"] for seat in night.hand["seats"] if seat["button"])], new=True)
        assert "".join(told["sitting_out"] if told else "") == sitting_out(night)
    return sat_out


@pytest.mark.parametrize(("game", "crowd"), [("2omaha", 5), ("2omaha", 8), ("3omaha", 6), ("3omaha", 10), ("bigo", 9)])
def test_everyone_plays_as_often_and_has_the_button_as_often(game, crowd):
    names = "ABCDEFGHIJ"[:crowd]
    night, sat_out, buttons = Night(game=game, names=list(names)), Counter(dict.fromkeys(names, 0)), []
    for _ in range(2 * crowd):
        buttons += [seat["name"] for seat in night.hand["seats"] if seat["button"] and seat["dealt_in"]]
        assert night.hand["is_full"]
        sat_out.update(*play(night))
        assert max(sat_out.values()) - min(sat_out.values()) <= (2 if crowd == 10 else 1)
    assert "".join(buttons) == (names[-1] + names * 2)[:-1]


def test_the_turn_survives_an_undo_a_void_hand_and_a_restart(tmp_path):
    night = Night(tmp_path, "2omaha", list("ABCDE"))
    assert play(night, 2) == ["A", "B"]
    night.do("undo")
    assert sitting_out(night) == "B"
    night.tap_in("board", "As")
    assert night.state["next_line_up"] == {"playing": list("ABDE"), "sitting_out": ["C"]}
    night.do("void")
    night.referee.venue.close()
    assert (play(Night(tmp_path), 5), differences(tmp_path)) == (list("BCDEA"), [])


def test_a_newcomer_plays_at_once_and_a_turn_moves_with_its_player():
    night = Night(game="3omaha", names=list("ABC"))
    assert play(night) == [""]
    night.do("join", name="D", seat=4)
    assert play(night, 2) == ["A", "B"]
    night.do("join", name="E", seat=5)
    night.do("change-seat", player=2, seat=7)
    assert play(night) == ["AD"]
    night.do("leave", player=5)
    night.do("sit-out", player=3, out=True)
    assert (sitting_out(night), night.state["next_line_up"]) == ("C", None)
    night.do("award", seats=[1], new=True)
    night.do("sit-out", player=3, out=False)
    assert "C" not in sitting_out(night)


def test_in_a_rotation_the_small_game_does_not_always_leave_out_the_same_player():
    night = Night(names=list("ABCD"))
    night.do("rotation", games=["3omaha", "nlh"], by="count")
    sat_out = play(night, 8)
    assert (sorted(sat_out[::2]), set(sat_out[1::2])) == (list("ABCD"), {""})
    night.do("rotation", games=["3omaha", "nlh"], by="orbit")
    assert list(map(len, play(night, 9))) == [1, 1, 1, 1, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("board", ["", "As"])
def test_choosing_a_smaller_or_a_larger_game_just_works(board):
    night = Night(names=list("ABCDE"))
    night.do("rotation", games=["plo", "2omaha", "3omaha"], by="button")
    night.tap_in("board", board)
    for game, out in (("3omaha", "AB"), ("plo", ""), ("2omaha", "A")):
        night.do("game", game=game)
        assert (sitting_out(night), all(seat["dealt_in"] for seat in night.state["seats"])) == (out, True)
    night.do("undo")
    assert sitting_out(night) == ""
    night.do("game", game="3omaha")
    assert play(night, 2) == ["AB", "CD"]


def test_a_player_who_was_dealt_in_out_of_turn_takes_anothers_place():
    night = Night(game="3omaha", names=list("ABCD"))
    night.showdown(BOARD, {1: HANDS[1], 2: HANDS[2]})
    with pytest.raises(InputError, match="is for 3: first say who was not dealt in"):
        night.do("deal-in", seat=1, dealt_in=True)
    night.do("deal-in", seat=1, dealt_in=True, instead_of=4)
    assert sitting_out(night) == "D"
    night.do("undo")
    night.tap_in(4, HANDS[3])
    night.do("deal-in", seat=1, dealt_in=True)
    assert (sitting_out(night), night.hand["headline"]) == ("C", "B wins")
    night.do("book")
    assert play(night, 3) == ["B", "D", "A"]


def test_nobody_pays_a_blind_twice_or_owes_one_for_a_turn_out():
    night, big_blinds = ChipNight("omaha6", dict.fromkeys("ABCDEFGH", 100), missed_blinds=True), ""
    for _ in range(8):
        assert night.hand["betting"]["pot"] == 300
        big_blinds += next(seat["name"] for seat in night.hand["seats"] if seat["position"] == "BB")
        night.bet("f " * 6)
    assert (sorted(big_blinds), set(night.stacks.values())) == (list("ABCDEFGH"), {100})


@pytest.mark.thorough
def test_with_a_camera_whoever_is_really_dealt_in_plays():
    night = DetectedNight("3omaha", seats=5)
    assert sitting_out(night) == "Seat 1Seat 2"
    for seats, flop in (((1, 2, 4), "Ks 9s 7d"), ((3, 5), "Js 9s 8d"), ((1, 2, 5), "Ts 8s 7d")):
        hands = dict(zip(seats, HANDS.values(), strict=False))
        night.deal(hands)
        night.board(flop)
        night.board("4s")
        night.table(*seats)
        night.board("2c")
        night.watch(3)
        record = night.sweep()[-1]
        assert (record["status"], record["high"]) == ("ruled", [f"Seat {seats[1]}"])
        assert set(record["players"]) == {f"Seat {seat}" for seat in seats}
        if seats == (1, 2, 4):
            assert {3, 5} <= {seat["number"] for seat in night.hand["seats"] if seat["dealt_in"]}
