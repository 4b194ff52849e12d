"""Whatever the dealer taps, the referee either does it or refuses with a reason, and the books balance."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from feltwatch_engine.cards import DECK
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.formats.hand_json import hand_json
from feltwatch_referee.formats.phh_export import hand_phh, why_no_phh
from feltwatch_referee.journal import Journal
from feltwatch_referee.upkeep.verify import verify
from tests.support import ChipNight, Night, as_sent, night_report


def assert_the_record_holds(night):
    """It verifies, every step can be told, and the running sums equal those read afresh."""
    referee, store = night.referee, night.referee._journal.store
    assert list(verify(store)) == []
    assert all(step.sentences for row in store.hands() for step in hand_steps(referee.archive.evidence(row.id)))
    assert referee._journal.careers() == Journal(store).careers()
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
            ("change-seat", {"player": player, "seat": seat}),
            ("sit-out", {"player": player, "out": on}),
            *[(plain, {}) for plain in ("void", "book", "book", "undo", "undo")],
        ]
    )


@pytest.mark.parametrize("seed", [*range(12), 20, 38, 46])
def test_the_books_balance(seed):
    rng, night = Random(seed), Night()
    for _ in range(120):
        if not night.hand["id"] and rng.random() < 0.6:
            with suppress(InputError):
                night.showdown()
        action, details = any_tap(rng)
        with suppress(InputError):
            night.do(action, rng.choice([None, None, rng.randint(1, 4)]), **details)

        owed = Counter()
        for hand in night.booked:
            assert sum(map(Fraction, hand["points"].values())) == bool(hand["high"])
            assert bool(hand["problems"]) == (hand["status"] == "needs-review")
            assert not (hand["problems"] and hand["high"])
            owed.update({hand["players"][seat]: Fraction(points) for seat, points in hand["points"].items()})
        assert {name: str(points) for name, points in owed.items()} == night.points
        public = as_sent(night.referee.snapshots.public())["hand"]
        assert all(not seat["cards"] or len(seat["cards"]) >= public["game"]["hole"] for seat in public["seats"])
    assert_the_record_holds(night)


def any_money_tap(rng):
    seat, other, player = (rng.randint(1, 4) for _ in range(3))
    amount, on = str(rng.choice([0, 1, 5, 20, 20, 100])), rng.random() < 0.5
    return rng.choice(
        [
            ("stakes", {"depth": rng.choice(["points", "pots", "actions", "actions"]), "point_value": amount}),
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
            *[(plain, {}) for plain in ("drop-betting", "assign-difference", "close-session")],
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_hand_makes_or_loses_money(seed):
    rng, night = Random(seed), ChipNight()
    for _ in range(80):
        with suppress(InputError):
            if not night.hand["id"] and rng.random() < 0.6:
                night.showdown()
            while (night.hand["betting"] or {}).get("turn") and rng.random() < 0.93:
                night.bet(rng.choice(["c"] * 8 + ["f", str(night.hand["betting"]["turn"]["most"] // 100)]))
        action, details = rng.choice([any_tap, any_money_tap])(rng)
        with suppress(InputError):
            night.do(action, rng.choice([None, None, rng.randint(1, 4)]), **details)

        assert sum(row["for_points"] for row in as_sent(night.referee.snapshots.ledger())["ledger"]) == 0
        for stored, record in night.referee.archive.stored_hands(night.state["session"]):
            assert sum(map(Fraction, hand_json(stored, record).get("net", {}).values())) == 0
            assert not (record["problems"] and "net" in record)
            assert why_no_phh(stored.hand, record["status"]) or hand_phh(stored, record)
    assert_the_record_holds(night)
