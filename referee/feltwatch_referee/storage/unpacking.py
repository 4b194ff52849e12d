"""Checks a download, and unpacks it as a data folder of its own. Each refusal is a sentence for the host."""

import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path, PureWindowsPath
from typing import IO

from feltwatch_engine.errors import InputError
from feltwatch_engine.event import KINDS
from feltwatch_referee.storage.download import (
    DOWNLOAD_FORMAT,
    KEPT_FILE,
    MANIFEST,
    MANIFEST_SHAPE,
    PICTURE_HEADER,
    PICTURES,
    PIECE,
    Manifest,
    travels,
)
from feltwatch_referee.storage.folder import FILE_NAME, make_private
from feltwatch_referee.storage.integrity import connect, first_fault, migrate, version_of
from feltwatch_referee.storage.pictures import PictureStore
from feltwatch_referee.storage.schema import FORMAT

LARGEST_DOWNLOAD = 200_000_000_000  # bytes, zipped or unpacked
_LEFT_FREE = 500_000_000  # bytes of the disk, for the backups and the night's own results
_MOST_GROWTH = 50  # times the zip's size; a database alone grows about six times
_ALWAYS_ALLOWED = 50_000_000  # bytes unpacked, since a nearly empty database grows far more
_LARGEST_PART = 50_000_000  # bytes of the manifest or of one picture, which are read whole
_ZIP_START, _SQLITE_START = b"PK\x03\x04", b"SQLite format 3\0"
_AGAIN = "Copy it again, or make a new one on the other laptop."
_FOREIGN = "This is not a Feltwatch download. Choose the zip file that “Download everything” made."
_UNPACKED = "This is only one part of a download. Zip the whole folder that it is in, and choose that zip."
_NEWER = "A newer Feltwatch made this download. Get the newest Feltwatch on this laptop, and then open it."

Members = dict[str, zipfile.ZipInfo]


