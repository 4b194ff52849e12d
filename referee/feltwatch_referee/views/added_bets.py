"""What the form that adds a finished hand's bets begins with, and how it stands after each tap."""

from dataclasses import dataclass, replace

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.hand.as_typed import stayed_to_the_end
from feltwatch_engine.hand.bets import betting_so_far
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import AddedBets
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.table.added_bet_actions import stakes_to_add_at
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.hand import DealerHand, dealer_hand

_USUAL_STACK = 100  # big blinds, for a player with no buy-in


@dataclass(frozen=True)
class DraftBets:
    """The hand with its bets so far, the seats that cannot have folded, and any pot that was typed on the night."""

    hand: DealerHand
    stayed: list[int]
    entered_pot: int | None


def _likely_stakes(venue: Venue, stored: StoredHand) -> Stakes:
    """If the night did not give its blinds, they are those of the nearest hand that has had its bets added."""
    own, row = stakes_to_add_at(stored.hand), stored.row
    if stored.hand.stakes.keeps_stacks or stored.hand.stakes.counts_bets or own.tournament:
        return own
    for other in sorted(venue.store.hands_with_added_bets(row.session), key=lambda other: abs(other - row.id)):
        added = venue.hands.load(other).hand.added_bets
        if added and (added.stakes.currency, added.stakes.tournament) == (own.currency, None):
            return added.stakes
    return own


def suggested_bets(venue: Venue, stored: StoredHand) -> AddedBets:
    """Those that were added before, or else the likeliest stakes and stacks, with any bets typed at the table."""
    hand, row = stored.hand, stored.row
    if hand.added_bets:
        return hand.added_bets
    stakes, estimates = _likely_stakes(venue, stored), venue.books.estimates(row.session)
    usual = stakes.tournament.stack if stakes.tournament else _USUAL_STACK * stakes.big_blind

    def stack(seat: int, player: int | None) -> int:
        bought = estimates.of(player, row) if player and hand.stakes.played_for == "cash" else None
        return hand.stacks.get(seat, bought.amount if bought and bought.amount else usual)

    stacks = {seat.number: stack(seat.number, seat.player) for seat in hand.clockwise() if seat.dealt_in}
    button = next((seat for seat in reversed(stacks) if stacks[seat]), hand.button)
    return AddedBets(stakes, posts_of(hand), button, stacks, tuple(hand.bets))


def draft_bets(stored: StoredHand, draft: Hand) -> DraftBets:
    payout, betting = rule(stored.hand).payout, betting_so_far(draft)
    entered = sum(pot.amount for pot, _ in payout.split if not pot.uncalled) if payout else None
    differs = (
        betting and betting.over and entered != betting.pot and stored.hand.stakes.currency == draft.stakes.currency
    )
    view = dealer_hand(replace(draft, awarded=()), stored.row.number, stored.row, withholds_result=True)
    return DraftBets(view, [seat.number for seat in stayed_to_the_end(stored.hand)], entered if differs else None)
