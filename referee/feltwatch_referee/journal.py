"""The night as stored: checks events, appends them, and books each closed hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import Entry, Seat
from feltwatch_engine.hand.replay import check_events, replay_hand, standing
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.session import (
    BankerChosen,
    GameChosen,
    PlayerSatOut,
    PlayerSeated,
    RulesChosen,
    Session,
    SessionEvent,
    StakesChosen,
)
from feltwatch_referee.ledger import Books, Career, Tally, add_session, ledger_lines, sum_books
from feltwatch_referee.records import hand_record, was_corrected
from feltwatch_referee.storage.store import HandRow, Origin, Store
from feltwatch_vision.layout.zones import Layout, parse_layout


@dataclass(frozen=True)
class StoredHand:
    """A hand's row, its log, and the state that the log makes."""

    row: HandRow
    entries: list[Entry]
    hand: Hand


class Journal:
    """The open session and its last hand, kept in step with the store.

    Changes are made inside a store transaction; after one that fails, call `reload`.
    """

    def __init__(self, store: Store, simulated: bool = False) -> None:
        self.store, self.simulated = store, simulated
        self._books: dict[int, Books] = {}
        self._tallies: dict[int, Tally] = {}
        self._touched: set[int] = set()  # sessions whose sums may hold a change that was rolled back
        self._keep_the_demo_apart()
        self.reload()

    def _keep_the_demo_apart(self) -> None:
        """The demo runs only where nothing real has, and a real night after it begins at an empty table."""
        sessions = self.store.sessions()
        if self.simulated and not all(session.simulated for session in sessions):
            raise InputError("that folder holds a real table's data: give the demo a folder of its own")
        if not sessions or sessions[0].simulated != self.simulated:
            with self.store.transaction():
                self.store.start_session(self.simulated)
                for name in ("layout", "table_colours") if sessions else ():
                    self.store.set_setting(name, None)

    def reload(self) -> None:
        self.sessions = self.store.sessions()
        self.session_id = self.sessions[0].id
        self._earlier_careers: dict[int, Career] | None = None
        self.session = self._read_session(self.session_id)
        for session in self._touched:
            self._books.pop(session, None)
            self._tallies.pop(session, None)
        self._touched = set()
        self.names = self.store.players()
        layout = self.store.setting("layout")
        self.layout: Layout | None = parse_layout(layout) if layout else None
        row = self.store.last_hand(self.session_id)
        self.last: StoredHand | None = self.load(row.id) if row else None

    def _read_session(self, session: int) -> Session:
        if all(known.id != session for known in self.sessions):
            raise InputError(f"there is no session {session}")
        return reduce(Session.after, self.store.session_events(session), Session())

    def is_simulated(self, session: int) -> bool:
        return any(known.simulated for known in self.sessions if known.id == session)

    def books(self, session: int | None = None) -> Books:
        chosen = session or self.session_id
        if chosen not in self._books:
            state = self.session if chosen == self.session_id else self._read_session(chosen)
            self._books[chosen] = sum_books(state, self._tallies.get(chosen) or self._add_up(chosen))
        return self._books[chosen]

    def careers(self) -> dict[int, Career]:
        if self._earlier_careers is None:
            earlier = (
                self.books(known.id) for known in reversed(self.sessions[1:]) if known.simulated == self.simulated
            )
            self._earlier_careers = reduce(add_session, earlier, dict[int, Career]())
        return add_session(self._earlier_careers, self.books())

    def _add_up(self, session: int) -> Tally:
        tally = Tally()
        for row in self.store.ledger(session):
            tally.add(row.hand, row.player, row.unit, row.amount)
        return self._tallies.setdefault(session, tally)

    def _touch(self, session: int) -> None:
        self._touched.add(session)
        if session != self.session_id:
            self._earlier_careers = None
        self._books.pop(session, None)

    def stacks(self, seats: Iterable[Seat]) -> dict[int, int]:
        if self.session.stakes.depth != "actions":
            return {}
        return {seat.number: self.books().stack(seat.player) for seat in seats if seat.player}

    def load(self, hand: int) -> StoredHand:
        row, entries = self.store.hand(hand), self.store.entries(hand)
        return StoredHand(row, entries, replay_hand(entries))

    @property
    def live(self) -> StoredHand | None:
        return self.last if self.last and not self.last.hand.closed else None

    @property
    def hands_begun(self) -> int:
        return self.last.row.number if self.last else 0

    def seats(self) -> tuple[Seat, ...]:
        """Every seat that has a zone or a player, and any between them."""
        labels = [seat.name for seat in self.layout.seats] if self.layout else []
        while len(labels) < max(self.session.seated, default=0):
            label = f"Seat {len(labels) + 1}"
            labels.append(f"{label} (no zone)" if label in labels else label)
        seated, dealt_in = self.session.seated, self.session.dealt_in
        return tuple(
            Seat(n, label, seated.get(n), self.names[seated[n]] if n in seated else label, n in dealt_in)
            for n, label in enumerate(labels, 1)
        )

    def next_opening(self) -> ev.HandOpened:
        last = self.last.hand if self.last else None
        session, seats = self.session, self.seats()
        stacks = self.stacks(seats)
        playing = [seat for seat in session.dealt_in if stacks.get(seat) and session.game.limits] or session.dealt_in
        button = session.next_button(playing, self.hands_begun, last.button if last else None, bool(last and last.void))
        return ev.HandOpened(session.game.key, seats, button, session.rules, session.stakes, stacks)

    def record(self, event: SessionEvent, origin: Origin, session: int | None = None) -> None:
        chosen = session or self.session_id
        if chosen == self.session_id:
            self.session = self.session.after(event)
        self.store.append(chosen, None, event, origin)
        self._touch(chosen)

    def begin_hand(self, origin: Origin) -> StoredHand:
        opening = self.next_opening()
        row = self.store.add_hand(self.session_id)
        self.store.append(self.session_id, row.id, opening, origin)
        self.last = self.load(row.id)
        return self.last

    def append(self, stored: StoredHand, events: list[ev.HandEvent], origin: Origin) -> StoredHand:
        added = [Entry(event, origin.author, origin.request) for event in events]
        check_events(stored.entries, added)
        row, entries = stored.row, stored.entries + added
        for event in events:
            self.store.append(row.session, row.id, event, origin)
        changed = StoredHand(row, entries, replay_hand(entries))
        is_last = self.last is not None and self.last.row.id == row.id
        if not changed.hand.closed and not is_last:
            return self.append(changed, [ev.HandClosed()], replace(origin, author="referee"))
        if (changed.hand.closed or stored.hand.closed) and not all(isinstance(e, ev.HandFlagged) for e in events):
            self._book(changed)
        players = [seat.player for seat in changed.hand.seats.values() if seat.player and seat.dealt_in]
        self.store.index_hand(row.id, changed.hand.flagged, was_corrected(entries), players)
        if is_last:
            self.last = changed
        return changed

    def undoable(self, stored: StoredHand) -> ev.Entry | None:
        """The dealer's latest change that stands. An earlier hand cannot go back to being played."""
        is_last = self.last is not None and self.last.row.id == stored.row.id
        own = [entry for entry in standing(stored.entries) if entry.author == "dealer"]
        staying = ev.HandFlagged if is_last else ev.HandFlagged | ev.HandClosed
        return next((entry for entry in reversed(own) if not isinstance(entry.event, staying)), None)

    def follow_table(self, chips: ev.ChipsSet, origin: Origin) -> None:
        """Passes a change of stakes or stacks on to the hand being played."""
        if self.live and chips != ev.ChipsSet(self.live.hand.stakes, self.live.hand.stacks):
            self.append(self.live, [chips], replace(origin, author="referee"))

    def _book(self, stored: StoredHand) -> None:
        hand, row = stored.hand, stored.row
        self._touch(row.session)
        if self.store.lines(row.id):
            self._tallies.pop(row.session, None)
        if not hand.closed:
            self.store.unbook(row.id)
            return
        ruling = rule(hand)
        lines = ledger_lines(hand, ruling)
        self.store.book(row.id, self.store.last_seq(), hand_record(hand, ruling), lines)
        for line in lines if row.session in self._tallies else []:
            self._tallies[row.session].add(row.id, *line)

    def start_next_session(self, origin: Origin) -> None:
        """The table carries over; the ledger starts from nothing."""
        ended = self.session
        self.store.start_session(self.simulated)
        self.reload()
        self.record(GameChosen(ended.game.key), origin)
        self.record(RulesChosen(ended.rules), origin)
        self.record(StakesChosen(ended.stakes), origin)
        self.record(BankerChosen(ended.banker), origin)
        for seat, player in ended.seated.items():
            self.record(PlayerSeated(player, seat), origin)
        for player in sorted(ended.sitting_out):
            self.record(PlayerSatOut(player, True), origin)
