"""The games, as data."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.cards import DECK, Card
from feltwatch_engine.errors import InputError

# A street is named by the size of the board.
PRE_FLOP = 0
FLOP = 3
TURN = 4
RIVER = 5
STREETS = (PRE_FLOP, FLOP, TURN, RIVER)
MOST_SEATS = 10  # at a table, whatever it is playing
MOST_BOARDS = 3  # in one hand
Limit = Literal["fixed", "pot", "no"]
Plays = Literal["exactly two", "up to two", "any five"]  # of the hole cards; with only two, the last two mean the same
StreetName = Literal["pre-flop", "flop", "turn", "river"]


def street_name(board_size: int) -> StreetName:
    names: dict[int, StreetName] = {FLOP: "flop", TURN: "turn"}
    return "pre-flop" if board_size < FLOP else names.get(board_size, "river")


@dataclass(frozen=True)
class Discard:
    """After this street, every player gives up so many cards face down."""

    after: int
    cards: int


@dataclass(frozen=True)
class Game:
    """One game's rules. Dealing, following and ruling use these fields, and never test for a game by its key.

    A house game is stored whole with each hand: see docs/storage.md before changing a field.
    """

    key: str
    name: str
    dealt: int  # cards to each player
    hole: int  # cards in a hand at showdown
    hands: int = 1  # how many hands each player sets those cards into
    discards: tuple[Discard, ...] = ()
    plays: Plays = "exactly two"
    has_low: bool = False
    may_fold: bool = True  # if not, every hand turns face up after the last discard
    swaps: tuple[int, ...] = ()  # the streets on which the house may allow a mystery swap
    limits: tuple[Limit, ...] = ()  # the usual one first; a game with none has no betting
    deck: Literal[52, 36] = 52  # the short one has no 2 to 5, and in it a flush beats a full house
    trips_beat_straight: bool = False
    early: int = 0  # flop cards that are turned before the first betting
    button_blind: bool = False  # all ante, and the button posts the only blind
    aliases: tuple[str, ...] = ()

    def discarded_after(self, street: int) -> int:
        return sum(discard.cards for discard in self.discards if discard.after == street)

    @property
    def last_discard(self) -> int:
        """The street after which a hand is final, but for swaps."""
        return max((discard.after for discard in self.discards), default=PRE_FLOP)

    def most_held(self, street: int) -> int:
        """How many cards a player may hold on a street, before its own discard."""
        return self.dealt - sum(discard.cards for discard in self.discards if max(discard.after, FLOP - 1) < street)

    @property
    def dealt_face_up(self) -> bool:
        return not (self.may_fold or self.discards)

    @property
    def cards(self) -> tuple[Card, ...]:
        return DECK[-self.deck :]

    def cards_needed(self, players: int) -> int:
        """With every swap taken. A game with betting burns a card before each street."""
        return players * (self.dealt + len(self.swaps)) + RIVER + (len(STREETS) - 1) * bool(self.limits)

    @property
    def most_players(self) -> int:
        return min(MOST_SEATS, (self.deck - self.cards_needed(0)) // (self.dealt + len(self.swaps)))

    def too_many(self, players: int) -> str | None:
        """Why this many cannot be dealt in, if they cannot."""
        if players <= self.most_players:
            return None
        limit, needed = f"{self.name} takes at most {self.most_players} players", self.cards_needed(players)
        if not self.swaps or needed <= self.deck:
            return f"{limit}, not {players}"
        swaps = "both swaps" if len(self.swaps) > 1 else "the swap"
        return f"{limit}: {players} would need {needed} cards with {swaps}, and a deck has {self.deck}"


_SWAPS = (TURN, RIVER)
_ROWS = (
    Game("2omaha", "2 Omaha Hands", dealt=8, hole=4, hands=2,
         discards=(Discard(FLOP, 4),), may_fold=False, swaps=_SWAPS),
    Game("3omaha", "3 Omaha Hands", dealt=12, hole=4, hands=3,
         discards=(Discard(FLOP, 4), Discard(TURN, 4)), may_fold=False, swaps=_SWAPS),
    Game("omaha", "Omaha", dealt=4, hole=4, limits=("pot", "fixed"), aliases=("plo", "plo4")),
    Game("omaha8", "Omaha Hi-Lo", dealt=4, hole=4, has_low=True, limits=("fixed", "pot"), aliases=("o8", "plo8")),
    Game("omaha5", "Five-card Omaha", dealt=5, hole=5, limits=("pot", "fixed"), aliases=("plo5",)),
    Game("bigo", "Big O", dealt=5, hole=5, has_low=True, limits=("pot", "fixed")),
    Game("holdem", "Texas Hold'em", dealt=2, hole=2, plays="any five", limits=("no", "pot", "fixed"), aliases=("nlh",)),
    Game("222", "222", dealt=6, hole=2, hands=3, plays="any five",
         discards=(Discard(FLOP, 2), Discard(TURN, 2)), may_fold=False, swaps=_SWAPS),
    Game("open-omaha", "Open Omaha", dealt=4, hole=4, may_fold=False, swaps=_SWAPS),
    Game("omaha6", "Six-card Omaha", dealt=6, hole=6, limits=("pot",), aliases=("plo6",)),
    Game("courchevel", "Courchevel", dealt=5, hole=5, limits=("pot",), early=1),
    Game("pineapple", "Pineapple", dealt=3, hole=2, plays="any five",
         discards=(Discard(PRE_FLOP, 1),), limits=("no", "pot", "fixed")),
    Game("crazy-pineapple", "Crazy Pineapple", dealt=3, hole=2, plays="any five",
         discards=(Discard(FLOP, 1),), limits=("no", "pot", "fixed")),
    Game("short-deck", "Short Deck", dealt=2, hole=2, plays="any five",
         limits=("no",), deck=36, button_blind=True, aliases=("6+",)),
)  # fmt: skip
GAMES = {game.key: game for game in _ROWS}
StoredGame = str | Game  # one of GAMES by its key, or a house game's whole row


def _normalised(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.casefold())


def game_called(name: str, games: Iterable[Game]) -> Game | None:
    """The game with that key, name or alias, whatever the case, spaces and punctuation."""
    wanted = _normalised(name)
    return next((game for game in games if wanted in map(_normalised, (game.key, game.name, *game.aliases))), None)


def find_game(name: StoredGame, house_games: Iterable[Game] = ()) -> Game:
    if isinstance(name, Game):
        return name
    games = [*house_games, *GAMES.values()]
    if game := GAMES.get(name) or game_called(name, games):
        return game
    raise InputError(f"unknown game {name!r}: choose from {', '.join(game.key for game in games)}")


def to_store(game: Game) -> StoredGame:
    return game.key if game.key in GAMES else game
