from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwatch_engine.chips.accounts import round_to_zero_sum
from feltwatch_engine.chips.amounts import DOLLARS, Currency
from feltwatch_engine.chips.transfers import fewest_transfers
from feltwatch_engine.errors import InputError

EUROS, YEN, DINARS = Currency("EUR", "€", 2), Currency("JPY", "¥", 0), Currency("KWD", "KWD", 3)


@pytest.mark.parametrize(
    ("currency", "text", "amount"),
    [
        *((DOLLARS, text, 1250) for text in ("12.5", "12,50", " $ 12.50 ", "12.50 usd", "12.5000", "\uff11\uff12.5")),
        *((DOLLARS, text, 120000) for text in ("$1,200", "1,200", "1 200", "1\u202f200", "1’200", "1.200,00", "1200.")),
        (DOLLARS, ".5", 50),
        *((DOLLARS, text, 4925) for text in ("40+9,25", "$40 + $9.25", "8x5 + 37 × 0.25", "9*5+4.25")),
        (DOLLARS, "0.500", 50),
        (DOLLARS, "1,234,567.89", 123456789),
        (DOLLARS, "1,20,000", 12000000),
        (EUROS, "1 200,5 €", 120050),
        (YEN, "1.200", 1200),
        *((DINARS, text, 1255) for text in ("1.255", "1,2550")),
        (DINARS, "1.200,000\xa0KWD", 1200000),
        (DOLLARS, "+$45", 4500),
        *((Currency("XCG", "Cg.", 2), text, 1250) for text in ("Cg.12.50", "12,50\xa0Cg.")),
        (Currency("XOF", "F\u202fCFA", 0), "F\u202fCFA\xa01,200", 1200),
    ],
)
def test_amounts_as_people_write_them(currency, text, amount):
    assert currency.read(text) == amount


@pytest.mark.parametrize(
    ("currency", "text", "reason"),
    [
        (DOLLARS, "1.200", "could mean 1200 or 1.2"),
        (EUROS, "1,200", "could mean 1200 or 1.2"),
        (DOLLARS, "€5", "is not in USD"),
        (DOLLARS, "12.5055", "more than 2 decimals"),
        (YEN, "12.5", "not a whole number"),
        (DOLLARS, "9" * 14, "too large"),
        (DOLLARS, " ", "is missing"),
        *((DOLLARS, text, "below zero") for text in ("-5", "$-5", "(5)")),
        *((DOLLARS, text, "odd places") for text in ("1,20,0", "12 50", "1.2.3", "1,200,50")),
        *(
            (DOLLARS, text, "not an amount")
            for text in ("1e3", "5k", "nan", ".", "$", "1/2", "½", "5²", "5-", "5+", "+", "3x", "1.5x4")
        ),
    ],
)
def test_an_unclear_amount_is_refused_with_the_reason(currency, text, reason):
    with pytest.raises(InputError, match=reason):
        currency.read(text)


@given(st.sampled_from([DOLLARS, YEN, DINARS, Currency(), Currency("CAD", "CA$", 2)]), st.integers(0, 10**14))
def test_what_is_written_for_a_field_reads_back(currency, amount):
    assert currency.read(str(currency.number(amount))) == amount


def most_circles(amounts):
    first, rest = amounts[:1], range(1, len(amounts))
    groups = (group for size in range(len(amounts)) for group in combinations(rest, size))
    closed = (group for group in groups if sum(first) + sum(amounts[n] for n in group) == 0)
    return max((1 + most_circles([amounts[n] for n in rest if n not in group]) for group in closed), default=0)


@given(st.lists(st.integers(-9, 9), max_size=22))
def test_transfers_settle_everyone_in_the_fewest_payments(amounts):
    owed = dict(enumerate([*amounts, -sum(amounts)]))
    unsettled, transfers = [amount for amount in owed.values() if amount], list(fewest_transfers(owed))
    for payer, payee, amount in transfers:
        assert owed[payer] < 0 < amount <= owed[payee]
        owed[payer] += amount
        owed[payee] -= amount
    assert not any(owed.values())
    if len(unsettled) <= 9:
        assert len(transfers) == len(unsettled) - most_circles(unsettled)


def test_largest_first_is_not_always_fewest():
    assert len(list(fewest_transfers(dict(enumerate([-9, -8, 6, 5, 4, 2]))))) == 4


def test_thirds_of_a_cent_are_rounded_without_making_money():
    thirds = {1: Fraction(100, 3), 2: Fraction(100, 3), 3: Fraction(100, 3), 4: Fraction(-100)}
    assert round_to_zero_sum(thirds) == {1: 34, 2: 33, 3: 33, 4: -100}
