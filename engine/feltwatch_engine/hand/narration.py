"""The names and phrases with which a hand's events describe themselves."""

from collections.abc import Mapping
from dataclasses import dataclass

from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARDS

_BOARD_NAMES = dict(zip(BOARDS, ("the board", "the second board", "the third board"), strict=True))


@dataclass(frozen=True)
class Change:
    """What one request did: the hand `before` and `after` it. `steps` numbers the requests so far, by id."""

    before: Hand
    after: Hand
    by_camera: bool
    steps: Mapping[str, int]

    def verb(self, of_the_camera: str, of_a_person: str) -> str:
        return of_the_camera if self.by_camera else of_a_person

    def name(self, seat: int) -> str:
        return self.after.seat(seat).name

    def money(self, amount: int, is_about: bool = False) -> str:
        return "about " * is_about + self.after.stakes.currency.write(amount)

    def where(self, place: str) -> str:
        seat = next((seat for seat in self.after.seats.values() if seat.place == place), None)
        return f"for {seat.name}" if seat else f"on {_BOARD_NAMES[place]}"

    def card(self, number: int, with_its_place: bool = True) -> str:
        slot = self.before.slots.get(number) or self.after.slots.get(number)
        name = str(slot.card) if slot and slot.card else "an unread card"
        return f"{name} {self.where(slot.place)}" if slot and with_its_place else name
