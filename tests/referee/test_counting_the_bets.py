"""From stacks that were seen to the betting, with no film and no network."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.sighted_nights import play
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_referee.audit.video import auditor
from feltwatch_referee.following.betting.account import likeliest_bets
from feltwatch_referee.following.constraints import constraints_of
from feltwatch_referee.following.follower import follow
from feltwatch_referee.storage import codec
from feltwatch_vision.sightings import Log, Sightings, StackSighting
from feltwatch_vision.stacks import Count, Run
from tests.sightings import LATER, Table
from tests.support import BOARD

VALUES = {"white": 1, "red": 5, "green": 25}
FLOP, TURN, RIVER = BOARD[:8], BOARD[9:11], BOARD[12:]
HOLES = {1: "As Ad", 2: "2c 2d", 3: "3c 3d"}
POT_AT = 2j / 3 + 3.6


def counts(text):
    """Such as "2 red", or "2 red 0.7/3 red 0.3" for a doubt."""
    ways = [[*way.split(), 0.995][:3] for way in text.split("/")]
    return tuple(Count((Run(colour, int(count)),), float(chance)) for count, colour, chance in ways)


class CashTable(Table):
    """Hold'em for three at 1/2. Seat 1 has the button, and each player has a stack beside their cards."""

    def __init__(self, stacks=None, seats=3, first_card_to=2):
        super().__init__("holdem", seats)
        self._hand.stakes = Stakes("cash", chip=1, small_blind=1, big_blind=2, counts_bets=True)
        self.stacks, self.estimates, self._out = [], stacks or {}, dict.fromkeys(self.seats, 0)
        for seat in self.seats:
            self.stack(self.own(seat), "14 red", unchanged=True)
        self.push(2, "1 white")
        self.push(3, "2 white")
        self.deal(button=first_card_to - 1)

    def own(self, seat):
        return self.seats[seat] * (1 + (0.4 + 2j) / abs(self.seats[seat]))

    def stack(self, at, text, **more):
        self.stacks.append(StackSighting(at, self.now, LATER, counts(text), **more))

    def push(self, seat, *stacks):
        for text in stacks:
            self.stack(self.seats[seat] * (1 - 1.5 / abs(self.seats[seat])) + 0.65 * (self._out[seat] % 2), text)
            self._out[seat] += 1
        self.wait(3.5)

    def lift(self, which):
        self.stacks = [replace(s, until=self.now) if s.until == LATER and which(s) else s for s in self.stacks]

    def street(self, cards):
        """The dealer gathers any bets, and deals."""
        if any(self._out.values()):
            self.lift(lambda s: not s.unchanged and abs(s.at - POT_AT) > 1.2)
            self.wait(0.8)
            self.stack(POT_AT + 0.1j * len(self.dealt), "4 white 0.5/5 white 0.5")
        self._out = dict.fromkeys(self.seats, 0)
        self.wait(3)
        self.board(cards)

    def check_down(self, *seats):
        for cards in (FLOP, TURN, RIVER):
            if cards.split()[0] not in self.dealt:
                self.street(cards)
        for seat in seats:
            self.show(seat, HOLES[seat])
        self.wait(3)
        return self

    def followed(self, blinds=(1, 2)):
        log = replace(self.log(), stacks=tuple(self.stacks)).before(self.now)
        return follow(log, replace(constraints_of(self.hand), chip_values=VALUES, blinds=blinds))

    @property
    def betting(self):
        hand, evidence = self.hand, self.followed().betting
        return seen_betting(replace(hand, seen_bets=likeliest_bets(hand, evidence, VALUES, self.estimates)))

    @property
    def story(self):
        told = (bet for bet in self.betting.actions if bet.action != "check")
        return ", ".join(f"{b.seat} {b.action} {b.total}{' all in' * b.all_in}".replace("fold 0", "fold") for b in told)


def limped(**how):
    table = CashTable(**how)
    table.push(1, "2 white")
    table.push(2, "1 white")
    table.street(FLOP)
    return table


