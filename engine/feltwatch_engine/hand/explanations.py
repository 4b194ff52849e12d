"""Says in words how the camera's explanations of one hand differ."""

from feltwatch_engine.hand.events import BOARD, SECOND_BOARD, Explanation
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.text import listing


def _claims(hand: Hand, explanation: Explanation) -> list[str]:
    cards = {place: " ".join(laid.card or "?" for laid in held) for place, held in explanation.cards.items() if held}
    claims = [f"the board is {cards[BOARD]}" if BOARD in cards else "there was no flop"]
    claims += [f"{cards[SECOND_BOARD]} is a second board"] if SECOND_BOARD in cards else []
    claims += [f"{seat.who} showed {cards[seat.place]}" for seat in hand.clockwise() if seat.place in cards]
    return claims + [f"{hand.seat(fold.seat).who} folded" for fold in explanation.folds]


def tell_apart(hand: Hand) -> list[str]:
    """For each explanation on offer, a clause with what it alone says."""
    claims = [_claims(hand, explanation) for explanation in hand.explanations]
    own = [[claim for claim in told if not all(claim in other for other in claims)] for told in claims]
    return [listing(told) if told else "that counted for nothing" for told in own]
