"""Seats that are learnt from where the cards land, and the people in them. Chairs are the table's own numbers."""

import cmath
import time
from random import Random

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.store import Search
from feltwatch_referee.table import clock
from tests.sightings import SightedNight
from tests.support import HANDS, differences

NAMES = ("Ann", "Bob", "Cy", "Dee")


def named(seats=4, chairs=None, **details):
    """After one hand, which the first chair won, and with everyone in it named."""
    night = SightedNight(seats=seats, **details)
    night.fold_to(1, chairs)
    for place, name in zip(night.state["places"], NAMES, strict=False):
        night.do("name-seat", seat=place["seat"], name=name)
    return night


def offers(night):
    return {place["seat"]: place["offered"] for place in night.state["places"] if place["offered"]}


def names(night):
    return [place["name"] for place in night.state["places"]]


def turn(night, degrees, chairs=None):
    """Moves chairs clockwise round the oval."""
    for chair in chairs or night.table.seats:
        at = night.table.seats[chair]
        moved = complex(at.real / 7, at.imag / 4) * cmath.rect(1, cmath.pi * degrees / 180)
        night.table.seats[chair] = complex(7 * moved.real, 4 * moved.imag)


def a_week_later(monkeypatch):
    for module, name in ((time, "time"), (clock, "seconds_running")):
        now = getattr(module, name)
        monkeypatch.setattr(module, name, lambda now=now: now() + 7 * 86400)


@pytest.mark.parametrize("seats", [2, 3, 6, 9])
def test_the_first_deal_numbers_the_seats_clockwise_wherever_it_starts(seats):
    night = SightedNight(seats=seats)
    night.table.seats = {chair: 1.25 * at for chair, at in night.table.seats.items()}
    hand = night.fold_to(2, button=2)
    assert (hand["high"], sorted(hand["players"])) == (["Seat 2"], [f"Seat {n + 1}" for n in range(seats)])


def test_naming_a_seat_carries_its_hands_along_to_a_newcomer_or_a_regular(tmp_path):
    night = SightedNight(tmp_path)
    night.do("join", name="Bob", seat=1)
    night.do("leave", player=1)
    night.fold_to(1)
    night.fold_to(2)
    night.do("name-seat", seat=1, name="Ann")
    night.do("name-seat", seat=2, name="bob")
    night.fold_to(2)
    assert (night.points, names(night)) == ({"Bob": "2", "Ann": "1"}, ["Ann", "Bob", None, None])
    assert night.booked[0]["players"]["Seat 1"] == "Ann"
    with pytest.raises(InputError, match="another seat in the same hand"):
        night.do("name-seat", seat=3, name="Ann")
    night.referee.venue.close()
    assert differences(tmp_path) == []


def test_two_names_given_the_wrong_way_round_are_exchanged_points_and_all(tmp_path):
    night = named(folder=tmp_path)
    for winner in (1, 3):
        night.fold_to(winner)
    night.do("exchange-names", seats=[1, 2])
    assert (night.points, names(night)) == ({"Bob": "2", "Cy": "1"}, ["Bob", "Ann", "Cy", "Dee"])
    night.fold_to(2)
    assert (night.points, night.booked[0]["players"]["Seat 1"]) == ({"Bob": "2", "Cy": "1", "Ann": "1"}, "Bob")
    night.do("exchange-names", seats=[2, 1])
    assert night.points == {"Ann": "2", "Cy": "1", "Bob": "1"}
    with pytest.raises(InputError, match="two seats"):
        night.do("exchange-names", seats=[1, 1])
    night.referee.venue.close()
    assert differences(tmp_path) == []


def test_names_are_not_exchanged_under_chips_that_were_entered_for_them():
    night = named()
    night.do("stakes", entered="nothing")
    night.pot(1, s1=5, s2=5)
    with pytest.raises(InputError, match="chips were entered for them in hand 2"):
        night.do("exchange-names", seats=[1, 2])
    assert (night.points, names(night)) == ({"Ann": "1"}, list(NAMES))


