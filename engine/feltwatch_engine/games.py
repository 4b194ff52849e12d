"""The games, as data."""

import re
from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.errors import InputError

FLOP, TURN, RIVER = 3, 4, 5  # a street is named by the size of the board
_DECK_SIZE = 52
Limit = Literal["fixed", "pot", "no"]
StreetName = Literal["pre-flop", "flop", "turn", "river"]


def street_name(board_size: int) -> StreetName:
    return (
        "pre-flop" if board_size < FLOP else "flop" if board_size == FLOP else "turn" if board_size == TURN else "river"
    )


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    hole: int  # the cards in a hand at showdown
    most_players: int
    exactly_two: bool = True
    has_low: bool = False
    cuts: tuple[int, ...] = ()  # the streets after which everyone gives up one hand
    limits: tuple[Limit, ...] = ()  # the usual one first; a game with none has no betting

    @property
    def dealt(self) -> int:
        return self.hole * (len(self.cuts) + 1)

    def too_many(self, players: int) -> str | None:
        """Why this many cannot be dealt in, if they cannot."""
        if players <= self.most_players:
            return None
        limit = f"{self.name} takes at most {self.most_players} players"
        if not self.cuts:
            return f"{limit}, not {players}"
        needed = players * (self.dealt + 2) + RIVER
        return f"{limit}: {players} would need {needed} cards with both swaps, and a deck has {_DECK_SIZE}"


GAMES = {
    game.key: game
    for game in (
        Game("2omaha", "2 Omaha Hands", 4, 4, cuts=(FLOP,)),
        Game("3omaha", "3 Omaha Hands", 4, 3, cuts=(FLOP, TURN)),
        Game("omaha", "Omaha", 4, 9, limits=("pot", "fixed")),
        Game("omaha8", "Omaha Hi-Lo", 4, 9, has_low=True, limits=("fixed", "pot")),
        Game("omaha5", "Five-card Omaha", 5, 8, limits=("pot", "fixed")),
        Game("bigo", "Big O", 5, 8, has_low=True, limits=("pot", "fixed")),
        Game("holdem", "Texas Hold'em", 2, 9, exactly_two=False, limits=("no", "pot", "fixed")),
    )
}
MOST_SEATS = max(game.most_players for game in GAMES.values())


def _bare(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.casefold())


_SPELLINGS = {
    **{_bare(game.name): key for key, game in GAMES.items()},
    **{key: key for key in GAMES},
    **{"plo": "omaha", "plo4": "omaha", "o8": "omaha8", "plo8": "omaha8", "plo5": "omaha5", "nlh": "holdem"},
}


def find_game(name: str) -> Game:
    if _bare(name) not in _SPELLINGS:
        raise InputError(f"unknown game {name!r}: choose from {', '.join(GAMES)}")
    return GAMES[_SPELLINGS[_bare(name)]]
