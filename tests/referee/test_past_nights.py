"""A past night counts in the season, and touches neither the tab nor the night that is open."""

from fractions import Fraction

import pytest

from feltwatch_engine.chips.amounts import DOLLARS
from feltwatch_engine.errors import InputError
from feltwatch_engine.past_night import PastNight, PastResult
from feltwatch_referee.exchange.results.by_hand import TypedNight
from feltwatch_referee.storage.store import Origin
from tests.support import ChipNight, Night, as_sent, differences


def enter(night, day, amounts, currency=DOLLARS, session=None):
    """`amounts` are by player's id. Returns the request, for an undo."""
    venue, origin = night.referee.venue, Origin.fresh("dealer")
    results = tuple(PastResult(player, Fraction(amount)) for player, amount in amounts.items())
    with venue.changes.transaction():
        venue.books.enter_past_nights([(session, PastNight(day, currency, results))], origin)
    return origin.request


def undo(night, request):
    with night.referee.venue.changes.transaction():
        night.referee.venue.books.undo_past_nights(request, Origin.fresh("dealer"))


def careers(night):
    season = as_sent(night.referee.snapshots.season())
    return {c["name"]: (c["nights"], c["points"], [won["amount"] for won in c["money"]]) for c in season["careers"]}


def test_past_nights_count_in_the_season_as_they_are_and_survive_a_restart(tmp_path):
    night = Night(tmp_path)
    enter(night, "2025-04-04", {1: -10000, 2: 9500, 3: 0})
    enter(night, "2025-03-14", {1: "3/2", 2: 0}, currency=None)
    night.referee.venue.close()
    night = Night(tmp_path)
    assert careers(night) == {"Bob": (2, "0", [9500]), "Cy": (1, "0", [0]), "Ann": (2, "3/2", [-10000])}
    nights = [(row.day, row.leader) for row in night.referee.snapshots.season().nights]
    assert (nights, differences(tmp_path)) == ([("2025-04-04", "Bob"), ("2025-03-14", "Ann")], [])


def test_a_past_night_changes_nothing_of_tonight_and_leaves_no_debt():
    night = ChipNight()
    night.bet("c")

    def tonight():
        views = (night.referee.snapshots.dealer(), night.referee.snapshots.ledger())
        return [as_sent(view) | {"revision": 0, "seq": 0} for view in views]

    before = tonight()
    enter(night, "2025-04-04", {1: -10000, 2: 9500})
    assert tonight() == before
    own = night.referee.snapshots.ledger(night.referee.venue.books.past_nights[0].id)
    assert ([row.result for row in own.ledger], own.settlement.balances, own.open) == ([9500, -10000], [], False)


def test_the_last_night_is_still_the_one_that_was_played():
    night = ChipNight()
    night.do("cash-out", amounts=dict.fromkeys((1, 2, 3), "100"), paid=True)
    enter(night, "2025-04-04", {1: -500, 2: 500})
    night.do("close-session")
    enter(night, "2025-04-11", {1: -500, 2: 500})
    assert (night.state["cash_box"]["usual_buy_in"], night.referee.snapshots.public().session) == (10000, 1)


def test_an_undo_takes_a_night_out_or_brings_back_the_one_it_replaced(night):
    first = enter(night, "2025-04-04", {1: -500, 2: 500})
    second = enter(night, "2025-04-05", {1: 700, 3: -700}, session=night.referee.venue.books.past_nights[0].id)
    assert careers(night) == {"Ann": (1, "0", [700]), "Cy": (1, "0", [-700])}
    undo(night, second)
    assert careers(night) == {"Bob": (1, "0", [500]), "Ann": (1, "0", [-500])}
    assert [row.day for row in night.referee.venue.books.past_nights] == ["2025-04-04"]
    undo(night, first)
    assert careers(night) == {}


def test_a_past_night_takes_no_money_and_a_kept_night_is_never_replaced(night):
    enter(night, "2025-04-04", {1: -500, 2: 500})
    past = night.referee.venue.books.past_nights[0].id
    for action in ({"do": "date", "day": "2025-04-05"}, {"do": "settle-with-host", "on": True}):
        with pytest.raises(InputError, match="a past night has only its date and its results"):
            night.do(action.pop("do"), session=past, **action)
    with pytest.raises(InputError, match="Feltwatch kept that night itself"):
        enter(night, "2025-04-04", {1: -500, 2: 500}, session=1)


def typed(*results, day="2025-04-04", currency="USD"):
    return TypedNight(day=day, currency=currency, results=[{"name": n, "amount": amount} for n, amount in results])


def test_a_typed_night_is_doubted_if_it_does_not_sum_to_zero_or_its_date_has_a_night(night):
    enter(night, "2025-04-04", {1: -500, 2: 500})
    assert typed(("Ann", "12,50"), ("Dee", "-15")).doubts(night.referee.venue.books) == [
        "The wins come to $2.50 less than the losses.",
        "There is already a night on that date, and this would be a second.",
    ]


@pytest.mark.parametrize(
    ("night_typed", "cause"),
    [
        (typed(("Ann", "5")), "two players or more"),
        (typed(("Ann", "5"), ("ann", "-5")), "ann is there twice"),
        (typed(("Ann", "five"), ("Bob", "-5")), "Ann's result, 'five', is not an amount"),
        (typed(("Ann", "5"), ("Bob", "-5"), day="2225-04-04"), "cannot be the date of a past night"),
    ],
)
def test_a_typed_night_is_refused_with_the_cause(night, night_typed, cause):
    with pytest.raises(InputError, match=cause):
        night_typed.enter(night.referee.venue.books, Origin.fresh("dealer"))
