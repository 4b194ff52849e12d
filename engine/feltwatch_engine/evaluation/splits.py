"""The ways to set a deal of 222, or of 2 or 3 Omaha Hands, and how strong each is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.odds import check_street, draw, margin_of, unseen_cards, with_board
from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.evaluation.showdown import check_cards, make_hand
from feltwatch_engine.evaluation.strength import Boards, numbered, strengths_each
from feltwatch_engine.games import GAMES, RIVER

SAMPLES = 50_000  # deals: few enough to rank 5,775 ways in seconds
MARGIN = margin_of(0.25, SAMPLES)  # of a strength; 0.25 is the greatest variance that a share of a pot can have
_GAME_DEALING = {game.dealt: game for game in GAMES.values() if game.hands > 1}
Hole = tuple[Card, ...]


@dataclass(frozen=True)
class Split:
    """One way to set a deal into hands.

    `strength` is how often the best of the hands beats one random hand at the river; a tie counts half.
    """

    hands: tuple[Hole, ...]
    strength: float


def _splits(cards: Hole, size: int) -> Iterator[tuple[Hole, ...]]:
    if not cards:
        yield ()
        return
    for partners in combinations(cards[1:], size - 1):
        for rest in _splits(tuple(card for card in cards[1:] if card not in partners), size):
            yield ((cards[0], *partners), *rest)


def as_dealt(deal: Sequence[Card]) -> tuple[Hole, ...]:
    """The hands that a deal makes in the order given, arranged as a `Split` has them."""
    size = _GAME_DEALING[len(deal)].hole
    hands = (sorted(deal[n : n + size], reverse=True) for n in range(0, len(deal), size))
    return tuple(sorted(map(tuple, hands), reverse=True))


def best_made(split: Split, board: Sequence[Card]) -> str | None:
    """The best hand that a split makes, in words. None with no board."""
    game = _GAME_DEALING[sum(map(len, split.hands))]
    return describe_high(max(make_hand(game, hole, board).high for hole in split.hands)) if board else None


def rank_splits(deal: Sequence[Card], board: Sequence[Card] = (), seed: int = 0) -> list[Split]:
    """Every way to set the deal, strongest first. All meet the same samples, which makes their order more reliable."""
    if (game := _GAME_DEALING.get(len(deal))) is None:
        *smaller, largest = map(str, sorted(_GAME_DEALING))
        raise InputError(f"a deal has {', '.join(smaller)} or {largest} cards, not {len(deal)}")
    check_street(game, board)
    check_cards(game, [*deal, *board])
    cards, to_come = tuple(sorted(deal, reverse=True)), RIVER - len(board)
    drawn = draw(unseen_cards(game, [*deal, *board]), to_come + game.hole, SAMPLES, np.random.default_rng(seed))
    run_outs = with_board(board, drawn[:, :to_come])
    rival, boards = strengths_each(game, drawn[:, to_come:], run_outs)[0], Boards(run_outs)
    half_pots = {
        two: (1 + np.sign(boards.strengths(game, numbered(two))[0] - rival)).astype(np.uint8)
        for two in combinations(cards, 2)
    }
    by_hand = {
        hole: np.max([half_pots[two] for two in combinations(hole, 2)], axis=0)
        for hole in combinations(cards, game.hole)
    }
    splits = [
        Split(hands, int(np.max([by_hand[hole] for hole in hands], axis=0).sum(dtype=np.uint32)) / 2 / SAMPLES)
        for hands in _splits(cards, game.hole)
    ]
    return sorted(splits, key=lambda split: -split.strength)
