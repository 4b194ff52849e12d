"""A past night that the host types in, corrects or removes."""

from datetime import date
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.past_night import PastNight, PastResult
from feltwatch_engine.people import Named
from feltwatch_referee.books.books import Books
from feltwatch_referee.exchange.results.amounts import DECIMALS
from feltwatch_referee.exchange.results.units import in_minor_units
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id, Strict
from feltwatch_referee.table.line_up_actions import player_name
from feltwatch_referee.venue.currencies import find_currency
from feltwatch_referee.venue.settling_actions import EARLIEST_DAY


class TypedResult(Strict):
    """A minus before the `amount` also says that it was `lost`."""

    name: str
    amount: Annotated[str, Field(max_length=200)]
    lost: bool = False

    def signed(self, currency: Currency | None) -> Fraction:
        text, what = self.amount.strip().lstrip("-\N{MINUS SIGN}"), f"{self.name.strip()}'s result"
        direction = -1 if self.lost or text != self.amount.strip() else 1
        if currency:
            return Fraction(direction * currency.read(text, what))
        return in_minor_units(direction * Currency(digits=DECIMALS).read(text, what), None, False)


class TypedNight(Strict):
    """It goes in place of the past night with that `session`, if it has one. With no `currency`, it is in points."""

    day: date
    currency: str | None
    results: Annotated[list[TypedResult], Field(max_length=200)]
    session: Id | None = None

    def _amounts(self) -> tuple[Currency | None, dict[str, Fraction]]:
        currency, amounts = None if self.currency is None else find_currency(self.currency), dict[str, Fraction]()
        if not EARLIEST_DAY <= self.day <= date.today():
            raise InputError(f"{self.day} cannot be the date of a past night")
        for result in self.results:
            if (name := player_name(result.name)).casefold() in map(str.casefold, amounts):
                raise InputError(f"{name} is there twice")
            amounts[name] = result.signed(currency)
        if len(amounts) < 2:
            raise InputError("a night needs the results of two players or more")
        return currency, amounts

    def doubts(self, books: Books) -> list[str]:
        """What the host should look at before it is entered."""
        (currency, amounts), doubts = self._amounts(), []
        if currency and (excess := int(sum(amounts.values()))):
            doubts.append(
                f"The wins come to {currency.write(abs(excess))} {'more' if excess > 0 else 'less'} than the losses."
            )
        on_that_day = [row.id for row in books.alike(books.session_id) if row.day == str(self.day)]
        if self.session not in on_that_day and any(books.ledger(session).players for session in on_that_day):
            doubts.append("There is already a night on that date, and this would be a second.")
        return doubts

    def enter(self, books: Books, origin: Origin) -> None:
        """A correction keeps what is known of where the night came from."""
        (currency, amounts), before = self._amounts(), books.session(self.session).past if self.session else None
        aliases = {books.people.person(result.player): result.aliases for result in (before.results if before else ())}
        players = {books.people.known_as(name) or books.add_player(Named(name)): own for name, own in amounts.items()}
        if len(players) < len(amounts):
            raise InputError("two of those names are the same person's")
        results = tuple(PastResult(player, amount, aliases.get(player, ())) for player, amount in players.items())
        night = PastNight(str(self.day), currency, results, game=before.game if before else "")
        books.enter_past_nights([(self.session, night)], origin)
