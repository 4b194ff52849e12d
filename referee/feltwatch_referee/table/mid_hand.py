"""A player's chips while a hand is being bet: those in its pot, and those bought since it began."""

from typing import NamedTuple

from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.payout import put_in
from feltwatch_referee.table.journal import Journal


class MidHand(NamedTuple):
    """Both are part of the stack in the books. `seat` is the player's, if that stack is in play."""

    seat: int | None = None
    in_pot: int = 0
    waiting: int = 0


def mid_hand(journal: Journal, player: int) -> MidHand:
    if (live := journal.live) is None or not live.hand.moves_stacks:
        return MidHand()
    hand, books, records = live.hand, journal.books(), journal.people.records(player)
    seat = next((seat for seat in hand.seats.values() if seat.player in records), None)
    if seat is None or seat.player is None:
        return MidHand()
    if books.is_counted_since(seat.player, live.row.id, live.row.opened):  # folded, and then cashed out
        return MidHand(waiting=books.stack(player) if hand.bets else 0)
    betting = betting_so_far(hand)
    paid = dict(zip(bettors(hand), put_in(betting).values(), strict=True)) if betting and hand.bets else {}
    return MidHand(seat.number, paid.get(seat, 0), max(0, books.stack(player) - hand.stacks.get(seat.number, 0)))
