"""Opens a data folder, and holds all that its tables share."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from math import inf
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.hands import Hands
from feltwatch_referee.storage import database
from feltwatch_referee.storage.changes import Changes
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.store import Store
from feltwatch_referee.table.status import Status
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.pairings import Pairings
from feltwatch_referee.venue.settings import VenueSettings


class Venue:
    """The people, the sessions and their books, and the tables. With no `folder` it keeps everything in memory.

    Hold `changes.lock` to read any of it. Whatever is entered in `until_closed` is closed before the database is.
    """

    def __init__(self, folder: Path | None, simulated: bool = False) -> None:
        self.folder, self.simulated = folder, simulated
        with ExitStack() as opening:
            opened = opening.enter_context(closing(Database(folder)))
            self.store = Store(opened.connection)
            try:
                with self.store.transaction():
                    self.books = Books(self.store, simulated)
                    self.hands = Hands(self.store, self.books)
                with (
                    suppress(sqlite3.OperationalError),
                    self.store.transaction(),
                ):  # a full disk only makes pages slower
                    self.books.sum_closed_sessions()
            except sqlite3.Error as error:
                raise InputError(f"cannot keep data in {folder}: {database.explain(error)}") from None
            self.changes = Changes(opened, self.store, on_rollback=self.books.reload)
            opening.pop_all()
        self.until_closed = ExitStack()
        self.until_closed.callback(self.changes.close)
        self.status, self.settings = Status(self.changes), VenueSettings(self.changes)
        self.pairings = Pairings(self.settings.pairings, self.changes.lock)
        self._tables: dict[int, Table] = {}
        self.changes.subscribe(self._note_when_the_level_ends)

    def _note_when_the_level_ends(self) -> None:
        self._level_ends = inf
        if (tournament := self.books.session().tournament) and tournament.is_running:
            self._level_ends = tournament.clock.level_ends(self.books.now(), tournament.rules.levels)

    def notice_a_new_level(self) -> None:
        """Begins a revision if the tournament has reached a new level. Every poll calls it, so nothing ticks."""
        if self.books.now() >= self._level_ends:
            with self.changes.lock:
                if self.books.now() >= self._level_ends:
                    self.changes.publish()

    @property
    def tables(self) -> list[Table]:
        """Those that are open, by number."""
        with self.changes.lock:
            return [self.table(number) for number in self.books.session().tables]

    def table(self, number: int = FIRST_TABLE) -> Table:
        """Raises InputError unless it is open."""
        with self.changes.lock:
            self.books.session().table(number)
            if number not in self._tables:
                self._tables[number] = Table(number, self.books, self.hands, self.changes, self.status)
            return self._tables[number]

    def close(self) -> None:
        self.changes.stop_publishing()
        self.until_closed.close()
