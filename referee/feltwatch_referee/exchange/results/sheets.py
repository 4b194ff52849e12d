"""A CSV file or an xlsx workbook as sheets of cells, each of which is text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from functools import lru_cache
from itertools import islice
from typing import Any

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.results.amounts import DECIMALS, sign_in
from feltwatch_referee.exchange.results.choices import Choices
from feltwatch_referee.exchange.results.decoding import decode

LARGEST_FILE = 5 * 10**6  # bytes; ten years of weekly results take a tenth of it
_LARGEST_UNPACKED = 20 * 10**6  # bytes
_MOST_CELLS = 500_000  # with the empty ones before a row's last
_MOST_COLUMNS = 16_384
_MOST_ROWS = 1_048_576  # these two are all that Excel has
_LONGEST_CELL = 200  # characters that are read: anything longer is a note
_SEPARATORS = ",;\t|"
_UNSAVED_FORMULA = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>")
_SAVE_AS = "save it as xlsx or CSV"


@dataclass(frozen=True)
class Row:
    """`number` counts from 1, as a spreadsheet does."""

    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """It has only the rows with something in them. A CSV file's has no `name`."""

    name: str
    rows: list[Row]

    def place(self, row: Row) -> str:
        return f"sheet {self.name!r}, row {row.number}" if self.name else f"row {row.number}"


class _Limit:
    """Counts the cells of one file."""

    def __init__(self) -> None:
        self._cells = 0

    def filled(self, rows: Iterable[list[str]]) -> Iterator[Row]:
        for number, cells in enumerate(rows, 1):
            self._cells += len(cells)
            if self._cells > _MOST_CELLS or number > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
                raise InputError(f"is over the limit of {_MOST_CELLS:,} cells")
            if any(cells):
                yield Row(number, [cell[:_LONGEST_CELL] for cell in cells])


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in cells]


def _csv_sheet(text: str) -> Sheet:
    def whole_cells(separator: str) -> int:
        """Split at decimal commas, the cells would still have the true separator in them."""
        rows = islice(_csv_rows(text[:50_000], separator), 100)
        return sum(any(map(str.isalnum, cell)) and not re.search("[;\t|]", cell) for cells in rows for cell in cells)

    stated = re.match(rf'"?sep=([{_SEPARATORS}])', text)
    try:
        return Sheet(
            "", list(_Limit().filled(_csv_rows(text, stated[1] if stated else max(_SEPARATORS, key=whole_cells))))
        )
    except csv.Error:
        raise InputError("has a cell of over 100,000 characters: a quotation mark may not be closed") from None


@lru_cache(maxsize=256)
def _sign_in_format(number_format: str) -> str:
    """Of its brackets, only one such as [$€-407] holds a sign. What follows an underscore is only a space's width."""
    return sign_in(re.sub(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|_.|\\", r"\1", number_format))


def _text(cell: Any) -> str:
    """A number gets more decimals than could be taken for thousands, and the currency that its format shows."""
    value = cell.value
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if type(value) not in (int, float):
        return str(value)
    return f"{_sign_in_format(cell.number_format)}{value:.{DECIMALS if value % 1 else 0}f}"


def _has_unsaved_formulas(content: bytes) -> bool:
    """Also refuses what is too large, or is no workbook, before any of it is parsed."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
            raise InputError(f"unpacks to over the limit of {_LARGEST_UNPACKED // 10**6} MB")
        if not any(part.filename.endswith("workbook.xml") for part in parts):
            raise InputError(f"is not an xlsx workbook. If it is from Numbers or LibreOffice, {_SAVE_AS}")
        sheets = (archive.read(part) for part in parts if "worksheets/" in part.filename)
        return any(_UNSAVED_FORMULA.search(sheet) for sheet in sheets)


def _workbook_sheets(content: bytes, choices: Choices) -> Iterator[Sheet]:
    """A formula gives the value that was saved with it. If none was, it stays as its own text."""
    import openpyxl  # not at the top, since a CSV file needs none of it

    def opened(values: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)

    def rows(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # which many programs state wrongly
        yield from sheet.iter_rows()

    def either(saved: Any, written: Any) -> str:
        return _text(written if saved.value is None and saved.data_type != "str" else saved)

    formulas, limit = opened(False) if _has_unsaved_formulas(content) else None, _Limit()
    for sheet in opened(True).worksheets:
        if sheet.sheet_state != "visible":
            choices.notes.append(f"Sheet {sheet.title!r} is hidden, and was left out.")
        elif formulas:
            both = zip(rows(sheet), rows(formulas[sheet.title]), strict=True)
            yield Sheet(sheet.title, list(limit.filled(list(map(either, *pair)) for pair in both)))
        else:
            yield Sheet(sheet.title, list(limit.filled(list(map(_text, cells)) for cells in rows(sheet))))


def read_sheets(content: bytes, choices: Choices) -> list[Sheet]:
    """The content says what kind of file it is, whatever its name."""
    if len(content) > LARGEST_FILE:
        raise InputError(f"is over the limit of {LARGEST_FILE // 10**6} MB")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"is an older Excel file, or has a password: {_SAVE_AS}, with no password")
    if not content.startswith(b"PK\x03\x04"):
        return [_csv_sheet(decode(content, choices))]
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            return list(_workbook_sheets(content, choices))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part happens to raise
        raise InputError("is damaged or cut short: open it in a spreadsheet, and save it again") from None
