"""Finds the events that make a stored hand match an explanation. What the dealer has settled is left as it is."""

from collections.abc import Iterator, Sequence

from feltwatch_engine.games import FLOP
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.hand.values import BOARD, BOARDS, ExplainedCard, Explanation


def _is(hand: Hand, slot: Slot, explained: ExplainedCard) -> bool:
    named = explained.card is not None and explained.card in (str(slot.card), str(slot.read_as))
    return named or (slot.sighting in explained.sightings and (hand.is_pinned(slot) or slot.read_as is None))


class _Reconciler:
    """Changes a copy of the hand as it goes, and keeps the `events` that did so."""

    def __init__(self, hand: Hand, explanation: Explanation, overrules: bool) -> None:
        self.hand = hand.copy()
        self.events: list[ev.HandEvent] = []
        if (
            overrules
            and explanation.shared is not None
            and (explanation.shared != hand.shared or explanation.boards > hand.boards)
        ):
            self._do(ev.BoardsChanged(explanation.shared, explanation.boards))
        places = [*self.hand.board_places, *(seat.place for seat in hand.seats.values())]
        self._wanted = {place: explanation.cards.get(place, ()) for place in places}
        self._slots = self._match()

    def _do(self, event: ev.HandEvent) -> None:
        event.apply(self.hand, "camera")
        self.events.append(event)

    def _in_play(self) -> list[Slot]:
        return [slot for slot in self.hand.slots.values() if slot.is_in_play]

    def _is_fixed(self, slot: Slot) -> bool:
        given_by_dealer = any(swap.given is slot and self.hand.is_pinned(swap.taken) for swap in self.hand.swaps)
        return self.hand.is_pinned(slot) or given_by_dealer or slot.sighting is None

    def _match(self) -> dict[ExplainedCard, Slot]:
        """Pairs each card of the explanation with a slot at the same place, or else wherever the dealer put it."""
        slots: dict[ExplainedCard, Slot] = {}
        wanted = [
            (place, explained) for place, cards in self._wanted.items() for card in cards for explained in card.chain
        ]
        for anywhere in (False, True):
            for place, explained in ((place, explained) for place, explained in wanted if explained not in slots):
                free = (slot for slot in self._in_play() if all(slot is not taken for taken in slots.values()))
                fitting = (slot for slot in free if (self.hand.is_pinned(slot) if anywhere else slot.place == place))
                if slot := next((slot for slot in fitting if _is(self.hand, slot, explained)), None):
                    slots[explained] = slot
        return slots

    def _remove(self, slots: Sequence[Slot]) -> None:
        for slot in [slot for slot in reversed(slots) if not self._is_fixed(slot)]:
            self._do(ev.CardRemoved(slot.id))
            self._slots = {explained: kept for explained, kept in self._slots.items() if kept is not slot}

    def _unwanted(self) -> Iterator[Slot]:
        """The slots that match no card of the explanation, or that came by a swap that it does not have."""
        cards = {slot.id: explained for explained, slot in self._slots.items()}
        given = {swap.taken.id: swap.given for swap in self.hand.swaps}
        for slot in self._in_play():
            explained = cards.get(slot.id)
            traded = self._slots.get(explained.given) if explained and explained.given else None
            if explained is None or traded is not given.get(slot.id, traded):
                yield slot

    def _out_of_order(self, place: str) -> list[Slot]:
        """A board's slots, from the first one that is out of the explanation's order. A typed flop may be in any."""
        held = [slot for slot in self.hand.held(place) if not self._is_fixed(slot) or slot in self._slots.values()]
        has_flop = place == BOARD or not self.hand.shared
        flop = FLOP if has_flop and any(map(self._is_fixed, held[:FLOP])) else 0
        wanted = [
            {self._slots[explained].id for explained in card.chain if explained in self._slots}
            for card in self._wanted[place]
        ]
        for position, slot in enumerate(held):
            if slot.id not in set().union(*wanted[slice(flop) if position < flop else slice(position, position + 1)]):
                return held[position:]
        return []

    def _has_room(self, place: str, explained: ExplainedCard) -> bool:
        """Whether to add a card. One that the dealer has named and the camera cannot match may be this one."""
        held = self.hand.held(place)
        typed = sum(self._is_fixed(slot) and slot not in self._slots.values() for slot in held)
        if place in BOARDS:
            return self.hand.room_on(place) > 0 and not (
                typed and explained.card is None and len(held) >= len(self._wanted[place])
            )
        return not typed or len(held) < self.hand.game.hole or (self.hand.swaps_open and explained.card is not None)

    def _put(self, place: str, explained: ExplainedCard) -> None:
        given = self._slots.get(explained.given) if explained.given else None
        trading = given is not None and given.fate == "held" and given.place == place
        if explained not in self._slots and (trading or self._has_room(place, explained)):
            number, self.hand.next_slot = self.hand.next_slot, self.hand.next_slot + 1
            guesses = () if explained.card else explained.guesses
            self._do(ev.CardPlaced(number, place, explained.card, guesses, explained.sightings[-1], explained.street))
            self._slots[explained] = self.hand.slots[number]
        if (slot := self._slots.get(explained)) is None or slot.place != place or slot.fate != "held":
            return
        if explained.card and slot.read_as is None and slot.placed_by == "camera":
            self._do(ev.CardNamed(slot.id, explained.card))
        if given and trading and all(swap.taken is not slot for swap in self.hand.swaps):
            self._do(ev.CardSwapped(given.id, slot.id))
        if explained.lifted != slot.lifted and not self.hand.authority.is_settled("card's name", slot.id):
            self._do(ev.CardLifted(slot.id, explained.lifted))

    def run(self) -> list[ev.HandEvent]:
        self._remove(list(self._unwanted()))
        for place in self.hand.board_places:
            self._remove(self._out_of_order(place))
        for place, cards in self._wanted.items():
            named_first = sorted(cards, key=lambda card: place not in BOARDS and not card.card)
            for explained in (explained for card in named_first for explained in card.chain):
                self._put(place, explained)
        return self.events


def reconcile(hand: Hand, explanation: Explanation) -> list[ev.HandEvent]:
    """The events for the camera's latest explanation. Only the dealer can add a second board."""
    folds = tuple(fold for fold in explanation.folds if fold.seat in hand.seats)
    same_folds = [(fold.seat, fold.street) for fold in folds] == list(hand.seen_folds.items())
    takers = tuple(seat for seat in explanation.pot_takers if seat in hand.seats)
    same_folds &= (explanation.vanished, takers) == (hand.vanished, hand.pot_takers)
    events = _Reconciler(hand, explanation, overrules=False).run()
    return events if same_folds else [*events, ev.FoldsSeen(folds, explanation.vanished, takers)]


def adopt(hand: Hand, choice: int) -> list[ev.HandEvent]:
    """The events by which the dealer picks one of the explanations on offer."""
    chosen = hand.explanations[choice]
    folded = [fold.seat for fold in chosen.folds]
    disputed = {fold.seat for other in hand.explanations for fold in other.folds} - set(folded)
    marks = [ev.SeatMarked(seat, "live") for seat in sorted(disputed)]
    marks += [ev.SeatMarked(seat, "folded") for seat in folded if seat not in hand.seen_folds]
    return [*_Reconciler(hand, chosen, overrules=True).run(), *marks, ev.ExplanationChosen(choice)]
