"""What a hand did to the stacks, going by the camera's bets and the ruling. It moves nobody's money."""

from dataclasses import dataclass

from feltwatch_engine.chips.pots import Pot, PotSplit, payouts, split_pots
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.hand.ruling import Ruling, cards_behind_award, mispayment
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.state import Hand


@dataclass(frozen=True)
class Estimate:
    """An amount that rests on the camera's count. Unless it is `sure`, it is shown as "about"."""

    amount: int
    sure: bool


@dataclass(frozen=True)
class SeenPayout:
    """The pot without any uncalled bet, what each seat takes from it, and the change in each seat's stack."""

    pot: Estimate
    received: dict[int, int]
    net: dict[int, Estimate]


def _split(hand: Hand, ruling: Ruling, seen: SeenBetting) -> tuple[PotSplit, bool]:
    """The pots, and whether the ruling says who takes each. One that it does not is shared by those who are in it."""
    names, showdowns = hand.names(), ruling.showdowns or cards_behind_award(hand)
    winners, pots = [names[seat] for seat in ruling.shares], pots_of(seen.betting, [names[s] for s in hand.given_up])
    split: PotSplit = []
    is_ruled = not pots or set(winners) <= set(pots[0].players)
    if not is_ruled:  # the account has a winner fold, and the ruling outranks it
        pots = [Pot(seen.betting.pot, tuple(winners))]
    for pot in pots:
        try:
            split += split_pots([pot], showdowns, hand.stakes.chip, [] if ruling.showdowns else winners)
        except InputError:
            split, is_ruled = split + split_pots([pot], (), hand.stakes.chip, pot.players), False
    return split, is_ruled


def _net(paid: dict[int, int], received: dict[int, int], sure: set[int]) -> dict[int, Estimate]:
    return {seat: Estimate(received.get(seat, 0) - paid.get(seat, 0), seat in sure) for seat in paid | received}


def seen_payout(hand: Hand, ruling: Ruling) -> SeenPayout | None:
    """None until the hand has a winner and its betting is known. A pot that was typed outranks the camera's."""
    seen, typed, is_paid_rightly = seen_betting(hand), ruling.payout, not mispayment(hand, ruling)
    if typed and hand.pots and (hand.pots.paid or seen):
        paid = hand.pots.paid or (seen.paid if seen else {})
        is_known = bool(hand.pots.paid or (seen and seen.is_sure)) and sum(paid.values()) == sum(
            typed.received.values()
        )
        pot = Estimate(sum(pot.amount for pot, _ in typed.split if not pot.uncalled), True)
        return SeenPayout(pot, typed.received, _net(paid, typed.received, {*hand.seats} if is_known else set()))
    if not (seen and seen.betting.over and ruling.shares):
        return None
    split, is_ruled = _split(hand, ruling, seen)
    totals, returned = payouts(split), dict(zip(seen.seats, seen.betting.returned, strict=True))
    received = {seat: totals[name] for seat, name in hand.names().items() if totals.get(name)}
    paid = {seat: amount - returned[seat] for seat, amount in seen.paid.items()}
    folded = {bet.seat for bet in seen.bets if bet.action == "fold"} - received.keys()
    sure = folded - {bet.seat for bet in seen.bets if not bet.sure}
    if seen.is_sure and is_ruled and is_paid_rightly:
        sure = {*seen.seats}
    return SeenPayout(Estimate(seen.betting.pot, seen.is_sure), received, _net(paid, received, sure))
