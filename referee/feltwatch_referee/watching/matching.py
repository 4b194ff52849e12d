"""Matches the cards in one scan with those that the hand already knows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from math import dist, inf

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_vision.layout.arrangement import apart, side_by_side
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.tracking.tracker import Scan, TableCard

SAME_SPOT = 3.0  # spans that a card may be nudged and still lie where it lay
TOGETHER = 1.0  # seconds within which cards were dealt at once
_BRIEFLY = 2.5  # seconds; a corner seen for less may have been half under a finger


def zone_of(place: str) -> int:
    return BOARD_ZONE if place in ev.BOARDS else int(place.partition(":")[2])


@dataclass
class SlotMemory:
    """What the camera has learnt about one hand beyond its events, by slot. A restart does without it."""

    homes: dict[int, TableCard] = field(default_factory=dict)  # as last seen at its own place
    home_at: dict[int, float] = field(default_factory=dict)
    arrived: dict[int, float] = field(default_factory=dict)
    showing_cuts: set[int] = field(default_factory=set)  # seats


def in_order_dealt(cards: list[TableCard], first: TableCard) -> list[TableCard]:
    """The cards in the order they arrived. Those that came together go outward from the board's `first`."""
    together = max(card.since for card in cards) - min(card.since for card in cards) < TOGETHER
    return sorted(cards, key=lambda card: apart(card, first) if together else card.since)


