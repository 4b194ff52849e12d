"""Copies of the database without its pictures, made while it is in use."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

FILE_NAME = "feltwatch.sqlite3"
_NEWEST_KEPT = 8  # backups: over an hour of play
_DAYS_KEPT = 14  # days of play whose last backup is kept too
_DAY = slice(len("feltwatch-"), len("feltwatch-2000-01-01"))  # the part of a backup's name that is its date


def stamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S")


def _read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(_read_only_uri(path), uri=True)


def list_backups(folder: Path) -> list[Path]:
    """The folder's backups, newest first."""
    return sorted((folder / "backups").glob("feltwatch-????-??-??-??????.sqlite3"), reverse=True)


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(target.resolve().as_uri(), uri=True, isolation_level=None)) as copy:
        copy.execute("ATTACH ? AS live", (_read_only_uri(source),))
        copy.execute("BEGIN")
        schema = copy.execute("SELECT type, name, sql FROM live.sqlite_master WHERE sql NOT NULL ORDER BY type DESC")
        for kind, name, sql in schema.fetchall():
            if name.startswith("sqlite_"):
                continue
            copy.execute(sql)
            if kind == "table" and name != "picture_data":
                copy.execute(f'INSERT INTO main."{name}" SELECT * FROM live."{name}"')
        version = copy.execute("PRAGMA live.user_version").fetchone()[0]
        if version > 1:
            copy.execute("UPDATE main.pictures SET pruned = 1")
        copy.execute(f"PRAGMA main.user_version = {version}")
        copy.execute("COMMIT")


def back_up(folder: Path) -> Path:
    """Makes a backup, and returns its path.

    A backup gets its name only when it is whole, and old ones go only after that.
    """
    unfinished = folder / "backups" / "unfinished"
    try:
        unfinished.parent.mkdir(exist_ok=True)
        for leftover in unfinished.parent.glob("unfinished*"):
            leftover.unlink()
        _copy(folder / FILE_NAME, unfinished)
        # Names go by the second, and the backup at the start must not replace the one made before a migration.
        while (made := unfinished.with_name(f"feltwatch-{stamp()}.sqlite3")).exists():
            time.sleep(0.1)
        unfinished.replace(made)
        backups = list_backups(folder)
        last_of_day = {backup.name[_DAY]: backup for backup in reversed(backups)}
        for old in set(backups[_NEWEST_KEPT:]) - {made, *list(last_of_day.values())[-_DAYS_KEPT:]}:
            old.unlink()
    except OSError as error:
        raise sqlite3.OperationalError(f"{unfinished.parent}: {error.strerror}") from None
    finally:
        if unfinished.is_file():
            unfinished.unlink()
    return made
