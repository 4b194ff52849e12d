"""Opens the SQLite file: for one writer at a time, only if it is sound, and with its schema up to date."""

import sqlite3
import stat
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import (
    FILE_NAME,
    acknowledge,
    acknowledged,
    command_for,
    install,
    is_as_closed,
    new_private_file,
    note_closed,
    sole_use,
)
from feltwatch_referee.storage.integrity import connect, first_fault, keep_checksums, last_seq, migrate, version_of
from feltwatch_referee.storage.schema import FORMAT

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# The largest tables. If nothing else has written to the file, a start leaves them to each read and each backup.
_CHECKED_AS_READ = ("events", "bookings", "ledger")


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
    remedy = f". {command_for('restore', folder)} brings back the last backup, and whatever can still be read" * damaged
    return InputError(f"cannot open {folder / FILE_NAME}: {cause}; it has been left as it is{remedy}")


def _refuse_if_newer(connection: sqlite3.Connection, folder: Path) -> None:
    if (version := version_of(connection)) > FORMAT:
        raise _refusal(folder, f"it was written by a newer Feltwatch (format {version}), so upgrade", damaged=False)


def find_damage(connection: sqlite3.Connection, last_acknowledged: int, skipped: Collection[str] = ()) -> str | None:
    """Why the database cannot be trusted, if it cannot."""
    if fault := first_fault(connection, skipped):
        return f"the database is damaged ({fault})"
    if (lost := last_acknowledged - last_seq(connection)) > 0:
        return f"the database is damaged or an older copy (its last {lost} events are missing)"
    return None


def _open_file(folder: Path) -> sqlite3.Connection:
    path, has_history = folder / FILE_NAME, bool(acknowledged(folder) or list_backups(folder))
    if has_history and not path.exists():
        remedy = (
            f"If it was moved, renamed or deleted, put it back, and nothing is lost. Otherwise "
            f"{command_for('restore', folder)} brings back the last backup. To start afresh, give another --data"
        )
        raise InputError(f"{path} is missing, though nights have been played in that folder. {remedy}")
    if not path.exists():
        path.touch(stat.S_IRUSR | stat.S_IWUSR)
    skipped = _CHECKED_AS_READ if is_as_closed(folder) else ()
    with ExitStack() as opening:
        connection = opening.enter_context(closing(connect(path)))
        _refuse_if_newer(connection, folder)
        # SQLite would take an emptied file for a new one.
        if (has_history or version_of(connection)) and (
            damage := find_damage(connection, acknowledged(folder), skipped)
        ):
            raise _refusal(folder, damage)
        # With a checkpoint after each change, nothing that was acknowledged lives in the log alone.
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1")
        if 0 < version_of(connection) < FORMAT:
            back_up(folder)
        migrate(connection)
        opening.pop_all()
    return connection


class Database:
    """A folder's database, open to be changed. With no folder it is in memory. The caller serialises its use."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        with ExitStack() as opening:
            if folder:
                opening.enter_context(sole_use(folder))
            self._open()
            self._lock = opening.pop_all()

    def _open(self) -> None:
        if self.folder is None:
            migrate(connection := connect(":memory:"))
        else:
            try:
                connection = _open_file(self.folder)
            except sqlite3.Error as error:
                raise _refusal(self.folder, explain(error), _code(error) in _DAMAGED) from None
            except OSError as error:
                raise InputError(f"cannot keep data in {self.folder}: {error.strerror}") from None
        connection.execute("PRAGMA foreign_keys = ON")
        keep_checksums(connection)
        self.connection, self._acknowledged = connection, last_seq(connection)  # reading also makes the log appear
        self._files, self._first_version = self._files_there(), self._data_version()
        if self.folder:
            acknowledge(self.folder, self._acknowledged)

    def _data_version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.connection.execute("PRAGMA data_version").fetchone()[0])

    def _files_there(self) -> tuple[int | None, ...] | None:
        """Which files are at the database's path and its log's. None if either has gone.

        An empty file has no number of its own: on a Mac's exFAT drive it gets another at its first write.
        """
        if self.folder is None:
            return None
        try:
            files = [(self.folder / f"{FILE_NAME}{end}").stat() for end in ("", "-wal")]
        except OSError:
            return None
        return tuple(file.st_ino if file.st_size else None for file in files)

    def _is_in_place(self) -> bool:
        before, now = self._files, self._files_there()
        if before and now and all(was in (None, number) for was, number in zip(before, now, strict=True)):
            self._files = now
        return self._files == now

    def acknowledge(self) -> None:
        """Call it after a commit, and before anyone is told of it."""
        if self.folder and (seq := last_seq(self.connection)) != self._acknowledged:
            acknowledge(self.folder, seq)
            self._acknowledged = seq

    def keep_in_place(self) -> bool:
        """Writes the database back if its files were moved or deleted, and returns whether it had to.

        SQLite would go on writing to the open files, which then vanish with the program. `connection` is a new one.
        """
        if self.folder is None or self._is_in_place():
            return False
        try:
            self._lock.close()
            self._lock.enter_context(sole_use(self.folder))
            with closing(connect(incoming := new_private_file(self.folder / "returning"))) as copy:
                self.connection.backup(copy)
            acknowledge(self.folder, last_seq(self.connection))
            self.connection.close()
            install(self.folder, incoming)
            self._open()
        except (InputError, OSError) as error:
            raise sqlite3.OperationalError(f"the data folder has gone, and cannot be written again ({error})") from None
        return True

    def close(self) -> None:
        is_ours_alone = False
        with suppress(sqlite3.Error):
            is_ours_alone = self._data_version() == self._first_version and self._is_in_place()
        self.connection.close()
        if self.folder and is_ours_alone:
            note_closed(self.folder)
        self._lock.close()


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
            connection = held.enter_context(closing(connect(folder / FILE_NAME, read_only=True)))
            connection.execute("BEGIN")
            _refuse_if_newer(connection, folder)
            if not version_of(connection):
                raise _refusal(folder, "the database is damaged (it is empty)")
            if version_of(connection) < FORMAT:
                scratch = held.enter_context(closing(connect("")))
                connection.backup(scratch)
                migrate(connection := scratch)
        except sqlite3.Error as error:
            raise _refusal(folder, explain(error), _code(error) in _DAMAGED) from None
        yield connection
