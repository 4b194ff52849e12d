"""Turns a table of any layout into lines, each of which has one player's cells for one night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from feltwatch_engine.chips.accounts import NOT_POKER
from feltwatch_engine.chips.bank import BANK_NAME
from feltwatch_referee.exchange.results.amounts import is_blank, read_amount
from feltwatch_referee.exchange.results.dates import read_date
from feltwatch_referee.exchange.results.sheets import Row
from feltwatch_referee.exchange.results.tables import Table, has_dates_across, kind_of
from feltwatch_referee.exchange.results.words import AMOUNTS, Meaning, exact_meaning, is_a_total, meaning
from feltwatch_referee.exchange.sheets import MOVEMENTS_HEADINGS

RESULT = "Result"  # the heading of a line's only cell, where the table gives it none
_POKER_NOW = {"playernickname", "playerid", "sessionstartat"}


@dataclass(frozen=True)
class Line:
    """`cells` are by their headings. `game` tells two games of one date apart, and `account` is Poker Now's id."""

    place: str
    date: str
    name: str
    cells: dict[str, str]
    game: str = ""
    currency: str = ""
    account: str = ""


@dataclass(eq=False)
class Layout:
    """A table's lines, and the rows with amounts that were `left_out` of them.

    In a `grid` the names run along one edge and the dates along the other, so some of the names may not be players.
    """

    table: Table
    is_grid: bool = False
    is_poker_now: bool = False
    lines: list[Line] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def leave_out(self, row: Row, why: str) -> None:
        """Rows of totals are expected, and get no note."""
        if "amount" in map(kind_of, row.cells) and not any(map(is_a_total, row.cells)):
            self.left_out.append(f"{self.table.sheet.place(row)} ({why})")


def _first(meanings: list[Meaning | None], wanted: Meaning) -> int | None:
    return meanings.index(wanted) if wanted in meanings else None


def _date_column(table: Table) -> int | None:
    """A column that is headed as dates and has some, or else any that is mostly dates."""
    headed = [n for row in table.headings for n, cell in enumerate(row.cells) if meaning(cell) == "date"]
    dated = [n for n in headed if any(read_date(row[n], True) for row in table.body[:20])]
    unheaded = [n for n in table.columns_of("date") if all(meaning(row[n]) != "other" for row in table.headings)]
    # A form's "Timestamp" is when it was filled in, so it gives way to a column of plain dates.
    return min(dated or unheaded, key=lambda n: ":" in table.body[0][n], default=None)


def _is_date(cell: str) -> bool:
    return bool(read_date(cell, True))


def _numbered(headings: dict[int, str]) -> dict[int, str]:
    """A heading that is repeated, such as Rebuy, gets its number."""
    seen, unique = Counter[str](), {}
    for column, heading in headings.items():
        seen[heading] += 1
        unique[column] = heading if seen[heading] == 1 else f"{heading} {seen[heading]}"
    return unique


def _kind_column(table: Table, skipped: set[int | None]) -> int | None:
    """In a list of transactions, the column that says which are buy-ins and which cash-outs."""
    for column in (n for n in table.columns_of("text") if n not in skipped):
        found = Counter(exact_meaning(row[column]) for row in table.body)
        if found["in"] and found["out"] and 2 * (found["in"] + found["rebuy"] + found["out"]) > len(table.body):
            return column
    return None