def test_bets_that_were_plainly_counted_are_sure():
    table = CashTable()
    table.push(1, "1 red", "1 white")
    table.fold(2)
    table.push(3, "4 white")
    table.street(FLOP)
    table.push(3, "2 red")
    table.push(1, "2 red")
    assert table.check_down(1, 3).story == "1 raise 6, 2 fold 1, 3 call 6, 3 bet 10, 1 call 10"
    assert (table.betting.paid, table.betting.is_sure) == ({1: 16, 2: 1, 3: 16}, True)


def test_the_calls_put_a_miscounted_bet_right():
    table = limped()
    table.push(2, "4 red 0.9/3 red 0.1")
    table.push(3, "3 red")
    table.push(1, "3 red")
    assert table.check_down(1, 2, 3).story.endswith("2 bet 15, 3 call 15, 1 call 15")
    assert not table.betting.is_sure  # since the counts differ


def test_calls_show_that_a_bet_has_another_colour_beneath():
    table = limped()
    table.push(2, "3 white")
    table.push(3, "1 red", "2 white")
    table.fold(1)
    assert table.check_down(2, 3).story.endswith("2 bet 7, 3 call 7, 1 fold")


def test_chips_that_were_taken_back_before_the_next_bet_are_none():
    table = limped()
    table.push(2, "1 red")
    table.lift(lambda stack: stack is table.stacks[-1])
    table.wait(3)
    table.push(3, "1 red")
    table.fold(1, 2)
    table.wait(6)
    assert table.betting.paid == {1: 2, 2: 2, 3: 7}


def test_a_card_that_was_dealt_face_up_does_not_end_the_betting():
    table = CashTable()
    table.card("As", table.seats[1] - 0.2, whole=False)
    table.wait(1)
    table.push(1, "2 white")
    table.push(2, "1 white")
    table.street(FLOP)
    table.push(2, "2 red")
    table.fold(3)
    table.push(1, "2 red")
    table.check_down(2).take_cards("As")
    table.check_down(1).wait(4)
    assert table.betting.paid == {1: 12, 2: 12, 3: 2}


def test_the_blinds_say_who_has_the_button_where_the_deal_does_not():
    table = CashTable(seats=5, first_card_to=3)
    assert [table.followed(blinds).button for blinds in ((0, 0), (1, 2))] == [2, 1]


def test_whoever_shows_down_has_called_though_the_dealer_took_the_chips_unseen():
    table = limped()
    table.push(2, "3 red")
    table.fold(3)
    assert table.check_down(1, 2).betting.paid == {1: 17, 2: 17, 3: 2}
    assert not table.betting.is_sure  # one count alone


def test_two_counts_that_may_both_be_out_are_not_sure():
    table = limped()
    for seat in (2, 3):
        table.push(seat, "3 red 0.7/4 red 0.3")
    table.fold(1)
    assert (table.check_down(2, 3).betting.pot, table.betting.is_sure) == (36, False)


def test_a_bet_that_was_missed_is_known_by_its_call():
    table = limped()
    table.wait(3)
    table.push(3, "2 red")
    table.push(1, "2 red")
    assert table.check_down(1, 2, 3).betting.paid == {1: 12, 2: 12, 3: 12}


def test_an_uncalled_bet_is_in_the_pot_but_never_sure():
    table = limped()
    table.push(2, "1 green")
    table.fold(3, 1)
    table.wait(6)
    assert (table.betting.paid, table.betting.is_sure) == ({1: 2, 2: 27, 3: 2}, False)


def test_a_chip_on_the_cards_and_a_players_own_stack_are_no_bets():
    table = limped()
    table.stack(table.seats[2] + 0.1, "1 red")
    table.wait(3)
    table.lift(lambda stack: stack.at == table.own(3))
    table.wait(1)
    table.stack(table.own(3), "9 red", unchanged=False)
    table.stack(table.own(3) + 0.65, "5 red")
    table.wait(3)
    assert table.check_down(1, 2, 3).betting.pot == 6


