"""Several tables in one session, and players who are here without a seat."""

import json
import uuid
from contextlib import closing, suppress
from copy import copy
from random import Random

import numpy as np
import pytest

from feltwatch_dashboard.app import create_app
from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence import reels
from feltwatch_referee.exchange.ohh_export import hand_ohh
from feltwatch_referee.referee import Referee
from tests.referee.test_streaming import OnAir
from tests.seat_phones import Studio
from tests.sightings import SightedNight
from tests.support import HANDS, ChipNight, Night, differences


def at_table(night, number):
    """The same night, from another table's screen."""
    other = copy(night)
    other.referee = Referee(night.referee.venue, number)
    return other


def second_table(night, names=("Dee", "Eve"), buy_in=None):
    night.do("open-table")
    second = at_table(night, 2)
    second.do("line-up", names=names, game="holdem")
    if buy_in:
        second.do("buy-in", players=[seat["player"] for seat in second.state["seats"]], amount=buy_in, paid=True)
    return second


def seated(night):
    return [seat["name"] for seat in night.state["seats"] if seat["player"]]


def test_a_camera_and_taps_play_at_once_into_one_ledger_through_a_restart(tmp_path):
    first = SightedNight(tmp_path, 3)
    second = second_table(first)
    second.tap_in("board", "Ks 9s 7d")
    assert first.fold_to(2)["high"] == ["Seat 2"]
    first.do("name-seat", seat=2, name="Bob")
    assert (second.hand["number"], len(second.hand["boards"][0]), first.hand["number"]) == (1, 3, 3)
    first.referee.venue.close()
    first = SightedNight(tmp_path, 3)
    second = at_table(first, 2)
    second.showdown("4s 2c", {1: "As Qs", 2: "Kd Kh"})
    second.do("book")
    first.fold_to(2)
    assert first.points == second.points == {"Bob": "2", "Dee": "1"}
    booked = [(hand["number"], hand["game"], hand.get("table")) for hand in first.booked]
    assert (booked, differences(tmp_path)) == ([(1, "holdem", 2), (2, "omaha", None), (3, "omaha", None)], [])


def test_a_player_takes_their_stack_to_another_table_but_not_out_of_a_hand():
    first = ChipNight()
    second = second_table(first, buy_in="50")
    first.bet("f")
    with pytest.raises(InputError, match="Bob is at table 1 until hand 1 is over"):
        second.do("join", name="Bob", seat=3)
    first.bet("f")
    second.do("join", name="Bob", seat=3)
    assert (seated(first), seated(second)) == (["Ann", "Cy"], ["Dee", "Eve", "Bob"])
    assert second.hand["stacks"] == {"1": 5000, "2": 5000, "3": 10100}
    second.bet("f f")
    assert first.stacks == {"Ann": 99, "Bob": 101, "Cy": 100, "Dee": 49, "Eve": 51}


def test_a_count_covers_the_hands_that_its_player_has_finished_and_no_other():
    first = ChipNight()
    second = second_table(first, buy_in="50")
    first.tap_in("board", "As")
    second.bet("f")
    second.do("count", player=4, amount="40")
    first.do("count", player=1, amount="70")
    first.bet("f f")
    assert (first.stacks["Dee"], first.stacks["Ann"]) == (40, 69)


def test_a_buy_in_on_any_screen_reaches_the_hand_at_the_players_table():
    first = ChipNight()
    second = second_table(first, buy_in="50")
    second.tap_in("board", "As")
    first.do("buy-in", players=[4], amount="25", paid=True)
    assert second.hand["stacks"]["1"] == 7500


def test_blinds_are_a_tables_own_and_the_currency_is_the_sessions(night):
    night.do("stakes", entered="actions")
    second = second_table(night)
    second.do("stakes", entered="actions", small_blind="5", big_blind="10")
    assert [table.state["stakes"]["big_blind"] for table in (night, second)] == [200, 1000]
    second.do("stakes", entered="actions", currency="JPY", small_blind="100", big_blind="300")
    assert [table.state["stakes"]["currency"]["code"] for table in (night, second)] == ["JPY", "JPY"]


def test_undo_takes_back_only_what_concerns_its_own_table():
    first = ChipNight()
    second = second_table(first)
    first.do("sit-out", player=3, out=True)
    second.do("buy-in", players=[4], amount="50", paid=True)
    assert [table.state["undo"]["what"] for table in (first, second)] == ["sitting Cy out", "Dee's buy-in"]
    first.do("undo")
    assert (first.state["seats"][2]["dealt_in"], first.stacks["Dee"]) == (True, 50)


