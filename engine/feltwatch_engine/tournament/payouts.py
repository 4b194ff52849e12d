"""How a prize pool is divided among the places."""

from collections.abc import Sequence
from fractions import Fraction

from feltwatch_engine.errors import InputError

# From this many entries, the percentage for each place. The last place paid gets back more than an entry.
_USUAL_PERCENTAGES: dict[int, tuple[float, ...]] = {
    0: (100,),
    5: (65, 35),
    8: (50, 30, 20),
    16: (45, 27, 18, 10),
    23: (40, 25, 16, 11, 8),
    31: (37, 23, 15, 11, 8, 6),
    41: (35, 22, 15, 10, 7.5, 6, 4.5),
    51: (33, 21, 14, 10, 7.5, 6, 4.5, 4),
    61: (32, 20, 13.5, 10, 7.5, 5.5, 4.5, 4, 3),
    71: (30, 19.5, 13, 10, 7.5, 6, 4.5, 4, 3, 2.5),
    86: (28, 18, 12.5, 9.5, 7.5, 6, 4.5, 3.5, 3, 2.5, 2.5, 2.5),
}


def usual_shares(entries: int) -> tuple[Fraction, ...]:
    """Each paid place's share of the pool, first place first, for a field of this size."""
    percentages = _USUAL_PERCENTAGES[max(least for least in _USUAL_PERCENTAGES if least <= entries)]
    return tuple(Fraction(percentage) / 100 for percentage in percentages)


def prizes(pool: int, shares: Sequence[Fraction], unit: int) -> tuple[int, ...]:
    """The pool in proportion to the shares. Each prize is a multiple of the unit, but the first takes what is over."""
    if not any(shares) or min(shares) < 0:
        raise InputError("at least one place must be paid, and no share can be below zero")
    if list(shares) != sorted(shares, reverse=True):
        raise InputError("no place can be paid more than the place above it")
    whole = sum(shares)
    return tuple(rounded([Fraction(pool * share, whole) for share in shares], pool, unit))


def rounded(amounts: Sequence[Fraction], total: int, unit: int) -> list[int]:
    """Amounts that sum to `total`, as multiples of the unit that still do: the largest remainders are rounded up.

    Of equal remainders the larger amount goes first, and then the earlier. The largest amount also takes any part of
    the total that is less than a unit.
    """
    if unit < 1:
        raise InputError("the amount to round to must be more than zero")
    results = [amount // unit * unit for amount in amounts]
    spare_units, odd_part = divmod(total - sum(results), unit)
    by_remainder = sorted(range(len(amounts)), key=lambda at: (-(amounts[at] % unit), -amounts[at]))
    for at in by_remainder[:spare_units]:
        results[at] += unit
    results[amounts.index(max(amounts))] += odd_part
    return results
