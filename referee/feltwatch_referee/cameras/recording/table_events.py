"""The events that bring a stored hand to the camera's estimate of it."""

from dataclasses import replace

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.blinds import button_due
from feltwatch_engine.hand.explanations import tell_apart
from feltwatch_engine.hand.reconcile import reconcile
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import round_the_table, starting_at
from feltwatch_referee.following.follower import Estimate


def _dealt(hand: Hand, estimate: Estimate) -> set[int]:
    """The seats that got cards. If the camera cannot rule out enough of a crowd, the turn decides among the rest."""
    dealt, faces = set(estimate.dealt), estimate.explanation.cards
    if not hand.turns or len(dealt) <= hand.game.most_players:
        return dealt
    seats = [seat for seat in hand.clockwise() if seat.number in dealt and seat.player]
    seats.sort(key=lambda seat: (not faces.get(seat.place), seat.number not in estimate.seen, not seat.dealt_in))
    return {seat.number for seat in seats[: hand.game.most_players]}


def _line_up(hand: Hand, estimate: Estimate, button_is_set: bool) -> list[ev.HandEvent]:
    """Who was dealt in and who has the button, until a typed bet or pot fixes them."""
    if not estimate.line_up or hand.has_chips_in:
        return []
    dealt = _dealt(hand, estimate)
    seats = [
        replace(seat, dealt_in=seat.number in dealt)
        if seat.player and seat.number not in hand.settled_seats and not any(map(hand.is_pinned, hand.held(seat.place)))
        else seat
        for seat in hand.seats.values()
    ]
    order = [seat.number for seat in round_the_table(seats)]
    playing = {seat.number for seat in seats if seat.dealt_in}
    if not 2 <= len(playing) <= hand.game.most_players:
        return []
    events: list[ev.HandEvent] = [ev.SeatChanged(seat) for seat in seats if seat != hand.seats[seat.number]]
    next_in_turn = next(seat for seat in starting_at(hand.button_due, order) if seat in playing)
    button = estimate.button or button_due(hand, playing) or next_in_turn
    if button != hand.button and button in playing and not (button_is_set or hand.authority.is_settled("button")):
        events.append(ev.ButtonMoved(button))
    return events


def closing_event(hand: Hand) -> ev.HandClosed:
    """A hand with no known winner waits for the dealer's review, unless nothing but buy-ins is kept."""
    only_buy_ins = (hand.stakes.played_for, hand.stakes.entered) == ("cash", "nothing")
    return ev.HandClosed(not only_buy_ins and rule(replace(hand, closed=True)).outcome == "unclaimed")


def offers(hand: Hand, estimate: Estimate) -> list[ev.HandEvent]:
    """Offers the dealer the rival explanations, unless those already on offer would read the same."""
    rivals = tuple(rival for rival in estimate.rivals if all(fold.seat in hand.seats for fold in rival.folds))
    return [ev.ExplanationsOffered(rivals)] * (tell_apart(replace(hand, explanations=rivals)) != tell_apart(hand))


def table_events(hand: Hand, estimate: Estimate, button_is_set: bool) -> list[ev.HandEvent]:
    """`button_is_set` if the dealer placed it before the hand began."""
    dealt = tuple(sorted(_dealt(hand, estimate) & hand.seats.keys()))
    events: list[ev.HandEvent] = [ev.DealSeen(dealt)] * (dealt != hand.deal_seen)
    events += _line_up(hand, estimate, button_is_set)
    return events + reconcile(hand, estimate.explanation) + offers(hand, estimate)
