"""Dealer's choice: which game each hand is, when the host has set several."""

from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.games import Game, StoredGame, find_game
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import RotationStep

Changing = Literal["orbit", "count", "button"]  # after a hand for each player, after so many, or as the button says


@dataclass(frozen=True)
class Rotation:
    """The games in order, and when they change. `hands` is for a count. It is stored."""

    games: tuple[StoredGame, ...]
    by: Changing
    hands: int = 1

    def fitting(self, players: int) -> list[Game]:
        return [game for game in map(find_game, self.games) if not game.too_many(players)]

    def length(self, players: int) -> int:
        """How many hands each game is played for."""
        return {"orbit": max(players, 1), "count": self.hands, "button": 1}[self.by]

    def place_from(self, first: int, players: int) -> int:
        """The first game from that place on that can seat everyone, if any can."""
        places = [(first + n) % len(self.games) for n in range(len(self.games))]
        return next((place for place in places if not find_game(self.games[place]).too_many(players)), places[0])

    def stint_after(self, number: int, last: Hand | None, players: int) -> RotationStep:
        """The next hand's place in this rotation, which has that number. A void hand is dealt again."""
        if last is None or last.stint is None or last.stint.rotation != number:
            return RotationStep(number, self.place_from(0, players), 0)
        played, dealt_in = last.stint.played + (not last.void), sum(seat.dealt_in for seat in last.seats.values())
        if played < self.length(dealt_in) and not last.game.too_many(players):
            return RotationStep(number, last.stint.place, played)
        return RotationStep(number, self.place_from(last.stint.place + 1, players), 0)
