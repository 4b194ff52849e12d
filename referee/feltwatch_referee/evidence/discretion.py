"""Takes out of a hand's story every card that was not played in the open: flashed, half shown or folded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from feltwatch_engine.cards import RANKS, SUITS
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.hand.values import BOARDS
from feltwatch_referee.evidence.steps import Step
from feltwatch_referee.views.hand import DealerHand

_CARD = re.compile(rf"\b[{RANKS}][{SUITS}]\b")


def _open_slots(hand: Hand) -> list[Slot]:
    places = {*BOARDS, *(seat.place for seat in hand.contenders() if hand.is_tabled(seat))}
    return [slot for slot in hand.slots.values() if slot.place in places and (slot.place in BOARDS or slot.is_in_play)]


def _names(slots: Iterable[Slot]) -> set[str]:
    return {str(card) for slot in slots for card in (slot.card, slot.read_as) if card}


def public_cards(hand: Hand) -> set[str]:
    """The cards that a finished hand played in the open, by their names and by any that the camera gave them."""
    return _names(_open_slots(hand))


class Discretion:
    """Knows which of one hand's cards are public, from how the hand ended."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._slots = {slot.id for slot in _open_slots(steps[-1].hand)}
        self._names = _names(slot for step in steps for slot in step.hand.slots.values() if slot.id in self._slots)

    def sentence(self, text: str) -> str:
        return _CARD.sub(lambda card: card[0] if card[0] in self._names else "a card", text)

    def step(self, step: Step) -> Step:
        """The step with private cards unnamed, and only those pictures that cannot hold one."""
        hand = step.hand
        exposed = any(slot.id not in self._slots and slot.fate == "held" for slot in hand.slots.values())
        offered = (explained for told in hand.explanations for cards in told.cards.values() for explained in cards)
        exposed |= any(explained.card not in self._names for explained in offered)
        pictures = [
            replace(picture, caption=self.sentence(picture.caption))
            for picture in step.pictures
            if picture.slot in self._slots or (picture.kind in ("frame", "showdown") and not exposed)
        ]
        return replace(step, sentences=[self.sentence(text) for text in step.sentences], pictures=pictures)

    def view(self, view: DealerHand) -> DealerHand:
        seats = [
            seat if seat.tabled and seat.mark == "live" else replace(seat, cards=[], swaps=[], makes=[])
            for seat in view.seats
        ]
        problems = [replace(problem, text=self.sentence(problem.text)) for problem in view.problems]
        return replace(view, seats=seats, problems=problems, answers=[])
