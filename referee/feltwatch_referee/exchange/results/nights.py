"""Reads one file's nights. Whatever could be read in two ways is decided by evidence, or else asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from pathlib import PurePath

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import listing
from feltwatch_referee.exchange.results.amounts import DECIMALS, Amount, currencies_of, read_amount, sign_in
from feltwatch_referee.exchange.results.choices import Choices
from feltwatch_referee.exchange.results.dates import evening_of, read_date, read_dates
from feltwatch_referee.exchange.results.formulas import Formula, formulas, night_sums
from feltwatch_referee.exchange.results.grids import are_running_totals, differences, not_players
from feltwatch_referee.exchange.results.layouts import RESULT, Layout, Line, lay_out
from feltwatch_referee.exchange.results.sheets import read_sheets
from feltwatch_referee.exchange.results.tables import find_tables
from feltwatch_referee.exchange.results.words import meaning
from feltwatch_referee.venue.currencies import find_currency

_BETWEEN_GAMES = timedelta(hours=12)  # with nobody sitting down, after which a Poker Now table is on another night
_MARKS = {"point": ".", "comma": ","}
_NOTES_LISTED = 5
_Night = tuple[int, date, str]  # its table's number, its date, and its game


@dataclass
class FoundNight:
    """Its `results` are in ten-thousandths of whatever the file counts in, and `signs` are the currencies' on them.

    Nights of one `table` are all meant. `game` is Poker Now's start, and `buy_ins` are known only for its games.
    """

    table: int
    day: date
    game: str = ""
    results: list[tuple[Line, int]] = field(default_factory=list)
    signs: set[str] = field(default_factory=set)
    buy_ins: list[int] = field(default_factory=list)
    is_for_points: bool = False
    not_players: set[str] = field(default_factory=set)


def _layouts(name: str, content: bytes, choices: Choices) -> list[Layout]:
    """Those that hold results. Beside tables that have dates, one with none is a summary."""
    sheets = read_sheets(content, choices)
    if not any(sheet.rows for sheet in sheets):
        raise InputError("is empty")
    if sheets[0].rows and sheets[0].rows[0].cells == ["entry", "at", "order"]:
        raise InputError("is Poker Now's log of hands: download the game's ledger, which has the results")
    layouts = [lay_out(table) for sheet in sheets for table in find_tables(sheet)]
    for layout in (layout for layout in layouts if not any(line.date for line in layout.lines)):
        dated = next(filter(read_date, (layout.table.sheet.name, PurePath(name).stem * (len(layouts) == 1))), "")
        layout.lines = [replace(line, date=dated) for line in layout.lines]
    kept = [own for own in layouts if any(line.date for line in own.lines)] or [own for own in layouts if own.lines][:1]
    if not kept:
        raise InputError(
            "has no results that Feltwatch can find. It needs headings such as Date, Player and Result (or Buy-in and "
            "Cash-out), or a Date column and one for each player, with the amounts under them"
        )
    if len(names := list(dict.fromkeys(layout.table.sheet.name for layout in kept))) > 1:
        chosen = choices.decide("sheet", {"": "Every sheet with results"} | {name: name for name in names}, "", "")
        layouts, kept = ([each for each in own if chosen in ("", each.table.sheet.name)] for own in (layouts, kept))
    left_out = [place for layout in kept for place in layout.left_out]
    left_out += [_table_name(own) for own in layouts if own not in kept and len(own.table.body) > 1]
    if left_out:
        more = [f"{len(left_out) - _NOTES_LISTED:,} more"] * (len(left_out) > _NOTES_LISTED)
        choices.notes.append(f"Left out: {listing(left_out[:_NOTES_LISTED] + more)}.")
    return kept


def _table_name(layout: Layout) -> str:
    return f"the table at {layout.table.sheet.place(layout.table.headings[0])}"


def _poker_now_nights(lines: list[Line], moments: Mapping[str, datetime]) -> list[tuple[date, str]]:
    """A game goes by when its first player sat down. Its times are in UTC."""
    in_utc = {text: at.replace(tzinfo=at.tzinfo or UTC).astimezone(UTC) for text, at in moments.items()}
    times = sorted({in_utc[line.date] for line in lines if line.date})
    starts = {times[0]: times[0]}
    for before, at in pairwise(times):
        starts[at] = at if at - before > _BETWEEN_GAMES else starts[before]
    own = (starts[in_utc[line.date]] if line.date else times[0] for line in lines)
    return [(evening_of(at, True) if at.time() != time() else at.date(), f"{at:%Y-%m-%dT%H:%MZ}") for at in own]


def _sheet_nights(layout: Layout, moments: Mapping[str, datetime]) -> list[tuple[date, str]]:
    """A date is taken as it is written, but for the small hours of a night that had begun the evening before."""
    written = {at.date() for at in moments.values()}

    def day(at: datetime) -> date:
        evening = evening_of(at, False) if at.time() != time() else at.date()
        return evening if at.tzinfo or (evening in written and not layout.is_grid) else at.date()

    days = {text: day(at) for text, at in moments.items()}
    return [(days[line.date], line.game) for line in layout.lines]


def _typed_date(choices: Choices, evident: date | None, why: str) -> date:
    text = choices.decide("date", {}, str(evident) if evident else None, why) or str(date.today())
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        raise InputError(f"{text!r} is not a date: write it as 2025-03-14")
    return read_dates({text: "the date"}, "", choices)[text].date()


def _nights_of_lines(name: str, layouts: list[Layout], choices: Choices) -> list[list[_Night]]:
    """For each layout, the night that each of its lines is of."""
    if not any(line.date for line in layouts[0].lines):
        day = _typed_date(choices, None, "it does not say when the night was")
        return [[(0, day, "")] * len(layouts[0].lines)]

    def title(layout: Layout) -> str:
        """What may give the year, if its dates have none."""
        if all(read_date(line.date, True).readings["dmy"][0] for line in layout.lines if line.date):  # type: ignore[union-attr]
            return ""
        titles = (" ".join(layout.table.titles), layout.table.sheet.name, name)
        return next((text for text in titles if re.search(r"(19|20)\d\d", text)), "")

    places, titles = defaultdict[str, dict[str, str]](dict), list(map(title, layouts))
    for layout, own in zip(layouts, titles, strict=True):
        layout.lines = [line for line in layout.lines if line.date or layout.is_poker_now]
        places[own] |= {line.date: line.place for line in layout.lines if line.date}
    moments, nights = {own: read_dates(places[own], own, choices) for own in places}, []
    for number, (layout, own) in enumerate(zip(layouts, titles, strict=True)):
        mine = {line.date: moments[own][line.date] for line in layout.lines if line.date}
        dated = _poker_now_nights(layout.lines, mine) if layout.is_poker_now else _sheet_nights(layout, mine)
        nights.append([(number, day, game) for day, game in dated])
    if layouts[0].is_poker_now and len({night for own in nights for night in own}) == 1:
        _, evening, game = nights[0][0]
        began = datetime.fromisoformat(game).astimezone()
        day = _typed_date(
            choices, evening, f"it began at {began:%H:%M} on {began.day} {began:%B} by this computer's clock"
        )
        return [[(0, day, game)] * len(nights[0])]
    return nights


@dataclass
class _Alike:
    """The lines of the tables that have the same columns, with the night that each is of."""

    lines: list[Line] = field(default_factory=list)
    nights: list[_Night] = field(default_factory=list)
    amounts: list[dict[str, Amount]] = field(default_factory=list)

    def ranked(self, decimal_mark: str) -> list[tuple[tuple[int, ...], Formula, list[int]]]:
        """Each formula's score, and its results. The best is first."""
        figures = [{column: amount.given(decimal_mark) for column, amount in own.items()} for own in self.amounts]
        days, ranked = [night[:2] for night in self.nights], []
        for formula in formulas(figures):
            sums = night_sums(days, results := list(map(formula.result, figures)))
            if any(results):
                ranked.append(((sums.count(0), formula.rank, -sum(map(abs, sums))), formula, results))
        return sorted(ranked, key=lambda each: each[0], reverse=True)


