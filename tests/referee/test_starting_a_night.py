"""Tonight's one action, and what it offers the next week."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.table.set_up import set_layout
from feltwatch_referee.venue.night_start import has_started
from feltwatch_referee.views.regulars import regulars
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.simulation.layouts import even_layout
from tests.support import Night

CASH = {"do": "stakes", "played_for": "cash"}
POINTS = {"do": "stakes", "played_for": "points"}


def a_week_later(*names):
    night = Night(names=names)
    night.do("award", seats=[1])
    night.do("close-session")
    return night


def seats(night):
    return {seat["number"]: seat["name"] for seat in night.state["seats"] if seat["player"]}


def bought(night):
    return {row["name"]: row["bought"] for row in night.state["ledger"]}


def test_those_who_came_keep_their_seats_and_buy_in_and_the_absent_do_not():
    night = a_week_later("Ann", "Bob", "Cy")
    night.do("sit-out", player=3, out=True)
    assert not has_started(night.referee.table)
    night.do("start-night", stakes=CASH, game="holdem", names=["cy", "Dee", "Ann", "ANN"], buy_in="20", paid=False)
    assert has_started(night.referee.table)
    assert seats(night) == {1: "Ann", 2: "Dee", 3: "Cy"}
    assert all(seat["dealt_in"] for seat in night.state["seats"])
    assert (bought(night), night.hand["game"]["key"]) == ({"Ann": 2000, "Dee": 2000, "Cy": 2000}, "holdem")
    assert {row["bought_on_the_tab"] for row in night.state["ledger"]} == {2000}


def test_starting_again_buys_nobody_in_twice_and_sends_no_chips_home():
    night = a_week_later("Ann", "Bob")
    for names in (["Ann", "Bob"], ["Ann", "Bob", "Cy"]):
        night.do("start-night", stakes=CASH, names=names, buy_in="20")
    assert bought(night) == {"Ann": 2000, "Bob": 2000, "Cy": 2000}
    with pytest.raises(InputError, match="Bob has already bought in"):
        night.do("start-night", stakes=CASH, names=["Ann", "Cy"])


@pytest.mark.parametrize("wrong", [{"buy_in": "1.200"}, {"names": ["Dee", "the bank"]}, {"game": "bridge"}])
def test_a_refusal_changes_nothing(wrong):
    night = a_week_later("Ann", "Bob")
    with pytest.raises(InputError):
        night.do("start-night", **{"stakes": CASH, "names": ["Dee", "Eve"], "buy_in": "20"} | wrong)
    assert (seats(night), night.state["stakes"]["played_for"]) == ({1: "Ann", 2: "Bob"}, "points")
    assert not has_started(night.referee.table)


def test_a_night_for_points_buys_nobody_in():
    night = a_week_later("Ann", "Bob")
    night.do("start-night", stakes=POINTS, names=["Ann", "Bob"], buy_in="20")
    assert (bought(night), has_started(night.referee.table)) == ({"Ann": 0, "Bob": 0}, True)


def test_undo_takes_back_the_buy_ins_and_then_the_seats():
    night = a_week_later("Ann", "Bob")
    night.do("start-night", stakes=CASH, names=["Ann", "Cy"], buy_in="20")
    night.do("undo")
    assert (bought(night), seats(night)) == ({"Ann": 0, "Cy": 0}, {1: "Ann", 2: "Cy"})
    night.do("undo")
    assert (seats(night), has_started(night.referee.table)) == ({1: "Ann", 2: "Bob"}, False)


def test_more_than_a_tableful_wait_with_their_chips():
    night = a_week_later("Ann", "Bob")
    night.do("start-night", stakes=CASH, game="holdem", names=[f"P{n}" for n in range(12)], buy_in="5")
    assert (len(seats(night)), [player["name"] for player in night.state["elsewhere"]]) == (10, ["P10", "P11"])
    assert night.state["cash_box"]["in_play"] == 6000


def test_a_rotation_goes_on_unless_a_game_is_chosen():
    night = a_week_later("Ann", "Bob")
    night.do("rotation", games=["holdem", "omaha8"])
    night.do("start-night", stakes=CASH, names=["Ann", "Bob"])
    assert night.state["rotation"]["games"] == ["holdem", "omaha8"]
    night.do("start-night", stakes=CASH, names=["Ann", "Bob"], game="omaha8")
    assert (night.state["rotation"], night.hand["game"]["key"]) == (None, "omaha8")


def test_a_newcomer_is_not_taken_to_sit_in_the_chair_of_whoever_had_that_seat():
    night = a_week_later("Ann", "Bob", "Cy")
    set_layout(night.referee.table, even_layout(3))
    night.do("start-night", stakes=POINTS, names=["Ann", "Dee", "Cy"])
    assert [(place["name"], place["offered"]) for place in night.state["places"]] == [
        ("Ann", None),
        (None, "Dee"),
        ("Cy", None),
    ]


def test_last_nights_players_are_expected_even_if_they_left_early_or_a_night_was_empty():
    night = a_week_later("Ann", "Bob", "Old hand")
    night.do("start-night", stakes=POINTS, names=["Ann", "Bob", "Cy"])
    night.do("award", seats=[1])
    night.do("leave", player=2)
    night.do("close-session")
    night.do("close-session")
    listed = [(regular.name, regular.expected) for regular in regulars(night.referee.table)]
    assert listed == [("Ann", True), ("Bob", True), ("Cy", True), ("Old hand", False)]


def test_a_camera_starts_the_night_only_if_it_was_chosen_and_confirmed_tonight():
    night, webcam = Night(), SourceChoice("camera", "0")
    settings = night.referee.table.settings
    settings.remember_source(webcam)
    night.do("close-session")
    assert not has_started(night.referee.table)
    settings.remember_source(webcam, in_set_up=True)
    assert not has_started(night.referee.table)
    settings.confirm_source()
    assert has_started(night.referee.table)