def test_a_late_arrival_takes_the_next_number_and_their_own_place_in_the_turn():
    night = named(5, [1, 2, 4, 5])
    hand = night.fold_to(3, button=2)
    assert (hand["high"], list(hand["players"].values())) == (["Seat 5"], ["Seat 5", "Cy", "Dee", "Ann", "Bob"])
    assert (night.state["next_button"], offers(night)) == (5, {})


def test_a_break_and_a_shuffle_along_keep_everyone_their_seat():
    night = named()
    assert list(night.fold_to(3, [1, 3, 4])["players"].values()) == ["Ann", "Cy", "Dee"]
    for _ in range(4):
        turn(night, 14)
        night.fold_to(2)
    assert (night.points, offers(night), len(night.state["places"])) == ({"Bob": "4", "Ann": "1", "Cy": "1"}, {}, 4)


@pytest.mark.parametrize(("answer", "points"), [("Bob", {"Ann": "1", "Bob": "1"}), ("Ann", {"Ann": "2"})])
def test_when_people_may_have_changed_places_nobody_is_credited_until_the_host_says(answer, points):
    night = named()
    turn(night, 45)
    winner = int(night.fold_to(1)["high"][0].split()[1])
    assert (night.points, len(offers(night))) == ({"Ann": "1", f"Seat {winner}": "1"}, 4)
    night.do("name-seat", seat=winner, name=answer)
    night.do("confirm-seats")
    assert (night.points, offers(night), sorted(names(night))) == (points, {}, list(NAMES))


def test_a_player_who_moves_to_a_new_place_takes_their_name_there():
    night = named(6, [1, 2, 3, 4])
    assert night.fold_to(6, [1, 3, 4, 6])["high"] == ["Seat 5"]
    night.do("name-seat", seat=5, name="Bob")
    assert (night.points, names(night)) == ({"Ann": "1", "Bob": "1"}, ["Ann", "Cy", "Dee", "Bob"])


def test_next_week_offers_last_weeks_names_and_a_stranger_is_not_last_weeks(tmp_path, monkeypatch):
    night = named(5, folder=tmp_path)
    night.fold_to(5)
    night.do("close-session")
    night.referee.venue.close()
    a_week_later(monkeypatch)
    night = SightedNight(tmp_path, 5)
    assert list(offers(night).values()) == list(NAMES)
    for winner in (1, 2, 5):
        night.fold_to(winner)
    assert night.points == {"Seat 1": "1", "Seat 2": "1", "Seat 5": "1"}
    for seat, name in ((1, "Bob"), (5, "Eve"), (3, "Flo")):
        night.do("name-seat", seat=seat, name=name)
    night.do("confirm-seats")
    assert (night.points, names(night)) == ({"Ann": "1", "Bob": "1", "Eve": "1"}, ["Bob", "Ann", "Flo", "Dee", "Eve"])
    careers = {career.name: career.nights for career in night.referee.snapshots.season().careers}
    assert (careers["Ann"], careers["Eve"], careers["Seat 5"]) == (2, 1, 1)


def test_a_server_that_is_left_running_for_a_week_asks_too(monkeypatch):
    night = named()
    a_week_later(monkeypatch)
    night.fold_to(2)
    assert (night.points, len(offers(night))) == ({"Ann": "1", "Seat 2": "1"}, 4)


def test_another_camera_puts_every_name_in_doubt():
    night = named()
    night.referee.camera.flip(True)
    assert len(offers(night)) == 4


@pytest.mark.parametrize("change", ["leave", "replace", "change-seat"])
def test_a_hand_keeps_its_players_when_the_table_changes_under_it(change):
    night = named()
    night.table.deal(4)
    night.table.fold(1)
    night.table.wait(2)
    night.watch()
    details = {"leave": {}, "replace": {"name": "Eve"}, "change-seat": {"seat": 6}}[change]
    night.do(change, player=night.hand["seats"][1]["player"], **details)
    night.table.fold(3, 4)
    assert list(night.clear()["players"].values()) == list(NAMES)
    assert (night.points, "Seat 2" in [row["name"] for row in night.state["ledger"]]) == (
        {"Ann": "1", "Bob": "1"},
        False,
    )


