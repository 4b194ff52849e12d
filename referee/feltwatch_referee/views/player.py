"""One player's page. It adds up what the books keep of each night, and reads no hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.hand.conduct import Statistic
from feltwatch_engine.people import People
from feltwatch_referee.books.ledger import Ledger, by_person
from feltwatch_referee.books.statistics import Counts, Statistics
from feltwatch_referee.storage.records import SessionRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.charts import ChartStep
from feltwatch_referee.views.dates import day_of, short_date
from feltwatch_referee.views.league import LeagueRow, league_view
from feltwatch_referee.views.season import Winnings, known_results, played_nights
from feltwatch_referee.views.standings import Snapshot


@dataclass(frozen=True)
class OwnNight:
    """A player's `money` and `points` on one night, if it had any, and their `place` among so many `players`.

    It has no places until it is finished.
    """

    session: int
    day: str
    money: Winnings | None
    points: Fraction | None
    place: int | None
    players: int
    hands: int


@dataclass(frozen=True)
class NightResult:
    session: int
    day: str
    amount: float


@dataclass(frozen=True)
class Results:
    """A player's nights in one currency, or with no `currency` in points. `steps` are the running total.

    The `average`, the `best` and the `worst` rest on those of the nights that are `finished`.
    """

    currency: Currency | None
    steps: list[ChartStep]
    finished: int
    average: float | None
    best: NightResult | None
    worst: NightResult | None


@dataclass(frozen=True)
class Streak:
    """Nights in a row that were all won, or all lost, from the day of the `first` to that of the `last`."""

    is_winning: bool
    nights: int
    first: str
    last: str


@dataclass(frozen=True)
class Streaks:
    """Of so many finished `nights`, how many were `won`. Of equally long streaks it has the latest."""

    nights: int
    won: int
    current: Streak | None
    longest_winning: Streak | None
    longest_losing: Streak | None


@dataclass(frozen=True)
class Rate:
    """A player did it so many `times`, in so many `hands` that gave them the chance."""

    statistic: Statistic
    times: int
    hands: int


@dataclass(frozen=True)
class GameRates:
    game: str
    rates: list[Rate]


@dataclass(frozen=True)
class MoneyLuck:
    """What a player `won` from the pots of so many `all_ins`, and what their equity was worth."""

    currency: Currency
    all_ins: int
    won: int
    expected: int


@dataclass(frozen=True)
class NotableAllIn:
    hand: int
    day: str
    equity: float


@dataclass(frozen=True)
class Luck:
    """How many main pots a player `won` in so many `all_ins`, and how many were `expected`. A split is a fraction."""

    all_ins: int
    won: float
    expected: float
    money: list[MoneyLuck]
    luckiest: NotableAllIn | None
    unluckiest: NotableAllIn | None


@dataclass
class Opponent:
    """A player's record against another: the `nights` that both finished, their showdowns, and their `pots`."""

    player: int
    name: str
    nights: int = 0
    ahead: int = 0
    behind: int = 0
    showdowns: int = 0
    showdowns_won: int = 0
    showdowns_lost: int = 0
    pots: int = 0
    money: list[Winnings] = field(default_factory=list)


@dataclass(frozen=True)
class PlayerView(Snapshot):
    """One person over every night, or those of one of the `years` in which they played. Nights are newest first."""

    player: int
    name: str
    formerly: list[str]
    years: list[int]
    nights: list[OwnNight]
    results: list[Results]
    streaks: Streaks | None
    rates: list[Rate]
    games: list[GameRates]
    luck: Luck | None
    tournaments: LeagueRow | None
    opponents: list[Opponent]


class _Night(NamedTuple):
    """A night's results by person. `scores` rank them once it is finished, and one above zero is a winning night."""

    row: SessionRow
    day: str
    currency: Currency
    money: Mapping[int, int]
    points: Mapping[int, Fraction]
    scores: Mapping[int, int | Fraction]
    statistics: Statistics


