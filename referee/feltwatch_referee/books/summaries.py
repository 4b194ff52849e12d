"""What the History and Season pages say of a hand, and of a night's hands together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from feltwatch_engine.cards import card_names
from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.hand.all_in_luck import all_in_luck
from feltwatch_engine.hand.bets import expects_betting, replay_betting
from feltwatch_engine.hand.conduct import conduct
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.seen_payout import Estimate, SeenPayout, seen_payout
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.tournament.survival import survival
from feltwatch_referee.books.statistics import Statistics
from feltwatch_referee.storage.records import SUMMARY_VERSION, ShownHigh, Summary
from feltwatch_referee.storage.store import HandRow

BIGGEST_POTS = 10  # listed for a season
Summarised = tuple[HandRow, Summary]


def _strongest(hand: Hand, ruling: Ruling, won: bool) -> ShownHigh | None:
    """The strongest high hand that took some of the pot, or that took none."""
    seats = {name: hand.seat(number) for number, name in hand.names().items()}
    feats = [
        ShownHigh(
            seats[name].player or 0,
            (int(made.high.category), *made.high.ranks),
            describe_high(made.high),
            card_names(made.high_cards),
        )
        for showdown in ruling.showdowns
        for name, made in showdown.hands.items()
        if (seats[name].number in ruling.shares) == won
    ]
    if (best := max(feats, key=lambda feat: feat.strength, default=None)) is None:
        return None
    return replace(best, tied=tuple(sorted({f.player for f in feats if f.strength == best.strength} - {best.player})))


def _seen_net(hand: Hand, ruling: Ruling, seen: SeenPayout | None) -> dict[int, Estimate]:
    """A hand whose bets were not made out leaves its players' stacks as they were, but no longer sure."""
    if hand.for_points or hand.stakes.tournament:
        return {}
    net = {seat.number: Estimate(0, hand.void) for seat in hand.seats.values() if seat.dealt_in}
    if ruling.payout and ruling.payout.net is not None:  # the night may yet stop typing its bets
        net |= {seat: Estimate(amount, True) for seat, amount in ruling.payout.net.items()}
    elif seen:
        net |= seen.net
    return {player: change for seat, change in net.items() if (player := hand.seat(seat).player)}


def summarise(hand: Hand, ruling: Ruling) -> Summary:
    def players(seats: Iterable[int]) -> list[int]:
        return [player for seat in seats if (player := hand.seat(seat).player)]

    betting, split = replay_betting(hand), ruling.payout.split if ruling.payout else []
    seen = None if betting else seen_payout(hand, ruling)
    pot = seen.pot if seen else Estimate(sum(pot.amount for pot, _ in split if not pot.uncalled), True)
    return Summary(
        dealt_in=[] if hand.void else players(seat.number for seat in hand.seats.values() if seat.dealt_in),
        won=players(ruling.shares),
        pot=pot.amount if pot.sure and not hand.stakes.tournament else 0,
        currency=hand.stakes.currency,
        best=_strongest(hand, ruling, won=True),
        beaten=_strongest(hand, ruling, won=False),
        lacks_bets=expects_betting(hand) and not hand.void and not (betting and betting.over and hand.bets),
        in_tournament=bool(hand.stakes.tournament),
        survival=survival(hand, ruling) if hand.stakes.tournament else None,
        about_pot=0 if pot.sure else pot.amount,
        seen_net=_seen_net(hand, ruling, seen),
        game=hand.game.name,
        conduct={
            statistic: {player: did for seat, did in seats.items() if (player := hand.seat(seat).player)}
            for statistic, seats in conduct(hand, ruling).items()
        },
        all_in=all_in_luck(hand, ruling),
        version=SUMMARY_VERSION,
    )


def biggest_pots(hands: Iterable[Summarised]) -> list[Summarised]:
    return sorted((hand for hand in hands if hand[1].pot), key=lambda hand: -hand[1].pot)[:BIGGEST_POTS]


def _stronger(
    held: tuple[HandRow, ShownHigh] | None, row: HandRow, feat: ShownHigh | None
) -> tuple[HandRow, ShownHigh] | None:
    """The stronger hand. If they are equal it is the earlier, tied with whoever made the later."""
    if held and feat and feat.strength == held[1].strength:
        return held[0], replace(held[1], tied=(*held[1].tied, feat.player, *feat.tied))
    return (row, feat) if feat and (held is None or feat.strength > held[1].strength) else held


@dataclass
class Highlights:
    """One night's counts by record, its biggest pots, its best hand, and the best one that lost."""

    hands: int = 0
    dealt_in: Counter[int] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)
    showdowns: Counter[int] = field(default_factory=Counter)
    showdowns_won: Counter[int] = field(default_factory=Counter)
    statistics: Statistics = field(default_factory=Statistics)
    pots: list[Summarised] = field(default_factory=list)
    best: tuple[HandRow, ShownHigh] | None = None
    beaten: tuple[HandRow, ShownHigh] | None = None

    @classmethod
    def of(cls, hands: Iterable[Summarised]) -> "Highlights":
        highlights = cls()
        for row, summary in hands:
            highlights.add(row, summary)
        return highlights

    def add(self, row: HandRow, summary: Summary) -> None:
        self.hands += bool(summary.dealt_in)
        self.dealt_in.update(summary.dealt_in)
        self.won.update(summary.won)
        for player, won in summary.conduct.get("won-showdown", {}).items():
            self.showdowns[player] += 1
            self.showdowns_won[player] += won
        self.statistics.add(row.id, summary)
        self.pots = biggest_pots([*self.pots, (row, summary)])
        self.best, self.beaten = _stronger(self.best, row, summary.best), _stronger(self.beaten, row, summary.beaten)
