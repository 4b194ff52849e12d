"""What is stored about a session's money, beyond its hands. Amounts are minor units."""

from dataclasses import dataclass
from typing import Literal

BANK = 0  # stands where a player's id would
BANK_NAME = "the bank"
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
    "side-bet",  # the `player` lost it to the `payee`, and it goes on the tab
    "side-bet-in-chips",
    "amendment-in-chips",  # the `player` gave the `payee` chips for what an amended `hand` had put on the tab
]
WITH_CASH = ("buy-in", "missed-buy-in", "cash-out")  # the kinds at which cash may change hands with the bank


@dataclass(frozen=True)
class BankEntry:
    """One line of the bank.

    `cash` is what changed hands with the bank at a buy-in or a cash-out. It is a fact of its own: it stays if the
    `amount` is corrected or the entry is struck out, and whatever it does not cover is on the tab.

    A cash-out or a count fixes a stack: amending a hand whose id is `after_hand` or less does not change it.
    A buy-in's chips are not played until `after_hand` is over.
    """

    kind: MoneyKind
    player: int
    amount: int
    time: float
    cash: int = 0
    payee: int = BANK
    after_hand: int | None = None
    among: tuple[int, ...] = ()
    note: str = ""
    plan: str = ""  # the key of the list of payments that this one was on
    hand: int | None = None
    for_other_nights: tuple[int, ...] = ()  # those of a payment's parties for whom its list had nothing of tonight's


@dataclass(frozen=True)
class AmendedChips:
    """What amending a hand did to its chips. Each dictionary is by player.

    The chips had been pushed as in `before`, and the amendment calls for a `change`. Either they were `moved` to match,
    or they stay and the change is on the tab. `first` is how they were pushed before any amendment.

    With `in_stacks`, the amounts are changes of stack. Otherwise only the pot was entered, and they are shares of it.
    """

    hand: int
    before: dict[int, int]
    change: dict[int, int]
    moved: bool
    first: dict[int, int]
    in_stacks: bool = True


@dataclass(frozen=True)
class HighHandPrize:
    """Each of the `players` puts in the `stake`, and the `winners` share it all."""

    stake: int
    players: list[int]
    winners: list[int]

    @property
    def amount(self) -> int:
        return self.stake * len(self.players)
