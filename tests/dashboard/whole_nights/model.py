"""What is true of some nights of poker: who won what, where the chips lie, and what cash changed hands.

It follows docs/settling.md and imports nothing of Feltwatch's. Amounts are cents. A *record* is a player's id as it was
when something happened, and a *person* is the id that it stands for after any merges.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

BANK = 0
BOARD = "Kd 9c 5h 4s Jd"
SEVEN_DEUCE = "7c 2d"
STRENGTH = {"6c 3d": 0, SEVEN_DEUCE: 1, "Qh Qc": 2, "Qd Qs": 2, "Kh Kc": 3}  # of hole cards, with that board
COUNTS = ("count", "cash-out")
BUY_INS = ("buy-in", "missed-buy-in")


def total(pairs):
    """Sums the amounts of equal keys, and leaves out those that come to nothing."""
    sums = Counter()
    for key, amount in pairs:
        sums[key] += amount
    return Counter({key: amount for key, amount in sums.items() if amount})


def less(amounts, others):
    return total([*amounts.items(), *((key, -amount) for key, amount in others.items())])


@dataclass(frozen=True)
class Verdict:
    """The seats that win a hand, which are none if it is void."""

    winners: tuple
    by_cards: bool = False
    in_review: bool = False


@dataclass
class Hand:
    """Each of the `seats` put in the `stake`. By record, `due` is what the verdict gives and `lying` what chips moved.

    The last of the `verdicts` stands, and Undo goes back to the one before.
    """

    id: int
    seats: dict
    stake: int
    bounty: int = 0
    cards: dict = field(default_factory=dict)
    verdicts: list = field(default_factory=list)
    due: Counter = field(default_factory=Counter)
    lying: Counter = field(default_factory=Counter)
    amended_at: float = 0
    last_moved: Counter = field(default_factory=Counter)  # the chips that the latest amendment had the dealer move

    @property
    def verdict(self):
        return self.verdicts[-1]

    @property
    def is_ruled(self):
        return bool(self.verdict.winners) and not self.verdict.in_review

    def takings(self, winners):
        share = self.stake * len(self.seats) // len(winners) if winners else 0
        return total((record, share * (seat in winners) - self.stake) for seat, record in self.seats.items() if winners)

    def bounties(self):
        if not self.is_ruled or [self.cards.get(seat) for seat in self.verdict.winners] != [SEVEN_DEUCE]:
            return Counter()
        winner = self.seats[self.verdict.winners[0]]
        return total([(winner, self.bounty * len(self.seats)), *((r, -self.bounty) for r in self.seats.values())])


@dataclass
class Entry:
    """A line of *Money in and out*. Its `cash` changed hands with the bank, whether or not it is struck out.

    A count or a cash-out `covers` some records' stacks as they were after hand `after`, and found a `surplus` over
    what the entries and the hands before it explain. A payment on the list is all `for_other_nights` for those of its
    parties who were still playing.
    """

    kind: str
    record: int
    amount: int
    time: float
    cash: int = 0
    to: int | None = None
    among: tuple = ()
    struck: bool = False
    covers: frozenset = frozenset()
    after: int = 0
    surplus: int = 0
    for_other_nights: frozenset = frozenset()

    def __post_init__(self):
        self.first_amount = self.amount

    def handed_over(self):
        """The giver, the taker and the amount of the cash that changed hands."""
        if self.kind == "payment":
            return self.record, self.to, self.amount * (not self.struck)
        return (BANK, self.record, self.cash) if self.kind == "cash-out" else (self.record, BANK, self.cash)


@dataclass
class Night:
    """`chips` is what each person has in front of them. Feltwatch knows that only if it `keeps_stacks`."""

    id: int
    keeps_stacks: bool = True
    high_hand_stake: int = 0
    banker: int = BANK
    banker_is_chosen: bool = True  # for this night, and not carried over from the last
    day: date | None = None
    day_is_chosen: bool = False
    entries: list = field(default_factory=list)
    hands: list = field(default_factory=list)
    chips: dict = field(default_factory=dict)
    amendments: list = field(default_factory=list)  # each a hand's id, and the change by record and unit

    def standing(self, *kinds):
        return [entry for entry in self.entries if entry.kind in kinds and not entry.struck]

    def count_after_hand(self, record, hand):
        return next((e for e in self.standing(*COUNTS) if record in e.covers and e.after >= hand.id), None)

    def count_after_entry(self, entry):
        return next((e for e in self.standing(*COUNTS) if entry.record in e.covers and e.time > entry.time), None)

    @property
    def in_play(self):
        bought, out = self.standing(*BUY_INS), self.standing("cash-out", "rake", "adjustment")
        return sum(entry.amount for entry in bought) - sum(entry.amount for entry in out)

    @property
    def is_finished(self):
        return not self.chips and not self.in_play

    @property
    def usual_buy_in(self):
        commonest = Counter(entry.amount for entry in reversed(self.standing("buy-in"))).most_common(1)
        return commonest[0][0] if commonest else None


@dataclass
class Model:
    """The people, the table, the house's choices and the nights, of which the last is open."""

    names: dict = field(default_factory=dict)
    merged: dict = field(default_factory=dict)
    pooled: set = field(default_factory=set)  # merged records whose money cannot be told apart again
    seats: dict = field(default_factory=dict)
    bounty: int = 0
    rounding: int = 1
    with_host: bool = False
    nights: list = field(default_factory=lambda: [Night(1)])

    @property
    def tonight(self):
        return self.nights[-1]

    @property
    def people(self):
        return set(map(self.person, self.names))

    @property
    def seated(self):
        return set(map(self.person, self.seats.values()))

    @property
    def hands(self):
        return {hand.id: (night, hand) for night in self.nights for hand in night.hands if hand.stake}

    def person(self, record):
        return self.person(self.merged[record]) if record in self.merged else record

    def name(self, record):
        return self.names[self.person(record)] if record != BANK else "the bank"

    def records(self, person):
        return frozenset(record for record in self.names if self.person(record) == person)

    def by_person(self, pairs):
        return total((self.person(record), amount) for record, amount in pairs)

    def has_paid_since(self, people, time):
        payments = (entry for night in self.nights for entry in night.standing("payment") if entry.time > time)
        return any(self.person(party) in people for entry in payments for party in (entry.record, entry.to))

    def had_more_chips(self, night, record, amount, next_count):
        """A stack turns out to have been larger. Either a count has had those chips since, or they are still there."""
        if next_count:
            next_count.surplus -= amount
        else:
            night.chips[self.person(record)] = night.chips.get(self.person(record), 0) + amount
