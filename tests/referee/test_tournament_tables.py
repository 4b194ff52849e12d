"""A tournament's seats, and the hands that are played at its tables."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.session_events import PlayerSeated
from feltwatch_engine.tournament.state import Loser
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.place_actions import new_occupant
from feltwatch_referee.table.seating import Place
from feltwatch_referee.venue.night_start import has_started
from feltwatch_referee.venue.tournament import tables
from feltwatch_referee.venue.tournament.knock_outs import put_out_by_hand
from tests.support import differences
from tests.tournaments import RULES, TournamentNight, level

DRAW = tables.shuffle


@pytest.fixture(autouse=True)
def seats_in_order(monkeypatch):
    """Ann is at table 1, and Bob beside her or else at table 2."""
    monkeypatch.setattr(tables, "shuffle", lambda items: None)


def stacks(night):
    return {own["name"]: own["stack"] for own in night.tournament["seats"]}


def positions(night):
    return {seat["position"]: seat["name"] for seat in night.hand["seats"] if seat["position"]}


def fold_round(night):
    night.bet("f " * (len(positions(night)) - 1))
    if night.referee.table.live:
        night.do("book")


def count(night, **chips):
    for name, amount in chips.items():
        night.do("count-tournament-stack", player=night.id(name), chips=str(amount))


def test_a_hundred_players_are_drawn_evenly_and_the_spare_tables_go_with_the_night(monkeypatch):
    monkeypatch.setattr(tables, "shuffle", DRAW)
    night = TournamentNight(100)
    assert sorted(map(len, night.seats.values())) == [8] * 8 + [9] * 4
    assert all(map(has_started, night.venue.tables))
    assert {table.set_up.game.key for table in night.venue.tables} == {"holdem"}
    with pytest.raises(InputError, match="at most 100 players"):
        night.do("enter", names=["Zed"], paid=True)
    drawn, names = night.seats, [own["name"] for own in night.tournament["purchases"]]
    night.do("undo")
    night.do("start-tournament", rules=RULES, names=names, paid=True)
    assert night.seats != drawn
    night.knock_out(*names[2:])
    night.accept_advice()
    night.knock_out("Bob")
    night.do("close-session")
    assert night.state["tables"] == [1]


def test_a_short_big_blind_posts_the_blind_before_the_ante():
    night = TournamentNight(3, entered="actions", levels=[level(100, 200, 200)])
    count(night, Bob=300)
    assert positions(night)["BB"] == "Bob"
    night.bet("c c" + " c c" * 3)
    night.do("award", seats=[2])
    assert stacks(night) == {"Ann": 4800, "Bob": 700, "Cy": 4800}


@pytest.mark.parametrize(("big_blind_ante", "pot"), [(True, 500), (False, 700)])
def test_the_ante_does_not_shrink_at_a_short_table(big_blind_ante, pot):
    night = TournamentNight(2, entered="actions", levels=[level(100, 200, 200)], big_blind_ante=big_blind_ante)
    assert night.hand["betting"]["pot"] == pot


def test_new_blinds_wait_for_the_next_hand_and_no_hand_is_money_or_points(tmp_path):
    night = TournamentNight(3, tmp_path, entered="actions", stakes={"high_hand": "5"})
    table = night.referee.table
    with table.changes.transaction():
        table.hands.append(table.begin_hand(Origin.fresh("camera")), [ev.DealSeen((1, 2, 3))], Origin.fresh("camera"))
    night.do("move-clock", levels=1)
    night.do("rename", player=night.id("Cy"), name="Cyd")
    assert (night.hand["id"], night.hand["stakes"]["big_blind"]) == (1, 50)
    night.bet("f c c" + " c c" * 3)
    night.showdown(hands={1: "Kd Kh", 2: "As Qs"})
    night.do("book")
    assert (night.hand["stakes"]["big_blind"], stacks(night)) == (100, {"Ann": 4950, "Bob": 5050, "Cyd": 5000})
    assert (night.points, night.state["high_hand"], night.state["cash_box"]["in_play"]) == ({}, None, 0)
    night.do("void", 1)
    assert (set(stacks(night).values()), night.ledger()["amended"], differences(tmp_path)) == ({5000}, [], [])
    assert {movement.cause for movement, _, _ in night.referee.snapshots.movements(1)} == {
        "entry",
        "payment",
        "still-to-win",
    }


@pytest.mark.parametrize(
    ("out", "then"),
    [
        ("Bob", {"BTN": "Ann", "BB": "Cy"}),  # the big blind goes, so the small blind is dead
        ("Ann", {"BTN": "Ed", "SB": "Bob", "BB": "Cy"}),  # the small blind goes, so the button is dead
        ("Cy", {"BTN": "Ann", "SB": "Bob", "BB": "Di"}),
    ],
)
def test_the_big_blind_moves_on_by_one_and_the_button_or_small_blind_may_be_dead(out, then):
    night = TournamentNight(5, entered="actions")
    fold_round(night)
    night.knock_out(out)
    assert {place: name for place, name in positions(night).items() if place in ("BTN", "SB", "BB")} == then


def test_the_small_blind_is_dead_when_the_last_seat_goes_out_in_the_big_blind():
    night = TournamentNight(5, entered="actions")
    for _ in range(4):
        fold_round(night)
    night.knock_out("Ed")
    night.do("enter", names=["Flo"], paid=True)
    night.do("undo-tournament")
    assert (positions(night)["BB"], positions(night)["BTN"], night.hand["betting"]["pot"]) == ("Ann", "Di", 50)


def test_the_next_big_blind_moves_to_the_seat_that_has_it_soonest_once_their_hand_is_over():
    night = TournamentNight(10, seats=5, entered="actions")  # Ann Cy Ed Gus Ivy, and Bob Di Flo Hal Jo
    second = night.at(2)
    night.knock_out("Bob", "Hal")
    assert [(move["is_sure"], move["table"]) for move in night.tournament["advice"][0]["moves"]] == [(False, 2)]
    night.do("undo-tournament")
    fold_round(second)
    night.knock_out("Bob", "Hal")
    night.bet("500")
    assert night.tournament["advice"][0]["text"] == "Ed moves to table 2, seat 4, after this hand."
    night.accept_advice()
    assert (night.seats[2][4], "Ed" in positions(second).values()) == ("Ed", False)
    second.bet("c")
    assert night.referee.seat_phones.table_of(night.id("Ed")) == 1
    second.do("undo")
    fold_round(night)
    assert (stacks(night)["Ed"], "Ed" in positions(second).values()) == (5075, True)
    night.bet("c")
    second.do("undo-tournament")
    assert night.seats[1][3] == "Ed"


def test_tables_are_opened_for_late_entries_and_broken_down_to_the_final_one():
    night = TournamentNight(8, seats=4)
    night.do("enter", names=["Ivy"], paid=True)
    night.accept_advice()
    assert [len(seats) for seats in night.seats.values()] == [3, 3, 3]
    night.knock_out("Ann")
    assert night.advice == ["break-table"]
    night.accept_advice()
    assert ([len(seats) for seats in night.seats.values()], night.state["undo"]["what"]) == ([4, 4], "breaking table 3")
    night.at(3).do("close-table")
    night.do("undo-tournament")
    assert list(night.seats) == night.state["tables"] == [1, 2, 3]
    night.knock_out("Bob", "Cy", "Di", "Ed")
    (advice,) = night.tournament["advice"]
    night.do("accept-advice", key=advice["key"], table=2)
    assert ({n: list(seats) for n, seats in night.seats.items()}, advice["kind"]) == ({2: [1, 2, 3, 4]}, "final-table")
    with pytest.raises(InputError, match="advice has changed"):
        night.do("accept-advice", key=advice["key"])


def test_a_colour_up_is_advised_at_the_break_and_puts_nobody_out():
    night = TournamentNight(3, entered="actions")
    night.do("run-clock", running=True)
    night.wait(39)
    assert night.advice == []
    night.wait(1)
    assert night.tournament["advice"][0]["text"].startswith("Colour up the 25s.")
    night.accept_advice()
    with pytest.raises(InputError, match="keeps one chip"):
        count(night, Ann=0)
    count(night, Ann=100)
    assert (night.advice, night.hand["stakes"]["chip"], night.tournament["chips_in_play"]) == ([], 100, 10100)


def test_stacks_follow_rebuys_add_ons_and_re_entries_and_order_two_who_go_out_together():
    night = TournamentNight(4, entered="actions", rebuy={"chips": "1000"}, add_on={"chips": "300"}, re_entry={})
    count(night, Cy=2000, Di=3000)
    night.bet("2000 3000 c")
    night.buy("add-on", "Bob")
    night.bet("f")
    night.do("award", seats=[1])
    assert stacks(night) == {"Ann": 10050, "Bob": 5250}
    assert night.places == {"Di": 3, "Cy": 4}
    night.do("enter", names=["Cy"], paid=True)
    night.buy("rebuy", "Di")
    with night.venue.changes.transaction():  # as when that hand is amended
        put_out_by_hand(night.venue, 1, [Loser(night.id("Cy")), Loser(night.id("Di"))], Origin.fresh("camera"))
    assert stacks(night) == {"Ann": 10050, "Bob": 5250, "Cy": 5000, "Di": 1000}


def test_a_hand_puts_players_out_by_itself_and_takes_that_back_when_amended():
    night = TournamentNight(3, bounty="5")
    ann, bob, cy = map(night.id, ("Ann", "Bob", "Cy"))
    night.do("award", seats=[1])

    def after(*losers):
        with night.venue.changes.transaction():
            put_out_by_hand(night.venue, 1, losers, Origin.fresh("camera"))
        return {out["name"]: [own["name"] for own in out["by"]] for out in night.tournament["knock_outs"]}

    assert after(Loser(cy, (ann,))) == after(Loser(cy, (ann,))) == {"Cy": ["Ann"]}
    assert after(Loser(cy, (bob,), 10), Loser(ann, (bob,), 20)) == {"Cy": ["Bob"], "Ann": ["Bob"]}
    assert night.tournament["status"] == "finished"
    assert (after(), night.seats) == ({}, {1: {1: "Ann", 2: "Bob", 3: "Cy"}})


@pytest.mark.parametrize(
    ("action", "details", "reason"),
    [
        ("leave", {"player": 1}, "Ann is still in the tournament"),
        ("arrive", {"name": "Ann"}, "Ann is still in the tournament"),
        ("replace", {"player": 1, "name": "Zed"}, "Ann is still in the tournament"),
        ("clear-seat", {"seat": 1}, "Ann is still in the tournament"),
        ("line-up", {"names": ["Ann"], "game": "holdem"}, "Cy is still in the tournament"),
        ("sit-out", {"player": 1, "out": True}, "still dealt in"),
        ("join", {"name": "Zed", "seat": 5}, "enter Zed in it"),
        ("join", {"name": "Ed", "seat": 5}, "enter Ed in it"),
        ("merge", {"player": 5, "into": 1}, "two places"),
        ("stakes", {"currency": "JPY"}, "tonight's amounts"),
        ("stakes", {"played_for": "tournament"}, "points or for cash"),
    ],
)
def test_ordinary_actions_cannot_corrupt_it(action, details, reason):
    night = TournamentNight(5, seats=3)
    night.knock_out("Ed")
    if action == "merge":
        night.do("leave", player=5)
    before = night.tournament
    with pytest.raises(InputError, match=reason):
        night.do(action, **details)
    with pytest.raises(InputError, match="table 2 is the tournament's"):
        night.at(2).do("close-table")
    assert night.tournament == before


def test_a_player_who_is_out_and_is_merged_re_enters_as_the_same_player():
    night = TournamentNight(3, re_entry={})
    night.knock_out("Cy")
    night.do("leave", player=3)
    night.do("arrive", name="Cyd")
    night.do("merge", player=3, into=night.id("Cyd"))
    night.do("enter", names=["Cyd"], paid=True)
    assert (night.seats[1][3], night.tournament["players"], night.state["elsewhere"]) == ("Cyd", 3, [])


def test_the_cameras_occupants_are_no_players_and_a_new_chair_is_uncertain():
    night = TournamentNight(4, seats=3, re_entry={})
    table, zone = night.referee.table, ((0.1, 0.1), (0.2, 0.1), (0.2, 0.2))

    def seat_a_stranger():
        with table.changes.transaction():
            table.record(PlayerSeated(new_occupant(table, 3), 3), Origin.fresh("camera"))
            table.set_place(3, Place(zone, table.now(), dealt=True))

    seat_a_stranger()
    assert (night.seats[1], night.advice) == ({1: "Ann", 2: "Cy"}, [])
    night.do("enter", names=["Ed"], paid=True)
    assert (night.seats[1][3], table.seating.places[3].sure_at, night.venue.books.session().waiting) == ("Ed", 0, ())
    night.do("undo-tournament")
    seat_a_stranger()
    night.do("name-seat", seat=3, name="Bob")
    assert (night.seats, night.advice) == ({1: {1: "Ann", 2: "Cy", 3: "Bob"}, 2: {2: "Di"}}, ["balance"])
    night.knock_out("Bob")
    night.do("undo-tournament")
    assert table.seating.places[3].sure_at  # he never left that chair


def test_it_starts_in_mid_night_and_undo_gives_the_table_back():
    night = TournamentNight(0)
    night.do("line-up", names=["Ann", "Bob", "Cy"], game="omaha")
    night.do("award", seats=[1])
    night.do("start-tournament", rules=RULES, names=["Cy", "Di", "Bob"], paid=True, on_the_tab=["Di"])
    assert [own["cash"] for own in night.tournament["purchases"]] == [2000, 0, 2000]
    assert ([own["name"] for own in night.state["elsewhere"]], night.points) == (["Ann"], {"Ann": "1"})
    night.do("undo")
    assert ([seat["name"] for seat in night.state["seats"]], night.state["elsewhere"]) == (["Ann", "Bob", "Cy"], [])
    assert (night.tournament, night.state["has_money"], night.state["undo"]["what"][-6:]) == (None, False, "hand 1")


def test_those_who_sat_at_its_other_tables_last_night_and_have_not_come_are_not_here():
    night = TournamentNight(0)
    night.do("open-table")
    night.at(2).do("line-up", names=["Zed", "Ann"], game="holdem")
    night.do("close-session")
    night.do(
        "start-night", stakes={"do": "stakes"}, names=["Ann", "Bob", "Cy"], tournament={"rules": RULES | {"seats": 2}}
    )
    assert (sorted(night.results()), night.state["undo"]["what"]) == (["Ann", "Bob", "Cy"], "the tournament's start")


def test_an_entrant_whom_the_camera_first_seated_cannot_be_made_unnamed_again():
    night = TournamentNight(0)
    night.do("arrive", name="Ann")
    night.do("join", name="Seat 1", seat=1)
    occupant = night.id("Seat 1")
    night.do("name-seat", seat=1, name="Ann")
    night.do("start-tournament", rules=RULES, names=["Ann", "Bob"])
    with pytest.raises(InputError, match="remove the entry first"):
        night.do("unmerge", player=occupant)
