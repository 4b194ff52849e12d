"""Rules for the cash box: buy-ins, counts, cash-outs, side bets, extras, and corrections to all of those."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.dashboard.whole_nights.model import BANK, BUY_INS, COUNTS
from tests.dashboard.whole_nights.screen import typed
from tests.dashboard.whole_nights.table import ANY, DOLLARS, TRIED, Table, pick

MISCOUNTS = st.sampled_from([0, 0, 0, 700, -300])


class BankRules(Table):
    dialog = None  # the night and the stacks that an open dialog was filled in with

    @rule(n=ANY, amount=DOLLARS, paid=st.booleans())
    def rebuy(self, n, amount, paid):
        self.buy(pick(self.model.seats, n), amount, paid)

    @precondition(lambda self: self.tonight.chips)
    @rule(n=ANY, paid=st.booleans(), miscount=MISCOUNTS)
    def cash_out(self, n, paid, miscount):
        person = pick(self.tonight.chips, n)
        self.hand_in(self.tonight, {person: max(0, self.tonight.chips[person] + miscount)}, paid)

    @precondition(lambda self: self.tonight.chips and self.tonight.keeps_stacks)
    @rule(n=ANY)
    def count(self, n):
        person = pick(self.tonight.chips, n)
        self.count_stack(person, self.tonight.chips[person])

    @precondition(lambda self: self.tonight.chips and self.tonight.keeps_stacks)
    @rule(n=ANY, everyone=st.booleans())
    def use_a_dialog_that_was_left_open(self, n, everyone):
        """It is sent as it was filled in, and another is opened. With none open, a hand is played behind a new one."""
        night = self.tonight
        if not self.dialog or self.dialog[0] != night.id or not self.dialog[1].keys() <= night.chips.keys():
            self.dialog = (night.id, dict(night.chips))
            self.play(n, 1000, (), "")
        shown, person = self.dialog[1], pick(self.dialog[1], n)
        if everyone and any(night.chips[own] != shown[own] for own in shown):
            amounts = {own: typed(amount) for own, amount in shown.items()}
            self.screen.is_refused("stack has changed", "cash-out", amounts=amounts, paid=False, shown=shown)
            TRIED["a stale cash-out"] += 1
        elif everyone:
            self.hand_in(night, shown, paid=False, shown=shown)
        elif night.chips[person] != shown[person]:
            details = {"player": person, "amount": typed(shown[person]), "shown": shown[person]}
            self.screen.is_refused("stack has changed", "count", **details)
            TRIED["a stale count"] += 1
        else:
            self.do("count", player=person, amount=typed(shown[person]), shown=shown[person])
            self.note_counts(night, "count", {person: shown[person]})
        self.dialog = (night.id, dict(night.chips)) if night.chips else None

    @rule(n=ANY, amount=DOLLARS, in_chips=st.booleans())
    def side_bet(self, n, amount, in_chips):
        model, night = self.model, self.tonight
        records = [model.seats[pick(model.seats, m)] for m in (n, n + 1)]
        loser, winner = map(model.person, records)
        if in_chips:
            self.top_up()
            amount = min(amount, night.chips[loser])
        self.undoably("side-bet", loser=loser, winner=winner, amount=typed(amount), in_chips=in_chips)
        self.enter(night, "side-bet-in-chips" if in_chips else "side-bet", records[0], amount, to=records[1])
        if in_chips:
            night.chips[loser] -= amount
            night.chips[winner] += amount

    @rule(n=ANY, each=st.integers(1, 2000), kind=st.sampled_from(["cost", "fee"]))
    def add_an_extra(self, n, each, kind):
        night, among = self.tonight, tuple(self.model.seats.values())
        to, amount = pick({*among, BANK}, n + 1), each * len(among) if kind == "cost" else each
        self.undoably("extra", kind=kind, to=to, amount=typed(amount), among=among)
        self.enter(night, kind, to, amount, among=among)
        TRIED["an extra before any buy-in"] += not night.standing("buy-in")

    def _change_of_chips(self, night, entry, amount, struck):
        """How many more chips the correction leaves in the stack. None if nobody at a table could mean it."""
        model, was = self.model, entry.amount * (not entry.struck)
        if entry.kind == "cash-out" and entry.struck == struck is False:
            return 0
        if entry.kind not in ("buy-in", "cash-out"):
            return 0
        if len(model.records(model.person(entry.record))) > 1 or (entry.kind == "cash-out" and entry.struck):
            return None
        more = entry.amount - entry.surplus if entry.kind == "cash-out" else amount * (not struck) - was
        if night.count_after_entry(entry):
            return more
        own = [
            other for other in night.standing("buy-in", *COUNTS) if other.record == entry.record and other is not entry
        ]
        is_their_only_buy_in = entry.kind == "buy-in" and (not own or own[-1].kind == "cash-out")
        return None if night.chips.get(entry.record, 0) + more < 0 or (struck and is_their_only_buy_in) else more

    @rule(n=ANY, m=ANY, by=st.sampled_from([-2000, 500, 0, 1000]), strike=st.booleans(), cash_stands=st.booleans())
    def correct_an_entry(self, n, m, by, strike, cash_stands):
        """Changes its amount, or strikes it out or in again. The cash either stands, or is corrected along with it."""
        night, choices = self.night(n), {}
        for number, entry in enumerate(night.entries):
            amount = entry.amount if strike else max(100, entry.amount + by * (len(entry.among) or 1))
            struck = entry.struck != strike
            can_change = entry.kind in (*BUY_INS, "cash-out", "side-bet", "fee", "rake") or (
                strike and entry.kind in ("cost", "adjustment")
            )
            if can_change and (more := self._change_of_chips(night, entry, amount, struck)) is not None:
                choices[number] = (entry, amount, struck, more)
        if not choices:
            return
        paid = [number for number in choices if night.entries[number].cash]
        entry, amount, struck, more = choices[number := pick(paid if paid and m % 2 else choices, m // 2)]
        details = {"entry": number, "struck": struck, "session": night.id} | (
            {} if strike else {"amount": typed(amount)}
        )
        cash = entry.cash if cash_stands or entry.kind not in (*BUY_INS, "cash-out") else amount * (not struck)
        if cash != entry.cash:
            details["cash"] = typed(cash)
        if cash and not entry.cash and self.model.has_paid_since({self.model.person(entry.record)}, entry.time):
            self.screen.is_refused("payment since", "change-entry", **details)
            return
        self.undoably("change-entry", **details)
        if entry.cash:
            TRIED[f"a paid entry {'struck out' if struck else 'changed'}"] += 1
            TRIED["cash that stands" if cash_stands else "cash that was wrong too"] += 1
        if entry.kind == "cash-out" and not struck:
            entry.surplus += amount - entry.amount
        elif more or entry.kind == "cash-out":
            self.model.had_more_chips(night, entry.record, more, night.count_after_entry(entry))
        entry.amount, entry.cash, entry.struck = amount, cash, struck

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        self.take_back()
