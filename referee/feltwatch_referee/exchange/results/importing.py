"""Shows what some files would bring in, beside the nights that are already here, and then brings it in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from typing import Annotated, Literal, get_args

from pydantic import Base64Bytes, Field

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.past_night import PastNight, PastResult
from feltwatch_engine.people import Named
from feltwatch_referee.books.books import Books
from feltwatch_referee.exchange.results.choices import Choice, Choices, Topic
from feltwatch_referee.exchange.results.names import Match, Names
from feltwatch_referee.exchange.results.nights import FoundNight, read_nights
from feltwatch_referee.exchange.results.units import choose_currencies, choose_unit, in_minor_units
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.past_nights import NamedResults, results_of, usual_currency

MOST_FILES = 1000
MOST_NIGHTS = 5000
LARGEST_IMPORT = 20 * 10**6  # bytes, of all its files together
SameDay = Literal["replace", "add", "skip"]


class File(Strict):
    name: Annotated[str, Field(max_length=1000)]
    content: Base64Bytes
    answers: dict[Topic, Annotated[str, Field(max_length=500)]] = Field(default_factory=dict)


class Import(Strict):
    """Unless it is `confirmed`, nothing changes. `names` is as `Names` takes it.

    `same_day` says what to do with each night that has a `rival`, by its key, or under "" with all of them.
    """

    files: Annotated[list[File], Field(min_length=1, max_length=MOST_FILES)]
    names: dict[str, str] = Field(default_factory=dict)
    same_day: dict[str, SameDay] = Field(default_factory=dict)
    confirmed: bool = False


@dataclass(frozen=True)
class Rival:
    """A night that this one may be a changed copy of. One that Feltwatch `kept` itself cannot be replaced."""

    day: str
    results: NamedResults
    source: str
    kept: bool


@dataclass
class PreviewNight:
    """It is `here` if a night with its date and results is. With a `rival`, its `action` may be for the host to say."""

    key: str
    day: str
    results: NamedResults
    action: SameDay | Literal["here"] | None = "add"
    rival: Rival | None = None


@dataclass(frozen=True)
class Preview:
    """It has no names or nights while any of the `choices` is open. It is `done` once it has been carried out."""

    choices: list[Choice]
    notes: list[str]
    names: list[Match] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    nights: list[PreviewNight] = field(default_factory=list)
    done: bool = False


@dataclass(eq=False)
class _Night:
    """One that is in the books, with its `session`, or one that is to be, with its `preview`."""

    day: date
    results: NamedResults
    source: str = ""
    game: str = ""
    session: int | None = None
    kept: bool = False
    preview: PreviewNight | None = None
    aliases: dict[str, set[str]] = field(default_factory=dict)

    @cached_property
    def figures(self) -> frozenset[tuple[str, float]]:
        """What two copies of one night share.

        A CSV file loses the currency that its workbook showed, and some people leave out whoever broke even.
        """
        scale = 10**self.results.currency.digits if self.results.currency else 1
        return frozenset((name, round(float(own) / scale, 2)) for name, own in self.results.amounts.items() if own)


_Found = tuple[FoundNight, Currency | None, bool]  # with its currency, and whether its amounts are in cents


def _read(file: File, house: Currency, choices: Choices) -> list[_Found]:
    nights = read_nights(file.name, file.content, choices)
    if (unit := choose_unit(nights, choices)) == "points":
        return [(night, None, False) for night in nights]
    currencies = choose_currencies(nights, unit == "cents", house, choices)
    return [(n, None if n.is_for_points else c, unit == "cents") for n, c in zip(nights, currencies, strict=True)]


def _named(found: _Found, source: str, names: Names) -> _Night:
    (night, currency, are_cents), totals, aliases = found, defaultdict[str, int](int), defaultdict[str, set[str]](set)
    for line, result in night.results:
        if name := names.matches[names.key(line)].name:
            totals[name] += result
            aliases[name] |= names.aliases(line)
    try:
        amounts = {name: in_minor_units(total, currency, are_cents) for name, total in totals.items()}
    except InputError as error:
        raise InputError(f"{source}: {night.results[0][0].place}: {error}") from None
    return _Night(night.day, NamedResults.of(currency, amounts), source, night.game, aliases=aliases)


def _nights_here(books: Books) -> Iterator[_Night]:
    for row in books.alike(books.session_id):
        past = books.session(row.id).past
        if row.day and (past or books.ledger(row.id).players):
            source, game = (past.source, past.game) if past else ("", "")
            yield _Night(date.fromisoformat(row.day), results_of(books, row.id), source, game, row.id, kept=not past)


def _may_be_one(night: _Night, other: _Night) -> bool:
    """Of two nights that have the same date or the same figures, but not both.

    A date may have been taken across midnight, read with its day and month swapped, or corrected in the file.
    """
    if night.game and other.game:
        return night.game == other.game
    is_swapped = (night.day.year, night.day.day, night.day.month) == (other.day.year, other.day.month, other.day.day)
    is_corrected = night.source == other.source and len(night.figures) > 2
    return abs(night.day - other.day) <= timedelta(1) or is_swapped or is_corrected


def _are_unlike(night: _Night, other: _Night) -> bool:
    """Whether they are plainly two games: of different sizes, mostly between other people, and with no amount alike."""
    ours, theirs = dict(night.figures), dict(other.figures)
    if (
        other.kept
        or night.game == other.game != ""
        or len(ours) == len(theirs)
        or set(ours.values()) & {*theirs.values()}
    ):
        return False
    return 3 * len(ours.keys() & theirs.keys()) < len(ours.keys() | theirs.keys())


class _Plan:
    """Sets each table's nights against those that are here, and those of the tables before it."""

    def __init__(self, books: Books, same_day: dict[str, SameDay]) -> None:
        self._same_day, self._by_day, self.nights = same_day, defaultdict[date, list[_Night]](list), list[_Night]()
        for night in _nights_here(books):
            self._by_day[night.day].append(night)

    def add_table(self, nights: list[_Night]) -> None:
        """Each night that is here accounts for only one of the table's, since a day may have had two games."""
        unmatched, coming = {day: list(own) for day, own in self._by_day.items()}, []
        for night in nights:
            night.preview = PreviewNight(f"{night.day}/{len(self.nights)}", str(night.day), night.results)
            self.nights.append(night)
            others = unmatched.get(night.day, [])
            if same := next((other for other in others if other.figures == night.figures), None):
                night.preview.action = "here"
                others.remove(same)
            else:
                coming.append((night, night.preview))
        alike = {other.figures: other for others in unmatched.values() for other in others}
        for night, preview in coming:
            others = [*unmatched.get(night.day, ()), *filter(None, [alike.get(night.figures)])]
            if rival := next((own for own in others if own in unmatched[own.day] and _may_be_one(night, own)), None):
                unmatched[rival.day].remove(rival)
                self._settle(night, preview, rival)
        for night in (night for night, preview in coming if preview.action != "skip"):
            self._by_day[night.day].append(night)

    def _settle(self, night: _Night, preview: PreviewNight, rival: _Night) -> None:
        preview.rival = Rival(str(rival.day), rival.results, rival.source, rival.kept)
        action = self._same_day.get(preview.key) or ("add" if _are_unlike(night, rival) else self._same_day.get(""))
        preview.action = "skip" if action == "replace" and rival.kept else action
        if preview.action == "replace":
            night.session = rival.session
            self._by_day[rival.day].remove(rival)
            if rival.preview:
                rival.preview.action = "skip"


