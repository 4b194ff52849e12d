"""Backs a data folder up while Feltwatch is running."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage import database
from feltwatch_referee.storage.backups import back_up, is_backed_up
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.venue.venue import Venue

_BACK_UP_EVERY = 600.0  # seconds: a few hands


@contextmanager
def backing_up(venue: Venue, folder: Path, every: float = _BACK_UP_EVERY) -> Iterator[None]:
    """Makes backups while it is open: at the start, now and then, and at the end, if anything is not yet in one.

    Raises InputError if the one at the end fails, since no page is then left to say so.
    """
    stop, saves = threading.Event(), venue.changes.saves

    def has_begun() -> bool:
        return bool(venue.books.past_nights) or any(table.next_opening().seats for table in venue.tables)

    def keep_backing_up() -> None:
        copied, last_time = saves if is_backed_up(folder) else None, False
        while True:
            if (saved := venue.changes.saves) != copied and has_begun():
                try:
                    venue.changes.keep_in_place()
                    back_up(folder)
                    copied = saved
                    venue.status.report_trouble("backup", None)
                except sqlite3.Error as error:
                    venue.status.report_trouble("backup", f"No backup could be made: {database.explain(error)}.")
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
    if trouble := venue.status.troubles.get("backup"):
        raise InputError(f"{trouble} What was saved is in {folder / FILE_NAME} alone, so copy it somewhere safe.")