def test_a_place_where_nobody_sits_holds_up_no_hand():
    night = SightedNight()
    night.table.deal(4)
    night.table.fold(1, 2)
    night.watch()
    night.do("clear-seat", seat=3)
    night.table.wait(2)
    assert night.clear()["high"] == ["Seat 4"]


def test_names_typed_before_any_deal_are_offered_and_not_assumed():
    night = SightedNight(seats=3, names=NAMES[:3])
    night.fold_to(2)
    assert (night.points, offers(night)) == ({"Seat 2": "1"}, {1: "Ann", 2: "Bob", 3: "Cy"})
    night.do("confirm-seats")
    assert night.points == {"Bob": "1"}


def test_a_place_that_was_tapped_in_the_picture_needs_no_question():
    night = SightedNight(seats=3)
    for chair in (3, 1):
        at = night.table.seats[chair] * 1.3
        night.do("name-seat", name=NAMES[chair - 1], at=((at.real + 16) / 32, (at.imag + 10) / 20))
    assert list(night.fold_to(3)["players"].values()) == ["Ann", "Seat 3", "Cy"]
    assert (night.points, offers(night)) == ({"Cy": "1"}, {})


def test_bets_typed_before_the_seats_are_known_give_no_hand_to_a_guess():
    night = SightedNight(seats=2, names=("Bob", "Ann"))
    night.do("stakes", entered="actions")
    night.do("buy-in", players=[1, 2], amount="100", paid=True)
    night.bet("c")
    night.table.deal()
    night.table.run_out()
    for chair in (1, 2):
        night.table.show(chair)
    night.watch()
    assert (len(night.hand["boards"][0]), [seat["cards"] for seat in night.hand["seats"]]) == (5, [[], []])
    night.do("name-seat", seat=1, name="Ann")
    night.do("confirm-seats")
    night.table.wait(2)
    night.watch()
    held = {seat["name"]: [card["card"] for card in seat["cards"]] for seat in night.hand["seats"]}
    assert held == {"Ann": HANDS[1].split(), "Bob": HANDS[2].split()}


def test_chips_follow_a_seat_that_is_named_in_the_middle_of_a_hand():
    night = SightedNight(seats=3, names=NAMES[:3])
    night.do("stakes", entered="actions")
    night.do("buy-in", players=[1, 2, 3], amount="100", paid=True)
    night.table.deal(3)
    night.table.board("Ks 9s 7d")
    night.watch()
    night.do("name-seat", seat=1, name="Bob")
    night.do("confirm-seats")
    night.bet("f f")
    assert night.stacks == {"Ann": 101, "Bob": 99, "Cy": 100}


@pytest.mark.parametrize("what", ["the deck before", "the deck held", "the stub after", "a phone"])
def test_backs_that_are_no_hand_make_no_seat(what):
    night = SightedNight(seats=4)
    table = night.table
    if what != "the stub after":
        table.put("backs", {"the deck before": 4 + 4j, "the deck held": 7j, "a phone": -5 + 5j}[what])
        table.wait(9 if what == "a phone" else 0.3)
    table.deal(1)
    if what == "the stub after":
        table.put("backs", 2 + 0.5j)
    elif what != "a phone":
        table.take(lambda seen: seen.id == 1)
    table.wait(2)
    table.fold(1, 2, 4)
    assert (night.clear()["high"], len(night.state["places"])) == (["Seat 3"], 4)


def test_a_misdeal_leaves_no_seat_and_no_player_behind():
    night = SightedNight()
    night.table.deal()
    night.watch()
    assert len(night.state["places"]) == 4
    night.table.take(lambda seen: True)
    night.table.wait(40)
    night.watch()
    assert (night.state["places"], night.state["ledger"], night.booked) == ([], [], [])


