"""When hole cards go on the stream, and what a player's own phone may do."""

import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_engine.evaluation.odds import find_odds
from feltwatch_engine.games import GAMES
from feltwatch_referee.broadcast.hole_cards import Missed
from feltwatch_referee.evidence.steps import replay_view
from tests.seat_phones import Studio
from tests.support import HANDS, ChipNight, Night


def played(hands=HANDS, ends_at=30):
    """The cards come at 0, and the first bet at 1. Ann folds and the flop comes at 10, and Bob takes it with a bet."""
    studio = Studio(night := ChipNight())
    studio.hand_in(hands)
    studio.clock.now = 1
    night.bet("c")
    studio.clock.now = 10
    night.bet("f c")
    night.tap_in("board", "Ks 9s 7d")
    studio.clock.now = ends_at
    night.bet("4 f")
    return studio


def equities(hand):
    return hand["odds"] and {int(seat): odds["equity"] for seat, odds in hand["odds"].items()}


def exact(seats, board="", dead=""):
    holes = {seat: parse_cards(HANDS[seat]) for seat in seats}
    chances = find_odds(GAMES["omaha"], holes, parse_cards(board), parse_cards(dead)).chances
    return {seat: own.equity for seat, own in chances.items()}


def test_a_hand_that_ends_within_the_delay_goes_out_face_up_from_its_deal():
    studio = played()
    assert (studio.cards_on_air(60.9), studio.cards_on_air(61)) == ({}, HANDS)
    assert equities(studio.on_air(62)) == exact([1, 2, 3])
    flop = studio.on_air(71)
    assert equities(flop) == exact([2, 3], "Ks 9s 7d", dead=HANDS[1])
    assert [(seat["playing"], seat["makes"][0] and seat["makes"][0]["high"]) for seat in flop["seats"]] == [
        (False, None),
        (True, "ace high"),
        (True, "a pair of sixes"),
    ]
    assert (studio.on_air(91)["headline"], studio.cards_on_air(91), studio.cards_on_air(99)) == ("Bob wins", HANDS, {})
    assert (studio.broadcast.report().missed, studio.night.booked[0]["shown"]) == ([], {})


def test_a_longer_hand_stays_face_down_to_its_end_and_the_host_learns_what_would_have_done():
    studio = played(ends_at=75.2)
    assert [studio.cards_on_air(now) for now in (76, 100, 136)] == [{}] * 3
    assert studio.app.test_client().get("/api/stream").json["delay"]["missed"] == [vars(Missed(1, 76))]


def test_a_host_cannot_hasten_them_by_shortening_the_delay():
    studio = played()
    for delay in (25, 10, 0):
        studio.broadcast.change(delay=delay)
        assert (studio.on_air(31)["id"], studio.cards_on_air(31)) == (1, {})


def test_awarding_a_hand_before_it_has_opened_is_no_way_to_see_them(night):
    studio = Studio(night, delay=0)
    studio.hand_in(HANDS)
    night.do("award", seats=[1])
    assert (studio.on_air(1)["headline"], studio.cards_on_air(1)) == ("Ann wins", {})
    studio.broadcast.change(delay=5)
    studio.hand_in(HANDS)
    night.do("award", seats=[1])
    assert studio.cards_on_air(7) == HANDS
    night.do("undo")
    assert studio.phones[2].state["exposed"] is True


def test_a_void_hand_never_shows():
    studio = played()
    studio.night.do("void", hand=1)
    assert studio.cards_on_air(62) == {}


def test_undoing_the_booking_seals_them_again_and_the_players_are_told_if_that_was_too_late():
    studio = played()
    studio.night.do("undo")
    assert (studio.cards_on_air(62), studio.phones[2].state["has_cards"], studio.phones[2].state["exposed"]) == (
        {},
        True,
        False,
    )
    studio = played()
    assert studio.cards_on_air(62) == HANDS
    studio.night.do("undo")
    assert (studio.cards_on_air(62), studio.phones[2].state["exposed"]) == ({}, True)


def test_a_player_who_opts_out_shows_as_backs_and_there_are_no_odds_while_they_are_in():
    studio = played({2: HANDS[2], 3: HANDS[3]})
    assert (studio.cards_on_air(62).keys(), equities(studio.on_air(62))) == ({2, 3}, None)
    assert equities(studio.on_air(71)) == exact([2, 3], "Ks 9s 7d")


