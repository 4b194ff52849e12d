"""Keeps delayed pictures on disk, in files that have no name, so that they vanish even in a crash."""

import tempfile
import threading
import weakref
from dataclasses import dataclass
from pathlib import Path

_PARTS = 8  # files that one delay is spread over, so that the disk holds an eighth more than it needs
_SHORTEST_PART = 1.0  # seconds
_IN_MEMORY = 4_000_000  # bytes of a part before it goes to disk, so that a stream with no delay writes nothing


class _Part:
    """One file. It is closed, and so deleted, once none of its pictures is waiting."""

    def __init__(self, folder: Path | None, until: float) -> None:
        self.until, self._lock = until, threading.Lock()
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0, dir=str(folder) if folder else None)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def write(self, data: bytes) -> int:
        with self._lock:
            start = self._file.seek(0, 2)
            if self._file.write(data) < len(data):
                raise OSError("the disk is full")
            return start

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


@dataclass(frozen=True, slots=True)
class Spooled:
    """Where one picture is stored."""

    part: _Part
    start: int
    size: int

    def read(self) -> bytes:
        return self.part.read(self.start, self.size)


class Spool:
    """Writes pictures one after another, in `folder` or else the system's temporary one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._part: weakref.ref[_Part] | None = None

    def put(self, jpeg: bytes, now: float, delay: float) -> Spooled:
        """Raises OSError if the disk refuses."""
        part = self._part and self._part()
        if not part or now >= part.until:
            part = _Part(self._folder, now + max(_SHORTEST_PART, delay / _PARTS))
            self._part = weakref.ref(part)
        return Spooled(part, part.write(jpeg), len(jpeg))
