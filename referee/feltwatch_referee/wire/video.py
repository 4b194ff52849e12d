"""A video as the Audit page shows it."""

from dataclasses import dataclass, field
from typing import Literal

from feltwatch_referee.wire.records import FilmedHand


@dataclass(frozen=True)
class VideoView:
    """How far the audit of a video has got, in seconds of it, and what it has found.

    `notes` say what could not be followed. With an `error`, the hands are those that came before it.
    """

    id: str
    stage: Literal["sending", "reading", "done"] = "sending"
    reached: float = 0
    seconds: float = 0
    hands: list[FilmedHand] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    has_report: bool = False
