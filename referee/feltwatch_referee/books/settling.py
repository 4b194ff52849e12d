"""The running tab: what every night in one currency has left owing, netted into one list of payments."""

from collections import Counter
from dataclasses import dataclass

from feltwatch_engine.chips.bank import MoneyEntered
from feltwatch_engine.chips.plan import Plan, plan_payments
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_referee.books.bookkeeper import Bookkeeper
from feltwatch_referee.books.books import Books


@dataclass(frozen=True)
class Settling:
    """The tab as one session's page shows it. Payments are entered in `session`, the latest night on it.

    There is no `plan` while any of its nights is `unbalanced`. `carried` is what the other nights bring to it.
    """

    session: int
    plan: Plan | None
    unbalanced: list[int]
    carried: dict[int, int]


def _nights_in_currency(keeper: Bookkeeper, books: Books) -> list[Books]:
    nights = (keeper.books(row.id) for row in keeper.alike(books.id))
    return [night for night in nights if night.session.stakes.currency.code == books.session.stakes.currency.code]


def settling(keeper: Bookkeeper, session: int) -> Settling:
    def is_on_the_tab(night: Books) -> bool:
        """A night still being played joins once it balances, or has had a payment that may be netted with others."""
        if keeper.row(night.id).closed or night.payments:
            return bool(night.accounts.movements)
        return night.id == session and night.accounts.are_balanced and bool(night.accounts.movements)

    books, person = keeper.books(session), keeper.people.person
    nights = list(filter(is_on_the_tab, _nights_in_currency(keeper, books)))
    latest = nights[-1].id if nights else session
    if unbalanced := [night.id for night in nights if not night.accounts.are_balanced]:
        return Settling(latest, None, unbalanced, {})
    tabs, carried = Counter[int](), Counter[int]()
    for night in nights:
        tabs.update(night.tabs)
        carried.update(night.tabs if night.id != session else {})
    payments = [
        (entry.plan, Transfer(person(entry.player), person(entry.payee), entry.amount))
        for night in nights
        for entry in night.payments
    ]
    plan = plan_payments(tabs, payments, books.session.rounding)
    return Settling(latest, plan, [], {party: amount for party, amount in carried.items() if amount})


def is_covered(keeper: Bookkeeper, books: Books, entry: MoneyEntered) -> bool:
    """Whether a later payment has settled the player's tab with this entry on it, so that cash would count twice."""
    records = keeper.people.records(entry.player)
    later = (night for night in _nights_in_currency(keeper, books) if night.id >= books.id)
    return any(
        payment.time >= entry.time and (payment.player in records or payment.payee in records)
        for night in later
        for payment in night.payments
    )
