"""A league: the points that each finish in a tournament earns, and each person's totals over many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import fmean
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.tournament.results import finishes, knock_outs_by_player
from feltwatch_engine.tournament.state import Tournament

FormulaKey = Literal["outlasted", "square-root", "neau", "top-ten"]
_TOP_TEN = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)


@dataclass(frozen=True)
class LeagueResult:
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
    knock_outs: int


@dataclass(frozen=True)
class Formula:
    """`points` are those for a finish, at one of the places that it shares."""

    name: str
    explanation: str
    points: Callable[[LeagueResult, int], float]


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
    knock_outs: int


def _neau(result: LeagueResult, place: int) -> float:
    stake = result.buy_in**2 / result.spent if result.buy_in else 1  # or a free tournament would earn nothing
    return sqrt(result.players * stake) / (place + 1)


FORMULAS: dict[FormulaKey, Formula] = {
    "outlasted": Formula(
        "Players outlasted",
        "A point for playing, and one for each player who finished below you.",
        lambda result, place: result.players - place + 1,
    ),
    "square-root": Formula(
        "Square root",
        "10 × √(players ÷ place), which favours the top places and large fields.",
        lambda result, place: 10 * sqrt(result.players / place),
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


def results_of(tournament: Tournament, currency: Currency, person: Callable[[int], int]) -> list[LeagueResult]:
    """One for each person, from the best. Two records that have since been merged have the better one's place."""
    rules, unit, spent, knock_outs = tournament.rules, 10**currency.digits, Counter[int](), Counter[int]()
    cost = {kind: rules.cost(kind) for kind in {bought.kind for bought in tournament.sold}}
    for bought in tournament.sold:
        spent[person(bought.player)] += cost[bought.kind]
    for player, count in knock_outs_by_player(tournament).items():
        knock_outs[person(player)] += count
    results: dict[int, LeagueResult] = {}
    for finish in finishes(tournament):
        if (who := person(finish.player)) not in results:
            results[who] = LeagueResult(
                person=who,
                place=finish.best,
                players=len(tournament.entries),
                shared_by=finish.worst - finish.best + 1,
                buy_in=cost["entry"] / unit,
                spent=spent[who] / unit,
                in_the_money=finish.prize > 0,
                knock_outs=knock_outs[who],
            )
    return list(results.values())


def _points(results: Sequence[LeagueResult], formula: Formula) -> float:
    """Rounded as they are shown, so that totals which look equal rank equally."""
    shared = ((result, result.place + below) for result in results for below in range(result.shared_by))
    return round(fsum(formula.points(result, place) / result.shared_by for result, place in shared), 1)


def league_table(results: Iterable[LeagueResult], formula: Formula) -> list[LeagueStanding]:
    """The most points first, and of equals whoever has won more."""
    by_person = defaultdict[int, list[LeagueResult]](list)
    for result in results:
        by_person[result.person].append(result)
    points = {person: _points(own, formula) for person, own in by_person.items()}
    in_order = sorted(points.values(), reverse=True)
    standings = [
        LeagueStanding(
            person=person,
            rank=in_order.index(points[person]) + 1,
            points=points[person],
            played=len(own),
            won=sum(result.place == 1 for result in own),
            in_the_money=sum(result.in_the_money for result in own),
            best_place=min(result.place for result in own),
            average_place=fmean(result.place for result in own),
            knock_outs=sum(result.knock_outs for result in own),
        )
        for person, own in by_person.items()
    ]
    return sorted(standings, key=lambda standing: (standing.rank, -standing.won, standing.person))
