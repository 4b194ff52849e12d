"""An event is declared in one place, and who said a thing decides whether it stands."""

from itertools import product

import pytest

from feltwatch_engine.event import KINDS
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.values import BOARD, HouseRules, Seat

SEATS = tuple(Seat(n, f"Seat {n}", n, name, True) for n, name in enumerate(("Ann", "Bob", "Cy"), 1))
START = [ev.HandOpened("omaha", SEATS, 1, HouseRules()), ev.CardPlaced(1, BOARD, None)]
RANKED = ("camera", "phone", "dealer")
DISPUTES = {
    "card": (ev.CardNamed(1, "As"), ev.CardNamed(1, "Kd"), lambda hand: str(hand.slot(1).card) == "Kd"),
    "button": (ev.ButtonMoved(2), ev.ButtonMoved(3), lambda hand: hand.button == 3),
    "game": (ev.GameChanged("holdem"), ev.GameChanged("omaha8"), lambda hand: hand.game.key == "omaha8"),
    "seat": (ev.SeatChanged(Seat(3, "Seat 3", 3, "Cy", False)), ev.SeatChanged(SEATS[2]), lambda h: h.seat(3).dealt_in),
}


@pytest.mark.parametrize("fact", DISPUTES)
def test_the_later_word_stands_unless_the_earlier_one_outranks_it(fact):
    first, second, is_the_second = DISPUTES[fact]
    for earlier, later in product(RANKED, RANKED):
        said = [*((event, "camera") for event in START), (first, earlier), (second, later)]
        hand = replay_hand([ev.Entry(event, author, "") for event, author in said])
        assert is_the_second(hand) == (RANKED.index(later) >= RANKED.index(earlier))


def test_an_event_cannot_be_declared_without_its_undo_label_or_used_without_its_narration():
    with pytest.raises(TypeError, match="undo"):
        type("Forgetful", (ev.HandEvent,), {}, kind="forgetful/1")
    silent = type("Silent", (ev.HandEvent,), {"take_effect": lambda *_: None}, kind=None, undo="it")
    with pytest.raises(TypeError, match="narrate"):
        silent()
    assert "forgetful/1" not in KINDS


def test_a_copy_of_a_hand_is_equal_and_shares_nothing_that_events_change():
    cards = [ev.CardPlaced(2, "seat:1", "As"), ev.CardPlaced(3, "seat:1", "Ks"), ev.CardSwapped(2, 3)]
    entries = [ev.Entry(event, "camera", "") for event in (*START, *cards)]
    hand = replay_hand(entries)
    copied = hand.copy()
    assert copied == hand
    for event in (ev.CardRemoved(3), ev.CardNamed(1, "2c"), ev.SeatMarked(2, "folded"), ev.ProblemAccepted("key")):
        event.apply(copied, "dealer")
    assert (hand, copied.slot(2).fate) == (replay_hand(entries), "held")
