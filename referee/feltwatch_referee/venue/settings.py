"""The host's choices that outlast a restart and belong to no hand."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from feltwatch_engine.validation import validated
from feltwatch_referee.storage.store import Store
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.venue.changes import Changes
from feltwatch_vision.capture.devices import Controls
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.detection.models import ModelChoice

Value = TypeVar("Value")


@dataclass(frozen=True)
class StreamOptions:
    """How far the overlay lags the table, in seconds, whether it is hidden, and whether it shows any money."""

    delay: float = 0
    hidden: bool = False
    money: bool = False


@dataclass(frozen=True)
class Show:
    """A stream's and the TV's title and colours, and the names of its `logo` and of each player's picture."""

    title: str = ""
    accent: str = "#f2c14e"
    backdrop: str = "#151a25"
    logo: str | None = None
    portraits: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _SavedSource:
    choice: SourceChoice
    since: int  # the last event before it was chosen
    start: float = 0  # seconds into a file at which it was then begun
    film: str | None = None  # a file's fingerprint
    confirmed: bool = True  # False from when it is chosen in Set-up until that is saved


@dataclass(frozen=True)
class Pairing:
    """A phone's key, and the phone that has taken it up."""

    key: str
    sender: str | None = None


class Setting(Generic[Value]):
    """One stored value of a known type."""

    def __init__(self, changes: Changes, store: Store, name: str, shape: Any, default: Value) -> None:
        self._changes, self._store, self._name, self._default = changes, store, name, default
        self._shape: TypeAdapter[Value] = TypeAdapter(shape)

    def get(self) -> Value:
        with self._changes.lock:
            waiting = self._changes.waiting
            saved = waiting[self._name] if self._name in waiting else self._store.setting(self._name)
        return self._default if saved is None else validated(self._shape, saved, stored=True)

    def stage(self, value: Value) -> None:
        """Sets it inside the caller's transaction."""
        self._store.set_setting(self._name, self._shape.dump_python(value))

    def drop(self) -> None:
        """Takes it back to its default, inside the caller's transaction."""
        self._store.delete_setting(self._name)

    def set(self, value: Value) -> None:
        with self._changes.transaction():
            self.stage(value)

    def set_at_once(self, value: Value) -> None:
        """Sets it even if the disk refuses. This is for whatever can make something private."""
        with self._changes.lock:
            self._changes.waiting[self._name] = self._shape.dump_python(value)
            self._changes.save_what_waits()


class Settings:
    """Every setting but the seating, which belongs to the table."""

    def __init__(self, changes: Changes, journal: Journal) -> None:
        self._changes, self._journal, store = changes, journal, journal.store
        self.model = Setting(changes, store, "model", ModelChoice, ModelChoice())
        self.controls = Setting(changes, store, "controls", Controls, Controls())
        self.flipped = Setting(changes, store, "flipped", bool, False)
        self.stream = Setting(changes, store, "stream", StreamOptions, StreamOptions())
        self.look = Setting[dict[str, str]](changes, store, "look", dict[str, str], {})
        self.show = Setting(changes, store, "show", Show, Show())
        self.keys = Setting[dict[str, str]](changes, store, "keys", dict[str, str], {})
        self.pairings = Setting[dict[str, Pairing]](changes, store, "pairings", dict[str, Pairing], {})
        self.table_colours = Setting[list[int] | None](changes, store, "table_colours", list[int] | None, None)
        self._source = Setting[_SavedSource | None](changes, store, "source", _SavedSource | None, None)
        self._played = Setting[dict[str, float]](changes, store, "played", dict[str, float], {})
        saved = self._source.get()
        self.source_is_confirmed = saved is None or saved.confirmed

    def art(self, name: str) -> Setting[str | None]:
        """One of the show's pictures, in base64."""
        return Setting[str | None](self._changes, self._journal.store, f"art:{name}", str | None, None)

    def _position(self, saved: _SavedSource) -> float:
        return self._journal.store.last_frame_time(saved.since) or saved.start

    def remember_source(self, choice: SourceChoice | None, in_set_up: bool = False) -> None:
        """A file that has been played goes on from its last event, so that no hand is booked twice.

        One chosen `in_set_up` starts again, and counts for nothing until `confirm_source`.
        """
        film = choice.fingerprint() if choice else None
        with self._changes.transaction():
            played, before = self._played.get(), self._source.get()
            if before and before.choice.kind == "file":
                # Format 2 kept no fingerprint, so there the same path has to do.
                known = before.film or (film if before.choice == choice else before.choice.fingerprint())
                played = played | {known: max(self._position(before), played.get(known, 0))} if known else played
            start = played.get(film, 0) if film and not in_set_up else 0
            since = self._journal.store.last_seq()
            self._played.stage(played)
            self._source.stage(_SavedSource(choice, since, start, film, not in_set_up) if choice else None)
            if self._journal.live is None:  # another camera would see other colours
                self.table_colours.stage(None)
        self.source_is_confirmed = not (choice and in_set_up)

    def confirm_source(self) -> None:
        if (saved := self._source.get()) and not saved.confirmed:
            self._source.set(replace(saved, confirmed=True))
        self.source_is_confirmed = True

    def remembered_source(self) -> tuple[SourceChoice | None, float]:
        """The source, and how many seconds into it the last event came."""
        with self._changes.lock:
            saved = self._source.get()
            return (saved.choice, self._position(saved)) if saved else (None, 0)
