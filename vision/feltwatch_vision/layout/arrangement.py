"""How cards lie beside each other. Lengths are in spans; a card is about 7 wide and 9 long."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from feltwatch_vision.readings import SeenCard

C = TypeVar("C", bound=SeenCard)
ROW_GAP = 4.5  # spans between the levels of two rows: half the length of a card
_NEIGHBOURS = 10.0  # spans between the middles of cards that lie next to each other
WITHIN_A_HAND = 20.0  # spans between a hand's cards, with room for a button or chips between them
_PARALLEL = 0.85  # the cosine of about 32 degrees, which allows for a crooked dealer


def apart(first: SeenCard, second: SeenCard) -> float:
    """The distance between two cards' middles, in spans."""
    return float(np.linalg.norm(first.centre - second.centre)) * 2 / (first.span + second.span)


def parallel(first: SeenCard, second: SeenCard) -> bool:
    return abs(float(first.down @ second.down)) > _PARALLEL


def side_by_side(first: SeenCard, second: SeenCard) -> bool:
    """Whether two cards are parallel and level, with room for a crooked dealer."""
    axis = first.down + np.sign(first.down @ second.down) * second.down
    along = abs(float((first.centre - second.centre) @ axis)) / max(float(np.linalg.norm(axis)), 1e-6) / first.span
    distance = apart(first, second)
    return parallel(first, second) and distance > 1 and along < 1.5 + 0.3 * distance


def clusters(cards: Sequence[C]) -> list[list[C]]:
    """The cards in groups, each card within `_NEIGHBOURS` of another in its group."""
    groups: list[list[C]] = []
    for card in cards:
        near = [group for group in groups if any(apart(card, other) < _NEIGHBOURS for other in group)]
        groups = [group for group in groups if group not in near] + [[*(c for group in near for c in group), card]]
    return groups


def in_reading_order(cards: Sequence[C]) -> list[C]:
    """The cards from left to right, or from top to bottom when they lie that way."""
    if not cards:
        return []
    axis = int(np.ptp([card.centre for card in cards], axis=0).argmax())
    return sorted(cards, key=lambda card: float(card.centre[axis]))


def levels(cards: Sequence[C]) -> list[dict[C, float]]:
    """Parallel cards sorted into rows, the uppermost first, each card with its distance down the picture."""
    down = np.sum([card.down * np.sign(card.down @ cards[0].down) for card in cards], axis=0)
    down *= np.sign(down[np.abs(down).argmax()]) / np.linalg.norm(down) / np.median([card.span for card in cards])
    rows: list[dict[C, float]] = []
    for card in sorted(cards, key=lambda card: float(card.centre @ down)):
        offset = float(card.centre @ down)
        if not rows or offset - max(rows[-1].values()) > ROW_GAP:
            rows.append({})
        rows[-1][card] = offset
    return rows
