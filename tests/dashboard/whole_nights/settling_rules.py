"""Rules for settling up: paying, the house's choices, balancing a night, closing it, and its date."""

from datetime import timedelta

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.dashboard.whole_nights.figures import Figures
from tests.dashboard.whole_nights.model import BANK, Night
from tests.dashboard.whole_nights.screen import typed
from tests.dashboard.whole_nights.table import ANY, DOLLARS, TRIED, Table, pick
from tests.dashboard.whole_nights.views import unpaid_lines

HOUR = 3600
REMEDIES = st.sampled_from(["spread", "assign", "explain"])


class SettlingRules(Table):
    def note_payments(self, payments, on_the_list):
        """Feltwatch chooses the night that lists a payment. One that names the bank must not fall to a player."""
        figures, found = Figures(self.model), []
        playing = frozenset(figures.nights[self.tonight.id].still_playing if on_the_list else ())
        for night in self.model.nights:
            for line in self.new_entries(night):
                payer, payee = self.party_called(line["name"]), self.party_called(line["to"])
                assert BANK not in (payer, payee) or figures.nights[night.id].banker == BANK
                self.enter(night, "payment", payer, line["amount"], to=payee, for_other_nights=playing & {payer, payee})
                found.append((payer, payee, line["amount"]))
        assert sorted(found) == sorted(payments)

    def pay_a_line(self, night, line, part=0):
        """All of it, or a part. No other line may change."""
        before, (payer, payee, left) = self.screen.ledger(night)["settlement"], line
        if is_part := 0 < part < left:
            self.do("payment", payer=payer, payee=payee, amount=typed(part), session=night.id)
        else:
            self.do("paid", plan=before["plan"], parties=[payer, payee], session=night.id)
        self.note_payments([(payer, payee, part if is_part else left)], on_the_list=True)
        for own in (own for own in before["payments"] if (own["payer"], own["payee"]) == (payer, payee)):
            if is_part:
                own.update(amount=left - part, part_paid=own["part_paid"] + part)
            else:
                own.update(amount=left + own["part_paid"], part_paid=0, paid=True)
        assert self.screen.ledger(night)["settlement"]["payments"] == before["payments"]
        TRIED["a part payment" if is_part else "a tick"] += 1
        TRIED["paying mid-game" if self.tonight.chips else "paying after the game"] += 1
        TRIED["paying from an old night's page"] += night is not self.tonight

    @property
    def unpaid(self):
        return self.last_list[1]

    @precondition(lambda self: self.unpaid)
    @rule(n=ANY, m=ANY)
    def tick_a_payment(self, n, m):
        self.pay_a_line(self.night(n), pick(self.unpaid, m))

    @precondition(lambda self: self.unpaid)
    @rule(n=ANY, m=ANY, percent=st.integers(1, 99))
    def pay_a_part(self, n, m, percent):
        line = pick(self.unpaid, m)
        self.pay_a_line(self.night(n), line, line[2] * percent // 100)

    @precondition(lambda self: self.unpaid)
    @rule(n=ANY)
    def tick_them_all(self, n):
        before = self.screen.ledger(night := self.night(n))["settlement"]
        self.do("paid", plan=before["plan"], session=night.id)
        self.note_payments(self.unpaid, on_the_list=True)
        after = self.screen.ledger(night)["settlement"]["payments"]
        assert [line["paid"] for line in after] == [True] * len(before["payments"])

    @rule(n=ANY, m=ANY, k=ANY, amount=DOLLARS)
    def make_another_payment(self, n, m, k, amount):
        night, figures = self.night(n), Figures(self.model)
        has_a_bank = figures.nights[night.id].banker == BANK or figures.balances[BANK]  # as the dialog offers it
        parties = self.model.people | ({BANK} if has_a_bank else set())
        payee = pick(parties - {payer := pick(parties, m + 1)}, k)
        is_listed = any(line[:2] == (payer, payee) and amount <= line[2] for line in self.unpaid)
        self.do("payment", payer=payer, payee=payee, amount=typed(amount), session=night.id)
        self.note_payments([(payer, payee, amount)], is_listed)

    @property
    def payments(self):
        numbered = ((night.id, *pair) for night in self.model.nights for pair in enumerate(night.entries))
        return [(night, number) for night, number, entry in numbered if entry.kind == "payment"]

    @precondition(lambda self: self.payments)
    @rule(n=ANY)
    def strike_a_payment(self, n):
        """Or puts back one that was struck out."""
        night, number = pick(self.payments, n)
        entry = self.model.nights[night - 1].entries[number]
        self.undoably("change-entry", entry=number, struck=not entry.struck, session=night)
        entry.struck = not entry.struck

    @precondition(lambda self: len(self.tonight.chips) > 1)
    @rule(n=ANY, part=st.sampled_from([0, 500]), comes_back=st.booleans())
    def leave_early_and_pay(self, n, part, comes_back):
        model, night = self.model, self.tonight
        person = pick(night.chips, n)
        self.hand_in(night, {person: night.chips[person]}, paid=False)
        for line in (line for line in unpaid_lines(self.screen.ledger(night)) if person in line[:2]):
            self.pay_a_line(night, line, part)
            TRIED["an early leaver's payment"] += 1
        for seat in (seat for seat, record in model.seats.items() if comes_back and model.person(record) == person):
            self.buy(seat, 3000, paid=False)
            TRIED["an early leaver's return"] += 1

    @rule(n=ANY, unit=st.sampled_from([1000, 1, 500, 50]))
    def choose_the_rounding(self, n, unit):
        self.do("rounding", unit=typed(unit) if unit > 1 else "", session=self.night(n).id)
        self.model.rounding = unit

    @rule(n=ANY)
    def switch_settling_with_the_host(self, n):
        self.model.with_host = not self.model.with_host
        self.do("settle-with-host", on=self.model.with_host, session=self.night(n).id)

    @rule(n=ANY, m=ANY)
    def choose_the_banker(self, n, m):
        night = self.night(n)
        person = pick({BANK, *(row["player"] for row in self.screen.ledger(night)["ledger"])}, m + 1)
        self.undoably("banker", player=person, session=night.id)
        night.banker, night.banker_is_chosen = self.record_of(night, person), True

    def balance(self, night, remedy, n, paid=False):
        """Cashes out whoever has chips, and then deals with any difference."""
        if night.chips:
            self.hand_in(night, dict(night.chips), paid)
        if not (short := night.in_play):
            return
        own = Figures(self.model).nights[night.id]
        players = {*own.bought, *own.cashed}
        person = pick(players or self.model.people, n)
        if remedy == "explain" and short > 0:
            self.undoably("extra", kind="rake", to=person, amount=typed(short), session=night.id)
            self.enter(night, "rake", self.record_of(night, person), short)
        elif remedy == "explain":
            self.undoably("buy-in", players=[person], amount=typed(-short), paid=paid, missed=True, session=night.id)
            self.enter(night, "missed-buy-in", self.record_of(night, person), -short, cash=-short * paid)
        else:
            sharers = players if remedy == "spread" and players else {person}
            self.undoably("assign-difference", player=None if len(sharers) > 1 else person, session=night.id)
            shares = {self.party_called(line["name"]): line["amount"] for line in self.new_entries(night)}
            assert sum(shares.values()) == short
            assert shares.keys() <= sharers
            assert all(abs(shares.get(sharer, 0) - short / len(sharers)) < 1 for sharer in sharers)
            for sharer, share in shares.items():
                self.enter(night, "adjustment", self.record_of(night, sharer), share)

    @precondition(lambda self: not all(night.is_finished for night in self.model.nights[:-1]))
    @rule(n=ANY, remedy=REMEDIES)
    def balance_the_closed_nights(self, n, remedy):
        for night in self.model.nights[:-1]:
            self.balance(night, remedy, n)

    @precondition(lambda self: self.tonight.chips)
    @rule(paid=st.booleans(), miscount=st.sampled_from([0, 700, -300]))
    def cash_everyone_out(self, paid, miscount):
        chips = self.tonight.chips
        self.hand_in(self.tonight, chips | {min(chips): max(0, chips[min(chips)] + miscount)}, paid)

    @precondition(lambda self: self.tonight.entries)
    @rule(n=ANY, paid=st.booleans(), remedy=REMEDIES, weeks=st.sampled_from([1, 0]), keeps_stacks=st.booleans())
    def close(self, n, paid, remedy, weeks, keeps_stacks):
        night = self.tonight
        for hand in (hand for hand in night.hands if hand.verdict.in_review):
            self.end_the_review(night, hand)
        self.balance(night, remedy, n, paid)
        self.do("close-session")
        night.day = night.day or self.screen.today
        self.model.nights.append(
            Night(night.id + 1, keeps_stacks or n % 2 == 0, night.high_hand_stake, night.banker, False)
        )
        self.screen.now += weeks * 7 * 24 * HOUR
        self.set_stakes()
        self.page = night.id
        TRIED["a week between nights"] += weeks

    @rule(n=ANY, days_ago=st.integers(0, 20))
    def change_the_date(self, n, days_ago):
        night, day = self.night(n), self.screen.today - timedelta(days_ago)
        self.do("date", day=str(day), session=night.id)
        night.day, night.day_is_chosen = day, True

    @rule(hours=st.sampled_from([0, 7, 7 * 24]))
    def restart(self, hours):
        self.screen.stop()
        self.screen.now += hours * HOUR
        self.screen.start()
