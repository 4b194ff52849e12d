"""The data folder's own files: its lock, who may read it, and the count of events that have been acknowledged."""

import os
import shlex
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from feltwatch_engine.errors import InputError

FILE_NAME = "feltwatch.sqlite3"
_DATABASE_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")
_ACKNOWLEDGED = "acknowledged"
_REVISION = "revision"
_CLOSED = "closed"
_REVISIONS_A_RUN = 10**9  # more than years of play would use
_LOCK = "feltwatch.lock"
REELS = "reels"
CLIPS = "clips"
CERTIFICATE = "certificate.pem"
_FOLDERS = ("backups", "backups/*", "decks", REELS, CLIPS, "set-aside-*", "set-aside-*/*")
_OURS = (*_DATABASE_FILES, _ACKNOWLEDGED, _REVISION, _CLOSED, _LOCK, CERTIFICATE, *_FOLDERS)


def stamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S")


def make_private(path: Path) -> None:
    """Leaves a file or folder to its owner alone."""
    with suppress(OSError):  # a memory stick may have no permissions to set
        path.chmod(path.stat().st_mode & stat.S_IRWXU)


def new_private_file(path: Path) -> Path:
    """An empty file in place of any that was there. SQLite gives its log the same permissions."""
    for leftover in path.parent.glob(f"{path.name}*"):
        leftover.unlink()
    path.touch(stat.S_IRUSR | stat.S_IWUSR)
    return path


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Locks the folder, and makes it private, since it holds keys and passwords.

    Two referees on one folder would each book every hand. The system frees the lock of one that dies.
    """
    lock = FileLock(folder / _LOCK, blocking=False, thread_local=False)
    try:
        folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"another Feltwatch is using {folder}: stop it, or give this one its own --data") from None
    except OSError as error:
        raise InputError(f"cannot keep data in {folder}: {error.strerror}") from None
    try:
        for path in (folder, *(path for pattern in _OURS for path in folder.glob(pattern))):
            make_private(path)
        yield
    finally:
        lock.release()


def _number_in(path: Path) -> int:
    try:
        return int(path.read_bytes())
    except (OSError, ValueError):
        return 0


def _write_number(path: Path, number: int) -> None:
    with suppress(OSError):  # a number that lags raises no false alarm
        path.touch(stat.S_IRUSR | stat.S_IWUSR)
        with path.open("r+b", buffering=0) as file:  # written over in place, so that a crash never empties it
            file.write(b"%20d\n" % number)
            os.fsync(file.fileno())


def acknowledged(folder: Path) -> int:
    """The number of the last event that anyone was told had been saved. It is 0 if that is not known."""
    return _number_in(folder / _ACKNOWLEDGED)


def acknowledge(folder: Path, seq: int) -> None:
    """Notes the last event outside the database, which cannot itself tell that its newest changes have gone."""
    _write_number(folder / _ACKNOWLEDGED, seq)


def note_closed(folder: Path) -> None:
    """Notes when the database was last written. That time is set back a little, so that any later write changes it."""
    with suppress(OSError):
        os.utime(path := folder / FILE_NAME, (time.time(), path.stat().st_mtime - 2))
        _write_number(folder / _CLOSED, path.stat().st_mtime_ns)


def is_as_closed(folder: Path) -> bool:
    """Whether nothing has written to the database since Feltwatch closed it."""
    logged = any(log.stat().st_size for log in folder.glob(f"{FILE_NAME}-wal"))
    return not logged and _number_in(folder / _CLOSED) == (folder / FILE_NAME).stat().st_mtime_ns


def first_revision(folder: Path | None) -> int:
    """A number above every revision of an earlier run, so that a page left open does not take new state for old."""
    first = time.time_ns() // 1_000_000
    if folder:
        _write_number(folder / _REVISION, first := max(first, _number_in(folder / _REVISION) + _REVISIONS_A_RUN))
    return first


def command_for(name: str, folder: Path | None = None) -> str:
    """One of our commands as this host has to type it. `run.py` says when it stands for `feltwatch`."""
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    data = ["--data", str(folder.resolve())] if folder else []
    return f"`{os.environ.get('FELTWATCH_COMMAND', 'feltwatch')} {name}{' ' * bool(data)}{quote(data)}`"


def install(folder: Path, incoming: Path) -> Path | None:
    """Makes a closed file the database. Returns the folder that any earlier one was moved to."""
    aside = None
    if present := [folder / name for name in _DATABASE_FILES if (folder / name).exists()]:
        aside = Path(tempfile.mkdtemp(prefix=f"set-aside-{stamp()}-", dir=folder))
        for path in present:
            path.rename(aside / path.name)
    incoming.rename(folder / FILE_NAME)
    return aside
