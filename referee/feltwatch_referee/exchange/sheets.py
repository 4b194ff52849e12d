"""The ledger as CSV that a spreadsheet opens without turning names into formulas or fractions into dates."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.text import listing
from feltwatch_referee.views.ledger import DealerLedger, NamedMovement
from feltwatch_referee.views.season import SeasonView

Row = list[str | int | Decimal | None]
MOVEMENTS_HEADINGS = ["Session", "Time", "Cause", "From", "To", "Currency", "Amount"]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _text(name: str) -> str:
    """A name as a cell. An apostrophe keeps as text whatever a spreadsheet would compute or convert."""
    name = re.sub(r"(?<=[,;])(?=\s*[-+=@])", "'", name)  # in case it is opened with the other separator
    like_a_date = name.casefold().startswith(_MONTHS) and any(map(str.isdigit, name))
    return name if name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE") and not like_a_date else f"'{name}"


def text_in(cell: str) -> str:
    """The name that a cell holds, without the apostrophes that kept it as text."""
    name = re.sub(r"(?<=[,;])'(?=\s*[-+=@])", "", cell.removeprefix("'"))
    return name if _text(name) == cell else cell


def _points(exact: Fraction) -> Decimal:
    return Decimal(f"{round(Decimal(exact.numerator) / exact.denominator, 6).normalize():f}")


def players_sheet(ledger: DealerLedger) -> Iterator[Row]:
    """What is on the tab is today's balance over all nights. It is blank while a closed night does not balance."""
    currency, owed = ledger.stakes.currency, {own.party: own.amount for own in ledger.settlement.balances}
    results: Row = ["Bought in", "Cashed out", "Stack", "Corrections", "For points", "Result"]
    tournament: Row = ["Put into tournaments", "Won in tournaments"] if ledger.tournament else []
    yield [
        "Player",
        "Points",
        "Currency",
        *results,
        "Fees and costs",
        "On the tab",
        "Side bets and prizes",
        *tournament,
        "Date",
    ]
    for row in ledger.ledger:
        amounts = (row.bought, row.cashed, row.stack, row.corrections, row.for_points, row.result, row.extras)
        on_the_tab = owed.get(row.player, 0) if ledger.settlement.plan else None
        in_tournaments = (row.staked, row.winnings) if ledger.tournament else ()
        money = [None if n is None else currency.number(n) for n in (*amounts, on_the_tab, row.prizes, *in_tournaments)]
        yield [_text(row.name), _points(row.points), currency.code, *money, ledger.day]


def _when(seconds: float | None) -> str | None:
    return datetime.fromtimestamp(seconds).isoformat(" ", "seconds") if seconds else None


def entries_sheet(ledger: DealerLedger) -> Iterator[Row]:
    currency = ledger.stakes.currency
    yield ["Time", "Entry", "Player", "To", "Currency", "Amount", "Cash", "Struck out", "Shared by", "Note"]
    for entry in ledger.entries:
        who: Row = [_text(entry.name), entry.to and _text(entry.to)]
        about = [text and _text(text) for text in (listing(entry.among), entry.note)]
        amount, cash = currency.number(entry.amount), entry.cash and currency.number(entry.cash)
        yield [_when(entry.time), entry.kind, *who, currency.code, amount, cash, "yes" * entry.struck, *about]
    for tournament in filter(None, (*ledger.earlier_tournaments, ledger.tournament)):
        for bought in tournament.purchases:
            paid: Row = [currency.code, currency.number(bought.cost), currency.number(bought.cash)]
            struck = "yes" * (bought.struck or tournament.status == "cancelled")
            yield [_when(bought.time), bought.kind, _text(bought.name), None, *paid, struck, "", _text(tournament.name)]


def movements_sheet(movements: list[NamedMovement], currency: Currency) -> Iterator[Row]:
    yield [*MOVEMENTS_HEADINGS]
    for moved, source, destination in movements:
        ends = _text(source), _text(destination)
        yield [moved.session, _when(moved.time), moved.cause, *ends, currency.code, currency.number(moved.amount)]


def totals_sheet(season: SeasonView) -> Iterator[Row]:
    currencies = list(dict.fromkeys(won.currency for row in season.careers for won in row.money))
    yield ["Player", "Sessions", "Points", *(f"Result ({currency.code or 'chips'})" for currency in currencies)]
    for row in season.careers:
        results = {won.currency: won.currency.number(won.amount) for won in row.money}
        yield [_text(row.name), row.nights, _points(row.points), *map(results.get, currencies)]


def write_csv(rows: Iterable[Row], decimal_comma: bool = False) -> bytes:
    """With `decimal_comma`, the columns are split by semicolons, as spreadsheets in those languages expect."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    for row in rows:
        writer.writerow([str(c).replace(".", ",") if decimal_comma and isinstance(c, Decimal) else c for c in row])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