def _row_for_each_result(table: Table, heading: Row, names: int, dates: int | None) -> Layout:
    """A date holds for the rows straight under it. With no column of dates, the table's title may have one."""
    meanings, keys = list(map(meaning, heading.cells)), [re.sub(r"[\W_]", "", c.casefold()) for c in heading.cells]
    layout = Layout(table, is_poker_now=set(keys) >= _POKER_NOW)
    end = next((n for n in range(names + 2, len(keys)) if meanings[n] == "name" and keys[n] == keys[names]), len(keys))
    if end < len(keys):
        layout.left_out.append(f"the table beside the first in {table.sheet.place(heading)}")
    accounts = keys.index("playerid") if layout.is_poker_now else None
    games, currencies, struck = (_first(meanings, wanted) for wanted in ("game", "currency", "struck"))
    kinds, with_amounts = _kind_column(table, {names}), table.columns_of("amount")
    wanted = (n for n in range(end) if meanings[n] in AMOUNTS or (meanings[n] in (None, "total") and n in with_amounts))
    columns = _numbered(
        {n: heading[n] or f"Column {n + 1}" for n in wanted if n not in (names, dates, accounts, kinds)}
    )
    if layout.is_poker_now and "net" in keys:
        columns = {n: RESULT if keys[n] == "net" else columns[n] for n in columns if keys[n] in ("net", "buyin")}
    amounts = next((n for n in columns if meanings[n] == "amount"), next(iter(columns), None))
    date, last = next(filter(read_date, reversed(table.titles)), "") if dates is None else "", 0
    for row in table.body:
        name, own = row[names], row[dates]
        if _is_date(own) or (dates is None and not any(kind_of(row[n]) == "amount" for n in columns)):
            date = own or next(filter(read_date, row.cells), date)
        elif dates is not None and not layout.is_poker_now and not (is_blank(own) and row.number == last + 1):
            date = ""
        last, cells = row.number, {label: row[n] for n, label in columns.items() if not is_blank(row[n])}
        if kinds is not None:
            is_poker = exact_meaning(row[kinds]) in ("in", "rebuy", "out")
            cells = {row[kinds].capitalize(): row[amounts]} if is_poker else {}
        if not cells or row[struck] or (is_a_total(name) and not row[accounts]) or is_a_total(own):
            continue
        if not name or (dates is not None and not date and not layout.is_poker_now):
            layout.leave_out(row, "no date" if name else "no name")
        else:
            layout.lines.append(
                Line(table.sheet.place(row), date, name, cells, row[games], row[currencies], row[accounts])
            )
    return layout


def _spread(row: Row, width: int) -> list[str]:
    """A merged cell is saved in its first column only."""
    cells = [row[0]]
    for column in range(1, width):
        cells.append(row[column] or cells[-1])
    return cells


def _parts_row(table: Table) -> Row | None:
    """The row of headings that divides each player, or each night, into such parts as In and Out."""
    for row in table.headings[1:]:
        if max(Counter(filter(AMOUNTS.__contains__, map(exact_meaning, row.cells))).values(), default=0) > 1:
            return row
    return None


def _name_and_part(heading: str) -> tuple[str, str]:
    """Such as Ann and buy-in, from "Ann buy-in" or "Buy-in (Ann)"."""
    for gap in re.finditer(r"[\s_:(]+(?:- )?", heading):
        before, after = heading[: gap.start()], heading[gap.end() :].removesuffix(")")
        for name, part in ((before, after), (after, before)):
            if exact_meaning(part) in AMOUNTS and not exact_meaning(name) and not is_blank(name):
                return name, part.capitalize()
    return heading, RESULT


def _without_notes(layout: Layout) -> Layout:
    """Takes out of a grid each name whose cells are more often other things with digits, such as stakes of 1/2."""
    amounts, others = Counter[str](), Counter[str]()
    for line in layout.lines:
        for cell in line.cells.values():
            if kind_of(cell) == "amount" or cell.startswith(("=", "#")):
                amounts[line.name] += 1
            elif re.search(r"\d", cell):
                others[line.name] += 1
    notes = {name for name in others if meaning(name) or others[name] > amounts[name]}
    layout.lines = [line for line in layout.lines if amounts[line.name] and line.name not in notes]
    layout.left_out += [f"{name!r} (not amounts)" for name in sorted(notes) if not meaning(name)]
    return layout


def _player_columns(table: Table, dates: int) -> dict[int, tuple[str, str]]:
    """Each column's player, and what it holds of their night."""
    width = len(table.kinds)
    if parts := _parts_row(table):
        names = _spread(table.headings[table.headings.index(parts) - 1], width)
        return {n: (names[n], parts[n].capitalize()) for n in range(width) if exact_meaning(parts[n]) in AMOUNTS}
    with_amounts = [n for n in range(width) if table.kinds[n]["amount"] and n != dates]

    def fit(row: Row) -> tuple[int, bool]:
        return len({row[n] for n in with_amounts} - {""}), meaning(row[dates]) == "date"

    heading = max(reversed(table.headings), key=fit)
    labels, groups = [heading[n] for n in with_amounts], _spread(table.headings[0], width)
    has_blocks = heading is not table.headings[0] and len(set(labels)) < len(labels)
    if has_blocks and any(exact_meaning(groups[n]) in AMOUNTS for n in with_amounts):
        return {n: (heading[n], groups[n].capitalize()) for n in with_amounts if exact_meaning(groups[n]) in AMOUNTS}
    split = {n: _name_and_part(heading[n]) for n in range(width) if n != dates}
    is_split = max(Counter(part for _, part in split.values() if part != RESULT).values(), default=0) > 1
    return split if is_split else {n: (heading[n], RESULT) for n in split}


