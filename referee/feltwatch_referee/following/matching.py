"""Matches the positions that one hand was dealt to with the known seats, as people shift along, come and go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from feltwatch_referee.following.costs import FACES_MARGIN, costs

_SCATTER = 0.35  # how far a player's cards usually land from their seat, as a fraction of the way to the next seat
_MIN_SCATTER, _MAX_SCATTER = 1.2, 2.5  # card widths
Assignment = tuple[int | None, ...]  # the seat for each position, or None for a new seat


@dataclass(frozen=True)
class Match:
    """The best assignment, and the seats at which someone else may just as well be sitting."""

    seats: Assignment
    in_doubt: frozenset[int]


@lru_cache(maxsize=8)
def _assignments(options: tuple[tuple[tuple[float, int | None], ...], ...]) -> list[Assignment]:
    """Every assignment within the margin of the best, which is first. Each position's options are sorted by cost."""
    least = [sum(own[0][0] for own in options[n:]) for n in range(len(options) + 1)]
    found, best = [], inf

    def extend(chosen: Assignment, cost: float) -> None:
        nonlocal best
        if len(chosen) == len(options):
            found.append((cost, chosen))
            best = min(best, cost)
            return
        for more, seat in options[len(chosen)]:
            if (seat is None or seat not in chosen) and cost + more + least[len(chosen) + 1] < best + FACES_MARGIN:
                extend((*chosen, seat), cost + more)

    extend((), 0.0)
    return [chosen for cost, chosen in sorted(found, key=lambda pair: pair[0]) if cost < best + FACES_MARGIN]


def match_seats(positions: Sequence[complex], seats: Mapping[int, complex], leeway: Mapping[int, float]) -> Match:
    """`leeway` is how far from a seat its cards may lie at no cost, if that seat's place is only a guess."""

    def cost(position: complex, seat: int) -> float:
        spacing = min((abs(at - seats[seat]) for other, at in seats.items() if other != seat), default=inf)
        scatter, away = min(max(_SCATTER * spacing, _MIN_SCATTER), _MAX_SCATTER), abs(position - seats[seat])
        return round(((away - min(away / 2, scatter, leeway.get(seat, 0))) / scatter) ** 2, 1)

    def options(position: complex) -> tuple[tuple[float, int | None], ...]:
        every = [(costs.unmatched_seat, None), *((cost(position, seat), seat) for seat in seats)]
        return tuple(sorted((o for o in every if o[0] < costs.unmatched_seat + FACES_MARGIN), key=lambda o: o[0]))

    best, *rivals = _assignments(tuple(map(options, positions)))
    contested = {seat for n, seat in enumerate(best) if seat and any(rival[n] != seat for rival in rivals)}
    far = {seat for at, seat in zip(positions, best, strict=True) if seat and cost(at, seat) > costs.max_seat_mismatch}
    return Match(best, frozenset(contested | far))
