"""Finds the tables in a sheet, among its titles, notes and blank rows."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from feltwatch_referee.exchange.results.amounts import is_blank, read_amount, sign_in
from feltwatch_referee.exchange.results.dates import read_date
from feltwatch_referee.exchange.results.sheets import Row, Sheet
from feltwatch_referee.exchange.results.words import AMOUNTS, exact_meaning

Kind = Literal["blank", "amount", "date", "text"]


@lru_cache(maxsize=65_536)
def kind_of(cell: str) -> Kind:
    if is_blank(cell):
        return "blank"
    return "amount" if read_amount(cell) else "date" if read_date(cell) else "text"


@dataclass
class Table:
    """`headings` may take several rows. The `titles` are what stands between it and the table before."""

    sheet: Sheet
    titles: list[str]
    headings: list[Row]
    body: list[Row] = field(default_factory=list)

    @cached_property
    def kinds(self) -> list[Counter[Kind]]:
        """How many cells of each kind each column has."""
        width = max(len(row.cells) for row in (*self.headings, *self.body))
        kinds = [Counter[Kind]() for _ in range(width)]
        for row in self.body:
            for column, cell in zip(kinds, row.cells, strict=False):
                column[kind_of(cell)] += 1
        return kinds

    def columns_of(self, kind: Kind) -> list[int]:
        """Those in which it is the commonest kind, but for blanks."""
        return [n for n, own in enumerate(self.kinds) if 0 < own[kind] == max(own["amount"], own["date"], own["text"])]


def has_dates_across(row: Row) -> bool:
    """Whether it heads a column for each night."""
    kinds = Counter(map(kind_of, row.cells))
    has_a_name = "name" in map(exact_meaning, row.cells) and not set(map(exact_meaning, row.cells)) & {*AMOUNTS}
    return not kinds["amount"] and kinds["date"] > (0 if has_a_name else 1)


def _is_heading(row: Row, kinds: list[Kind], follows_a_gap: bool) -> bool:
    texts = [cell for cell, kind in zip(row.cells, kinds, strict=True) if kind == "text"]
    meanings = set(map(exact_meaning, texts))
    if "amount" in kinds:  # a player may be called 007
        return "date" in meanings and len(texts) > kinds.count("amount") and "date" not in kinds
    if "date" in kinds:
        is_across = has_dates_across(row) and (follows_a_gap or kinds.count("date") > 2 or bool(meanings))
        return is_across or ("date" in meanings and len(texts) > 2)
    return len(texts) > 1 and bool(follows_a_gap or len(texts) > 2 or meanings & {"date", "name"})


def _is_only_units(row: Row) -> bool:
    return all(sign_in(cell) or cell in ("", "-") for cell in row.cells)


def find_tables(sheet: Sheet) -> list[Table]:
    """A table runs until the next one's headings, less the rows just before those that have no amounts."""
    tables, loose, last = list[Table](), list[Row](), -1
    for row in sheet.rows:
        kinds, table = list(map(kind_of, row.cells)), tables[-1] if tables else None
        is_under_headings = bool(table and not table.body and not loose)
        if is_under_headings and _is_only_units(row):
            pass
        elif not _is_heading(row, kinds, is_under_headings or not table or row.number > last + 1):
            loose.append(row)
            if table and ("amount" in kinds or len(kinds) - kinds.count("blank") > 2):
                table.body += loose
                loose = []
        elif table and is_under_headings and row.number == last + 1:
            table.headings.append(row)
        else:
            above = [*table.headings, *loose] if table and not table.body else loose
            titles = [cell for title in above for cell in title.cells if cell]
            tables.append(Table(sheet, (table.titles if table and not table.body else []) + titles, [row]))
            loose = []
        last = row.number
    return [table for table in tables if table.body]
