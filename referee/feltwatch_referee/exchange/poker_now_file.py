"""Splits Poker Now's log, which is CSV with the newest entry first, into its hands."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from operator import itemgetter
from typing import NamedTuple

from feltwatch_engine.errors import InputError

AMOUNT = r"\d{1,13}(?:\.\d{1,6})?"
LOG_HEADER = re.compile(r'^(?=.*\bentry\b)(?=.*\border\b).*?\b(?:entry|at|order)"? *([,;\t])', re.I | re.M)
_START = re.compile(r"-- starting hand #(\d+)")
_BLIND = re.compile(
    rf"""(?:The game's (small|big) blind was changed from \S+ to|".+" posts a (small|big) blind of) ({AMOUNT})\.?"""
)


class LoggedHand(NamedTuple):
    """A hand's entries in order, and the blinds then in force, which a player who is all in may post only a part of."""

    entries: list[str]
    small_blind: float
    big_blind: float


def _order(cell: str) -> float:
    """A spreadsheet may have grouped its digits, or written it as 1,78479E+14."""
    return float(cell.replace(",", ".") if "E" in cell.upper() else re.sub(r"[\s,.'’]", "", cell))


def _entries(lines: Iterable[str]) -> list[str]:
    """Oldest first. A spreadsheet rounds `order`, so entries with the same one stay as the file has them."""
    rest = dropwhile(lambda numbered: not LOG_HEADER.match(numbered[1]), enumerate(lines, 1))
    first_line, header = next(rest, (0, ""))
    if (found := LOG_HEADER.match(header)) is None:
        raise InputError("not a Poker Now log, whose columns are entry, at and order")
    columns = [name.strip(' "').lower() for name in header.split(found[1])]
    rows, ordered = csv.reader(map(itemgetter(1), rest), delimiter=found[1], skipinitialspace=True, strict=True), []
    try:
        entry, order = columns.index("entry"), columns.index("order")
        for row in (row for row in rows if "".join(row).strip() and row[entry].strip().lower() != "entry"):
            ordered.append((_order(row[order]), row[entry].strip()))
    except (csv.Error, IndexError, ValueError):
        raise InputError(f"line {first_line + rows.line_num} is not an entry, its time and its order") from None
    if ordered and ordered[0][0] >= ordered[-1][0]:
        ordered.reverse()
    return [text for _, text in sorted(ordered, key=itemgetter(0))]


def logged_hands(lines: Iterable[str]) -> Iterator[tuple[str, LoggedHand]]:
    """Each hand, with its number. Poker Now keeps only the latest entries, so the log may begin inside a hand."""
    blinds, number, entries, count = {"small": 0.0, "big": 0.0}, "", list[str](), 0
    for entry in _entries(lines):
        start = _START.match(entry)
        if entries and (start or entry.startswith("-- ending hand")):
            yield number, LoggedHand(entries, blinds["small"], blinds["big"])
            entries = []
        if start:
            number, count = f"#{start[1]}", count + 1
        if start or entries:
            entries.append(entry)
        if " blind " in entry and (blind := _BLIND.fullmatch(entry)):
            blinds[blind[1] or blind[2]] = float(blind[3])
    if entries:
        yield number, LoggedHand(entries, blinds["small"], blinds["big"])
    if not count:
        raise InputError("a Poker Now log with no hand in it")
