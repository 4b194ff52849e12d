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
def _circles(amounts: tuple[int, ...]) -> list[list[int]]:
    """As many groups as possible that each sum to zero. A group of n then needs n - 1 payments."""
    sums, sizes, members = np.zeros(1, np.int64), np.zeros(1, np.int8), range(len(amounts))
    for amount in amounts:
        sums, sizes = np.append(sums, sums + amount), np.append(sizes, sizes + 1)
    best = np.zeros(len(sums), np.int8)  # by group: the most circles in it
    for size in range(1, len(amounts) + 1):
        groups = np.flatnonzero(sizes == size)
        # A group with one member more is still at nothing, so it never wins.
        best[groups] = np.max([best[groups ^ 1 << n] for n in members], axis=0) + (sums[groups] == 0)
    circles: list[list[int]] = []
    group = len(sums) - 1
    while group:
        if sums[group] == 0:
            circles.append([])
        _, member = max((best[group ^ 1 << n], n) for n in members if group >> n & 1)
        circles[-1].append(member)
        group ^= 1 << member
    return circles


def _pay_largest(owed: dict[int, int]) -> Transfer:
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
    for circle in _circles(tuple(owed.values())):
        within = {parties[member]: owed[parties[member]] for member in sorted(circle)}
        while within:
            yield _pay_largest(within)
