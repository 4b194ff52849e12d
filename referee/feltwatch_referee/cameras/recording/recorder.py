"""Writes what the camera sees into the books, one hand after another."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.games import FLOP
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import replay_hand, standing
from feltwatch_engine.hand.ruling import known_cards
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.cameras.recording.bet_events import bet_events
from feltwatch_referee.cameras.recording.seat_events import seat_events
from feltwatch_referee.cameras.recording.seat_keeper import SeatKeeper
from feltwatch_referee.cameras.recording.table_events import closing_event, table_events
from feltwatch_referee.cameras.recording.unfollowed import UnfollowedDetector
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.following.boundary import Boundary
from feltwatch_referee.following.follower import SETTLES_IN, Estimate, follow
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.table import Table
from feltwatch_vision.sightings import Log
from feltwatch_vision.tracking.sighting_tracker import SightingTracker
from feltwatch_vision.tracking.tracker import Scan

_FOLLOW_EVERY = (0.75, 2.0)  # seconds between estimates at most: while costs are still growing, and after
_SHARE_OF_AGE = 0.35  # of the newest card's age: the longest wait for an estimate while a card is unexplained
_KEEP_EVERY = 1.0  # seconds between saves of the sightings, while they are changing
_COMES_BACK_WITHIN = 60.0  # seconds; the very same board so soon after its sweep was only hidden
_REMEMBERED = 30.0  # seconds for which something that has gone may yet be part of a hand that has not begun
_STILL_AFTER_END = 1.5  # seconds for which a table is taken to stay as it is, once a recording has ended
_TAKEN_AWAY = 2.5  # seconds out of sight, after which cards laid out as a test may be dealt


def _closing(stored: StoredHand) -> ev.Entry:
    return next(entry for entry in standing(stored.entries) if isinstance(entry.event, ev.ENDINGS))


def _stored_board(hand: Hand) -> set[str]:
    return set(card_names(known_cards(hand, BOARD)))


def _board_of(estimate: Estimate) -> set[str | None]:
    return {explained.card for explained in estimate.explanation.cards.get(BOARD, ())}


def _seen_with_cards(estimate: Estimate, seats: set[int]) -> set[int]:
    """A tournament's players are known, so a chair that one has left is empty until cards are seen there."""
    return {seat for seat in seats if seat in estimate.seen or estimate.explanation.cards.get(seat_place(seat))}