def test_a_move_is_not_undone_into_a_seat_that_has_been_taken(night):
    second = second_table(night)
    second.do("join", name="Cy", seat=3)
    night.do("join", name="Flo", seat=3)
    with pytest.raises(InputError, match="seat 3 is taken"):
        second.do("undo")
    assert (seated(night), seated(second)) == (["Ann", "Bob", "Flo"], ["Dee", "Eve", "Cy"])


def test_play_at_one_table_does_not_make_anothers_screen_stale(night):
    second = second_table(night)
    state = night.state
    seen = {"seq": state["seq"], "page": "first", "session": state["session"], "number": state["hand"]["number"]}

    def send(action, **details):
        night.referee.act({"request": uuid.uuid4().hex, "seen": seen, "action": {"do": action, **details}})

    second.do("award", seats=[2])
    second.do("button", seat=1)
    send("button", seat=2)
    send("award", seats=[1])
    with pytest.raises(InputError, match="has been finished since"):
        send("award", seats=[1])
    assert night.points == {"Ann": "1", "Eve": "1"}


def test_a_session_waits_for_every_table_and_its_tables_carry_over(night):
    second = second_table(night)
    second.tap_in("board", "As")
    for screen, action in ((night, "close-session"), (second, "close-table")):
        with pytest.raises(InputError, match="hand 1 is still being played"):
            screen.do(action)
    second.do("void")
    night.do("close-session")
    assert (seated(second), second.hand["game"]["key"], night.hand["game"]["key"]) == (
        ["Dee", "Eve"],
        "holdem",
        "omaha",
    )


def test_a_closed_tables_players_stay_and_its_hands_can_be_amended(night):
    second = second_table(night)
    second.do("award", seats=[1])
    second.do("close-table")
    assert [(player["name"], player["table"]) for player in night.state["elsewhere"]] == [("Dee", None), ("Eve", None)]
    night.do("award", 1, seats=[2])
    assert (night.points, night.state["tables"]) == ({"Eve": "1"}, [1])
    with pytest.raises(InputError, match="first table cannot be closed"):
        night.do("close-table")


def test_more_than_ten_people_can_be_here_and_buy_in():
    night = ChipNight("holdem", {f"P{n}": 10 for n in range(10)})
    for name in ("Kim", "Lou"):
        night.do("arrive", name=name)
    night.do("buy-in", players=[11, 12], amount="20", paid=True)
    night.do("arrive", name="P3")
    night.do("join", name="Lou", seat=4)
    assert (len(night.stacks), night.hand["stacks"]["4"]) == (12, 2000)
    assert [player["name"] for player in night.state["elsewhere"]] == ["Kim", "P3"]


