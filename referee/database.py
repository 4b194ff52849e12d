"""Opens the SQLite file and brings its schema up to date. See docs/storage.md."""

import sqlite3
from pathlib import Path

from engine.errors import InputError

FILE_NAME = "feltwatch.sqlite3"

# Migration N takes user_version from N - 1 to N. Never edit a released one.
MIGRATIONS = (
    """
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE sessions (id INTEGER PRIMARY KEY, started REAL NOT NULL, closed REAL);
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, number INTEGER NOT NULL,
        opened REAL NOT NULL, booking INTEGER REFERENCES bookings, UNIQUE (session, number)
    );
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, hand INTEGER REFERENCES hands,
        kind TEXT NOT NULL, body TEXT NOT NULL, author TEXT NOT NULL,
        wall_time REAL NOT NULL, frame_time REAL, request TEXT NOT NULL
    );
    CREATE INDEX events_by_hand ON events (hand, session);
    CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE bookings (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        status TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE TABLE ledger (
        booking INTEGER NOT NULL REFERENCES bookings, player INTEGER NOT NULL REFERENCES players,
        unit TEXT NOT NULL, amount TEXT NOT NULL
    );
    CREATE INDEX ledger_by_booking ON ledger (booking);
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        slot INTEGER, caption TEXT NOT NULL, sha256 TEXT NOT NULL, jpeg BLOB NOT NULL
    );
    CREATE INDEX pictures_by_hand ON pictures (hand);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
)


def _migrate(connection: sqlite3.Connection, path: Path | str) -> None:
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise InputError(f"{path} was written by a newer Feltwatch: upgrade to open it")
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")


def connect(folder: Path | None) -> sqlite3.Connection:
    """With no folder, the database is in memory. The caller serialises use of the connection."""
    path = folder / FILE_NAME if folder else ":memory:"
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, check_same_thread=False, timeout=1)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"cannot keep data in {folder}: {getattr(error, 'strerror', None) or error}") from None
    try:
        # Two referees on one folder would each book every hand.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        _migrate(connection, path)
        connection.executescript("BEGIN EXCLUSIVE; COMMIT")
    except InputError:
        connection.close()
        raise
    except sqlite3.Error as error:
        connection.close()
        busy = error.sqlite_errorname == "SQLITE_BUSY"
        cause = "another Feltwatch is using it" if busy else f"{error}; it has been left as it is"
        raise InputError(f"cannot open {path}: {cause}") from None
    connection.row_factory = sqlite3.Row
    return connection
