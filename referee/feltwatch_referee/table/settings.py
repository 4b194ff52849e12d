"""The host's choices for one table's camera, which outlast a restart."""

from dataclasses import dataclass, replace

from feltwatch_referee.storage.changes import Changes
from feltwatch_referee.storage.settings import Setting
from feltwatch_referee.table.seating import Seating
from feltwatch_vision.capture.devices import Controls
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.detection.models import ModelChoice


@dataclass(frozen=True)
class _SavedSource:
    choice: SourceChoice
    since: int  # the last event before it was chosen
    start: float = 0  # seconds into a file at which it was then begun
    film: str | None = None  # a file's fingerprint
    confirmed: bool = True  # False from when it is chosen on a page until the host confirms it


class TableSettings:
    def __init__(self, changes: Changes, table: int) -> None:
        self._changes, self._table = changes, table
        self.seating = Setting(changes, f"seating:{table}", Seating, Seating())
        self.model = Setting(changes, f"model:{table}", ModelChoice, ModelChoice())
        self.controls = Setting(changes, f"controls:{table}", Controls, Controls())
        self.flipped = Setting(changes, f"flipped:{table}", bool, False)
        self.table_colours = Setting[list[int] | None](changes, f"table_colours:{table}", list[int] | None, None)
        self._source = Setting[_SavedSource | None](changes, f"source:{table}", _SavedSource | None, None)
        # How far each film has been played, at any table.
        self._played = Setting[dict[str, float]](changes, "played", dict[str, float], {})

    @property
    def source_is_confirmed(self) -> bool:
        return (saved := self._source.get()) is None or saved.confirmed

    def source_was_chosen_since(self, seq: int) -> bool:
        """Whether the camera was chosen, and confirmed, after that event."""
        return (saved := self._source.get()) is not None and saved.confirmed and saved.since >= seq

    def _position(self, saved: _SavedSource) -> float:
        return self._changes.store.last_frame_time(self._table, saved.since) or saved.start

    def remember_source(self, choice: SourceChoice | None, in_set_up: bool = False, mid_hand: bool = False) -> None:
        """A file that has been played goes on from its last event, so that no hand is booked twice.

        One chosen `in_set_up` starts again, and counts for nothing until `confirm_source`.
        """
        film = choice.fingerprint() if choice else None
        with self._changes.transaction():
            played, before = self._played.get(), self._source.get()
            if before and before.film:
                played = played | {before.film: max(self._position(before), played.get(before.film, 0))}
            start, since = played.get(film, 0) if film and not in_set_up else 0, self._changes.store.last_seq()
            self._played.stage(played)
            self._source.stage(_SavedSource(choice, since, start, film, not in_set_up) if choice else None)
            if not mid_hand:  # another camera would see other colours
                self.table_colours.stage(None)

    def confirm_source(self) -> None:
        if (saved := self._source.get()) and not saved.confirmed:
            self._source.set(replace(saved, confirmed=True))

    def remembered_source(self) -> tuple[SourceChoice | None, float]:
        """The source, and how many seconds into it the last event came."""
        with self._changes.lock:
            saved = self._source.get()
            return (saved.choice, self._position(saved)) if saved else (None, 0)
