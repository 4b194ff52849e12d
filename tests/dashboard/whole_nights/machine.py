"""The machine with all of its rules."""

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.dashboard.whole_nights.bank_rules import BankRules
from tests.dashboard.whole_nights.hand_rules import HandRules
from tests.dashboard.whole_nights.people_rules import PeopleRules
from tests.dashboard.whole_nights.settling_rules import SettlingRules
from tests.dashboard.whole_nights.table import ANY


class Nights(PeopleRules, HandRules, BankRules, SettlingRules):
    @initialize(n=ANY, pots_only=st.sampled_from([False, False, True]), prizes=st.booleans(), begun=st.booleans())
    def begin(self, n, pots_only, prizes, begun):
        assume(n)  # skips Hypothesis's first and simplest run, which is one rule again and again
        self.sit_down(3 + n % 3, pots_only, prizes, begun)

    def sit_down(self, players, pots_only, prizes, begun):
        model = self.model
        model.names = dict(enumerate(["Ann", "Bob", "Cat", "Dan", "Eve"][:players], 1))
        model.seats = {seat: seat for seat in model.names}
        model.bounty, self.tonight.high_hand_stake = 300 * prizes, 600 * prizes
        self.tonight.keeps_stacks = not pots_only
        self.do("line-up", names=list(model.names.values()), game="holdem")
        self.set_stakes()
        if begun:
            self.play(0, 1000, ("7c 2d", "6c 3d"), "")

    @precondition(lambda self: self.screen.sent)
    @rule(n=ANY, page=st.sampled_from(["laptop", "phone"]))
    def send_again_much_later(self, n, page):
        """From the same page it has the same id. Another page, as stale as that one was, has its own."""
        screen = self.screen
        body, seq = screen.sent[-1 - n % len(screen.sent)], screen.get("state")["seq"]
        elsewhere = {"request": screen.new_request(), "seen": body["seen"] | {"page": page}}
        screen.post(body if page == "laptop" else body | elsewhere)
        assert screen.get("state")["seq"] == seq
