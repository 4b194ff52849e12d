"""Rebuilds a damaged database: every row of it that is intact, with a backup's rows to fill the holes."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from feltwatch_engine.errors import InputError
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import MoneyChanged, MoneyEntered, undone_requests
from feltwatch_referee.storage.integrity import migrate, version_of, why_undecodable
from feltwatch_referee.storage.pictures import PictureStore
from feltwatch_referee.storage.schema import CHECKED, FORMAT, checksum
from feltwatch_referee.storage.store import IS_PAST, HandRow, Store
from feltwatch_referee.storage.verify import check_booking

_TABLES = ("players", "sessions", "hands", "events", "bookings", "ledger", "pictures", "settings")
_GIVE_UP_AFTER = 5000  # rows in a row that cannot be reached: far more than a few bad pages hold


def _reachable_rows(source: sqlite3.Connection, table: str, condition: str) -> Iterator[tuple[object, ...]]:
    """The rows that meet the condition, going on past any page or row that cannot be read."""
    query = f"SELECT rowid, {condition}, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    after = failures = 0
    while failures < _GIVE_UP_AFTER:
        try:
            row = source.execute(query, (after,)).fetchone()
        except sqlite3.Error:
            after, failures = after + 1, failures + 1
            continue
        if row is None or row[0] <= after:
            return
        after, failures = row[0], 0
        if row[1]:
            yield row[2:]


def copy_what_is_intact(source: sqlite3.Connection | None, target: sqlite3.Connection) -> None:
    """Fills an empty database, which ends in the newest format. The bytes of pictures are left out."""
    version = 0
    if source:
        with suppress(sqlite3.Error):
            source.execute("PRAGMA writable_schema = ON")  # reads what is left of a file that was cut short
            version = version_of(source)
    if source and 0 < version <= FORMAT:
        migrate(target, version)
        source.create_function("decodes", 2, lambda kind, body: not why_undecodable(kind, body))
        conditions = {"events": "decodes(kind, body)", "bookings": "decodes('', record)"}
        if version in CHECKED:
            conditions = {table: f"checksum IS {checksum(table, version)}" for table in CHECKED[version]}
        for table in _TABLES:
            for row in _reachable_rows(source, table, conditions.get(table, "TRUE")):
                with suppress(sqlite3.Error):
                    target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        target.commit()
    migrate(target)


def _drop_later(target: sqlite3.Connection, hand: int, after: int) -> None:
    later = "hand = ? AND seq > ?"
    target.execute(f"DELETE FROM ledger WHERE booking IN (SELECT id FROM bookings WHERE {later})", (hand, after))
    for table in ("bookings", "pictures", "events"):
        target.execute(f"DELETE FROM {table} WHERE {later}", (hand, after))


def _agrees_with_its_booking(store: Store, row: HandRow) -> bool:
    try:
        return not any(check_booking(store, row))
    except InputError:
        return False


def _drop_broken_hands(target: sqlite3.Connection, backed_up: int, first_gap: int) -> None:
    """A booked hand is whole if it replays to its booking. One still in play is kept up to the first lost event."""
    store = Store(target)
    changed = """SELECT hand FROM events WHERE seq > ? AND hand NOT NULL UNION SELECT id FROM hands h
                 WHERE NOT EXISTS (SELECT 1 FROM backup.hands b WHERE b.id = h.id AND b.booking IS h.booking)"""
    for (hand,) in target.execute(changed, (backed_up,)).fetchall():
        found = target.execute("SELECT booking FROM hands WHERE id = ?", (hand,)).fetchone()
        if found and found[0] is None:
            opened = target.execute("SELECT min(seq) FROM events WHERE hand = ?", (hand,)).fetchone()[0] or 0
            _drop_later(target, hand, _first_gap(target, max(opened, first_gap - 1)))
        if not (found and _agrees_with_its_booking(store, store.hand(hand))):
            _drop_later(target, hand, backed_up)
            target.execute("DELETE FROM hands WHERE id = ?", (hand,))
            target.execute("INSERT OR IGNORE INTO hands SELECT * FROM backup.hands WHERE id = ?", (hand,))


def _first_gap(target: sqlite3.Connection, after: int) -> int:
    """The first event number after this one that is missing. With no gap, it is one past the end."""
    query = """SELECT min(seq) + 1 FROM (SELECT ? AS seq UNION SELECT seq FROM events WHERE seq > ?) e
               WHERE NOT EXISTS (SELECT 1 FROM events WHERE seq = e.seq + 1)"""
    return int(target.execute(query, (after, after)).fetchone()[0])


def _drop_unsafe_table_events(target: sqlite3.Connection, first_gap: int) -> None:
    """A correction finds its entry by counting, so it is unsafe if an entry before that one may have been lost."""
    sessions, certain = defaultdict[int, Session](Session), Counter[int]()
    store = Store(target)
    logs = {row.id: store.session_entries(row.id) for row in store.sessions()}
    undone = undone_requests(entry for log in logs.values() for entry in log)
    for session, entry in ((session, entry) for session, log in logs.items() for entry in log):
        event, seq = entry.event, entry.seq
        with suppress(InputError):
            if not isinstance(event, MoneyChanged) or event.entry < certain[session]:
                apply = event.apply_undone if entry.request in undone else event.apply
                sessions[session] = apply(sessions[session])
                certain[session] += isinstance(event, MoneyEntered) and seq < first_gap
                continue
        target.execute("DELETE FROM events WHERE seq = ?", (seq,))


def _replace_lost_rows(target: sqlite3.Connection) -> None:
    """Makes up a session's or a player's row if it was lost, so that their hands and money can be kept."""
    target.execute(
        """INSERT INTO sessions (id, started) SELECT session, min(wall_time) FROM events
           WHERE session NOT IN (SELECT id FROM sessions) GROUP BY session"""
    )
    still_open = f"SELECT max(id) FROM sessions WHERE closed IS NULL AND NOT {IS_PAST}"
    target.execute(f"UPDATE sessions SET closed = started WHERE closed IS NULL AND id IS NOT ({still_open})")
    target.execute(
        """INSERT OR IGNORE INTO players (id, name) SELECT value, 'Player ' || value
           FROM events, json_tree(body)
           WHERE (key IN ('player', 'payee', 'into', 'occupant') OR path = '$.among') AND value > 0"""
    )


def _close_gaps(target: sqlite3.Connection, table: str, key: str, users: Sequence[tuple[str, str]]) -> None:
    """Numbers a table's rows from 1 again, since a gap is how later damage is noticed."""
    numbers = [old for (old,) in target.execute(f"SELECT {key} FROM {table} ORDER BY {key}")]
    target.execute("CREATE TEMP TABLE moves (was INTEGER PRIMARY KEY, now INTEGER)")
    target.executemany("INSERT INTO moves VALUES (?, ?)", [(old, n) for n, old in enumerate(numbers, 1) if old != n])
    for name, column in ((table, key), *users):
        moved = f"{column} IN (SELECT was FROM moves)"
        target.execute(f"UPDATE {name} SET {column} = -(SELECT now FROM moves WHERE was = {column}) WHERE {moved}")
        target.execute(f"UPDATE {name} SET {column} = -{column} WHERE {column} < 0")
    target.execute("DROP TABLE moves")


