"""Writes what the camera sees into the journal."""

from feltwatch_engine.cards import Card
from feltwatch_engine.games import FLOP
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import replay_hand, standing
from feltwatch_engine.hand.ruling import known_cards
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.changes import Changes
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.watching.interpreter import Interpreter
from feltwatch_referee.watching.unfollowed import UnfollowedDetector
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import Scan, ZoneState

_COMES_BACK_WITHIN = 60.0  # seconds; the very same board so soon after its sweep was only hidden


def _names_in(hand: Hand) -> list[Card]:
    return [card for slot in hand.slots.values() for card in (slot.card, slot.read_as) if card]


class Recorder:
    """Opens hands, and stores the interpreter's events with their pictures.

    It lives as long as one unbroken run of frames.
    """

    def __init__(
        self,
        journal: Journal,
        keeper: PictureKeeper,
        changes: Changes,
        ignored: list[Card],
    ) -> None:
        self._journal, self._keeper, self._changes = journal, keeper, changes
        self._interpreter = Interpreter()
        self._interpreter.ignore(ignored)
        self.unfollowed = UnfollowedDetector()
        self._following: int | None = None
        self._swept: tuple[int, float] | None = None  # the hand that the camera last closed, and when
        self._noted = 0  # the finished hand whose cards the interpreter has been told about
        self._uncleared = False  # whether the board has yet to be seen empty since the dealer ended a hand
        last = journal.last
        if last and last.hand.closed and self._closing(last).author == "camera":
            self._noted = last.row.id

    @staticmethod
    def _closing(stored: StoredHand) -> ev.Entry:
        return next(entry for entry in standing(stored.entries) if isinstance(entry.event, ev.ENDINGS))

    def see(self, scan: Scan) -> None:
        self._follow(scan)
        if (live := self._journal.live) and live.hand.slots:
            self.unfollowed.following(scan.time)
        else:
            self.unfollowed.see(self._interpreter.fresh(scan), len(self._journal.session.dealt_in), scan.time)

    def _follow(self, scan: Scan) -> None:
        origin = Origin.fresh("camera", scan.time)
        live = self._journal.live or self._open(scan, origin)
        if live is None:
            return
        if live.row.id != self._following:
            if self._following and self._following != self._noted:  # the dealer ended one and began the next
                self._interpreter.ignore(_names_in(replay_hand(self._journal.store.entries(self._following))))
            self._interpreter.start_hand()
            self._following, self._noted = live.row.id, 0
        # A hand begun by a bet or a tap waits for the same signs as any other, or the shuffle would join it.
        if not live.hand.slots and self._interpreter.opening(scan, live.hand.game) is None:
            return
        matching = self._interpreter.follow(live.hand, scan)
        if matching.events:
            with self._changes.transaction():
                changed = self._journal.append(live, matching.events, origin)
                self._keeper.camera_changed(live.hand, changed, matching.read)
            if changed.hand.closed:
                self._swept, self._noted = (live.row.id, scan.time), live.row.id
        elif name := self._keeper.movement(live):
            with self._changes.transaction():
                self._keeper.keep_movement(live, name)

    def _open(self, scan: Scan, origin: Origin) -> StoredHand | None:
        journal, last = self._journal, self._journal.last
        if last and self._following and self._following > last.row.id:  # a blank hand has been taken back
            self._noted = last.row.id
        if last and last.row.id != self._noted:  # the dealer ended it, so its cards may still be out
            self._interpreter.ignore([*_names_in(last.hand), *(card.card for card in scan.cards if self._following)])
            self._noted, self._uncleared = last.row.id, True
        self._following = None
        self._uncleared &= scan.states[BOARD_ZONE] is not ZoneState.EMPTY
        board = self._interpreter.opening(scan, journal.session.game)
        if board is None or len(journal.session.dealt_in) < 2:
            return None
        if last and self._uncleared and len(old := known_cards(last.hand, ev.BOARD)) >= FLOP and board >= set(old):
            self._interpreter.ignore(card.card for card in scan.cards)  # it was only covered for a long while
            return None
        with self._changes.transaction():
            if last and board and self._has_come_back(last, board, scan.time):
                return journal.append(last, [ev.Undone(self._closing(last).request)], origin)
            return journal.begin_hand(origin)

    def _has_come_back(self, last: StoredHand, board: set[Card], now: float) -> bool:
        """Whether this is the last hand's very board, moments after its sweep.

        It was only hidden, and must not be booked twice.
        """
        recent = self._swept is not None and self._swept[0] == last.row.id and now - self._swept[1] < _COMES_BACK_WITHIN
        settled = last.hand.void or last.hand.awarded
        return recent and not settled and board == set(known_cards(last.hand, ev.BOARD))
