"""The ledger as CSV that a spreadsheet opens without turning names into formulas or fractions into dates."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency
from feltwatch_referee.storage.store import Json

Row = list[str | int | Decimal | None]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _text(name: str) -> str:
    """An apostrophe keeps as text whatever a spreadsheet would compute or convert."""
    name = re.sub(r"(?<=[,;])(?=\s*[-+=@])", "'", name)  # in case it is opened with the other separator
    like_a_date = name.casefold().startswith(_MONTHS) and any(map(str.isdigit, name))
    return name if name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE") and not like_a_date else f"'{name}"


def _points(fraction: str) -> Decimal:
    exact = Fraction(fraction)
    return Decimal(f"{round(Decimal(exact.numerator) / exact.denominator, 6).normalize():f}")


def _players(ledger: Json, currency: Currency) -> Iterator[Row]:
    amounts = {"Bought in": "bought", "Cashed out": "cashed", "Stack": "stack", "Corrections": "corrections"}
    amounts |= {"For points": "for_points", "Result": "result"}
    yield ["Player", "Points", "Currency", *amounts]
    for row in ledger["ledger"]:
        money = [None if row[key] is None else currency.number(row[key]) for key in amounts.values()]
        yield [_text(row["name"]), _points(row["points"]), currency.code, *money]


def _entries(ledger: Json, currency: Currency) -> Iterator[Row]:
    yield ["Time", "Entry", "Player", "To", "Currency", "Amount", "Paid", "Struck out"]
    for entry in ledger["entries"]:
        when = datetime.fromtimestamp(entry["time"]).isoformat(" ", "seconds")
        paid = None if entry["kind"] in ("count", "adjustment") else "yes" if entry["paid"] else "no"
        who: Row = [_text(entry["name"]), entry["to"] and _text(entry["to"])]
        yield [
            when,
            entry["kind"],
            *who,
            currency.code,
            currency.number(entry["amount"]),
            paid,
            "yes" * entry["struck"],
        ]


def _totals(ledger: Json, _: Currency) -> Iterator[Row]:
    rows = ledger["all_sessions"]
    currencies = list(dict.fromkeys(Currency(**money["currency"]) for row in rows for money in row["money"]))
    yield ["Player", "Sessions", "Points", *(f"Result ({currency.code or 'chips'})" for currency in currencies)]
    for row in rows:
        results = {Currency(**money["currency"]): money["amount"] for money in row["money"]}
        money = [currency.number(results[currency]) if currency in results else None for currency in currencies]
        yield [_text(row["name"]), row["sessions"], _points(row["points"]), *money]


SHEETS = {"players": _players, "entries": _entries, "totals": _totals}


def _write(rows: Iterable[Row], decimal_comma: bool) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    for row in rows:
        writer.writerow([str(c).replace(".", ",") if decimal_comma and isinstance(c, Decimal) else c for c in row])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def ledger_csv(ledger: Json, sheet: str, decimal_comma: bool = False) -> bytes:
    """With `decimal_comma`, the columns are split by semicolons, as spreadsheets in those languages expect."""
    return _write(SHEETS[sheet](ledger, Currency(**ledger["stakes"]["currency"])), decimal_comma)
