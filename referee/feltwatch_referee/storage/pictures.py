"""The stored pictures. Pruning takes a picture's bytes, and leaves what is known about it."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, fields
from typing import Literal

# A "frame" is kept at a street, a tabled hand, a swap or a question, and a smaller "glance" at any other event.
# A "movement" shows a change at a seat that made no event. An "exposed" frame also has
# a face-up card that is no part of the hand, such as a peek, so the room never sees it.
# A "showdown" is a large copy of the frame with the last card in it, kept if that frame had to be small.
# A hand's "sightings" are not a picture, but are kept, checked and pruned with them.
PictureKind = Literal["frame", "exposed", "showdown", "glance", "movement", "card", "sightings"]


@dataclass(frozen=True)
class Subject:
    """What a picture shows: its hand, the event that it follows, and for a crop the card."""

    hand: int
    seq: int
    kind: PictureKind
    caption: str
    frame_time: float | None
    slot: int | None = None
    confidence: float | None = None


@dataclass(frozen=True)
class StoredPicture(Subject):
    """All that is known about a picture, but its bytes."""

    id: int = 0
    wall_time: float = 0.0
    size: int = 0
    sha256: str = ""
    pruned: bool = False


_COLUMNS = ", ".join(field.name for field in fields(StoredPicture))


def _digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()


class PictureStore:
    """The queries on the tables of pictures."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def add(self, subject: Subject, jpeg: bytes | None) -> None:
        """Stores a picture. With no room for its bytes, a card's confidence is still worth keeping."""
        values = (*astuple(subject), None, time.time(), len(jpeg or b""), _digest(jpeg or b""), jpeg is None)
        added = self._db.execute(f"INSERT INTO pictures ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values)
        if jpeg is not None:
            self._db.execute("INSERT INTO picture_data VALUES (?, ?)", (added.lastrowid, jpeg))

    def put(self, subject: Subject, jpeg: bytes) -> None:
        """Stores the hand's only picture of its kind, in place of any earlier one."""
        earlier = next((stored for stored in self._all_of(subject.hand) if stored.kind == subject.kind), None)
        if earlier is None:
            self.add(subject, jpeg)
            return
        values = (*astuple(subject), earlier.id, time.time(), len(jpeg), _digest(jpeg), False)
        self._db.execute("DELETE FROM picture_data WHERE picture = ?", (earlier.id,))
        self._db.execute(f"REPLACE INTO pictures ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values)
        self._db.execute("INSERT INTO picture_data VALUES (?, ?)", (earlier.id, jpeg))

    def of_hand(self, hand: int) -> list[StoredPicture]:
        return [stored for stored in self._all_of(hand) if stored.kind != "sightings"]

    def sightings(self, hand: int) -> bytes | None:
        """The hand's sightings as they were put, unless they have been pruned or damaged."""
        kept = next((stored for stored in self._all_of(hand) if stored.kind == "sightings"), None)
        return packed if kept and (packed := self.jpeg(kept.id)) and _digest(packed) == kept.sha256 else None

    def _all_of(self, hand: int) -> list[StoredPicture]:
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM pictures WHERE hand = ? ORDER BY seq, kind = 'showdown', id", (hand,)
        )
        return [StoredPicture(*row) for row in rows]

    def jpeg(self, picture: int) -> bytes | None:
        row = self._db.execute("SELECT CAST(jpeg AS BLOB) FROM picture_data WHERE picture = ?", (picture,)).fetchone()
        return bytes(row[0]) if row else None

    def faults(self, hand: int) -> Iterator[tuple[StoredPicture, str]]:
        for kept in (kept for kept in self._all_of(hand) if not kept.pruned):
            if (jpeg := self.jpeg(kept.id)) is None:
                yield kept, "is missing"
            elif _digest(jpeg) != kept.sha256:
                yield kept, "does not match its checksum"

    def prune(self, before: float) -> tuple[int, int]:
        """Deletes the pictures of hands opened before a time, and returns their number and bytes.

        Hands that are flagged, unfinished or waiting for review are spared. It goes a hand at a time, which needs
        little free disk.
        """
        old = """SELECT h.id, count(*), sum(size) FROM hands h JOIN bookings b ON b.id = h.booking
                 JOIN pictures p ON p.hand = h.id AND NOT pruned
                 WHERE opened < ? AND NOT flagged AND status != 'needs-review' GROUP BY h.id"""
        hands = self._db.execute(old, (before,)).fetchall()
        for hand, _, _ in hands:
            with self._db:
                own = "SELECT id FROM pictures WHERE hand = ?"
                self._db.execute(f"DELETE FROM picture_data WHERE picture IN ({own})", (hand,))
                self._db.execute("UPDATE pictures SET pruned = 1 WHERE hand = ?", (hand,))
        return sum(row[1] for row in hands), sum(row[2] for row in hands)

    def spared(self) -> set[int]:
        """The hands that pruning leaves alone."""
        query = """SELECT h.id FROM hands h LEFT JOIN bookings b ON b.id = h.booking
                   WHERE flagged OR status IS NULL OR status = 'needs-review'"""
        return {hand for (hand,) in self._db.execute(query)}

    def hands_without_pictures(self) -> set[int]:
        """Those that had some, and have none left."""
        return {hand for (hand,) in self._db.execute("SELECT hand FROM pictures GROUP BY hand HAVING min(pruned)")}

    def found_in(self, other: "PictureStore") -> Iterator[tuple[int, bytes]]:
        """Each picture that is pruned here, from another copy, wherever it can be read and the checksum holds."""
        following = "SELECT id, sha256 FROM pictures WHERE pruned AND id > ? ORDER BY id LIMIT 1"
        picture = 0
        while row := self._db.execute(following, (picture,)).fetchone():
            picture, digest = row
            with suppress(sqlite3.Error):
                if (jpeg := other.jpeg(picture)) and _digest(jpeg) == digest:
                    yield picture, jpeg

    def fill(self, picture: int, jpeg: bytes) -> bool:
        """Gives a pruned picture its bytes again, and returns whether they were its own."""
        unprune = "UPDATE pictures SET pruned = 0 WHERE id = ? AND pruned AND sha256 = ?"
        if is_its_own := bool(self._db.execute(unprune, (picture, _digest(jpeg))).rowcount):
            self._db.execute("INSERT INTO picture_data VALUES (?, ?)", (picture, jpeg))
        return is_its_own

    def take_back(self, damaged: "PictureStore") -> int:
        """Fills pruned pictures from another copy, and returns how many."""
        return sum(self.fill(picture, jpeg) for picture, jpeg in self.found_in(damaged))
