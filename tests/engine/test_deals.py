import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import calculate_icm

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import by_chips, by_icm, icm_values
from feltwatch_engine.tournament.payouts import prizes, usual_shares


@pytest.mark.parametrize(
    ("deal", "stacks", "to_win", "unit", "shares"),
    [
        (by_icm, [50, 30, 20], [7000, 3000], 1, [4518, 3225, 2257]),
        (by_icm, [5000, 3000, 1500, 500], [50000, 30000, 20000], 1, [37778, 31289, 22560, 8373]),
        (by_chips, [5000, 3000, 2000], [500, 300, 200], 1, [400, 320, 280]),
        (by_chips, [5000, 3000, 1500, 500], [500, 300, 200], 1, [500, 300, 150, 50]),
        (by_icm, [7, 7, 7], [50, 30, 20], 1, [34, 33, 33]),
        (by_chips, [7, 7, 7], [50, 30, 20], 1, [34, 33, 33]),
        (by_icm, [1, 3], [2], 1, [0, 2]),  # halves tie, and the larger stack goes first
        (by_icm, [20, 50, 30], [72, 30], 5, [25, 47, 30]),
        (by_icm, [10**14, 1], [70, 30], 1, [70, 30]),
    ],
)
def test_worked_deals(deal, stacks, to_win, unit, shares):
    assert deal(stacks, to_win, unit) == shares


def test_icm_agrees_with_pokerkit():
    rng = random.Random(30)
    for _ in range(30):
        players = rng.randint(2, 10)
        stacks = [rng.randint(1, 10 ** rng.randint(1, 5)) for _ in range(players)]
        places = rng.randint(1, players if players < 8 else 4)
        to_win = sorted((rng.randint(0, 100_000) for _ in range(places)), reverse=True)
        assert icm_values(stacks, to_win) == pytest.approx(calculate_icm(to_win, stacks), abs=1e-4)


def test_icm_is_right_to_the_cent_for_a_large_field_and_the_largest_prizes():
    """One stack among 39 equal ones has a value that is easy to sum exactly."""
    to_win, value, still_unplaced = [10**12 // 2**place for place in range(1, 13)], 0, Fraction(1)
    for place, prize in enumerate(to_win, 1):
        takes_it = Fraction(9, 9 + 2 * (40 - place))
        value += still_unplaced * takes_it * prize
        still_unplaced *= 1 - takes_it
    assert icm_values([2] * 20 + [9] + [2] * 19, to_win)[20] == pytest.approx(float(value), abs=0.01, rel=0)


@pytest.mark.parametrize("deal", [by_icm, by_chips])
def test_shares_sum_to_the_prizes_and_a_larger_stack_never_gets_less(deal):
    rng = random.Random(1)
    for _ in range(40):
        stacks = [rng.randint(1, 12) for _ in range(rng.randint(2, 6))]
        to_win = sorted((rng.randint(0, 300) for _ in range(rng.randint(1, len(stacks)))), reverse=True)
        unit = rng.choice([1, 5, 100])
        shares = deal(stacks, to_win, unit)
        in_order = [share for _, share in sorted(zip(stacks, shares, strict=True))]
        assert (sum(shares), in_order) == (sum(to_win), sorted(shares))
        assert min(shares) >= 0
        assert sum(share % unit > 0 for share in shares) <= 1


@pytest.mark.parametrize("deal", [by_icm, by_chips])
@pytest.mark.parametrize(
    ("stacks", "to_win", "unit", "cause"),
    [
        ([5], [1], 1, "from 2 to 100 stacks"),
        ([5] * 101, [1], 1, "from 2 to 100 stacks"),
        ([5, 3], [3, 2, 1], 1, "3 prizes for 2 players"),
        ([5, 3], [], 1, "at least one prize"),
        ([5, 3], [5, -1], 1, "below zero"),
        ([5, 3, 0], [3, 2], 1, "no chips is out"),
        ([10**400, 3], [3], 1, "stack is too large"),
        ([5, 3], [10**12, 1], 1, "prizes are too large"),
        ([5, 3], [3], 0, "round to"),
    ],
)
def test_a_deal_that_makes_no_sense_is_refused(deal, stacks, to_win, unit, cause):
    with pytest.raises(InputError, match=cause):
        deal(stacks, to_win, unit)


def test_the_usual_shares_follow_the_field_and_pay_back_more_than_an_entry():
    assert usual_shares(9) == (Fraction(1, 2), Fraction(3, 10), Fraction(1, 5))
    for entries in range(2, 300):
        shares = usual_shares(entries)
        assert sum(shares) == 1
        assert shares[-1] * entries > 1
        assert len(usual_shares(entries - 1)) <= len(shares) <= entries / 2


@settings(max_examples=60)
@given(st.integers(0, 100_000), st.integers(0, 120), st.sampled_from([1, 5, 100, 500, 2000]))
def test_prizes_sum_to_the_pool_never_rise_and_are_rounded(pool, entries, unit):
    shares = usual_shares(entries)
    paid = prizes(pool, shares, unit)
    assert sum(paid) == pool
    assert list(paid) == sorted(paid, reverse=True)
    for prize, share in zip(paid[1:], shares[1:], strict=True):
        assert prize % unit == 0
        assert abs(prize - pool * share) < unit


@pytest.mark.parametrize(("shares", "cause"), [([], "at least one"), ([0], "at least one"), ([1, 2], "place above")])
def test_shares_that_cannot_be_paid_are_refused(shares, cause):
    with pytest.raises(InputError, match=cause):
        prizes(100, shares, 1)
