"""Dealer's choice: which game each hand is, when the host has set several."""

from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.games import StoredGame
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import RotationStep

Changing = Literal["orbit", "count", "button"]  # after a hand for each player, after so many, or as the button says


@dataclass(frozen=True)
class Rotation:
    """The games in order, and when they change. `hands` is for a count. It is stored."""

    games: tuple[StoredGame, ...]
    by: Changing
    hands: int = 1

    def length(self, players: int) -> int:
        """How many hands each game is played for."""
        return {"orbit": max(players, 1), "count": self.hands, "button": 1}[self.by]

    def place_after(self, place: int) -> int:
        return (place + 1) % len(self.games)

    def stint_after(self, number: int, last: Hand | None) -> RotationStep:
        """The next hand's place in this rotation, which has that number. A void hand is dealt again."""
        if last is None or last.stint is None or last.stint.rotation != number:
            return RotationStep(number, 0, 0)
        if (played := last.stint.played + (not last.void)) < self.length(last.players):
            return RotationStep(number, last.stint.place, played)
        return RotationStep(number, self.place_after(last.stint.place), 0)
