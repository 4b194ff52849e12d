"""What a closed hand gives each player, and those lines added up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand

POINTS = "points"  # a unit of the ledger: what a hand for points gave
CHIPS = "chips"  # a unit of the ledger: a stack's change, in minor units
TOURNAMENT_CHIPS = "tournament-chips"  # a unit of the ledger: a stack's change in a tournament, which is not money
POINTS_NET = "points-net"  # a unit of the ledger: points less each other player's share of paying, so they sum to zero
BOUNTY = "bounty"  # a unit of the ledger: a 7-2 bounty won or owed, in minor units
Line = tuple[int, str, Fraction]  # player, unit and amount


def ledger_lines(hand: Hand, ruling: Ruling) -> list[Line]:
    """The ledger's rows for a closed hand."""
    lines = [(seat, POINTS, amount) for seat, amount in ruling.points.items()]
    if ruling.points:
        playing = [seat.number for seat in hand.seats.values() if seat.dealt_in or seat.number in ruling.points]
        total = sum(ruling.points.values(), Fraction(0))
        lines += [(seat, POINTS_NET, ruling.points.get(seat, 0) * len(playing) - total) for seat in playing]
    if ruling.payout and ruling.payout.net:
        chips = TOURNAMENT_CHIPS if hand.stakes.tournament else CHIPS
        lines += [(seat, chips, Fraction(amount)) for seat, amount in ruling.payout.net.items()]
    lines += [(seat, BOUNTY, Fraction(amount)) for seat, amount in ruling.bounty.items()]
    for seat in (hand.seat(number) for number, _, _ in lines):
        if seat.player is None:
            raise InputError(f"nobody sits in {seat.label}")
    return [(hand.seat(number).player or 0, unit, amount) for number, unit, amount in lines]


def chips_in(lines: Iterable[Line]) -> dict[int, int]:
    return {player: int(amount) for player, unit, amount in lines if unit == CHIPS}


@dataclass
class Tally:
    """A session's ledger rows added up by record, so that one more hand costs the same however many came before."""

    points: dict[int, Fraction] = field(default_factory=dict)
    points_net: dict[int, Fraction] = field(default_factory=dict)
    scoring_hands: Counter[int] = field(default_factory=Counter)
    won: dict[int, dict[int, int]] = field(default_factory=dict)  # and then by hand
    bounties: Counter[int] = field(default_factory=Counter)
    won_in_tournaments: dict[int, dict[int, int]] = field(default_factory=dict)  # and then by hand

    def add(self, hand: int, lines: Iterable[Line]) -> None:
        for player, unit, amount in lines:
            if unit == CHIPS:
                self.won.setdefault(player, {})[hand] = int(amount)
            elif unit == TOURNAMENT_CHIPS:
                self.won_in_tournaments.setdefault(player, {})[hand] = int(amount)
            elif unit == BOUNTY:
                self.bounties[player] += int(amount)
            else:
                totals = self.points if unit == POINTS else self.points_net
                totals[player] = totals.get(player, 0) + amount
                self.scoring_hands[player] += unit == POINTS
