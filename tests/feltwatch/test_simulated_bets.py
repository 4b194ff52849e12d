"""The simulated cash game is the truth that counted bets are measured against, so it must add up."""

from collections import Counter

import pytest

from benchmarks.scoring import score_pot
from feltwatch.demo.cash_game import HandBets
from feltwatch.demo.chip_piles import chips_in
from feltwatch.demo.home_game import HomeGame
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import Posts, structure_for


def worth(night, time, *roles, seat=None):
    piles = [p for p in night.cash_game.piles.at(time) if p.role in roles and seat in (None, p.seat)]
    return night.cash_game.chip_set.worth(chips_in(piles))


def check(night):
    stacks = Counter()
    for hand in (hand for hand in night.hands if hand.winners):
        bets, seats = hand.bets, sorted(hand.seats, key=lambda seat: (seat <= hand.button, seat))
        stacks.update(bets.bought)
        assert bets.stacks == {seat: stacks[seat] for seat in seats}
        structure = structure_for(night.cash_game.chip_set.stakes, Posts(), night.game, seats)
        betting = Betting(structure, [*map(str, seats)], [stacks[seat] for seat in seats])
        for action in bets.actions[2:]:
            betting.act(seats.index(action.seat), action.verb.replace("bet", "raise"), action.total)
            assert betting.moves[-1][2:] == (action.verb, action.total, action.all_in)
        assert betting.over
        assert bets.pot == betting.pot + sum(betting.returned) == sum(bets.won.values())
        assert {seats[player] for player in betting.live} >= set(hand.winners)
        put_in = {}
        for action in bets.actions:
            put_in[action.street, action.seat] = action.total
            assert worth(night, action.time, "bet", "pot") == sum(put_in.values())
        stacks.subtract(bets.paid)
        stacks.update(bets.won)
        assert {seat: worth(night, hand.swept[0], "stack", seat=seat) for seat in seats} == {
            s: stacks[s] for s in seats
        }
        assert not worth(night, hand.swept[0], "bet", "pot", "guard", "winnings")
        drawn = Counter()
        for prop, _ in night.film.present(hand.swept[0]):
            drawn.update(dict([prop.chips] if prop.chips else []))
        assert drawn == chips_in(night.cash_game.piles.at(hand.swept[0]))


@pytest.mark.parametrize("seed", range(6))
def test_the_betting_is_legal_and_the_chips_on_the_table_are_the_amounts(seed):
    check(HomeGame(seed, 8, real_bets=True))


def test_a_pot_is_scored_in_major_units_and_by_seat():
    bets, seats = HandBets((), {}, {}, {1: 1025, 3: 1025}, {1: 2050}), {"Ann": 1, "Bob": 3}
    right = score_pot(bets, {"pot": 20.5, "pot_sure": True, "paid": {"Ann": 10.25, "Bob": 10.25}}, seats)
    assert [key for key, value in right.items() if not value] == ["pots sure and wrong"]
    near = score_pot(bets, {"pot": 22, "pot_sure": True, "paid": {"Ann": 22}}, seats)
    assert [key for key, value in near.items() if not value] == ["pots exact", "payers"]
    assert [key for key, value in score_pot(bets, None, seats).items() if value] == ["pots"]
