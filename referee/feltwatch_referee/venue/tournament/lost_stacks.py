"""Puts out whoever has lost their last chip, when every bet is entered."""

from feltwatch_engine.tournament.state import Loser
from feltwatch_engine.tournament.survival import survival_so_far
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.tournament.knock_outs import put_out_by_hand
from feltwatch_referee.venue.venue import Venue


def put_out_those_with_no_chips(venue: Venue, stored: StoredHand, origin: Origin) -> None:
    """For a tournament's hand that has just been booked, amended or reopened."""
    ledger, hand, row = venue.books.ledger(), stored.hand, stored.row
    if row.session != venue.books.session_id or (tournament := ledger.session.tournament) is None:
        return
    already = {out.player for out in tournament.knock_outs if out.hand == row.id}

    def is_still_broke(player: int) -> bool:
        """They may have rebought during the hand, or played on before it was amended."""
        return not ledger.tournament_stack(player) and max(ledger.won_in_tournaments(player), default=0) <= row.id

    losers = [
        Loser(loss.player, loss.by, loss.last_chips)
        for loss in (survival_so_far(hand).losses if hand.closed else ())
        if loss.last_chips and (ledger.entrant(loss.player) in already or is_still_broke(loss.player))
    ]
    put_out_by_hand(venue, row.id, losers, origin)
