"""A showdown again, street by street, with the hands that were tabled face up from the start."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from feltwatch_engine.cards import Card, parse_card
from feltwatch_engine.games import RIVER, STREETS, street_name
from feltwatch_referee.views.betting import SeatChips
from feltwatch_referee.views.hand import CardView, HandView, MadeHandView, SeatView, made_view


def named_cards(cards: Sequence[CardView]) -> tuple[Card, ...]:
    return tuple(parse_card(entry.card) for entry in cards if entry.card)


def whole_boards(hand: HandView) -> tuple[tuple[Card, ...], ...]:
    """Each board's cards, with any that it shares with the first."""
    first, *others = map(named_cards, hand.boards)
    return (first, *(first[: hand.shared] + own for own in others))


def what_it_makes(hand: HandView, hole: Sequence[Card]) -> list[MadeHandView | None]:
    return [made_view(hand.game, hole, board) for board in whole_boards(hand)]


def held_on(seat: SeatView, street: int) -> list[str]:
    """A tabled hand as it was on a street, before any later swap."""
    cards = [entry.card for entry in seat.cards if entry.card]
    passed = [street_name(earlier) for earlier in STREETS if earlier <= street]
    for swap in (swap for swap in reversed(seat.swaps) if swap.street not in passed):
        cards = [swap.given if card == swap.taken else card for card in cards]
    return cards


def _as_on_street(hand: HandView, street: int) -> HandView:
    size = max(street, hand.game.early)
    boards = [hand.boards[0][:size], *(board[: max(0, size - (hand.shared or 0))] for board in hand.boards[1:])]
    then = replace(hand, boards=boards, street=street_name(street), status="live", outcome="open", headline="", why="")
    seats = []
    for seat in hand.seats:
        cards = [CardView(card) for card in held_on(seat, street)]
        unwon = replace(seat, wins_high=False, wins_low=False, points=Fraction(0), share=Fraction(0), swaps=[])
        makes = what_it_makes(then, named_cards(cards))
        seats.append(replace(unwon, cards=cards, makes=makes, chips=SeatChips(None, 0)))
    return replace(then, seats=seats, betting=None, split=[])


def rerun(showdown: HandView) -> list[HandView]:
    """It has no odds, since they would leave out whoever was still in and never showed."""
    shown = [seat for seat in showdown.seats if seat.playing and len(named_cards(seat.cards)) == showdown.game.hole]
    hand = replace(showdown, seats=shown)
    return [*(_as_on_street(hand, street) for street in STREETS if hand.game.last_discard <= street < RIVER), hand]
