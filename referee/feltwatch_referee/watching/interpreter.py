"""Decides when a hand begins and ends, and follows it in between."""

from collections.abc import Iterable

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.games import FLOP, Game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import BOARDS
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.watching.board import BoardChanges, settled_board
from feltwatch_referee.watching.claims import claim_cards
from feltwatch_referee.watching.matching import Matching, SlotMemory, zone_of
from feltwatch_referee.watching.seats import SeatChanges
from feltwatch_referee.watching.two_boards import TwoBoardChanges
from feltwatch_vision.layout.arrangement import in_reading_order
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import Scan, TableCard, ZoneState

_SWEPT = 1.0  # seconds that the table must be bare before the hand is booked
_SWEPT_UNWATCHED = 8.0  # seconds, if the hand's cards were never in sight: a camera takes a while to focus
_NEXT_HAND = 2.0  # seconds that a fresh flop must lie to end a hand whose sweep went unseen
_LEFTOVER_GONE = 2.5  # seconds out of sight before a finished hand's card may count again
_LEFTOVER_BURIED = 10.0  # the same while the board is covered, and the card may be under something
_LATE_HAND = 1.5  # seconds that a whole hand must lie to count once the tidying has begun


class Interpreter:
    """Turns scans into a hand's events. It lives as long as one unbroken run of frames."""

    def __init__(self) -> None:
        self._leftovers: dict[Card, float | None] = {}
        self.start_hand()

    def start_hand(self) -> None:
        self._memory = SlotMemory()
        self._empty_since: float | None = None
        self._faults_known: int | None = None

    def ignore(self, cards: Iterable[Card]) -> None:
        """Leaves out cards that are finished with, though they may still lie on the table."""
        self._leftovers.update(dict.fromkeys(cards))

    def _age_leftovers(self, scan: Scan) -> None:
        in_sight = {card.card for card in scan.cards if card.zone is not None}
        board = scan.states[BOARD_ZONE]
        cleared = board is ZoneState.EMPTY and not in_sight & self._leftovers.keys()
        patience = _SWEPT if cleared else _LEFTOVER_BURIED if board is ZoneState.UNSEEN else _LEFTOVER_GONE
        for card, last in list(self._leftovers.items()):
            if last is None or card in in_sight or scan.blind:
                self._leftovers[card] = scan.time
            elif scan.time - last >= patience:
                del self._leftovers[card]

    def fresh(self, scan: Scan) -> list[TableCard]:
        """The cards in sight that are not left over from a finished hand."""
        return [card for card in scan.cards if card.card not in self._leftovers]

    def opening(self, scan: Scan, game: Game) -> set[Card] | None:
        """The board, perhaps empty, of a hand that is beginning; None when none is."""
        self._age_leftovers(scan)
        cards = self.fresh(scan)
        if any(card.card in self._leftovers for card in scan.in_zone(BOARD_ZONE)):
            return None
        if row := settled_board([card for card in cards if card.zone == BOARD_ZONE], scan.time):
            return {card.card for card in row}
        settled = [card.zone for card in cards if card.sure and scan.time - card.since >= 0.5]
        hands = sum(game.hole <= settled.count(zone) <= game.hole + 1 for zone in range(1, len(scan.states)))
        return set() if hands >= 2 and settled.count(BOARD_ZONE) < FLOP and not self._leftovers else None

    def follow(self, hand: Hand, scan: Scan) -> Matching:
        """Matches a scan to the hand. The matching holds the events that follow."""
        self._age_leftovers(scan)
        if self._faults_known is not None and len(hand.faults) > self._faults_known:
            self.ignore(slot.read_as for slot in hand.slots.values() if slot.fate == "taken back" and slot.read_as)
        self._faults_known = len(hand.faults)
        held = {slot.read_as for slot in hand.slots.values() if slot.fate == "held"}
        matching = Matching(hand, scan, self._memory, self._leftovers.keys() - held)
        if (swept := self._is_swept(matching)) or self._is_next_hand(matching):
            # After a sweep that went unseen, a card that has changed places has been dealt again.
            left = [
                slot for slot in hand.slots.values() if slot.id in matching.seen and (swept or matching.at_home(slot))
            ]
            self.ignore(card.card for card in (matching.seen[slot.id] for slot in left) if card.zone)
            matching.events.append(ev.HandClosed())
        elif not scan.blind and not matching.take_back_misreads():
            self._follow_cards(matching)
        return matching

    @staticmethod
    def _follow_cards(matching: Matching) -> None:
        hand = matching.hand
        two = TwoBoardChanges(matching) if hand.shared is not None and hand.street >= hand.shared else None
        board = BoardChanges(matching)
        claimed, tossed = claim_cards(matching)
        matching.settle_doubts()
        board.follow(two)
        for seat in hand.seats.values():
            new = claimed.get(seat.number, [])
            if seat.number >= len(matching.scan.states) or not hand.is_live(seat):
                continue
            # A hand tabled late must not be lost because the dealer has begun to tidy.
            whole = sum(card.sure for card in new) == hand.game.hole and not hand.held(seat.place)
            if not board.being_swept or (whole and board.in_sight >= FLOP and matching.lain(*new) >= _LATE_HAND):
                SeatChanges(matching, seat, new).follow(board.in_sight > 0)
        for toss in [] if board.being_swept else tossed:
            cards = in_reading_order(toss.cards)
            for card in cards:
                matching.place(card, toss.seat.place)
            if not toss.certain:
                names = tuple(card_names(card.card for card in cards))
                matching.events.append(ev.QuestionRaised("whose-hand", names, toss.seat.number))

    def _is_swept(self, matching: Matching) -> bool:
        hand, scan, homes = matching.hand, matching.scan, self._memory.homes
        held = [slot for slot in hand.slots.values() if slot.fate == "held"]
        zones = {zone_of(slot.place) for slot in held if slot.placed_by == "camera" or slot.id in homes}
        # Hands turned face down leave a seat unseen, so the board speaks for the table when there is one.
        witnesses = {BOARD_ZONE} if BOARD_ZONE in zones else zones & set(range(len(scan.states)))
        lying = any(slot.id in matching.seen and matching.seen[slot.id].zone is not None for slot in held)
        if lying or not witnesses or any(scan.states[zone] is not ZoneState.EMPTY for zone in witnesses):
            self._empty_since = None
            return False
        if self._empty_since is None:
            self._empty_since = scan.time
        return scan.time - self._empty_since >= (_SWEPT if homes else _SWEPT_UNWATCHED)

    @staticmethod
    def _is_next_hand(matching: Matching) -> bool:
        """Whether a fresh flop lies where the old board was, so that the sweep went unseen."""
        hand, scan = matching.hand, matching.scan
        row = settled_board(scan.in_zone(BOARD_ZONE), scan.time)
        board = [
            slot for place in BOARDS for slot in hand.held(place) if slot.placed_by == "camera" and not slot.by_dealer
        ]
        fresh = [card for card in row if card.sure and card.whole and all(card.card != slot.card for slot in board)]
        own = [{slot.card for slot in hand.held(seat.place)} for seat in hand.seats.values()]
        drawn_in = any(sum(card.card in cards for card in row) >= FLOP for cards in own)
        lately = sum(slot.id in matching.memory.homes and matching.away_for(slot) < _NEXT_HAND for slot in board)
        stayed = max(len(row) - len(fresh), lately)
        replaced = (len(fresh) >= 2 and stayed <= 1) or min(len(fresh), len(board) - stayed) >= FLOP
        return len(board) >= FLOP and replaced and not drawn_in and matching.lain(*row) >= _NEXT_HAND
