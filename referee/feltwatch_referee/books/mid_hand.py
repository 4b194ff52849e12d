"""A player's chips while a hand is being bet: those in its pot, and those bought since it began."""

from typing import NamedTuple

from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.payout import put_in
from feltwatch_referee.books.hands import Hands
from feltwatch_referee.books.ledger import Ledger


class MidHand(NamedTuple):
    """Both are part of the stack in the books. `seat` is the player's, if that stack is in play."""

    seat: int | None = None
    in_pot: int = 0
    waiting: int = 0


def mid_hand(hands: Hands, ledger: Ledger, player: int) -> MidHand:
    """`ledger` is the open session's."""
    if (playing := hands.playing_in(player)) is None or not playing[0].hand.moves_stacks:
        return MidHand()
    live, seat = playing
    if live.hand.stakes.tournament:
        return MidHand()
    if ledger.is_counted_since(seat.player or player, live.row.id):  # folded, and then cashed out
        return MidHand(waiting=ledger.stack(player) if live.hand.has_chips_in else 0)
    betting = betting_so_far(hand := live.hand)
    paid = (
        dict(zip(bettors(hand), put_in(betting).values(), strict=True))
        if betting and (hand.bets or posts_of(hand).bomb)
        else {}
    )
    return MidHand(seat.number, paid.get(seat, 0), max(0, ledger.stack(player) - hand.stacks.get(seat.number, 0)))
