"""The Season page's view of many nights together, and the list of players."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.games import StreetName
from feltwatch_engine.people import People
from feltwatch_engine.session_events import PlayerMerged, PlayerRenamed
from feltwatch_engine.text import listing
from feltwatch_referee.books.ledger import Ledger, by_person
from feltwatch_referee.books.summaries import Highlights, biggest_pots
from feltwatch_referee.storage.records import BadBeat, SessionRow, ShownHigh
from feltwatch_referee.storage.store import HandRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.charts import ChartStep
from feltwatch_referee.views.dates import day_of, short_date
from feltwatch_referee.views.league import LeagueView, TournamentWon, league_view, tournaments_won
from feltwatch_referee.views.standings import Snapshot

_Night = tuple[SessionRow, Ledger, Highlights]


@dataclass(frozen=True)
class ShownHighView:
    """A notable poker hand: the id of the `hand` that it was shown in, its player, its name and its cards."""

    hand: int
    player: str
    name: str
    cards: list[str]


@dataclass(frozen=True)
class BeatView:
    """A favourite that lost the `hand` with this id: its player's cards, their equity, and the street that it was on.

    The equity is against the other hands that were shown, and is `before_swaps` if any were still allowed.
    """

    hand: int
    player: str
    cards: list[str]
    equity: float
    street: StreetName
    before_swaps: bool


@dataclass(frozen=True)
class Recap:
    """A night in brief: how many hands, who won most, the biggest pot, the best hand and the worst beat."""

    hands: int
    leader: str | None
    pot: int
    pot_winners: list[str]
    best: ShownHighView | None
    beaten: BeatView | None


@dataclass(frozen=True)
class PersonView:
    """A player, with their other names. One who has not `played` has no hands, points or money."""

    player: int
    name: str
    formerly: list[str]
    played: bool
    unnamed: bool


@dataclass(frozen=True)
class Winnings:
    currency: Currency
    amount: int


@dataclass(frozen=True)
class Career:
    """One person's totals. Currencies are never added together."""

    player: int
    name: str
    formerly: list[str]
    nights: int
    points: Fraction
    money: list[Winnings]
    hands: int
    hands_won: int
    showdowns: int
    showdowns_won: int


@dataclass(frozen=True)
class SeasonChart:
    """Running totals night by night, with a value for each career. With no `currency`, they are points."""

    currency: Currency | None
    steps: list[ChartStep]


@dataclass(frozen=True)
class NightView:
    """One night, its best hand, and its worst beat: the biggest favourite that lost."""

    session: int
    day: str
    hands: int
    leader: str | None
    best: ShownHighView | None
    beaten: BeatView | None
    tournaments: list[TournamentWon]


@dataclass(frozen=True)
class BigPot:
    """Its `day` is the date of its night, even if it was won after midnight."""

    hand: int
    number: int
    day: str
    pot: Winnings
    winners: list[str]


@dataclass(frozen=True)
class PeopleChange:
    """A renaming, or a merge or its undoing. A merge that still `stands` can be undone."""

    time: float
    kind: Literal["renamed", "merged", "unmerged"]
    player: int
    was: str
    name: str
    stands: bool


@dataclass(frozen=True)
class SeasonView(Snapshot):
    """Every night, or those of one of the `years`. Nights are newest first, and careers best first."""

    years: list[int]
    league: LeagueView | None
    careers: list[Career]
    charts: list[SeasonChart]
    nights: list[NightView]
    pots: list[BigPot]
    changes: list[PeopleChange]


def played_nights(venue: Venue) -> list[_Night]:
    """Those on which anything was played, oldest first."""
    books = venue.books
    rows = sorted(books.alike(books.session_id), key=day_of)
    nights = ((row, books.ledger(row.id), books.highlights(row.id)) for row in rows)
    return [(row, ledger, highlights) for row, ledger, highlights in nights if ledger.players or highlights.hands]


def known_results(ledger: Ledger) -> dict[int, int]:
    """A result that is not yet known is left out."""
    results = {player: ledger.result(player) for player in ledger.players} if ledger.has_money else {}
    return {player: result for player, result in results.items() if result is not None}


def _careers(people: People, nights: list[_Night]) -> list[Career]:
    attended, hands, won, showed, showed_and_won = (Counter[int]() for _ in range(5))
    points, money = defaultdict[int, Fraction](Fraction), defaultdict[int, Counter[Currency]](Counter)
    for _, ledger, highlights in nights:
        attended.update(ledger.players)
        hands.update(by_person(people, highlights.dealt_in))
        won.update(by_person(people, highlights.won))
        showed.update(by_person(people, highlights.showdowns))
        showed_and_won.update(by_person(people, highlights.showdowns_won))
        for player, amount in ledger.points.items():
            points[player] += amount
        for player, result in known_results(ledger).items():
            money[player][ledger.session.stakes.currency] += result
    return [
        Career(
            player=player,
            name=people.name(player),
            formerly=people.formerly(player),
            nights=attended[player],
            points=points[player],
            money=[Winnings(currency, amount) for currency, amount in money[player].items()],
            hands=hands[player],
            hands_won=won[player],
            showdowns=showed[player],
            showdowns_won=showed_and_won[player],
        )
        for player in sorted({*attended, *hands}, key=lambda player: (-money[player].total(), -points[player], player))
    ]


