"""Each player's stack, run on from their buy-ins by the bets that the camera saw. None of it is money."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from feltwatch_engine.chips.bank import BankEntry
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_referee.storage.store import HandRow

_BETWEEN_STACKS = ("side-bet-in-chips", "amendment-in-chips")


@dataclass(frozen=True)
class _Stack:
    """One person's chips after so many of their `entries` in the bank."""

    entries: int = 0
    amount: int = 0
    sure: bool = True
    is_bought: bool = False

    def after_entry(self, entry: BankEntry) -> "_Stack":
        entries = self.entries + 1
        if entry.kind == "cash-out":
            return _Stack(entries)
        if entry.kind == "count":
            return replace(self, entries=entries, amount=entry.amount, sure=True, is_bought=True)
        is_bought = self.is_bought or entry.kind == "buy-in"
        return replace(self, entries=entries, amount=self.amount + entry.amount, is_bought=is_bought)

    def after_hand(self, net: Estimate) -> "_Stack":
        """Nobody loses more than they have. But whoever plays with nothing has chips that are yet to be entered."""
        amount = max(0, self.amount + net.amount) if self.amount > 0 else self.amount + net.amount
        return replace(self, amount=amount, sure=self.sure and net.sure and amount == self.amount + net.amount)

    @property
    def estimate(self) -> Estimate | None:
        return Estimate(max(0, self.amount), self.sure and self.amount >= 0) if self.is_bought else None


def _comes_before(entry: BankEntry, row: HandRow, stack: _Stack) -> bool:
    """Chips that are bought during a hand wait for the next, unless the player has no others."""
    if entry.kind == "count":
        return (entry.after_hand or 0) < row.id
    return entry.time <= row.opened or (entry.kind == "buy-in" and stack.amount <= 0)


def _counts(entries: Iterable[BankEntry]) -> list[BankEntry]:
    """A count takes in all that was entered before it."""
    return [entry for entry in entries if entry.kind == "count"]


class EstimatedStacks:
    """Hands are added in the order that they were played, so that one more costs the same however many came before."""

    def __init__(self, entries: Iterable[BankEntry], person: Callable[[int], int]) -> None:
        self._person, self._entries = person, defaultdict[int, list[BankEntry]](list)
        for entry in entries:
            if entry.kind in _BETWEEN_STACKS:
                self._entries[person(entry.player)].append(replace(entry, amount=-entry.amount))
                self._entries[person(entry.payee)].append(entry)
            elif entry.kind in ("buy-in", "count", "cash-out"):
                self._entries[person(entry.player)].append(entry)
        self._stacks: dict[int, _Stack] = {}
        self._began: dict[tuple[int, int], _Stack] = {}  # by hand and person

    def _before(self, row: HandRow | None, person: int) -> _Stack:
        stack = self._stacks.get(person, _Stack())
        later = self._entries[person][stack.entries :]
        for n, entry in enumerate(later):
            if row and not any(_comes_before(each, row, stack) for each in (entry, *_counts(later[n:]))):
                break
            stack = stack.after_entry(entry)
        return stack

    def add(self, row: HandRow, net: Mapping[int, Estimate]) -> None:
        """`net` is what a booked hand did to each player's stack."""
        for player, change in net.items():
            person = self._person(player)
            stack = self._began[row.id, person] = self._before(row, person)
            self._stacks[person] = stack.after_hand(change)

    def of(self, player: int, row: HandRow | None = None) -> Estimate | None:
        """What a player began a hand with, or else what they have now. None unless they have bought in."""
        person = self._person(player)
        return ((row and self._began.get((row.id, person))) or self._before(row, person)).estimate