class Matching:
    """One scan against one hand, and the `events` found so far.

    `seen` maps slots to the cards in sight; `strangers` are sure cards that match no slot, and `doubts` unsure ones.
    """

    def __init__(self, hand: Hand, scan: Scan, memory: SlotMemory, ignored: Collection[Card]) -> None:
        self.hand, self.scan, self.memory = hand, scan, memory
        self.events: list[ev.HandEvent] = []
        self.read: dict[int, TableCard] = {}  # the cards that this look placed or named
        self.seen: dict[int, TableCard] = {}
        self._next_slot = hand.next_slot
        self._unmatched = [card for card in scan.cards if card.card not in ignored]
        memory.homes = {slot: home.on(scan.plane) for slot, home in memory.homes.items()}
        self._match_slots()
        self.strangers = [card for card in self._unmatched if card.sure]
        self.doubts = [card for card in self._unmatched if not card.sure]
        for slot in hand.slots.values():
            memory.home_at.setdefault(slot.id, scan.time)
            if slot.fate == "held" and self.at_home(slot):
                memory.homes[slot.id], memory.home_at[slot.id] = self.seen[slot.id], scan.time

    def _match_slots(self) -> None:
        def here(slot: Slot, card: TableCard) -> bool:
            return card.zone == zone_of(slot.place) or self._on_spot(slot, card)

        def named(slot: Slot, card: TableCard) -> bool:
            return card.card in (slot.read_as, slot.card)

        self._match(lambda slot, card: named(slot, card) and self._on_spot(slot, card))
        self._match(lambda slot, card: named(slot, card) and here(slot, card))
        # Board cards lie apart, so a card read on a doubt's spot settles it; in a fan it may be a neighbour.
        self._match(lambda slot, card: slot.card is None and slot.place in ev.BOARDS and self._on_spot(slot, card, 4))
        self._match(lambda slot, card: slot.read_as is None and self._on_spot(slot, card, 1.2))
        # A card belongs to where it first settled, wherever it is pushed later.
        self._match(lambda slot, card: slot.fate != "removed" and card.card == slot.card)
        self._match(lambda slot, card: not card.sure and here(slot, card) and slot.card in card.guesses[:2])

    def _match(self, fits: Callable[[Slot, TableCard], bool]) -> None:
        for slot in self.hand.slots.values():
            wanting = slot.id not in self.seen and slot.fate != "taken back"
            if wanting and (fitting := [card for card in self._unmatched if fits(slot, card)]):
                self.seen[slot.id] = self._likeliest(slot, fitting)
                self._unmatched.remove(self.seen[slot.id])

    def _likeliest(self, slot: Slot, cards: list[TableCard]) -> TableCard:
        """Which of these cards is the slot's: the surest, or among doubts the nearest."""
        home = self.memory.homes.get(slot.id)
        if home and not any(card.sure for card in cards):
            return min(cards, key=lambda card: apart(home, card))
        return max(cards, key=lambda card: card.confidence)

    def _on_spot(self, slot: Slot, card: TableCard, within: float = SAME_SPOT) -> bool:
        home = self.memory.homes.get(slot.id)
        return home is not None and (home.id == card.id or apart(home, card) < within)

    def at_home(self, slot: Slot) -> bool:
        """Whether the slot's card is in its zone, or where it last lay, or nudged over the zone's edge but beside its
        fellows.
        """
        card, zone = self.seen.get(slot.id), zone_of(slot.place)
        if card is None or card.zone == zone or self._on_spot(slot, card):
            return card is not None
        fellows = (self.seen[other.id] for other in self.hand.held(slot.place) if other.id in self.seen)
        return card.zone is None and any(
            f.zone == zone and side_by_side(card, f) and apart(card, f) < 9 for f in fellows
        )

    def away_for(self, slot: Slot) -> float:
        """Seconds since the slot's card was last seen at home."""
        return self.scan.time - self.memory.home_at[slot.id]

    def lain(self, *cards: TableCard) -> float:
        """Seconds that the latest of these cards has lain still."""
        return self.scan.time - max(card.since for card in cards)

    def typed_but_unseen(self, place: str) -> bool:
        """Whether the dealer has named a card here that the camera cannot match, and so may be misreading."""
        return any(slot.by_dealer and slot.id not in self.seen for slot in self.hand.held(place))

    def hold_back(self, cards: list[TableCard]) -> None:
        self.strangers = [card for card in self.strangers if card not in cards]
        self.doubts = [card for card in self.doubts if card not in cards]

    def place(self, card: TableCard, place: str) -> int:
        slot, self._next_slot = self._next_slot, self._next_slot + 1
        if card.sure:
            self.events.append(ev.CardPlaced(slot, place, str(card.card)))
        else:
            self.events.append(ev.CardPlaced(slot, place, None, tuple(card_names(card.guesses))))
        self.read[slot], self.memory.homes[slot], self.memory.arrived[slot] = card, card, card.since
        return slot

    def name(self, slot: Slot, card: TableCard) -> None:
        self.events.append(ev.CardNamed(slot.id, str(card.card)))
        self.read[slot.id] = card

    def ask(self, question: ev.QuestionRaised) -> None:
        """Raises a question, unless it has been raised about these cards before."""
        if all((asked.topic, {*asked.cards}) != (question.topic, {*question.cards}) for asked in self.hand.questions):
            self.events.append(question)

    def settle_doubts(self) -> None:
        for slot in self.hand.slots.values():
            card = self.seen.get(slot.id)
            if card and card.sure and slot.read_as is None and slot.placed_by == "camera" and slot.fate == "held":
                self.name(slot, card)

    def take_back_misreads(self) -> bool:
        """Removes a card that was one corner, misread for a moment under a finger, and is now part of another."""
        corners = [corner for card in self.scan.cards if card.sure for corner in card.corners]
        for slot in self.hand.slots.values():
            home = self.memory.homes.get(slot.id)
            if not home or len(home.corners) > 1 or slot.id in self.seen or slot.by_dealer or slot.fate != "held":
                continue
            (old,), brief = (
                home.corners,
                self.memory.home_at[slot.id] - self.memory.arrived.get(slot.id, -inf) < _BRIEFLY,
            )
            if brief and any(
                dist(old.centre, new.centre) < 0.4 * old.span and old.down @ new.down > 0.95 for new in corners
            ):
                self.events.append(ev.CardRemoved(slot.id))
                return True
        return False
