"""Builds the view of a session's points and money."""

from fractions import Fraction
from itertools import groupby, pairwise, starmap

from feltwatch_engine.chips.bank import BANK, Account, balances, difference
from feltwatch_engine.chips.transfers import fewest_transfers
from feltwatch_engine.session import BankLine
from feltwatch_referee.journal import Journal
from feltwatch_referee.ledger import POINTS_NET, Books
from feltwatch_referee.views.charts import charts
from feltwatch_referee.wire.ledger import (
    Amendment,
    BankLineView,
    CareerView,
    DealerLedger,
    PublicLedger,
    ResultChange,
    Settlement,
    TransferView,
    Winnings,
)
from feltwatch_referee.wire.state import HandLink, Snapshot, Standing

_STAYS_UP = 12 * 3600  # seconds that viewers still see a closed session, to pay up by


def _name(journal: Journal, party: int) -> str:
    return "the bank" if party == BANK else journal.names[party]


def _standing(books: Books, player: int, name: str) -> Standing:
    account = books.accounts.get(player, Account())
    return Standing(
        player=player,
        name=name,
        points=books.tally.points.get(player, Fraction(0)),
        hands=books.tally.scoring_hands[player],
        result=books.result(player) if books.has_money else None,
        bought=account.bought,
        cashed=account.cashed,
        holds_chips=account.holds_chips,
        for_points=account.for_points,
        stack=account.stack if account.holds_chips and books.tracks_stacks else None,
        corrections=account.adjusted + (0 if account.holds_chips else account.stack),
    )


def standings(journal: Journal, session: int) -> list[Standing]:
    """Everyone who is seated or has played, the biggest winner first."""
    books = journal.books(session)
    present = books.session.seated.values() if session == journal.session_id else ()
    players = dict.fromkeys((*present, *sorted({*books.tally.points, *books.accounts})))
    rows = [_standing(books, player, journal.names[player]) for player in players]
    return sorted(rows, key=lambda row: (-(row.result or 0), -row.points))


def _settlement(journal: Journal, books: Books) -> Settlement:
    holding = any(account.holds_chips for account in books.accounts.values())
    excess = None if holding else difference(books.accounts)
    transfers = fewest_transfers(balances(books.accounts, books.session.banker)) if excess == 0 else ()
    return Settlement(excess, [TransferView(*t, _name(journal, t.payer), _name(journal, t.payee)) for t in transfers])


def _bank_line(journal: Journal, number: int, line: BankLine) -> BankLineView:
    entry = line.entry
    return BankLineView(
        entry=number,
        kind=entry.kind,
        name=_name(journal, entry.player),
        to=_name(journal, entry.payee) if entry.kind == "payment" else None,
        amount=entry.amount,
        was=line.first.amount if line.first.amount != entry.amount else None,
        paid=entry.paid,
        struck=line.struck,
        time=entry.time,
    )


def _amendments(journal: Journal, session: int) -> list[Amendment]:
    """Each time that a booked hand's result was changed, and by how much."""
    trace = []
    for _, bookings in groupby(journal.store.bookings(session), key=lambda booking: booking.hand):
        for before, after in pairwise(bookings):
            changes = [
                ResultChange(journal.names[player], unit, Fraction(change))
                for player, unit in sorted(before.lines.keys() | after.lines.keys())
                if unit != POINTS_NET
                if (change := after.lines.get((player, unit), 0) - before.lines.get((player, unit), 0))
            ]
            if changes:
                trace.append(Amendment(after.hand, after.number, after.time, changes))
    return sorted(trace, key=lambda amendment: amendment.time)


def _careers(journal: Journal) -> list[CareerView]:
    ranked = sorted(journal.careers().items(), key=lambda pair: (-sum(pair[1].money.values()), -pair[1].points))
    return [
        CareerView(journal.names[player], career.sessions, career.points, list(starmap(Winnings, career.money.items())))
        for player, career in ranked
    ]


def public_ledger(snapshot: Snapshot, journal: Journal) -> PublicLedger:
    session, books = snapshot.session, journal.books(snapshot.session)
    return PublicLedger(
        **vars(snapshot),
        open=session == journal.session_id,
        has_phh=bool(books.tally.won),
        banker=books.session.banker,
        review=[HandLink(hand["id"], hand["number"]) for hand in journal.store.needing_review(session)],
        settlement=_settlement(journal, books),
        entries=[_bank_line(journal, number, line) for number, line in enumerate(books.session.bank)],
        amendments=_amendments(journal, session),
        charts=charts(journal, session, sorted(row.player for row in snapshot.ledger)),  # so a line keeps its colour
    )


def dealer_ledger(snapshot: Snapshot, journal: Journal) -> DealerLedger:
    return DealerLedger(
        **vars(public_ledger(snapshot, journal)), sessions=journal.sessions, all_sessions=_careers(journal)
    )


def session_for_viewers(journal: Journal, now: float) -> int:
    """The open session, or until that has begun the one just closed, since it says who pays whom."""
    unbegun = not journal.hands_begun and not journal.session.bank
    just_closed = [
        known
        for known in journal.sessions[1:2]
        if unbegun and known.simulated == journal.simulated and now - (known.closed or 0) < _STAYS_UP
    ]
    return just_closed[0].id if just_closed else journal.session_id
