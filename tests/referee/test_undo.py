"""A hand in which nothing happened does not exist, and Undo takes back what it says."""

import pytest

from feltwatch_engine.errors import InputError
from tests.detected import DetectedNight
from tests.support import ChipNight, Night, differences


def undoes(night):
    return (night.state["undo"] or {}).get("what")


@pytest.mark.parametrize(
    ("action", "details", "what"),
    [
        ("add-card", {"place": "board:1", "card": "As"}, "the As"),
        ("award", {"seats": [1]}, "awarding hand 1"),
        ("boards", {"how": "twice"}, "the boards"),
    ],
)
def test_undoing_all_there_was_leaves_no_hand(tmp_path, action, details, what):
    night = Night(tmp_path)
    button = night.state["next_button"]
    night.do(action, **details)
    assert undoes(night) == what
    night.do("undo")
    assert (night.hand["id"], night.hand["number"], night.state["next_button"], undoes(night)) == (
        None,
        1,
        button,
        None,
    )
    night.do("replace", player=1, name="Dee")
    assert night.hand["seats"][0]["name"] == "Dee"
    night.do("award", seats=[1])
    night.do("close-session")
    assert ([hand["number"] for hand in night.referee.archive.finished_hands(1)], differences(tmp_path)) == ([1], [])


def test_taking_out_the_only_card_leaves_no_hand(night):
    night.tap_in("board", "As")
    night.do("remove-card", slot=1)
    assert night.hand["id"] is None


def test_undo_walks_back_through_a_fold_too_many():
    night = ChipNight()
    night.bet("f f f")
    assert (night.hand["number"], undoes(night)) == (2, "Ann's fold")
    night.do("undo")
    assert (night.hand["id"], undoes(night)) == (None, "Ann's fold in hand 1")
    night.do("undo")
    assert (night.hand["number"], night.hand["due"], set(night.stacks.values())) == (1, "Ann to act", {100})


def test_an_award_goes_to_the_hand_just_booked_without_a_winner(night):
    night.tap_in("board", "As Kd 7h")
    night.do("book")
    button = night.state["next_button"]
    night.do("award", seats=[2])
    assert (len(night.booked), night.points, night.state["next_button"]) == (1, {"Bob": "1"}, button)
    night.tap_in("board", "As Kd 7h")
    night.do("book")
    night.do("award", seats=[3], new=True)
    assert [hand["high"] for hand in night.booked] == [["Seat 2"], [], ["Seat 3"]]


@pytest.mark.parametrize(
    ("action", "details", "what"),
    [
        ("game", {"game": "holdem"}, "the change of game"),
        ("rule", {"rule": "point_each", "on": True}, "the house rule"),
        ("stakes", {"entered": "nothing"}, "the stakes"),
        ("button", {"seat": 3}, "moving the button"),
        ("leave", {"player": 2}, "Bob's leaving"),
        ("sit-out", {"player": 2, "out": True}, "sitting Bob out"),
        ("join", {"name": "Dee", "seat": 4}, "seating Dee"),
        ("replace", {"player": 2, "name": "Dee"}, "the change of seats"),
        ("buy-in", {"players": [1], "amount": "5", "paid": True}, "Ann's buy-in"),
        ("cash-out", {"amounts": {1: "9", 2: "9"}, "paid": True}, "the cash-outs"),
    ],
)
def test_between_hands_undo_takes_back_the_change_to_the_table_first(tmp_path, action, details, what):
    night = ChipNight(folder=tmp_path)
    night.bet("f f")
    before = night.state | {"revision": 0, "seq": 0}
    night.do(action, **details)
    assert undoes(night) == what
    night.do("undo")
    assert night.state | {"revision": 0, "seq": 0} == before
    night.referee.venue.close()
    assert Night(tmp_path).state | {"revision": 0, "seq": 0} == before


def test_undo_refuses_to_take_back_something_else_than_it_named(night):
    night.tap_in("board", "As Kd")
    named = night.state["undo"]["request"]
    night.do("undo", request=named)
    with pytest.raises(InputError, match="the last change is now the As"):
        night.do("undo", request=named)


def test_undo_never_reaches_into_a_closed_session_or_past_a_renaming(night):
    night.do("award", seats=[1])
    night.do("rename", player=1, name="Anne")
    assert undoes(night) is None
    night.do("close-session")
    assert undoes(night) is None


@pytest.mark.parametrize("entered", ["actions", "nothing"])
def test_counted_chips_settle_the_hands_whose_bets_were_never_typed(entered):
    night = ChipNight()
    for _ in range(3):
        night.showdown()
        night.do("book")
    night.do("stakes", entered=entered)
    night.do("cash-out", amounts={1: "40", 2: "210", 3: "50"}, paid=True)
    assert night.ledger()["lacks_bets"]
    night.do("settle-by-count")
    night.do("close-session")
    assert [hand["high"] for hand in night.referee.archive.finished_hands(1)] == [["Seat 2"]] * 3
    assert night.results(1) == {"Bob": 11000, "Cy": -5000, "Ann": -6000}


def test_taking_back_a_blank_hand_loses_no_card_of_the_flop_being_dealt():
    night = DetectedNight(pace=0.8)
    night.do("award", seats=[1])
    night.watch(4)
    night.do("boards", how="twice")
    night.board("Ks 9s")
    night.watch()
    night.do("undo")
    night.board("7d")
    night.watch(1)
    assert (night.hand["number"], night.hand["street"]) == (2, "flop")


def test_a_label_fits_its_button_whatever_the_name():
    night = Night(names=("Featherstonehaugh-Cholmondeley", "Jean-Luc de la Tour", "Mary Jo"))
    for player, label in enumerate(("sitting Feathersto… out", "sitting Jean-Luc out", "sitting Mary Jo out"), 1):
        night.do("sit-out", player=player, out=True)
        assert night.state["undo"]["what"] == label
        night.do("undo")
    night.do("award", seats=[1])
    night.do("had-button", night.booked[0]["id"], seat=2)
    assert night.state["undo"]["what"] == "a change to hand 1"
