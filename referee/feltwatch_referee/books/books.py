"""The venue's people and sessions, and each session's sums."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date

from pydantic import TypeAdapter

from feltwatch_engine.chips.bank import HighHandPrize
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.past_night import PastNight
from feltwatch_engine.people import Named, Occupant, People
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import (
    OccupantNamed,
    PastNightEntered,
    PeopleEvent,
    PlayerRenamed,
    SessionEvent,
    SessionUndone,
    replay_session,
)
from feltwatch_engine.tournament.survival import Survival
from feltwatch_referee.books.estimates import EstimatedStacks
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.summaries import Highlights, summarise
from feltwatch_referee.storage.lines import Tally, ledger_lines
from feltwatch_referee.storage.records import SessionRow, hand_record
from feltwatch_referee.storage.store import HandRow, Origin, Store

_STORED_SUMS = TypeAdapter(tuple[Tally, Highlights])


@dataclass
class _Sums:
    """What has been worked out about one session, so that a page costs the same however many came before."""

    session: Session | None = None
    tally: Tally | None = None
    ledger: Ledger | None = None
    highlights: Highlights | None = None
    outside_tournaments: Highlights | None = None
    survivals: list[tuple[HandRow, Survival]] | None = None
    estimates: EstimatedStacks | None = None


class Books:
    """All changes to people, sessions and bookings are made here, inside a transaction, so its sums are never stale.

    `sessions` are those that Feltwatch kept, newest first, and `session_id` is the open one. `past_nights` are those of
    which it was only told the results, the latest date first. The demo's books are `simulated`. Each of the `listeners`
    is called when the people, the open session or its list of tables have changed. `now` gives the Unix time that a
    tournament goes by.

    Its sums are worked out as they are asked for, so a caller without the venue's lock could store a stale one. Only
    its plain attributes, such as `open_tables`, may be read without that lock.
    """

    def __init__(self, store: Store, simulated: bool) -> None:
        self._store, self.simulated = store, simulated
        self._sums = defaultdict[int, _Sums](_Sums)
        self._changed = set[int]()  # sessions whose sums may hold a change that is rolled back
        self.listeners: list[Callable[[], None]] = []
        self.people = People({})
        self.now: Callable[[], float] = time.time
        sessions = store.sessions()
        if simulated and not all(session.simulated for session in sessions):
            raise InputError("that folder holds a real table's data: give the demo a folder of its own")
        if not sessions or sessions[0].simulated != simulated:  # a real night after the demo begins at an empty table
            store.start_session(simulated)
            store.delete_settings("seating:*", "table_colours:*")
        self.reload()

    def sum_closed_sessions(self) -> None:
        """Sums every closed session now, so that no page waits for it, and stores the sums for the next start."""
        for row in self.sessions[1:]:
            if stored := self._store.sums(row.id):
                self._sums[row.id].tally, self._sums[row.id].highlights = _STORED_SUMS.validate_json(stored)
            ledger, highlights = self.ledger(row.id), self.highlights(row.id)
            if not stored:
                self._store.put_sums(row.id, _STORED_SUMS.dump_json((ledger.tally, highlights)).decode())

    def reload(self) -> None:
        """Forgets whatever a transaction that failed may have changed."""
        while self._changed:
            self._sums.pop(self._changed.pop(), None)
        self._load_sessions()
        self._load_people()

    def _load_sessions(self) -> None:
        rows = self._store.sessions()
        self.sessions = [row for row in rows if not row.is_past]
        past = [replace(row, day=night.day) for row in rows if row.is_past and (night := self._replayed(row.id).past)]
        self.past_nights = sorted(past, key=lambda row: (row.day, row.id), reverse=True)
        self.session_id, self._rows = self.sessions[0].id, {row.id: row for row in (*self.sessions, *past)}

    def _load_people(self) -> None:
        before, self.people = self.people, People(self._store.players(), self._store.people_changes())
        for sums in self._sums.values():
            sums.estimates = None
            if sums.ledger and (before.same_as != self.people.same_as):
                sums.ledger = None
            elif sums.ledger:  # its sums stand, but a name may have changed
                sums.ledger.people = self.people
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        self.open_tables = tuple(self.session().tables)
        for listener in self.listeners:
            listener()

    def row(self, session: int) -> SessionRow:
        if session not in self._rows:
            raise InputError(f"there is no night {session}")
        return self._rows[session]

    def alike(self, session: int) -> list[SessionRow]:
        """The sessions that count together with this one: the real ones, or the demo's.

        Past nights come first, whatever their dates, and then those that Feltwatch kept. Each are oldest first.
        """
        simulated = self.row(session).simulated
        return [row for row in reversed(self.sessions + self.past_nights) if row.simulated == simulated]

    def session(self, id: int | None = None) -> Session:
        """By default, the open one."""
        return self._replayed(self.row(id or self.session_id).id)

    def _replayed(self, id: int) -> Session:
        sums = self._sums[id]
        sums.session = sums.session or replay_session(self._store.session_entries(id))
        return sums.session

    def ledger(self, id: int | None = None) -> Ledger:
        """By default, the open session's."""
        sums = self._sums[id := self.row(id or self.session_id).id]
        if sums.ledger is None:
            sums.tally = sums.tally or self._store.tally(id)
            sums.ledger = Ledger(id, self.session(id), sums.tally, self.people, self._prize(id))
        return sums.ledger

    def _prize(self, id: int) -> HighHandPrize | None:
        """Everyone who was dealt in pays for it. There is none until a hand has been shown."""
        if not (stake := self.session(id).stakes.high_hand) or not (best := self.outside_tournaments(id).best):
            return None
        players, winners = self.outside_tournaments(id).dealt_in, (best[1].player, *best[1].tied)
        return HighHandPrize(stake, *(sorted(set(map(self.people.person, own))) for own in (players, winners)))

    def highlights(self, id: int) -> Highlights:
        sums = self._sums[id]
        sums.highlights = sums.highlights or Highlights.of(self._store.summaries(id))
        return sums.highlights

    def outside_tournaments(self, id: int) -> Highlights:
        """Of the hands that count towards the high-hand prize."""
        sums = self._sums[id]
        if sums.outside_tournaments is None and not self.session(id).tournaments:
            return self.highlights(id)
        sums.outside_tournaments = sums.outside_tournaments or Highlights.of(
            (row, summary) for row, summary in self._store.summaries(id) if not summary.in_tournament
        )
        return sums.outside_tournaments

    def survivals(self) -> list[tuple[HandRow, Survival]]:
        """What each of tonight's booked tournament hands shows of who is still in."""
        sums = self._sums[self.session_id]
        if sums.survivals is None:
            summaries = self._store.summaries(self.session_id)
            sums.survivals = [(row, summary.survival) for row, summary in summaries if summary.survival]
        return sums.survivals

    def estimates(self, id: int | None = None) -> EstimatedStacks:
        """By default, the open session's."""
        sums = self._sums[id := self.row(id or self.session_id).id]
        if sums.estimates is None:
            sums.estimates = EstimatedStacks(self.session(id).entries, self.people.person)
            for row, summary in self._store.summaries(id):
                sums.estimates.add(row, summary.seen_net)
        return sums.estimates

    def estimated_stacks(self, hand: Hand, row: HandRow | None) -> dict[int, Estimate]:
        """What each seat with a buy-in began a hand with, if the camera counts its bets and they are not all typed.

        A hand that has not begun has no `row`.
        """
        session = row.session if row else None
        if not (hand.stakes.estimates_stacks and self.session(session).colours) or hand.for_points:
            return {}
        stacks = self.estimates(session)
        seated = (seat for seat in hand.seats.values() if seat.dealt_in)
        return {seat.number: stack for seat in seated if seat.player and (stack := stacks.of(seat.player, row))}

    def _change(self, session: int) -> _Sums:
        self._changed.add(session)
        self._sums[session].ledger = None
        return self._sums[session]

    def record(self, event: SessionEvent, origin: Origin, session: int | None = None) -> None:
        """Stores an event, by default in the open session. Raises InputError if it does not fit."""
        self._require_kept(session or self.session_id)
        before, sums = self.session(session), self._change(id := session or self.session_id)
        sums.session = None if isinstance(event, SessionUndone) else event.apply(before)
        self._store.append(id, None, event, origin)
        if self.session(id).bank is not before.bank:
            sums.estimates = None
        if self.session(id).tables.keys() != before.tables.keys():
            self._tell_listeners()
        if isinstance(event, PeopleEvent):
            self._load_people()

    def _require_kept(self, session: int) -> None:
        if self.row(session).is_past:
            raise InputError("a past night has only its date and its results: change those on the Season page")

    def enter_past_nights(self, nights: Iterable[tuple[int | None, PastNight | None]], origin: Origin) -> None:
        """Each night goes in place of the past night with that id, or else is added. No night removes that one."""
        for session, night in nights:
            if session and not self.row(session).is_past:
                raise InputError("Feltwatch kept that night itself: change it on the Money page")
            session = session or self._store.add_closed_session(self.simulated)
            self._record_of_the_past(session, PastNightEntered(night), origin)
        self._load_sessions()

    def undo_past_nights(self, request: str, origin: Origin) -> None:
        """Takes back all that one request entered. A night that it replaced or removed comes back."""
        for session in self._store.past_sessions_of(request):
            self._record_of_the_past(session, SessionUndone(request), origin)
        self._load_sessions()

    def _record_of_the_past(self, session: int, event: PastNightEntered | SessionUndone, origin: Origin) -> None:
        self._change(session).session = None if isinstance(event, SessionUndone) else event.apply(Session())
        self._store.append(session, None, event, origin)
        night = self._replayed(session).past
        self._store.set_day(session, date.fromisoformat(night.day) if night else None, is_chosen=True)

    def add_player(self, record: Named | Occupant) -> int:
        player = self._store.add_player(record)
        self._load_people()
        return player

    def rename(self, player: int, name: str, origin: Origin) -> None:
        """Gives a person another name, or an unnamed occupant their first."""
        person, was = self.people.person(player), self.people.name(player)
        event = OccupantNamed(person, person) if self.people.is_occupant(person) else PlayerRenamed(person, was, name)
        self._store.rename_player(person, name)
        self.record(event, origin)

    def book(self, row: HandRow, hand: Hand, ruling: Ruling) -> None:
        """Books a closed hand, in place of any earlier result. A hand that is being played again loses its booking."""
        lines, summary = ledger_lines(hand, ruling) if hand.closed else [], summarise(hand, ruling)
        sums = self._change(row.session)
        self._store.put_sums(row.session, None)
        if self._store.record(row.id):
            sums.tally = sums.highlights = sums.outside_tournaments = sums.survivals = sums.estimates = None
        if sums.estimates:
            sums.estimates.add(row, summary.seen_net)
        if sums.survivals is not None and summary.survival:
            sums.survivals.append((row, summary.survival))
        if sums.outside_tournaments and not summary.in_tournament:
            sums.outside_tournaments.add(row, summary)
        if sums.highlights:
            sums.highlights.add(row, summary)
        if sums.tally:
            sums.tally.add(row.id, lines)
        if hand.closed:
            self._store.book(row.id, hand_record(hand, ruling), lines)
            self._store.put_summary(row.id, summary)
        else:
            self._store.unbook(row.id)

    def set_day(self, session: int, day: date, is_chosen: bool = True) -> None:
        self._require_kept(session)
        self._store.set_day(session, day, is_chosen)
        self._load_sessions()

    def date_the_session(self) -> None:
        """Call it before a buy-in, a tournament or a hand. The first of those gives the open session its date."""
        has_begun = self._store.last_number(self.session_id) or any(e.kind == "buy-in" for e in self.ledger().entries)
        if not has_begun and not self.session().tournaments:
            self.set_day(self.session_id, date.fromtimestamp(time.time()), is_chosen=False)

    def start_session(self) -> None:
        self._store.start_session(self.simulated)
        self.reload()