def _charts(nights: list[_Night], players: list[int]) -> list[SeasonChart]:
    steps = defaultdict[Currency | None, list[ChartStep]](list)
    for row, ledger, _ in nights:
        gains: dict[Currency | None, Mapping[int, int | Fraction]]
        gains = {ledger.session.stakes.currency: known_results(ledger), None: ledger.points}
        for unit, gained in ((unit, gained) for unit, gained in gains.items() if gained):
            before = steps[unit][-1].values if steps[unit] else [0] * len(players)
            totals = [total + float(gained.get(player, 0)) for player, total in zip(players, before, strict=True)]
            steps[unit].append(ChartStep(short_date(row), totals))
    return [SeasonChart(unit, steps[unit]) for unit in sorted(steps, key=lambda unit: -len(steps[unit]))]


def _night(people: People, row: SessionRow, ledger: Ledger, highlights: Highlights) -> NightView:
    def feat(hand: HandRow, high: ShownHigh) -> ShownHighView:
        return ShownHighView(hand.id, people.name(high.player), high.name, high.cards)

    def beat(hand: HandRow, lost: BadBeat) -> BeatView:
        return BeatView(hand.id, people.name(lost.player), lost.cards, lost.equity, lost.street, lost.before_swaps)

    scores: Mapping[int, int | Fraction] = known_results(ledger) or ledger.points
    leaders = [people.name(player) for player, score in scores.items() if 0 < score == max(scores.values())]
    leader, best = listing(leaders) or None, feat(*highlights.best) if highlights.best else None
    beaten = beat(*highlights.worst_beat) if highlights.worst_beat else None
    return NightView(row.id, str(day_of(row)), highlights.hands, leader, best, beaten, tournaments_won(ledger))


def recap(venue: Venue, session: int) -> Recap:
    highlights = venue.books.highlights(session)
    night = _night(venue.books.people, venue.books.row(session), venue.books.ledger(session), highlights)
    pot, winners = (highlights.pots[0][1].pot, highlights.pots[0][1].won) if highlights.pots else (0, [])
    return Recap(night.hands, night.leader, pot, list(map(venue.books.people.name, winners)), night.best, night.beaten)


def _pots(people: People, nights: list[_Night]) -> Iterator[BigPot]:
    days = {row.id: str(day_of(night)) for night, _, highlights in nights for row, _ in highlights.pots}
    by_currency = defaultdict(list)
    for row, summary in (pot for _, _, highlights in nights for pot in highlights.pots):
        by_currency[summary.currency].append((row, summary))
    for row, summary in (hand for hands in by_currency.values() for hand in biggest_pots(hands)):
        pot = Winnings(summary.currency, summary.pot)
        yield BigPot(row.id, row.number, days[row.id], pot, list(map(people.name, summary.won)))


def _changes(people: People) -> Iterator[PeopleChange]:
    """Newest first."""
    changed_since = set[int]()
    for when, change in reversed(people.changes):
        if isinstance(change, PlayerRenamed):
            yield PeopleChange(when, "renamed", change.player, change.was, change.name, False)
        if not isinstance(change, PlayerMerged):
            continue
        own, stands = people.names[change.player], change.player not in changed_since and change.into is not None
        into = people.names.get(change.into or change.player, own)
        yield PeopleChange(when, "merged" if change.into else "unmerged", change.player, own, into, stands)
        changed_since.add(change.player)


def season_view(snapshot: Snapshot, venue: Venue, year: int | None) -> SeasonView:
    people, every = venue.books.people, played_nights(venue)
    nights = [night for night in every if year in (None, day_of(night[0]).year)]
    careers = _careers(people, nights)
    return SeasonView(
        **vars(snapshot),
        years=sorted({day_of(row).year for row, _, _ in every}, reverse=True),
        league=league_view([ledger for _, ledger, _ in nights], venue.settings.league_formula.get()),
        careers=careers,
        charts=_charts(nights, [career.player for career in careers]),
        nights=[_night(people, *night) for night in reversed(nights)],
        pots=list(_pots(people, nights)),
        changes=list(_changes(people)),
    )


def people_view(venue: Venue) -> list[PersonView]:
    """Every known person, sorted by name."""
    books, people = venue.books, venue.books.people
    records = {s.player for live in venue.hands.live for s in live.hand.seats.values() if s.player and s.dealt_in}
    for row in books.sessions + books.past_nights:
        records.update(books.ledger(row.id).players, books.highlights(row.id).dealt_in)
    played = set(map(people.person, records))
    persons = sorted(people.names.keys() - people.same_as.keys(), key=lambda person: people.name(person).casefold())
    return [PersonView(p, people.name(p), people.formerly(p), p in played, people.is_unnamed(p)) for p in persons]
