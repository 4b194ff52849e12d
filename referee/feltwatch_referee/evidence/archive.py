"""Looks up hands that have been played, and their pictures."""

from dataclasses import replace
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.as_typed import as_typed
from feltwatch_engine.hand.bets import expects_betting
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.evidence.case import Case, make_case
from feltwatch_referee.evidence.clips import Clips
from feltwatch_referee.evidence.reels import Reels
from feltwatch_referee.evidence.steps import Evidence
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.records import FinishedHand, hand_record, was_corrected
from feltwatch_referee.table.settings import TableSettings
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.history import record_named_now


class Archive:
    """Every read takes the venue's lock, and changes nothing."""

    def __init__(self, venue: Venue, reels: Reels | None, clips: Clips | None) -> None:
        self._reels, self._clips = reels, clips
        self._lock, self._venue, self._store = venue.changes.lock, venue, venue.store

    def finished_hands(self, session: int | None = None) -> list[FinishedHand]:
        """The booked records of a session, by default the open one."""
        with self._lock:
            records = self._store.records(session or self._venue.books.session_id)
            return [record_named_now(self._venue, record)[0] for record in records]

    def stored_hands(self, session: int) -> list[tuple[StoredHand, FinishedHand]]:
        """Each finished hand, with its record as booked."""
        with self._lock:
            self._venue.books.row(session)  # refuses an unknown session
            return [(self._venue.hands.load(record["id"]), record) for record in self.finished_hands(session)]

    def stored_hand(self, hand: int) -> tuple[StoredHand, FinishedHand]:
        with self._lock:
            stored = self._venue.hands.load(hand)
            if record := self._store.record(hand):
                return stored, record_named_now(self._venue, record)[0]
            raise InputError(f"hand {stored.row.number} is still being played")

    def last_finished(self, table: int) -> int | None:
        """The id of the table's latest finished hand in the open session."""
        with self._lock:
            records = reversed(self._store.records(self._venue.books.session_id))
            return next((record["id"] for record in records if record.get("table", FIRST_TABLE) == table), None)

    def _as_exported(self, stored: StoredHand, record: FinishedHand) -> tuple[StoredHand, FinishedHand]:
        if not (stored.hand.seen_bets or stored.hand.added_bets) or expects_betting(stored.hand):
            return stored, record
        with self._lock:
            stacks = self._venue.books.estimated_stacks(stored.hand, stored.row)
        try:
            typed = as_typed(stored.hand, {seat: stack.amount for seat, stack in stacks.items()})
        except InputError:
            return stored, record
        paid, record = hand_record(typed, rule(typed)), record.copy()
        record.update({"payouts": paid["payouts"], "net": paid["net"], "currency": paid["currency"]})
        record.update({"bets_added": True} if typed.added_bets else {"counted_by_camera": True})
        return replace(stored, hand=typed), record

    def exported_hands(self, session: int) -> list[tuple[StoredHand, FinishedHand]]:
        return [self._as_exported(*hand) for hand in self.stored_hands(session)]

    def exported_hand(self, hand: int) -> tuple[StoredHand, FinishedHand]:
        """A finished hand to write out. Bets that were added, or are the camera's and sure, are as if typed."""
        return self._as_exported(*self.stored_hand(hand))

    def evidence(self, hand: int) -> Evidence:
        with self._lock:
            stored, pictures = self._venue.hands.load(hand), self._store.pictures.of_hand(hand)
            corrected, simulated = was_corrected(stored.entries), self._venue.books.row(stored.row.session).simulated
            log = self._store.log(hand, stored.entries)
            books, row = self._venue.books, stored.row
            chips = books.estimated_stacks(stored.hand, row), books.session(row.session).colours
            return Evidence(row, log, pictures, stored.hand.flagged, corrected, simulated, stored.renamed, *chips)

    def case(self, hand: int) -> tuple[Case, list[Path]]:
        """A finished hand as the camera saw it and as it now stands, with the files of its reel."""
        with self._lock:
            stored, packed = self.stored_hand(hand)[0], self._store.pictures.sightings(hand)
            layout = replace(TableSettings(self._venue.changes, stored.row.table).seating.get(), labels=()).as_layout()
        reel = self._reels.files(hand, stored.row.opened) if self._reels else []
        return make_case(stored.entries, codec.decode_log(packed) if packed else None, layout), reel

    def has_clip(self, hand: int, opened: float) -> bool:
        return bool(self._clips and self._clips.file(hand, opened))

    def clip(self, hand: int) -> Path | None:
        """The video of a hand's showdown, if one is kept."""
        with self._lock:
            row = self._store.hand(hand)
        return self._clips.file(hand, row.opened) if self._clips else None

    def picture(self, picture: int) -> bytes | None:
        """A stored picture's JPEG, unless it has been pruned."""
        with self._lock:
            return self._store.pictures.jpeg(picture)
