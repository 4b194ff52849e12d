"""The hands at every table: checks their events, stores them, and books each hand as it closes."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.authority import is_a_person
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.replay import check_events, replay_hand, standing
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.session_events import ChipsAmended
from feltwatch_referee.books.amendments import Pushed, amend_chips, pot_shares, stacks_can_take
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.naming import as_named_now
from feltwatch_referee.books.summaries import summarise
from feltwatch_referee.storage.lines import chips_in, ledger_lines
from feltwatch_referee.storage.records import Summary, was_corrected
from feltwatch_referee.storage.store import HandRow, Origin, Store

_SUMMARISED_IN_A_MOMENT = 200  # hands. With more, the host is told why the start is slow
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredHand:
    """A hand's row, its log, and the state that the log makes, all under the players' present names.

    `renamed` has a sentence for each who then had another.
    """

    row: HandRow
    entries: list[Entry]
    hand: Hand
    renamed: list[str]

    @property
    def is_only_dealt(self) -> bool:
        """Whether the camera saw cards dealt, and nothing more that still stands has happened or been said."""
        untouched = not any(is_a_person(entry.author) for entry in standing(self.entries))
        held = {number: slot for number, slot in self.hand.slots.items() if slot.fate == "held"}
        return untouched and not self.hand.seen_folds and replace(self.hand, deal_seen=(), slots=held).is_blank


class Hands:
    """All changes to hands are made here, inside a transaction. It keeps each table's last hand in memory.

    `on_tournament_hand_booked` is called once such a hand has been booked, amended or reopened.
    """

    def __init__(self, store: Store, books: Books) -> None:
        self._store, self._books = store, books
        self.on_tournament_hand_booked: Callable[[StoredHand, Origin], None] | None = None
        self._load_the_last()
        books.listeners.append(self._load_the_last)
        for live in self.live:
            self.discard_if_blank(live)
        if len(unsummarised := store.unsummarised()) > _SUMMARISED_IN_A_MOMENT:
            _log.warning("Working out the statistics of %d stored hands. This is done only once.", len(unsummarised))
        for hand, outdated in unsummarised:
            self._summarise(self.load(hand), outdated)

    def _summarise(self, stored: StoredHand, outdated: Summary | None) -> None:
        """An outdated summary keeps its best hand, since a high-hand prize may have been paid by it."""
        summary = summarise(stored.hand, rule(stored.hand))
        self._store.put_summary(stored.row.id, replace(summary, best=outdated.best) if outdated else summary)
        self._store.put_sums(stored.row.session, None)

    def _load_the_last(self) -> None:
        dealt = self._store.hands_by_table(self._books.session_id)
        self._dealt = {table: count for table, count, _ in dealt}
        self._last = {table: self.load(last) for table, _, last in dealt if table in self._books.session().tables}

    def load(self, hand: int) -> StoredHand:
        if (row := self._store.hand(hand)).number < 0:
            raise InputError("that hand was taken back")
        entries, renamed = as_named_now(self._store.entries(hand), self._books.people)
        return StoredHand(row, entries, replay_hand(entries), renamed)

    def last_at(self, table: int) -> StoredHand | None:
        """The table's latest hand in the open session, whether or not it is over."""
        return self._last.get(table)

    def dealt_at(self, table: int) -> int:
        """How many hands the table has begun in the open session."""
        return self._dealt.get(table, 0)

    @property
    def live(self) -> list[StoredHand]:
        """The hands being played, at all tables."""
        return [last for last in self._last.values() if not last.hand.closed]

    @property
    def next_number(self) -> int:
        """A session's hands are numbered in one series, whichever tables deal them."""
        return 1 + self._store.last_number(self._books.session_id)

    def playing_in(self, player: int) -> tuple[StoredHand, Seat] | None:
        """The hand being played in which the player has a seat.

        One whom a tournament has moved may have a seat in two, and is then playing the one that began first.
        """
        records, in_order = self._books.people.records(player), sorted(self.live, key=lambda live: live.row.id)
        return next(((live, s) for live in in_order for s in live.hand.seats.values() if s.player in records), None)

    def begin(self, table: int, opening: ev.HandOpened, origin: Origin) -> StoredHand:
        self._books.date_the_session()
        row = self._store.add_hand(self._books.session_id, table, self.next_number)
        self._store.append(row.session, row.id, opening, origin)
        self._last, self._dealt[table] = self._last | {table: self.load(row.id)}, self.dealt_at(table) + 1
        return self._last[table]

    def discard_if_blank(self, live: StoredHand | None) -> None:
        """A hand in which nothing has happened does not exist: it holds no seats, no number and no button."""
        if live and live.hand.is_blank:
            self.discard(live)

    def discard(self, live: StoredHand) -> None:
        self._place_chips(live.row, None, Pushed({}, True), Origin.fresh("referee"))
        self._store.discard_hand(live.row.id)
        self._load_the_last()

    def _is_the_last(self, row: HandRow) -> bool:
        return any(last.row.id == row.id for last in self._last.values())

    def append(self, stored: StoredHand, events: list[ev.HandEvent], origin: Origin) -> StoredHand:
        """Only a table's last hand can go back to being played. An earlier one is closed again at once."""
        added = [Entry(event, origin.author, origin.request) for event in events]
        check_events(stored.entries, added)
        row, entries = stored.row, stored.entries + added
        for event in events:
            self._store.append(row.session, row.id, event, origin)
        changed = replace(stored, entries=entries, hand=replay_hand(entries))
        if not changed.hand.closed and not self._is_the_last(row):
            return self.append(replace(changed, hand=stored.hand), [ev.HandClosed()], replace(origin, author="referee"))
        is_only_flagged = all(isinstance(event, ev.HandFlagged) for event in events)
        if is_booked := (changed.hand.closed or stored.hand.closed) and not is_only_flagged:
            self._book(stored.hand, changed, origin)
        players = [seat.player for seat in changed.hand.seats.values() if seat.player and seat.dealt_in]
        self._store.index_hand(row.id, changed.hand.flagged, was_corrected(entries), players)
        if self._is_the_last(row):
            self._last[row.table] = changed
        if is_booked and changed.hand.stakes.tournament and self.on_tournament_hand_booked:
            self.on_tournament_hand_booked(changed, origin)
        return changed

    def undoable(self, stored: StoredHand) -> Entry | None:
        """The latest change by a person that still stands, and that Undo can take back."""
        is_last = self._is_the_last(stored.row)
        own = (entry for entry in reversed(standing(stored.entries)) if is_a_person(entry.author) and entry.event.undo)
        return next((entry for entry in own if is_last or not isinstance(entry.event, ev.HandClosed)), None)

    def stacks_are_free(self, row: HandRow) -> bool:
        """Whether a change to this hand's chips could reach the stacks: its night is open, and they are not in play."""
        playing = filter(None, map(self.playing_in, self._store.players_in(row.id)))
        later = [*(live for live in self.live if live.row.table == row.table), *(live for live, _ in playing)]
        is_busy = any(live.row.id != row.id and live.hand.has_chips_in for live in later)
        return row.session == self._books.session_id and not is_busy

    def _place_chips(self, row: HandRow, booked: Pushed | None, due: Pushed | None, origin: Origin) -> None:
        """Says where a hand's chips lie, if it had moved any. Call it while the books still hold what was `booked`."""
        earlier = self._books.session(row.session).amended.get(row.id)
        if earlier or booked:
            chips = amend_chips(self._books.ledger(row.session), row.id, booked, due, self.stacks_are_free(row))
            if chips and chips != earlier:
                self._books.record(ChipsAmended(chips), replace(origin, author="referee"), row.session)

    def _book(self, before: Hand, stored: StoredHand, origin: Origin) -> None:
        hand, row, ruling = stored.hand, stored.row, rule(stored.hand)
        if hand.stakes.tournament:  # its chips are not money, so an amendment leaves no debt
            self._books.book(row, hand, ruling)
            return
        was, now = chips_in(self._store.lines(row.id)), chips_in(ledger_lines(hand, ruling)) if hand.closed else {}
        if was or (before.void and before.moves_stacks):
            booked: Pushed | None = Pushed(was, True)
        else:
            booked = pot_shares(before, rule(before)) if before.closed and before.pots else None
        # A hand that goes back to being played gives its chips back, as a void one does, unless they are counted.
        back = {player: -amount for player, amount in was.items()}
        is_returned = not hand.closed and bool(was) and stacks_can_take(self._books.ledger(row.session), row.id, back)
        is_in_stacks = now or is_returned or (hand.void and hand.moves_stacks)
        self._place_chips(row, booked, Pushed(now, True) if is_in_stacks else pot_shares(hand, ruling), origin)
        self._books.book(row, hand, ruling)
