"""Builds the view of a session's money, and of who pays whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.chips.accounts import Purse
from feltwatch_engine.chips.bank import BANK, MoneyKind
from feltwatch_engine.session import BankLine
from feltwatch_engine.text import isolated
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import covered_entries, settling
from feltwatch_referee.storage.records import SessionRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.amendments import (
    AmendedChips,
    Amendment,
    TransferView,
    amended_chips,
    amendments,
    transfer_view,
)
from feltwatch_referee.views.charts import Charts, charts
from feltwatch_referee.views.dates import short_date
from feltwatch_referee.views.standings import HandLink, Snapshot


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
    """How far the cash-outs exceed the buy-ins, once nobody holds chips; and who pays whom, over all nights.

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

    One that is `covered` was on the tab when the player made or took a later payment.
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
class MovementView:
    """One line of the double entry, with its purses in words."""

    session: int
    time: float | None
    cause: str
    source: str
    destination: str
    amount: int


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
    """One session, with the list of the others. `other_tabs` are nights that lead to debts in other currencies."""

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
    lines += [
        f"{'The bank' if t.payer == BANK else t.payer_name} pays {t.payee_name} {write(t.amount)}" for t in unpaid
    ]
    return "\n".join(map(isolated, lines))


def _settlement(snapshot: Snapshot, venue: Venue, ledger: Ledger) -> Settlement:
    books, tab = venue.books, settling(venue.books, ledger.id)
    payments = [
        PaymentView(**vars(transfer_view(venue, transfer)), paid=transfer in tab.plan.paid)
        for transfer in (tab.plan.transfers if tab.plan else [])
        if tab.plan
    ]
    carried = [Carried(venue.books.people.party_name(party), amount) for party, amount in tab.carried.items()]
    unpaid = [payment for payment in payments if not payment.paid]
    is_final = tab.plan and ledger.accounts.are_balanced
    return Settlement(
        difference=None if ledger.accounts.holding else ledger.accounts.difference,
        plan=tab.plan.key if tab.plan else None,
        payments=payments,
        carried=sorted(carried, key=lambda party: -party.amount),
        unbalanced=[books.row(session) for session in tab.unbalanced if session != ledger.id],
        rounding=ledger.session.rounding,
        message=_message(snapshot, books.row(ledger.id).started, unpaid, bool(carried)) if is_final else "",
    )


def _bank_line(venue: Venue, number: int, line: BankLine, is_covered: bool) -> BankLineView:
    entry = line.entry
    return BankLineView(
        entry=number,
        kind=entry.kind,
        name=venue.books.people.party_name(entry.player),
        to=venue.books.people.party_name(entry.payee) if entry.kind == "payment" else None,
        among=[venue.books.people.party_name(player) for player in entry.among],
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


def _other_tabs(venue: Venue, ledger: Ledger) -> list[SessionRow]:
    books = venue.books
    nights = ((row, books.ledger(row.id)) for row in books.alike(ledger.id))
    latest = {
        night.session.stakes.currency.code: row for row, night in nights if row.closed and night.accounts.movements
    }
    latest.pop(ledger.session.stakes.currency.code, None)
    return [row for row in latest.values() if (plan := settling(books, row.id).plan) is None or plan.unpaid]


def dealer_ledger(snapshot: Snapshot, venue: Venue) -> DealerLedger:
    others = _other_tabs(venue, venue.books.ledger(snapshot.session))
    return DealerLedger(**vars(public_ledger(snapshot, venue)), sessions=venue.books.sessions, other_tabs=others)


def movements(venue: Venue, session: int) -> list[MovementView]:
    def named(purse: Purse) -> str:
        owned = purse.kind in ("tab", "stack")
        return f"{venue.books.people.party_name(purse.party)}'s {purse.kind}" if owned else f"the {purse.kind}"

    return [
        MovementView(
            moved.session, moved.time, moved.cause, named(moved.source), named(moved.destination), moved.amount
        )
        for moved in venue.books.ledger(session).accounts.movements
    ]
