"""The rankings that are shared: a night's results, its tournaments' places, and the season's table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.people import People
from feltwatch_engine.tournament.state import Tournament
from feltwatch_referee.books.ledger import Ledger, by_person
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.dates import day_of
from feltwatch_referee.views.league import league_view
from feltwatch_referee.views.season import known_results
from feltwatch_referee.views.tournament import public_tournament

Unit = Literal["money", "prizes", "points", "hands"]
_Scores = Mapping[int, int | float | Fraction]  # by person


@dataclass(frozen=True)
class Ranked:
    """Those who tie have the same `place`. Someone who is still playing has no place and no score.

    In the season's table, `rise` is how many places they went up on this night.
    """

    player: int
    name: str
    place: int | None
    score: float | None
    rise: int = 0


@dataclass(frozen=True)
class Ranking:
    """The best first. Money and prizes are minor units of the `currency`, and "hands" are hands won."""

    title: str
    unit: Unit
    currency: Currency
    rows: list[Ranked]


@dataclass(frozen=True)
class SeasonRanking(Ranking):
    """It is summed over so many `nights`."""

    nights: int


def _ranked(people: People, scores: _Scores) -> list[Ranked]:
    rows: list[Ranked] = []
    for count, player in enumerate(sorted(scores, key=lambda player: (-scores[player], people.name(player))), 1):
        is_tied = rows and scores[rows[-1].player] == scores[player]
        rows.append(Ranked(player, people.name(player), rows[-1].place if is_tied else count, float(scores[player])))
    return rows


def _tournament(venue: Venue, ledger: Ledger, tournament: Tournament) -> Ranking:
    view = public_tournament(venue, ledger, tournament)
    rows = [Ranked(left.player, left.name, None, None) for left in view.seats]
    rows += [Ranked(out.player, out.name, out.best, (out.prize or 0) + (out.bounties or 0)) for out in view.finishes]
    return Ranking(view.name or "The tournament", "prizes", ledger.session.stakes.currency, rows)


def _other_results(venue: Venue, ledger: Ledger, tournaments: int) -> Ranking | None:
    """The money, or else the points, or else the hands won. None if one tournament's places say it all."""
    people, currency, highlights = ledger.people, ledger.session.stakes.currency, venue.books.highlights(ledger.id)
    money, accounts = known_results(ledger), [ledger.accounts.of(player) for player in ledger.players]
    has_cash_game = any(account.bought or account.tab["points"] for account in accounts)
    if has_cash_game or (tournaments != 1 and any(money.values())):
        playing = [Ranked(player, people.name(player), None, None) for player in ledger.players if player not in money]
        title = "The whole night" if tournaments else "Results"
        return Ranking(title, "money", currency, _ranked(people, money) + playing)
    everyone = dict.fromkeys([*ledger.players, *by_person(people, highlights.dealt_in)], 0)
    if any(ledger.points.values()):
        return Ranking("Points", "points", currency, _ranked(people, {**everyone, **ledger.points}))
    if highlights.won and not tournaments:
        return Ranking("Hands won", "hands", currency, _ranked(people, everyone | by_person(people, highlights.won)))
    return None


def night_rankings(venue: Venue, session: int) -> list[Ranking]:
    """The first of them has the night's winner."""
    ledger = venue.books.ledger(session)
    played = [each for each in ledger.session.tournaments if each.is_running or each.is_finished]
    rankings = [_tournament(venue, ledger, tournament) for tournament in played]
    if others := _other_results(venue, ledger, len(played)):
        rankings.insert(0 if len(played) > 1 else len(played), others)
    return rankings


def _scores(venue: Venue, ledgers: Sequence[Ledger], like: Ranking) -> _Scores:
    """What these nights add up to, in the unit of a night's ranking. Tournaments add up to the league's points."""
    if like.unit == "prizes":
        league = league_view(ledgers, venue.settings.league_formula.get())
        return {row.person: row.points for row in league.standings} if league else {}
    totals = Counter[int]()
    for ledger in ledgers:
        if like.unit == "points":
            totals.update(ledger.points)
        elif like.unit == "money" and ledger.session.stakes.currency.code == like.currency.code:
            totals.update(known_results(ledger))
    return totals


def season_ranking(venue: Venue, session: int, like: Ranking) -> SeasonRanking | None:
    """The table of that night's year as the night left it, or of all years if it was the first of its year."""
    books, tonight = venue.books, venue.books.row(session)
    in_order = sorted(books.alike(session), key=day_of)
    earlier = [row for row in in_order[: in_order.index(tonight)] if _scores(venue, [books.ledger(row.id)], like)]
    this_year = [row for row in earlier if day_of(row).year == day_of(tonight).year]
    if not (ledgers := [books.ledger(row.id) for row in this_year or earlier]):
        return None
    was = {row.player: row.place for row in _ranked(books.people, _scores(venue, ledgers, like))}
    now = _ranked(books.people, _scores(venue, [*ledgers, books.ledger(session)], like))
    rows = [replace(row, rise=(was.get(row.player) or row.place or 0) - (row.place or 0)) for row in now]
    is_league = like.unit == "prizes"
    title = f"{day_of(tonight).year if this_year else 'All-time'} {'league' if is_league else 'standings'}"
    return SeasonRanking(title, "points" if is_league else like.unit, like.currency, rows, len(ledgers) + 1)