def test_a_blind_that_is_taken_back_for_a_larger_chip_is_not_counted_twice():
    table = CashTable()
    table.push(1, "1 red")
    for seat in (2, 3):
        (blind,) = (s for s in table.stacks if not s.unchanged and abs(s.at - table.seats[seat]) < 2)
        table.lift(lambda stack, blind=blind: stack is blind)
        table.wait(1)
        table.stack(blind.at, "1 red")
        table.wait(3.5)
    assert table.check_down(1, 2, 3).betting.paid == {1: 5, 2: 5, 3: 5}


def test_one_large_chip_from_a_player_who_nobody_calls_again_is_a_call():
    table = CashTable()
    table.push(1, "2 white")
    table.push(2, "1 green")
    assert table.check_down(1, 2, 3).betting.pot == 6


def test_a_raise_is_answered_on_a_second_round():
    table = limped()
    table.push(2, "1 red")
    table.push(3, "4 red")
    table.fold(1)
    table.push(2, "3 red")
    assert table.check_down(2, 3).story.endswith("2 bet 5, 3 raise 20, 1 fold, 2 call 20")


def test_an_all_in_takes_its_amount_from_the_stack_that_has_run_on():
    table = limped(stacks={1: 300, 2: 65, 3: 300})
    table.push(2, "11 red 0.3/12 red 0.4/13 red 0.3", "2 white 0.4/3 white 0.3/4 white 0.3")
    table.fold(3)
    table.push(1, "2 green", "2 red", "2 white 0.5/3 white 0.5")
    for seat in (1, 2):
        table.show(seat, HOLES[seat])
    assert table.check_down().story.endswith("2 bet 63 all in, 3 fold, 1 call 63")


def test_the_betting_so_far_is_given_and_is_not_run_on():
    table = limped()
    table.push(2, "2 red")
    assert (table.betting.bets[-1].seat, table.betting.pot, table.betting.is_sure) == (2, 16, False)


@pytest.mark.parametrize("seed", range(12))
def test_any_stacks_at_all_give_a_legal_account(seed):
    rng, table = Random(seed), CashTable(stacks={1: 40, 3: 7} if seed % 2 else None)
    for cards in (FLOP, TURN, RIVER):
        for _ in range(rng.randrange(7)):
            colour = rng.choice([*VALUES])
            table.stack(
                complex(rng.uniform(-8, 8), rng.uniform(-5, 5)), f"{rng.randint(1, 9)} {colour} 0.6/1 {colour} 0.4"
            )
            table.wait(rng.uniform(0, 4))
        table.street(cards)
    betting = table.check_down(1, 2).betting
    assert betting.fits
    assert betting.betting.over
    assert not any(bet.action == "fold" and bet.seat != 3 for bet in betting.bets)


def test_stacks_are_stored_with_a_hands_sightings():
    log = Log(
        Sightings((), 9.0, 0j, {}, (StackSighting(1 + 2j, 3, 4, counts("2 red 0.7/3 red 0.3"), 0.9),)), (1.0,) * 9
    )
    assert codec.decode_log(codec.encode_log(log)) == log


@pytest.mark.slow
def test_a_night_is_ruled_the_same_whether_or_not_its_bets_are_counted():
    night = SightedGame(1, 3, poor=0, real_bets=True)
    given, nights = night.cash_game.chip_set, []
    for counting in ({}, {"chips": given.values, "blinds": given.blinds}):
        with auditor(night.game, night.rules, None, **counting) as referee:
            nights.append(play(night, referee))
    pots = [round(100 * hand.pop("pot")) for hand in nights[1]]
    assert [{key: hand[key] for key in plain} for plain, hand in zip(*nights, strict=True)] == nights[0]
    assert pots == pytest.approx([hand.bets.pot for hand in night.hands if hand.bets], rel=0.1)  # it miscounts
