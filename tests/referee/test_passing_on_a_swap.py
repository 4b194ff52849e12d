"""Swaps go round in turn, and nobody has won until all have swapped or passed."""

import pytest

from feltwatch_engine.errors import InputError
from tests.support import BOARD, Night, as_sent, differences, wait_until


def with_swaps(board, folder=None):
    night = Night(folder, "2omaha")
    for rule in ("turn_swap", "river_swap"):
        night.do("rule", rule=rule, on=True)
    night.showdown(board)
    return night


def test_the_best_hand_only_leads_until_the_last_pass(tmp_path):
    night = with_swaps(BOARD, tmp_path)
    for seat, name in enumerate(("Ann", "Bob", "Cy"), 1):
        hand = as_sent(night.referee.snapshots.public())["hand"]
        assert (hand["headline"], hand["notice"]) == ("Bob leads", f"{name}: swap a card, or pass")
        assert hand["why"] == "Bob is ahead with an ace-high flush, over Ann's three kings."
        assert {(own["points"], own["share"], own["wins_high"]) for own in hand["seats"]} == {("0", "0", False)}
        night.do("pass-swap", seat=seat, street=5)
    assert (night.hand["headline"], night.hand["swaps_open"]) == ("Bob wins", False)
    assert night.state["undo"]["what"] == "Cy's pass"
    night.do("undo")
    assert [seat["swap_state"] for seat in night.hand["seats"]] == ["passed", "passed", "next"]
    night.do("book")
    assert night.points == {"Bob": "1"}
    night.referee.venue.close()
    assert differences(tmp_path) == []


def test_a_later_swap_moves_the_turn_on_but_wins_nothing_and_a_swap_outranks_a_pass():
    night = with_swaps(BOARD)
    night.do("swap-card", slot=night.slot("Jc"), card="Jd")
    assert night.hand["due"] == "If nobody else swaps, clear the cards away to finish the hand"
    assert night.hand["headline"] == "Bob leads"
    night.do("pass-swap", street=5)
    assert (night.hand["headline"], night.state["undo"]["what"]) == ("Bob wins", "the passes")
    night.do("swap-card", slot=night.slot("Qs"), card="Qd")
    assert (night.hand["headline"], night.problems) == ("Ann wins", [])


def test_a_pass_is_for_one_street():
    night = with_swaps("Ks 9s 7d 4s")
    night.do("swap-card", slot=night.slot("5h"), card="5d")
    night.do("pass-swap", seat=3, street=4)
    assert night.hand["due"] == "Deal the river"
    with pytest.raises(InputError, match="nobody has a swap"):
        night.do("pass-swap", street=4)
    night.tap_in("board", "2c")
    with pytest.raises(InputError, match="nobody has a swap"):
        night.do("pass-swap", seat=1, street=4)
    night.do("pass-swap", seat=1, street=5)
    with pytest.raises(InputError, match="Ann has no swap"):
        night.do("pass-swap", seat=1, street=5)


def test_the_odds_name_the_card_to_give_up_until_its_owner_passes():
    night = with_swaps(BOARD)
    odds = wait_until(lambda: night.hand["odds"])
    assert [(own["swap_card"], own["with_swap"]) for own in odds.values()] == [(None, 0), (None, 1), (None, 0)]
    night.do("name-card", slot=night.slot("Qs"), card="Qd")
    assert wait_until(lambda: night.hand["odds"])["2"]["swap_card"] == "3h"
    night.do("pass-swap", seat=2, street=5)
    assert wait_until(lambda: night.hand["odds"])["2"]["swap_card"] is None
