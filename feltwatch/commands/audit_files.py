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
_CAMERAS_OWN = (".heic", ".heif", ".webp", ".mkv", ".mts", ".m4v")  # which not every system has a media type for
_OTHERS_OWN = {"PokerStars ": "PokerStars' own text", "entry,at,order": "a Poker Now log"}  # by how each begins


def _opening(path: Path) -> str:
    with text_of(path, megabytes=10**6, errors="replace") as pieces:
        return next(pieces, "")[:1000]


def kind_of(path: Path) -> Kind:
    """Any file that is not known to be something else is left for the picture readers to refuse."""
    if (suffix := path.suffix.lower()) not in _TEXT:
        return _KINDS.get(suffix, "pictures")
    if HAND_KEY.search(opening := _opening(path)):
        return "ohh"
    what = next((f"{name}, " for start, name in _OTHERS_OWN.items() if opening.lstrip().startswith(start)), "")
    raise InputError(f"{path}: {what}not a PHH or OHH hand history, a photo or a video. {WHAT_IS_READ}")


def is_picture(path: Path) -> bool:
    """By its name: a photo or a video."""
    media_type = mimetypes.guess_type(path.name)[0] or ""
    return media_type.startswith(("image/", "video/")) or path.suffix.lower() in _CAMERAS_OWN


def _is_history(path: Path) -> bool:
    try:
        return kind_of(path) in ("phh", "ohh")
    except InputError:
        return False


def _walk(folder: Path, on_error: Callable[[OSError], object]) -> Iterator[Path]:
    """In order of name. Hidden files, such as those that a Mac leaves on a memory stick, are not the user's."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def files_in(
    given: Iterable[Path], with_pictures: bool, on_error: Callable[[OSError], object] = repr
) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is to be audited. One that is named always is."""
    for path in given:
        if not path.is_dir():
            yield path, True
        for found in _walk(path, on_error) if path.is_dir() else ():
            yield found, found.is_file() and (_is_history(found) or (with_pictures and is_picture(found)))
