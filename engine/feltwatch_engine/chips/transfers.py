"""Settles balances in the fewest payments."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

MOST_SEARCHED = 16  # parties; the search doubles with each, so beyond this a saving may be missed


class Transfer(NamedTuple):
    """One payment between two parties."""

    payer: int
    payee: int
    amount: int


@lru_cache(maxsize=16)
def _zero_sum_groups(amounts: tuple[int, ...]) -> list[list[int]]:
    """As many groups as possible that each sum to zero. A group of n then needs n - 1 payments."""
    sums, sizes, members = np.zeros(1, np.int64), np.zeros(1, np.int8), range(len(amounts))
    for amount in amounts:
        sums, sizes = np.append(sums, sums + amount), np.append(sizes, sizes + 1)
    most = np.zeros(len(sums), np.int8)  # for each subset, as a bit mask: the most zero-sum groups that it splits into
    for size in range(1, len(amounts) + 1):
        subsets = np.flatnonzero(sizes == size)
        # Flipping a bit may also add a member, but larger subsets still have 0, so they never give the maximum.
        most[subsets] = np.max([most[subsets ^ 1 << n] for n in members], axis=0) + (sums[subsets] == 0)
    found: list[list[int]] = []
    subset = len(sums) - 1
    while subset:
        if sums[subset] == 0:
            found.append([])
        _, member = max((most[subset ^ 1 << n], n) for n in members if subset >> n & 1)
        found[-1].append(member)
        subset ^= 1 << member
    return found


def _pay_largest(owed: dict[int, int]) -> Transfer:
    """Books a payment that settles two parties if there is one, or else one between the largest debt and credit."""
    payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
    payer, payee = next(((a, b) for a in owed for b in owed if 0 < owed[b] == -owed[a]), (payer, payee))
    amount = min(-owed[payer], owed[payee])
    for party, change in ((payer, amount), (payee, -amount)):
        owed[party] += change
        if not owed[party]:
            del owed[party]
    return Transfer(payer, payee, amount)


def fewest_transfers(balances: Mapping[int, int]) -> Iterator[Transfer]:
    """The payments that settle everyone. `balances` is what each party is still to receive, and sums to zero."""
    assert sum(balances.values()) == 0
    owed = {party: amount for party, amount in balances.items() if amount}
    while len(owed) > MOST_SEARCHED:
        yield _pay_largest(owed)
    parties = list(owed)
    for members in _zero_sum_groups(tuple(owed.values())):
        within = {parties[member]: owed[parties[member]] for member in sorted(members)}
        while within:
            yield _pay_largest(within)
