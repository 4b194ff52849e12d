"""The host's choices that outlast a restart and belong to no hand."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from feltwatch_engine.validation import validated
from feltwatch_referee.changes import Changes
from feltwatch_referee.journal import Journal
from feltwatch_referee.storage.store import Store
from feltwatch_referee.wire.state import StreamOptions
from feltwatch_vision.capture.devices import Controls
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.reading.models import ModelChoice

Value = TypeVar("Value")


@dataclass(frozen=True)
class _SavedSource:
    choice: SourceChoice
    since: int  # the last event before it was chosen


class Setting(Generic[Value]):
    """One stored value of a known type."""

    def __init__(self, changes: Changes, store: Store, name: str, shape: Any, default: Value) -> None:
        self._changes, self._store, self._name, self._default = changes, store, name, default
        self._shape: TypeAdapter[Value] = TypeAdapter(shape)

    def get(self) -> Value:
        with self._changes.lock:
            saved = self._store.setting(self._name)
        return self._default if saved is None else validated(self._shape, saved)

    def stage(self, value: Value) -> None:
        """Sets it inside the caller's transaction."""
        self._store.set_setting(self._name, self._shape.dump_python(value))

    def set(self, value: Value) -> None:
        with self._changes.transaction():
            self.stage(value)


class Settings:
    """Every setting but the layout, which belongs to the table."""

    def __init__(self, changes: Changes, journal: Journal) -> None:
        self._changes, self._journal, store = changes, journal, journal.store
        self.model = Setting(changes, store, "model", ModelChoice, ModelChoice())
        self.controls = Setting(changes, store, "controls", Controls, Controls())
        self.flipped = Setting(changes, store, "flipped", bool, False)
        self.stream = Setting(changes, store, "stream", StreamOptions, StreamOptions())
        self.keys = Setting[dict[str, str]](changes, store, "keys", dict[str, str], {})
        self.table_colours = Setting[list[int] | None](changes, store, "table_colours", list[int] | None, None)
        self._source = Setting[_SavedSource | None](changes, store, "source", _SavedSource | None, None)

    def remember_source(self, choice: SourceChoice | None) -> None:
        """Between hands this also forgets the table's colours, which another camera would see differently."""
        with self._changes.transaction():
            self._source.stage(_SavedSource(choice, self._journal.store.last_seq()) if choice else None)
            if self._journal.live is None:
                self.table_colours.stage(None)

    def remembered_source(self) -> tuple[SourceChoice | None, float]:
        """The source, and how many seconds into it the last event came."""
        with self._changes.lock:
            saved = self._source.get()
            return (saved.choice, self._journal.store.last_frame_time(saved.since)) if saved else (None, 0)