def _decimal_mark(groups: Iterable[_Alike], is_in_cents: bool, choices: Choices) -> str:
    """It matters only to an amount such as 1.200."""
    cells = {own[c]: line.cells[c] for g in groups for line, own in zip(g.lines, g.amounts, strict=True) for c in own}
    if not (doubtful := [amount for amount in cells if amount.doubtful_mark]):
        return "."
    first, shown = doubtful[0], {amount.decimal_mark for amount in cells} - {""}
    balanced = {mark: sum(best[0][0] for g in groups for best in g.ranked(mark)[:1]) for mark in _MARKS.values()}
    as_thousands = set(_MARKS.values()) - {amount.doubtful_mark for amount in doubtful}
    # With decimals, 1.200 would have been written 1.2 where other amounts have none at all.
    has_needless_zeros = len(doubtful) < len(cells) and any(
        cells[amount].rstrip(" )-").endswith("0") for amount in doubtful
    )
    is_english = first.doubtful_mark == "," and first.sign in ("$", "£")
    is_never_divided = any(not find_currency(code).digits for code in currencies_of(first.sign)[:1])
    tests = {
        "other amounts are written that way": shown,
        "more nights then sum to zero": {mark for mark in balanced if balanced[mark] == max(balanced.values())},
        "money has no third decimal": as_thousands
        if has_needless_zeros or is_english or is_never_divided or is_in_cents
        else set(),
    }
    options = {
        n: f"{cells[first]} is {Decimal(first.given(mark)).scaleb(-DECIMALS).normalize():f}"
        for n, mark in _MARKS.items()
    }
    decided = ((name, why) for why, marks in tests.items() for name, mark in _MARKS.items() if marks == {mark})
    unclear = (
        f"the {'point' if first.doubtful_mark == '.' else 'comma'} in {cells[first]!r} could mark thousands or decimals"
    )
    return _MARKS[choices.decide("decimal", options, *next(decided, (None, unclear)))]


