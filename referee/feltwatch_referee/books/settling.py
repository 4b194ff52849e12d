"""The running tab: what every night in one currency has left owing, netted into one list of payments."""

from collections import Counter
from dataclasses import dataclass

from feltwatch_engine.chips.plan import Plan, plan_payments
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.store import Store


@dataclass(frozen=True)
class RunningTab:
    """The tab as one session's page shows it. Payments are entered in `session`, the latest night on it.

    There is no `plan` while any of its nights is `unbalanced`. `carried` is what the other nights bring to it.
    """

    session: int
    plan: Plan | None
    unbalanced: list[int]
    carried: dict[int, int]


def _nights_in_currency(books: Books, ledger: Ledger) -> list[Ledger]:
    nights = (books.ledger(row.id) for row in books.alike(ledger.id))
    return [night for night in nights if night.session.stakes.currency.code == ledger.session.stakes.currency.code]


def settling(books: Books, session: int) -> RunningTab:
    def is_on_the_tab(night: Ledger) -> bool:
        """A night still being played joins once it balances, or has had a payment that may be netted with others."""
        if books.row(night.id).closed or night.payments:
            return bool(night.accounts.movements)
        return night.id == session and night.accounts.are_balanced and bool(night.accounts.movements)

    ledger, person = books.ledger(session), books.people.person
    nights = list(filter(is_on_the_tab, _nights_in_currency(books, ledger)))
    latest = nights[-1].id if nights else session
    if unbalanced := [night.id for night in nights if not night.accounts.are_balanced]:
        return RunningTab(latest, None, unbalanced, {})
    tabs, carried = Counter[int](), Counter[int]()
    for night in nights:
        tabs.update(night.tabs)
        carried.update(night.tabs if night.id != session else {})
    payments = [
        (entry.plan, Transfer(person(entry.player), person(entry.payee), entry.amount))
        for night in nights
        for entry in night.payments
    ]
    plan = plan_payments(tabs, payments, ledger.session.rounding)
    return RunningTab(latest, plan, [], {party: amount for party, amount in carried.items() if amount})


def covered_entries(store: Store, books: Books, ledger: Ledger) -> set[int]:
    """The numbers of entries whose player has paid or been paid since. Marking one as paid would count it twice."""
    person, last_paid = books.people.person, Counter[int]()
    for night in (night for night in _nights_in_currency(books, ledger) if night.id >= ledger.id and night.payments):
        for seq, line in zip(store.money_seqs(night.id), night.session.bank, strict=True):
            if line.entry.kind == "payment" and not line.struck:
                last_paid |= Counter({person(line.entry.player): seq, person(line.entry.payee): seq})
    lines = enumerate(zip(store.money_seqs(ledger.id), ledger.session.bank, strict=True))
    return {number for number, (seq, line) in lines if last_paid[person(line.entry.player)] >= seq}
