"""Lists this machine's folders and videos, so that the host can pick one.

A browser's own picker would not do: it gives a copy of the file, and a night's film is gigabytes.
"""

import os
import string
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_desktop_path, user_downloads_path, user_videos_path

from feltwatch_engine.errors import InputError

_SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".avi", ".webm", ".mts", ".m2ts", ".ts", ".mpg", ".wmv", ".flv")
_MOUNTS = ("Volumes/*", "media/*/*", "run/media/*/*")  # where macOS and Linux put a card or a drive
_MOST_LISTED = 1000  # of each kind


@dataclass(frozen=True)
class Entry:
    name: str
    path: str


@dataclass(frozen=True)
class Folder:
    """One folder's films, newest first, and its folders. `places` are the usual ones to begin from."""

    path: str
    parent: str | None
    places: list[Entry]
    folders: list[Entry]
    films: list[Entry]
    unlisted: int


_is_folder = os.path.isdir  # unlike Path.is_dir, it raises nothing for an empty drive or a forbidden folder


def _places() -> list[Path]:
    home = [user_videos_path(), user_downloads_path(), user_desktop_path(), Path.home()]
    mounts = (mount for pattern in _MOUNTS for mount in Path("/").glob(pattern))
    drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase) if os.name == "nt" else mounts
    return [place for place in dict.fromkeys([*home, *drives]) if _is_folder(place)]


def _entries(paths: list[Path]) -> list[Entry]:
    return [Entry(path.name or path.drive, str(path)) for path in paths[:_MOST_LISTED]]


def list_folder(path: str | None) -> Folder:
    """With no `path`, it lists the first of the usual places."""
    places = _places()
    folder = Path(path) if path else next(iter(places), Path.cwd())
    try:
        shown = [item for item in folder.iterdir() if not item.name.startswith(".") and item.name.isprintable()]
        films = [item for item in shown if item.suffix.lower() in _SUFFIXES and item.is_file()]
        films.sort(key=os.path.getmtime, reverse=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{folder} cannot be opened: {getattr(error, 'strerror', error)}") from None
    folders = sorted(filter(_is_folder, shown), key=lambda item: item.name.casefold())
    unlisted = sum(len(found[_MOST_LISTED:]) for found in (folders, films))
    parent = None if folder.parent == folder else str(folder.parent)
    return Folder(str(folder), parent, _entries(places), _entries(folders), _entries(films), unlisted)
