"""What is stored about a session's money, beyond its hands. Amounts are minor units."""

from dataclasses import dataclass
from typing import Literal

BANK = 0  # stands where a player's id would
MoneyKind = Literal[
    "buy-in",
    "missed-buy-in",  # made earlier and never entered, so it adds no chips now
    "cash-out",
    "count",
    "adjustment",  # a player's share of the difference
    "payment",
    "rake",  # chips that left the pots, and are the `player`'s
    "fee",  # each of `among` owes the amount to the `player`
    "cost",  # the `player` paid the amount, and `among` share it
]


@dataclass(frozen=True)
class BankEntry:
    """One line of the bank. One that is not `paid` in cash at once goes on the player's tab.

    A cash-out or a count fixes a stack: amending a hand whose id is `after_hand` or less does not change it.
    """

    kind: MoneyKind
    player: int
    amount: int
    time: float
    paid: bool = False
    payee: int = BANK
    after_hand: int | None = None
    among: tuple[int, ...] = ()
    note: str = ""
    plan: str = ""  # the list of payments that this one was ticked off


@dataclass(frozen=True)
class UnmovedChips:
    """An amended hand whose chips stayed as they were first `pushed`, so that the difference is `owed` on the tab.

    Both are by player. With no `pushed`, the stacks match the hand's present result again.
    """

    hand: int
    pushed: dict[int, int] | None
    owed: dict[int, int]