def _damaged(cause: str) -> InputError:
    return InputError(f"This download is damaged: {cause}. {_AGAIN}")


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{-(-size // 10**6)} MB"


def require_room(folder: Path, size: int) -> None:
    """Refuses to write so many bytes if they are over the limit, or would leave the disk nearly full."""
    if size > LARGEST_DOWNLOAD:
        raise InputError(f"This file holds {_size(size)}, and the limit is {LARGEST_DOWNLOAD // 10**9} GB.")
    if (short := size + _LEFT_FREE - shutil.disk_usage(folder).free) > 0:
        raise InputError(f"This laptop's disk is too full. Free at least {_size(short)}, and try again.")


def require_zip(start: bytes) -> None:
    """Judges a file by its first bytes, so that a film chosen by mistake is not copied first."""
    if start.startswith((_SQLITE_START, b'{"format":')):
        raise InputError(_UNPACKED)
    if not start.startswith(_ZIP_START):
        raise InputError(_FOREIGN)


def _members(archive: zipfile.ZipFile) -> Members:
    """By their names in the download. Zipping it again puts them in a folder, and on Windows may turn the slashes."""
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    for name in members:
        if PureWindowsPath(name).anchor or ".." in name.split("/"):
            raise InputError(f"This zip would write outside Feltwatch's folder ({name[:80]}), so it was not opened.")
    roots = [name.removesuffix(MANIFEST) for name in members if name.rpartition("/")[2] == MANIFEST]
    if len(roots) > 1:
        raise InputError("This zip holds more than one download. Zip only the folder of the one that you want.")
    if not roots:
        if any(re.search(r"(^|/)feltwatch[^/]*\.zip$", name) for name in members):
            raise InputError("This zip has another zip inside it. Unpack it once, and choose the zip that comes out.")
        raise InputError(_FOREIGN)
    return {name.removeprefix(roots[0]): member for name, member in members.items() if name.startswith(roots[0])}


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise InputError("This zip has a password. Unpack it, and zip its folder again without one.")
    # Python unpacks the other methods with no limit on memory, or not at all.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("This was zipped again in a way that Feltwatch cannot read. Choose the original download.")
    return archive.open(member)


def _manifest(archive: zipfile.ZipFile, members: Members) -> Manifest:
    with _open(archive, members[MANIFEST]) as file:
        text = file.read(_LARGEST_PART)
    try:
        if json.loads(text)["format"] > DOWNLOAD_FORMAT:  # first, since the rest may then have another shape
            raise InputError(_NEWER)
        manifest = MANIFEST_SHAPE.validate_json(text)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _damaged("its list of files cannot be read") from None
    for name in dict.fromkeys([FILE_NAME, PICTURES, *manifest.files]):
        if not (name in (FILE_NAME, PICTURES) or KEPT_FILE.fullmatch(name)):
            raise _damaged(f"{name[:80]} does not belong in it")
        if name not in members:
            raise _damaged(f"{name} is missing")
        if (members[name].file_size, members[name].CRC) != manifest.files.get(name):
            raise _damaged(f"{name} has been changed")
    return manifest


def _schema(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"))


def _check_database(connection: sqlite3.Connection) -> None:
    """Also brings it up to date, and takes out any setting that no download should have."""
    if (version := version_of(connection)) > FORMAT:
        raise InputError(_NEWER)
    with closing(connect(":memory:")) as model:
        migrate(model, version)
        if version <= 0 or _schema(connection) != _schema(model):
            raise _damaged("its database is not Feltwatch's")
    if fault := first_fault(connection):
        raise _damaged(fault)
    migrate(connection)
    if any(kind not in KINDS for (kind,) in connection.execute("SELECT DISTINCT kind FROM events").fetchall()):
        raise InputError(_NEWER)
    connection.create_function("travels", 2, travels)
    connection.execute("DELETE FROM settings WHERE NOT travels(name, value)")


def _fill_pictures(connection: sqlite3.Connection, packed: IO[bytes], advance: Callable[[int], None]) -> None:
    pictures = PictureStore(connection)
    while header := packed.read(PICTURE_HEADER.size):
        picture, length = PICTURE_HEADER.unpack(header.ljust(PICTURE_HEADER.size))
        if length > _LARGEST_PART or not pictures.fill(picture, packed.read(length)):
            raise _damaged("a picture has been changed")
        advance(len(header) + length)


def _unpack(archive: zipfile.ZipFile, zipped: int, target: Path, report: Callable[[float], None]) -> float:
    manifest = _manifest(archive, members := _members(archive))
    done, total = 0, sum(size for size, _ in manifest.files.values())
    # `zipfile` gives no more of a member than its stated size, so this sum is all that can be written.
    if total > max(_ALWAYS_ALLOWED, _MOST_GROWTH * zipped):
        raise InputError(f"This small zip would unpack to {_size(total)}. No real download does, so it was not opened.")
    require_room(target.parent, total)

    def advance(size: int) -> None:
        nonlocal done
        report((done := done + size) / total)

    for name in manifest.files.keys() - {PICTURES}:
        (path := target / name).parent.mkdir(parents=True, exist_ok=True)
        with _open(archive, members[name]) as packed, path.open("wb") as unpacked:
            while piece := packed.read(PIECE):
                advance(unpacked.write(piece))
    make_private(target / FILE_NAME)
    with closing(connect(target / FILE_NAME)) as connection, connection, _open(archive, members[PICTURES]) as packed:
        _check_database(connection)
        _fill_pictures(connection, packed, advance)
    return manifest.made


def unpack(file: Path, target: Path, report: Callable[[float], None]) -> float:
    """Makes the folder `target`, reporting the share that is done. Returns when the download was made."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(f"This zip is cut short, as when a download or a copy is interrupted. {_AGAIN}") from None
    try:
        with archive:
            return _unpack(archive, file.stat().st_size, target, report)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError):
        raise _damaged("a part of it cannot be unpacked") from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        raise _damaged(f"its database cannot be read ({error})") from None
