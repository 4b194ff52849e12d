"""Deals: how the players who are left can share the prizes that are left, from their stacks."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, fsum, log, sqrt
from operator import mul

from feltwatch_engine.chips.amounts import MOST_DIGITS
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.payouts import rounded

MOST_PLAYERS = 100
MOST_IN_PRIZES = 10**12  # minor units, below which a float's error is far less than one


def by_chips(stacks: Sequence[int], prizes: Sequence[int], unit: int = 1) -> list[int]:
    """Each player gets the least prize left, and the rest goes in proportion to the stacks."""
    _check(stacks, prizes)
    least = min(prizes) if len(prizes) == len(stacks) else 0
    rest = sum(prizes) - least * len(stacks)
    return rounded([least + Fraction(rest * stack, sum(stacks)) for stack in stacks], sum(prizes), unit)


def by_icm(stacks: Sequence[int], prizes: Sequence[int], unit: int = 1) -> list[int]:
    """Each player gets the prize that they can expect under the independent chip model (ICM)."""
    # Equal stacks share one value, and the last digits are dropped, so that a float's error never breaks a tie.
    value_of = dict(zip(stacks, icm_values(stacks, prizes), strict=True))
    return rounded([round(Fraction(value_of[stack]), 6) for stack in stacks], sum(prizes), unit)


def icm_values(stacks: Sequence[int], prizes: Sequence[int]) -> list[float]:
    """Each player's expected prize, if each place from the first goes to one of the rest in proportion to their chips.

    Summing over the orders of finish takes factorial time. The same orders, with the same probabilities, come from a
    race in which each player's time is exponentially distributed, with their stack as its rate. So a player's value is
    one integral, over their own time, of the prize that they can expect at that time. On a logarithmic scale the
    integrand is smooth and vanishes at both ends, so the trapezoid rule gives it to a float's precision.
    """
    _check(stacks, prizes)
    step = 0.65 / sqrt(len(stacks) + 8)  # the more players, the narrower the peak for each place
    earliest, latest = log(1e-16 / sum(stacks)), log(40 / min(stacks))  # all but 1e-16 of every integral lies between
    terms = []
    for point in range(int((latest - earliest) / step) + 1):
        time = exp(earliest + point * step)
        racing = [exp(-stack * time) for stack in stacks]
        expected = zip(stacks, racing, _expected_prizes(racing, prizes), strict=True)
        terms.append([stack * time * chance * prize for stack, chance, prize in expected])
    return [step * fsum(own) for own in zip(*terms, strict=True)]


def _expected_prizes(racing: list[float], prizes: Sequence[int]) -> list[float]:
    """The prize that each player can expect by finishing now, given each one's chance of still being in the race."""
    # For each player, the chances that 0, 1, 2... of the players listed before them are ahead.
    ahead = [[1.0]]
    for chance in racing[:-1]:
        pairs = zip([*ahead[-1], 0.0], [0.0, *ahead[-1]], strict=True)
        ahead.append([chance * same + (1 - chance) * one_fewer for same, one_fewer in pairs][: len(prizes)])
    # Going backwards: the prize to expect for each of those counts, allowing for the players listed after them.
    worth, expected = list(map(float, prizes)), []
    for chance, counts in zip(reversed(racing), reversed(ahead), strict=True):
        expected.append(sum(map(mul, counts, worth)))
        pairs = zip(worth[: len(counts)], [*worth[1:], 0.0], strict=False)
        worth = [chance * same + (1 - chance) * one_lower for same, one_lower in pairs]
    return expected[::-1]


def _check(stacks: Sequence[int], prizes: Sequence[int]) -> None:
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise InputError(f"a deal takes from 2 to {MOST_PLAYERS} stacks, not {len(stacks):,}")
    if len(prizes) > len(stacks):
        raise InputError(f"there are {len(prizes):,} prizes for {len(stacks)} players: leave out those already won")
    if not prizes or min(prizes) < 0:
        raise InputError("a deal needs at least one prize, and none can be below zero")
    if min(stacks) <= 0:
        raise InputError("a player with no chips is out: leave out that stack, and any prize that it has won")
    if max(stacks) >= 10**MOST_DIGITS:
        raise InputError("a stack is too large")
    if sum(prizes) > MOST_IN_PRIZES:
        raise InputError(
            f"the prizes are too large: they can total {MOST_IN_PRIZES:,} of the smallest unit, such as cents"
        )
