"""The events that bring a stored hand to the camera's estimate of it."""

from collections.abc import Collection
from dataclasses import replace

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.blinds import button_due
from feltwatch_engine.hand.explanations import tell_apart
from feltwatch_engine.hand.reconcile import reconcile
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD, round_the_table, starting_at
from feltwatch_referee.following.follower import Estimate


def _likeliest(hand: Hand, estimate: Estimate, among: Collection[int]) -> set[int]:
    """As many of a crowd as the game seats: those with cards up, then those seen to get some, then by turn."""
    faces, seats = estimate.explanation.cards, [s for s in hand.clockwise() if s.number in among and s.player]
    seats.sort(key=lambda seat: (not faces.get(seat.place), seat.number not in estimate.seen, not seat.dealt_in))
    return {seat.number for seat in seats[: hand.game.most_players]}


def _seen_dealt(hand: Hand, estimate: Estimate) -> set[int]:
    dealt = hand.seats.keys() & estimate.dealt
    return _likeliest(hand, estimate, dealt) if hand.turns and hand.game.too_many(len(dealt)) else dealt


def _dealt_by_faces(hand: Hand, estimate: Estimate) -> set[int]:
    """Who plays, if a crowd's deal was not seen. A seat with no name may be empty, so its turn is not waited for."""
    cards = estimate.explanation.cards
    up = {seat.number for seat in hand.seats.values() if len(cards.get(seat.place, ())) >= hand.game.hole}
    is_showdown = len(up) >= 2 and len(cards.get(BOARD, ())) >= RIVER
    due = {seat.number for seat in hand.seats.values() if seat.dealt_in and not (seat.unnamed and is_showdown)}
    return _likeliest(hand, estimate, up | due) if up else set()


def _line_up(hand: Hand, estimate: Estimate, button_is_set: bool) -> list[ev.HandEvent]:
    """Who was dealt in and who has the button, until a typed bet or pot fixes them."""
    is_unseen_crowd = not estimate.dealt and hand.turns and hand.game.too_many(hand.players)
    dealt = _seen_dealt(hand, estimate) if estimate.line_up else is_unseen_crowd and _dealt_by_faces(hand, estimate)
    if not dealt or hand.has_chips_in:
        return []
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
    only_buy_ins = hand.stakes.played_for != "points" and not hand.stakes.keeps_stacks
    return ev.HandClosed(not only_buy_ins and rule(replace(hand, closed=True)).outcome == "unclaimed")


def offers(hand: Hand, estimate: Estimate) -> list[ev.HandEvent]:
    """Offers the dealer the rival explanations, unless those already on offer would read the same."""
    rivals = tuple(rival for rival in estimate.rivals if all(fold.seat in hand.seats for fold in rival.folds))
    return [ev.ExplanationsOffered(rivals)] * (tell_apart(replace(hand, explanations=rivals)) != tell_apart(hand))


def table_events(hand: Hand, estimate: Estimate, button_is_set: bool) -> list[ev.HandEvent]:
    """`button_is_set` if the dealer placed it before the hand began."""
    dealt = tuple(sorted(_seen_dealt(hand, estimate)))
    presumed = tuple(seat for seat in dealt if seat not in estimate.seen) if hand.stakes.tournament else ()
    is_news = (dealt, presumed) != (hand.deal_seen, hand.deal_presumed)
    events: list[ev.HandEvent] = [ev.DealSeen(dealt, presumed)] * is_news
    events += _line_up(hand, estimate, button_is_set)
    return events + reconcile(hand, estimate.explanation) + offers(hand, estimate)
