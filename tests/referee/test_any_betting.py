"""Random nights with every action entered, through the referee and out again as PHH."""

import tomllib
import warnings
from decimal import Decimal

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from pokerkit import HandHistory

from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_referee.audit.history import audit_history
from feltwatch_referee.formats.phh import parse_history
from feltwatch_referee.formats.phh_export import hand_phh, why_no_phh
from tests.support import ChipNight

TABLES = [(game.key, limit) for game in GAMES.values() for limit in game.limits]


class AnyBetting(RuleBasedStateMachine):
    night = None

    @initialize(
        table=st.sampled_from(TABLES),
        stacks=st.lists(st.integers(1, 60), min_size=2, max_size=5),
        house=st.fixed_dictionaries(
            {"ante": st.sampled_from("001"), "big_blind_ante": st.booleans(), "small_blind_as_big": st.booleans()}
        ),
        rng=st.randoms(use_true_random=True),
    )
    def sit_down(self, table, stacks, house, rng):
        self.night = ChipNight(
            table[0], dict(zip("ABCDE", stacks, strict=False)), limit=table[1], straddle=True, **house
        )
        self.total, self.rng = sum(stacks) * 100, rng

    @property
    def turn(self):
        return self.night and (self.night.hand["betting"] or {}).get("turn")

    def table(self):
        hand = self.night.hand
        return [hand["number"], hand["betting"], hand["seats"], self.night.state["ledger"]]

    @precondition(lambda self: self.turn and not self.night.hand["betting"]["actions"])
    @rule(posts=st.sampled_from([{"bomb": "3"}, {"straddle": True}, {"no_small_blind": True}]))
    def post(self, posts):
        if "bomb" in posts or self.night.hand["betting"]["players"] > 2:
            self.night.do("posts", **posts)

    @precondition(lambda self: self.turn)
    @rule(choice=st.sampled_from(["f", "c", "c", "least", "most"]), undo=st.booleans())
    def act(self, choice, undo):
        night, before = self.night, self.table()
        word = choice if len(choice) == 1 else "c" if self.turn["barred"] else str(self.turn[choice] // 100)
        night.bet(word)
        if undo:
            night.do("undo", (night.state["last_hand"] or night.hand)["id"])
            assert self.table() == before

    @precondition(lambda self: self.turn)
    @rule(over=st.booleans())
    def overstep(self, over):
        before = self.table()
        with pytest.raises(InputError, match="may fold"):
            self.night.bet(str(self.turn["most"] // 100 + 1 if over else self.turn["least"] // 100 - 1))
        assert self.table() == before

    @rule(boards=st.sampled_from([1, 1, 1, 2]))
    def finish(self, boards):
        night = self.night
        if not night.hand["betting"]:
            return
        number, hole, deck = night.hand["number"], night.hand["game"]["hole"], card_names(self.rng.sample(DECK, 52))
        while self.turn:
            night.bet("c")
        if boards == 2:
            night.do("boards", how="double")
            night.tap_in("board:2", " ".join(deck[-5:]))
        seats = [
            seat["number"]
            for seat in night.hand["seats"]
            if seat["mark"] == "live" and night.hand["stacks"][str(seat["number"])]
        ]
        night.showdown(" ".join(deck[:5]), {seat: " ".join(deck[5 * seat :][:hole]) for seat in seats})
        night.do("book")
        assert (night.booked[-1]["number"], night.booked[-1]["status"]) == (number, "ruled")

    @invariant()
    def chips_are_conserved_and_no_stack_is_negative(self):
        stacks = [row["stack"] for row in self.night.state["ledger"]]
        assert (sum(stacks), min(stacks) >= 0) == (self.total, True)

    def teardown(self):
        if not self.night:
            return
        self.finish(1)
        for stored, record in self.night.referee.archive.stored_hands(1):
            if not why_no_phh(stored.hand, record["status"]):
                text = hand_phh(stored, record)
                assert audit_history(parse_history(tomllib.loads(text, parse_float=Decimal)))["agrees"]
                self.replay_in_pokerkit(HandHistory.loads(text), stored.hand)
        self.night.referee.close()

    @staticmethod
    def replay_in_pokerkit(history, hand):
        stacks, forced = history.starting_stacks, max(history.blinds_or_straddles) + max(history.antes)
        odd_limit = history.variant[0] == "F" and 0 in [*history.finishing_stacks, min(stacks) // 30]
        if min(stacks) < forced or hand.stakes.small_blind_as_big or odd_limit:
            return  # a short blind, a house rule, or a fixed-limit all-in
        with warnings.catch_warnings(action="ignore"):
            *_, state = history
        if history.variant != "FO/8" or len(set(stacks)) == 1 or 0 not in history.finishing_stacks:
            odd_chips = len(stacks)
            assert state.stacks == pytest.approx(history.finishing_stacks, abs=odd_chips)
        assert not state.status


TestAnyBetting = AnyBetting.TestCase
TestAnyBetting.settings = settings(max_examples=60, stateful_step_count=20)
