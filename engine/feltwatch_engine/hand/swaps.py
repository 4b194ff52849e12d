"""Whose turn it is to swap or pass."""

from feltwatch_engine.hand.problems import swap_under_way
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat


def undecided(hand: Hand) -> list[Seat]:
    """The hands that are face up and have neither swapped nor passed on this street, from the left of the button."""
    return [seat for seat in hand.contenders() if hand.is_tabled(seat) and hand.street in hand.swaps_left(seat)]


def swapping(hand: Hand) -> list[Seat]:
    return [seat for seat in hand.contenders() if hand.is_tabled(seat) and swap_under_way(hand, seat)]


def passed_over(hand: Hand) -> list[Seat]:
    """The undecided whose turn has gone by, since a later player has swapped. A camera sees no other sign of a pass.

    They may yet swap late, so nothing is won on the strength of it.
    """
    seats = hand.contenders()
    last = max((n for n, seat in enumerate(seats) if hand.swaps_by(seat, hand.street)), default=0)
    return [seat for seat in undecided(hand) if seat in seats[:last]]


def next_to_swap(hand: Hand) -> Seat | None:
    return next((seat for seat in undecided(hand) if seat not in passed_over(hand)), None)
