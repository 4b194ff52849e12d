"""Works out what an imperfect camera would count of a simulated cash game's chips, with no pixels and no network."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import exp
from random import Random

from feltwatch.demo.chip_piles import Pile
from feltwatch_vision.sightings import StackSighting
from feltwatch_vision.stacks import Count

_MISSED = 0.04  # the share of stacks that are never found
_FOUND_AGAIN = 0.15  # the share that are taken for another once an arm has passed over them
_ERROR_PER_CHIP = 0.04  # chips by which a count's standard deviation grows
_Visible = Callable[[complex, float, float], list[tuple[float, float]]]  # when a place is in sight, between two times


def _counts(pile: Pile, error: float, rng: Random) -> tuple[Count, ...]:
    """Counts around one that is out by about `error`. It is the lowest run whose length is misjudged."""
    *upper, lowest = pile.runs
    spread = error + _ERROR_PER_CHIP * pile.count
    read = lowest.count + rng.gauss(0, spread)
    weights = {
        n: exp(-(((n - read) / spread) ** 2) / 2) + 1e-9 for n in range(max(1, lowest.count - 4), lowest.count + 5)
    }
    likeliest = sorted(weights, key=lambda n: -weights[n])[:6]
    return tuple(
        Count((*upper, replace(lowest, count=n)), round(weights[n] / sum(weights.values()), 3)) for n in likeliest
    )


def sighted_stacks(piles: Iterable[Pile], visible: _Visible, end: float, rng: Random) -> Iterator[StackSighting]:
    error = rng.uniform(0.15, 0.45)
    for pile in (pile for pile in piles if rng.random() > _MISSED):
        spans = visible(pile.place, max(0, pile.since), min(pile.until, end))
        while spans:
            last = next((n for n in range(len(spans)) if rng.random() < _FOUND_AGAIN), len(spans) - 1)
            at, since = pile.place + complex(rng.gauss(0, 0.05), rng.gauss(0, 0.05)), spans[0][0]
            yield StackSighting(at, since, spans[last][1], _counts(pile, error, rng), unchanged=since < 1)
            spans = spans[last + 1 :]
