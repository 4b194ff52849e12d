"""Finds cards that lie in a row, as a board does. Live cameras and photos both use this."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from feltwatch_vision.layout.arrangement import C, clusters, side_by_side
from feltwatch_vision.readings import SeenCard

SHORTEST_ROW = 3  # cards: a flop
LONGEST_ROW = 5  # cards: a whole board


def is_row(cards: Sequence[SeenCard]) -> bool:
    """Whether every card lies side by side with every other."""
    return all(side_by_side(first, second) for first, second in combinations(cards, 2))


def find_rows(cards: Sequence[C]) -> Iterator[list[C]]:
    """Every row of two to five of these cards with no other card between them, each in order from one end."""
    beside: dict[C, list[C]] = {card: [] for card in cards}
    ends = [(first, last) for first, last in combinations(cards, 2) if side_by_side(first, last)]
    for first, last in ends:
        beside[first].append(last)
        beside[last].append(first)
    for first, last in ends:
        line = last.centre - first.centre
        along = {card: float((card.centre - first.centre) @ line) for card in beside[first] if card in beside[last]}
        between = sorted((card for card in along if 0 < along[card] < line @ line), key=along.__getitem__)
        if len(between) + 2 <= LONGEST_ROW and is_row(between):
            yield [first, *between, last]


def lone_rows(cards: Sequence[C]) -> list[list[C]]:
    """The rows of three or more that lie apart from all other cards."""
    return [row for group in clusters(cards) for row in find_rows(group) if len(row) == len(group) >= SHORTEST_ROW]
