"""A hand whose bets the camera counted, as it would stand had they been typed. It is only for writing the hand out."""

from collections.abc import Mapping
from dataclasses import replace

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import betting_so_far
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.state import Hand


def _starting_stacks(hand: Hand, seen: SeenBetting, estimates: Mapping[int, int]) -> dict[int, int]:
    """The bets outrank an estimate: whoever went all in had just that much, and anyone else had more than they paid."""
    all_in, paid = {bet.seat for bet in seen.bets if bet.all_in}, seen.paid
    if unknown := [seat for seat in seen.seats if seat not in estimates and seat not in all_in]:
        raise InputError(f"{hand.seat(unknown[0]).name} has no buy-in")
    return {s: paid[s] if s in all_in else max(estimates[s], paid[s] + hand.stakes.chip) for s in seen.seats}


def as_typed(hand: Hand, estimates: Mapping[int, int]) -> Hand:
    """`estimates` are the stacks that it began with. Raises InputError, with the reason, if it cannot be made."""
    if (seen := seen_betting(hand)) is None or hand.pots:
        raise InputError("its betting was not entered")
    if not seen.is_sure:
        raise InputError("the camera is not sure of its bets, and they have not been accepted")
    typed, winners = hand.copy(), rule(hand).shares
    typed.stacks = hand.stacks or _starting_stacks(hand, seen, estimates)
    typed.stakes, typed.bets, typed.betting_dropped = replace(hand.stakes, entered="actions"), [], False
    for bet in seen.actions:
        ev.Acted(bet.seat, *bet.as_typed).apply(typed, "referee")
    for seat in (seat for seat in typed.holding_cards() if seat.number not in winners and not typed.is_tabled(seat)):
        ev.SeatMarked(seat.number, "folded").apply(typed, "referee")
    betting = betting_so_far(typed, strict=True)
    if betting is None or (betting.posted, betting.moves) != (seen.betting.posted, seen.betting.moves):
        raise InputError("its blinds are not those that the button calls for")
    if (ruling := rule(typed)).shares != winners or ruling.payout is None:
        raise InputError("its bets and its cards disagree about who was still in")
    return typed
