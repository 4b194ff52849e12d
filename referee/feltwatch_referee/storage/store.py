"""Every query on the database."""

import json
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import date
from fractions import Fraction
from sqlite3 import Connection, Row
from typing import Any, cast

from feltwatch_engine.errors import InputError
from feltwatch_engine.event import Event
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.people import Named, Occupant
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_engine.session_events import PeopleEvent, SessionEntry
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.codec import Damaged
from feltwatch_referee.storage.folder import command_for
from feltwatch_referee.storage.integrity import altered_rows, last_seq
from feltwatch_referee.storage.lines import Tally
from feltwatch_referee.storage.pictures import PictureStore
from feltwatch_referee.storage.records import SUMMARY_VERSION, FinishedHand, HandRecord, SessionRow, Summary
from feltwatch_referee.storage.schema import checksum


@dataclass(frozen=True)
class Origin:
    """Who caused some events, and when in the film."""

    author: Author
    request: str
    frame_time: float | None = None
    device: str | None = None  # the address of a paired device; None for the host's machine
    page: str | None = None  # the id that an open page gave itself

    @staticmethod
    def fresh(author: Author, frame_time: float | None = None) -> "Origin":
        """An origin with a request id of its own, for a change that no page asked for."""
        return Origin(author, uuid.uuid4().hex, frame_time)


@dataclass(frozen=True)
class Logged:
    """An entry with its place in the store, its times and the device that sent it."""

    entry: Entry
    seq: int
    wall_time: float
    frame_time: float | None
    device: str | None


@dataclass(frozen=True)
class Search:
    """Which booked hands to list, newest or biggest first. With no `session`, they are every session's."""

    session: int | None
    player: int | None = None
    game: str | None = None
    flagged: bool = False
    corrected: bool = False
    by_pot: bool = False
    skip: int = 0  # hands on earlier pages


@dataclass(frozen=True)
class HandRow:
    """A hand's identity.

    `number` counts within its session, and is below zero if the hand was discarded. `opened` is in Unix seconds.
    """

    id: int
    session: int
    number: int
    opened: float
    table: int


_HAND_ROW = "h.id, h.session, h.number, h.opened, h.table_number"
# The SQL for whether a row of `sessions` is a past night's. Its first event says so.
IS_PAST = """(SELECT kind FROM events WHERE hand IS NULL AND session = sessions.id ORDER BY seq LIMIT 1)
             IS 'past-night-entered/1'"""


@dataclass(frozen=True)
class LedgerRow:
    """What one hand gave one player, in one unit."""

    hand: int
    number: int
    opened: float
    player: int
    unit: str
    amount: Fraction


@dataclass(frozen=True)
class Booking:
    """One result that a hand was booked with. `lines` is by player and unit."""

    hand: int
    number: int
    time: float
    needs_review: bool
    lines: dict[tuple[int, str], Fraction]


@dataclass(frozen=True)
class PastChange:
    """One request that entered some past `nights`, of which the first is on that `day`, or that removed one.

    An import has the names of its `sources`. `time` is in Unix seconds, and a removal has no `day`.
    """

    request: str
    time: float
    nights: int
    day: str | None
    sources: list[str]


def _intact(table: str, row: str) -> str:
    """The SQL for whether a row of the table, which a query calls `row`, matches its checksum."""
    return f"(SELECT checksum IS {checksum(table)} FROM {table} WHERE rowid = {row}.rowid)"


