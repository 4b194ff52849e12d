"""What all stored events have in common. To change an event's shape, see docs/storage.md."""

from typing import ClassVar

KINDS: dict[str, type["Event"]] = {}


class Event:
    """A fact that is stored. Its class declares the `kind` that it is stored under, and how Undo calls it.

    `undo` completes "Undo …", and may name the event's fields in braces. With None, Undo does not take it back.
    """

    stored_kind: ClassVar[str]
    undo: ClassVar[str | None]

    def __init_subclass__(cls, kind: str | None, undo: str | None) -> None:
        """A class that only groups other events has no kind."""
        cls.undo = undo
        if kind:
            cls.stored_kind, KINDS[kind] = kind, cls