class Recorder:
    """Opens hands, and stores their events with their pictures and sightings.

    It follows a hand on the table until its cards are cleared, even if the dealer has ended it sooner, so that what is
    left of it is never taken for the next.
    """

    def __init__(self, table: Table, keeper: PictureKeeper) -> None:
        self._table, self._keeper, self._changes = table, keeper, table.changes
        last = table.last
        unswept = last if last and not (last.hand.closed and _closing(last).author == "camera") else None
        packed = table.changes.store.pictures.sightings(unswept.row.id) if unswept else None
        known = [slot.sighting or 0 for slot in unswept.hand.slots.values()] if unswept else []
        self.sighting_tracker = SightingTracker(codec.decode_log(packed) if packed else None, max(known, default=0) + 1)
        self._following = unswept.row.id if unswept and (packed or not unswept.hand.closed) else None
        # The hand has cards but its sightings are lost, so it is not changed until the same board is seen again.
        self._unconfirmed = bool(unswept and self._following and not packed and unswept.hand.street >= FLOP)
        self._ended: tuple[float, Hand] | None = None  # when the dealer ended the hand being followed, and how it stood
        self._swept: tuple[int, Log] | None = None  # the id and sightings of the hand that the camera last closed
        self._disregarded: dict[str, float | None] = {}  # when each was last seen
        self._followed_at = self._changed_at = self._moved_at = self._kept_at = -inf
        self._last_counts, self._all_explained = (-1, -1), False
        self.unfollowed, self.seat_keeper = UnfollowedDetector(), SeatKeeper(table)

    def interrupt(self) -> None:
        self.sighting_tracker.interrupt()
        self.unfollowed = UnfollowedDetector()

    def disregard(self, cards: Iterable[Card]) -> None:
        """Opens no hand on these cards, nor on anything seen so far."""
        self._disregarded = dict.fromkeys(card_names(cards))
        self._finish(Boundary(inf))

    def _without_disregarded(self, scan: Scan) -> Scan:
        in_sight = {str(card.card) for card in scan.cards}
        for name, last in list(self._disregarded.items()):
            if last is None or name in in_sight or scan.blind or last > scan.time:
                self._disregarded[name] = scan.time
            elif scan.time - last >= _TAKEN_AWAY:
                del self._disregarded[name]
        cards = [card for card in scan.cards if str(card.card) not in self._disregarded]
        return replace(scan, cards=cards, boxes=[]) if len(cards) < len(scan.cards) else scan

    def see(self, scan: Scan) -> None:
        self.sighting_tracker.see(scan := self._without_disregarded(scan))
        now, state = self.sighting_tracker.now, (self.sighting_tracker.changes, self._changes.saves)
        if state[0] != self._last_counts[0]:
            self._moved_at = now
        if state != self._last_counts:
            self._last_counts, self._changed_at = state, now
        wait, came = _FOLLOW_EVERY[now - self._changed_at > SETTLES_IN], self.sighting_tracker.card_came_at
        if came > self._followed_at or not self._all_explained:
            wait = min(wait, _SHARE_OF_AGE * (now - came))
        if not scan.blind and now - self._followed_at >= wait:
            self._followed_at = now
            self._follow(Origin.fresh("camera", scan.time))
            self._last_counts = (self._last_counts[0], self._changes.saves)  # ignores the saves that it has just made
        live = self._table.live
        self._keeper.film(now, live or (self._table.last if self._ended else None))
        if self._ended or (live and any(slot.fate == "held" for slot in live.hand.slots.values())):
            self.unfollowed.following(scan.time)
        else:
            self.unfollowed.see(self.sighting_tracker.counting, len(self._table.seating.places), scan.time)
        if live and (name := self._keeper.movement(live, self._table.seating)):
            with self._changes.transaction():
                self._keeper.keep_movement(live, name)

    def finish(self, origin: Origin) -> None:
        """Follows the hand one last time, since no more will be seen."""
        if self.sighting_tracker.changes:
            self._follow(origin, final=True)

    def _follow(self, origin: Origin, final: bool = False) -> None:
        table, live = self._table, self._table.live
        self._all_explained = False
        if self._following and not (live and live.row.id == self._following):
            if table.changes.store.hand(self._following).number > 0:
                self._wait_for_the_sweep(self._following)
                return
            self._following = None  # it was discarded, so it may open again
        self._ended, self._following = None, live.row.id if live else None
        constraints = self.seat_keeper.constraints(live.hand if live else table.next_opening().new_hand())
        log = self.sighting_tracker.log.extended_by(_STILL_AFTER_END) if final else self.sighting_tracker.log
        log = self.seat_keeper.with_seats(log, self.sighting_tracker.size, constraints)
        if len(log.pictured.seats) < 2:  # no hand can be followed yet
            self._forget_old_sightings(log)
            if (live := table.live) and live.is_only_dealt:  # what looked like a deal was not one
                with self._changes.transaction():
                    table.hands.discard(live)
            return
        named = self.seat_keeper.by_player(log, live.hand) if live else log
        stakes = table.next_stakes
        counting = replace(constraints, chip_values=table.chip_values, blinds=(stakes.small_blind, stakes.big_blind))
        estimate = follow((log := named or log).on_table(), counting, final=final)
        estimate = estimate if named else estimate.only_the_board()
        self._all_explained = self.sighting_tracker.cards.keys() <= estimate.sightings
        if estimate.has_begun and not estimate.boundary:
            drawn = range(1, len(table.seating.labels) + 1)  # these may be empty, unless cards were dealt there
            held = {number for number, seat in live.hand.seats.items() if seat.player} if live else set()
            taken = set(estimate.dealt or log.pictured.seats.keys() - drawn) - held
            self.seat_keeper.fill(sorted(_seen_with_cards(estimate, taken) if table.in_tournament else taken))
            live = self._update_seats(live, origin) if live else None
        if live and self._unconfirmed:
            estimate = self._confirm(live.hand, estimate)
        was_seen = live and (live.hand.deal_seen or any(slot.sighting for slot in live.hand.slots.values()))
        if live and (estimate.has_begun or was_seen):
            self._record(live, estimate, log, origin)
        elif live is None and estimate.has_begun and not estimate.boundary and len(table.set_up.dealt_in) >= 2:
            self._open(estimate, log, origin)
        elif live is None:
            self._forget_old_sightings(log)
        if estimate.boundary:
            self._finish(estimate.boundary, estimate)

    def _forget_old_sightings(self, log: Log) -> None:
        self.sighting_tracker.forget(lambda seen: seen.end < log.pictured.now - _REMEMBERED, changed=False)
        self.sighting_tracker.stacks.forget_before(log.pictured.now - _REMEMBERED)

    def _update_seats(self, live: StoredHand, origin: Origin) -> StoredHand:
        table = self._table
        if events := seat_events(live.hand, table.seats(), table.seating):
            with self._changes.transaction():
                live = table.hands.append(live, events, origin)
                table.update_chips(origin)
        return table.live or live

    def _confirm(self, hand: Hand, estimate: Estimate) -> Estimate:
        """Leaves a hand whose sightings are lost as it is, until its board is seen again or another takes its place."""
        board = _board_of(estimate)
        self._unconfirmed = len(board & _stored_board(hand)) < FLOP - 1
        if self._unconfirmed and board:
            return replace(estimate, boundary=Boundary(-inf, -inf))
        return replace(estimate, boundary=None) if self._unconfirmed else estimate

    def _wait_for_the_sweep(self, hand: int) -> None:
        self._ended = self._ended or (self.sighting_tracker.now, replay_hand(self._changes.store.entries(hand)))
        closed, constraints = self._ended[0], self.seat_keeper.constraints(self._ended[1])
        log = self.seat_keeper.with_seats(self.sighting_tracker.log, self.sighting_tracker.size, constraints)
        if boundary := follow(log.on_table(), constraints, closed).boundary if log.pictured.seats else Boundary(inf):
            self._finish(boundary)

    def _finish(self, boundary: Boundary, last: Estimate | None = None) -> None:
        self.sighting_tracker.forget(boundary.includes)
        self.sighting_tracker.stacks.forget_before(min(boundary.backs_from, self.sighting_tracker.now))
        if self._following and self._changes.store.hand(self._following).number > 0:
            self.seat_keeper.next_hand(last)
        self._following, self._ended, self._unconfirmed = None, None, False

    def _open(self, estimate: Estimate, log: Log, origin: Origin) -> None:
        table, last, swept = self._table, self._table.last, self._swept
        with self._changes.transaction():
            if last and swept and swept[0] == last.row.id and self._has_come_back(last.hand, swept[1], estimate):
                table.hands.append(last, [ev.Undone(_closing(last).request)], origin)
                self.sighting_tracker.recall(swept[1])
            else:
                live = table.begin_hand(origin)
                self._write(live, self._events(live, estimate), log, origin)
        self._following = table.live.row.id if table.live else None  # the dealer may end it before the next estimate

    def _has_come_back(self, last: Hand, its_log: Log, estimate: Estimate) -> bool:
        """Whether this is the last hand's very board, moments after its sweep. It must not be booked twice."""
        is_recent, board = self.sighting_tracker.now - its_log.pictured.now < _COMES_BACK_WITHIN, _stored_board(last)
        return is_recent and not (last.void or last.awarded) and len(board) >= FLOP and _board_of(estimate) == board

    def _events(self, live: StoredHand, estimate: Estimate) -> list[ev.HandEvent]:
        table = self._table
        events = table_events(live.hand, estimate, table.hands_begun - 1 in table.set_up.buttons_set)
        return events + (bet_events(table, live.hand, events, estimate.betting) if estimate.betting else [])

    def _record(self, live: StoredHand, estimate: Estimate, log: Log, origin: Origin) -> None:
        events = [] if self._unconfirmed else self._events(live, estimate)
        if not (events or estimate.boundary):
            self._keep_sightings(live, log)
            return
        with self._changes.transaction():
            if events:
                live = self._write(live, events, log, origin)
            if estimate.boundary and live.is_only_dealt and not estimate.was_played:
                self._table.hands.discard(live)  # a misdeal, or cards that were only put down
            elif estimate.boundary:
                # A request of its own, so that undoing it takes back nothing else.
                self._write(live, [closing_event(live.hand)], log, Origin.fresh("camera", origin.frame_time))
                self._swept = (live.row.id, log)
            else:
                self._table.hands.discard_if_blank(self._table.live)

    def _keep_sightings(self, live: StoredHand, log: Log) -> None:
        """Saves what has caused no event, such as how long a hand has lain face up, so that a restart knows it too."""
        now = log.pictured.now
        if not self._unconfirmed and self._kept_at < min(now - _KEEP_EVERY, self._moved_at + SETTLES_IN):
            with self._changes.transaction():
                self._keeper.keep_sightings(live.row.id, log)
            self._kept_at = now

    def _write(self, live: StoredHand, events: list[ev.HandEvent], log: Log, origin: Origin) -> StoredHand:
        changed, cards = self._table.hands.append(live, events, origin), self.sighting_tracker.cards
        named = {event.slot for event in events if isinstance(event, ev.CardPlaced | ev.CardNamed)}
        by_name = {card.card: card for card in cards.values() if card.sure}
        slots = (slot for slot in changed.hand.slots.values() if slot.id in named)
        found = {s.id: cards.get(s.sighting or 0) or (s.read_as and by_name.get(s.read_as)) for s in slots}
        read = {slot: card for slot, card in found.items() if card}
        self._keeper.camera_changed(live.hand, changed, read, log)
        self._kept_at = log.pictured.now
        return changed
