"""The ways to split a player's dealt cards into hands, from the strongest down."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.evaluation.splits import MARGIN, as_dealt, best_made, rank_splits

_LISTED = 35  # splits, which is all that eight cards allow
_ranking = threading.Lock()  # twelve cards keep a core busy for a second, and the camera needs the other


@dataclass(frozen=True)
class SplitView:
    """One split, and its `place` in the ranking. With a board, it `makes` a hand."""

    place: int
    hands: list[list[str]]
    strength: float
    makes: str | None


@dataclass(frozen=True)
class SplitsView:
    """The `best` splits out of so many `ways`, and the one that keeps the cards in the order `given`."""

    ways: int
    margin: float
    best: list[SplitView]
    given: SplitView


def splits_view(deal: Sequence[Card], board: Sequence[Card] = ()) -> SplitsView:
    """The player's own split is taken to be the cards in the order given, a hand at a time."""
    with _ranking:
        ways = rank_splits(deal, board)

    def view(n: int) -> SplitView:
        place = 1 + sum(way.strength > ways[n].strength for way in ways)
        return SplitView(place, list(map(card_names, ways[n].hands)), ways[n].strength, best_made(ways[n], board))

    given = [way.hands for way in ways].index(as_dealt(deal))
    return SplitsView(len(ways), MARGIN, [view(n) for n in range(min(_LISTED, len(ways)))], view(given))
