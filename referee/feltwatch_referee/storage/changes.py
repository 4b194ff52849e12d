"""The one lock, transaction and revision number that camera, dealer and pages share."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage import database
from feltwatch_referee.storage.database import Database
from feltwatch_referee.storage.folder import first_revision
from feltwatch_referee.storage.store import Store

Built = TypeVar("Built")


class NotSaved(InputError):
    """The disk refused a change."""


class Changes:
    """Saves each change before anyone sees it, and then tells the listeners.

    Hold `lock` to read the store. `revision` grows whenever a page would look different, and `saves` whenever the
    database has changed. `failure` is why the last save failed, until one succeeds. `was_put_back` once the data
    folder has had to be written again. Settings that are `waiting` are in force, and not yet saved.
    """

    def __init__(self, opened: Database, store: Store, on_rollback: Callable[[], None]) -> None:
        self._database, self.store, self._on_rollback = opened, store, on_rollback
        self._listeners: list[Callable[[], None]] = []
        self._shared: dict[object, Any] = {}
        self.lock = threading.RLock()
        self.saves = 0
        self.failure: str | None = None
        self.was_put_back = False
        self.waiting: dict[str, str] = {}
        self.revision = first_revision(opened.folder)

    def subscribe(self, listener: Callable[[], None]) -> None:
        """Calls `listener` now and after every change, with the lock held."""
        with self.lock:
            self._listeners.append(listener)
            listener()

    def shared(self, name: object, build: Callable[[], Built]) -> Built:
        """A part of a view that is the same at every table, and so is built once for each revision."""
        with self.lock:
            if name not in self._shared:
                self._shared[name] = build()
            built: Built = self._shared[name]
            return built

    def publish(self) -> None:
        """Begins a new revision, for a change that needs no saving."""
        with self.lock:
            self.revision, self._shared = self.revision + 1, {}
            for listener in self._listeners:
                listener()

    def keep_in_place(self) -> None:
        """Writes the data folder back if it was moved or deleted. Raises sqlite3.Error if it cannot."""
        with self.lock:
            if self._database.keep_in_place():
                self.store.use(self._database.connection)
                self.was_put_back, self.saves = True, self.saves + 1

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Saves and publishes all that is done inside it, or nothing. Raises NotSaved if the disk refuses."""
        with self.lock:
            try:
                self.keep_in_place()
                with self.store.transaction():
                    for name, value in self.waiting.items():
                        self.store.set_setting(name, value)
                    yield
                self.keep_in_place()
                self._database.acknowledge()
            except BaseException as error:
                self._on_rollback()
                self._shared = {}
                if not isinstance(error, sqlite3.Error):
                    raise
                if (cause := database.explain(error)) != self.failure:
                    self.failure = cause
                    self.publish()
                raise NotSaved(f"that could not be saved, and nothing changed: {cause}") from None
            self.saves, self.failure, self.waiting = self.saves + 1, None, {}
            self.publish()

    def save_what_waits(self) -> None:
        """If the disk refuses, the host is told, and it goes on waiting."""
        with self.lock, suppress(NotSaved):
            if self.waiting:
                self.publish()
                with self.transaction():
                    pass

    def stop_publishing(self) -> None:
        with self.lock:
            self._listeners = []

    def close(self) -> None:
        with self.lock:
            self.save_what_waits()
            with suppress(sqlite3.Error):
                self.keep_in_place()
            self._database.close()
