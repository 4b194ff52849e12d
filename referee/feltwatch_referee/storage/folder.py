"""The data folder's own files: its lock, who may read it, its count of events, and putting others in their place."""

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
DECKS = "decks"
REPLACED = "replaced-"  # begins the name of a folder with all that a download took the place of
_ADDRESS = "address"
_ARRIVING, _ARRIVED, _LEAVING = "arriving", "arrived", "leaving"  # folders that exist only while data is replaced
_FOLDERS = ("backups", "backups/*", DECKS, REELS, CLIPS, "set-aside-*", "set-aside-*/*", f"{REPLACED}*")
_OURS = (*_DATABASE_FILES, _ACKNOWLEDGED, _REVISION, _CLOSED, _LOCK, CERTIFICATE, *_FOLDERS)
# Backups go with their database, or `restore` could mend one game's history from another's.
_REPLACEABLE = (*_DATABASE_FILES, _ACKNOWLEDGED, _CLOSED, "backups", DECKS, REELS, CLIPS)


class FolderInUse(InputError):
    """Another Feltwatch has the folder's lock."""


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


def replace_at_next_opening(folder: Path, other: Path) -> None:
    """Has another data folder, which lies inside this one, take its place. One rename decides it."""
    other.rename(folder / _ARRIVING)


def _finish_replacing(folder: Path) -> None:
    """Only renames, so it needs no room. The folders' names say how far it has got, so a crash loses nothing."""
    arriving, arrived, leaving = (folder / name for name in (_ARRIVING, _ARRIVED, _LEAVING))
    try:
        if arriving.is_dir():
            leaving.mkdir(stat.S_IRWXU, exist_ok=True)
            for path in (folder / name for name in _REPLACEABLE if (folder / name).exists()):
                path.rename(leaving / path.name)
            arriving.rename(arrived)
        if arrived.is_dir():
            (arrived / _LOCK).unlink(missing_ok=True)  # it has been opened, as a trial
            (arrived / _REVISION).unlink(missing_ok=True)
            for path in list(arrived.iterdir()):
                path.replace(folder / path.name)
            if leaving.is_dir():
                leaving.rename(folder / f"{REPLACED}{time.time_ns() // 1_000_000}")
            arrived.rmdir()
    except OSError as error:
        remedy = "Nothing is lost: close any program that is using it, and start Feltwatch again"
        raise InputError(f"{error.filename} could not be moved ({error.strerror}). {remedy}") from None


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Locks the folder, puts in place any data that is to replace it, and makes it private, since it holds keys.

    Two referees on one folder would each book every hand. The system frees the lock of one that dies.
    """
    lock = FileLock(folder / _LOCK, blocking=False, thread_local=False)
    try:
        folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise FolderInUse(f"another Feltwatch is using {folder}: stop it, or give this one its own --data") from None
    except OSError as error:
        raise InputError(f"cannot keep data in {folder}: {error.strerror}") from None
    try:
        _finish_replacing(folder)
        for path in (folder, *(path for pattern in _OURS for path in folder.glob(pattern))):
            make_private(path)
        yield
    finally:
        lock.release()


@contextmanager
def served_at(folder: Path, address: str) -> Iterator[None]:
    """Leaves the page's address where a second start finds it."""
    with suppress(OSError):
        new_private_file(folder / _ADDRESS).write_text(address)
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / _ADDRESS).unlink()


def address_served(folder: Path) -> str:
    """Empty if it is not being served, or not yet."""
    with suppress(OSError):
        return (folder / _ADDRESS).read_text()
    return ""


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
