"""What the host decides about one tournament. It is stored: see docs/storage.md before changing a shape."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.stakes import Entered
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.levels import Level

MOST_LEVELS = 100  # with the breaks
LONGEST_LEVEL = 600  # minutes
LARGEST_AMOUNT = 10**9  # of chips, or of minor units, in any one rule
PurchaseKind = Literal["entry", "re-entry", "rebuy", "add-on"]
ENTRIES = ("entry", "re-entry")  # the kinds that put a player in, and that carry the fee and a bounty


@dataclass(frozen=True)
class Offer:
    """Chips for sale. The `price` goes to the prize pool, and `most` is how many times one player may buy them."""

    price: int
    chips: int
    most: int | None = None


@dataclass(frozen=True)
class Rules:
    """An entry costs `entry`, which goes to the prize pool, and the `fee` and the `bounty` as well.

    Money is in minor units of the night's currency. Everything is on sale until the level numbered `entry_ends`, and
    any break after it, is over. With no `shares`, the payouts are the usual ones for the field.
    """

    name: str
    entry: int
    stack: int
    levels: tuple[Level, ...]
    fee: int = 0
    bounty: int = 0
    progressive: bool = False
    big_blind_ante: bool = True
    entry_ends: int = 0
    re_entry: Offer | None = None
    rebuy: Offer | None = None
    add_on: Offer | None = None
    shares: tuple[Fraction, ...] = ()
    unit: int = 1  # which prizes are rounded to
    seats: int = 9  # at each table
    chips: tuple[int, ...] = ()  # the value of each colour, from the smallest
    entered: Entered = "nothing"

    def offer(self, kind: PurchaseKind) -> Offer | None:
        entry = Offer(self.entry, self.stack, 1)
        return {"entry": entry, "re-entry": self.re_entry, "rebuy": self.rebuy, "add-on": self.add_on}[kind]

    def terms(self, kind: PurchaseKind) -> Offer:
        """Raises InputError unless that kind is allowed."""
        if (offer := self.offer(kind)) is None:
            raise InputError(f"this tournament has no {kind}: allow it in the tournament's rules first")
        return offer

    def cost(self, kind: PurchaseKind) -> int:
        """All that a player pays for one."""
        return self.terms(kind).price + (self.fee + self.bounty) * (kind in ENTRIES)

    def number_of(self, index: int) -> int:
        """What players call the level at that index. Breaks are not counted, so one has the last level's number."""
        return sum(not level.is_break for level in self.levels[: index + 1])

    def dealt_at(self, index: int) -> int:
        """The index of the level whose blinds a new hand has. During a break, that is the level to come."""
        return next(later for later in range(index, len(self.levels)) if not self.levels[later].is_break)

    def check(self) -> None:
        if not self.levels or self.levels[0].is_break or self.levels[-1].is_break:
            raise InputError("the levels must begin and end with blinds, and not with a break")
        for index, level in enumerate(self.levels):
            if not level.is_break and (not level.big_blind or level.small_blind > level.big_blind):
                which = f"the big blind of level {self.number_of(index)}"
                raise InputError(f"{which} must be above zero, and no less than the small blind")
        if self.progressive and not self.bounty:
            raise InputError("progressive bounties need a bounty above zero")
        if list(self.shares) != sorted(self.shares, reverse=True):
            raise InputError("no place can be paid more than the place above it")
