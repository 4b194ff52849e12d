"""Looks after a data folder: backups while serving, and restoring or pruning while stopped."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import database
from feltwatch_referee.storage.album import Album
from feltwatch_referee.storage.backups import FILE_NAME, back_up, list_backups, read_only, stamp

_BACK_UP_EVERY = 600.0  # seconds: a few hands


@contextmanager
def backing_up(referee: Referee, folder: Path, every: float = _BACK_UP_EVERY) -> Iterator[None]:
    """Makes backups while it is open: at the start, now and then, and at the end, whenever something has been saved."""
    stop = threading.Event()

    def keep_backing_up() -> None:
        copied, last_time = None, False
        while True:
            if (saved := referee.changes.saves) != copied and referee.table.next_hand().seats:
                try:
                    back_up(folder)
                    copied = saved
                    referee.status.report_trouble("backup", None)
                except sqlite3.Error as error:
                    referee.status.report_trouble("backup", f"No backup could be made: {database.explain(error)}.")
            if last_time:
                return
            last_time = stop.wait(every)

    thread = threading.Thread(target=keep_backing_up, name="backups")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _is_sound(backup: Path) -> bool:
    with suppress(sqlite3.Error), closing(read_only(backup)) as connection:
        return bool(connection.execute("PRAGMA user_version").fetchone()[0]) and not database.first_fault(connection)
    return False


def restore(folder: Path, backup: Path | None = None) -> tuple[Path, Path, int]:
    """Brings back a backup.

    Returns the one used, where the old database was set aside, and how many pictures were saved from it.
    """
    chosen = next(filter(_is_sound, [backup] if backup else list_backups(folder)), None)
    if chosen is None:
        raise InputError(f"{backup}: missing, damaged or not a backup" if backup else f"{folder} has no sound backup")
    aside, incoming = folder / f"set-aside-{stamp()}", folder / "restoring"
    with database.sole_use(folder):
        try:
            shutil.copyfile(chosen, incoming)
            aside.mkdir()
            for name in (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm"):
                if (folder / name).exists():
                    (folder / name).rename(aside / name)
            incoming.rename(folder / FILE_NAME)
        except OSError as error:
            raise InputError(f"cannot restore into {folder}: {error.strerror}") from None
    saved = 0
    with database.writing(folder) as connection, suppress(sqlite3.Error), closing(read_only(aside / FILE_NAME)) as old:
        old.execute("PRAGMA writable_schema = ON")  # reads what is left of a file that was cut short
        with connection:
            saved = Album(connection).take_back(Album(old))
    return chosen, aside, saved


def prune(folder: Path, days: float) -> tuple[int, int]:
    """Deletes the pictures of hands older than so many days. Returns how many went, and their bytes."""
    database.require_data(folder)
    with database.writing(folder) as connection:
        try:
            pruned = Album(connection).prune(time.time() - days * 24 * 3600)
        except sqlite3.Error as error:
            raise InputError(f"pruning stopped, and no result was touched: {database.explain(error)}") from None
        with suppress(sqlite3.OperationalError):  # with no room to shrink the file, its free pages are still reused
            connection.execute("VACUUM")
    return pruned
