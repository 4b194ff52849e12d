"""Every query on the database."""

import hashlib
import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from sqlite3 import Row
from typing import Any

from engine.errors import InputError
from engine.events import Author, Entry
from engine.session import SessionEvent
from referee import codec, database

Json = dict[str, Any]


@dataclass(frozen=True)
class Origin:
    """Who caused some events, and when in the film."""

    author: Author
    request: str
    frame_time: float | None = None


@dataclass(frozen=True)
class HandRow:
    id: int
    session: int
    number: int
    opened: float


@dataclass(frozen=True)
class LedgerRow:
    hand: int
    number: int
    opened: float
    player: int
    unit: str
    amount: Fraction


@dataclass(frozen=True)
class Booking:
    """`lines` is by player and unit."""

    hand: int
    number: int
    time: float
    lines: dict[tuple[int, str], Fraction]


class Store:
    """Not safe to share between threads without the referee's lock."""

    def __init__(self, folder: Path | None) -> None:
        self._db = database.connect(folder)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            yield

    def _insert(self, table: str, **values: object) -> int:
        statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self._db.execute(statement, tuple(values.values())).lastrowid or 0

    def _rows(self, query: str, *values: object) -> list[Row]:
        return self._db.execute(query, values).fetchall()

    def claim_request(self, request: str) -> bool:
        """False if this request has been carried out before."""
        return self._db.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request,)).rowcount == 1

    def setting(self, name: str) -> Any:
        return next((json.loads(row[0]) for row in self._rows("SELECT value FROM settings WHERE name = ?", name)), None)

    def set_setting(self, name: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def players(self) -> dict[int, str]:
        return {row[0]: row[1] for row in self._rows("SELECT id, name FROM players")}

    def add_player(self, name: str) -> int:
        return self._insert("players", name=name)

    def rename_player(self, player: int, name: str) -> None:
        self._db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))

    def sessions(self) -> list[Json]:
        return [dict(row) for row in self._rows("SELECT id, started, closed FROM sessions ORDER BY id DESC")]

    def start_session(self) -> int:
        self._db.execute("UPDATE sessions SET closed = ? WHERE closed IS NULL", (time.time(),))
        return self._insert("sessions", started=time.time())

    def append(self, session: int, hand: int | None, event: codec.Event, origin: Origin) -> int:
        kind, body = codec.encode(event)
        return self._insert(
            "events", session=session, hand=hand, kind=kind, body=body, author=origin.author,
            wall_time=time.time(), frame_time=origin.frame_time, request=origin.request,
        )  # fmt: skip

    def session_events(self, session: int) -> list[SessionEvent]:
        rows = self._rows("SELECT kind, body FROM events WHERE hand IS NULL AND session = ? ORDER BY seq", session)
        return [codec.decode(*row) for row in rows]

    def entries(self, hand: int) -> list[Entry]:
        rows = self._rows("SELECT kind, body, author, request FROM events WHERE hand = ? ORDER BY seq", hand)
        return [Entry(codec.decode(kind, body), author, request) for kind, body, author, request in rows]

    def last_seq(self) -> int:
        return int(self._rows("SELECT coalesce(max(seq), 0) FROM events")[0][0])

    def last_frame_time(self, after_seq: int) -> float:
        query = "SELECT frame_time FROM events WHERE seq > ? AND frame_time IS NOT NULL ORDER BY seq DESC LIMIT 1"
        return next((float(row[0]) for row in self._rows(query, after_seq)), 0.0)

    def add_hand(self, session: int) -> HandRow:
        last = self.last_hand(session)
        return self.hand(
            self._insert("hands", session=session, number=last.number + 1 if last else 1, opened=time.time())
        )

    def hand(self, hand: int) -> HandRow:
        for row in self._rows("SELECT id, session, number, opened FROM hands WHERE id = ?", hand):
            return HandRow(*row)
        raise InputError(f"there is no hand with id {hand}")

    def last_hand(self, session: int) -> HandRow | None:
        query = "SELECT id, session, number, opened FROM hands WHERE session = ? ORDER BY number DESC LIMIT 1"
        return next((HandRow(*row) for row in self._rows(query, session)), None)

    def book(self, hand: int, seq: int, record: Json, lines: Iterable[tuple[int, str, Fraction]]) -> None:
        """Replaces the hand's booking. The earlier ones stay, as the trace of an amendment."""
        booking = self._insert("bookings", hand=hand, seq=seq, status=record["status"], record=json.dumps(record))
        for player, unit, amount in lines:
            self._insert("ledger", booking=booking, player=player, unit=unit, amount=str(amount))
        self._db.execute("UPDATE hands SET booking = ? WHERE id = ?", (booking, hand))

    def unbook(self, hand: int) -> None:
        self._db.execute("UPDATE hands SET booking = NULL WHERE id = ?", (hand,))

    def records(self, session: int, status: str | None = None) -> list[Json]:
        query = """SELECT h.id, h.number, h.opened, b.record FROM hands h JOIN bookings b ON b.id = h.booking
                   WHERE h.session = ? AND b.status = coalesce(?, b.status) ORDER BY h.number"""
        return [
            {"id": hand, "number": number, "time": opened, **json.loads(record)}
            for hand, number, opened, record in self._rows(query, session, status)
        ]

    def ledger(self, session: int) -> list[LedgerRow]:
        query = """SELECT h.id, h.number, h.opened, l.player, l.unit, l.amount FROM hands h
                   JOIN ledger l ON l.booking = h.booking WHERE h.session = ? ORDER BY h.number"""
        return [
            LedgerRow(hand, number, opened, player, unit, Fraction(amount))
            for hand, number, opened, player, unit, amount in self._rows(query, session)
        ]

    def bookings(self, session: int) -> list[Booking]:
        """Every booking there has been, by hand and then by age."""
        query = """SELECT b.id, h.id, h.number, e.wall_time, l.player, l.unit, l.amount FROM bookings b
                   JOIN hands h ON h.id = b.hand JOIN events e ON e.seq = b.seq LEFT JOIN ledger l ON l.booking = b.id
                   WHERE h.session = ? ORDER BY h.number, b.id"""
        found: dict[int, Booking] = {}
        for booking, hand, number, when, player, unit, amount in self._rows(query, session):
            lines = found.setdefault(booking, Booking(hand, number, when, {})).lines
            if unit:
                lines[player, unit] = Fraction(amount)
        return list(found.values())

    def add_picture(self, hand: int, seq: int, caption: str, jpeg: bytes, slot: int | None = None) -> None:
        digest = hashlib.sha256(jpeg).hexdigest()
        self._insert("pictures", hand=hand, seq=seq, slot=slot, caption=caption, sha256=digest, jpeg=jpeg)

    def pictures(self, hand: int) -> list[Json]:
        return [
            dict(row) for row in self._rows("SELECT id, slot, caption FROM pictures WHERE hand = ? ORDER BY id", hand)
        ]

    def picture(self, picture: int) -> bytes | None:
        return next((bytes(row[0]) for row in self._rows("SELECT jpeg FROM pictures WHERE id = ?", picture)), None)