def _is_finished(row: SessionRow, ledger: Ledger) -> bool:
    """A host may not close a night until the next one, so it is enough that all its money has left the table."""
    accounts = ledger.accounts
    has_begun = any(account.bought or account.staked for account in accounts.players.values())
    return bool(row.closed) or (has_begun and not accounts.holding and not accounts.contenders)


def _above_an_even_share(ledger: Ledger) -> dict[int, Fraction]:
    """Each player's points against the others', hand by hand, or over all of a night that has only results."""
    if ledger.tally.points_net:
        return by_person(ledger.people, ledger.tally.points_net)
    return {player: own * len(ledger.points) - sum(ledger.points.values()) for player, own in ledger.points.items()}


def _night(row: SessionRow, ledger: Ledger, statistics: Statistics) -> _Night:
    """It is scored by its money, or if it has none by its points."""
    money, net_points = known_results(ledger), _above_an_even_share(ledger)
    points = {player: ledger.points.get(player, Fraction(0)) for player in net_points}
    scored: Mapping[int, int | Fraction] = money if ledger.has_money else net_points
    scores = scored if _is_finished(row, ledger) else {}
    return _Night(row, str(day_of(row)), ledger.session.stakes.currency, money, points, scores, statistics)


def _counts(night: _Night, records: Sequence[int]) -> Iterator[tuple[str, Counts]]:
    for record in records:
        yield from night.statistics.counts.get(record, {}).items()


def _own_night(night: _Night, person: int, records: Sequence[int]) -> OwnNight:
    money = Winnings(night.currency, night.money[person]) if person in night.money else None
    own, hands = night.scores.get(person), sum(counts.chances["won-hand"] for _, counts in _counts(night, records))
    place = None if own is None else 1 + sum(score > own for score in night.scores.values())
    return OwnNight(night.row.id, night.day, money, night.points.get(person), place, len(night.scores), hands)


def _results(nights: Sequence[_Night], person: int) -> Iterator[Results]:
    """The unit with the most nights first."""
    units = defaultdict[Currency | None, list[tuple[_Night, int | Fraction]]](list)
    for night in nights:
        if person in night.money:
            units[night.currency].append((night, night.money[person]))
        if person in night.points:
            units[None].append((night, night.points[person]))
    for unit, own in sorted(units.items(), key=lambda item: -len(item[1])):
        totals = zip(own, accumulate(amount for _, amount in own), strict=True)
        steps = [ChartStep(short_date(night.row), [float(total)]) for (night, _), total in totals]
        over = [NightResult(night.row.id, night.day, float(amount)) for night, amount in own if person in night.scores]
        ranked, average = sorted(over, key=lambda result: result.amount), None
        if over:
            average = sum(result.amount for result in over) / len(over)
        yield Results(unit, steps, len(over), average, *((ranked[-1], ranked[0]) if over else (None, None)))


def _streaks(nights: Sequence[_Night], person: int) -> Streaks | None:
    """A night that is neither won nor lost ends a streak, and one that they missed does not."""
    scores = [(night.day, night.scores[person]) for night in nights if person in night.scores]
    runs: list[Streak | None] = []
    for sign, run in groupby(scores, key=lambda score: (score[1] > 0) - (score[1] < 0)):
        days = [day for day, _ in run]
        runs.append(Streak(sign > 0, len(days), days[0], days[-1]) if sign else None)

    def longest(is_winning: bool) -> Streak | None:
        alike = (run for run in reversed(runs) if run and run.is_winning == is_winning)
        return max(alike, key=lambda run: run.nights, default=None)

    won = sum(score > 0 for _, score in scores)
    return Streaks(len(scores), won, runs[-1], longest(True), longest(False)) if scores else None


def _rates(counted: Iterable[Counts]) -> list[Rate]:
    total = Counts()
    for counts in counted:
        total.add(counts)
    return [Rate(statistic, total.times[statistic], hands) for statistic, hands in total.chances.items()]


