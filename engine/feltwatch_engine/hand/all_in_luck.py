"""What each player won in an all-in, beside what their equity was worth. It uses only cards that were tabled."""

from collections import defaultdict
from dataclasses import dataclass

from feltwatch_engine.chips.pots import PotSplit, payouts
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER
from feltwatch_engine.hand.conduct import at_showdown, contested_pots, known_betting
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.street_odds import StreetOdds, odds_on


@dataclass(frozen=True)
class AllIn:
    """One player's part in an all-in, whether or not it was their own stack. It is stored in the hand's summary.

    `equity` and `share` are fractions of the main pot. If the pots are known and are money, the player `won` so much of
    them, and their equity in each came to `expected`.
    """

    player: int
    equity: float
    share: float
    won: int | None = None
    expected: int | None = None


def _all_in_street(hand: Hand, ruling: Ruling) -> int:
    """The street on which the betting ended, or else on which the camera saw the last hand turned up."""
    if betting := known_betting(hand, ruling):
        return betting.street
    held = [slot for seat in hand.contenders() for slot in hand.held(seat.place)]
    board = [slot for place in hand.board_places for slot in hand.held(place)]
    if any(slot.placed_by != "camera" for slot in (*held, *board)):  # a dealer may tap cards in in any order
        return RIVER
    cards_out = max(slot.street for slot in held)
    return max(cards_out, FLOP) if cards_out > hand.game.early else PRE_FLOP


def _expected(hand: Hand, pots: PotSplit, main: StreetOdds) -> dict[int, float]:
    """What each seat's equity in each of the pots is worth."""
    expected = defaultdict[int, float](float)
    for pot, _ in pots:
        seats = [seat for seat in main.equity if hand.names()[seat] in pot.players]
        odds = main if len(seats) == len(main.equity) else odds_on(hand, main.street, seats) if seats[1:] else None
        for seat in seats:
            expected[seat] += pot.amount * (odds.equity[seat] if odds else 1)
    return expected


def all_in_luck(hand: Hand, ruling: Ruling, is_for_money: bool) -> list[AllIn]:
    """Empty unless the betting ended with cards to come, and everyone who was still in tabled their final hand."""
    game, seats = hand.game, hand.contenders()
    if ruling.outcome != "showdown" or hand.for_points or not game.may_fold or any(map(hand.swap_allowed, game.swaps)):
        return []
    street, were_all_shown = _all_in_street(hand, ruling), at_showdown(hand, ruling) == {seat.number for seat in seats}
    if not (were_all_shown and game.last_discard <= street < RIVER and (odds := odds_on(hand, street))):
        return []
    pots = contested_pots(hand, ruling) if is_for_money else []
    won, expected = payouts(pots), _expected(hand, pots, odds)

    def part(seat: int, player: int) -> AllIn:
        amounts = (won.get(hand.names()[seat], 0), round(expected[seat])) if pots else (None, None)
        return AllIn(player, odds.equity[seat], float(ruling.shares.get(seat, 0)), *amounts)

    return [part(seat.number, seat.player) for seat in seats if seat.player]
