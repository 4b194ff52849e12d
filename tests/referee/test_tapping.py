"""A night run by tapping: steps, irregularities, overruling and the ledger."""

import pytest

from feltwatch_engine.errors import InputError
from tests.support import BOARD, HANDS, Night, as_sent


def test_a_ruling_is_provisional_until_booked(night):
    night.showdown(hands={1: HANDS[1], 3: HANDS[3]})
    assert (night.hand["headline"], night.hand["status"], night.points) == ("Ann leads", "live", {})
    night.do("mark", seat=2, mark="folded")
    assert (night.hand["headline"], night.points) == ("Ann wins", {})
    night.do("undo")
    night.tap_in(2, HANDS[2])
    assert night.hand["headline"] == "Bob wins"
    night.do("book")
    assert night.points == {"Bob": "1"}


def test_the_button_moves_after_every_hand_that_is_not_void(night):
    assert night.state["next_button"] == 3
    night.do("award", seats=[1])
    assert night.state["next_button"] == 1
    night.tap_in("board", "As")
    night.do("void")
    assert night.state["next_button"] == 1
    night.do("sit-out", player=2, out=True)
    night.do("award", seats=[1])
    assert night.state["next_button"] == 3
    night.do("button", seat=1)
    assert night.state["next_button"] == 1


def test_two_omaha_hands_calls_each_step():
    night = Night(game="2omaha")
    night.do("rule", rule="river_swap", on=True)
    assert night.hand["due"].startswith("Deal 8 each, split them into two hands")
    night.tap_in("board", "Ks 9s 7d")
    assert night.hand["due"] == "Everyone throws away one hand, and turns the last one face up"
    night.tap_in(1, HANDS[1])
    assert night.hand["due"] == "Waiting for Bob and Cy to turn their cards face up"
    night.tap_in(2, HANDS[2])
    night.tap_in(3, HANDS[3])
    assert night.hand["due"] == "Deal the turn"
    night.tap_in("board", "4s 2c")
    assert night.hand["headline"] == "Bob leads"
    assert night.hand["due"] == "Ann: swap a card, or pass"
    night.do("swap-card", slot=night.slot("Qs"), card="Qd")
    assert night.hand["due"] == "Cy: swap a card, or pass"
    night.do("book")
    assert (night.points, night.booked[0]["notes"]) == ({"Ann": "1"}, [])


def test_three_omaha_hands_cuts_twice_and_notes_early_survivors():
    night = Night(game="3omaha")
    night.tap_in("board", "Ks 9s 7d")
    assert night.hand["due"] == "Everyone throws away one hand, then deal the turn"
    night.tap_in("board", "4s")
    assert night.hand["due"] == "Everyone throws away another hand, and turns the last one face up"
    night.do("undo")
    night.tap_in(1, HANDS[1])
    night.tap_in("board", "4s")
    night.tap_in(2, HANDS[2])
    night.tap_in("board", "2c")
    assert night.problems == ["Cy (Seat 3) has no hand up. Ask for it: nobody folds in 3 Omaha Hands."]
    night.tap_in(3, HANDS[3])
    assert night.hand["status"] == "ruled"
    assert night.hand["notes"] == [
        "Ann (Seat 1) turned up before the turn.",
        "The river was out before Cy (Seat 3) turned up.",
    ]


def test_a_swap_needs_its_toggle_and_happens_once():
    night = Night(game="2omaha")
    night.showdown("Ks 9s 7d 4s")
    night.do("swap-card", slot=night.slot("8c"), card="Tc")
    assert night.problems == ["Ann (Seat 1): 8c was replaced by Tc, but turn swaps are off. Does it stand?"]
    night.do("rule", rule="turn_swap", on=True)
    assert night.problems == []
    night.do("swap-card", slot=night.slot("3d"), card="Td")
    assert "a second turn swap" in night.problems[0]
    night.do("remove-card", slot=night.slot("Td"))
    assert (night.problems, night.hand["seats"][0]["cards"][-1]["card"]) == ([], "3d")
    night.tap_in("board", "8c")
    assert "8c is in two places" in night.problems[0]


def test_five_cards_are_a_swap_under_way_only_while_swaps_are_open():
    night = Night(game="2omaha")
    night.do("rule", rule="river_swap", on=True)
    night.showdown()
    night.tap_in(1, "Tc")
    assert (night.hand["status"], night.hand["due"], night.problems) == ("live", "Ann is swapping a card", [])
    night.do("book")
    assert night.booked[0]["status"] == "needs-review"
    night.do("swap-card", 1, slot=night.slot("8c", 1))
    assert night.points == {"Bob": "1"}


@pytest.mark.parametrize(("each", "points"), [(False, "1/2"), (True, "1")])
def test_tied_winners(each, points):
    night = Night(game="holdem")
    night.do("rule", rule="point_each", on=each)
    night.showdown("As Ks Qs Js Ts", {1: "2d 3h", 2: "4d 5h"})
    night.do("book")
    night.do("rule", rule="point_each", on=not each)
    assert night.points == {"Ann": points, "Bob": points}


def test_changing_the_game_rules_a_booked_hand_again(night):
    night.showdown()
    night.do("book")
    night.do("game", 1, game="o8")
    assert (night.booked[0]["low"], night.points) == (["Seat 2"], {"Bob": "1"})
    night.do("name-card", 1, slot=night.slot("Qs", 1), card="Qd")
    night.do("name-card", 1, slot=night.slot("5h", 1), card="Th")
    assert night.points == {"Ann": "1/2", "Bob": "1/2"}
    assert night.hand["game"]["key"] == "omaha"


