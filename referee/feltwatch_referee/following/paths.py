"""A beam search, forward in time, for whose hand each pile that landed was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from feltwatch_referee.following.costs import MARGIN
from feltwatch_referee.following.seat_evidence import Fate

_BEAM = 4  # paths that are carried on, besides the best one for each seat


@dataclass(frozen=True)
class Path:
    """The seats whose hands were seen to land, in order, and what that saves over no hand having been seen to."""

    cost: float
    folds: dict[int, Fate]


class Paths:
    """The likeliest ways to share the landings out, with the best in which each seat is last, or has none.

    Each landing is the fold that it would be for each seat. `otherwise` is what each seat costs with no landing.
    """

    def __init__(self, landings: Sequence[Mapping[int, Fate]], otherwise: Mapping[int, float]) -> None:
        self._otherwise, self.found = otherwise, [Path(0.0, {})]
        for folds in landings:
            longer = [
                Path(path.cost + extra, path.folds | {seat: fate})
                for seat, fate in folds.items()
                if (extra := fate.cost - otherwise[seat]) < MARGIN / 2
                for path in self.found
                if seat not in path.folds
            ]
            self.found = self._pruned(self.found + longer) if longer else self.found
        self.likeliest = self.found[0]

    def _pruned(self, paths: list[Path]) -> list[Path]:
        kept, without, last = list[Path](), set(self._otherwise), set(self._otherwise)
        for path in sorted(paths, key=attrgetter("cost")):
            its_last = next(reversed(path.folds), 0)
            if len(kept) < _BEAM or without - path.folds.keys() or its_last in last or not path.folds:
                kept.append(path)
                without &= path.folds.keys()
                last.discard(its_last)
        return kept

    def best(self, without: set[int], last: int | None = None) -> Path:
        """A path's folds for seats that must be `without` one are left unexplained."""
        return min(
            (path for path in self.found if last is None or next(reversed(path.folds), 0) == last),
            key=lambda p: p.cost - sum(p.folds[s].cost - self._otherwise[s] for s in without & p.folds.keys()),
            default=Path(0.0, {}),
        )
