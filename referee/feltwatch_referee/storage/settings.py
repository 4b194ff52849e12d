"""A stored choice that belongs to no hand."""

import json
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from feltwatch_engine.validation import validated
from feltwatch_referee.storage.changes import Changes

Value = TypeVar("Value")


class Setting(Generic[Value]):
    """One stored value of a known type."""

    def __init__(self, changes: Changes, name: str, shape: Any, default: Value) -> None:
        self._changes, self._name, self._default = changes, name, default
        self._shape: TypeAdapter[Value] = TypeAdapter(shape)
        self._read: tuple[str | None, Value] = (None, default)  # the text that was last parsed, and its value

    def get(self) -> Value:
        """Callers share the value, so it must only be read."""
        with self._changes.lock:
            text = self._changes.waiting.get(self._name) or self._changes.store.setting(self._name)
            if text != self._read[0]:
                saved = json.loads(text or "null")
                self._read = (text, self._default if saved is None else validated(self._shape, saved, stored=True))
            return self._read[1]

    def _text(self, value: Value) -> str:
        return json.dumps(self._shape.dump_python(value, mode="json"))

    def stage(self, value: Value) -> None:
        """Sets it inside the caller's transaction."""
        self._changes.store.set_setting(self._name, self._text(value))

    def drop(self) -> None:
        """Takes it back to its default, inside the caller's transaction."""
        self._changes.store.delete_settings(self._name)

    def set(self, value: Value) -> None:
        with self._changes.transaction():
            self.stage(value)

    def set_at_once(self, value: Value) -> None:
        """Sets it even if the disk refuses. This is for whatever can make something private."""
        with self._changes.lock:
            self._changes.waiting[self._name] = self._text(value)
            self._changes.save_what_waits()
