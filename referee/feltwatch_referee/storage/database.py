"""Opens the SQLite file: for one writer at a time, only if it is sound, and with its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.backups import FILE_NAME, back_up, list_backups, read_only
from feltwatch_referee.storage.schema import MIGRATIONS

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_RESTORE = "`feltwatch restore` sets it aside and brings back the last backup"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: sqlite3.Error) -> str:
    """The cause, in a host's words."""
    code = _code(error)
    if code == sqlite3.SQLITE_FULL:
        return "the disk is full"
    if code == sqlite3.SQLITE_IOERR:
        return "the disk is full or failing"
    return f"the database is damaged ({error})" if code in _DAMAGED else str(error)


def _refusal(folder: Path, cause: str, damaged: bool = True) -> InputError:
    remedy = f". {_RESTORE}" if damaged and list_backups(folder) else ""
    return InputError(f"cannot open {folder / FILE_NAME}: {cause}; it has been left as it is{remedy}")


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Locks the folder, since two referees on it would each book every hand.

    The system frees the lock of one that dies.
    """
    lock = FileLock(folder / "feltwatch.lock", blocking=False, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"another Feltwatch is using {folder}: stop it, or give this one its own --data") from None
    except OSError as error:
        raise InputError(f"cannot keep data in {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _version(connection: sqlite3.Connection, folder: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise _refusal(folder, f"it was written by a newer Feltwatch (format {version}), so upgrade", damaged=False)
    return version


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")


def first_fault(connection: sqlite3.Connection) -> str | None:
    """The first damage that a quick check finds.

    Pictures are left to `feltwatch verify`, since they may run to gigabytes.
    """
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        query = "SELECT * FROM pragma_quick_check(?)"
        if table != "picture_data" and (finding := connection.execute(query, (table,)).fetchone()[0]) != "ok":
            return f"in {table}: {finding.splitlines()[-1]}"
    return None


def _open_file(folder: Path, held: ExitStack) -> sqlite3.Connection:
    path = folder / FILE_NAME
    # SQLite would take an emptied file for a new one, and the backups would then age out.
    if path.is_file() and not path.stat().st_size and list_backups(folder):
        raise _refusal(folder, "the database is damaged (it is empty)")
    connection = held.enter_context(closing(sqlite3.connect(path, check_same_thread=False, timeout=2)))
    version = _version(connection, folder)
    if fault := first_fault(connection):
        raise _refusal(folder, f"the database is damaged ({fault})")
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    if 0 < version < len(MIGRATIONS):
        back_up(folder)
    _migrate(connection, version)
    return connection


@contextmanager
def writing(folder: Path | None) -> Iterator[sqlite3.Connection]:
    """Opens the database to be changed.

    With no folder, the database is in memory. The caller serialises use of the connection.
    """
    with ExitStack() as held:
        if folder is None:
            connection = held.enter_context(closing(sqlite3.connect(":memory:", check_same_thread=False)))
            _migrate(connection, 0)
        else:
            held.enter_context(sole_use(folder))
            try:
                connection = _open_file(folder, held)
            except sqlite3.Error as error:
                raise _refusal(folder, explain(error), _code(error) in _DAMAGED) from None
        connection.execute("PRAGMA foreign_keys = ON")
        yield connection


def require_data(folder: Path) -> None:
    if not (folder / FILE_NAME).is_file():
        raise InputError(f"{folder} holds no {FILE_NAME}: give the folder that `serve` prints as --data")


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """Opens one unchanging view of the database, even while Feltwatch is running.

    An older format is migrated in a scratch copy.
    """
    require_data(folder)
    with ExitStack() as held:
        try:
            connection = held.enter_context(closing(read_only(folder / FILE_NAME)))
            connection.execute("BEGIN")
            if not (version := _version(connection, folder)):
                raise _refusal(folder, "the database is damaged (it is empty)")
            if version < len(MIGRATIONS):
                scratch = held.enter_context(closing(sqlite3.connect("")))
                connection.backup(scratch)
                _migrate(scratch, version)
                connection = scratch
        except sqlite3.Error as error:
            raise _refusal(folder, explain(error), _code(error) in _DAMAGED) from None
        yield connection
