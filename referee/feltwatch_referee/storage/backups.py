"""Copies of the database, made while it is in use. Of the pictures, they hold only those of flagged hands."""

import gzip
import shutil
import sqlite3
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from feltwatch_referee.storage.folder import FILE_NAME, command_for, new_private_file, stamp
from feltwatch_referee.storage.integrity import connect, first_fault, sqlite_uri, version_of
from feltwatch_referee.storage.schema import FORMAT

_NEWEST_KEPT = 8  # backups: over an hour of play
_DAYS_KEPT = 14  # days of play whose last backup is kept too
_PACKED = ".gz"  # ends the name of a backup whose events are all in a newer one
_DAY = slice(len("feltwatch-"), len("feltwatch-2000-01-01"))  # the part of a backup's name that is its date


def _serial(backup: Path) -> int:
    """Its place among the folder's backups. The earliest releases gave none."""
    serial = backup.name.partition(".")[0][len("feltwatch-2000-01-01-000000-") :]
    return int(serial) if serial.isdecimal() else 0


@contextmanager
def opened_backup(backup: Path) -> Iterator[sqlite3.Connection]:
    """Opens one to be read. Raises sqlite3.Error if it cannot be."""
    with ExitStack() as held:
        if backup.suffix == _PACKED:
            try:
                plain = Path(held.enter_context(tempfile.TemporaryDirectory(dir=backup.parent))) / FILE_NAME
                with gzip.open(backup) as packed, plain.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            except (OSError, EOFError, zlib.error) as error:
                raise sqlite3.DatabaseError(f"{backup} cannot be unpacked: {error}") from None
            backup = plain
        yield held.enter_context(closing(connect(backup, read_only=True)))


def _events_in(backup: Path) -> int:
    with suppress(sqlite3.Error), opened_backup(backup) as connection:
        return last_event(connection)[0]
    return 0


def list_backups(folder: Path) -> list[Path]:
    """The folder's backups, newest first. Their dates do not say which that is, since a clock can be set."""

    def order(backup: Path) -> tuple[int, int, str]:
        return _serial(backup), 0 if _serial(backup) else _events_in(backup), backup.name

    found = (
        file for end in ("", _PACKED) for file in folder.glob(f"backups/feltwatch-????-??-??-??????*.sqlite3{end}")
    )
    return sorted(found, key=order, reverse=True)


def last_event(connection: sqlite3.Connection) -> tuple[int, float]:
    """The last event's number and time, which together tell one history from another."""
    row = connection.execute("SELECT seq, wall_time FROM events ORDER BY seq DESC LIMIT 1").fetchone()
    return (row[0], row[1]) if row else (0, 0.0)


def is_held_by(old: Path, newer: list[Path]) -> bool:
    """Whether a newer backup has all of an old one's events. They are only ever appended, so its last will do."""
    with suppress(sqlite3.Error), closing(connect(old, read_only=True)) as connection:
        last = last_event(connection)
        for backup in newer:
            with suppress(sqlite3.Error), closing(connect(backup, read_only=True)) as other:
                if (
                    not last[0]
                    or other.execute("SELECT 1 FROM events WHERE seq = ? AND wall_time = ?", last).fetchone()
                ):
                    return True
    return False


def is_backed_up(folder: Path) -> bool:
    """Whether the newest backup is in this format, and has the database's last event."""
    newest = list_backups(folder)[:1]
    return is_held_by(folder / FILE_NAME, newest) and any(map(_is_in_this_format, newest))


def _is_in_this_format(backup: Path) -> bool:
    with suppress(sqlite3.Error), opened_backup(backup) as connection:
        return version_of(connection) == FORMAT
    return False


def _pack(backup: Path) -> None:
    unfinished = new_private_file(backup.with_name("unfinished"))
    with backup.open("rb") as plain, gzip.open(unfinished, "wb", compresslevel=1) as packed:
        shutil.copyfileobj(plain, packed, 1 << 20)
    unfinished.replace(backup.with_name(backup.name + _PACKED))
    backup.unlink()


def _prune(backups: list[Path]) -> None:
    """One with events that no newer one holds is left as it is. An earlier format is not packed, for its release."""
    last_of_day = {backup.name[_DAY]: backup for backup in reversed(backups)}
    wanted, only_copies = {*backups[:_NEWEST_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}, backups[:1]
    for backup in backups[1:]:
        if backup.suffix != _PACKED and not is_held_by(backup, only_copies):
            only_copies.append(backup)
        elif backup not in wanted:
            backup.unlink()
        elif backup.suffix != _PACKED and _is_in_this_format(backup):
            _pack(backup)


def copy_database(folder: Path, target: Path, takes_setting: Callable[[str, str], bool] = lambda *_: True) -> None:
    """Copies one moment of it, with only flagged hands' pictures. Raises sqlite3.Error if it is damaged."""
    with closing(connect(target)) as copy:
        source = folder / FILE_NAME
        copy.create_function("takes_setting", 2, takes_setting)
        copy.isolation_level = None
        copy.execute("ATTACH ? AS live", (f"{sqlite_uri(source.resolve())}?mode=ro",))
        copy.execute("BEGIN")
        schema = copy.execute("SELECT type, name, sql FROM live.sqlite_master WHERE sql NOT NULL ORDER BY type DESC")
        for kind, name, sql in schema.fetchall():
            if name.startswith("sqlite_"):
                continue
            copy.execute(sql)
            if kind == "table" and name != "picture_data":
                taken = " WHERE takes_setting(name, value)" if name == "settings" else ""
                copy.execute(f'INSERT INTO main."{name}" SELECT * FROM live."{name}"{taken}')
        version = copy.execute("PRAGMA live.user_version").fetchone()[0]
        if version > 1:
            flagged = "SELECT p.id FROM main.pictures p JOIN main.hands h ON h.id = p.hand WHERE h.flagged"
            copy.execute(f"INSERT INTO main.picture_data SELECT * FROM live.picture_data WHERE picture IN ({flagged})")
            copy.execute("UPDATE main.pictures SET pruned = id NOT IN (SELECT picture FROM main.picture_data)")
        copy.execute(f"PRAGMA main.user_version = {version}")
        copy.execute("COMMIT")
        copy.execute("DETACH live")
        if fault := first_fault(copy):
            remedy = f"stop and run {command_for('restore', folder)}"
            raise sqlite3.DatabaseError(f"the database is damaged ({fault}), so {remedy}")


def back_up(folder: Path) -> Path:
    """Makes a backup, and returns its path. It gets its name only once it has passed, and old ones go after that."""
    unfinished = folder / "backups" / "unfinished"
    try:
        unfinished.parent.mkdir(stat.S_IRWXU, exist_ok=True)
        copy_database(folder, new_private_file(unfinished))
        earlier = list_backups(folder)
        made = unfinished.with_name(f"feltwatch-{stamp()}-{max(map(_serial, earlier), default=0) + 1}.sqlite3")
        unfinished.replace(made)
        _prune([made, *earlier])
    except OSError as error:
        raise sqlite3.OperationalError(f"{unfinished.parent}: {error.strerror}") from None
    finally:
        if unfinished.is_file():
            unfinished.unlink()
    return made
