"""Whole nights through the real routes, against a model that knows only who won what and where the chips lie."""

import copy
import tempfile
import uuid
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from feltwatch_dashboard.app import create_app
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from tests.support import differences

BANK = 0
ANY = st.integers(0, 10**6)
DOLLARS = st.integers(1, 60)
DONE = Counter()


def pick(choices, n):
    return sorted(choices)[n % len(choices)]


@dataclass
class Pot:
    """Each of the seats put in the same. `lying` is how its chips really moved, by record."""

    session: int
    seats: dict
    stake: int
    winner: int | None
    lying: dict = field(default_factory=dict)

    def net(self):
        shares = {seat: len(self.seats) * (seat == self.winner) - 1 for seat in self.seats}
        return {self.seats[seat]: share * self.stake * bool(self.winner) for seat, share in shares.items()}


@dataclass
class Model:
    """In dollars. A result is only ever a sum of hands, and `cash` is what each has handed over or is owed besides."""

    session: int = 1
    names: dict = field(default_factory=dict)
    merged: dict = field(default_factory=dict)
    pooled: set = field(default_factory=set)  # records merged with chips of their own, which cannot be told apart again
    seats: dict = field(default_factory=dict)
    chips: dict = field(default_factory=dict)  # by person
    pots: dict = field(default_factory=dict)
    untyped: Counter = field(default_factory=Counter)  # by session and record
    cash: Counter = field(default_factory=Counter)

    def person(self, record):
        return self.person(self.merged[record]) if record in self.merged else record

    def results(self, session=None):
        won = [(pot.session, *pair) for pot in self.pots.values() for pair in pot.net().items()]
        results = Counter()
        for night, record, amount in [*won, *((*key, amount) for key, amount in self.untyped.items())]:
            results[self.person(record)] += amount * (session in (None, night))
        return results

    def tabs(self):
        tabs = self.results()
        for party, amount in self.cash.items():
            tabs[self.person(party)] += amount
        return tabs

    def push(self, changes):
        for record, amount in changes.items():
            if amount:
                self.chips[self.person(record)] += amount


def cents(dollars):
    return {party: 100 * amount for party, amount in dollars.items() if amount}


