"""Says which known seat each of a hand's homes is, as people shuffle along, come and go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from feltwatch_referee.following.costs import FACES_MARGIN, costs

_OF_THE_SPACING = 0.35  # of the way to the next seat: how far a player's cards usually stray
_STRAYS = (1.2, 2.5)  # card widths: the least and the most for that
Choice = tuple[int | None, ...]  # a seat for each home, or None for a new one


@dataclass(frozen=True)
class Match:
    """The seat for each home, or None for a new one, and the seats that may just as well have someone else."""

    seats: Choice
    in_doubt: frozenset[int]


@lru_cache(maxsize=8)
def _choices(options: tuple[tuple[tuple[float, int | None], ...], ...]) -> list[Choice]:
    """Every way that is within the margin of the best, the best first. Each home's options are in order of cost."""
    least = [sum(own[0][0] for own in options[n:]) for n in range(len(options) + 1)]
    found, best = [], inf

    def extend(chosen: Choice, cost: float) -> None:
        nonlocal best
        if len(chosen) == len(options):
            found.append((cost, chosen))
            best = min(best, cost)
            return
        for more, seat in options[len(chosen)]:
            if (seat is None or seat not in chosen) and cost + more + least[len(chosen) + 1] < best + FACES_MARGIN:
                extend((*chosen, seat), cost + more)

    extend((), 0.0)
    return [chosen for cost, chosen in sorted(found, key=lambda way: way[0]) if cost < best + FACES_MARGIN]


def match_seats(homes: Sequence[complex], seats: Mapping[int, complex], leeway: Mapping[int, float]) -> Match:
    """`leeway` is how far from a seat its cards may lie for nothing, since its place is only a guess."""

    def cost(home: complex, seat: int) -> float:
        spacing = min((abs(at - seats[seat]) for other, at in seats.items() if other != seat), default=inf)
        strays = min(max(_OF_THE_SPACING * spacing, _STRAYS[0]), _STRAYS[1])
        away = abs(home - seats[seat])
        return round(((away - min(away / 2, strays, leeway.get(seat, 0))) / strays) ** 2, 1)

    def options(home: complex) -> tuple[tuple[float, int | None], ...]:
        every = [(costs.new_chair, None), *((cost(home, seat), seat) for seat in seats)]
        return tuple(sorted((o for o in every if o[0] < costs.new_chair + FACES_MARGIN), key=lambda option: option[0]))

    best, *rivals = _choices(tuple(map(options, homes)))
    contested = {seat for n, seat in enumerate(best) if seat and any(rival[n] != seat for rival in rivals)}
    far = {seat for home, seat in zip(homes, best, strict=True) if seat and cost(home, seat) > costs.another_chair}
    return Match(best, frozenset(contested | far))
