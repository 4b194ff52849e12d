"""What the host is told that is not stored: troubles, the camera's state, and whether it is paused."""

from feltwatch_referee.changes import Changes
from feltwatch_referee.wire.state import CameraStatus, Trouble


class Status:
    """Each change to it is published."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._troubles: dict[Trouble, str] = {}
        self.paused = False
        self.camera = CameraStatus("none", "No camera")

    @property
    def troubles(self) -> dict[Trouble, str]:
        """What the host has to put right, by topic."""
        if (cause := self._changes.failure) is None:
            return self._troubles
        return self._troubles | {"saving": f"Nothing is being saved: {cause}. What was saved before is kept."}

    def note_trouble(self, topic: Trouble, text: str | None) -> None:
        """For use inside a transaction, which publishes it. None ends the trouble."""
        self._troubles = {name: told for name, told in (self._troubles | {topic: text}).items() if told}

    def report_trouble(self, topic: Trouble, text: str | None) -> None:
        """Tells the host at once. None ends the trouble."""
        with self._changes.lock:
            if self._troubles.get(topic) != text:
                self.note_trouble(topic, text)
                self._changes.publish()