def test_every_address_works_under_a_tables_own(night):
    client, own = create_app(night.referee).test_client(), {"Origin": "http://localhost"}
    assert client.get("/tables/2/api/state").status_code == 404
    for root, action in (("", {"do": "open-table"}), ("/tables/2", {"do": "join", "name": "Dee", "seat": 1})):
        assert client.post(f"{root}/api/actions", json={"request": root + "r", "action": action}, headers=own).json
    states = [client.get(f"{root}/api/state").json for root in ("", "/tables/1", "/tables/2")]
    assert [[seat["name"] for seat in state["seats"]] for state in states] == [["Ann", "Bob", "Cy"]] * 2 + [["Dee"]]
    assert 'href="/tables/2/setup"' in client.get("/tables/2/").text
    assert "/tables/2/overlay?" in client.get("/tables/2/api/stream/obs.html").text
    assert client.get("/tables/2/api/state", environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 403


def test_a_phone_follows_its_player_and_hiding_the_stream_hides_every_table():
    first = ChipNight()
    studio, second = Studio(first, delay=0), second_table(first, buy_in="50")
    second.do("join", name="Cy", seat=3)
    assert studio.phones[3].bet("fold").status_code == 200
    assert (first.hand["id"], [move["action"] for move in second.hand["betting"]["actions"]]) == (None, ["fold"])
    broadcast = studio.services.referee(2).broadcast
    assert broadcast.state(8).hand.game.key == "holdem"
    studio.broadcast.change(hidden=True)
    assert broadcast.state(8).hand is None


@pytest.mark.parametrize("seed", range(6))
def test_whatever_two_dealers_tap_chips_are_kept_and_nobody_sits_twice(seed, tmp_path):
    rng, first = Random(seed), ChipNight(folder=tmp_path)
    tables, names = (
        [first, second_table(first, ("Dee", "Eve", "Flo"), "100")],
        ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo"),
    )
    for _ in range(70):
        table, player = rng.choice(tables), rng.randint(1, 6)
        action, details = rng.choice(
            [
                ("join", {"name": names[player - 1], "seat": rng.randint(1, 5)}),
                ("arrive", {"name": names[player - 1]}),
                ("buy-in", {"players": [player], "amount": "20", "paid": True}),
                ("undo", {}),
                ("void", {}),
            ]
        )
        with suppress(InputError):
            while (table.hand["betting"] or {}).get("turn") and rng.random() < 0.6:
                table.bet(rng.choice("ffc"))
            table.do(action, **details)
        state, everyone = first.state, [name for table in tables for name in seated(table)]
        assert len(everyone) == len(set(everyone))
        assert sum(row["result"] for row in state["ledger"]) == 0
    assert len(first.booked) > 3
    before = first.stacks
    first.referee.venue.close()
    assert (Night(tmp_path).stacks, differences(tmp_path)) == (before, [])


def test_a_new_hand_at_one_table_leaves_the_reel_that_another_is_writing(tmp_path, monkeypatch):
    monkeypatch.setattr(reels, "_MOST_BYTES", reels._MOST_FOR_A_HAND)  # which leaves no room for any other hand
    picture = np.zeros((90, 160, 3), np.uint8)
    with closing(reels.Reels(tmp_path)) as first, closing(reels.Reels(tmp_path)) as second:
        first.add(picture, 1, (1, 1e9))
        assert len(first.files(1, 1e9)) == 1
        second.add(picture, 1, (2, 1e9))
        assert len(second.files(2, 1e9)) == 1
        first.add(picture, 2, (1, 1e9))
        assert len(first.files(1, 1e9)) == 2
        first.add(picture, 3, None)
        first.files(1, 1e9)
        second.add(picture, 4, (3, 1e9))
        assert (len(second.files(3, 1e9)), first.files(1, 1e9)) == (1, [])


def test_a_reopened_table_does_not_stream_its_last_winner_again(night):
    second = second_table(night)
    air = OnAir(second)
    second.do("award", seats=[1])
    assert air.at(1) == (1, "")
    second.do("close-table")
    air.clock.now = 100
    night.do("open-table")
    assert air.at(101) == (2, "")


def test_each_table_has_its_own_name_in_an_ohh_file():
    first = ChipNight()
    second = second_table(first, buy_in="50")
    first.bet("f f")
    second.bet("f")
    written = [json.loads(hand_ohh(*first.referee.archive.stored_hand(hand)))["ohh"] for hand in (1, 2)]
    assert [hand["table_name"] for hand in written] == ["Session 1", "Session 1, table 2"]


def test_a_player_who_has_moved_can_withdraw_their_cards_from_their_last_tables_stream():
    first = ChipNight()
    studio, second = Studio(first), second_table(first, buy_in="50")
    studio.hand_in(HANDS)
    studio.clock.now = 1
    first.bet("f f")
    second.do("join", name="Cy", seat=3)
    assert studio.phones[3].post("withdraw", on_the_stream=False).status_code == 200
    assert studio.cards_on_air(61).keys() == {1, 2}


def test_a_table_that_was_closed_while_paused_opens_unpaused(night):
    second = second_table(night)
    second.referee.intake.pause(True)
    second.do("close-table")
    night.do("open-table")
    assert second.state["paused"] is False


def test_an_occupant_can_be_named_as_a_player_from_another_table_and_that_taken_back():
    first = SightedNight(seats=3)
    second = second_table(first, ("Dee", "Eve", "Seat 3"))
    first.fold_to(1)
    second.tap_in("board", "As")
    with pytest.raises(InputError, match="Dee is at table 2 until hand 2 is over"):
        first.do("name-seat", seat=1, name="Dee")
    second.do("void")
    first.do("name-seat", seat=1, name="Dee")
    assert (first.points, seated(second)) == ({"Dee": "1"}, ["Eve", "Seat 3 at table 2"])
    first.do("unmerge", player=first.state["places"][0]["occupant"])
    second.do("close-table")
    assert (first.points, [player["name"] for player in first.state["elsewhere"]]) == ({"Seat 1": "1"}, ["Dee", "Eve"])
