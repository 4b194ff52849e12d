"""The list of who pays whom. It stays the same while its payments are ticked off, so nobody's instructions change."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.accounts import round_to_zero_sum
from feltwatch_engine.chips.transfers import Transfer, fewest_transfers


@dataclass(frozen=True)
class Plan:
    """Payments that settle the tabs, and those of them that are `paid`. `key` names this list and no other."""

    key: str
    transfers: list[Transfer]
    paid: list[Transfer]

    @property
    def unpaid(self) -> list[Transfer]:
        return [transfer for transfer in self.transfers if transfer not in self.paid]


def _key(tabs: Mapping[int, int], unit: int, earlier_payments: int) -> str:
    owing = sorted((party, amount) for party, amount in tabs.items() if amount)
    return hashlib.sha256(repr((owing, unit, earlier_payments)).encode()).hexdigest()[:16]


def _rounded_transfers(tabs: Mapping[int, int], unit: int) -> list[Transfer]:
    units = round_to_zero_sum({party: Fraction(tabs[party], unit) for party in sorted(tabs)})
    return list(fewest_transfers({party: count * unit for party, count in units.items()}))


def plan_payments(tabs: Mapping[int, int], payments: Sequence[tuple[str, Transfer]], unit: int) -> Plan:
    """The plan in multiples of `unit`; what is less stays on the tab.

    `payments` are all those that the tabs already hold, oldest first, each with the key of the plan that it was on.
    """
    key = payments[-1][0] if payments else ""
    paid, before = [transfer for own, transfer in payments if own == key], Counter(tabs)
    for payer, payee, amount in paid:
        before[payer] -= amount
        before[payee] += amount
    if key == _key(before, unit, len(payments) - len(paid)):
        transfers = _rounded_transfers(before, unit)
        if all(transfer in transfers for transfer in paid):
            return Plan(key, transfers, paid)
    return Plan(_key(tabs, unit, len(payments)), _rounded_transfers(tabs, unit), [])
