"""Keeps each session's sums, so that a page costs the same however many nights came before."""

from collections.abc import Iterable

from feltwatch_engine.errors import InputError
from feltwatch_engine.people import People
from feltwatch_engine.session import Session, SessionEvent, TableUndone, replay_session
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.summaries import Highlights
from feltwatch_referee.storage.lines import Line, Tally
from feltwatch_referee.storage.records import SessionRow, Summary
from feltwatch_referee.storage.store import HandRow, Store


class Bookkeeper:
    """The sessions, newest first, the people, and what has been worked out about them. Tell it of every change."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._states: dict[int, Session] = {}
        self._tallies: dict[int, Tally] = {}
        self._books: dict[int, Books] = {}
        self._highlights: dict[int, Highlights] = {}
        self._touched: set[int] = set()  # sessions whose sums may hold a change that was rolled back
        self.people = People({})
        self.reload()

    def reload(self) -> None:
        self.sessions = self._store.sessions()
        self._rows = {row.id: row for row in self.sessions}
        for session in self._touched:
            for kept in (self._states, self._tallies, self._books, self._highlights):
                kept.pop(session, None)
        self._touched = set()
        self.reload_people()

    def reload_people(self) -> None:
        before, self.people = self.people, People(self._store.players(), self._store.people_changes())
        if before.merged != self.people.merged:
            self._books = {}

    def row(self, session: int) -> SessionRow:
        if session not in self._rows:
            raise InputError(f"there is no session {session}")
        return self._rows[session]

    def alike(self, session: int) -> list[SessionRow]:
        """The sessions that count together with this one, oldest first: the real ones, or the demo's."""
        simulated = self.row(session).simulated
        return [row for row in reversed(self.sessions) if row.simulated == simulated]

    def state(self, session: int) -> Session:
        if session not in self._states:
            self._states[session] = replay_session(self._store.table_entries(self.row(session).id))
        return self._states[session]

    def entry_order(self, session: int) -> list[int]:
        """For each line of a session's bank, its place among all events. Times would not do, as a clock can be set."""
        return self._store.money_seqs(session)

    def books(self, session: int) -> Books:
        if session not in self._books:
            self._books[session] = Books(session, self.state(session), self._tally(session), self.people)
        return self._books[session]

    def highlights(self, session: int) -> Highlights:
        if session not in self._highlights:
            night = Highlights()
            for row, summary in self._store.summaries(session):
                night.add(row, summary)
            self._highlights[session] = night
        return self._highlights[session]

    def _tally(self, session: int) -> Tally:
        if session not in self._tallies:
            tally = Tally()
            for row in self._store.ledger(session):
                tally.add(row.hand, row.player, row.unit, row.amount)
            self._tallies[session] = tally
        return self._tallies[session]

    def _touch(self, session: int) -> None:
        self._touched.add(session)
        self._books.pop(session, None)

    def note_event(self, session: int, event: SessionEvent) -> None:
        """Call it before the event is stored. Raises InputError if it does not fit the session."""
        state = self.state(session)
        self._touch(session)
        if isinstance(event, TableUndone):
            del self._states[session]
        else:
            self._states[session] = state.after(event)

    def note_booking(self, row: HandRow, lines: Iterable[Line], summary: Summary) -> None:
        """For a hand's first booking, which only adds to the sums."""
        self._touch(row.session)
        if row.session in self._highlights:
            self._highlights[row.session].add(row, summary)
        for line in lines if row.session in self._tallies else ():
            self._tallies[row.session].add(row.id, *line)

    def note_amendment(self, row: HandRow) -> None:
        self._touch(row.session)
        self._highlights.pop(row.session, None)
        self._tallies.pop(row.session, None)
