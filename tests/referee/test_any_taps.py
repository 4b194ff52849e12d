"""Whatever the dealer taps, the referee either does it or refuses with a reason, and the books balance."""

from collections import Counter
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from feltwatch_engine.cards import DECK
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_referee.books.books import Books
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.phh_export import hand_phh, why_no_phh
from feltwatch_referee.storage.verify import verify
from feltwatch_referee.views.season import season_view
from tests.support import HANDS, ChipNight, Night, night_report


def assert_the_record_holds(night):
    """It verifies, every step can be told, and the running sums equal those read afresh."""
    referee, store = night.referee, night.referee.venue.store
    assert list(verify(store)) == []
    steps = [step for row in store.hands() for step in hand_steps(referee.archive.evidence(row.id))]
    assert steps
    assert all(step.sentences for step in steps)
    snapshot = referee.snapshots._snapshot()
    afresh = SimpleNamespace(books=Books(store, simulated=False), settings=referee.venue.settings)
    assert referee.snapshots.season() == season_view(snapshot, afresh, None)
    assert night_report(referee).count("<h2>Hand") == len(night.booked)


def any_tap(rng):
    seat, other, player, slot = (rng.randint(1, top) for top in (4, 4, 5, 18))
    card, on = str(rng.choice(DECK)), rng.random() < 0.5
    return rng.choice(
        [
            ("add-card", {"place": rng.choice(["board:1", f"seat:{seat}"]), "card": card}),
            ("name-card", {"slot": slot, "card": card}),
            ("remove-card", {"slot": slot}),
            ("swap-card", {"slot": slot, "card": card if on else None}),
            ("mark", {"seat": seat, "mark": rng.choice(["live", "folded", "dead"])}),
            ("move-hand", {"seat": seat, "to": other}),
            ("deal-in", {"seat": seat, "dealt_in": on}),
            ("game", {"game": rng.choice(list(GAMES))}),
            ("rule", {"rule": rng.choice(["turn_swap", "river_swap"]), "on": on}),
            ("flag", {"fault": "early-card"}),
            ("award", {"seats": [seat, other]}),
            ("join", {"name": f"Player {player}", "seat": seat}),
            ("leave", {"player": player}),
            ("replace", {"player": player, "name": f"Player {seat}"}),
            ("rename", {"player": player, "name": f"Name {slot}"}),
            ("change-seat", {"player": player, "seat": seat}),
            ("sit-out", {"player": player, "out": on}),
            *[(plain, {}) for plain in ("void", "book", "book", "undo", "undo")],
        ]
    )


def settled_state(night):
    """Without the odds, which arrive in their own time."""
    state = night.state
    return state | {"revision": 0, "hand": state["hand"] | {"odds": None}}


class Tapper:
    """Taps at random, and counts what was carried out. A refusal must be a reason, and change nothing."""

    def __init__(self):
        self.tried, self.done, self.statuses = Counter(), Counter(), Counter()

    def tap(self, night, rng, action, details):
        before, self.tried[action] = settled_state(night), self.tried[action] + 1
        try:
            night.do(action, rng.choice([None, None, rng.randint(1, 4)]), **details)
            self.done[action] += 1
        except InputError as refusal:
            assert not isinstance(refusal.__context__, ValidationError), "the tap itself is malformed"  # noqa: PT017
            night.referee.venue.changes.publish()  # so that the view is built again
            assert settled_state(night) == before

    def finish(self, night):
        booked = [
            hand
            for session in night.referee.venue.books.sessions
            for hand in night.referee.archive.finished_hands(session.id)
        ]
        assert booked
        self.statuses.update(hand["status"] for hand in booked)
        assert_the_record_holds(night)
        return booked

    def assert_everything_happened(self):
        assert self.done.keys() == self.tried.keys()
        assert self.done.total() > self.tried.total() / 3
        assert self.statuses.keys() == {"ruled", "needs-review", "no-showdown", "void"}


def deal_a_showdown(night, rng):
    """Now and then, when a hand can begin. This is never refused."""
    seats = [seat["number"] for seat in night.state["seats"] if seat["dealt_in"]]
    if not night.hand["id"] and len(seats) >= 2 and rng.random() < 0.6:
        night.showdown(hands=dict(zip(seats, HANDS.values(), strict=False)))


def assert_the_points_balance(night):
    owed = Counter()
    for hand in night.booked:
        assert sum(map(Fraction, hand["points"].values())) == bool(hand["high"])
        assert bool(hand["problems"]) == (hand["status"] == "needs-review")
        assert not (hand["problems"] and hand["high"])
        owed.update({hand["players"][seat]: Fraction(points) for seat, points in hand["points"].items()})
    assert {name: str(points) for name, points in owed.items()} == night.points
    public = night.referee.snapshots.public().hand
    assert all(not seat.cards or len(seat.cards) >= public.game.hole for seat in public.seats)


