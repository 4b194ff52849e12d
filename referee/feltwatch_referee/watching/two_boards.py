"""Follows two boards, which are told apart by the row that each card lies in."""

import numpy as np

from feltwatch_engine.games import FLOP
from feltwatch_engine.hand.events import BOARD, BOARDS
from feltwatch_referee.watching.matching import TOGETHER, Matching, in_order_dealt
from feltwatch_vision.layout.arrangement import ROW_GAP, apart, in_reading_order, levels, parallel
from feltwatch_vision.layout.rows import is_row
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import TableCard

_STREET = 0.6  # seconds that a sure card must lie: longer than with one board, to see which row it joins
_DOUBT = 1.2  # seconds for a card that cannot be read, since it may yet be
_ODDITY = 2.5  # seconds for a crooked card, or while a known one is hidden
_NEAR = 15.0  # spans from a board, within which a card outside the zone may belong to it
_CLEAR = 4.5  # spans from every known card; nearer is that card, read again


class TwoBoardChanges:
    """Both boards in one scan.

    Cards that may be theirs are held back from the seats, even when a row spills out of the zone.
    """

    def __init__(self, matching: Matching) -> None:
        self._matching, hand, homes = matching, matching.hand, matching.memory.homes
        slots = {place: hand.held(place) for place in BOARDS}
        self._known = [homes[slot.id] for held in slots.values() for slot in held if slot.id in homes]
        self._hidden = any(slot.id in homes and not matching.at_home(slot) for held in slots.values() for slot in held)
        slots[BOARD] = slots[BOARD][hand.shared :]
        self._own = {place: [homes[slot.id] for slot in held if slot.id in homes] for place, held in slots.items()}
        self._room = {place: hand.room_on(place) for place in BOARDS}
        self._unbegun = [place for place in BOARDS if not slots[place]]
        self._new = [] if hand.run_out else self._candidates()
        matching.hold_back([card for card in self._new if card.zone != BOARD_ZONE])

    def _candidates(self) -> list[TableCard]:
        matching = self._matching
        doubts = [] if any(map(matching.typed_but_unseen, BOARDS)) or self._hidden else matching.doubts
        cards = [c for c in matching.strangers + doubts if all(apart(c, known) > _CLEAR for known in self._known)]
        inside = [card for card in cards if card.zone == BOARD_ZONE]
        anchors = self._known + inside

        def belongs(card: TableCard) -> bool:
            beside = any(parallel(card, other) and apart(card, other) < _NEAR for other in anchors)
            return card.whole and beside and (card.zone is None or bool(self._rows_of(card)))

        return inside + [card for card in cards if card not in inside and belongs(card)]

    def _rows_of(self, card: TableCard) -> list[str]:
        """The boards that it is level with."""
        offsets = {c: offset for level in levels([*self._known, card]) for c, offset in level.items()}
        return [
            place
            for place, own in self._own.items()
            if own and abs(offsets[card] - np.mean([offsets[other] for other in own])) < ROW_GAP
        ]

    def _wait(self) -> float | None:
        """Seconds that the new cards must lie to be believed. None if they look like a heap."""
        new, reference = self._new, (self._known + self._new)[0]
        if all(parallel(card, reference) and (card.whole or not card.sure) for card in new):
            return _ODDITY if self._hidden else _STREET if all(card.sure for card in new) else _DOUBT
        return _ODDITY if len(new) == 1 and new[0].sure and not self._hidden else None

    def follow(self) -> bool:
        """Whether there are new cards to place, now or once they have lain."""
        matching = self._matching
        if not self._new or (wait := self._wait()) is None or len(self._new) > sum(self._room.values()):
            return False
        if matching.lain(*self._new) < wait:
            return True
        start = min(card.since for card in self._new)
        rows = [row for level in levels(self._known + self._new) if (row := [c for c in level if c in self._new])]
        if self._known:
            rows.sort(key=lambda row: min(apart(card, known) for card in row for known in self._known))
        rows.sort(key=lambda row: min(card.since for card in row) > start + TOGETHER)
        return any(self._place(row) for row in rows)

    def _place(self, row: list[TableCard]) -> bool:
        matching = self._matching
        place = next((p for p in [*self._rows_of(row[0]), *self._unbegun] if self._room[p] > 0), None)
        if place is None or not is_row(row) or not any(card.sure or self._own[place] for card in row):
            return False
        if place in self._unbegun and not matching.hand.shared and len(row) < FLOP:
            return False
        if before := matching.hand.board(place):
            row = in_order_dealt(row, matching.memory.homes.get(before[0].id, row[0]))
        else:
            row = in_reading_order(row)
        if len(row) > self._room[place] and place != BOARD:
            return False
        for card in row[: self._room[place]]:
            matching.place(card, place)
        return True
