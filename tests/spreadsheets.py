"""Files of results for tests, and what an import makes of them."""

import base64
import io
import zipfile
from contextlib import closing

import openpyxl

from feltwatch_referee.exchange.results.importing import Import, bring_in
from feltwatch_referee.venue.venue import Venue


def workbook(sheets, formats=None, saved=None):
    """`sheets` has each one's rows by its name, `formats` a column's number format, and `saved` a formula's value."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for column, number_format in (formats or {}).items():
            for cell in sheet[column]:
                cell.number_format = number_format
    book.save(first := io.BytesIO())
    with zipfile.ZipFile(first) as source, zipfile.ZipFile(second := io.BytesIO(), "w") as target:
        for name in source.namelist():
            part = source.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            for formula, value in (saved or {}).items():
                part = part.replace(f"<f>{formula}</f><v></v>".encode(), f"<f>{formula}</f><v>{value}</v>".encode())
            target.writestr(name, part)
    return second.getvalue()


def poker_now_ledger(*rows):
    """From each row's nickname, account, start, buy-in and net."""
    heading = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,nit_escrow,net\n"
    return heading + "".join(
        f'"{n}",{id},{at and f"{at}:00.123Z"},,{paid},,{paid + net},0,{net}\n' for n, id, at, paid, net in rows
    )


def posted(content, name="poker.csv", **answers):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "content": base64.b64encode(content).decode(), "answers": answers}


def imported(venue, *files, confirmed=True, **more):
    files = [file if isinstance(file, dict) else posted(file) for file in files]
    return bring_in(venue, Import(files=files, confirmed=confirmed, **more))


def preview_of(content, name="poker.csv", **answers):
    with closing(Venue(None)) as venue:
        return imported(venue, posted(content, name, **answers), confirmed=False)


def nights_of(preview):
    """Each night's date, and its results in whole units."""

    def whole(results):
        scale = 10**results.currency.digits if results.currency else 1
        return {name: float(amount / scale) for name, amount in results.amounts.items()}

    assert [choice.why for choice in preview.choices if choice.taken is None] == []
    return [(night.day, whole(night.results)) for night in preview.nights]


def taken(preview):
    return {choice.topic: choice.taken for choice in preview.choices}
