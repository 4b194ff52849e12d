"""A player is a person, and a name is only a label."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.store import Search
from feltwatch_referee.storage.verify import verify
from tests.support import HANDS, ChipNight, Night, as_sent, night_report


def history(night, **wanted):
    return as_sent(night.referee.snapshots.history(Search(None, **wanted), every_session=True))


def careers(night):
    return {career.name: (career.points, career.nights) for career in night.referee.snapshots.season().careers}


def test_renaming_keeps_the_points_and_replacing_hands_over_none():
    night = Night(names=("Dann", "Bob"))
    night.do("award", seats=[1])
    night.do("award", seats=[2])
    night.do("rename", player=1, name="Dan")
    night.do("replace", player=2, name="Eve")
    assert ([seat["name"] for seat in night.state["seats"]], night.points) == (["Dan", "Eve"], {"Dan": "1", "Bob": "1"})
    with pytest.raises(InputError, match="another player is called bob"):
        night.do("rename", player=3, name="bob")


@pytest.mark.parametrize(
    "seating",
    [{"do": "replace", "player": 1, "name": "Dave"}, {"do": "line-up", "names": ["Dave", "Bob"], "game": "omaha"}],
)
def test_a_newcomer_never_takes_over_a_debt(seating):
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100}, entered="nothing")
    night.do("change-entry", entry=0, cash="")
    night.do("cash-out", amounts={1: "0", 2: "200"}, paid=False)
    night.do("banker", player=2)
    night.do("close-session")
    night.referee.act({"request": "seat", "action": seating})
    assert night.to_pay(1) == night.to_pay() == {("Ann", "Bob", 10000)}


def test_a_table_with_no_names_is_not_saved(night):
    with pytest.raises(InputError, match="name the players"):
        night.do("line-up", names=["", " "], game="omaha")


def test_a_new_name_reaches_every_hand_and_leaves_a_trace(night):
    night.showdown()
    night.do("book")
    night.do("rename", player=2, name="Rob")
    assert night.state["last_hand"]["headline"] == "Rob wins"
    night.showdown(hands={1: HANDS[1], 2: "As Qs"})
    night.do("rename", player=2, name="Robert")
    assert (night.hand["seats"][1]["name"], night.problems) == (
        "Robert",
        ["Robert (Seat 2): 2 of 4 seen, spread them."],
    )
    (found,) = history(night, player=2)["hands"]
    assert (found["why"][:11], found["renamed"]) == ("Robert wins", ["Robert was then called Bob."])
    assert {"player": 2, "name": "Robert", "formerly": ["Bob", "Rob"], "played": True, "unnamed": False} in history(
        night
    )["players"]
    assert "Robert was then called Bob." in night_report(night.referee)
    assert list(verify(night.referee.venue.store)) == []


def test_two_who_trade_names_keep_their_own_hands(night):
    night.do("award", seats=[1])
    for player, name in ((1, "X"), (2, "Ann"), (1, "Bob")):
        night.do("rename", player=player, name=name)
    assert (night.booked[0]["why"], night.points) == ("The dealer awards the hand to Bob.", {"Bob": "1"})


def test_a_merge_adds_two_records_up_leaves_a_trace_and_can_be_undone(tmp_path):
    night = Night(tmp_path, names=("Dann", "Bob"))
    night.do("stakes", played_for="points", point_value="1")
    night.do("award", seats=[1])
    night.do("close-session")
    night.do("replace", player=1, name="Dan")
    with pytest.raises(InputError, match="Dan and Bob are both at the table"):
        night.do("merge", player=3, into=2)
    night.do("merge", player=3, into=1)
    night.do("award", seats=[1])
    night.referee.venue.close()
    night = Night(tmp_path)
    assert (careers(night), night.to_pay()) == ({"Dann": (2, 2), "Bob": (0, 2)}, {("Bob", "Dann", 200)})
    assert len(history(night, player=1)["hands"]) == 2
    night.do("unmerge", player=3)
    assert (careers(night), night.state["seats"][0]["name"]) == ({"Dann": (1, 1), "Dan": (1, 1), "Bob": (0, 2)}, "Dan")
    assert [(c.kind, c.was, c.stands) for c in night.referee.snapshots.season().changes] == [
        ("unmerged", "Dan", False),
        ("merged", "Dan", False),
    ]


def test_two_records_with_chips_play_and_cash_out_as_one():
    night = ChipNight(buy_ins={"Dann": 100, "Bob": 300})
    night.do("replace", player=1, name="Dan")
    night.do("buy-in", players=[3], amount="50", paid=True)
    night.do("merge", player=1, into=3)
    assert night.stacks == {"Dan": 150, "Bob": 300}
    night.pot(2, s1=120, s2=120)
    night.do("cash-out", amounts={3: "30", 2: "420"}, paid=False)
    assert (night.results(), night.ledger()["settlement"]["difference"]) == ({"Bob": 12000, "Dan": -12000}, 0)
