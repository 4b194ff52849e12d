"""A league: the points that each finish in a tournament earns, and each person's totals over many."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum, sqrt
from statistics import fmean
from typing import Literal

FormulaKey = Literal["outlasted", "square-root", "neau", "top-ten"]
_TOP_TEN = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)


@dataclass(frozen=True)
class Finish:
    """How one person did in a tournament of so many `players`. Those who tie have the best of the places they share.

    `buy_in` is the price of one entry, and `spent` adds their re-entries, rebuys and add-ons. Both are in whole units.
    """

    person: int
    place: int
    players: int
    shared_by: int
    buy_in: float
    spent: float
    in_the_money: bool
    knock_outs: Fraction


@dataclass(frozen=True)
class Formula:
    """`points` are those for a finish, at one of the places that it shares."""

    name: str
    explanation: str
    points: Callable[[Finish, int], float]


@dataclass(frozen=True)
class LeagueStanding:
    """One person's totals. Those with equal points have the same `rank`."""

    person: int
    rank: int
    points: float
    played: int
    won: int
    in_the_money: int
    best_place: int
    average_place: float
    knock_outs: Fraction


def _neau(finish: Finish, place: int) -> float:
    stake = finish.buy_in**2 / finish.spent if finish.buy_in else 1  # or a free tournament would earn nothing
    return sqrt(finish.players * stake) / (place + 1)


FORMULAS: dict[FormulaKey, Formula] = {
    "outlasted": Formula(
        "Players outlasted",
        "A point for playing, and one for each player who finished below you.",
        lambda finish, place: finish.players - place + 1,
    ),
    "square-root": Formula(
        "Square root",
        "10 × √(players ÷ place), which favours the top places and large fields.",
        lambda finish, place: 10 * sqrt(finish.players / place),
    ),
    "neau": Formula(
        "Dr. Neau's",
        "√(players × buy-in² ÷ all that you spent) ÷ (place + 1), so a rebuy costs points.",
        _neau,
    ),
    "top-ten": Formula(
        "Top ten",
        "25, 18, 15, 12, 10, 8, 6, 4, 2 and 1 for the first ten places, as in Formula One.",
        lambda _, place: _TOP_TEN[place - 1] if place <= len(_TOP_TEN) else 0,
    ),
}


def _points(finishes: Sequence[Finish], formula: Formula) -> float:
    """Rounded as they are shown, so that totals which look equal rank equally."""
    shared = ((finish, finish.place + below) for finish in finishes for below in range(finish.shared_by))
    return round(fsum(formula.points(finish, place) / finish.shared_by for finish, place in shared), 2)


def league_table(finishes: Iterable[Finish], formula: Formula) -> list[LeagueStanding]:
    """The most points first, and of equals whoever has won more."""
    by_person = defaultdict[int, list[Finish]](list)
    for finish in finishes:
        by_person[finish.person].append(finish)
    points = {person: _points(own, formula) for person, own in by_person.items()}
    in_order = sorted(points.values(), reverse=True)
    standings = [
        LeagueStanding(
            person=person,
            rank=in_order.index(points[person]) + 1,
            points=points[person],
            played=len(own),
            won=sum(finish.place == 1 for finish in own),
            in_the_money=sum(finish.in_the_money for finish in own),
            best_place=min(finish.place for finish in own),
            average_place=fmean(finish.place for finish in own),
            knock_outs=sum((finish.knock_outs for finish in own if finish.knock_outs), Fraction()),
        )
        for person, own in by_person.items()
    ]
    return sorted(standings, key=lambda standing: (standing.rank, -standing.won, standing.person))
