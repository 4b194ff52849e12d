"""Random nights with every action entered, through the referee and out and in again as PHH and OHH."""

import tomllib
import warnings
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from pokerkit import HandHistory

from feltwatch_engine.cards import card_names
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.bets import bettors
from feltwatch_referee.exchange.history_audit import audit_history
from feltwatch_referee.exchange.ohh import ohh_readings
from feltwatch_referee.exchange.ohh_export import hand_ohh, why_no_ohh
from feltwatch_referee.exchange.ohh_fields import read_fields
from feltwatch_referee.exchange.phh import parse_phh
from feltwatch_referee.exchange.phh_export import hand_phh, why_no_phh
from tests.support import ChipNight

TABLES = [(game.key, limit) for game in GAMES.values() for limit in game.limits]
TABLES += 2 * [table for table in TABLES if table[0] in ("omaha", "omaha8", "holdem")]  # which can be exported
STRADDLES = [{"straddle": True, "on_the_button": button, "restraddles": n} for button in (False, True) for n in (0, 1)]
POSTS = [{}, {"bomb": "3"}, {"no_small_blind": True}, *STRADDLES]


class AnyBetting(RuleBasedStateMachine):
    night = None

    @initialize(
        table=st.sampled_from(TABLES),
        stacks=st.lists(st.integers(1, 60), min_size=2, max_size=5),
        house=st.fixed_dictionaries(
            {
                "ante": st.sampled_from("001"),
                "big_blind_ante": st.booleans(),
                "small_blind_as_big": st.booleans(),
                "missed_blinds": st.booleans(),
            }
        ),
        rng=st.randoms(use_true_random=True),
    )
    def sit_down(self, table, stacks, house, rng):
        self.night = ChipNight(
            table[0], dict(zip("ABCDE", stacks, strict=False)), limit=table[1], straddle=True, **house
        )
        self.total, self.rng, self.game = sum(stacks) * 100, rng, GAMES[table[0]]

    @property
    def turn(self):
        return self.night and (self.night.hand["betting"] or {}).get("turn")

    def table(self):
        hand = self.night.hand
        return [hand["number"], hand["betting"], hand["seats"], self.night.state["ledger"]]

    @precondition(lambda self: self.turn and not self.night.hand["betting"]["actions"])
    @rule(posts=st.sampled_from(POSTS), live=st.integers(0, 7), dead=st.integers(0, 7))
    def post(self, posts, live, dead):
        seats = self.night.hand["betting"]["players"]
        missed = {"live": seats[live : live + 1], "dead": seats[dead : dead + 1]}
        if "bomb" in posts or (len(seats) > 2 + posts.get("restraddles", 0) and self.game.key != "short-deck"):
            self.night.do("posts", **posts, **missed)

    @precondition(lambda self: self.night and not self.night.hand["id"])
    @rule(player=st.integers(1, 2), out=st.booleans())
    def sit_out(self, player, out):
        self.night.do("sit-out", player=player, out=out)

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
        before, turn = self.table(), self.turn
        sizes = (turn["everything"], 100) if turn["barred"] else (turn["most"], turn["least"])
        with pytest.raises(InputError, match="may fold"):
            self.night.bet(
                str(sizes[0] // 100 + 1 if over or (turn["barred"] and not turn["call"]) else sizes[1] // 100 - 1)
            )
        assert self.table() == before

    @rule(boards=st.sampled_from([1, 1, 2, 3]), shared=st.sampled_from([0, 3, 4]))
    def finish(self, boards, shared=0):
        night = self.night
        if not night.hand["betting"]:
            return
        number, deck = night.hand["number"], card_names(self.rng.sample(self.game.cards, self.game.deck))
        while self.turn:
            night.bet("c")
        for board in range(2, boards + 1):
            night.do("boards", how={2: "twice", 3: "thrice"}[board], shared=shared)
            night.tap_in(f"board:{board}", " ".join(deck.pop() for _ in range(5 - shared)))
        seats = [
            seat["number"]
            for seat in night.hand["seats"]
            if seat["mark"] == "live" and seat["number"] in night.hand["betting"]["players"]
        ]
        night.showdown(
            " ".join(deck[:5]), {seat: " ".join(deck.pop() for _ in range(self.game.hole)) for seat in seats}
        )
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
                self.check_stacks(parse_phh(tomllib.loads(text, parse_float=Decimal)), stored.hand, record)
                self.replay_in_pokerkit(HandHistory.loads(text), stored.hand)
            if not why_no_ohh(stored.hand, record["status"]):
                self.check_stacks(next(ohh_readings(read_fields(hand_ohh(stored, record)))), stored.hand, record)
        self.night.referee.venue.close()

    @staticmethod
    def check_stacks(history, hand, record):
        """With the file's own result left out, the replay must still come to the stacks that were booked."""
        audited, blind = audit_history(history), audit_history(replace(history, result=None))
        booked = {seat.name: hand.stacks[seat.number] // 100 + int(record["net"][seat.label]) for seat in bettors(hand)}
        assert (audited["agrees"], audited["problems"], audited["notes"]) == (True, [], [])
        assert dict(zip(blind["players"], blind["finishing_stacks"], strict=True)) == booked

    @staticmethod
    def replay_in_pokerkit(history, hand):
        stacks, forced = history.starting_stacks, max(map(abs, history.blinds_or_straddles)) + max(history.antes)
        odd_limit = history.variant[0] == "F" and 0 in [*history.finishing_stacks, min(stacks) // 30]
        if min(stacks) < forced or hand.stakes.small_blind_as_big or odd_limit:
            return  # a short blind, a house rule, or a fixed-limit all-in
        with warnings.catch_warnings(action="ignore"):
            *_, state = history
        if history.variant != "FO/8" or len(set(stacks)) == 1 or 0 not in history.finishing_stacks:
            odd_chips = len(stacks)
            assert state.stacks == pytest.approx(history.finishing_stacks, abs=odd_chips)
        assert not state.status


@pytest.mark.parametrize("examples", [15, pytest.param(60, marks=pytest.mark.thorough)])
def test_any_betting(examples):
    limits = settings(max_examples=examples, stateful_step_count=20)
    run_state_machine_as_test(AnyBetting, settings=limits)
