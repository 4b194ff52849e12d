"""A hand whose bets the camera counted, or a person added later, as it would stand had they been typed at the table.

It is only for telling the hand and writing it out, and is never booked.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import betting_so_far, bettors, expects_betting
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import AddedBets, Bet, Seat

_DISAGREE = "its bets and its cards disagree about who was still in"


def _starting_stacks(hand: Hand, seen: SeenBetting, estimates: Mapping[int, int]) -> dict[int, int]:
    """The bets outrank an estimate: whoever went all in had just that much, and anyone else had more than they paid."""
    all_in, paid = {bet.seat for bet in seen.bets if bet.all_in}, seen.paid
    if unknown := [seat for seat in seen.seats if seat not in estimates and seat not in all_in]:
        raise InputError(f"{hand.seat(unknown[0]).name} has no buy-in")
    return {s: paid[s] if s in all_in else max(estimates[s], paid[s] + hand.stakes.chip) for s in seen.seats}


def _enter(typed: Hand, bets: Iterable[Bet], winners: Iterable[int]) -> None:
    """Whoever stays to the end, and neither shows nor wins, has mucked."""
    for bet in bets:
        ev.Acted(bet.seat, bet.action, bet.total).apply(typed, "referee")
    for seat in (seat for seat in typed.holding_cards() if seat.number not in winners and not typed.is_tabled(seat)):
        ev.SeatMarked(seat.number, "folded").apply(typed, "referee")


def _with_seen_bets(hand: Hand, estimates: Mapping[int, int]) -> Hand:
    if (seen := seen_betting(hand)) is None or hand.pots:
        raise InputError("its betting was not entered")
    if not seen.is_sure:
        raise InputError("the camera is not sure of its bets, and they have not been accepted")
    typed, winners = hand.copy(), rule(hand).shares
    typed.stacks = hand.stacks or _starting_stacks(hand, seen, estimates)
    typed.stakes, typed.bets, typed.betting_dropped = replace(hand.stakes, entered="actions"), [], False
    _enter(typed, (Bet(bet.seat, *bet.as_typed) for bet in seen.actions), winners)
    betting = betting_so_far(typed, strict=True)
    if betting is None or (betting.posted, betting.moves) != (seen.betting.posted, seen.betting.moves):
        raise InputError("its blinds are not those that the button calls for")
    if (ruling := rule(typed)).shares != winners or ruling.payout is None:
        raise InputError(_DISAGREE)
    return typed


def why_no_bets_can_be_added(hand: Hand) -> str | None:
    if not hand.game.limits:
        return f"{hand.game.name} has no betting"
    if not hand.closed:
        return "the hand is still being played"
    if expects_betting(hand):
        return "its bets were typed at the table: amend the hand to change them"
    return None if rule(hand).shares else "the hand has no winner: amend it first"


def before_the_bets(hand: Hand, added: AddedBets) -> Hand:
    """The hand with those stakes, stacks and posts, and none of its bets yet."""
    typed = hand.copy()
    typed.stakes, typed.stacks, typed.button, typed.entered_posts = (
        added.stakes,
        added.stacks,
        added.button,
        added.posts,
    )
    typed.bets, typed.bet_as, typed.betting_dropped, typed.seen_bets, typed.pots = [], None, False, (), None
    typed.added_bets = added
    return typed


def stayed_to_the_end(hand: Hand) -> list[Seat]:
    """Those who won or showed down, and so cannot have folded."""
    ruling = rule(hand)
    shown = [seat for seat in hand.contenders() if ruling.showdowns]
    return [seat for seat in hand.clockwise() if seat.number in ruling.shares or seat in shown]


def with_added_bets(hand: Hand, added: AddedBets) -> Hand:
    """Raises InputError unless the bets are whole and legal, and leave the hand with the winners that it has."""
    if reason := why_no_bets_can_be_added(hand):
        raise InputError(reason)
    typed, winners = before_the_bets(hand, added), rule(hand).shares
    _enter(typed, added.bets, winners)
    if (betting := betting_so_far(typed, strict=True)) is None or not betting.over:
        raise InputError("the betting is not over yet")
    live = [bettors(typed)[player] for player in betting.live]
    if any(seat not in live for seat in stayed_to_the_end(hand)):
        raise InputError(_DISAGREE)
    # With no camera, a hand is awarded to whoever was left. Its bets may now give the same winner by themselves.
    for fitted in (replace(typed, awarded=()), typed):
        if (ruling := rule(fitted)).shares == winners and ruling.payout:
            return fitted
    raise InputError(_DISAGREE)


def as_told(hand: Hand) -> Hand:
    """The hand with the bets that were added to it, if it has any and has not been amended so that they do not fit."""
    with suppress(InputError):
        return with_added_bets(hand, hand.added_bets) if hand.added_bets else hand
    return hand


def as_typed(hand: Hand, estimates: Mapping[int, int]) -> Hand:
    """`estimates` are the stacks that it began with. Raises InputError, with the reason, if it cannot be made."""
    return with_added_bets(hand, hand.added_bets) if hand.added_bets else _with_seen_bets(hand, estimates)
