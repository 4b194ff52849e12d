"""Acts out one honest hand of any game."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch.demo.dealer import Dealer
from feltwatch_engine.cards import DECK, Card
from feltwatch_engine.games import FLOP, RIVER, TURN, Game
from feltwatch_engine.hand.events import HouseRules


@dataclass(frozen=True)
class Dealt:
    """What was really on the table. Tests compare rulings with it; the referee never sees it."""

    board: list[Card]
    shown: dict[int, list[Card]]


def _table_all(dealer: Dealer, seats: Sequence[int]) -> None:
    for seat in seats:
        dealer.table(seat)
        dealer.wait(0.1)


def play_to_showdown(dealer: Dealer, game: Game, rules: HouseRules, seats: Sequence[int]) -> Dealt:
    """Films one hand, and leaves its cards on the table."""
    rng = dealer.rng
    deck = rng.sample(DECK, len(DECK))
    for seat in seats:
        dealer.deal(seat, [deck.pop() for _ in range(game.hole)])
    dealer.wait(0.8)
    staying = (
        sorted(rng.sample(seats, rng.randint(max(2, len(seats) - 2), len(seats)))) if game.may_fold else list(seats)
    )
    for seat in (seat for seat in seats if seat not in staying):
        dealer.fold(seat)
    tabling = rng.choice((FLOP, RIVER, RIVER)) if game.may_fold else max(FLOP, game.last_discard)
    for street, may_swap in ((FLOP, False), (TURN, rules.turn_swap), (RIVER, rules.river_swap)):
        dealer.deal_board([deck.pop() for _ in range(street - len(dealer.board))])
        dealer.wait(1.3)
        if street == tabling:
            _table_all(dealer, staying)
            dealer.wait(1.2)
        if may_swap and street in game.swaps:
            dealer.swap(rng.choice(staying), rng.randrange(game.hole), deck.pop(), new_card_first=rng.random() < 0.5)
            dealer.wait(1.8)
    shown = {seat: [prop.card for prop in dealer.hands[seat] if prop.card] for seat in staying}
    return Dealt([prop.card for prop in dealer.board if prop.card], shown)