def _results(group: _Alike, decimal_mark: str, choices: Choices) -> tuple[Formula, list[int]] | None:
    if not (ranked := group.ranked(decimal_mark)):
        return None
    distinct = {tuple(results): (score, formula) for score, formula, results in reversed(ranked)}
    ways = {
        str(formula): (formula, results) for _, formula, results in ranked if distinct[tuple(results)][1] is formula
    }
    (score, best), *others = sorted(distinct.values(), key=lambda each: each[0], reverse=True)
    if str(best) == RESULT and (not others or group.lines[0].account):
        return ways[RESULT]
    is_clear = not others or (others[0][0] < score and (score[0] > 0 or best.rank > 0))
    why = "the most nights then sum to zero" * bool(others and others[0][0][0] < score[0])
    own = Choices({"result": answer} if (answer := choices.answers.get("result", "")) in ways else {})
    chosen = own.decide(
        "result",
        {way: way for way in ways},
        str(best) if is_clear else None,
        why if is_clear else "its headings do not say which columns make a player's result",
    )
    choices.made += own.made
    return ways[chosen]


def _has_played(line: Line, amounts: Mapping[str, Amount], formula: Formula) -> bool:
    """A word such as "away" in place of all of a player's amounts means that they did not. Raises on any other word."""
    cells = {column: line.cells[column] for column in formula.columns if column in line.cells}
    for cell in (cell for column, cell in cells.items() if column not in amounts):
        if cell.startswith("="):
            raise InputError(f"{line.place}: the formula {cell} was saved without its value: open the file and save it")
        if cells.keys() & amounts.keys() or re.search(r"(?i)\d|^#|^-?(nan|inf(inity)?)$", cell):
            raise InputError(f"{line.place}: {line.name}'s {cell[:40]!r} is not an amount")
    if formula.taken:
        return any(amounts[column].value for column in cells if column in amounts)
    return bool(cells.keys() & amounts.keys())


