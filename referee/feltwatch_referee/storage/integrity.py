"""Connections that keep each row's checksum, and the checks that tell a sound database from a damaged one."""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from itertools import starmap
from pathlib import Path, PurePath

from feltwatch_referee.storage import codec, format_4, format_5
from feltwatch_referee.storage.schema import CHECKED, FORMAT, MIGRATIONS, checksum


def sqlite_uri(path: PurePath) -> str:
    """A whole path as SQLite takes it. It refuses a host's name, so a Windows share's goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(target: Path | str, read_only: bool = False) -> sqlite3.Connection:
    """A connection to a file, or to one of SQLite's own names such as ":memory:". The caller serialises its use."""
    name = f"{sqlite_uri(target.resolve())}{'?mode=ro' * read_only}" if isinstance(target, Path) else target
    connection = sqlite3.connect(name, uri=True, check_same_thread=False, timeout=2)
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the change in the drive's cache
    connection.create_function("crc32", 1, zlib.crc32, deterministic=True)
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, to: int = FORMAT) -> None:
    """Each step is one transaction. A row that failed its checksum before it still does so afterwards."""
    for number in range(version_of(connection) + 1, to + 1):
        marks = [
            f"UPDATE {t} SET checksum = checksum IS {checksum(t, number - 1)}" for t in CHECKED.get(number - 1, ())
        ]
        with connection:
            connection.executescript(";".join(["BEGIN", *marks, MIGRATIONS[number - 1]]))
            if convert := {4: format_4.convert, 5: format_5.convert}.get(number):
                convert(connection)
            for table in CHECKED.get(number, ()):
                connection.execute(f"UPDATE {table} SET checksum = {checksum(table, number)} WHERE checksum IS NOT 0")
            connection.execute(f"PRAGMA user_version = {number}")


def keep_checksums(connection: sqlite3.Connection, version: int = FORMAT) -> None:
    """From now on, each row that this connection writes gets its checksum. Another program's edits get none."""
    for table in CHECKED[version]:
        for change in ("INSERT", "UPDATE"):
            connection.execute(
                f"""CREATE TEMP TRIGGER {table}_{change} AFTER {change} ON main.{table}
                    WHEN {"TRUE" if change == "INSERT" else "old.checksum IS new.checksum"}
                    BEGIN UPDATE {table} SET checksum = {checksum(table, version)} WHERE rowid = new.rowid; END"""
            )


def last_seq(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()[0])


def altered_rows(connection: sqlite3.Connection, skipped: Collection[str] = ()) -> Iterator[str]:
    """Names each row that no longer holds what was written to it, but for those of the `skipped` tables."""
    version = version_of(connection)
    for table in (table for table in CHECKED[version] if table not in skipped):
        for (row,) in connection.execute(f"SELECT rowid FROM {table} WHERE checksum IS NOT {checksum(table, version)}"):
            yield f"row {row} of {table} does not match its checksum"


def why_undecodable(kind: str, body: str) -> str | None:
    """The only check on an event, or with no kind a booking, in a format that had no checksums."""
    try:
        if kind in (*format_4.RETIRED_KINDS, *format_5.RETIRED_KINDS):
            json.loads(body)
        else:
            codec.decode(kind, body) if kind else codec.decode_record(body)
    except ValueError as error:
        return str(error)
    return None


def first_fault(connection: sqlite3.Connection, skipped: Collection[str] = ()) -> str | None:
    """The first damage found in any page or row. Pictures are left to `verify`, since they may run to gigabytes."""
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        query = "SELECT * FROM pragma_quick_check(?)"
        if (
            table not in ("picture_data", *skipped)
            and (finding := connection.execute(query, (table,)).fetchone()[0]) != "ok"
        ):
            return f"in {table}: {finding.splitlines()[-1]}"
    if not (version := version_of(connection)):
        return "it is empty"
    if missing := last_seq(connection) - connection.execute("SELECT count(*) FROM events").fetchone()[0]:
        return f"events are missing: {missing}"
    if version in CHECKED:
        return next(altered_rows(connection, skipped), None)
    rows = connection.execute("SELECT kind, body FROM events UNION ALL SELECT '', record FROM bookings")
    return next(filter(None, starmap(why_undecodable, rows)), None)
