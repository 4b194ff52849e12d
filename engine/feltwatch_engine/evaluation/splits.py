"""The ways to set a deal of 2 or 3 Omaha Hands, and how strong each is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.odds import check_street, draw, margin_of, unseen_cards, with_board
from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.evaluation.showdown import check_deal, make_hand
from feltwatch_engine.evaluation.strength import Boards, numbered, strengths_each
from feltwatch_engine.games import GAMES, RIVER

SAMPLES = 50_000  # deals: few enough to rank 5,775 ways in seconds
MARGIN = margin_of(0.25, SAMPLES)  # of a strength; 0.25 is the greatest variance that a share of a pot can have
_OMAHA = GAMES["omaha"]
_DEALS = sorted(game.dealt for game in GAMES.values() if game.hands > 1 and game.hole == _OMAHA.hole)
Hole = tuple[Card, ...]


@dataclass(frozen=True)
class Split:
    """One way to set a deal into hands.

    `strength` is how often the best of the hands beats one random hand at the river; a tie counts half.
    """

    hands: tuple[Hole, ...]
    strength: float


def _splits(cards: Hole) -> Iterator[tuple[Hole, ...]]:
    if not cards:
        yield ()
        return
    for fellows in combinations(cards[1:], _OMAHA.hole - 1):
        for rest in _splits(tuple(card for card in cards[1:] if card not in fellows)):
            yield ((cards[0], *fellows), *rest)


def as_dealt(deal: Sequence[Card]) -> tuple[Hole, ...]:
    """The hands that a deal makes in the order given, arranged as a `Split` has them."""
    hands = (sorted(deal[n : n + _OMAHA.hole], reverse=True) for n in range(0, len(deal), _OMAHA.hole))
    return tuple(sorted(map(tuple, hands), reverse=True))


def best_made(split: Split, board: Sequence[Card]) -> str | None:
    """The best hand that a split makes, in words. None with no board."""
    return describe_high(max(make_hand(_OMAHA, hole, board).high for hole in split.hands)) if board else None


def rank_splits(deal: Sequence[Card], board: Sequence[Card] = (), seed: int = 0) -> list[Split]:
    """Every way to set the deal, strongest first.

    All meet the same boards and opponents, so their order is surer than their figures.
    """
    if len(deal) not in _DEALS:
        raise InputError(f"a deal has {' or '.join(map(str, _DEALS))} cards, not {len(deal)}")
    check_street(board)
    check_deal(_OMAHA, {}, [*deal, *board])
    cards, to_come = tuple(sorted(deal, reverse=True)), RIVER - len(board)
    drawn = draw(unseen_cards([*deal, *board]), to_come + _OMAHA.hole, SAMPLES, np.random.default_rng(seed))
    run_outs = with_board(board, drawn[:, :to_come])
    rival, boards = strengths_each(_OMAHA, drawn[:, to_come:], run_outs)[0], Boards(run_outs)
    half_pots = {
        two: (1 + np.sign(boards.strengths(_OMAHA, numbered(two))[0] - rival)).astype(np.uint8)
        for two in combinations(cards, 2)
    }
    by_hand = {
        hole: np.max([half_pots[two] for two in combinations(hole, 2)], axis=0)
        for hole in combinations(cards, _OMAHA.hole)
    }
    splits = [
        Split(hands, int(np.max([by_hand[hole] for hole in hands], axis=0).sum(dtype=np.uint32)) / 2 / SAMPLES)
        for hands in _splits(cards)
    ]
    return sorted(splits, key=lambda split: -split.strength)
