"""What a session is played for. These are stored with each hand: see docs/storage.md before changing a shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.chips.amounts import DOLLARS, Currency
from feltwatch_engine.chips.betting import Structure
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game, Limit

# With cash, a chip is worth its face value in the ledger. Only a hand, and never a night, is played for a tournament.
PlayedFor = Literal["points", "cash", "tournament"]
Entered = Literal["nothing", "actions"]  # whether the dealer types every bet. A single pot can always be typed


def check_chip(smallest: int) -> None:
    if smallest <= 0:
        raise InputError("the smallest chip must be worth something")


@dataclass(frozen=True)
class TournamentLevel:
    """What a hand keeps of its tournament: when that `started`, the `level`'s number, and what an entry cost and gave.

    The `entry` is the part that goes to the prize pool. The money is in minor units of the `currency`.
    """

    name: str
    started: float
    level: int
    stack: int
    currency: Currency
    entry: int
    fee: int
    bounty: int
    minutes: int = 0  # of the level
    tables: int = 1  # that it has used so far
    progressive: bool = False
    has_rebuys: bool = False
    has_re_entries: bool = False


@dataclass(frozen=True)
class Stakes:
    """What is played for, how much of it is entered, and the house's betting rules. Amounts are minor units."""

    played_for: PlayedFor = "points"
    entered: Entered = "nothing"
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
    missed_blinds: bool = False  # the big blind moves on by one player, and whoever it passes must post
    seven_deuce: int = 0  # the bounty that each other player in a hand owes whoever wins it with 7-2
    high_hand: int = 0  # what each player puts towards the prize for the session's best hand
    tournament: TournamentLevel | None = None
    counts_bets: bool = False  # whether the host has given the blinds for the camera to count the bets by

    @property
    def keeps_stacks(self) -> bool:
        return self.entered == "actions"

    @property
    def estimates_stacks(self) -> bool:
        return self.counts_bets and not self.keeps_stacks

    def shares_a_ledger_with(self, other: "Stakes") -> bool:
        """Whether the two differ only in their blinds, betting rules and bounty."""
        shared = ("played_for", "entered", "currency", "point_value", "high_hand", "counts_bets")
        return all(vars(self)[key] == vars(other)[key] for key in shared)

    def limit_for(self, game: Game) -> Limit | None:
        return self.limit if self.limit in game.limits else next(iter(game.limits), None)

    def in_chips(self, amount: int, what: str) -> int:
        write = self.currency.write
        if amount % self.chip:
            raise InputError(f"{what}, {write(amount)}, cannot be made when the smallest chip is {write(self.chip)}")
        return amount

    def check(self) -> None:
        check_chip(self.chip)
        if self.played_for == "points" and self.entered != "nothing":
            raise InputError("a game for points has no chips to enter")
        if self.counts_bets and self.played_for != "cash":
            raise InputError("the camera counts bets only in a cash game")
        if self.keeps_stacks or self.counts_bets:
            if not 0 <= self.small_blind <= self.big_blind or not self.big_blind:
                raise InputError("the big blind must be above zero, and no less than the small blind")
            for what, amount in (("small blind", self.small_blind), ("big blind", self.big_blind), ("ante", self.ante)):
                self.in_chips(amount, f"the {what}")


@dataclass(frozen=True)
class Posts:
    """How one hand's forced bets differ from the usual. `live` and `dead` are the seats that post a missed blind."""

    straddle: bool = False
    no_small_blind: bool = False
    bomb: int = 0  # a bomb pot's ante
    on_the_button: bool = False  # the straddle is the button's
    restraddles: int = 0
    live: tuple[int, ...] = ()  # a big blind
    dead: tuple[int, ...] = ()  # a small blind


def big_blind_of(posts: Posts, players: int) -> int:
    """Which player has the big blind, counting from 0 on the button's left."""
    return 0 if players == 2 or posts.no_small_blind else 1


def straddlers(posts: Posts, players: int) -> list[int]:
    """In turn, as far as there are players. The button's straddle may be re-straddled from the blinds."""
    after_the_blinds = range(big_blind_of(posts, players) + 1, players)
    in_turn = [players - 1, *range(players - 1)] if posts.on_the_button else after_the_blinds
    return list(in_turn[: 1 + posts.restraddles]) if posts.straddle and players > 2 else []


def _blinds(stakes: Stakes, posts: Posts, players: int) -> dict[int, int]:
    big = big_blind_of(posts, players)
    blinds = {1 - big: stakes.small_blind} if big or players == 2 else {}
    blinds[big] = stakes.big_blind
    return blinds | {player: stakes.big_blind * 2**n for n, player in enumerate(straddlers(posts, players), 1)}


def structure_for(stakes: Stakes, posts: Posts, game: Game, seats: Sequence[int]) -> Structure:
    """`seats` are those with chips, from the left of the button. The game must have betting."""
    limit, big, count = stakes.limit_for(game), stakes.big_blind, len(seats)
    assert limit
    if posts.bomb or game.button_blind:
        blinds = {} if posts.bomb else {count - 1: big}
        posts, antes = Posts(bomb=posts.bomb), (posts.bomb or stakes.ante or big,) * count
        one_ante = False
    else:
        blinds, one_ante = _blinds(stakes, posts, count), stakes.big_blind_ante
        antes = tuple(stakes.ante * (not one_ante or n == big_blind_of(posts, count)) for n in range(count))
    return Structure(
        limit=limit,
        small_bet=big,
        big_bet=2 * big,
        blinds=tuple(max(blinds.get(n, 0), big * (seat in posts.live)) for n, seat in enumerate(seats)),
        antes=antes,
        dead_antes=one_ante,
        blind_before_ante=one_ante and stakes.played_for == "tournament",
        bomb=bool(posts.bomb),
        raises=stakes.raises,
        chip=stakes.chip,
        small_blind_as_big=stakes.small_blind_as_big,
        antes_out=stakes.antes_out,
        newcomers=tuple(n for n, seat in enumerate(seats) if seat in posts.live and blinds.get(n, 0) < big),
        dead_blinds=tuple(stakes.small_blind * (seat in posts.dead) for seat in seats) if posts.dead else (),
    )
