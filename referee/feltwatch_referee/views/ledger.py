"""The Ledger page's view: a session's money, and who pays whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.chips.accounts import Movement, Purse
from feltwatch_engine.chips.bank import BANK, MoneyKind
from feltwatch_engine.session import BankLine
from feltwatch_engine.text import isolated
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import covered_entries, settling
from feltwatch_referee.storage.records import SessionRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.amendments import AmendedChips, Amendment, TransferView, amended_chips, amendments
from feltwatch_referee.views.charts import Charts, charts
from feltwatch_referee.views.dates import short_date
from feltwatch_referee.views.standings import HandLink, Snapshot

NamedMovement = tuple[Movement, str, str]  # with its source and its destination in words


@dataclass(frozen=True)
class PaymentView(TransferView):
    paid: bool


@dataclass(frozen=True)
class Carried:
    """What one party is still to receive from other nights."""

    name: str
    amount: int


@dataclass(frozen=True)
class Settlement:
    """Who pays whom, over all nights. Once nobody holds chips, `difference` is the cash-outs less the buy-ins.

    There is no `plan` while a night on the tab is `unbalanced`. `message` says it all as plain text.
    """

    difference: int | None
    plan: str | None
    payments: list[PaymentView]
    carried: list[Carried]
    unbalanced: list[SessionRow]
    rounding: int
    message: str


@dataclass(frozen=True)
class BankLineView:
    """One entry in the bank. `was` is its first amount, if that has been changed.

    It is `covered` if it was left unpaid, and the player has since made or received a payment.
    """

    entry: int
    kind: MoneyKind
    name: str
    to: str | None
    among: list[str]
    note: str
    amount: int
    was: int | None
    paid: bool
    covered: bool
    struck: bool
    time: float


@dataclass(frozen=True)
class PublicLedger(Snapshot):
    """One session. Of other nights it tells only what is still owed."""

    open: bool
    has_bets: bool
    banker: int
    review: list[HandLink]
    lacks_bets: bool
    settlement: Settlement
    entries: list[BankLineView]
    amendments: list[Amendment]
    amended: list[AmendedChips]
    charts: Charts


@dataclass(frozen=True)
class DealerLedger(PublicLedger):
    """One session, with the list of the others. `other_tabs` has the last night of each other currency still owed."""

    sessions: list[SessionRow]
    other_tabs: list[SessionRow]


def _message(snapshot: Snapshot, started: float, unpaid: Sequence[TransferView], carried: bool) -> str:
    """The night in plain text, for the group's chat."""
    write = snapshot.stakes.currency.write
    lines = [f"Poker, {short_date(started)}"]
    for row in (row for row in snapshot.ledger if row.result is not None and (row.result or row.bought)):
        extras = f" ({'+' * (row.extras > 0)}{write(row.extras)} in fees and costs)" * bool(row.extras)
        lines.append(f"{row.name} {'+' * ((row.result or 0) > 0)}{write(row.result or 0)}{extras}")
    heading = "To settle, with what is owed from other nights:" if carried else "To settle:"
    lines += ["", heading if unpaid else "Nobody owes anything."]
    for due in unpaid:
        lines.append(f"{'The bank' if due.payer == BANK else due.payer_name} pays {due.payee_name} {write(due.amount)}")
    return "\n".join(map(isolated, lines))


def _settlement(snapshot: Snapshot, venue: Venue, ledger: Ledger) -> Settlement:
    books, tab = venue.books, settling(venue.books, ledger.id)
    name, plan = books.people.party_name, tab.plan
    payments = [PaymentView(*t, name(t.payer), name(t.payee), t in plan.paid) for t in plan.transfers] if plan else []
    carried = [Carried(name(party), amount) for party, amount in tab.carried.items()]
    unpaid = [payment for payment in payments if not payment.paid]
    is_final = plan and ledger.accounts.are_balanced
    return Settlement(
        difference=None if ledger.accounts.holding else ledger.accounts.difference,
        plan=plan.key if plan else None,
        payments=payments,
        carried=sorted(carried, key=lambda party: -party.amount),
        unbalanced=[books.row(session) for session in tab.unbalanced if session != ledger.id],
        rounding=ledger.session.rounding,
        message=_message(snapshot, books.row(ledger.id).started, unpaid, bool(carried)) if is_final else "",
    )


def _bank_line(venue: Venue, number: int, line: BankLine, is_covered: bool) -> BankLineView:
    entry, name = line.entry, venue.books.people.party_name
    return BankLineView(
        entry=number,
        kind=entry.kind,
        name=name(entry.player),
        to=name(entry.payee) if entry.kind == "payment" else None,
        among=list(map(name, entry.among)),
        note=entry.note,
        amount=entry.amount,
        was=line.first.amount if line.first.amount != entry.amount else None,
        paid=entry.paid,
        covered=not entry.paid and is_covered,
        struck=line.struck,
        time=entry.time,
    )


def public_ledger(snapshot: Snapshot, venue: Venue) -> PublicLedger:
    session, ledger = snapshot.session, venue.books.ledger(snapshot.session)
    waiting, covered = venue.store.needing_review(session), covered_entries(venue.store, venue.books, ledger)
    return PublicLedger(
        **vars(snapshot),
        open=session == venue.books.session_id,
        has_bets=bool(ledger.tally.won),
        banker=venue.books.people.person(ledger.session.banker),
        review=[HandLink(hand["id"], hand["number"]) for hand in waiting],
        lacks_bets=any(venue.store.summary(hand["id"]).lacks_bets for hand in waiting),
        settlement=_settlement(snapshot, venue, ledger),
        entries=[_bank_line(venue, number, line, number in covered) for number, line in enumerate(ledger.session.bank)],
        amendments=amendments(venue, session),
        amended=amended_chips(venue, session),
        charts=charts(venue, ledger, sorted(row.player for row in snapshot.ledger)),  # so a line keeps its colour
    )


def _other_tabs(books: Books, ledger: Ledger) -> list[SessionRow]:
    nights = ((row, books.ledger(row.id)) for row in books.alike(ledger.id) if row.closed)
    latest = {night.session.stakes.currency.code: row for row, night in nights if night.accounts.movements}
    latest.pop(ledger.session.stakes.currency.code, None)
    return [row for row in latest.values() if (plan := settling(books, row.id).plan) is None or plan.unpaid]


def dealer_ledger(snapshot: Snapshot, venue: Venue) -> DealerLedger:
    others = _other_tabs(venue.books, venue.books.ledger(snapshot.session))
    return DealerLedger(**vars(public_ledger(snapshot, venue)), sessions=venue.books.sessions, other_tabs=others)


def movements(venue: Venue, session: int) -> list[NamedMovement]:
    def named(purse: Purse) -> str:
        owned = purse.kind in ("tab", "stack")
        return f"{venue.books.people.party_name(purse.party)}'s {purse.kind}" if owned else f"the {purse.kind}"

    return [(m, named(m.source), named(m.destination)) for m in venue.books.ledger(session).accounts.movements]
