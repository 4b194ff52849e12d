"""Deletes old hands' pictures and videos, while Feltwatch is stopped."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.clips import prune_clips
from feltwatch_referee.evidence.reels import prune_reels
from feltwatch_referee.storage import database
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.pictures import PictureStore


def prune(folder: Path, days: float) -> tuple[int, int]:
    """Deletes the pictures of hands older than so many days. Returns how many went, and their bytes."""
    database.require_data(folder)
    with closing(Database(folder)) as opened:
        connection = opened.connection
        try:
            pruned = PictureStore(connection).prune(before := time.time() - days * 24 * 3600)
            prune_reels(folder, before)
            prune_clips(folder, before, PictureStore(connection).spared())
        except sqlite3.Error as error:
            raise InputError(f"pruning stopped, and no result was touched: {database.explain(error)}") from None
        with suppress(sqlite3.OperationalError):  # with no room to shrink the file, its free pages are still reused
            connection.execute("VACUUM")
    return pruned
