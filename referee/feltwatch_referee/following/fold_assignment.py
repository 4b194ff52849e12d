"""Assigns the piles that landed to the seats that threw them, by a beam search forward in time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from feltwatch_referee.following.costs import MARGIN
from feltwatch_referee.following.seat_evidence import Outcome

_BEAM = 4  # assignments that are kept, besides the best ones for each seat


@dataclass(frozen=True)
class FoldAssignment:
    """The folds that were seen to land, by seat and in order. `cost` is relative to no fold having been seen."""

    cost: float
    folds: dict[int, Outcome]


class FoldSearch:
    """Finds the likeliest assignments, and for each seat the best in which it folds last, and in which it has no pile.

    Each of the `landings` has the fold that it would be for each seat. `otherwise` is each seat's cost with no landing.
    """

    def __init__(self, landings: Sequence[Mapping[int, Outcome]], otherwise: Mapping[int, float]) -> None:
        self._otherwise, self.found = otherwise, [FoldAssignment(0.0, {})]
        for folds in landings:
            longer = [
                FoldAssignment(earlier.cost + extra, earlier.folds | {seat: fold})
                for seat, fold in folds.items()
                if (extra := fold.cost - otherwise[seat]) < MARGIN / 2
                for earlier in self.found
                if seat not in earlier.folds
            ]
            self.found = self._pruned(self.found + longer) if longer else self.found
        self.likeliest = self.found[0]

    def _pruned(self, assignments: list[FoldAssignment]) -> list[FoldAssignment]:
        kept, always_folded, never_last = list[FoldAssignment](), set(self._otherwise), set(self._otherwise)
        for assignment in sorted(assignments, key=attrgetter("cost")):
            seats, last = assignment.folds.keys(), next(reversed(assignment.folds), 0)
            if len(kept) < _BEAM or always_folded - seats or last in never_last or not seats:
                kept.append(assignment)
                always_folded &= seats
                never_last.discard(last)
        return kept

    def best(self, live: set[int], last: int | None = None) -> FoldAssignment:
        """The best in which the `live` seats' piles are left unexplained, and a given seat, if any, folds `last`."""
        return min(
            (found for found in self.found if last is None or next(reversed(found.folds), 0) == last),
            key=lambda a: a.cost - sum(a.folds[seat].cost - self._otherwise[seat] for seat in live & a.folds.keys()),
            default=FoldAssignment(0.0, {}),
        )