@pytest.mark.parametrize("down", [-2.2, 2.2])
def test_the_board_is_found_wherever_this_dealer_lays_it(down):
    night = named(2)
    night.table.deal()
    night.table.run_out(down=down, burn=False)
    for chair in (1, 2):
        night.table.show(chair)
    assert (night.clear()["board"], night.points) == (["Ks", "9s", "7d", "4s", "2c"], {"Ann": "1", "Bob": "1"})


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 12))])
def test_however_people_come_go_and_shuffle_no_hand_is_credited_to_the_wrong_name(seed):
    rng, night = Random(seed), named(6, [1, 2, 4, 5])
    people = dict(zip((1, 2, 4, 5), NAMES, strict=True)) | {3: "Eve", 6: "Flo"}
    usual = night.table.seats
    for _ in range(5):
        night.table.seats = {chair: at + cmath.rect(rng.random(), rng.uniform(0, 7)) for chair, at in usual.items()}
        chairs = sorted(rng.sample(range(1, 7), rng.randint(3, 6)))
        hand = night.fold_to(winner := rng.choice(chairs), chairs)
        assert all(hand["players"][seat] in (people[winner], seat) for seat in hand["high"])
    assert sum(bool(hand["high"]) for hand in night.booked) >= 3


@pytest.mark.parametrize(("name", "places"), [(None, 4), ("Eve", 5)])
def test_a_seat_that_was_in_one_hand_only_is_given_up_unless_it_has_a_name(name, places):
    night = SightedNight(seats=5)
    night.fold_to(1)
    if name:
        night.do("name-seat", seat=5, name=name)
    for _ in range(3):
        assert len(night.state["places"]) == 5
        night.fold_to(2, [1, 2, 3, 4])
    assert len(night.state["places"]) == places


def test_names_typed_beforehand_make_as_many_rows_as_people_with_a_tap_each():
    night = SightedNight(seats=4, names=NAMES)
    night.fold_to(2)
    assert (len(night.state["places"]), len(night.hand["seats"])) == (4, 4)
    for seat, name in enumerate(reversed(NAMES), 1):
        night.do("name-seat", seat=seat, name=name)
    assert (sorted(row["name"] for row in night.state["ledger"]), night.points) == (list(NAMES), {"Cy": "1"})


@pytest.mark.parametrize("known", [False, True])
def test_naming_an_occupant_is_no_renaming_and_no_merge(known):
    night = SightedNight(seats=3)
    if known:
        night.do("arrive", name="Ann")
    night.fold_to(1)
    night.do("name-seat", seat=1, name="Ann")
    season, (hand,) = night.referee.snapshots.season(), night.referee.snapshots.history(Search(None)).hands
    assert (night.points, night.state["elsewhere"], hand["players"]["Seat 1"]) == ({"Ann": "1"}, [], "Ann")
    assert (season.changes, hand["renamed"], [row["formerly"] for row in night.state["ledger"]]) == ([], [], [[]] * 3)


def test_an_occupant_who_was_given_the_wrong_name_can_be_named_again():
    night = SightedNight(seats=3)
    night.do("arrive", name="Ann")
    night.fold_to(1)
    night.do("name-seat", seat=1, name="Ann")
    night.fold_to(1)
    night.do("unmerge", player=night.state["places"][0]["occupant"])
    assert (night.points, night.state["elsewhere"][0]["name"]) == ({"Seat 1": "2"}, "Ann")
    night.do("name-seat", seat=1, name="Bob")
    assert night.points == {"Bob": "2"}


def test_a_player_whose_name_is_like_a_seats_is_still_named():
    night = named()
    night.do("rename", player=night.state["seats"][0]["player"], name="Seat 7")
    assert (names(night)[0], night.state["places"][0]["unnamed"]) == ("Seat 7", False)
