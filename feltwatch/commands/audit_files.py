"""Finds the files that `audit` was given, and says which kind each is."""

import mimetypes
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

from feltwatch.text_files import text_of
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.history_files import (
    BEGINNING,
    FORMATS,
    HISTORIES_READ,
    TEXT_SUFFIXES,
    Format,
    format_of,
)

Kind = Format | Literal["case", "pictures"]
WHAT_IS_READ = f"Feltwatch audits photos, videos, saved cases (.zip), and {HISTORIES_READ}"
_CAMERA_SUFFIXES = (".heic", ".heif", ".webp", ".mkv", ".mts", ".m4v")  # which not every system has a media type for


def kind_of(path: Path) -> Kind:
    """A file of no other known kind counts as pictures, and is refused later if it is not."""
    if (suffix := path.suffix.lower()) not in TEXT_SUFFIXES:
        return FORMATS.get(suffix) or ("case" if suffix == ".zip" else "pictures")
    with text_of(path, megabytes=10**6, errors="replace") as chunks:
        return format_of(path.name, next(chunks, "")[:BEGINNING], WHAT_IS_READ)


def is_picture(path: Path) -> bool:
    """Whether its name is that of a photo or a video."""
    media_type = mimetypes.guess_type(path.name)[0] or ""
    return media_type.startswith(("image/", "video/")) or path.suffix.lower() in _CAMERA_SUFFIXES


def _is_history(path: Path) -> bool:
    try:
        return kind_of(path) not in ("case", "pictures")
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
