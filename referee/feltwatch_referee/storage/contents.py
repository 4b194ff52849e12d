"""Counts what a data folder holds, so that a host can tell one from another."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from feltwatch_referee.storage.folder import CLIPS, DECKS, FILE_NAME, REELS
from feltwatch_referee.storage.integrity import connect
from feltwatch_vision.detection.decks import Decks


@dataclass(frozen=True)
class Contents:
    """The days are in ISO form, and `size` is in bytes, without backups. It `is_empty` until a host has used it."""

    nights: int
    first_day: str | None
    last_day: str | None
    hands: int
    pictures: int
    videos: int
    decks: list[str]
    size: int
    is_empty: bool


def _size(folder: Path) -> int:
    size = (folder / FILE_NAME).stat().st_size
    for name in (DECKS, CLIPS, REELS):
        with suppress(FileNotFoundError):  # old video is deleted during play
            size += sum(path.stat().st_size for path in (folder / name).rglob("*.*"))
    return size


def contents_of(folder: Path) -> Contents:
    """It may be in use. Raises sqlite3.Error if its database cannot be read."""
    query = """SELECT count(*), min(day), max(day),
                      (SELECT count(*) FROM hands WHERE number > 0 AND booking NOT NULL),
                      (SELECT count(*) FROM pictures WHERE NOT pruned AND kind != 'sightings'),
                      EXISTS (SELECT 1 FROM events) OR EXISTS (SELECT 1 FROM settings WHERE name IN ('show', 'look'))
               FROM sessions WHERE day NOT NULL"""
    with closing(connect(folder / FILE_NAME, read_only=True)) as connection:
        nights, first, last, hands, pictures, is_used = connection.execute(query).fetchone()
    videos, decks = len(list(folder.glob(f"{CLIPS}/*.mp4"))), Decks(folder).names()
    return Contents(nights, first, last, hands, pictures, videos, decks, _size(folder), not (is_used or decks))
