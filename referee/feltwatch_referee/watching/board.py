"""Finds what has changed on the board: new streets, a replaced card, and the heap of a sweep."""

from itertools import combinations, pairwise

from feltwatch_engine.cards import card_names
from feltwatch_engine.games import FLOP, RIVER
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import BOARD, BOARDS, SECOND_BOARD
from feltwatch_engine.hand.state import Slot
from feltwatch_referee.watching.matching import SAME_SPOT, Matching, in_order_dealt
from feltwatch_referee.watching.two_boards import TwoBoardChanges
from feltwatch_vision.layout.arrangement import apart, in_reading_order, levels, parallel, side_by_side
from feltwatch_vision.layout.rows import find_rows, is_row
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import TableCard, ZoneState

_STREET = 0.35  # seconds that a sure card must lie to be a street: just long enough to be at rest
_DOUBT = 1.0  # seconds for a card that cannot be read, since it may yet be
_ODDITY = 1.5  # seconds for anything unusual, which is more often a hand passing or a sweep
_SECOND_BOARD = 2.5  # seconds for cards that may be a second board, which would change the result
_CLEAR_OF_NEIGHBOURS = 3.5  # spans between two whole cards' middles: half a card's width
_A_CARD_APART = 5.5  # spans for a lone corner, which any nearer may be its neighbour's own
_TOUCHING = 8.0  # spans within which two cards touch, as in a heap
_LONG_GONE = 5.0  # seconds out of sight: longer than an arm rests on the board
_STRAIGHT = 0.97  # the cosine of 14 degrees; a spread board is straighter than a heap


def settled_board(cards: list[TableCard], now: float) -> list[TableCard]:
    """The three to five cards that make a board, if the board zone holds a row and not a heap."""
    sure = [card for card in cards if card.sure]
    if len(sure) >= 2 * FLOP and all(card.whole and parallel(card, sure[0]) for card in sure):
        rows = [list(row) for row in levels(sure)]
        if len(rows) == 2 and all(len(row) >= FLOP and is_row(row) for row in rows):  # a double board
            return settled_board(rows[0], now) if now - max(card.since for card in sure) >= _ODDITY else []
    if not 2 <= len(sure) <= RIVER + 1:
        return []
    # All but one of the cards may be the board too, once they have lain longer.
    rows = [row for row in find_rows(sure) if len(row) >= min(len(sure), max(FLOP, len(sure) - 1))]
    for row in sorted(rows, key=len, reverse=True):
        wait = _STREET if len(row) == len(sure) else _ODDITY
        if sum(card.whole for card in row) < len(row) - 1:
            # Overlapping cards are a board only when spread straight and alone: a heap shows stray corners too.
            straight = all(abs(first.down @ second.down) > _STRAIGHT for first, second in combinations(row, 2))
            if len(row) < len(cards) or not straight:
                continue
            wait = _ODDITY
        if now - max(card.since for card in sure) < wait:
            continue
        for doubt in (card for card in cards if not card.sure and now - card.since >= _DOUBT):
            if len(row) < RIVER and is_row([*row, doubt]) and all(apart(doubt, c) > _CLEAR_OF_NEIGHBOURS for c in row):
                row = [*row, doubt]
        if FLOP <= len(row) <= RIVER:
            return in_reading_order(row)
    return []


