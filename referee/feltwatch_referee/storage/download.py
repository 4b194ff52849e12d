"""Writes a download: one zip with all that a host would take to another laptop. See docs/storage.md."""

import io
import json
import re
import struct
import tempfile
import time
import zipfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from feltwatch_referee.storage.backups import copy_database
from feltwatch_referee.storage.folder import CLIPS, DECKS, FILE_NAME, REELS, new_private_file
from feltwatch_referee.storage.integrity import connect
from feltwatch_referee.storage.pictures import PictureStore

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

DOWNLOAD_FORMAT = 1
MANIFEST = "feltwatch-download.json"
# The pictures are one member, since a zip's writer and reader hold a record of every member in memory.
PICTURES = "pictures.bin"
PICTURE_HEADER = struct.Struct(">II")  # before each picture: its id and its length
SCRATCH = "moving-"  # begins the name of a folder in which a download is made or unpacked
PIECE = 1 << 20  # bytes that are copied at a time
KEPT_FILE = re.compile(
    rf"{CLIPS}/\d+-\d+\.mp4|{REELS}/\d+-\d+/\d+\.jpg"
    rf"|{DECKS}/[0-9a-f]{{16}}/(deck\.json|detector\.onnx|reader\.onnx|photos/[0-9a-f]{{16}}[^/\\:]*)"
)
# Any other setting stays behind: it lets a device in, or may hold a password, or is about one laptop's camera.
TRAVELLING_SETTINGS = (
    "app_names",
    "art",
    "last_tournament",
    "league_formula",
    "look",
    "model",
    "played",
    "seating",
    "show",
    "stream",
    "tournaments",
)


@dataclass(frozen=True)
class Manifest:
    """When a download was made, and each file's size and CRC-32. Zipping it again would make the zip's own anew."""

    format: int
    made: float
    files: dict[str, tuple[int, int]]


MANIFEST_SHAPE = TypeAdapter(Manifest)


def travels(setting: str, value: str) -> bool:
    """A model does only if it is a taught deck, since a host's own is a file elsewhere on that laptop."""
    kind = setting.partition(":")[0]
    return kind in TRAVELLING_SETTINGS and not (kind == "model" and json.loads(value).get("file"))


class _Outbox(io.RawIOBase):
    """Holds what the zip has written until it is sent. It cannot seek, so `zipfile` never goes back."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: "ReadableBuffer") -> int:
        self._written += data
        return memoryview(data).nbytes

    def take(self, at_least: int = 1) -> Iterator[bytes]:
        if len(self._written) >= at_least:
            taken, self._written = self._written, bytearray()
            yield bytes(taken)


def _pieces(file: io.BufferedReader) -> Iterator[bytes]:
    return iter(lambda: file.read(PIECE), b"")


def _members(folder: Path, copy: Path) -> Generator[tuple[str, Iterable[bytes]]]:
    with copy.open("rb") as file:
        yield FILE_NAME, _pieces(file)
    # A picture at a time from the database in use, so that no read holds up its checkpoints for long.
    with closing(connect(copy, read_only=True)) as copied, closing(connect(folder / FILE_NAME, read_only=True)) as live:
        pictures = PictureStore(copied).found_in(PictureStore(live))
        yield PICTURES, (PICTURE_HEADER.pack(picture, len(jpeg)) + jpeg for picture, jpeg in pictures)
    for pattern in (f"{DECKS}/*/*", f"{DECKS}/*/photos/*", f"{CLIPS}/*", f"{REELS}/*/*"):
        for path in sorted(folder.glob(pattern)):
            if KEPT_FILE.fullmatch(name := path.relative_to(folder).as_posix()):
                with suppress(FileNotFoundError), path.open("rb") as file:  # old video is deleted during play
                    yield name, _pieces(file)


def write_download(folder: Path) -> Generator[bytes]:
    """The zip, piece by piece. The database is copied and checked before the first, which may raise sqlite3.Error."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=folder, ignore_cleanup_errors=True) as scratch:
        made, outbox = time.time(), _Outbox()
        copy_database(folder, copy := new_private_file(Path(scratch) / FILE_NAME), travels)
        with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive, closing(_members(folder, copy)) as members:
            for name, pieces in members:
                archive.compresslevel = 1 if name == FILE_NAME else 0  # the rest would hardly shrink
                with archive.open(name, "w", force_zip64=name in (FILE_NAME, PICTURES)) as member:
                    for piece in pieces:
                        member.write(piece)
                        yield from outbox.take(PIECE)
            files = {member.filename: (member.file_size, member.CRC) for member in archive.infolist()}
            archive.writestr(MANIFEST, MANIFEST_SHAPE.dump_json(Manifest(DOWNLOAD_FORMAT, made, files)))
        yield from outbox.take()