def shares_history(target: sqlite3.Connection) -> bool:
    """Whether the backup is of this database. One from before a roll-back has other events under the same numbers."""
    clash = "SELECT 1 FROM events e JOIN backup.events b USING (seq) WHERE e.wall_time != b.wall_time"
    return target.execute(clash).fetchone() is None


def merge(target: sqlite3.Connection, copies: Sequence[sqlite3.Connection]) -> None:
    """Fills the target's holes from the database attached to it as `backup`, and drops what is then not whole.

    Pictures come from whichever of the `copies` has them.
    """
    backed_up = target.execute("SELECT coalesce(max(seq), 0) FROM backup.events").fetchone()[0]
    # What the backup holds of the rows that never change is the surer copy.
    target.execute("DELETE FROM ledger WHERE booking IN (SELECT id FROM backup.bookings)")
    for table in (*_TABLES, "requests"):
        clash = "REPLACE" if table in ("events", "bookings") else "IGNORE"
        target.execute(f"INSERT OR {clash} INTO main.{table} SELECT * FROM backup.{table}")
    first_gap = _first_gap(target, backed_up)
    _replace_lost_rows(target)
    _drop_unsafe_table_events(target, first_gap)
    _drop_broken_hands(target, backed_up, first_gap)
    orphans = "hand NOT IN (SELECT id FROM hands) OR seq NOT IN (SELECT seq FROM events)"
    target.execute(f"UPDATE hands SET booking = NULL WHERE booking IN (SELECT id FROM bookings WHERE {orphans})")
    for table in ("bookings", "pictures"):
        target.execute(f"DELETE FROM {table} WHERE {orphans}")
    target.execute("DELETE FROM ledger WHERE booking NOT IN (SELECT id FROM bookings)")
    target.execute("DELETE FROM picture_data WHERE picture NOT IN (SELECT id FROM pictures)")
    target.execute("UPDATE pictures SET pruned = id NOT IN (SELECT picture FROM picture_data)")
    for copy in copies:
        PictureStore(target).take_back(PictureStore(copy))
    target.execute(
        """UPDATE settings SET value = json_set(
               value, '$.since', (SELECT count(*) FROM events WHERE seq <= json_extract(value, '$.since'))
           ) WHERE name GLOB 'source:*' AND value != 'null'"""
    )
    _close_gaps(target, "events", "seq", [("bookings", "seq"), ("pictures", "seq")])
    _close_gaps(target, "pictures", "id", [("picture_data", "picture")])
