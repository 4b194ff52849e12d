"""Replaces a data folder's contents with a download's, and keeps what was there so that it can be brought back."""

import logging
import secrets
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage import database
from feltwatch_referee.storage.backups import is_held_by
from feltwatch_referee.storage.contents import Contents, contents_of
from feltwatch_referee.storage.download import SCRATCH
from feltwatch_referee.storage.folder import FILE_NAME, REPLACED, replace_at_next_opening
from feltwatch_referee.storage.integrity import connect
from feltwatch_referee.storage.restore import forget_keys
from feltwatch_referee.storage.unpacking import require_room, require_zip, unpack

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Arrival:
    """A download on its way in. `checked` is the share of it that has been, and `made` is when it was."""

    id: str
    name: str
    stage: Literal["copying", "checking", "ready", "refused"] = "copying"
    checked: float = 0
    made: float | None = None
    contents: Contents | None = None
    refusal: str | None = None


@dataclass(frozen=True)
class Replaced:
    """Data that something else took the place of. Its `id` is when, in milliseconds."""

    id: int
    contents: Contents


def cause_of(error: OSError | sqlite3.Error) -> str:
    return database.explain(error) if isinstance(error, sqlite3.Error) else error.strerror or str(error)


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"That could not be written to this laptop's disk ({cause_of(error)}).") from None


class _Upload:
    """One file. It comes in pieces, and once it is whole it is checked and unpacked on a thread of its own."""

    def __init__(self, folder: Path, name: str, size: int, try_opening: Callable[[Path], None]) -> None:
        if size <= 0:
            raise InputError("This file is empty. If it is a folder, zip it and choose the zip.")
        require_room(folder, size)
        self._scratch = Path(tempfile.mkdtemp(prefix=SCRATCH, dir=folder))
        self._zip, self.unpacked = self._scratch / "download.zip", self._scratch / "unpacked"
        self._size, self._received, self._try_opening, self._is_closed = size, 0, try_opening, False
        self._checker = threading.Thread(target=self._check, name="download")
        self.view = Arrival(secrets.token_hex(8), name)

    def add(self, start: int, piece: bytes) -> None:
        if self.view.stage != "copying" or start != self._received or start + len(piece) > self._size:
            raise InputError("The file did not arrive whole. Choose it again.")
        if not start:
            require_zip(piece)
        with self._zip.open("ab") as file:
            self._received += file.write(piece)
        if self._received == self._size:
            self.view = replace(self.view, stage="checking")
            self._checker.start()

    def _report(self, checked: float) -> None:
        if self._is_closed:
            raise InputError("Stopped.")
        self.view = replace(self.view, checked=checked)

    def _check(self) -> None:
        try:
            with _in_plain_words():
                made = unpack(self._zip, self.unpacked, self._report)
                self._zip.unlink()
                self._try_opening(self.unpacked)
                self.view = replace(self.view, stage="ready", made=made, contents=contents_of(self.unpacked))
        except Exception as error:  # whatever it is, the page must not go on waiting
            if not isinstance(error, InputError):
                _log.exception("a download could not be checked")
                error = InputError(f"Feltwatch cannot read this download ({error}).")
            shutil.rmtree(self._scratch, ignore_errors=True)
            self.view = replace(self.view, stage="refused", refusal=str(error))

    def close(self) -> None:
        self._is_closed = True
        if self._checker.is_alive():
            self._checker.join()
        shutil.rmtree(self._scratch, ignore_errors=True)


class Replacing:
    """The one download that is being opened, and what earlier ones replaced. The folder must be locked.

    `try_opening` raises InputError if a data folder would not start. Nothing in use is touched until the folder is
    next opened, which the caller sees to after `accept` or `bring_back`.
    """

    def __init__(self, folder: Path, try_opening: Callable[[Path], None]) -> None:
        for leftover in folder.glob(f"{SCRATCH}*"):  # from a crash
            shutil.rmtree(leftover, ignore_errors=True)
        self._folder, self._try_opening, self._lock = folder, try_opening, threading.RLock()
        self._upload: _Upload | None = None

    @property
    def arrival(self) -> Arrival | None:
        return upload.view if (upload := self._upload) else None

    def _named(self, arrival: str) -> _Upload:
        if self._upload is None or self._upload.view.id != arrival:
            raise InputError("That file is no longer being opened. Choose it again.")
        return self._upload

    def begin(self, name: str, size: int) -> Arrival:
        with self._lock, _in_plain_words():
            self.close()
            self._upload = _Upload(self._folder, name, size, self._try_opening)
            return self._upload.view

    def add(self, arrival: str, start: int, piece: bytes) -> Arrival:
        with self._lock:
            upload = self._named(arrival)
            try:
                with _in_plain_words():
                    upload.add(start, piece)
            except InputError:
                self.close()
                raise
            return upload.view

    def drop(self, arrival: str) -> None:
        with self._lock:
            self._named(arrival)
            self.close()

    def has_all_that_is_here(self) -> bool:
        """Whether the download that is ready has every event of the database in use."""
        upload = self._upload
        is_ready = upload and upload.view.stage == "ready"
        return bool(upload and is_ready and is_held_by(self._folder / FILE_NAME, [upload.unpacked / FILE_NAME]))

    def accept(self, arrival: str) -> None:
        with self._lock, _in_plain_words():
            if (upload := self._named(arrival)).view.stage != "ready":
                raise InputError("That file has not passed its checks.")
            replace_at_next_opening(self._folder, upload.unpacked)
            self.close()

    def replaced(self) -> list[Replaced]:
        """Newest first, but for any that was never used or cannot be read."""
        found = []
        for path in self._folder.glob(f"{REPLACED}*"):
            with suppress(ValueError, OSError, sqlite3.Error):
                found.append(Replaced(int(path.name.removeprefix(REPLACED)), contents_of(path)))
        return sorted((kept for kept in found if not kept.contents.is_empty), key=lambda kept: -kept.id)

    def _kept(self, replaced: int) -> Path:
        if not (path := self._folder / f"{REPLACED}{replaced}").is_dir():
            raise InputError("That data is no longer kept.")
        return path

    def bring_back(self, replaced: int) -> None:
        with self._lock, _in_plain_words():
            database.require_data(kept := self._kept(replaced))
            self._try_opening(kept)
            with closing(connect(kept / FILE_NAME)) as connection:
                forget_keys(connection)
            replace_at_next_opening(self._folder, kept)

    def delete(self, replaced: int) -> None:
        with self._lock, _in_plain_words():
            # Renamed first, so that half of it is never offered.
            shutil.rmtree(self._kept(replaced).rename(self._folder / f"{SCRATCH}{replaced}"))

    def close(self) -> None:
        with self._lock:
            upload, self._upload = self._upload, None
            if upload:
                upload.close()
