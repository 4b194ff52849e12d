"""What the History and Season pages say of a hand, and of a night's hands together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from feltwatch_engine.cards import card_names
from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.games import FLOP, PRE_FLOP, street_name
from feltwatch_engine.hand.all_in_luck import all_in_luck
from feltwatch_engine.hand.as_typed import as_told
from feltwatch_engine.hand.bets import expects_betting, replay_betting
from feltwatch_engine.hand.conduct import conduct, known_betting
from feltwatch_engine.hand.ruling import Ruling, rule
from feltwatch_engine.hand.seen_payout import Estimate, SeenPayout, seen_payout
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.street_odds import odds_by_street
from feltwatch_engine.tournament.survival import survival
from feltwatch_referee.books.statistics import Statistics
from feltwatch_referee.storage.records import SUMMARY_VERSION, BadBeat, ShownHigh, Summary
from feltwatch_referee.storage.store import HandRow

BIGGEST_POTS = 10  # listed for a season
_CLEAR_FAVOURITE = 0.7  # the least equity whose loss is a bad beat
Summarised = tuple[HandRow, Summary]


def _strongest(hand: Hand, ruling: Ruling) -> ShownHigh | None:
    """The strongest high hand that took some of the pot."""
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
        if seats[name].number in ruling.shares
    ]
    if (best := max(feats, key=lambda feat: feat.strength, default=None)) is None:
        return None
    return replace(best, tied=tuple(sorted({f.player for f in feats if f.strength == best.strength} - {best.player})))


def _bad_beat(hand: Hand, ruling: Ruling) -> BadBeat | None:
    """Of equal odds, the later street's."""
    # Odds before the flop are slow to count, and only a hand of two cards is often far ahead then.
    beats = [
        BadBeat(player, equity, street_name(odds.street), card_names(odds.holes[seat]), odds.before_swaps)
        for odds in odds_by_street(hand, ruling, PRE_FLOP if hand.game.hole == 2 else FLOP)
        for seat, equity in odds.equity.items()
        if equity >= _CLEAR_FAVOURITE and seat not in ruling.shares and (player := hand.seat(seat).player)
    ]
    return max(reversed(beats), key=lambda beat: beat.equity, default=None)


def _seen_payout(hand: Hand, ruling: Ruling) -> SeenPayout | None:
    return None if replay_betting(hand) else seen_payout(hand, ruling)


def _pot(ruling: Ruling, seen: SeenPayout | None) -> Estimate:
    split = ruling.payout.split if ruling.payout else []
    return seen.pot if seen else Estimate(sum(pot.amount for pot, _ in split if not pot.uncalled), True)


def pot_of(hand: Hand, ruling: Ruling) -> Estimate:
    """The pot without any uncalled bet, as it was typed or else as the camera counted it. It is 0 if not known."""
    return _pot(ruling, _seen_payout(hand, ruling))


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


def _known_net(hand: Hand, ruling: Ruling) -> dict[int, int]:
    net = _seen_net(hand, ruling, _seen_payout(hand, ruling))
    return {player: change.amount for player, change in net.items()} if all(c.sure for c in net.values()) else {}


def summarise(hand: Hand, ruling: Ruling) -> Summary:
    def players(seats: Iterable[int]) -> list[int]:
        return [player for seat in seats if (player := hand.seat(seat).player)]

    betting, seen = replay_betting(hand), _seen_payout(hand, ruling)
    # Bets that were added afterwards count in the statistics. Their amounts do so only if they are the night's money.
    told = as_told(hand)
    with_bets = told, ruling if told is hand else rule(told)
    with_money = (hand, ruling) if hand.for_points or hand.pots else with_bets
    pot = _pot(ruling, seen) if with_money[0] is hand else pot_of(*with_money)
    return Summary(
        dealt_in=[] if hand.void else players(seat.number for seat in hand.seats.values() if seat.dealt_in),
        won=players(ruling.shares),
        pot=pot.amount if pot.sure and not hand.stakes.tournament else 0,
        currency=hand.stakes.currency,
        best=_strongest(hand, ruling),
        lacks_bets=expects_betting(hand) and not hand.void and not (betting and betting.over and hand.bets),
        in_tournament=bool(hand.stakes.tournament),
        survival=survival(hand, ruling) if hand.stakes.tournament else None,
        about_pot=0 if pot.sure else pot.amount,
        seen_net=_seen_net(hand, ruling, seen),
        beat=_bad_beat(hand, ruling),
        game=hand.game.name,
        conduct={
            statistic: {player: did for seat, did in seats.items() if (player := hand.seat(seat).player)}
            for statistic, seats in conduct(*with_bets).items()
        },
        all_in=all_in_luck(*with_bets, is_for_money=with_money[0] is told and not hand.stakes.tournament),
        net=_known_net(*with_money),
        has_bets=known_betting(*with_bets) is not None,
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
    """One night's counts by record, its biggest pots, its best hand, and its worst beat."""

    hands: int = 0
    has_bets: bool = False
    dealt_in: Counter[int] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)
    showdowns: Counter[int] = field(default_factory=Counter)
    showdowns_won: Counter[int] = field(default_factory=Counter)
    statistics: Statistics = field(default_factory=Statistics)
    pots: list[Summarised] = field(default_factory=list)
    best: tuple[HandRow, ShownHigh] | None = None
    worst_beat: tuple[HandRow, BadBeat] | None = None

    @classmethod
    def of(cls, hands: Iterable[Summarised]) -> "Highlights":
        highlights = cls()
        for row, summary in hands:
            highlights.add(row, summary)
        return highlights

    def add(self, row: HandRow, summary: Summary) -> None:
        self.has_bets |= summary.has_bets
        self.hands += bool(summary.dealt_in)
        self.dealt_in.update(summary.dealt_in)
        self.won.update(summary.won)
        for player, won in summary.conduct.get("won-showdown", {}).items():
            self.showdowns[player] += 1
            self.showdowns_won[player] += won
        self.statistics.add(row.id, summary)
        self.pots = biggest_pots([*self.pots, (row, summary)])
        self.best = _stronger(self.best, row, summary.best)
        if summary.beat and (self.worst_beat is None or summary.beat.equity > self.worst_beat[1].equity):
            self.worst_beat = row, summary.beat
