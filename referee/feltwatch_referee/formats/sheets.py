"""The ledger as CSV that a spreadsheet opens without turning names into formulas or fractions into dates."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from feltwatch_referee.wire.ledger import DealerLedger

Row = list[str | int | Decimal | None]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _text(name: str) -> str:
    """A name as a cell. An apostrophe keeps as text whatever a spreadsheet would compute or convert."""
    name = re.sub(r"(?<=[,;])(?=\s*[-+=@])", "'", name)  # in case it is opened with the other separator
    like_a_date = name.casefold().startswith(_MONTHS) and any(map(str.isdigit, name))
    return name if name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE") and not like_a_date else f"'{name}"


def _points(exact: Fraction) -> Decimal:
    return Decimal(f"{round(Decimal(exact.numerator) / exact.denominator, 6).normalize():f}")


def _players(ledger: DealerLedger) -> Iterator[Row]:
    currency = ledger.stakes.currency
    yield ["Player", "Points", "Currency", "Bought in", "Cashed out", "Stack", "Corrections", "For points", "Result"]
    for row in ledger.ledger:
        amounts = (row.bought, row.cashed, row.stack, row.corrections, row.for_points, row.result)
        money = [None if amount is None else currency.number(amount) for amount in amounts]
        yield [_text(row.name), _points(row.points), currency.code, *money]


def _entries(ledger: DealerLedger) -> Iterator[Row]:
    currency = ledger.stakes.currency
    yield ["Time", "Entry", "Player", "To", "Currency", "Amount", "Paid", "Struck out"]
    for entry in ledger.entries:
        when = datetime.fromtimestamp(entry.time).isoformat(" ", "seconds")
        paid = None if entry.kind in ("count", "adjustment") else "yes" if entry.paid else "no"
        who: Row = [_text(entry.name), entry.to and _text(entry.to)]
        yield [when, entry.kind, *who, currency.code, currency.number(entry.amount), paid, "yes" * entry.struck]


def _totals(ledger: DealerLedger) -> Iterator[Row]:
    currencies = list(dict.fromkeys(won.currency for row in ledger.all_sessions for won in row.money))
    yield ["Player", "Sessions", "Points", *(f"Result ({currency.code or 'chips'})" for currency in currencies)]
    for row in ledger.all_sessions:
        results = {won.currency: won.currency.number(won.amount) for won in row.money}
        yield [_text(row.name), row.sessions, _points(row.points), *map(results.get, currencies)]


SHEETS = {"players": _players, "entries": _entries, "totals": _totals}


def _write(rows: Iterable[Row], decimal_comma: bool) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    for row in rows:
        writer.writerow([str(c).replace(".", ",") if decimal_comma and isinstance(c, Decimal) else c for c in row])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def ledger_csv(ledger: DealerLedger, sheet: str, decimal_comma: bool = False) -> bytes:
    """One sheet of the ledger.

    With `decimal_comma`, the columns are split by semicolons, as spreadsheets in those languages expect.
    """
    return _write(SHEETS[sheet](ledger), decimal_comma)