def test_hands_of_one_wrong_size_suggest_the_game():
    night = Night(game="omaha8", names=("Ann", "Bob"))
    night.showdown(hands={1: f"{HANDS[1]} Tc", 2: f"{HANDS[2]} Td"})
    assert night.problems[0].endswith("Is this Big O?")
    night.do("game", game="bigo")
    assert night.hand["status"] == "ruled"
    night.do("undo")
    assert (night.hand["status"], night.referee.table.next_opening().game) == ("needs-review", "omaha8")


def test_a_hand_with_too_many_cards_is_dead_once_confirmed(night):
    night.showdown(hands={1: HANDS[1], 2: f"{HANDS[2]} Td"})
    assert night.problems[0].startswith("Bob (Seat 2): 5 cards")
    night.do("mark", seat=2, mark="dead")
    night.do("mark", seat=3, mark="folded")
    assert night.hand["headline"] == "Ann wins"


def test_a_part_shown_hand_blocks_the_ruling_and_stays_private(night):
    night.showdown(hands={1: HANDS[1], 2: "As Qs", 3: HANDS[3]})
    assert (night.problems, night.hand["headline"]) == (["Bob (Seat 2): 2 of 4 seen, spread them."], "")
    public = repr(as_sent(night.referee.snapshots.public()))
    assert "'Kd'" in public
    assert not any(secret in public for secret in ("'As'", "'Qs'", "spread", "review"))
    night.do("mark", seat=2, mark="folded")
    assert night.hand["headline"] == "Ann wins"


def test_a_lone_hand_wins_only_when_awarded(night):
    night.showdown(hands={2: HANDS[2]})
    night.do("book")
    assert (night.booked[0]["status"], night.points) == ("no-showdown", {})
    night.do("award", 1, seats=[2])
    assert night.points == {"Bob": "1"}


@pytest.mark.parametrize(
    ("fault", "left", "remedy"), [("four-card-flop", 0, "Mix the four"), ("early-card", 3, "no new burn")]
)
def test_a_dealing_fault_takes_its_cards_back(night, fault, left, remedy):
    night.tap_in("board", "Ks 9s 7d 4s")
    night.do("flag", fault=fault)
    assert (len(night.hand["boards"][0]), remedy in night.problems[0]) == (left, True)
    night.showdown(" ".join(BOARD.split()[left:]))
    night.do("accept", key=night.hand["problems"][0]["key"])
    assert night.hand["headline"] == "Bob wins"


def test_undo_takes_back_a_void_and_a_booking(night):
    night.showdown()
    night.do("book")
    night.do("void", 1)
    assert night.points == {}
    night.do("undo", 1)
    assert night.points == {"Bob": "1"}
    night.do("undo", 1)
    assert (night.points, night.hand["id"], night.booked) == ({}, 1, [])


def test_an_earlier_hand_stays_booked_when_its_award_is_undone(night):
    night.do("award", seats=[1])
    night.do("award", seats=[2])
    night.do("undo", 1)
    assert ([hand["status"] for hand in night.booked], night.points) == (["no-showdown"] * 2, {"Bob": "1"})


def test_a_repeated_request_counts_once(night):
    for _ in range(2):
        night.referee.act({"request": "same", "action": {"do": "award", "seats": [1]}})
    assert night.points == {"Ann": "1"}


def test_a_refused_action_changes_nothing(night):
    before = night.state
    with pytest.raises(InputError, match="not a card"):
        night.tap_in("board", "Zz")
    with pytest.raises(InputError, match="no place"):
        night.tap_in(7, "As")
    with pytest.raises(InputError, match="already at the table"):
        night.do("join", name="ann", seat=4)
    assert night.state == before
    night.do("award", seats=[1])
    assert [hand["number"] for hand in night.booked] == [1]


def test_points_follow_the_player_and_a_live_hand_keeps_its_seats(night):
    night.showdown()
    night.do("change-seat", player=2, seat=1)
    night.do("book")
    night.do("award", seats=[1])
    night.do("leave", player=2)
    night.do("join", name="bob", seat=5)
    night.do("award", seats=[5])
    assert night.points == {"Bob": "3"}


def test_caps_count_only_those_dealt_in():
    night = Night(game="3omaha")
    night.do("join", name="Di", seat=4)
    assert [seat["dealt_in"] for seat in night.hand["seats"]] == [False, True, True, True]
    night.do("sit-out", player=4, out=True)
    assert [seat["dealt_in"] for seat in night.hand["seats"]] == [True, True, True, False]
    night.do("game", game="omaha")
    night.do("sit-out", player=4, out=False)
    night.do("award", seats=[1])
    with pytest.raises(InputError, match="61 cards"):
        night.do("game", night.booked[0]["id"], game="3omaha")


def test_cards_at_a_seat_that_sat_out_are_asked_about(night):
    night.do("sit-out", player=2, out=True)
    night.showdown()
    assert night.problems[0].startswith("Bob (Seat 2) was not dealt in")
    night.do("deal-in", seat=2, dealt_in=True)
    assert night.hand["headline"] == "Bob wins"


def test_play_goes_on_past_a_review_but_closing_waits(night):
    night.showdown(hands={1: HANDS[1], 2: "Ks Qs 5h 3h"})
    night.do("book")
    night.do("award", seats=[3])
    with pytest.raises(InputError, match="need review first: hand 1"):
        night.do("close-session")
    night.do("void", 1)
    night.do("close-session")
    assert (night.points, night.hand["number"], len(night.state["seats"])) == ({}, 1, 3)
    assert [(row["name"], row["points"]) for row in as_sent(night.referee.snapshots.ledger(1))["ledger"]] == [
        ("Cy", "1"),
        ("Ann", "0"),
        ("Bob", "0"),
    ]