@pytest.mark.parametrize(("claimed", "shown"), [("Kd 2d 3c 4c", {2}), ("Ks 2d 3c 4c", {1, 2})])
def test_cards_that_clash_are_taken_without_a_word_and_never_shown(claimed, shown):
    assert played(HANDS | {3: claimed}).cards_on_air(62).keys() == shown


def test_a_phone_cannot_change_a_ruling_and_is_not_believed_against_the_table(night):
    studio = Studio(night)
    studio.hand_in({1: "Ah Ad Th Td", 2: HANDS[2]})
    night.tap_in("board", "Ks 9s 7d")
    studio.clock.now = 5
    night.showdown("4s 2c")
    night.do("book")
    assert (studio.cards_on_air(61), night.points) == ({2: HANDS[2]}, {"Bob": "1"})


def test_a_flips_deal_goes_out_whole_until_its_survivor_is_tabled():
    studio, deal = Studio(night := Night(game="2omaha", names=("Ann", "Bob"))), f"{HANDS[3]} {HANDS[1]}"
    assert "deals 8 different cards" in studio.phones[1].hand_in(HANDS[1]).json["error"]
    studio.hand_in({1: deal})
    night.tap_in("board", "Ks 9s 7d")
    studio.clock.now = 5
    night.showdown("4s 2c", {1: HANDS[1], 2: HANDS[2]})
    night.do("book")
    assert (studio.cards_on_air(61), studio.cards_on_air(66)[1]) == ({1: deal}, HANDS[1])


def test_cards_are_for_one_deal_and_a_late_set_is_not_filed_under_another(night):
    studio = Studio(night)
    studio.hand_in(HANDS)
    phone, first = studio.phones[1], studio.phones[1].state["deal"]
    night.tap_in("board", "Ks")
    assert phone.state["deal"] == first
    night.do("undo")  # which leaves nothing of the hand, as a misdeal does
    assert (phone.state["number"], phone.state["has_cards"]) == (1, False)
    assert "dealt again" in phone.post("cards", deal=first, cards=HANDS[1]).json["error"]
    studio.hand_in({1: HANDS[1]})
    night.tap_in("board", "Ks 9s 7d 4s 2c")
    assert "before the river" in studio.phones[2].hand_in(HANDS[2]).json["error"]
    assert (phone.hand_in("").status_code, phone.state["has_cards"]) == (200, False)


def test_a_phone_acts_only_for_its_own_seat_in_its_own_turn_and_once():
    studio = Studio(night := ChipNight())
    ann, bob, cy = studio.phones.values()
    assert (ann.state["turn"], ann.bet("fold").json["error"]) == (None, "it is not your turn")
    assert cy.bet("fold", seat=1).status_code == 400
    assert "over the pot limit of $7" in cy.bet("raise", "50").json["error"]
    assert [phone.bet("call").status_code for phone in (cy, ann, bob)] == [200] * 3
    assert "moved on" in ann.bet("check", turn=1).json["error"]
    assert "that hand is over" in ann.bet("check", number=2).json["error"]
    assert [step.who for step in replay_view(night.referee.archive.evidence(1)).steps] == [
        f"{name}'s phone" for name in ("Cy", "Ann", "Bob")
    ]


def test_the_dealer_can_overrule_a_phone_and_is_not_held_up_by_one():
    studio = Studio(night := ChipNight())
    night.bet("c")
    seen = {"seq": night.state["seq"], "page": "a", "session": 1, "number": 1}
    studio.phones[1].bet("fold")
    night.referee.act({"request": "a", "seen": seen, "action": {"do": "add-card", "place": "board:1", "card": "Ks"}})
    night.do("undo")
    night.do("undo")
    night.bet("6")
    assert [move["action"] for move in night.hand["betting"]["actions"]] == ["call", "raise"]


def test_a_player_has_one_phone_in_any_seat_and_on_any_night(night):
    studio = Studio(night)
    ann, bob, _ = studio.phones.values()
    night.do("change-seat", player=1, seat=5)
    assert ann.state["name"] == "Ann"
    newer = studio.pair(1)
    assert ("scan the host's code" in ann.state["error"], newer.state["name"], bob.state["name"]) == (
        True,
        "Ann",
        "Bob",
    )
    night.do("close-session")
    assert bob.state["name"] == "Bob"
