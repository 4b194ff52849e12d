"""Finds each player's best five cards, and who wins."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from feltwatch_engine.cards import ACE, Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.ranking import High, Low, rank_high, rank_low
from feltwatch_engine.games import FLOP, RIVER, TURN, Game


@dataclass(frozen=True)
class MadeHand:
    """One tabled hand against the board. The five cards that play are in reading order."""

    hole: tuple[Card, ...]
    high: High
    high_cards: tuple[Card, ...]
    low: Low | None
    low_cards: tuple[Card, ...]


@dataclass(frozen=True)
class Showdown:
    """Every tabled hand against one board. `hands` is by player, in seat order from the left of the button."""

    game: Game
    board: tuple[Card, ...]
    hands: Mapping[str, MadeHand]

    def winners(self, among: Iterable[str] | None = None) -> tuple[list[str], list[str]]:
        """Those who take the high and the low."""
        hands = {name: self.hands[name] for name in (self.hands if among is None else among)}
        best_high = max(hand.high for hand in hands.values())
        best_low = min((hand.low for hand in hands.values() if hand.low), default=None)
        return (
            [name for name, hand in hands.items() if hand.high == best_high],
            [name for name, hand in hands.items() if hand.low and hand.low == best_low],
        )

    def shares(self) -> dict[str, Fraction]:
        halves = [names for names in self.winners() if names]
        return {
            name: sum((Fraction(1, len(halves) * len(half)) for half in halves if name in half), Fraction(0))
            for name in self.hands
        }


def _in_order(five: Sequence[Card], ranks: Sequence[int]) -> tuple[Card, ...]:
    places = {ACE if rank == 1 else rank: place for place, rank in enumerate(ranks)}
    return tuple(sorted(five, key=lambda card: places[card.rank]))


def make_hand(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> MadeHand:
    fives: list[tuple[Card, ...]]
    if game.plays == "exactly two":
        fives = [(*two, *three) for two in combinations(hole, 2) for three in combinations(board, 3)]
    else:
        fives = list(combinations((*board, *hole), 5))
    best = max(fives, key=rank_high)
    high = rank_high(best)
    lows = [(low, five) for five in fives if game.has_low and (low := rank_low(five))]
    low, low_cards = min(lows) if lows else (None, ())
    return MadeHand(tuple(hole), high, _in_order(best, high.ranks), low, _in_order(low_cards, low or ()))


def check_deal(game: Game, hands: Mapping[str, Sequence[Card]], others: Sequence[Card]) -> None:
    for name, hole in hands.items():
        if len(hole) != game.hole:
            raise InputError(f"{name!r} has {len(hole)} cards, and a hand of {game.name} has {game.hole}")
    for card, copies in Counter([*others, *(card for hole in hands.values() for card in hole)]).most_common(1):
        if copies > 1:
            raise InputError(f"{card} appears more than once")


def judge(game: Game, board: Sequence[Card], hands: Mapping[str, Sequence[Card]]) -> Showdown:
    if len(board) != RIVER:
        raise InputError(f"the board needs {RIVER} cards, not {len(board)}")
    if not hands:
        raise InputError("a showdown needs at least one hand")
    if reason := game.too_many(len(hands)):
        raise InputError(reason)
    check_deal(game, hands, board)
    return Showdown(game, tuple(board), {name: make_hand(game, hole, board) for name, hole in hands.items()})


def judge_boards(game: Game, boards: Sequence[Sequence[Card]], hands: Mapping[str, Sequence[Card]]) -> list[Showdown]:
    """The showdown on each of one or two boards. A second may share the flop, or the flop and the turn."""
    if not 1 <= len(boards) <= 2:
        raise InputError(f"a hand has one board or two, not {len(boards)}")
    showdowns = [judge(game, board, hands) for board in boards]
    both = [card for card in boards[0] if card in boards[1]] if len(boards) == 2 else []
    if both and (len(both) not in (FLOP, TURN) or any(set(board[: len(both)]) != set(both) for board in boards)):
        raise InputError(f"{both[-1]} is on both boards, which may share only the flop, or the flop and the turn")
    return showdowns


def overall_shares(showdowns: Sequence[Showdown]) -> dict[str, Fraction]:
    shares = [showdown.shares() for showdown in showdowns]
    return {name: sum((board[name] for board in shares), Fraction(0)) / len(shares) for name in shares[0]}


def overall_winners(showdowns: Sequence[Showdown]) -> tuple[list[str], list[str]]:
    """Those who take a high, and a low, on either board."""
    winners, names = [showdown.winners() for showdown in showdowns], showdowns[0].hands
    high, low = ([name for name in names if any(name in board[half] for board in winners)] for half in (0, 1))
    return high, low