def _enter(books: Books, nights: list[_Night]) -> None:
    names = dict.fromkeys(name for night in nights for name in night.aliases)
    players = {name: books.people.known_as(name) or books.add_player(Named(name)) for name in names}

    def past(night: _Night) -> PastNight:
        amounts = night.results.amounts.items()
        results = (PastResult(players[name], amount, tuple(sorted(night.aliases[name]))) for name, amount in amounts)
        return PastNight(str(night.day), night.results.currency, tuple(results), night.source, night.game)

    books.enter_past_nights([(night.session, past(night)) for night in nights], Origin.fresh("dealer"))


def _merged(files: list[Choices]) -> list[Choice]:
    """Files that were read alike share one choice."""
    merged: dict[object, Choice] = {}
    for number, choices in enumerate(files):
        for choice in choices.made:
            key = (choice.topic, tuple(choice.options), choice.taken, number if choice.topic == "date" else None)
            merged.setdefault(key, replace(choice, files=[])).files.append(number)
    return sorted(merged.values(), key=lambda choice: get_args(Topic).index(choice.topic))


def bring_in(venue: Venue, request: Import) -> Preview:
    """All of it comes in, or none. The files are read outside the venue's lock, so that no hand waits for them."""
    books, files, found = venue.books, [Choices(file.answers) for file in request.files], list[list[_Found]]()
    if sum(len(file.content) for file in request.files) > LARGEST_IMPORT:
        raise InputError(f"the files together are over the limit of {LARGEST_IMPORT // 10**6} MB")
    with venue.changes.lock:
        house = usual_currency(books)
    for file, choices in zip(request.files, files, strict=True):
        try:
            found.append(_read(file, house, choices))
        except InputError as error:
            raise InputError(f"{file.name}: {error}") from None
    if (count := sum(map(len, found))) > MOST_NIGHTS:
        raise InputError(f"there are {count:,} nights, and the limit for one import is {MOST_NIGHTS:,}")
    notes = [f"{file.name}: {note}" for file, own in zip(request.files, files, strict=True) for note in own.notes]
    if any(choices.are_open for choices in files):
        return Preview(_merged(files), notes)
    with venue.changes.lock:
        names = Names(books, (night for own in found for night, _, _ in own), request.names)
        plan = _Plan(books, request.same_day)
        for file, own in zip(request.files, found, strict=True):
            for _, table in groupby(own, key=lambda each: each[0].table):
                plan.add_table([night for each in table if (night := _named(each, file.name, names)).aliases])
        nights = sorted(plan.nights, key=lambda night: night.day)
        previews = [night.preview for night in nights if night.preview]
        if future := [night for night in nights if night.day > date.today()]:
            notes.append(f"{len(future):,} of the dates are in the future, from {future[0].day}.")
        is_done = request.confirmed and all(preview.action for preview in previews)
        coming = [night for night in nights if night.preview and night.preview.action in ("add", "replace")]
        preview = Preview(_merged(files), notes, list(names.matches.values()), names.people, previews, is_done)
        if is_done and coming:
            with venue.changes.transaction():
                _enter(books, coming)
        return preview
