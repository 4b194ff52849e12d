"""The bets that the camera saw and the stacks that follow from them, in the shapes that typed betting has."""

from collections.abc import Mapping
from dataclasses import replace

from feltwatch_engine.games import street_name
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.seen_payout import Estimate, seen_payout
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.views.betting import DealerBetting, MoveView, SeatChips, betting_name


def seen_betting_view(hand: Hand, ruling: Ruling) -> DealerBetting | None:
    """Nobody is shown as to act, since the camera sees a bet only once it has been made."""
    if (seen := seen_betting(hand)) is None or hand.void:
        return None
    betting, payout = seen.betting, seen_payout(hand, ruling)
    pot = payout.pot if payout else Estimate(betting.pot, seen.is_sure)
    return DealerBetting(
        name=betting_name(hand, betting.structure),
        limit=betting.structure.limit,
        pot=pot.amount,
        pots=[pot.amount for pot in pots_of(betting)] if betting.over and not hand.pots else [],
        actions=[
            MoveView(street_name(bet.street), bet.seat, bet.action, bet.total, bet.all_in, not bet.sure)
            for bet in seen.bets
            if bet.action != "post"
        ],
        is_seen=True,
        is_about=not pot.sure,
        turn=None,
        ahead=None,
        seen_to_fold=[],
        players=seen.seats,
        forced="",
        may_restraddle=False,
    )


def _while_betting(hand: Hand, seen: SeenBetting, seat: int, chips: SeatChips) -> SeatChips:
    """Bets stay in front of the players until the next street is dealt."""
    latest = seen.latest_on(max([hand.street, *(bet.street for bet in seen.bets)])).get(seat)
    own = [bet for bet in seen.bets if bet.seat == seat]
    is_all_in = any(bet.all_in for bet in own)
    left = None if chips.stack is None else 0 if is_all_in else max(0, chips.stack - seen.paid.get(seat, 0))
    return replace(
        chips,
        stack=left,
        stack_is_about=left is not None and not is_all_in and (chips.stack_is_about or not all(b.sure for b in own)),
        bet=latest.total if latest else 0,
        bet_is_about=bool(latest and latest.total and not latest.sure),
        all_in=is_all_in,
        last_action=latest.action if latest and latest.action != "post" else None,
    )


def with_seen_chips(
    hand: Hand, ruling: Ruling, chips: Mapping[int, SeatChips], stacks: Mapping[int, Estimate]
) -> dict[int, SeatChips]:
    """Each seat's chips in a hand whose betting is not typed, given the estimated `stacks` that it began with."""
    seen, payout, shown = seen_betting(hand), seen_payout(hand, ruling), dict(chips)
    for seat, own in chips.items():
        if began := stacks.get(seat):
            own = replace(own, stack=began.amount, stack_is_about=not began.sure)
        if payout:
            net = payout.net.get(seat, Estimate(0, True))
            own = replace(own, receives=payout.received.get(seat, 0))
            own = replace(own, receives_is_about=own.receives > 0 and not (net.sure or hand.pots))
            if began:
                is_sure = began.sure and net.sure and began.amount + net.amount >= 0
                own = replace(own, stack=max(0, began.amount + net.amount), stack_is_about=not is_sure)
        elif hand.closed:
            own = replace(own, stack_is_about=own.stack_is_about or bool(began and not hand.void))
        elif seen:
            own = _while_betting(hand, seen, seat, own)
        shown[seat] = own
    return shown
