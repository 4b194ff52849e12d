import numpy as np
import pytest

from feltwatch_engine.cards import DECK
from feltwatch_vision.layout.rows import find_rows, lone_rows
from feltwatch_vision.readings import Index, SeenCard


def lying(*spots):
    """Whole cards at (x, y) or (x, y, degrees), in spans."""
    cards = []
    for card, (x, y, *turn) in zip(DECK, spots, strict=False):
        down = np.array([np.sin(np.radians(sum(turn))), np.cos(np.radians(sum(turn)))])
        corner = Index(np.array([(x, y), np.add((x, y), down)]), 1.0, np.zeros(52))
        cards.append(SeenCard((card,), 1.0, np.array([x, y], float), (corner,)))
    return cards


@pytest.mark.parametrize(
    ("spots", "rows"),
    [
        ([(16, 0), (0, 0), (32, 0), (8, 0), (24, 0)], [[1, 3, 0, 4, 2]]),
        ([(0, 1, -12), (8, -2), (16, 0, 4), (24, -1, 10), (32, 2)], [[0, 1, 2, 3, 4]]),
        ([(8 * n, 0) for n in range(6)], [[0, 1, 2, 3, 4], [1, 2, 3, 4, 5]]),
        ([*((8 * n, 0) for n in range(5)), (12, 14)], [[0, 1, 2, 3, 4]]),
        ([(1.5 * n, 0, 15 * n) for n in range(5)], []),
        ([(0, 10 * n) for n in range(5)], []),
    ],
    ids=["in any order", "crooked", "six", "beside a stray", "a fan", "end to end"],
)
def test_rows_of_five(spots, rows):
    cards = lying(*spots)
    assert [[cards.index(card) for card in row] for row in find_rows(cards) if len(row) == 5] == rows


def test_a_lone_row_has_nothing_beside_it():
    flop = [(0, 0), (8, 0), (16, 0)]
    assert [len(lone_rows(lying(*flop, other))) for other in ((8, 30), (8, 9))] == [1, 0]