def _gathered(group: _Alike, layouts: Sequence[Layout], formula: Formula, results: list[int]) -> list[FoundNight]:
    """In a list of results, the games of one date are kept apart only if each of them sums to zero."""
    sums, nights = Counter[_Night](), dict[_Night, FoundNight]()
    for key, result in zip(group.nights, results, strict=True):
        sums[key] += result
    as_one = {night[:2] for night, total in sums.items() if total}
    heading_signs = {sign for column in formula.columns if (sign := sign_in(column))}
    for line, (table, day, game), amounts, result in zip(
        group.lines, group.nights, group.amounts, results, strict=True
    ):
        layout = layouts[table]
        game = game if layout.is_grid or layout.is_poker_now or (table, day) not in as_one else ""
        if _has_played(line, amounts, formula):
            if (night := nights.get((table, day, game))) is None:
                night = nights[table, day, game] = FoundNight(table, day, game * layout.is_poker_now)
                night.is_for_points = all(meaning(column) == "points" for column in formula.columns)
            night.results.append((line, result))
            signs = {amounts[column].sign for column in formula.columns if column in amounts} | {line.currency}
            night.signs |= signs - {""} or heading_signs
            if layout.is_poker_now:
                night.buy_ins += [amount.value for column, amount in amounts.items() if meaning(column) == "in"]
    return [night for night in nights.values() if any(result for _, result in night.results)]


def _settle_the_grids(layouts: list[Layout], tables: dict[int, list[FoundNight]], choices: Choices) -> None:
    """Finds the names that are not players, and the tables that hold running totals."""
    for number, nights in [(number, own) for number, own in tables.items() if layouts[number].is_grid]:
        nights.sort(key=lambda night: night.day)
        rows = [{line.name: result for line, result in night.results} for night in nights]
        others = not_players(rows)
        for night in nights:
            night.not_players = others
        rows = [{name: result for name, result in row.items() if name not in others} for row in rows]
        if not are_running_totals(rows, [layouts[number].table.sheet.name, *layouts[number].table.titles]):
            continue
        options = {"nightly": "Each night's own results", "running": "Running totals"}
        if any(
            {night.day for night in nights} <= {night.day for night in own}
            for own in tables.values()
            if own is not nights
        ):
            choices.notes.append(f"Left out: {_table_name(layouts[number])}, which has running totals.")
            del tables[number]
        elif choices.decide("totals", options, None, "its amounts look like running totals") == "running":
            for night, row in zip(nights, differences(rows), strict=True):
                night.results = [(line, row[line.name]) for line, _ in night.results if row.get(line.name)]


def read_nights(name: str, content: bytes, choices: Choices) -> list[FoundNight]:
    """They are only a guess while any of the `choices` is open."""
    layouts, groups = _layouts(name, content, choices), defaultdict[frozenset[str], _Alike](_Alike)
    for layout, keys in zip(layouts, _nights_of_lines(name, layouts, choices), strict=True):
        group = groups[frozenset(column for line in layout.lines for column in line.cells)]
        group.lines += layout.lines
        group.nights += keys
        group.amounts += [{c: a for c, cell in line.cells.items() if (a := read_amount(cell))} for line in layout.lines]
    mark, tables = _decimal_mark(list(groups.values()), layouts[0].is_poker_now, choices), defaultdict(list)
    for group in groups.values():
        found = _results(group, mark, choices)
        for night in _gathered(group, layouts, *found) if found else ():
            tables[night.table].append(night)
    if not tables:
        cells = ((line, cell) for layout in layouts for line in layout.lines for cell in line.cells.values())
        for line, cell in (each for each in cells if each[1].startswith("=")):
            raise InputError(f"{line.place}: the formula {cell} was saved without its value: open the file and save it")
        raise InputError("has no column with each player's result, or with what they cashed out")
    _settle_the_grids(layouts, tables, choices)
    with_losers = {number for number, own in tables.items() if any(r < 0 for night in own for _, r in night.results)}
    for number in sorted(tables.keys() - with_losers) if with_losers else ():
        choices.notes.append(f"Left out: {_table_name(layouts[number])}, in which nobody loses.")
        del tables[number]
    nights = [night for own in tables.values() for night in own if night.results]
    if 2 * sum(len({line.name for line, _ in night.results} - night.not_players) < 2 for night in nights) > len(nights):
        raise InputError("has only one result for most of its nights, where a night needs each player's")
    return nights