class Nights(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.model, self.sent, self.before = tempfile.TemporaryDirectory(), Model(), [], None
        self.start()

    def start(self):
        self.referee = Referee(Venue(Path(self.folder.name)))
        self.client = create_app(self.referee).test_client()

    def teardown(self):
        self.referee.venue.close()
        assert differences(Path(self.folder.name)) == []
        self.folder.cleanup()

    def get(self, route):
        return self.client.get(f"/api/{route}").json

    def post(self, body):
        return self.client.post("/api/actions", json=body, headers={"Origin": "http://localhost"})

    def do(self, action, /, hand=None, **details):
        """As a page does it, and twice, as a double tap does."""
        state, self.before = self.get("state"), None
        seen = {"seq": state["seq"], "page": "laptop", "session": state["session"], "number": state["hand"]["number"]}
        body = {"request": uuid.uuid4().hex, "hand": hand, "seen": seen, "action": {"do": action, **details}}
        for _ in range(2):
            assert (answer := self.post(body)).status_code == 200, (body, answer.json)
        if self.get("state")["seq"] > state["seq"]:
            self.sent.append(body)
        DONE[action] += 1

    def undoably(self, action, **details):
        before = copy.deepcopy(self.model)
        self.do(action, **details)
        self.before = before

    def record_at(self, seat):
        return self.get("state")["seats"][seat - 1]["player"]

    @property
    def playing(self):
        return {
            seat: record for seat, record in self.model.seats.items() if self.model.chips.get(self.model.person(record))
        }

    @property
    def absent(self):
        model = self.model
        return set(map(model.person, model.names)) - set(map(model.person, model.seats.values()))

    @initialize()
    def sit_down(self):
        self.do("line-up", names=["P1", "P2", "P3"], game="omaha")
        self.model.names, self.model.seats = {n: f"P{n}" for n in (1, 2, 3)}, {n: n for n in (1, 2, 3)}
        self.do("stakes", entered="actions")
        self.top_up()

    def buy(self, seat, amount, paid):
        model, record = self.model, self.model.seats[seat]
        self.undoably("buy-in", players=[model.person(record)], amount=f"{amount - 1}+1", paid=paid)
        model.chips[model.person(record)] = model.chips.get(model.person(record), 0) + amount
        model.cash.update({record: amount * paid, BANK: -amount * paid})

    def top_up(self):
        for seat in self.model.seats.keys() - self.playing.keys():
            self.buy(seat, 40, seat % 2 == 0)

    def hand_in(self, person, paid):
        model = self.model
        self.undoably("cash-out", amounts={person: str(model.chips[person])}, paid=paid)
        record = next((r for r in model.seats.values() if model.person(r) == person), None)
        record = record or next(r for r in model.names if model.person(r) == person)
        if sum(model.person(other) == person for other in model.names) > 1 and record not in model.seats.values():
            model.pooled.update(other for other in model.names if model.person(other) == person)
        amount = model.chips.pop(person) * paid
        model.cash.update({record: -amount, BANK: amount})

    @rule(n=ANY, amount=DOLLARS, paid=st.booleans())
    def rebuy(self, n, amount, paid):
        self.buy(pick(self.model.seats, n), amount, paid)

    @precondition(lambda self: self.model.chips)
    @rule(n=ANY, paid=st.booleans())
    def cash_out(self, n, paid):
        self.hand_in(pick(self.model.chips, n), paid)

    @precondition(lambda self: self.model.chips)
    @rule(n=ANY)
    def count(self, n):
        person = pick(self.model.chips, n)
        self.undoably("count", player=person, amount=str(self.model.chips[person]))

    @rule(seat=st.integers(1, 5), n=ANY, known=st.booleans())
    def take_a_seat(self, seat, n, known):
        model = self.model
        person = pick(self.absent, n) if known and self.absent else None
        name = model.names[person] if person else f"P{uuid.uuid4().hex[:6]}"
        if seat in model.seats:
            self.do("replace", player=model.person(model.seats[seat]), name=name)
        else:
            self.do("join", seat=seat, name=name)
        model.seats[seat] = record = self.record_at(seat)
        assert model.person(record) == person if person else record not in model.names
        model.names.setdefault(record, name)

    @precondition(lambda self: len(self.model.seats) > 2)
    @rule(n=ANY)
    def leave(self, n):
        seat = pick(self.model.seats, n)
        self.undoably("leave", player=self.model.person(self.model.seats[seat]))
        del self.model.seats[seat]

    @rule(n=ANY)
    def rename(self, n):
        person, name = self.model.person(pick(self.model.names, n)), f"N{uuid.uuid4().hex[:6]}"
        self.do("rename", player=person, name=name)
        self.model.names[person] = name

    @precondition(lambda self: self.absent)
    @rule(n=ANY, m=ANY, into_absent=st.booleans())
    def merge(self, n, m, into_absent):
        model = self.model
        absent = pick(self.absent, n)
        other = pick(set(map(model.person, model.names)) - {absent}, m)
        player, into = (other, absent) if into_absent else (absent, other)
        self.do("merge", player=player, into=into)
        if absent in model.chips or (other in model.chips and other in self.absent):
            model.pooled.update(record for record in model.names if model.person(record) in (player, into))
        model.merged[player] = into
        if player in model.chips:
            model.chips[into] = model.chips.get(into, 0) + model.chips.pop(player)

    @precondition(lambda self: self.model.merged.keys() - self.model.pooled)
    @rule(n=ANY)
    def unmerge(self, n):
        model = self.model
        record = pick(model.merged.keys() - model.pooled, n)
        if model.person(record) in model.chips:
            self.hand_in(model.person(record), False)
        self.do("unmerge", player=record)
        del model.merged[record]

    @rule(n=ANY, stake=DOLLARS, meanwhile=st.sampled_from(["", "rebuy", "slip"]))
    def play(self, n, stake, meanwhile):
        self.top_up()
        model, seats = self.model, self.playing
        pot = Pot(
            model.session, seats, min(stake, *(model.chips[model.person(r)] for r in seats.values())), pick(seats, n)
        )
        self.do("pots", paid=dict.fromkeys(seats, str(pot.stake)))
        hand, first = self.get("state")["hand"]["id"], model.person(seats[min(seats)])
        if meanwhile == "rebuy":
            began_with = model.chips[first]
            self.buy(min(seats), 25, True)
            self.do("count", player=first, amount=str(began_with))
        elif meanwhile == "slip":
            self.do("award", hand, seats=[pick(seats, n + 1)])
            self.do("undo")
        self.do("award", hand, seats=[pot.winner])
        model.pots[hand], pot.lying = pot, pot.net()
        model.push(pot.lying)

    @rule(n=ANY, amount=DOLLARS)
    def play_without_typing_the_bets(self, n, amount):
        self.top_up()
        model, (loser, winner) = self.model, (self.playing[pick(self.playing, m)] for m in (n, n + 1))
        self.do("add-card", place="board:1", card="As")
        self.do("book")
        amount = min(amount, model.chips[model.person(loser)])
        for record, change in ((loser, -amount), (winner, amount)):
            model.push({record: change})
            model.untyped[model.session, record] += change
            self.do("count", player=record, amount=str(model.chips[model.person(record)]))
        self.do("settle-by-count")

    @precondition(lambda self: self.model.pots)
    @rule(n=ANY, m=ANY, void=st.booleans())
    def amend(self, n, m, void):
        """The dealer moves the chips only if the screen says that they are to move."""
        pot = self.model.pots[hand := pick(self.model.pots, n)]
        pot.winner = None if void else pick(pot.seats, m)
        self.do("void", hand) if void else self.do("award", hand, seats=[pot.winner])
        told = self.get(f"hands/{hand}/state")["amended"]
        if told is None or told["moved"]:
            self.model.push({record: amount - pot.lying[record] for record, amount in pot.net().items()})
            pot.lying = pot.net()
        DONE["debt" if told and not told["moved"] else "chips moved"] += 1

    @rule(n=ANY, amount=DOLLARS)
    def share_the_food(self, n, amount):
        model, records = self.model, list(self.model.seats.values())
        payer = pick(records, n)
        self.undoably("extra", kind="cost", to=payer, amount=str(amount * len(records)), among=records)
        model.cash.update({record: amount * (len(records) * (record == payer) - 1) for record in records})

    @rule()
    def mistap(self):
        self.do("add-card", place="board:1", card="As")
        self.do("undo", request=self.get("state")["undo"]["request"])

    @precondition(lambda self: self.before)
    @rule()
    def undo(self):
        self.model = self.before
        self.do("undo", request=self.get("state")["undo"]["request"])

    @rule(paid=st.booleans(), ticks=st.integers(0, 3))
    def close(self, paid, ticks):
        for person in list(self.model.chips):
            self.hand_in(person, paid)
        for _ in range(ticks):
            settlement = self.get("ledger")["settlement"]
            for payment in [payment for payment in settlement["payments"] if not payment["paid"]][:1]:
                self.do("paid", plan=settlement["plan"], parties=[payment["payer"], payment["payee"]])
                self.model.cash.update(
                    {payment["payer"]: payment["amount"] // 100, payment["payee"]: -payment["amount"] // 100}
                )
        self.do("close-session")
        self.model.session += 1

    @rule(n=ANY, page=st.sampled_from(["laptop", "phone"]))
    def send_again_much_later(self, n, page):
        """From the same page it has the same id. Another page, as stale as that one was, has its own."""
        body, seq = self.sent[n % len(self.sent)], self.get("state")["seq"]
        self.post(
            body if page == "laptop" else body | {"request": uuid.uuid4().hex, "seen": body["seen"] | {"page": page}}
        )
        assert self.get("state")["seq"] == seq

    @rule()
    def restart(self):
        self.referee.venue.close()
        self.start()

    @invariant()
    def the_books_agree(self):
        model, state = self.model, self.get("state")
        assert (state["hand"]["id"], state["review"]) == (None, [])
        assert {s["number"]: s["name"] for s in state["seats"] if s["player"]} == {
            seat: model.names[model.person(record)] for seat, record in model.seats.items()
        }
        assert {row["player"]: row["stack"] for row in state["ledger"] if row["holds_chips"]} == {
            person: 100 * chips for person, chips in model.chips.items()
        }
        assert state["cash_box"]["in_play"] == 100 * sum(model.chips.values())
        for session in range(1, model.session + 1):
            rows = self.get(f"ledger?session={session}")["ledger"]
            assert {row["player"]: row["result"] for row in rows if row["result"]} == cents(model.results(session))
            assert sum(row["result"] or 0 for row in rows) == 0
        careers = {c["player"]: sum(won["amount"] for won in c["money"]) for c in self.get("season")["careers"]}
        assert {person: amount for person, amount in careers.items() if amount} == cents(model.results())
        if not model.chips:
            owed = Counter()
            for payment in self.get("ledger")["settlement"]["payments"]:
                amount = payment["amount"] * (not payment["paid"])
                owed.update({payment["payer"]: -amount, payment["payee"]: amount})
            assert {party: amount for party, amount in owed.items() if amount} == cents(model.tabs())


@pytest.mark.parametrize("nights", [7, pytest.param(25, marks=pytest.mark.thorough)])
def test_every_result_agrees_with_the_model_and_all_sum_to_zero(nights):
    DONE.clear()
    limits = settings(
        max_examples=nights,
        stateful_step_count=40,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    wanted = {"join", "replace", "rename", "merge", "unmerge", "undo", "paid", "close-session", "debt", "chips moved"}
    for number in range(8):  # further seeds only until every kind of action has been tried
        run_state_machine_as_test(seed(number)(Nights), settings=limits)
        if wanted <= DONE.keys():
            break
    assert wanted <= DONE.keys()