def _games(counted: Iterable[tuple[str, Counts]]) -> list[GameRates]:
    """The most played first."""
    games, hands = defaultdict[str, list[Counts]](list), Counter[str]()
    for game, counts in counted:
        games[game].append(counts)
        hands[game] += counts.chances["won-hand"]
    return [GameRates(game, _rates(games[game])) for game, _ in hands.most_common()]


def _luck(nights: Sequence[_Night], records: Sequence[int]) -> Luck | None:
    """The luckiest win is as the underdog, and the unluckiest loss as the favourite."""
    own = [(night, hand, part) for night in nights for hand, part in night.statistics.all_ins if part.player in records]
    if not own:
        return None
    amounts, wins, losses = defaultdict[Currency, list[tuple[int, int]]](list), [], []
    for night, hand, part in own:
        if part.won is not None and part.expected is not None:
            amounts[night.currency].append((part.won, part.expected))
        if part.share == 1 and part.equity < 0.5:
            wins.append(NotableAllIn(hand, night.day, part.equity))
        elif part.share == 0 and part.equity > 0.5:
            losses.append(NotableAllIn(hand, night.day, part.equity))
    return Luck(
        all_ins=len(own),
        won=sum(part.share for *_, part in own),
        expected=sum(part.equity for *_, part in own),
        money=[MoneyLuck(unit, len(known), *map(sum, zip(*known, strict=True))) for unit, known in amounts.items()],
        luckiest=min(wins, key=lambda win: win.equity, default=None),
        unluckiest=max(losses, key=lambda loss: loss.equity, default=None),
    )


def _opponents(people: People, nights: Sequence[_Night], person: int, records: Sequence[int]) -> list[Opponent]:
    """Those met most often first."""
    met, money = dict[int, Opponent](), defaultdict[int, Counter[Currency]](Counter)

    def opponent(other: int) -> Opponent:
        return met.get(other) or met.setdefault(other, Opponent(other, people.name(other)))

    for night in nights:
        for other, score in night.scores.items() if person in night.scores else ():
            against = opponent(other)
            against.nights += 1
            against.ahead += night.scores[person] > score
            against.behind += night.scores[person] < score
        for record, rivalry in (item for own in records for item in night.statistics.rivalries.get(own, {}).items()):
            against = opponent(people.person(record))
            against.showdowns += rivalry.showdowns
            against.showdowns_won += rivalry.won
            against.showdowns_lost += rivalry.lost
            against.pots += rivalry.pots
            if rivalry.pots:
                money[against.player][night.currency] += rivalry.money
    for other, amounts in money.items():
        met[other].money = [Winnings(currency, amount) for currency, amount in amounts.items()]
    met.pop(person, None)
    return sorted(met.values(), key=lambda against: (-against.nights, -against.showdowns, against.name.casefold()))


def player_view(snapshot: Snapshot, venue: Venue, player: int, year: int | None) -> PlayerView:
    """Raises InputError if there is no such player."""
    people = venue.books.people
    name, person, records = people.name(player), people.person(player), people.records(player)
    every = [
        (row, ledger, highlights.statistics)
        for row, ledger, highlights in played_nights(venue)
        if person in ledger.players or any(record in highlights.dealt_in for record in records)
    ]
    chosen = [night for night in every if year in (None, day_of(night[0]).year)]
    nights = [_night(*night) for night in chosen]
    counted = [found for night in nights for found in _counts(night, records)]
    league = league_view([ledger for _, ledger, _ in chosen], venue.settings.league_formula.get())
    return PlayerView(
        **vars(snapshot),
        player=person,
        name=name,
        formerly=people.formerly(person),
        years=sorted({day_of(row).year for row, _, _ in every}, reverse=True),
        nights=[_own_night(night, person, records) for night in reversed(nights)],
        results=list(_results(nights, person)),
        streaks=_streaks(nights, person),
        rates=_rates(counts for _, counts in counted),
        games=_games(counted),
        luck=_luck(nights, records),
        tournaments=next((row for row in league.standings if row.person == person), None) if league else None,
        opponents=_opponents(people, nights, person, records),
    )