@pytest.mark.parametrize("nights", [4, pytest.param(12, marks=pytest.mark.thorough)])
def test_the_books_balance(nights):
    tapper, points = Tapper(), 0
    for seed in range(nights):
        rng, night = Random(seed), Night()
        for _ in range(120):
            deal_a_showdown(night, rng)
            tapper.tap(night, rng, *any_tap(rng))
            assert_the_points_balance(night)
        points += sum(bool(hand["points"]) for hand in tapper.finish(night))
    tapper.assert_everything_happened()
    assert points >= 2 * nights


def any_money_tap(rng):
    seat, other, player = (rng.randint(1, 4) for _ in range(3))
    amount, on = str(rng.choice([0, 1, 5, 20, 20, 100])), rng.random() < 0.5
    return rng.choice(
        [
            (
                "stakes",
                {
                    **rng.choice(
                        [{"played_for": "points"}, *({"entered": e} for e in ("nothing", "actions", "actions"))]
                    ),
                    "point_value": amount,
                },
            ),
            ("buy-in", {"players": [player], "amount": amount, "paid": on, "missed": rng.random() < 0.2}),
            ("cash-out", {"amounts": {player: amount}, "paid": on}),
            ("count", {"player": player, "amount": amount}),
            ("change-entry", {"entry": rng.randrange(6), "struck": on}),
            ("payment", {"payer": player, "payee": seat - 1, "amount": amount}),
            ("posts", {"no_small_blind": on, "bomb": rng.choice([None, amount])}),
            ("pots", {"paid": {seat: amount, other: "5", player: "5"}}),
            ("pots", {"piles": [{"amount": amount, "seats": [seat, other]}]}),
            ("boards", {"how": rng.choice(["one", "twice", "double"])}),
            ("add-card", {"place": "board:2", "card": str(rng.choice(DECK))}),
            ("stack", {"seat": seat, "amount": amount}),
            ("had-button", {"seat": seat}),
            ("extra", {"kind": rng.choice(["fee", "cost"]), "to": player, "amount": amount, "among": [seat, other]}),
            ("merge", {"player": player, "into": seat}),
            ("unmerge", {"player": player}),
            *[(plain, {}) for plain in ("drop-betting", "assign-difference", "close-session")],
        ]
    )


def bet_a_while(night, rng):
    """Whatever the screen offers is never refused."""
    while (turn := (night.hand["betting"] or {}).get("turn")) and rng.random() < 0.93:
        night.bet(rng.choice(["c"] * 8 + ["f", "c" if turn["barred"] else str(turn["most"] // 100)]))


def assert_the_money_balances(night):
    assert sum(row.for_points for row in night.referee.snapshots.ledger().ledger) == 0
    for stored, record in night.referee.archive.stored_hands(night.state["session"]):
        assert sum(map(Fraction, hand_json(stored, record).get("net", {}).values())) == 0
        assert not (record["problems"] and "net" in record)
        assert why_no_phh(stored.hand, record["status"]) or hand_phh(stored, record)


def settle_up(night, tapper):
    """Any night can be brought to a close, and its results then sum to zero."""
    for hand in filter(None, [night.hand["id"], *(hand["id"] for hand in night.state["review"])]):
        night.do("void", hand)
    if holding := {row["player"]: "50" for row in night.state["ledger"] if row["holds_chips"]}:
        night.do("cash-out", amounts=holding, paid=False)
    if night.referee.snapshots.ledger().settlement.difference:
        night.do("assign-difference")
        tapper.done["assign-difference"] += 1
    assert sum(row["result"] or 0 for row in night.state["ledger"]) == 0
    night.do("close-session")
    tapper.done["close-session"] += 1


@pytest.mark.parametrize("nights", [6, pytest.param(12, marks=pytest.mark.thorough)])
def test_no_hand_makes_or_loses_money(nights):
    tapper, paid = Tapper(), 0
    for seed in range(nights):
        rng, night = Random(seed), ChipNight()
        for _ in range(80):
            deal_a_showdown(night, rng)
            bet_a_while(night, rng)
            tapper.tap(night, rng, *rng.choice([any_tap, any_money_tap])(rng))
            assert_the_money_balances(night)
        paid += sum("net" in hand for hand in tapper.finish(night))
        settle_up(night, tapper)
    tapper.assert_everything_happened()
    assert paid >= nights
