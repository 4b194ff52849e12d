"""Backs a data folder up while serving, and prunes its pictures while stopped."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.clips import prune_clips
from feltwatch_referee.evidence.reels import prune_reels
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import database
from feltwatch_referee.storage.album import Album
from feltwatch_referee.storage.backups import back_up
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.folder import FILE_NAME

_BACK_UP_EVERY = 600.0  # seconds: a few hands


@contextmanager
def backing_up(referee: Referee, folder: Path, every: float = _BACK_UP_EVERY) -> Iterator[None]:
    """Makes backups while it is open: at the start, now and then, and at the end, whenever something has been saved.

    Raises InputError if the one at the end fails, since no page is then left to say so.
    """
    stop = threading.Event()

    def keep_backing_up() -> None:
        copied, last_time = None, False
        while True:
            if (saved := referee.changes.saves) != copied and referee.table.next_hand().seats:
                try:
                    referee.changes.keep_in_place()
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
    if trouble := referee.status.troubles.get("backup"):
        raise InputError(f"{trouble} What was saved is in {folder / FILE_NAME} alone, so copy it somewhere safe.")


def prune(folder: Path, days: float) -> tuple[int, int]:
    """Deletes the pictures of hands older than so many days. Returns how many went, and their bytes."""
    database.require_data(folder)
    with closing(Database(folder)) as opened:
        connection = opened.connection
        try:
            pruned = Album(connection).prune(before := time.time() - days * 24 * 3600)
            prune_reels(folder, before)
            prune_clips(folder, before, Album(connection).spared())
        except sqlite3.Error as error:
            raise InputError(f"pruning stopped, and no result was touched: {database.explain(error)}") from None
        with suppress(sqlite3.OperationalError):  # with no room to shrink the file, its free pages are still reused
            connection.execute("VACUUM")
    return pruned
