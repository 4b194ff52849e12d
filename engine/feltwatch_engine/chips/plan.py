"""The list of who pays whom. It stays the same while it is paid, in whole or in part, so no instruction changes."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.accounts import round_to_zero_sum
from feltwatch_engine.chips.transfers import Transfer, fewest_transfers

Pair = tuple[int, int]  # a payer and a payee


@dataclass(frozen=True)
class Plan:
    """Payments that settle the tabs, and how much of each has been `paid`. `key` names this list and no other."""

    key: str
    transfers: list[Transfer]
    paid: Counter[Pair]

    def left_to_pay(self, pair: Pair) -> int:
        return sum(transfer.amount for transfer in self.transfers if transfer[:2] == pair) - self.paid[pair]

    @property
    def unpaid(self) -> list[Transfer]:
        """What is left of each payment."""
        return [Transfer(*t[:2], left) for t in self.transfers if (left := t.amount - self.paid[t[:2]])]


@dataclass(frozen=True)
class Terms:
    """Payments are multiples of `unit`, and what is less stays on the tab. With a `host`, each is to or from them."""

    unit: int = 1
    host: int | None = None

    def key(self, tabs: Mapping[int, int], earlier_payments: int) -> str:
        owing = sorted((party, amount) for party, amount in tabs.items() if amount)
        named = (owing, self.unit, earlier_payments, *([] if self.host is None else [self.host]))
        return hashlib.sha256(repr(named).encode()).hexdigest()[:16]

    def transfers(self, tabs: Mapping[int, int]) -> list[Transfer]:
        units = round_to_zero_sum({party: Fraction(tabs[party], self.unit) for party in sorted(tabs)})
        rounded = {party: count * self.unit for party, count in units.items() if count}
        if (host := self.host) is None:
            return list(fewest_transfers(rounded))
        guests = sorted((party for party in rounded if party != host), key=rounded.__getitem__)
        return [Transfer(p, host, -rounded[p]) if rounded[p] < 0 else Transfer(host, p, rounded[p]) for p in guests]


def plan_payments(tabs: Mapping[int, int], payments: Sequence[tuple[str, Transfer]], terms: Terms) -> Plan:
    """The list that is being paid off, if nothing else has changed the tabs since it was drawn up, or else a new one.

    `payments` are all those that the tabs already hold, each with the key of the list that it was on, if any.
    """
    by_list = defaultdict[str, list[Transfer]](list)
    for key, transfer in payments:
        by_list[key].append(transfer)
    for key, own in reversed(by_list.items()):
        before, paid = Counter(tabs), Counter[Pair]()
        for payer, payee, amount in own:
            before[payer] -= amount
            before[payee] += amount
            paid[payer, payee] += amount
        if key == terms.key(before, len(payments) - len(own)):
            plan = Plan(key, terms.transfers(before), paid)
            if all(plan.left_to_pay(pair) >= 0 for pair in paid):
                return plan
    return Plan(terms.key(tabs, len(payments)), terms.transfers(tabs), Counter())
