"""A session's money: buy-ins and cash-outs with the host as bank, stacks, results, and what is still to be paid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Literal

BANK = 0  # stands where a player's id would
MoneyKind = Literal["buy-in", "missed-buy-in", "cash-out", "count", "adjustment", "payment"]


@dataclass(frozen=True)
class MoneyEntered:
    """A stored event: money in or out of the bank.

    A cash-out or a count fixes a stack, so it records which hands' results that stack already holds.
    """

    kind: MoneyKind
    player: int
    amount: int
    time: float
    paid: bool = False
    payee: int = BANK
    won: int = 0  # in the hands booked by then
    unsettled: tuple[int, ...] = ()  # hands whose chips had moved by then, but were not yet booked


@dataclass(frozen=True)
class MoneyChanged:
    """A stored event: a correction to an entry. Entries are numbered from 0 within the session."""

    entry: int
    amount: int
    paid: bool
    struck: bool


@dataclass
class Account:
    """One player's money in a session, in minor units."""

    bought: int = 0
    cashed: int = 0
    stack: int = 0  # after a cash-out, what amended hands have added or taken away since
    adjusted: int = 0
    for_points: int = 0
    handed_over: int = 0  # cash paid, less cash received
    holds_chips: bool = False

    @property
    def from_chips(self) -> int:
        return self.cashed + self.stack + self.adjusted - self.bought

    @property
    def result(self) -> int:
        return self.from_chips + self.for_points

    @property
    def to_receive(self) -> int:
        return self.result + self.handed_over


def round_to_zero_sum(exact: Mapping[int, Fraction]) -> dict[int, int]:
    """Whole amounts that still sum to zero: the largest remainders are rounded up."""
    rounded = {player: floor(amount) for player, amount in exact.items()}
    for player in sorted(exact, key=lambda player: rounded[player] - exact[player])[: -sum(rounded.values())]:
        rounded[player] += 1
    return rounded


def _account(player: int, entries: Sequence[MoneyEntered], won: Mapping[int, int]) -> Account:
    account, counted_in = Account(), 0
    for entry in entries:
        if entry.kind == "payment":
            account.handed_over += entry.amount * ((entry.player == player) - (entry.payee == player))
        elif entry.player != player:
            continue
        elif entry.kind == "adjustment":
            account.adjusted += entry.amount
        elif entry.kind in ("buy-in", "missed-buy-in"):
            account.bought += entry.amount
            account.handed_over += entry.amount * entry.paid
            if entry.kind == "buy-in":
                account.stack, account.holds_chips = account.stack + entry.amount, True
        else:
            counted_in = entry.won + sum(won.get(hand, 0) for hand in entry.unsettled)
            account.holds_chips = entry.kind == "count"
            account.stack = entry.amount if account.holds_chips else 0
            if entry.kind == "cash-out":
                account.cashed += entry.amount
                account.handed_over -= entry.amount * entry.paid
    account.stack += sum(won.values()) - counted_in
    return account


def open_accounts(
    entries: Sequence[MoneyEntered], won: Mapping[int, Mapping[int, int]], for_points: Mapping[int, Fraction]
) -> dict[int, Account]:
    """Each player's account.

    `won` is each player's chips won or lost, by hand. `for_points` is what their points come to.
    """
    named = (player for entry in entries for player in (entry.player, entry.payee))
    players = dict.fromkeys(player for player in (*named, *won, *for_points) if player != BANK)
    accounts = {player: _account(player, entries, won.get(player, {})) for player in players}
    for player, amount in round_to_zero_sum(for_points).items():
        accounts[player].for_points = amount
    return accounts


def difference(accounts: Mapping[int, Account]) -> int:
    """How far the cash-outs, and any stacks still on the table, exceed the buy-ins."""
    return sum(account.from_chips for account in accounts.values())


def balances(accounts: Mapping[int, Account], banker: int) -> dict[int, int]:
    """What each is still to receive. The bank's own balance falls to `banker`, who may be a player."""
    owed = {player: account.to_receive for player, account in accounts.items()}
    return owed | {banker: owed.get(banker, 0) - sum(owed.values())}
