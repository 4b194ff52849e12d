"""Finds each player's best five cards, and who wins."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, islice, product, starmap
from operator import add
from typing import TypeVar

from feltwatch_engine.cards import ACE, Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.ranking import LOW_QUALIFIER, TALLY, High, Low, order_of, rank_low
from feltwatch_engine.games import FLOP, MOST_BOARDS, PRE_FLOP, RIVER, TURN, Game

Item = TypeVar("Item", Card, int)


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
    """The five cards in the order of `ranks`. An ace that plays low is not among those, and comes last."""
    return tuple(sorted(five, key=lambda card: ranks.index(card.rank) if card.rank in ranks else len(ranks)))


def _fives(game: Game, hole: Sequence[Item], board: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """Every five cards that may play, starting with those that use the most of the board."""
    if game.plays == "exactly two":
        return starmap(add, product(combinations(hole, 2), combinations(board, 3)))
    parts = (product(combinations(board, 5 - count), combinations(hole, count)) for count in range(3))
    return starmap(add, chain.from_iterable(parts))


def _best_low(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> tuple[Low | None, tuple[Card, ...]]:
    small = ([card for card in cards if card.rank <= LOW_QUALIFIER or card.rank == ACE] for cards in (hole, board))
    return min(((low, five) for five in _fives(game, *small) if (low := rank_low(five))), default=(None, ()))


def make_hand(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> MadeHand:
    highs = order_of(game).highs(map(sum, _fives(game, *([TALLY[card] for card in cards] for cards in (hole, board)))))
    high = max(highs)
    best = next(islice(_fives(game, hole, board), highs.index(high), None))
    low, low_cards = _best_low(game, hole, board) if game.has_low else (None, ())
    return MadeHand(tuple(hole), high, _in_order(best, high.ranks), low, _in_order(low_cards, low or ()))


def check_deal(game: Game, hands: Mapping[str, Sequence[Card]], others: Sequence[Card]) -> None:
    for name, hole in hands.items():
        if len(hole) != game.hole:
            raise InputError(f"{name!r} has {len(hole)} cards, and a hand of {game.name} has {game.hole}")
    check_cards(game, [*others, *(card for hole in hands.values() for card in hole)])


def check_cards(game: Game, cards: Sequence[Card]) -> None:
    if len(set(cards)) < len(cards):
        raise InputError(f"{Counter(cards).most_common(1)[0][0]} appears more than once")
    if (lowest := min(cards, default=game.cards[0])) < game.cards[0]:
        raise InputError(f"{lowest} is not in the deck: {game.name} has no 2 to 5")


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
    """The showdown on each board. They may all share their first streets, and no other card."""
    if not 1 <= len(boards) <= MOST_BOARDS:
        raise InputError(f"a hand has one, two or three boards, not {len(boards)}")
    showdowns = [judge(game, board, hands) for board in boards]
    repeated = [card for card, copies in Counter(card for board in boards for card in board).items() if copies > 1]
    whole_streets = len(repeated) in (PRE_FLOP, game.early, FLOP, TURN)
    if not whole_streets or any(set(board[: len(repeated)]) != set(repeated) for board in boards):
        which = "both boards, which" if len(boards) == 2 else "more than one board, and the three"
        raise InputError(f"{repeated[-1]} is on {which} may share only the flop, or the flop and the turn")
    return showdowns


def overall_shares(showdowns: Sequence[Showdown]) -> dict[str, Fraction]:
    shares = [showdown.shares() for showdown in showdowns]
    return {name: sum((board[name] for board in shares), Fraction(0)) / len(shares) for name in shares[0]}


def overall_winners(showdowns: Sequence[Showdown]) -> tuple[list[str], list[str]]:
    """Those who take a high, and a low, on any board."""
    winners, names = [showdown.winners() for showdown in showdowns], showdowns[0].hands
    high, low = ([name for name in names if any(name in board[half] for board in winners)] for half in (0, 1))
    return high, low