class BoardChanges:
    """One board in one scan. `follow` adds the events that it calls for to the matching."""

    def __init__(self, matching: Matching, place: str = BOARD) -> None:
        self._matching, self._place = matching, place
        self._slots = matching.hand.held(place)
        self._known = [slot for slot in self._slots if slot.id in matching.memory.homes]
        self._missing = [slot for slot in self._known if not matching.at_home(slot)]
        self._strangers = [card for card in matching.strangers if card.zone == BOARD_ZONE]
        self._doubts = [card for card in matching.doubts if card.zone == BOARD_ZONE]
        self._guests = [
            slot
            for slot in matching.hand.slots.values()
            if slot.place not in BOARDS and slot.fate == "held" and slot.id in matching.seen
            if matching.seen[slot.id].zone == BOARD_ZONE and not matching.at_home(slot)
        ]

    @property
    def in_sight(self) -> int:
        return len(self._known) - len(self._missing)

    @property
    def being_swept(self) -> bool:
        """Whether the board is going, or other cards are piling onto it.

        One hand drawn in beside it is only tidying.
        """
        # With the board out of sight, cards that turn up may already be the next hand's.
        dealt = [slot for slot in self._slots if slot.placed_by == "camera"]
        long_gone = sum(self._matching.away_for(slot) > _LONG_GONE for slot in dealt)
        if dealt and (not self.in_sight or 2 * long_gone > len(dealt)):
            return True
        if (
            sum(not self._matching.at_home(slot) for slot in dealt) >= 2
            and len(self._guests) + len(self._strangers) >= 2
        ):
            return True
        flop = [self._matching.seen[slot.id] for slot in self._known[:FLOP] if slot not in self._missing]
        if (self._guests or self._strangers) and not all(parallel(*pair) for pair in combinations(flop, 2)):
            return True
        if not self._missing:
            return False
        owners = {slot.place for slot in self._guests}
        heaped = len(self._guests) + len(self._strangers) >= (2 if len(self._missing) >= 2 else RIVER + 1)
        return self._matching.scan.states[BOARD_ZONE] is ZoneState.EMPTY or len(owners) >= 2 or heaped

    def follow(self, two: TwoBoardChanges | None) -> None:
        matching = self._matching
        if two:
            if not (self.being_swept or self._mend() or BoardChanges(matching, SECOND_BOARD)._mend() or two.follow()):
                self._question_the_rest()
        elif not self._slots:
            for card in settled_board(
                [c for c in matching.strangers + matching.doubts if c.zone == BOARD_ZONE], matching.scan.time
            ):
                matching.place(card, BOARD)
        elif not (self._drop_phantom() or self.being_swept or self._replacement() or self._streets()):
            self._question_the_rest()

    def _mend(self) -> bool:
        return self._drop_phantom() or self._replacement()

    def _drop_phantom(self) -> bool:
        """Removes a doubt that was never a card.

        Only the latest may go, or the streets after it would fall out of order.
        """
        matching = self._matching
        present = [matching.seen[slot.id] for slot in self._known if slot not in self._missing]
        for slot in (slot for slot in self._missing if slot.card is None and not slot.by_dealer):
            if any(card.sure and apart(card, matching.memory.homes[slot.id]) < SAME_SPOT for card in present):
                matching.events.append(ev.CardRemoved(slot.id))  # a second sight of the card that lies there
                return True
        if [slot.card for slot in self._missing] != [None] or self._missing[0] is not self._slots[-1]:
            return False
        if self._strangers or min(matching.scan.still_for[BOARD_ZONE], matching.away_for(self._missing[0])) < _ODDITY:
            return False
        matching.events.append(ev.CardRemoved(self._missing[0].id))
        return True

    def _replacement(self) -> bool:
        matching = self._matching
        if len(self._missing) != 1 or len(self._strangers) != 1:
            return False
        old, new = self._missing[0], self._strangers[0]
        home = matching.memory.homes[old.id]
        if old.card is None and side_by_side(new, home) and apart(home, new) < 2 * SAME_SPOT:
            matching.name(old, new)
            return True
        if apart(home, new) > SAME_SPOT:
            return False
        if not (old.by_dealer or self._guests) and new.whole and parallel(home, new) and matching.lain(new) >= _ODDITY:
            matching.events.append(ev.CardSwapped(old.id, matching.place(new, self._place)))
        return True

    def _in_line(self, card: TableCard) -> bool:
        row = [self._matching.memory.homes[slot.id] for slot in self._known]
        # A lone corner close to a known card is likelier that card's own, half covered and misread.
        clear = all(apart(card, other) > (_CLEAR_OF_NEIGHBOURS if card.whole else _A_CARD_APART) for other in row)
        level = sum(side_by_side(card, other) for other in row) * 2 > len(row)
        return level and (clear or (card.sure and card.whole and not self._missing))

    def _moved(self) -> bool:
        """Whether the cards known to be the board no longer make a row."""
        return not is_row([self._matching.memory.homes[slot.id] for slot in self._known])

    def _street_wait(self, new: list[TableCard], others: list[TableCard]) -> float | None:
        """How long these cards must lie to be a street; None if they look like the top of a heap."""
        crowded = any(apart(card, other) < _TOUCHING for card in new for other in others)
        whole = all(card.whole or not card.sure for card in new)
        if crowded or (self._missing and (others or self._doubts or self._moved() or not whole)):
            return None
        if self._missing:
            return _SECOND_BOARD
        if others or not whole:
            return _ODDITY
        return _STREET if all(card.sure for card in new) else _DOUBT

    def _streets(self) -> bool:
        matching, room = self._matching, RIVER - len(self._slots)
        if room <= 0 or not self.in_sight:
            return False
        new = [card for card in self._strangers if self._in_line(card)]
        if not matching.typed_but_unseen(BOARD) and not self._missing:
            new += [
                card
                for card in self._doubts
                if self._in_line(card) and all(apart(card, c) > _TOUCHING / 2 for c in new)
            ]
        wait = self._street_wait(new, [card for card in self._strangers if card not in new])
        if not new and len(self._strangers) == 1 and self._strangers[0].whole and not self._missing:
            new, wait = self._strangers, _SECOND_BOARD  # thrown down crooked
        if not new or len(new) > room or wait is None:
            return False
        if matching.lain(*new) >= wait:
            first, later = matching.memory.homes[self._known[0].id], self._dealt_after(new)
            matching.events += [ev.CardRemoved(slot.id) for slot in later]
            cards = [*new, *(matching.seen[slot.id] for slot in later)]
            for card in sorted(cards, key=lambda card: apart(card, first)) if later else in_order_dealt(new, first):
                matching.place(card, BOARD)
        return True

    def _dealt_after(self, new: list[TableCard]) -> list[Slot]:
        """The slots beyond a gap that these cards fill.

        Such a card is no new street: it was there, unread, before those.
        """
        matching = self._matching
        if self._missing or self._known != self._slots or any(slot.by_dealer for slot in self._slots):
            return []
        row = [matching.seen[slot.id] for slot in self._slots]
        for place, (before, after) in enumerate(pairwise(row), 1):
            between = (max(apart(card, before), apart(card, after)) < 0.8 * apart(before, after) for card in new)
            if any(between) and row == sorted(row, key=lambda card: apart(card, row[0])):
                beyond = zip(self._slots[place:], row[place:], strict=True)
                return self._slots[place:] if all(card.sure or slot.card is None for slot, card in beyond) else []
        return []

    def _question_the_rest(self) -> None:
        """Asks about cards laid neatly beside the board, which may be a second board or a tossed hand."""
        matching, cards = self._matching, self._strangers
        second = {str(slot.card) for slot in matching.hand.held(SECOND_BOARD)}
        asked = any(q.topic == "extra-board" and not second >= set(q.cards) for q in matching.hand.questions)
        if (
            asked
            or self._missing
            or not self._known
            or not 1 <= len(cards) <= RIVER
            or any(map(matching.typed_but_unseen, BOARDS))
        ):
            return
        row = [matching.memory.homes[slot.id] for slot in self._known]
        neat = is_row(cards) or all(any(parallel(card, other) for other in row) for card in cards)
        neat = neat and all(apart(card, other) > _CLEAR_OF_NEIGHBOURS for card in cards for other in row)
        beside_river = parallel(cards[0], row[-1]) and apart(cards[0], row[-1]) < 13
        if (
            neat
            and (len(cards) > 1 or beside_river or self._in_line(cards[0]))
            and matching.lain(*cards) >= _SECOND_BOARD
        ):
            names = card_names(card.card for card in in_reading_order(cards))
            matching.events.append(ev.QuestionRaised("extra-board", tuple(names)))
