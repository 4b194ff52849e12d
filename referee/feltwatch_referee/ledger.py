"""One session's points and money, summed from its bookings and its bank."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.bank import Account, open_accounts
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.session import Session

POINTS = "points"  # a unit of the ledger: what a hand for points gave
CHIPS = "chips"  # a unit of the ledger: a stack's change, in minor units
POINTS_NET = "points-net"  # a unit of the ledger: points less each other player's share of paying, so they sum to zero


def ledger_lines(hand: Hand, ruling: Ruling) -> list[tuple[int, str, Fraction]]:
    """The ledger's rows for a closed hand: player, unit and amount."""
    lines = [(seat, POINTS, amount) for seat, amount in ruling.points.items()]
    if ruling.points:
        playing = [seat.number for seat in hand.seats.values() if seat.dealt_in or seat.number in ruling.points]
        total = sum(ruling.points.values(), Fraction(0))
        lines += [(seat, POINTS_NET, ruling.points.get(seat, 0) * len(playing) - total) for seat in playing]
    if ruling.payout and ruling.payout.net:
        lines += [(seat, CHIPS, Fraction(amount)) for seat, amount in ruling.payout.net.items()]
    for seat in (hand.seat(number) for number, _, _ in lines):
        if seat.player is None:
            raise InputError(f"nobody sits in {seat.label}")
    return [(hand.seat(number).player or 0, unit, amount) for number, unit, amount in lines]


@dataclass
class Tally:
    """A session's ledger rows added up by player, so that one more hand costs the same however many came before."""

    points: dict[int, Fraction] = field(default_factory=dict)
    points_net: dict[int, Fraction] = field(default_factory=dict)
    scoring_hands: Counter[int] = field(default_factory=Counter)
    won: dict[int, dict[int, int]] = field(default_factory=dict)  # and then by hand

    def add(self, hand: int, player: int, unit: str, amount: Fraction) -> None:
        if unit == CHIPS:
            self.won.setdefault(player, {})[hand] = int(amount)
            return
        totals = self.points if unit == POINTS else self.points_net
        totals[player] = totals.get(player, 0) + amount
        self.scoring_hands[player] += unit == POINTS


@dataclass(frozen=True)
class Books:
    """One session's state, totals and accounts."""

    session: Session
    tally: Tally
    accounts: dict[int, Account]

    @property
    def tracks_stacks(self) -> bool:
        return self.session.stakes.depth == "actions"

    @property
    def has_money(self) -> bool:
        stakes = self.session.stakes
        return bool(stakes.depth != "points" or stakes.point_value or self.session.entries)

    def stack(self, player: int | None) -> int:
        account = self.accounts.get(player or 0)
        return max(0, account.stack) if account and account.holds_chips else 0

    def result(self, player: int) -> int | None:
        """What a player has won or lost. None while they hold chips that nobody has counted."""
        account = self.accounts.get(player, Account())
        return None if account.holds_chips and not self.tracks_stacks else account.result


def sum_books(session: Session, tally: Tally) -> Books:
    for_points = {player: net * session.stakes.point_value for player, net in tally.points_net.items()}
    return Books(session, tally, open_accounts(session.entries, tally.won, for_points))


@dataclass(frozen=True)
class Career:
    """One player's totals over sessions. Currencies are never added together."""

    sessions: int = 0
    points: Fraction = Fraction(0)
    money: dict[Currency, int] = field(default_factory=dict)


def add_session(careers: dict[int, Career], books: Books) -> dict[int, Career]:
    """The careers with one more session in them. A result that is not yet known is left out."""
    added, currency = dict(careers), books.session.stakes.currency
    for player in dict.fromkeys((*books.tally.points, *books.accounts)):
        before, result = careers.get(player, Career()), books.result(player)
        won = {currency: before.money.get(currency, 0) + result} if books.has_money and result is not None else {}
        added[player] = Career(
            before.sessions + 1, before.points + books.tally.points.get(player, 0), before.money | won
        )
    return added
