"""What the host is told that is not stored: troubles, the camera's state, and whether it is paused."""

from dataclasses import dataclass
from typing import Literal

from feltwatch_referee.storage.changes import Changes

_PUT_BACK = (
    "The data folder was moved or deleted, so the database has been written there again, whole."
    " Its backups and taught decks have not. Stop Feltwatch before you move it."
)


CameraState = Literal[
    "none",  # no source is chosen
    "opening",
    "live",
    "playing",  # a file
    "ended",
    "lost",  # it could not be opened or read
    "no-frames",
    "frozen",
    "black",
    "covered",
]


Trouble = Literal["saving", "disk", "backup", "folder", "set-up", "moved", "unfollowed"]


@dataclass(frozen=True)
class CameraStatus:
    """The camera's state as a code, and in words for the host."""

    state: CameraState
    text: str


class Status:
    """A venue's or a table's. A table's includes that of its `venue`. Each change to it is published."""

    def __init__(self, changes: Changes, venue: "Status | None" = None) -> None:
        self._changes, self._venue = changes, venue
        self._troubles: dict[Trouble, str] = {}
        self.paused = False
        self.camera = CameraStatus("none", "No camera")

    @property
    def troubles(self) -> dict[Trouble, str]:
        """What the host has to put right, by topic."""
        troubles = (self._venue.troubles if self._venue else {}) | self._troubles
        if cause := self._changes.failure:
            troubles["saving"] = f"Nothing is being saved: {cause}. What was saved before is kept."
        if self._changes.was_put_back:
            troubles["folder"] = _PUT_BACK
        return troubles

    def dismiss(self, topic: Trouble) -> None:
        """Ends a trouble that the host has read."""
        with self._changes.lock:
            self._changes.was_put_back &= topic != "folder"
            for status in filter(None, (self, self._venue)):
                status.note_trouble(topic, None)
            self._changes.publish()

    def note_trouble(self, topic: Trouble, text: str | None) -> None:
        """For use inside a transaction, which publishes it. None ends the trouble."""
        self._troubles = {name: told for name, told in (self._troubles | {topic: text}).items() if told}

    def report_trouble(self, topic: Trouble, text: str | None) -> None:
        """Tells the host at once. None ends the trouble."""
        with self._changes.lock:
            if self._troubles.get(topic) != text:
                self.note_trouble(topic, text)
                self._changes.publish()