def _column_for_each_player(table: Table, dates: int) -> Layout:
    layout, players = Layout(table, is_grid=True), defaultdict[str, dict[int, str]](dict)
    for column, (name, part) in _player_columns(table, dates).items():
        is_their_total = any(meaning(name.replace(own, "")) in ("total", "balance") for own in players if own in name)
        if part == RESULT and name in players:
            layout.left_out.append(f"the second column for {name}")
        elif name and not is_a_total(name) and not is_their_total:
            players[name][column] = part
    parts = {name: _numbered(own) for name, own in players.items()}
    for row in table.body:
        if not _is_date(row[dates]) or is_a_total(row[dates]):
            layout.leave_out(row, "no date")
            continue
        for name, own in parts.items():
            if cells := {part: row[n] for n, part in own.items() if not is_blank(row[n])}:
                layout.lines.append(Line(table.sheet.place(row), row[dates], name, cells, str(row.number)))
    return _without_notes(layout)


def _column_for_each_night(table: Table, heading: Row, names: int) -> Layout:
    layout, parts, width = Layout(table, is_grid=True), _parts_row(table), len(table.kinds)
    nights, first = defaultdict[int, dict[int, str]](dict), 0
    for column in range(width):
        first = column if heading[column] or not parts else first
        if column != names and kind_of(heading[first]) == "date" and not is_a_total(heading[first]):
            nights[first][column] = parts[column].capitalize() if parts else RESULT
        elif table.kinds[column]["amount"] and column > names and not meaning(heading[first]):
            layout.left_out.append(f"column {column + 1} of {table.sheet.place(heading)} (no date)")
    for row in table.body:
        if not row[names] or is_a_total(row[names]):
            layout.leave_out(row, "no name")
            continue
        for night, own in nights.items():
            if cells := {part: row[n] for n, part in own.items() if not is_blank(row[n])}:
                layout.lines.append(Line(table.sheet.place(row), heading[night], row[names], cells, str(night)))
    layout.lines.sort(key=lambda line: int(line.game))
    return _without_notes(layout)


def _movements(table: Table) -> Iterator[Line]:
    """Of Feltwatch's own movements.csv. What moves to or from a player's tab or stack is their result."""
    date = min(filter(None, (row[1] for row in table.body)), default="")[:10]
    for row in (row for row in table.body if row[2] not in NOT_POKER):
        for purse, amount in ((row[3], f"-{row[6]}"), (row[4], row[6])):
            if (owned := re.fullmatch(r"(.*)'s (?:tab|stack)", purse)) and owned[1] != BANK_NAME:
                yield Line(table.sheet.place(row), date, owned[1], {RESULT: amount}, currency=row[5])


def _name_column(table: Table, heading: Row, dates: int | None) -> int | None:
    """One that is headed as names, or else the first that is mostly text."""
    texts = [n for n in table.columns_of("text") if n != dates]
    headed = [n for n in range(len(heading.cells)) if meaning(heading[n]) == "name" and n in texts]
    return next(iter(headed or [n for n in texts if meaning(heading[n]) not in ("other", "game", "currency")]), None)


def _has_several_rows_a_night(table: Table, dates: int) -> bool:
    """Not if its rows sum to zero, since each is then a whole game."""
    rows = ([amount.value for cell in row.cells if (amount := read_amount(cell))] for row in table.body)
    sums = [sum(amounts) for amounts in rows if any(amounts)]
    nights = {row[dates] for row in table.body if _is_date(row[dates])}
    return len(sums) >= 2 * len(nights) and 3 * sums.count(0) < len(sums)


def lay_out(table: Table) -> Layout:
    """If the table is in no layout that is known, it has no lines."""
    if table.headings[0].cells == MOVEMENTS_HEADINGS:
        return Layout(table, lines=list(_movements(table)))
    if across := next(filter(has_dates_across, reversed(table.headings)), None):
        names = _name_column(table, across, None)
        return Layout(table) if names is None else _column_for_each_night(table, across, names)
    heading = max(table.headings, key=lambda row: len({meaning(cell) for cell in row.cells} & {"name", *AMOUNTS}))
    dates = _date_column(table)
    if (names := _name_column(table, heading, dates)) is not None:
        is_headed = meaning(heading[names]) == "name" and any(meaning(cell) in AMOUNTS for cell in heading.cells)
        # Standings may stand to the right of a column for each player.
        between = (n for n in table.columns_of("amount") if (dates or 0) < n < names and not meaning(heading[n]))
        if (is_headed and len(list(between)) < 2) or dates is None or _has_several_rows_a_night(table, dates):
            return _row_for_each_result(table, heading, names, dates)
    return Layout(table) if dates is None else _column_for_each_player(table, dates)
