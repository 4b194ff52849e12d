"""The Ledger page's view: a session's money, and who pays whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feltwatch_engine.chips.accounts import Movement, Purse
from feltwatch_engine.chips.bank import BANK, WITH_CASH, MoneyKind
from feltwatch_engine.chips.payment_apps import AppName
from feltwatch_engine.session import BankLine
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import running_tab
from feltwatch_referee.storage.records import SessionRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.amendments import AmendedMoney, Amendment, amended_money, amendments
from feltwatch_referee.views.charts import Charts, charts
from feltwatch_referee.views.dates import day_of, short_date
from feltwatch_referee.views.message import message
from feltwatch_referee.views.settlement import Settlement, app_name, settlement
from feltwatch_referee.views.standings import HandLink, Snapshot
from feltwatch_referee.views.tournament import PublicTournament, public_tournament
from feltwatch_referee.views.tournament_desk import DealerTournament, dealer_tournament

NamedMovement = tuple[Movement, str, str]  # with its source and its destination in words


@dataclass(frozen=True)
class BankLineView:
    """One entry in the bank. `was` is its first amount, if that has been changed.

    `cash` changed hands with it, and counts even if it is `struck`. It is None for a kind that never has any.
    """

    entry: int
    kind: MoneyKind
    name: str
    to: str | None
    among: list[str]
    note: str
    amount: int
    was: int | None
    cash: int | None
    struck: bool
    time: float


@dataclass(frozen=True)
class HandInReview(HandLink):
    """If it was ruled before, its money still `counts` as it did then."""

    counts: bool


@dataclass(frozen=True)
class PublicLedger(Snapshot):
    """One session. Of other nights it tells only what is still owed."""

    open: bool
    day: str
    has_bets: bool
    banker: int
    review: list[HandInReview]
    lacks_bets: bool
    settlement: Settlement
    entries: list[BankLineView]
    amendments: list[Amendment]
    amended: list[AmendedMoney]
    charts: Charts
    tournament: PublicTournament | None
    earlier_tournaments: Sequence[PublicTournament]


@dataclass(frozen=True)
class DealerLedger(PublicLedger):
    """One session, with the list of the others. `other_tabs` has the last night of each other currency still owed."""

    tournament: DealerTournament | None
    earlier_tournaments: Sequence[DealerTournament]
    sessions: list[SessionRow]
    other_tabs: list[SessionRow]
    app_names: dict[int, AppName]


def _bank_line(venue: Venue, number: int, line: BankLine) -> BankLineView:
    entry, name = line.entry, venue.books.people.party_name
    return BankLineView(
        entry=number,
        kind=entry.kind,
        name=name(entry.player),
        to=name(entry.payee) if entry.kind == "payment" or entry.payee != BANK else None,
        among=list(map(name, entry.among)),
        note=entry.note,
        amount=entry.amount,
        was=line.first.amount if line.first.amount != entry.amount else None,
        cash=entry.cash if entry.kind in WITH_CASH else None,
        struck=line.struck,
        time=entry.time,
    )


def _in_review(ledger: Ledger, hand: int, number: int) -> HandInReview:
    chips = ledger.session.amended.get(hand)
    return HandInReview(hand, number, chips is not None and not chips.moved)


def public_ledger(snapshot: Snapshot, venue: Venue) -> PublicLedger:
    session, ledger, row = snapshot.session, venue.books.ledger(snapshot.session), venue.books.row(snapshot.session)
    waiting, owed = venue.store.needing_review(session), settlement(venue, ledger, running_tab(venue.books, session))
    tournaments = [public_tournament(venue, ledger, tournament) for tournament in ledger.session.tournaments]
    if owed.plan and ledger.accounts.are_balanced:
        numbers = [hand["number"] for hand in waiting]
        owed = replace(owed, message=message(snapshot, short_date(row), owed, numbers, tournaments))
    return PublicLedger(
        **vars(snapshot),
        open=session == venue.books.session_id,
        day=str(day_of(row)),
        has_bets=venue.books.highlights(session).has_bets,
        banker=ledger.banker,
        review=[_in_review(ledger, hand["id"], hand["number"]) for hand in waiting],
        lacks_bets=any(venue.store.summary(hand["id"]).lacks_bets for hand in waiting),
        settlement=owed,
        entries=[_bank_line(venue, number, line) for number, line in enumerate(ledger.session.bank)],
        amendments=amendments(venue, session),
        amended=list(filter(None, (amended_money(venue, ledger, hand) for hand in sorted(ledger.session.amended)))),
        charts=charts(venue, ledger, sorted(row.player for row in snapshot.ledger)),  # so a line keeps its colour
        tournament=tournaments[-1] if tournaments else None,
        earlier_tournaments=tournaments[:-1],
    )


def _other_tabs(books: Books, ledger: Ledger) -> list[SessionRow]:
    nights = ((row, books.ledger(row.id)) for row in books.alike(ledger.id) if row.closed)
    latest = {night.session.stakes.currency.code: row for row, night in nights if night.accounts.movements}
    latest.pop(ledger.session.stakes.currency.code, None)
    return [
        row for row in latest.values() if (tab := running_tab(books, row.id)).unbalanced or any(tab.balances.values())
    ]


def dealer_ledger(snapshot: Snapshot, venue: Venue) -> DealerLedger:
    others = _other_tabs(venue.books, ledger := venue.books.ledger(snapshot.session))
    tournaments = [dealer_tournament(venue, ledger, tournament) for tournament in ledger.session.tournaments]
    public = public_ledger(snapshot, venue)
    players = {*(row.player for row in public.ledger), *(balance.party for balance in public.settlement.balances)}
    names = {player: name for player in players if (name := app_name(venue, player))}
    public = replace(public, tournament=tournaments[-1] if tournaments else None, earlier_tournaments=tournaments[:-1])
    sessions = venue.books.sessions + [row for row in venue.books.past_nights if row.id == ledger.id]
    return DealerLedger(**vars(public), sessions=sessions, other_tabs=others, app_names=names)


def movements(venue: Venue, session: int) -> list[NamedMovement]:
    def named(purse: Purse) -> str:
        owned = purse.kind in ("tab", "stack")
        return f"{venue.books.people.party_name(purse.party)}'s {purse.kind}" if owned else f"the {purse.kind}"

    return [(m, named(m.source), named(m.destination)) for m in venue.books.ledger(session).accounts.movements]
