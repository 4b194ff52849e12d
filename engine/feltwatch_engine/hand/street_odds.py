"""The odds that a showdown's hands had on each earlier street, from the cards that were shown and no others."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean

from feltwatch_engine.cards import Card
from feltwatch_engine.evaluation.odds import find_odds
from feltwatch_engine.games import PRE_FLOP, RIVER, STREETS
from feltwatch_engine.hand.ruling import Ruling, known_cards
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat


@dataclass(frozen=True)
class StreetOdds:
    """The boards as they were on one street, and each shown hand with its equity, by seat.

    The odds are `before_swaps` if a later street allowed one, since they leave swaps out.
    """

    street: int
    boards: list[tuple[Card, ...]]
    holes: dict[int, list[Card]]
    equity: dict[int, float]
    before_swaps: bool


def _held_on(hand: Hand, seat: Seat, street: int) -> list[Card]:
    """A shown hand before any later swap. It is short if a card that was given up was never read."""
    slots = hand.held(seat.place)
    for swap in reversed(hand.swaps):
        if swap.taken.street > street:
            slots = [swap.given if slot is swap.taken else slot for slot in slots]
    return [slot.card for slot in slots if slot.card]


def odds_on(hand: Hand, street: int, among: Collection[int] = ()) -> StreetOdds | None:
    """For the main pot, or for a side pot that is `among` only some of the seats."""
    game, seats = hand.game, hand.contenders()
    boards = [tuple(known_cards(hand, place)[: max(street, game.early)]) for place in hand.board_places]
    holes = {seat.number: _held_on(hand, seat, street) for seat in seats}
    swaps = [swap for swap in hand.swaps if swap.given.place in {seat.place for seat in seats}]
    given_up = [swap.given.card for swap in swaps if swap.given.card and swap.taken.street <= street]
    on_boards, held = {card for board in boards for card in board}, [card for hole in holes.values() for card in hole]
    if len({*on_boards, *held, *given_up}) < len(on_boards) + len(given_up) + game.hole * len(seats):
        return None  # a card that was swapped away is unread, or misread as one that is in play
    dead = given_up + [card for seat, hole in holes.items() if among and seat not in among for card in hole]
    named = {str(seat): holes[seat] for seat in among or holes}
    found = [find_odds(game, named, board, [*dead, *on_boards.difference(board)]) for board in set(boards)]
    equity = {seat: fmean(odds.chances[str(seat)].equity for odds in found) for seat in among or holes}
    return StreetOdds(street, boards, holes, equity, any(map(hand.swap_allowed, range(street + 1, RIVER + 1))))


def odds_by_street(hand: Hand, ruling: Ruling, first: int = PRE_FLOP) -> Iterator[StreetOdds]:
    """From the `first` street, or the last discard, to the turn. There are none unless two hands were shown down."""
    if ruling.showdowns and len(hand.contenders()) >= 2:
        streets = (street for street in STREETS if max(first, hand.game.last_discard) <= street < RIVER)
        yield from filter(None, (odds_on(hand, street) for street in streets))
