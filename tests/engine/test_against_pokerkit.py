"""Random hands of every game and limit, played in step with PokerKit for as long as no known difference applies."""

import warnings

import pokerkit as pk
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

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import payouts, split_pots
from feltwatch_engine.chips.stakes import Posts, Stakes, structure_for
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.games import GAMES, PRE_FLOP
from feltwatch_engine.hand.payout import pots_of

UNIT = 5040  # halves and then divides among up to nine, so that there are no odd chips to differ on
TABLES = [(game, limit) for game in GAMES.values() for limit in game.limits]
LIMITS = {"fixed": "FIXED_LIMIT", "pot": "POT_LIMIT", "no": "NO_LIMIT"}
BY_HAND = ("HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING", "HOLE_CARDS_SHOWING_OR_MUCKING")


def pokerkit_state(game, structure, stacks):
    late = structure.big_bet if structure.limit == "fixed" else structure.small_bet
    streets = [pk.Street(False, (False,) * game.hole, 0, False, pk.Opening.POSITION, structure.small_bet, None)]
    for cards, bet in ((3, structure.small_bet), (1, late), (1, late)):
        streets.append(pk.Street(False, (), cards, False, pk.Opening.POSITION, bet, None))
    any_five = pk.StandardHighHand if game.deck == 52 else pk.ShortDeckHoldemHand
    hands = (pk.OmahaHoldemHand if game.plays == "exactly two" else any_five, pk.OmahaEightOrBetterLowHand)
    order = -1 if len(stacks) == 2 else 1
    return pk.State(
        tuple(step for step in pk.Automation if step.name not in BY_HAND), pk.Deck.STANDARD, hands[: 1 + game.has_low],
        tuple(streets), pk.BettingStructure[LIMITS[structure.limit]], not structure.dead_antes,
        structure.antes[::order], structure.blinds[::order], 0, stacks, len(stacks), mode=pk.Mode.CASH_GAME,
    )  # fmt: skip


class InStep(RuleBasedStateMachine):
    betting = None

    @initialize(
        table=st.sampled_from(TABLES),
        stacks=st.lists(st.integers(1, 12) | st.integers(13, 300), min_size=2, max_size=7),
        house=st.tuples(st.sampled_from([0, 0, 1, 2]), st.booleans(), st.booleans(), st.booleans()),
        rng=st.randoms(use_true_random=True),
    )
    def deal(self, table, stacks, house, rng):
        (self.game, limit), (ante, one_ante, straddle, no_small) = table, house
        stakes = Stakes(
            "actions",
            chip=1,
            small_blind=UNIT,
            big_blind=2 * UNIT,
            ante=ante * UNIT,
            big_blind_ante=one_ante,
            limit=limit,
        )
        structure = structure_for(stakes, Posts(straddle, no_small and not straddle), self.game, range(len(stacks)))
        names, stacks = "abcdefgh"[: len(stacks)], [stack * UNIT for stack in stacks]
        deck = rng.sample(self.game.cards, self.game.deck)
        self.betting, self.board = Betting(structure, names, stacks), deck[:5]
        self.holes = {name: deck[5 + self.game.hole * n :][: self.game.hole] for n, name in enumerate(names)}
        short_blind = any(0 < b > s - a for s, a, b in zip(stacks, structure.antes, structure.blinds, strict=True))
        self.other = None if short_blind else pokerkit_state(self.game, structure, stacks)
        for hole in self.holes.values() if self.other else []:
            self.other.deal_hole("".join(map(str, hole)))
        self.straddled, self.short_all_in = max(structure.blinds) > 2 * UNIT, None
        self.advance()

    def advance(self):
        other = self.other
        while other and other.status and (other.actor_index is None or self.betting.over):
            if other.actor_index is not None:
                assert other.check_or_call().amount == 0  # the only player with chips
            elif other.can_show_or_muck_hole_cards(True):
                other.show_or_muck_hole_cards(True)
            else:
                dealt = len(other.board_cards)
                other.deal_board("".join(map(str, self.board[dealt : max(3, dealt + 1)])))

    def act(self, action, total=0):
        betting, options = self.betting, self.betting.options()
        if action == "raise" and total < betting.to_match + betting._least_raise:
            self.short_all_in = betting.street
        if action == "raise" and betting.structure.limit == "fixed" and total != betting.to_match + betting._bet_size:
            self.other = None  # it has no half-bet or completion rule
        if action == "raise" and betting._total_to_cover_all(betting.actor) <= total < min(
            options.everything, betting.to_match + betting._least_raise
        ):
            self.other = None  # it asks for a whole raise even when less puts everyone all in
        if self.other and action == "raise":
            assert not options.barred
            self.other.complete_bet_or_raise_to(total)
        elif self.other:
            with warnings.catch_warnings(action="ignore"):
                (self.other.fold if action == "fold" else self.other.check_or_call)()
        betting.act(betting.actor, action, total)
        self.advance()

    @rule(action=st.sampled_from(["call", "call", "fold"]))
    def call_or_fold(self, action):
        if not self.betting.over:
            self.act(action)

    @precondition(lambda self: self.betting and not self.betting.over and not self.betting.options().barred)
    @rule(share=st.sampled_from([0, 0.3, 1]))
    def bet_or_raise(self, share):
        options = self.betting.options()
        self.act("raise", options.least + int((options.most - options.least) * share) // UNIT * UNIT)

    @invariant()
    def chips_are_conserved_and_no_stack_is_negative(self):
        assert sum(self.betting.stacks) + self.betting.pot == sum(self.betting.starting)
        assert min(self.betting.stacks) >= 0

    @invariant()
    def the_same_options_are_open(self):
        betting, other = self.betting, self.other
        if not other or betting.over:
            return
        options = betting.options()
        assert (other.actor_index, other.checking_or_calling_amount) == (betting.actor, options.call)
        if options.barred:
            known = "capped" in options.barred or (self.short_all_in == betting.street and "reopen" in options.barred)
            assert known or not other.can_complete_bet_or_raise_to()
        else:
            assert other.max_completion_betting_or_raising_to_amount == options.most
            if not (self.straddled and betting.street == PRE_FLOP):
                covers_all = betting._total_to_cover_all(betting.actor)
                assert min(other.min_completion_betting_or_raising_to_amount, covers_all) == options.least

    def teardown(self):
        if not (betting := self.betting):
            return
        for _ in range(4 * len(betting.names)):
            if not betting.over:
                self.act("call")
        assert betting.over
        showdown = judge(self.game, self.board, {betting.names[n]: self.holes[betting.names[n]] for n in betting.live})
        won = payouts(split_pots(pots := pots_of(betting), [showdown]))
        stacks = [stack + won.get(name, 0) for name, stack in zip(betting.names, betting.stacks, strict=True)]
        assert sum(stacks) == sum(betting.starting)
        if self.other and len({bool(showdown.winners(pot.players)[1]) for pot in pots}) == 1:
            assert self.other.stacks == stacks


@pytest.mark.parametrize("examples", [100, pytest.param(400, marks=pytest.mark.thorough)])
def test_the_betting_keeps_in_step_with_pokerkit(examples):
    limits = settings(max_examples=examples, stateful_step_count=25)
    run_state_machine_as_test(InStep, settings=limits)
