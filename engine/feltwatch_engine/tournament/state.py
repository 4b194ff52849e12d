"""The facts of one tournament. Places, prizes and bounties are never stored, but follow from these."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import gcd
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.stakes import Stakes, TournamentLevel
from feltwatch_engine.tournament.clock import Clock
from feltwatch_engine.tournament.rules import ENTRIES, PurchaseKind, Rules

DealMethod = Literal["icm", "chips", "agreed"]


@dataclass(frozen=True)
class Purchase:
    """An entry, re-entry, rebuy or add-on. Its price and its chips are whatever the rules say.

    `cash` is what was handed over for it. That is a fact of its own, which stays if the purchase is `struck` out, and
    whatever it does not cover is on the tab. Its chips are not played in the hand whose id is `after_hand`, nor
    in any up to `last_hand`.
    """

    kind: PurchaseKind
    player: int
    cash: int
    time: float
    after_hand: int = 0
    struck: bool = False
    last_hand: int = 0


@dataclass(frozen=True)
class Loser:
    """A player who goes out, who takes their bounty, and the `stack` that they began their last hand with.

    Where stacks are not known, one who `ties` began it with the same as the loser listed before.
    """

    player: int
    by: tuple[int, ...] = ()
    stack: int | None = None
    ties: bool = False


@dataclass(frozen=True)
class KnockOut:
    """The end of one entry. Those with the same `group` went out in one hand, or in one round of hand for hand.

    Where a group's stacks are not all known, the lower `rank` places higher. `seat` is the table and the seat left.
    """

    number: int
    player: int
    by: tuple[int, ...]
    stack: int | None
    group: int
    rank: int
    time: float
    hand: int | None
    is_automatic: bool
    seat: tuple[int, int] | None


@dataclass(frozen=True)
class Deal:
    """What each of the last players takes for certain, and what is `left` for the winner. All are by player."""

    method: DealMethod
    stacks: dict[int, int]
    shares: dict[int, int]
    left: int
    time: float


@dataclass(frozen=True)
class Count:
    """A stack as it was counted, once the hand with the id `after_hand` was over and so many `purchases` were made."""

    chips: int
    after_hand: int
    purchases: int


@dataclass(frozen=True)
class Placement:
    """A seat that is given to a player."""

    player: int
    table: int
    seat: int


@dataclass(frozen=True)
class Tournament:
    """Players go by the record that they entered with. Who sits where is in the session, as for any other game.

    It plays at `tables`, and has at some time played at `tables_used`. Its hands have ids above `after_hand`. `moved`
    has the seats that were last given out, until a player next goes out.
    """

    rules: Rules
    started: float
    after_hand: int
    tables: tuple[int, ...] = ()
    tables_used: frozenset[int] = frozenset()
    clock: Clock = field(default_factory=Clock)
    purchases: tuple[Purchase, ...] = ()
    knock_outs: tuple[KnockOut, ...] = ()
    knock_outs_made: int = 0
    counts: dict[int, Count] = field(default_factory=dict)
    still_in: dict[int, int] = field(default_factory=dict)  # by player: a hand that the host says they survived
    moved: tuple[Placement, ...] = ()
    coloured_up: frozenset[int] = frozenset()
    hand_for_hand: bool = False  # whether the host has agreed to it, for when it is the bubble
    deal: Deal | None = None
    cancelled: float | None = None

    @cached_property
    def sold(self) -> list[Purchase]:
        return [purchase for purchase in self.purchases if not purchase.struck]

    @cached_property
    def entries(self) -> Counter[int]:
        """How many times each player has entered, in the order in which they first did."""
        return Counter(purchase.player for purchase in self.sold if purchase.kind in ENTRIES)

    @cached_property
    def left(self) -> list[int]:
        """The players who have not been put out."""
        return list(self.entries - Counter(knock_out.player for knock_out in self.knock_outs))

    @property
    def is_finished(self) -> bool:
        return self.cancelled is None and (len(self.left) < 2 or bool(self.deal and not self.deal.left))

    @property
    def is_running(self) -> bool:
        return self.cancelled is None and not self.is_finished

    @property
    def playing(self) -> list[int]:
        """Those who are left, while there is anything to play for."""
        return self.left if self.is_running else []

    def times_bought(self, kind: PurchaseKind, player: int | None = None) -> int:
        return sum(bought.kind == kind and player in (None, bought.player) for bought in self.sold)

    def last_knock_out_of(self, player: int) -> KnockOut | None:
        return next((out for out in reversed(self.knock_outs) if out.player == player), None)

    def had_chips_after(self, player: int) -> int:
        """The id of the last hand that cannot have put a player out, since they bought more or the host has said so."""
        bought = (purchase.last_hand for purchase in self.sold if purchase.player == player)
        return max(self.after_hand, self.still_in.get(player, 0), *bought)

    def out_since(self, hand: int | None, table: int) -> tuple[KnockOut, ...]:
        """The knock-outs from the first that a later hand at that table made. None can come before a deal."""
        if hand is None or self.deal:
            return ()
        later = [out.group for out in self.knock_outs if (out.hand or 0) > hand and out.seat and out.seat[0] == table]
        return tuple(out for out in self.knock_outs if later and out.group >= min(later))

    def clock_at(self, now: float) -> Clock:
        """The clock stops when the tournament ends."""
        if self.is_running:
            return self.clock.at(now, self.rules.levels)
        ends = [self.started, self.cancelled or 0, self.deal.time if self.deal else 0]
        ended = max(*ends, *(out.time for out in self.knock_outs[-1:]))
        return replace(self.clock.at(ended, self.rules.levels), since=None)

    def is_selling(self, now: float) -> bool:
        """Whether it is still time for late entries, re-entries, rebuys and add-ons."""
        is_early = not self.clock.is_started or self.rules.number_of(self.clock_at(now).index) <= self.rules.entry_ends
        return is_early and self.cancelled is None and self.deal is None

    def stakes_at(self, now: float, currency: Currency) -> Stakes:
        """Those of a hand that begins at that time. `currency` is the night's."""
        rules = self.rules
        level = rules.levels[index := rules.dealt_at(self.clock_at(now).index)]
        smallest = min((chip for chip in rules.chips if chip not in self.coloured_up), default=1)
        about = TournamentLevel(
            name=rules.name,
            started=self.started,
            level=rules.number_of(index),
            stack=rules.stack,
            currency=currency,
            entry=rules.entry,
            fee=rules.fee,
            bounty=rules.bounty,
            minutes=level.minutes,
            tables=len(self.tables_used),
            progressive=rules.progressive,
            has_rebuys=rules.rebuy is not None,
            has_re_entries=rules.re_entry is not None,
        )
        return Stakes(
            played_for="tournament",
            entered=rules.entered,
            currency=Currency(),
            chip=gcd(smallest, level.small_blind, level.big_blind, level.ante),
            small_blind=level.small_blind,
            big_blind=level.big_blind,
            ante=level.ante,
            big_blind_ante=rules.big_blind_ante,
            tournament=about,
        )

    @property
    def chips_sold(self) -> int:
        return sum(self.rules.terms(bought.kind).chips for bought in self.sold)

    def stack(self, player: int, won: Mapping[int, int], in_hand: int | None = None) -> int:
        """A player's chips, given what each hand gave them. Those bought too late for `in_hand` are left out."""
        own = [(n, bought) for n, bought in enumerate(self.purchases) if bought.player == player and not bought.struck]
        starts = [Count(0, bought.after_hand, n) for n, bought in own if bought.kind in ENTRIES]
        if not starts:
            return 0
        count = self.counts.get(player)
        start = count if count and count.purchases > starts[-1].purchases else starts[-1]
        added = (bought for n, bought in own if n >= start.purchases and bought.after_hand != in_hand)
        since = sum(amount for hand, amount in won.items() if hand > max(start.after_hand, self.after_hand))
        return max(0, start.chips + sum(self.rules.terms(bought.kind).chips for bought in added) + since)
