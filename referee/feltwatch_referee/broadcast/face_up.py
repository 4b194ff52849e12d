"""A hand as television shows it: with the hole cards turned up, and odds that count them."""

from dataclasses import replace
from functools import lru_cache

from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.hole_cards import Cards
from feltwatch_referee.views.hand import CardView, HandView, SeatView
from feltwatch_referee.views.odds import OddsQuestion, SeatOdds, odds_for
from feltwatch_referee.views.rerun import named_cards, what_it_makes, whole_boards


@lru_cache(maxsize=8)
def odds_or_none(question: OddsQuestion) -> dict[int, SeatOdds] | None:
    try:
        return odds_for(question)
    except InputError:  # a flop that is half out, or a misread card that was put right later
        return None


def _turned_up(hand: HandView, seat: SeatView, cards: Cards | None) -> SeatView:
    if cards is None or seat.cards:
        return seat
    makes = what_it_makes(hand, cards) if len(cards) == hand.game.hole and seat.playing else seat.makes
    return replace(seat, cards=[CardView(str(card)) for card in cards], makes=makes)


def face_up(hand: HandView, hole_cards: dict[int, Cards]) -> HandView:
    """A tabled hand keeps the cards that are on the table. There are odds only if every live hand is known.

    While a player holds cards that they have yet to discard, the odds stay those of the public view.
    """
    seats = [_turned_up(hand, seat, hole_cards.get(seat.number)) for seat in hand.seats]
    known = {seat.number: named_cards(seat.cards) for seat in seats}
    live = tuple((seat.number, known[seat.number]) for seat in seats if seat.playing)
    has_result = hand.closed or any(seat.share for seat in seats)
    if hand.game.discards or has_result or len(live) < 2 or any(len(hole) != hand.game.hole for _, hole in live):
        return replace(hand, seats=seats)
    dead = tuple(card for seat in seats if not seat.playing for card in known[seat.number])
    question = OddsQuestion(hand.game, live, whole_boards(hand), dead, ((),) * len(live))
    return replace(hand, seats=seats, odds=odds_or_none(question))
