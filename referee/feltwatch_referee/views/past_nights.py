"""The past nights on the Season page: their results, and the imports and corrections that can be undone."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency
from feltwatch_referee.books.books import Books
from feltwatch_referee.storage.store import PastChange
from feltwatch_referee.venue.venue import Venue


@dataclass(frozen=True)
class NamedResults:
    """A night's results by name, in minor units, or with no `currency` in points. Money should have no `excess`."""

    currency: Currency | None
    amounts: dict[str, Fraction]
    excess: int

    @classmethod
    def of(cls, currency: Currency | None, amounts: dict[str, Fraction]) -> "NamedResults":
        return cls(currency, amounts, sum(map(int, amounts.values())) if currency else 0)


@dataclass(frozen=True)
class PastNightsView:
    """The `sessions` that are past nights, and the `changes` that stand, newest first. `currency` is the usual one."""

    sessions: list[int]
    changes: list[PastChange]
    currency: Currency


@dataclass(frozen=True)
class PastNightView:
    day: str
    results: NamedResults


def results_of(books: Books, session: int) -> NamedResults:
    """Of any night. A result that is not yet known is left out."""
    ledger = books.ledger(session)
    known: Mapping[int, int | Fraction | None] = ledger.points
    if ledger.has_money:
        known = {player: ledger.result(player) for player in ledger.players}
    amounts = {books.people.name(player): Fraction(own) for player, own in known.items() if own is not None}
    return NamedResults.of(ledger.session.stakes.currency if ledger.has_money else None, amounts)


def usual_currency(books: Books) -> Currency:
    """That of the latest night with any money, or else tonight's."""
    nights = (books.ledger(row.id) for row in reversed(books.alike(books.session_id)))
    return next((night for night in nights if night.has_money), books.ledger()).session.stakes.currency


def past_nights_view(venue: Venue) -> PastNightsView:
    books = venue.books
    return PastNightsView([row.id for row in books.past_nights], venue.store.past_changes(), usual_currency(books))


def past_night_view(books: Books, session: int) -> PastNightView:
    return PastNightView(books.row(session).day or "", results_of(books, session))
