"""The Season page's league, made of the tournaments that have finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from feltwatch_engine.text import listing
from feltwatch_engine.tournament.league import (
    FORMULAS,
    FormulaKey,
    LeagueResult,
    LeagueStanding,
    league_table,
    results_of,
)
from feltwatch_engine.tournament.state import Tournament
from feltwatch_referee.books.ledger import Ledger

_Finished = list[tuple[Tournament, list[LeagueResult]]]
# The books make a new ledger whenever its night changes or people are merged, so these are never stale.
_FINISHED = WeakKeyDictionary[Ledger, _Finished]()


@dataclass(frozen=True)
class LeagueRow(LeagueStanding):
    name: str
    formerly: list[str]


@dataclass(frozen=True)
class FormulaView:
    key: FormulaKey
    name: str
    explanation: str


@dataclass(frozen=True)
class LeagueView:
    """The standings after so many `tournaments`, by the chosen `formula`."""

    tournaments: int
    formula: FormulaKey
    formulas: list[FormulaView]
    standings: list[LeagueRow]


@dataclass(frozen=True)
class TournamentWon:
    """The `winner` is several names if they made a deal with equal stacks."""

    name: str
    players: int
    winner: str


def _finished(ledger: Ledger) -> _Finished:
    if ledger not in _FINISHED:
        currency, person = ledger.session.stakes.currency, ledger.people.person
        finished = (tournament for tournament in ledger.session.tournaments if tournament.is_finished)
        _FINISHED[ledger] = [(tournament, results_of(tournament, currency, person)) for tournament in finished]
    return _FINISHED[ledger]


def tournaments_won(ledger: Ledger) -> list[TournamentWon]:
    won = []
    for tournament, results in _finished(ledger):
        winners = [ledger.people.name(result.person) for result in results if result.place == 1]
        won.append(TournamentWon(tournament.rules.name, len(tournament.entries), listing(winners)))
    return won


def league_view(ledgers: Sequence[Ledger], formula: FormulaKey) -> LeagueView | None:
    if not (finished := [results for ledger in ledgers for _, results in _finished(ledger)]):
        return None
    people = ledgers[0].people
    standings = league_table((result for results in finished for result in results), FORMULAS[formula])
    return LeagueView(
        tournaments=len(finished),
        formula=formula,
        formulas=[FormulaView(key, each.name, each.explanation) for key, each in FORMULAS.items()],
        standings=[
            LeagueRow(**vars(own), name=people.name(own.person), formerly=people.formerly(own.person))
            for own in standings
        ],
    )
