"""Says in words how the camera's explanations of one hand differ."""

from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD, BOARDS, Explanation
from feltwatch_engine.text import listing


def _claims(hand: Hand, explanation: Explanation) -> list[str]:
    cards = {
        place: " ".join(explained.card or "?" for explained in held)
        for place, held in explanation.cards.items()
        if held
    }
    claims = [f"the board is {cards[BOARD]}" if BOARD in cards else "there was no flop"]
    claims += [
        f"{cards[at]} is a {name.lower()}"
        for at, name in zip(BOARDS, BOARD_NAMES, strict=True)
        if at in cards.keys() - {BOARD}
    ]
    claims += [f"{seat.who} showed {cards[seat.place]}" for seat in hand.clockwise() if seat.place in cards]
    return claims + [f"{hand.seat(fold.seat).who} folded" for fold in explanation.folds]


def tell_apart(hand: Hand) -> list[str]:
    """For each explanation on offer, a clause with what it alone says."""
    claims = [_claims(hand, explanation) for explanation in hand.explanations]
    own = [[claim for claim in told if not all(claim in other for other in claims)] for told in claims]
    return [listing(told) if told else "that counted for nothing" for told in own]


def what_to_ask(hand: Hand) -> str:
    """The one thing to ask: what a row beside the board is, if they differ in that, and otherwise who won."""
    for place, name in zip(BOARDS[1:], BOARD_NAMES[1:], strict=True):
        rows = [told.cards[place] for told in hand.explanations if told.cards.get(place)]
        if 0 < len(rows) < len(hand.explanations):
            return f"Is {' '.join(explained.card or '?' for explained in rows[0])} a {name.lower()}?"
    return "Who won this hand?"
