"""What held on an earlier night, or when a dialog was opened, is not taken to hold now."""

import time
from datetime import datetime

import pytest

from feltwatch_engine.errors import InputError
from tests.referee.test_books import cat_beats_dan, night_on_the_tab, on_credit, tick
from tests.support import ChipNight, Night, night_report


@pytest.fixture
def at(monkeypatch):
    """Sets the clock to a local time."""
    return lambda when: monkeypatch.setattr(time, "time", datetime.fromisoformat(when).timestamp)


def days(night):
    return [session["day"] for session in night.ledger()["sessions"]]


def column(night, key):
    return {row["name"]: row[key] for row in night.state["ledger"]}


def test_a_night_is_dated_by_its_first_buy_in_or_hand(at, tmp_path):
    at("2026-12-20 12:00")
    night = Night(tmp_path)
    night.do("stakes")
    at("2026-12-25 23:50")
    night.do("buy-in", players=[1, 2], amount="50", paid=False)
    at("2026-12-26 00:10")
    night.do("award", seats=[1])
    night.do("cash-out", amounts={1: "60", 2: "40"}, paid=False)
    night.do("close-session")
    at("2026-12-28 10:00")
    tick(night)
    night.do("add-card", place="board:1", card="As")  # a trial, which is taken back
    night.do("undo")
    at("2027-01-01 20:00")
    night.do("award", seats=[2])
    at("2027-01-09 20:00")
    night.referee.venue.close()
    night = Night(tmp_path)
    season = night.referee.snapshots.season()
    assert days(night) == [told.day for told in season.nights] == ["2027-01-01", "2026-12-25"]
    assert (season.years, night.ledger(1)["settlement"]["message"][:18]) == ([2027, 2026], "Poker, 25 Dec 2026")
    assert "Friday 01 January 2027" in night_report(night.referee)


def test_a_date_that_the_host_chose_stands_and_orders_the_season(at):
    at("2027-01-08 20:00")
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    night.do("date", day="2026-11-06")
    night_on_the_tab(night, ann="60", bob="40", cy="50")
    assert days(night) == ["2026-11-06", "2027-01-08"]
    assert [step.label for step in night.referee.snapshots.season().charts[0].steps] == ["6 Nov 2026", "8 Jan 2027"]
    for day, refusal in (("0027-01-01", "27 cannot be the year"), ("2207-01-01", "2207 cannot"), ("2027-02-30", "day")):
        with pytest.raises(InputError, match=refusal):
            night.do("date", session=1, day=day)


def test_last_weeks_banker_keeps_the_bank_only_on_a_night_that_she_plays():
    night = ChipNight(entered="nothing")
    night.do("banker", player=1)
    night.do("cash-out", amounts=dict.fromkeys((1, 2, 3), "100"), paid=True)
    for players, payer in (([2, 3], "the bank"), ([1, 2], "Ann")):
        night.do("close-session")
        night.do("buy-in", players=players, amount="200", paid=True)
        night.do("cash-out", amounts={player: "400" if player == 2 else "0" for player in players}, paid=False)
        assert night.to_pay() == {(payer, "Bob", 40000)}
        tick(night)


def test_a_rebuy_is_offered_the_way_that_its_player_last_bought_in():
    night = on_credit()
    night.do("buy-in", players=[1, 2], amount="50", paid=False)
    assert column(night, "pays_cash") == {"Ann": False, "Bob": False, "Cy": False}
    night.do("buy-in", players=[2], amount="50", paid=True)
    assert column(night, "pays_cash") == {"Ann": False, "Bob": True, "Cy": True}
    night.do("cash-out", amounts={1: "50", 2: "100"}, paid=False)
    night.do("close-session")
    assert column(night, "pays_cash") == {"Ann": False, "Bob": True, "Cy": True}


def test_those_who_sit_out_or_have_no_seat_are_not_playing(night):
    night.do("sit-out", player=2, out=True)
    night.do("arrive", name="Dee")
    assert column(night, "is_playing") == {"Ann": True, "Bob": False, "Cy": True, "Dee": False}


def test_the_rounding_and_the_colours_keep_their_face_value_in_another_currency():
    night = on_credit()
    night.do("rounding", unit="5")
    night.do("colours", values={"white": "0.25", "red": "5"})

    def values():
        return night.ledger()["settlement"]["rounding"], night.state["cash_box"]["colours"]

    night.do("stakes", currency="")
    assert (values(), night.state["undo"]["what"]) == ((5, {"red": 5}), "the stakes")
    night.do("close-session")
    assert values() == (5, {"red": 5})
    night.do("stakes", currency="EUR")
    assert values() == (500, {"red": 500})
    night.do("undo")
    assert values() == (5, {"red": 5})


def test_a_payment_is_never_turned_into_another_currency():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    tick(night)
    with pytest.raises(InputError, match="amounts are in USD"):
        night.do("stakes", currency="EUR")


@pytest.mark.parametrize("meanwhile", [lambda n: n.do("award", 1, seats=[4]), lambda n: n.pot(4, s3=20, s4=20)])
def test_stacks_that_a_dialog_filled_in_are_not_booked_once_they_have_changed(meanwhile):
    night = cat_beats_dan()
    shown = {row["player"]: row["stack"] for row in night.state["ledger"]}
    meanwhile(night)
    with pytest.raises(InputError, match=r"Cat's stack has changed to \$(25|158) since"):
        night.do("cash-out", amounts={p: str(stack // 100) for p, stack in shown.items()}, shown=shown, paid=False)
    with pytest.raises(InputError, match="Cat's stack has changed"):
        night.do("count", player=3, amount="178", shown=shown[3])
    night.do("cash-out", amounts={1: "99"}, shown=shown, paid=False)
    assert night.stacks.keys() == {"Bob", "Cat", "Dan"}


@pytest.mark.parametrize(("bomb", "board"), [(True, ""), (True, "Ks 9s 7d"), (False, "Ks 9s 7d")])
def test_a_rebuy_on_the_flop_waits_for_the_next_hand_though_no_bet_is_typed(bomb, board):
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 3, "Cy": 100, "Dee": 10})
    night.pot(1, s1=10, s4=10)
    if bomb:
        night.do("posts", bomb="5")
    night.tap_in("board", board)
    before = night.hand["betting"]
    night.do("buy-in", players=[2, 4], amount="50", paid=True)
    night.do("rule", rule="turn_swap", on=False)
    assert (night.hand["betting"], sorted(before["players"])) == (before, [1, 2, 3])
    assert before["pot"] == (1300 if bomb else 300)
    assert column(night, "waiting") == {"Ann": 0, "Bob": 5000, "Cy": 0, "Dee": 5000}
    night.do("void")
    assert night.hand["stacks"] == {"1": 11000, "2": 5300, "3": 10000, "4": 5000}


def test_a_first_buy_in_that_is_typed_late_reaches_a_player_who_has_cards():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100})
    night.do("join", seat=3, name="Cy")
    night.showdown()
    night.do("buy-in", players=[3], amount="50", paid=True)
    assert night.hand["stacks"]["3"] == 5000
