"""What the rules have in common: doing a thing at the table, entering it, and checking every page afterwards."""

import copy
from collections import Counter
from dataclasses import replace
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant

from tests.dashboard.whole_nights import sheets, views
from tests.dashboard.whole_nights.figures import Figures
from tests.dashboard.whole_nights.model import BANK, Entry, Model
from tests.dashboard.whole_nights.screen import Screen, typed

ANY = st.integers(0, 59)  # picks one of whatever there is by then
DOLLARS = st.integers(1, 60).map(lambda dollars: 100 * dollars)
TRIED = Counter()  # the kinds of thing that have really happened, over all runs


def pick(choices, n):
    return sorted(choices)[n % len(choices)]


class Table(RuleBasedStateMachine):
    """`undoable` is the last request and the model before it. `page` is the night whose Ledger page was last used."""

    def __init__(self):
        super().__init__()
        self.screen, self.model, self.numbers = self.open_screen(), Model(), count(1)
        self.undoable, self.page, self.last_list = None, 1, (None, [])

    def open_screen(self):
        return Screen()

    def teardown(self):
        self.screen.close()

    @property
    def tonight(self):
        return self.model.tonight

    def night(self, n):
        """Tonight, as often as all the others together."""
        return self.model.nights[n // 2 % len(self.model.nights) if n % 2 else -1]

    def do(self, action, /, hand=None, **details):
        self.undoable, self.page = None, details.get("session", self.tonight.id)
        return self.screen.do(action, hand, **details)

    def undoably(self, action, /, **details):
        """Undo reaches only the open night."""
        before = copy.deepcopy(self.model)
        request = self.do(action, **details)
        self.undoable = (request, before) if self.page == self.tonight.id else None

    def record_of(self, night, person):
        """Money that is entered for a merged person who is not in a seat belongs to neither of their records."""
        model = self.model
        seated = [record for record in model.seats.values() if model.person(record) == person and night is self.tonight]
        if not seated and len(model.records(person)) > 1:
            model.pooled |= model.records(person)
        return seated[0] if seated else person

    def enter(self, night, kind, record, amount, **details):
        night.entries.append(entry := Entry(kind, record, amount, self.screen.now, **details))
        TRIED[kind] += 1
        return entry

    def new_entries(self, night):
        """The lines that the page has and the model has not. The caller checks them before it takes them up."""
        return self.screen.ledger(night)["entries"][len(night.entries) :]

    def party_called(self, name):
        return next(party for party in self.model.people | {BANK} if self.model.name(party) == name)

    def begin_the_night(self):
        """Call it at a buy-in or a hand, before the model has that."""
        night = self.tonight
        if not (night.day_is_chosen or night.hands or night.standing("buy-in")):
            night.day = self.screen.today

    def buy(self, seat, amount, paid):
        night, record = self.tonight, self.model.seats[seat]
        person = self.model.person(record)
        self.undoably("buy-in", players=[person], amount=f"{typed(amount - 100)}+1", paid=paid)
        self.begin_the_night()
        self.enter(night, "buy-in", record, amount, cash=amount * paid)
        night.chips[person] = night.chips.get(person, 0) + amount

    def top_up(self):
        for seat, record in self.model.seats.items():
            if self.tonight.chips.get(self.model.person(record), 0) < 200:
                self.buy(seat, 4000, paid=seat % 2 == 0)

    def note_counts(self, night, kind, amounts, paid=False):
        """Takes up the counts that were just entered. A merged person may have a line for each of their stacks."""
        model, lines = self.model, self.new_entries(night)
        for person, amount in amounts.items():
            parts = [line["amount"] for line in lines if line["name"] == model.name(person)]
            assert sum(parts) == amount
            assert 1 <= len(parts) <= len(model.records(person))
            about = {"covers": model.records(person), "after": max((hand.id for hand in night.hands), default=0)}
            record = self.record_of(night, person)
            made = [self.enter(night, kind, record, part, cash=part * paid, **about) for part in parts]
            made[0].surplus = amount - night.chips.pop(person)
            if len(parts) > 1:
                model.pooled |= model.records(person)
            if kind == "count":
                night.chips[person] = amount

    def count_stack(self, person, amount):
        self.undoably("count", player=person, amount=typed(amount))
        self.note_counts(self.tonight, "count", {person: amount})

    def hand_in(self, night, amounts, paid, **details):
        texts = {person: typed(amount) for person, amount in amounts.items()}
        self.undoably("cash-out", amounts=texts, paid=paid, session=night.id, **details)
        self.note_counts(night, "cash-out", amounts, paid)

    def take_back(self):
        """Entries that are undone stay in the list, struck out and without their cash."""
        (request, before), after = self.undoable, self.tonight
        self.do("undo", request=request)
        undone = after.entries[len(before.tonight.entries) :]
        before.tonight.entries += [replace(entry, struck=True, cash=0) for entry in undone]
        before.tonight.day, before.pooled = after.day, self.model.pooled
        self.model = before

    @invariant()
    def every_amount_is_true(self):
        screen, figures = self.screen, Figures(self.model)
        views.check_state(screen.get("state"), figures)
        ledgers = [screen.ledger(night) for night in self.model.nights]
        for night, ledger in zip(self.model.nights, ledgers, strict=True):
            views.check_ledger(ledger, figures, screen.today)
            assert ledger["settlement"]["payments"] == ledgers[0]["settlement"]["payments"]
            sheets.check_players(screen.sheet(night, "players"), figures, night)
            sheets.check_entries(screen.sheet(night, "entries"), figures, night)
            sheets.check_movements(screen.sheet(night, "movements"), figures, night)
        public = screen.get("public-ledger")
        assert public["session"] >= self.tonight.id - (not self.tonight.hands and not self.tonight.entries)
        views.check_ledger(public, figures, screen.today)
        views.check_season(screen.get("season"), figures, screen.today)
        sheets.check_totals(screen.sheet(self.tonight, "totals"), figures)
        self._check_the_list_has_not_changed_by_itself(figures, views.unpaid_lines(public))
        TRIED["a closed night out of balance"] += bool(figures.unbalanced)
        TRIED["an open night out of balance"] += not self.tonight.chips and not self.tonight.is_finished
        TRIED["a 7-2 bounty"] += any(own.bounties for own in figures.nights.values())
        TRIED["a high-hand prize"] += any(own.high_hand for own in figures.nights.values())
        TRIED["an absent banker"] += self.tonight.banker != figures.nights[self.tonight.id].banker == BANK

    def _check_the_list_has_not_changed_by_itself(self, figures, unpaid):
        model = self.model
        payments = [
            (entry.handed_over(), figures.nights[night.id].banker if BANK in entry.handed_over()[:2] else None)
            for night in model.nights
            for entry in night.entries
            if (entry.kind == "payment" or entry.struck) and entry.handed_over()[2]
        ]
        causes = (figures.balances, payments, dict(model.merged), model.rounding, model.with_host and [figures.host])
        if causes == self.last_list[0]:
            assert unpaid == self.last_list[1]
        self.last_list = (causes, unpaid)
