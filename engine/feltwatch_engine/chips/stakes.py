"""What a session is played for. These are stored with each hand: see docs/storage.md before changing a shape."""

from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.chips.amounts import DOLLARS, Currency
from feltwatch_engine.chips.betting import Structure
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game, Limit

Depth = Literal["points", "buy-ins", "pots", "actions"]  # how much of the money the dealer enters


def check_chip(smallest: int) -> None:
    if smallest <= 0:
        raise InputError("the smallest chip must be worth something")


@dataclass(frozen=True)
class Stakes:
    """What is played for, how much of it is entered, and the house's betting rules. Amounts are minor units."""

    depth: Depth = "points"
    currency: Currency = DOLLARS
    chip: int = 100  # the smallest on the table
    point_value: int = 0
    small_blind: int = 100
    big_blind: int = 200
    ante: int = 0
    big_blind_ante: bool = False  # the big blind alone pays the ante
    limit: Limit | None = None  # None is each game's usual one
    raises: int = 3  # after the bet, in fixed-limit
    straddle: bool = False  # whether one is allowed
    small_blind_as_big: bool = False  # in the size of a pot raise before the flop
    antes_out: bool = False  # likewise

    def limit_for(self, game: Game) -> Limit | None:
        return self.limit if self.limit in game.limits else next(iter(game.limits), None)

    def in_chips(self, amount: int, what: str) -> int:
        write = self.currency.write
        if amount % self.chip:
            raise InputError(f"{what}, {write(amount)}, cannot be made when the smallest chip is {write(self.chip)}")
        return amount

    def check(self) -> None:
        check_chip(self.chip)
        if self.depth == "actions":
            if not 0 <= self.small_blind <= self.big_blind or not self.big_blind:
                raise InputError("the big blind must be above zero, and no less than the small blind")
            for what, amount in (("small blind", self.small_blind), ("big blind", self.big_blind), ("ante", self.ante)):
                self.in_chips(amount, f"the {what}")


@dataclass(frozen=True)
class Posts:
    """How one hand's forced bets differ from the usual."""

    straddle: bool = False
    no_small_blind: bool = False
    bomb: int = 0  # a bomb pot's ante


def structure_for(stakes: Stakes, posts: Posts, limit: Limit, players: int) -> Structure:
    small, big = stakes.small_blind, stakes.big_blind
    if players == 2:
        forced = [big, small]
    else:
        forced = [*([] if posts.no_small_blind else [small]), big, *([2 * big] if posts.straddle else [])]
    big_seat = 0 if players == 2 or posts.no_small_blind else 1
    one_ante = stakes.big_blind_ante and not posts.bomb
    return Structure(
        limit=limit,
        small_bet=big,
        big_bet=2 * big,
        blinds=(0,) * players if posts.bomb else (*forced, *[0] * (players - len(forced))),
        antes=tuple((posts.bomb or stakes.ante) * (not one_ante or n == big_seat) for n in range(players)),
        dead_antes=one_ante,
        bomb=bool(posts.bomb),
        raises=stakes.raises,
        chip=stakes.chip,
        small_blind_as_big=stakes.small_blind_as_big,
        antes_out=stakes.antes_out,
    )
