"""One hand's money, from its betting or from the pots that the dealer entered."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import Pot, PotSplit, after_mucks, build_pots, payouts, pots_from_totals, split_pots
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import Showdown
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import TypedPots


@dataclass(frozen=True)
class Payout:
    """What each seat takes from the pots.

    By seat. `net` is None unless the hand moves stacks and every chip in the pot has a known owner.
    """

    split: PotSplit
    received: dict[int, int]
    net: dict[int, int] | None


def pots_of(betting: Betting, mucked: Sequence[str] = ()) -> list[Pot]:
    paid, live = dict(zip(betting.names, betting.paid, strict=True)), [betting.names[n] for n in betting.live]
    return [after_mucks(pot, mucked) for pot in build_pots(paid, live, betting.dead)]


def put_in(betting: Betting) -> dict[str, int]:
    return {name: betting.starting[n] - betting.stacks[n] for n, name in enumerate(betting.names)}


def _entered_pots(hand: Hand, entered: TypedPots, showdowns: Sequence[Showdown], mucked: list[str]) -> list[Pot]:
    names = hand.names()
    if entered.piles:
        pots = [Pot(pile.amount, tuple(names[s] for s in names if s in pile.seats)) for pile in entered.piles]
        return [after_mucks(pot, mucked) for pot in pots]
    live = [names[s] for s in names if s in hand.awarded or (showdowns and names[s] in showdowns[0].hands)]
    return pots_from_totals({names[s]: entered.paid[s] for s in names if s in entered.paid}, live, entered.dead)


def pay_hand(hand: Hand, showdowns: Sequence[Showdown]) -> Payout | None:
    """The payout of a hand that has a winner.

    None if its pot is not known; InputError if it cannot be paid as it stands.
    """
    names, betting, entered = hand.names(), replay_betting(hand), hand.pots
    mucked = [names[seat] for seat in hand.given_up]
    if betting and betting.over:
        pots, chip, owners = pots_of(betting, mucked), hand.stakes.chip, put_in(betting)
    elif entered and not betting:
        pots, chip = _entered_pots(hand, entered, showdowns, mucked), entered.chip
        owners = {} if entered.dead else {names[seat]: amount for seat, amount in entered.paid.items()}
    else:
        return None
    try:
        split = split_pots(pots, showdowns, chip, [names[seat] for seat in hand.awarded])
    except InputError as error:
        raise InputError(f"{error}: add their cards, or mark who mucked") from None
    totals = payouts(split)
    received = {seat: totals[name] for seat, name in names.items() if totals.get(name)}
    net = {s: received.get(s, 0) - owners.get(name, 0) for s, name in names.items() if name in owners or s in received}
    return Payout(split, received, net if owners and hand.moves_stacks else None)
