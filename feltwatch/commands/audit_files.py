"""Finds the files that `audit` was given, and says which kind each is."""

import mimetypes
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

from feltwatch.text_files import text_of
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.ohh_file import HAND_KEY

Kind = Literal["phh", "ohh", "case", "pictures"]
WHAT_IS_READ = (
    "Feltwatch audits photos, videos, saved cases (.zip), and hand histories as PHH (.phh, .phhs) or OHH (.ohh)"
)
_KINDS: dict[str, Kind] = {".phh": "phh", ".phhs": "phh", ".ohh": "ohh", ".zip": "case"}
_TEXT = (".txt", ".json", ".jsonl", ".csv", ".log", ".xml")  # in which sites save hands, as OHH or in their own way
_CAMERA_SUFFIXES = (".heic", ".heif", ".webp", ".mkv", ".mts", ".m4v")  # which not every system has a media type for
_UNSUPPORTED = {"PokerStars ": "PokerStars' own text", "entry,at,order": "a Poker Now log"}  # by how each begins


def _start_of(path: Path) -> str:
    with text_of(path, megabytes=10**6, errors="replace") as chunks:
        return next(chunks, "")[:1000]


def kind_of(path: Path) -> Kind:
    """A file of no other known kind counts as pictures, and is refused later if it is not."""
    if (suffix := path.suffix.lower()) not in _TEXT:
        return _KINDS.get(suffix, "pictures")
    if HAND_KEY.search(beginning := _start_of(path)):
        return "ohh"
    what = next((f"{name}, " for start, name in _UNSUPPORTED.items() if beginning.lstrip().startswith(start)), "")
    raise InputError(f"{path}: {what}not a PHH or OHH hand history, a photo or a video. {WHAT_IS_READ}")


def is_picture(path: Path) -> bool:
    """Whether its name is that of a photo or a video."""
    media_type = mimetypes.guess_type(path.name)[0] or ""
    return media_type.startswith(("image/", "video/")) or path.suffix.lower() in _CAMERA_SUFFIXES


def _is_history(path: Path) -> bool:
    try:
        return kind_of(path) in ("phh", "ohh")
    except InputError:
        return False


def _walk(folder: Path, on_error: Callable[[OSError], object]) -> Iterator[Path]:
    """The folder's files in order of name, less hidden ones, such as those that a Mac leaves on a memory stick."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def files_in(
    given: Iterable[Path], with_pictures: bool, on_error: Callable[[OSError], object] = repr
) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is to be audited. A file that was named on the command line always is."""
    for path in given:
        if not path.is_dir():
            yield path, True
        for found in _walk(path, on_error) if path.is_dir() else ():
            yield found, found.is_file() and (_is_history(found) or (with_pictures and is_picture(found)))