class Store:
    """The queries on one connection.

    Not safe to share between threads without the venue's lock. Events, results and money raise Damaged if they fail
    their checksums, unless it is `trusting`.
    """

    def __init__(self, connection: Connection, trusting: bool = False) -> None:
        self._trusting = trusting
        self.use(connection)

    def use(self, connection: Connection) -> None:
        connection.row_factory = Row
        self._db, self.pictures = connection, PictureStore(connection)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            yield

    def _insert(self, table: str, **values: object) -> int:
        statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self._db.execute(statement, tuple(values.values())).lastrowid or 0

    def _rows(self, query: str, *values: object) -> list[Row]:
        return self._db.execute(query, values).fetchall()

    def _checked_rows(self, table: str, query: str, *values: object) -> list[tuple[Any, ...]]:
        """The rows of a query whose last column is `_intact(table)`, without that column."""
        rows = self._rows(query, *values)
        if not self._trusting and not all(row[-1] for row in rows):
            raise Damaged(f"a row of {table} does not match its checksum: stop, and run {command_for('restore')}")
        return [row[:-1] for row in rows]

    def claim_request(self, request: str) -> bool:
        """Notes a request's id. False if it has been carried out before."""
        return self._db.execute("INSERT OR IGNORE INTO requests VALUES (?)", (request,)).rowcount == 1

    def setting(self, name: str) -> str | None:
        return next((row[0] for row in self._rows("SELECT value FROM settings WHERE name = ?", name)), None)

    def set_setting(self, name: str, value: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", (name, value))

    def delete_settings(self, *patterns: str) -> None:
        self._db.executemany("DELETE FROM settings WHERE name GLOB ?", [(pattern,) for pattern in patterns])

    def players(self) -> dict[int, Named | Occupant]:
        rows = self._rows("SELECT id, name, unnamed FROM players")
        return {player: Occupant(name) if unnamed else Named(name) for player, name, unnamed in rows}

    def add_player(self, record: Named | Occupant) -> int:
        return self._insert("players", name=astuple(record)[0], unnamed=isinstance(record, Occupant))

    def rename_player(self, player: int, name: str) -> None:
        self._db.execute("UPDATE players SET name = ?, unnamed = 0 WHERE id = ?", (name, player))

    def sessions(self) -> list[SessionRow]:
        """The open one, then the rest, newest first. One closed with no buy-in and no hand has its closing's day."""
        query = f"""SELECT id, coalesce(day, date(closed, 'unixepoch', 'localtime')), closed, simulated, {IS_PAST}
                    FROM sessions ORDER BY closed NOT NULL, id DESC"""
        return [
            SessionRow(id, day, closed, bool(demo), bool(past)) for id, day, closed, demo, past in self._rows(query)
        ]

    def set_day(self, session: int, day: date | None, is_chosen: bool) -> None:
        """A day that the host has chosen gives way only to another such."""
        statement = "UPDATE sessions SET day = ?, day_is_chosen = ? WHERE id = ? AND day_is_chosen <= ?"
        self._db.execute(statement, (day and day.isoformat(), is_chosen, session, is_chosen))

    def start_session(self, simulated: bool) -> int:
        self._db.execute("UPDATE sessions SET closed = ? WHERE closed IS NULL", (time.time(),))
        return self._insert("sessions", started=time.time(), simulated=simulated)

    def add_closed_session(self, simulated: bool) -> int:
        return self._insert("sessions", started=time.time(), closed=time.time(), simulated=simulated)

    def append(self, session: int, hand: int | None, event: Event, origin: Origin) -> int:
        kind, body = codec.encode(event)
        return self._insert(
            "events", session=session, hand=hand, kind=kind, body=body, author=origin.author,
            wall_time=time.time(), frame_time=origin.frame_time, request=origin.request, device=origin.device,
            page=origin.page,
        )  # fmt: skip

    def session_entries(self, session: int, after_seq: int = 0) -> list[SessionEntry]:
        query = f"""SELECT kind, body, author, request, seq, {_intact("events", "e")} FROM events e
                    WHERE hand IS NULL AND session = ? AND seq > ? ORDER BY seq"""
        rows = self._checked_rows("events", query, session, after_seq)
        return [SessionEntry(codec.decode(kind, body), *rest) for kind, body, *rest in rows]

    def past_sessions_of(self, request: str) -> list[int]:
        """Those in which one request entered a past night, even if that has been undone."""
        query = (
            "SELECT DISTINCT session FROM events WHERE hand IS NULL AND kind = 'past-night-entered/1' AND request = ?"
        )
        return [session for (session,) in self._rows(query, request)]

    def past_changes(self) -> list[PastChange]:
        """Those that have not been undone, newest first."""
        query = """SELECT request, min(wall_time), count(*), min(json_extract(body, '$.night.day')),
                          json_group_array(DISTINCT json_extract(body, '$.night.source'))
                   FROM events WHERE hand IS NULL AND kind = 'past-night-entered/1' AND request NOT IN (
                       SELECT json_extract(body, '$.request') FROM events WHERE hand IS NULL AND kind = 'table-undone/1'
                   ) GROUP BY request ORDER BY min(seq) DESC"""
        return [
            PastChange(request, when, nights, day, list(filter(None, json.loads(sources))))
            for request, when, nights, day, sources in self._rows(query)
        ]

    def money_seqs(self, session: int) -> list[int]:
        query = "SELECT seq FROM events WHERE hand IS NULL AND session = ? AND kind LIKE 'money-entered/%' ORDER BY seq"
        return [seq for (seq,) in self._rows(query, session)]

    def hands_with_added_bets(self, session: int) -> list[int]:
        """Those that have ever had any."""
        query = """SELECT id FROM hands h WHERE session = ?
                   AND EXISTS (SELECT 1 FROM events WHERE hand = h.id AND kind = 'bets-added/1')"""
        return [hand for (hand,) in self._rows(query, session)]

    def amendment_seq(self, session: int, hand: int) -> int:
        """Where in the log an amendment last changed that hand's chips."""
        query = """SELECT max(seq) FROM events WHERE hand IS NULL AND session = ? AND kind = 'chips-amended/1'
                   AND json_extract(body, '$.chips.hand') = ?"""
        return int(self._rows(query, session, hand)[0][0])

    def people_changes(self) -> list[tuple[float, PeopleEvent]]:
        query = f"""SELECT wall_time, kind, body, {_intact("events", "e")} FROM events e
                    WHERE hand IS NULL AND kind IN ('player-renamed/1', 'player-merged/1', 'occupant-named/1')
                    ORDER BY seq"""
        return [(when, codec.decode(kind, body)) for when, kind, body in self._checked_rows("events", query)]

    def entries(self, hand: int) -> list[Entry]:
        query = f"""SELECT kind, body, author, request, {_intact("events", "e")} FROM events e
                    WHERE hand = ? ORDER BY seq"""
        rows = self._checked_rows("events", query, hand)
        return [Entry(codec.decode(kind, body), author, request) for kind, body, author, request in rows]

    def log(self, hand: int, entries: Sequence[Entry]) -> list[Logged]:
        rows = self._rows("SELECT seq, wall_time, frame_time, device FROM events WHERE hand = ? ORDER BY seq", hand)
        return [Logged(entry, *row) for entry, row in zip(entries, rows, strict=True)]

    def dealt_elsewhere(self, after_seq: int, page: str, table: int, on_a_hand: bool) -> bool:
        """Whether another dealer's screen has changed a hand at that table, or else its set-up or the bank."""
        query = """SELECT 1 FROM events LEFT JOIN hands h ON h.id = hand
                   WHERE seq > ? AND (author = 'dealer' OR page NOT NULL) AND page IS NOT ? AND (hand NOT NULL) = ?
                   AND coalesce(table_number, json_extract(body, '$.table'), ?) = ? LIMIT 1"""
        return bool(self._rows(query, after_seq, page, on_a_hand, table, table))

    def last_seq(self) -> int:
        return last_seq(self._db)

    def hands_changed(self, after_seq: int) -> set[int]:
        return {hand for (hand,) in self._rows("SELECT hand FROM events WHERE seq > ?", after_seq) if hand}

    def last_seq_of(self, hand: int, requests: Sequence[str]) -> int:
        query = "SELECT max(seq) FROM events WHERE hand = ? AND request IN (SELECT value FROM json_each(?))"
        return int(self._rows(query, hand, json.dumps(requests))[0][0])

    def last_frame_time(self, table: int, after_seq: int) -> float:
        query = """SELECT frame_time FROM events CROSS JOIN hands h ON h.id = hand
                   WHERE seq > ? AND frame_time NOT NULL AND table_number = ? ORDER BY seq DESC LIMIT 1"""
        return next((float(row[0]) for row in self._rows(query, after_seq, table)), 0.0)

    def add_hand(self, session: int, table: int, number: int) -> HandRow:
        return self.hand(self._insert("hands", session=session, number=number, opened=time.time(), table_number=table))

    def hand(self, hand: int) -> HandRow:
        for row in self._rows(f"SELECT {_HAND_ROW} FROM hands h WHERE id = ?", hand):
            return HandRow(*row)
        raise InputError(f"there is no hand with id {hand}")

    def hands(self) -> list[HandRow]:
        query = f"SELECT {_HAND_ROW} FROM hands h WHERE number > 0 ORDER BY id"
        return [HandRow(*row) for row in self._rows(query)]

    def discard_hand(self, hand: int) -> None:
        """Gives a hand's number back. Its events stay, as all do."""
        self._db.execute("UPDATE hands SET number = -id WHERE id = ?", (hand,))

    def players_in(self, hand: int) -> list[int]:
        return list(json.loads(self._rows("SELECT players FROM hands WHERE id = ?", hand)[0][0]))

    def were_dealt_in_together(self, session: int, records: Sequence[int], others: Sequence[int]) -> bool:
        among = "EXISTS (SELECT 1 FROM json_each(players) JOIN json_each(?) USING (value))"
        query = f"SELECT 1 FROM hands WHERE session = ? AND number > 0 AND {among} AND {among} LIMIT 1"
        return bool(self._rows(query, session, json.dumps(records), json.dumps(others)))

    def index_hand(self, hand: int, flagged: bool, corrected: bool, players: list[int]) -> None:
        """Saves what History searches a hand by. It all follows from the events."""
        statement = "UPDATE hands SET flagged = ?, corrected = ?, players = ? WHERE id = ?"
        self._db.execute(statement, (flagged, corrected, json.dumps(players), hand))

    def last_hand_id(self) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM hands")[0][0])

    def last_number(self, session: int) -> int:
        return max(0, self._rows("SELECT max(number) FROM hands WHERE session = ?", session)[0][0] or 0)

    def hands_by_table(self, session: int) -> list[tuple[int, int, int]]:
        """Each table that has dealt a hand, how many, and the id of its last."""
        query = "SELECT table_number, count(*), max(id) FROM hands WHERE session = ? AND number > 0 GROUP BY 1"
        return list(map(tuple, self._rows(query, session)))

    def has_booked_since(self, session: int, table: int, number: int) -> bool:
        query = "SELECT 1 FROM hands WHERE session = ? AND table_number = ? AND number >= ? AND booking NOT NULL"
        return bool(self._rows(query, session, table, number))

    def book(self, hand: int, record: HandRecord, lines: Iterable[tuple[int, str, Fraction]]) -> None:
        """Replaces the hand's booking. The earlier ones stay, as the trace of an amendment."""
        seq = self._rows("SELECT max(seq) FROM events WHERE hand = ?", hand)[0][0]
        booking = self._insert("bookings", hand=hand, seq=seq, status=record["status"], record=json.dumps(record))
        for player, unit, amount in lines:
            self._insert("ledger", booking=booking, player=player, unit=unit, amount=str(amount))
        earlier = "(SELECT count(*) > 1 FROM bookings WHERE hand = hands.id)"
        self._db.execute(f"UPDATE hands SET booking = ?, amended = {earlier} WHERE id = ?", (booking, hand))

    def unbook(self, hand: int) -> None:
        self._db.execute("UPDATE hands SET booking = NULL WHERE id = ?", (hand,))

    def _records(self, condition: str, *values: object) -> list[FinishedHand]:
        query = f"""SELECT h.id, h.number, h.opened, h.table_number, b.record, {_intact("bookings", "b")} FROM hands h
                    JOIN bookings b ON b.id = h.booking AND b.hand = h.id WHERE {condition}"""
        found: list[FinishedHand] = []
        for hand, number, opened, table, record in self._checked_rows("bookings", query, *values):
            where = {} if table == FIRST_TABLE else {"table": table}
            whole = {"id": hand, "number": number, "time": opened, **where, **codec.decode_record(record)}
            found.append(cast(FinishedHand, whole))
        return found

    def records(self, session: int) -> list[FinishedHand]:
        return self._records("h.session = ? ORDER BY h.number", session)

    def record(self, hand: int) -> FinishedHand | None:
        return next(iter(self._records("h.id = ?", hand)), None)

    def last_showdown(self, session: int, table: int) -> FinishedHand | None:
        condition = "h.session = ? AND h.table_number = ? AND +b.status = 'ruled' ORDER BY h.number DESC LIMIT 1"
        return next(iter(self._records(condition, session, table)), None)

    def needing_review(self, session: int) -> list[FinishedHand]:
        # The + has SQLite start from the few bookings with that status, and not from all the session's hands.
        return self._records("b.status = 'needs-review' AND +h.session = ? ORDER BY h.number", session)

    def search(self, search: Search, players: Sequence[int], most: int) -> list[tuple[FinishedHand, bool, bool]]:
        """Each hand found, and whether it is flagged and corrected. `players` are the records of the one sought."""
        wanted = {
            "h.session = ?": search.session,
            "EXISTS (SELECT 1 FROM json_each(h.players) a JOIN json_each(?) b USING (value))": (
                players and json.dumps(players)
            ),
            "json_extract(b.record, '$.game') = ?": search.game,
            "h.flagged = ?": search.flagged,
            "h.corrected = ?": search.corrected,
        }
        asked = {condition: value for condition, value in wanted.items() if value}
        by_pot = "(SELECT pot FROM summaries WHERE hand = h.id) DESC, " * search.by_pot
        order = f"{by_pot}{'h.number' if search.session else 'h.id'} DESC"
        joined = "JOIN bookings b ON b.id = h.booking" if search.game else ""
        query = f"""SELECT h.id, h.flagged, h.corrected FROM hands h {joined}
                    WHERE {" AND ".join(["h.booking NOT NULL", *asked])} ORDER BY {order} LIMIT ? OFFSET ?"""
        return [
            (record, bool(flagged), bool(corrected))
            for hand, flagged, corrected in self._rows(query, *asked.values(), most, search.skip)
            for record in self._records("h.id = ?", hand)
        ]

    def put_summary(self, hand: int, summary: Summary) -> None:
        """Saves the summary of the hand's current booking."""
        statement = "REPLACE INTO summaries (hand, booking, pot, body) SELECT id, booking, ?, ? FROM hands WHERE id = ?"
        self._db.execute(statement, (summary.pot or summary.about_pot, codec.encode_summary(summary), hand))

    def summaries(self, session: int) -> list[tuple[HandRow, Summary]]:
        query = f"""SELECT {_HAND_ROW}, s.body FROM hands h
                   JOIN summaries s ON s.hand = h.id AND s.booking = h.booking WHERE h.session = ? ORDER BY h.number"""
        return [(HandRow(*row), codec.decode_summary(body)) for *row, body in self._rows(query, session)]

    def sums(self, session: int) -> str | None:
        return next((body for (body,) in self._rows("SELECT body FROM session_sums WHERE session = ?", session)), None)

    def put_sums(self, session: int, body: str | None) -> None:
        """Saves what a closed session's bookings add up to, or with None forgets it."""
        self._db.execute("DELETE FROM session_sums WHERE session = ?", (session,))
        if body:
            self._insert("session_sums", session=session, body=body)

    def summary(self, hand: int) -> Summary:
        """Of a booked hand."""
        return codec.decode_summary(self._rows("SELECT body FROM summaries WHERE hand = ?", hand)[0][0])

    def unsummarised(self) -> list[tuple[int, Summary | None]]:
        """Each booked hand whose booking has no summary, or has one of an earlier version, which is given too."""
        query = """SELECT h.id, s.body FROM hands h LEFT JOIN summaries s ON s.hand = h.id AND s.booking = h.booking
                   WHERE h.booking NOT NULL AND json_extract(s.body, '$.version') IS NOT ?"""
        return [(hand, body and codec.decode_summary(body)) for hand, body in self._rows(query, SUMMARY_VERSION)]

    def lines(self, hand: int) -> list[tuple[int, str, Fraction]]:
        query = f"""SELECT player, unit, CAST(amount AS TEXT), {_intact("ledger", "l")}
                    FROM hands JOIN ledger l USING (booking) WHERE id = ?"""
        rows = self._checked_rows("ledger", query, hand)
        return [(player, unit, codec.decode_amount(amount)) for player, unit, amount in rows]

    def ledger(self, session: int, after_number: int = 0) -> list[LedgerRow]:
        query = f"""SELECT h.id, h.number, h.opened, l.player, l.unit, CAST(l.amount AS TEXT), {_intact("ledger", "l")}
                    FROM hands h JOIN ledger l ON l.booking = h.booking
                    WHERE h.session = ? AND h.number > ? ORDER BY h.number"""
        return [
            LedgerRow(hand, number, opened, player, unit, codec.decode_amount(amount))
            for hand, number, opened, player, unit, amount in self._checked_rows("ledger", query, session, after_number)
        ]

    def tally(self, session: int) -> Tally:
        tally = Tally()
        for row in self.ledger(session):
            tally.add(row.hand, [(row.player, row.unit, row.amount)])
        return tally

    def bookings(self, session: int) -> list[Booking]:
        """Every booking of the hands that have had several, by hand and then by age."""
        query = """SELECT b.id, h.id, h.number, e.wall_time, b.status = 'needs-review',
                          l.player, l.unit, CAST(l.amount AS TEXT)
                   FROM hands h INDEXED BY amended_hands JOIN bookings b ON h.id = b.hand
                   JOIN events e ON e.seq = b.seq LEFT JOIN ledger l ON l.booking = b.id
                   WHERE h.session = ? AND amended AND +h.number > 0 ORDER BY h.number, b.id"""
        found: dict[int, Booking] = {}
        for booking, hand, number, when, needs_review, player, unit, amount in self._rows(query, session):
            lines = found.setdefault(booking, Booking(hand, number, when, bool(needs_review), {})).lines
            if unit:
                lines[player, unit] = codec.decode_amount(amount)
        return list(found.values())

    def structural_faults(self) -> Iterator[str]:
        for (finding,) in self._rows("PRAGMA integrity_check(20)"):
            if finding != "ok":
                yield f"damaged: {' '.join(finding.split())}"
        yield from altered_rows(self._db)
        for table, row, parent, _ in self._rows("PRAGMA foreign_key_check"):
            yield f"row {row} of {table} refers to a row of {parent} that is missing"
        for table, key in (("events", "seq"), ("pictures", "id")):
            numbers = f"SELECT {key} AS n, lag({key}, 1, 0) OVER (ORDER BY {key}) AS before FROM {table}"
            for before, after in self._rows(f"SELECT before, n FROM ({numbers}) WHERE n > before + 1"):
                yield f"{table}: {after - before - 1} missing between numbers {before} and {after}"
