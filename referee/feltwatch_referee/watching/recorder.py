"""Writes what the camera sees into the journal."""

import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager

from feltwatch_engine.cards import Card
from feltwatch_engine.games import FLOP
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import standing
from feltwatch_engine.hand.ruling import known_cards
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.evidence.keeper import Keeper
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.watching.interpreter import Watcher
from feltwatch_referee.watching.unfollowed import UnfollowedWatch
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import TableView, ZoneState

_COMES_BACK_WITHIN = 60.0  # seconds


def _names_in(hand: Hand) -> list[Card]:
    return [card for slot in hand.slots.values() for card in (slot.card, slot.read_as) if card]


class Observer:
    """Lives as long as one unbroken run of frames. `change` is the referee's transaction."""

    def __init__(
        self, journal: Journal, keeper: Keeper, change: Callable[[], AbstractContextManager[None]], ignored: list[Card]
    ) -> None:
        self._journal, self._keeper, self._change = journal, keeper, change
        self._watcher = Watcher()
        self._watcher.ignore(ignored)
        self.unfollowed = UnfollowedWatch()
        self._following: int | None = None
        self._swept: tuple[int, float] | None = None  # the hand that the camera last closed, and when
        self._noted = 0  # the finished hand whose cards the watcher has been told about
        self._uncleared = False  # whether the board has yet to be seen empty since the dealer ended a hand
        last = journal.last
        if last and last.hand.closed and self._closing(last).author == "camera":
            self._noted = last.row.id

    @staticmethod
    def _closing(stored: StoredHand) -> ev.Entry:
        closers = (ev.HandClosed, ev.HandAwarded, ev.HandVoided)
        return next(entry for entry in standing(stored.entries) if isinstance(entry.event, closers))

    def see(self, view: TableView) -> None:
        self._follow(view)
        if (live := self._journal.live) and live.hand.slots:
            self.unfollowed.following(view.time)
        else:
            self.unfollowed.see(self._watcher.fresh(view), len(self._journal.session.dealt_in), view.time)

    def _follow(self, view: TableView) -> None:
        origin = Origin("camera", uuid.uuid4().hex, view.time)
        live = self._journal.live or self._open(view, origin)
        if live is None:
            return
        if live.row.id != self._following:
            if self._following and self._following != self._noted:  # the dealer ended one and began the next
                self._watcher.ignore(_names_in(self._journal.load(self._following).hand))
            self._watcher.start_hand()
            self._following, self._noted = live.row.id, 0
        # A hand begun by a bet or a tap waits for the same signs as any other, or the shuffle would join it.
        if not live.hand.slots and self._watcher.opening(view, live.hand.game) is None:
            return
        sight = self._watcher.follow(live.hand, view)
        if sight.events:
            with self._change():
                changed = self._journal.append(live, sight.events, origin)
                self._keeper.camera_changed(live.hand, changed, sight.read)
            if changed.hand.closed:
                self._swept, self._noted = (live.row.id, view.time), live.row.id
        elif name := self._keeper.movement(live):
            with self._change():
                self._keeper.keep_movement(live, name)

    def _open(self, view: TableView, origin: Origin) -> StoredHand | None:
        journal, last = self._journal, self._journal.last
        if last and last.row.id != self._noted:  # the dealer ended it, so its cards may still be out
            self._watcher.ignore([*_names_in(last.hand), *(card.card for card in view.cards if self._following)])
            self._noted, self._uncleared = last.row.id, True
        self._following = None
        self._uncleared &= view.states[BOARD_ZONE] is not ZoneState.EMPTY
        board = self._watcher.opening(view, journal.session.game)
        if board is None or len(journal.session.dealt_in) < 2:
            return None
        if last and self._uncleared and len(old := known_cards(last.hand, ev.BOARD)) >= FLOP and board >= set(old):
            self._watcher.ignore(card.card for card in view.cards)  # it was only covered for a long while
            return None
        with self._change():
            if last and board and self._has_come_back(last, board, view.time):
                return journal.append(last, [ev.Undone(self._closing(last).request)], origin)
            return journal.open_hand(origin)

    def _has_come_back(self, last: StoredHand, board: set[Card], now: float) -> bool:
        """The very same board, moments after its sweep, was only hidden. It must not be booked twice."""
        recent = self._swept is not None and self._swept[0] == last.row.id and now - self._swept[1] < _COMES_BACK_WITHIN
        settled = last.hand.void or last.hand.awarded
        return recent and not settled and board == set(known_cards(last.hand, ev.BOARD))
