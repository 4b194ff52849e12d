"""What each player won in an all-in, beside what their equity was worth. It uses only cards that were tabled."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from feltwatch_engine.chips.pots import payouts
from feltwatch_engine.evaluation.odds import find_odds
from feltwatch_engine.evaluation.showdown import Showdown
from feltwatch_engine.games import FLOP, RIVER
from feltwatch_engine.hand.conduct import at_showdown, contested_pots, known_betting
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.state import Hand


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


def _cards_out(hand: Hand, ruling: Ruling) -> int:
    """How many cards were on the board when the betting ended, or else when the camera saw the hands turned up."""
    if betting := known_betting(hand, ruling):
        return betting.street or hand.game.early
    held = [slot for seat in hand.contenders() for slot in hand.held(seat.place)]
    board = [slot for place in hand.board_places for slot in hand.held(place)]
    if any(slot.placed_by != "camera" for slot in (*held, *board)):  # a dealer taps cards in in any order
        return RIVER
    street = max(slot.street for slot in held)
    return max(street, FLOP) if street > hand.game.early else hand.game.early


def _equities(showdowns: Sequence[Showdown], cards_out: int, players: Sequence[str]) -> dict[str, float]:
    """In a pot between these players. Each board is worth an equal part of it."""
    game, holes = showdowns[0].game, {name: made.hole for name, made in showdowns[0].hands.items()}
    boards = dict.fromkeys(showdown.board[:cards_out] for showdown in showdowns)
    seen = {card for cards in (*holes.values(), *boards) for card in cards}
    hands = {name: holes[name] for name in players}
    dead = seen.difference(*hands.values())
    odds = [find_odds(game, hands, board, sorted(dead.difference(board))) for board in boards]
    return {name: fmean(each.chances[name].equity for each in odds) for name in players}


def all_in_luck(hand: Hand, ruling: Ruling) -> list[AllIn]:
    """Empty unless the betting ended with cards to come, and everyone who was still in tabled their final hand."""
    game, seats, names = hand.game, hand.contenders(), hand.names()
    if ruling.outcome != "showdown" or hand.for_points or not game.may_fold or any(map(hand.swap_allowed, game.swaps)):
        return []
    cards_out = _cards_out(hand, ruling)
    if not game.last_discard <= cards_out < RIVER or at_showdown(hand, ruling) != {seat.number for seat in seats}:
        return []

    @cache
    def equities(*players: str) -> dict[str, float]:
        return _equities(ruling.showdowns, cards_out, players) if players[1:] else dict.fromkeys(players, 1.0)

    shown, pots = ruling.showdowns[0].hands, [] if hand.stakes.tournament else contested_pots(hand, ruling)
    pots = pots if all(set(pot.players) <= shown.keys() for pot, _ in pots) else []

    def part(seat: int, player: int) -> AllIn:
        name = names[seat]
        expected = round(sum(pot.amount * equities(*pot.players).get(name, 0) for pot, _ in pots))
        amounts = (payouts(pots).get(name, 0), expected) if pots else (None, None)
        return AllIn(player, equities(*shown)[name], float(ruling.shares.get(seat, 0)), *amounts)

    return [part(seat.number, seat.player) for seat in seats if seat.player]
