"""One session's points and money, by person."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from feltwatch_engine.chips.accounts import Accounts
from feltwatch_engine.people import People
from feltwatch_engine.session import Session
from feltwatch_referee.storage.lines import Tally

Number = TypeVar("Number", int, Fraction)


def by_person(people: People, by_record: Mapping[int, Number]) -> dict[int, Number]:
    summed: dict[int, Number] = {}
    for record, amount in by_record.items():
        person = people.person(record)
        summed[person] = summed[person] + amount if person in summed else amount
    return summed


def _pushed(session: Session, tally: Tally) -> dict[int, dict[int, int]]:
    """The chips that really changed stacks, by record and hand. An amended hand may be booked otherwise."""
    if not session.stayed:
        return tally.won
    won = {player: {h: n for h, n in hands.items() if h not in session.stayed} for player, hands in tally.won.items()}
    for hand, stayed in session.stayed.items():
        for player, amount in (stayed.pushed or {}).items():
            won.setdefault(player, {})[hand] = amount
    return won


class Ledger:
    """A session's state, with its sums. It is made again after every change."""

    def __init__(self, id: int, session: Session, tally: Tally, people: People) -> None:
        self.id, self.session, self.tally, self._people = id, session, tally, people
        self.points, self.scoring_hands = by_person(people, tally.points), by_person(people, tally.scoring_hands)
        for_points = {player: net * session.stakes.point_value for player, net in tally.points_net.items()}
        owed = [stayed.owed for stayed in session.stayed.values()]
        self.accounts = Accounts(id, session.entries, _pushed(session, tally), owed, for_points, people.person)
        self.tabs = self.accounts.tabs(session.banker)
        self.players = sorted({*self.points, *self.accounts.players})
        self.payments = [entry for entry in session.entries if entry.kind == "payment"]

    @property
    def tracks_stacks(self) -> bool:
        return self.session.stakes.keeps_stacks

    @property
    def has_money(self) -> bool:
        stakes = self.session.stakes
        return bool(stakes.played_for == "cash" or stakes.point_value or self.session.entries)

    @property
    def usual_buy_in(self) -> int | None:
        """The commonest, and among equals the latest."""
        amounts = Counter(entry.amount for entry in reversed(self.session.entries) if entry.kind == "buy-in")
        return max(amounts, key=amounts.__getitem__, default=None)

    def stack(self, player: int) -> int:
        return max(0, self.accounts.of(player).stack)

    def result(self, player: int) -> int | None:
        """What a player has won or lost. None while they hold chips that nobody has counted."""
        account = self.accounts.of(player)
        return None if account.holds_chips and not self.tracks_stacks else account.result

    def record_of(self, player: int) -> int:
        """The record that a person plays this session under: the one that is present, or else one that holds chips."""
        records = self._people.records(player)
        present = (*self.session.present, *sorted(self.accounts.holding))
        return next((record for record in present if record in records), records[0])

    def is_counted_since(self, record: int, hand: int) -> bool:
        """Whether a count or a cash-out has fixed a stack with this hand's chips in it."""
        return any(
            (entry.after_hand or 0) >= hand
            for entry in self.session.entries
            if entry.player == record and entry.kind in ("count", "cash-out")
        )
