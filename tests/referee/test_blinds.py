"""Missed blinds and the dead button. Ann, Bob, Cy, Di and Ed sit in seats 1 to 5, and the button begins with Ed."""

from random import Random

import pytest

from feltwatch_engine.errors import InputError
from tests.support import ChipNight

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def table(**stakes):
    return ChipNight("holdem", dict.fromkeys(NAMES, 500), **{"missed_blinds": True} | stakes)


def fold_round(night):
    """Plays a hand, and says who had the button, the small blind and the big one, and what else was posted."""
    hand = night.hand
    names = {seat["position"]: seat["name"] for seat in hand["seats"]}
    while night.hand["number"] == hand["number"]:
        night.bet("f")
    return " ".join([*(names.get(place, "-") for place in ("BTN", "SB", "BB")), hand["betting"]["forced"]]).strip()


def test_when_the_big_blind_leaves_the_small_blind_is_dead_and_then_the_button():
    night = table()
    assert fold_round(night) == "Ed Ann Bob"
    night.do("sit-out", player=2, out=True)
    assert [fold_round(night) for _ in range(3)] == [
        "Ann - Cy There is no small blind.",
        "Ann Cy Di The button is dead.",
        "Cy Di Ed",
    ]


def test_whoever_the_big_blind_passed_posts_both_blinds_and_a_newcomer_the_big_one():
    night = table()
    fold_round(night)
    night.do("sit-out", player=3, out=True)
    assert [fold_round(night) for _ in range(3)] == ["Ann Bob Di", "Bob Di Ed", "Di Ed Ann"]
    night.do("sit-out", player=3, out=False)
    assert night.hand["betting"]["pot"] == 600
    assert fold_round(night) == "Ed Ann Bob Cy posts $2 live and $1 dead."
    night.do("join", name="Flo", seat=6)
    night.do("buy-in", players=[6], amount="100", paid=True)
    assert [fold_round(night) for _ in range(2)] == ["Ann Bob Cy Flo posts $2 live.", "Bob Cy Di"]


def test_nothing_is_owed_by_one_who_is_back_in_time_or_waits_for_the_big_blind():
    night = table()
    fold_round(night)
    for hands, back in ((1, "Bob Cy Di"), (4, "Cy Di Ed")):
        night.do("sit-out", player=5, out=True)
        for _ in range(hands):
            fold_round(night)
        night.do("sit-out", player=5, out=False)
        assert fold_round(night) == back


def test_the_dealer_can_excuse_a_post_and_a_void_hand_or_a_bomb_pot_leaves_it_owed():
    night = table()
    fold_round(night)
    night.do("join", name="Flo", seat=6)
    night.do("buy-in", players=[6], amount="100", paid=True)
    night.bet("f")
    night.do("void")
    assert night.hand["betting"]["forced"] == "Flo posts $2 live."
    night.do("posts", bomb="2")
    fold_round(night)
    assert night.hand["betting"]["forced"] == "Flo posts $2 live."
    night.do("posts")
    assert fold_round(night) == "Bob Cy Di"


def test_without_the_house_rule_the_button_moves_on_and_nobody_owes():
    night = table(missed_blinds=False)
    fold_round(night)
    night.do("sit-out", player=2, out=True)
    assert fold_round(night) == "Ann Cy Di"


@pytest.mark.parametrize("seed", range(5))
def test_however_people_come_and_go_the_big_blind_moves_on_by_one_player(seed):
    night, rng, last = table(), Random(seed), 1
    fold_round(night)
    for _ in range(15):
        playing = sorted(rng.sample(range(5), rng.randint(2, 5)))
        for n in range(5):
            night.do("sit-out", player=n + 1, out=n not in playing)
        last = next((n for n in playing if n > last), playing[0])
        assert fold_round(night).split()[2] == NAMES[last]


def test_straddles_are_said_and_run_out_at_the_button():
    night = table(straddle=True)
    night.do("posts", straddle=True, restraddles=2)
    betting = night.hand["betting"]
    assert (betting["forced"], betting["may_restraddle"]) == (
        "Cy straddles $4. Di re-straddles $8. Ed re-straddles $16.",
        False,
    )
    with pytest.raises(InputError, match="nobody is left to re-straddle"):
        night.do("posts", straddle=True, restraddles=3)
    night.do("posts", straddle=True, on_the_button=True)
    assert (night.hand["betting"]["forced"], night.hand["due"]) == ("Ed straddles $4.", "Ann to act")


def test_one_who_is_away_for_the_small_blind_alone_posts_it_dead_once():
    night = table()
    assert fold_round(night) == "Ed Ann Bob"
    night.do("sit-out", player=2, out=True)
    fold_round(night)
    fold_round(night)
    night.do("sit-out", player=2, out=False)
    assert [fold_round(night) for _ in range(2)] == ["Cy Di Ed Bob posts $1 dead.", "Di Ed Ann"]


@pytest.mark.parametrize("leaves", [1, 2, 3])
def test_when_three_become_two_the_big_blind_moves_on(leaves):
    night = ChipNight("holdem")
    assert fold_round(night) == "Cy Ann Bob"
    night.do("sit-out", player=leaves, out=True)
    assert fold_round(night) == {1: "Bob - Cy", 2: "Ann - Cy", 3: "Bob - Ann"}[leaves]


@pytest.mark.parametrize("seed", range(5))
def test_without_the_house_rule_nobody_posts_the_big_blind_twice_running(seed):
    night, rng, last = table(missed_blinds=False), Random(seed), None
    for _ in range(25):
        playing = rng.sample(range(5), rng.randint(2, 5))
        for n in range(5):
            night.do("sit-out", player=n + 1, out=n not in playing)
        before, last = last, fold_round(night).split()[2]
        assert last != before
