"""The betting of one hand. Players are numbered from 0, from the left of the button. A raise is given as a total."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import PRE_FLOP, RIVER, STREETS, TURN, Limit

BetAction = Literal["fold", "check", "call", "raise"]
MoveKind = Literal["fold", "check", "call", "bet", "raise"]  # as recorded, when an opening raise is called a bet


@dataclass(frozen=True)
class Structure:
    """One hand's limit and forced bets. Those are listed by player, in full, though a short stack posts less."""

    limit: Limit
    small_bet: int  # in pot-limit and no-limit, the least bet on every street
    big_bet: int
    blinds: tuple[int, ...]
    antes: tuple[int, ...]
    dead_antes: bool = False  # they go to the main pot, and count toward nobody's all-in level
    bomb: bool = False  # a bomb pot has no betting before the flop
    raises: int | None = None  # the most in one round of fixed-limit, if there is a cap
    chip: int = 1  # the smallest
    small_blind_as_big: bool = False  # before the flop, a pot-sized raise counts the small blind as a big one
    antes_out: bool = False  # before the flop, a pot-sized raise does not count the antes
    newcomers: tuple[int, ...] = ()  # players whose blind is posted to join the game, and does not set who acts first
    dead_blinds: tuple[int, ...] = ()  # missed ones, which go to the main pot; empty if there are none
    blind_before_ante: bool = False  # a stack that cannot cover both posts the blind first


class Move(NamedTuple):
    """One action as it was taken."""

    street: int
    player: int
    action: MoveKind
    total: int  # in front of the player afterwards
    all_in: bool


class PotRaise(NamedTuple):
    """The arithmetic of a pot-sized raise: the call, and then the pot as it excused after that call."""

    middle: int
    others: int  # in front of the other players
    to_match: int

    @property
    def pot(self) -> int:
        return self.middle + self.others + self.to_match

    @property
    def total(self) -> int:
        return self.to_match + self.pot

    def arithmetic(self, write: Callable[[int], str]) -> str:
        if not self.to_match:
            return f"The pot is {write(self.pot)}."
        parts = [f"{write(self.middle)} in the middle"] * bool(self.middle)
        parts += [f"{write(self.others)} in others' bets", f"{write(self.to_match)} to match"]
        return f"{' + '.join(parts)} = {write(self.pot)}. On top of {write(self.to_match)}: {write(self.total)}."


def pot_raise_from(middle: int, others: Sequence[int], own: int) -> PotRaise:
    """A pot-sized raise. `others` and `own` are the bets in front of the other players and of the raiser."""
    return PotRaise(middle, sum(others), max([*others, own]))


@dataclass(frozen=True)
class Options:
    """What the player to act may do."""

    call: int
    least: int  # the smallest total that they may bet or raise to
    most: int
    everything: int  # the total if they go all in
    barred: str | None  # why they may not bet or raise, if they may not


class Betting:
    """One hand's betting, an action at a time.

    `actor` is None once the betting is over, and `street` is then where it ended.
    """

    def __init__(
        self, structure: Structure, names: Sequence[str], stacks: Sequence[int], write: Callable[[int], str] = str
    ) -> None:
        self.structure, self.names, self.starting, self._write = structure, tuple(names), tuple(stacks), write
        self.live = list(range(len(stacks)))
        self.antes = [min(pair) for pair in zip(structure.antes, stacks, strict=True)]
        for player, blind in enumerate(structure.blinds) if structure.blind_before_ante else ():
            self.antes[player] = min(self.antes[player], max(0, stacks[player] - blind))
        self.stacks = [stack - ante for stack, ante in zip(stacks, self.antes, strict=True)]
        self.paid = [0 if structure.dead_antes else ante for ante in self.antes]  # in finished rounds
        self.dead_blinds = [min(pair) for pair in zip(structure.dead_blinds, self.stacks, strict=False)]
        for player, blind in enumerate(self.dead_blinds):
            self.stacks[player] -= blind
        self.dead = sum(self.antes) - sum(self.paid) + sum(self.dead_blinds)
        self.with_chips = [player for player in self.live if self.stacks[player]]  # the live players not yet all in
        self.bets = [0] * len(stacks)
        self.posted: list[int] = []  # the live blinds, as far as the stacks reached
        self.returned = [0] * len(stacks)
        self.moves: list[Move] = []
        self.actor: int | None = None
        self._begin_round(PRE_FLOP)

    def copy(self) -> "Betting":
        """A betting that can go on without changing this one."""
        other = object.__new__(Betting)  # several times as fast as `copy`, and a search makes thousands
        vars(other).update(
            {name: part.copy() if type(part) in (list, dict) else part for name, part in vars(self).items()}
        )
        return other

    @property
    def over(self) -> bool:
        return self.actor is None

    @property
    def pot(self) -> int:
        return self.dead + sum(self.paid) + sum(self.bets)

    def showdown_order(self) -> list[int]:
        """The live players in the order they show: from the last to bet or raise on the river."""
        raisers = [move.player for move in self.moves if move.street == RIVER and move.action in ("bet", "raise")]
        return sorted(self.live, key=lambda player: bool(raisers) and player < raisers[-1])

    def _begin_round(self, street: int) -> None:
        self.street = street
        blinds, fixed = self.structure.blinds if street == PRE_FLOP else (), self.structure.limit == "fixed"
        self._bet_size = self.structure.big_bet if fixed and street >= TURN else self.structure.small_bet
        for player, blind in enumerate(blinds):
            self.posted.append(self._put_in(player, blind) if blind else 0)
        self.to_match = max(blinds, default=0)  # in full, even when the blind was short
        self._full_bet = self.to_match  # the last bet or raise that counted as a whole one
        self._least_raise = max(self._bet_size, self.to_match)
        self._bet_count = self.to_match // self._bet_size
        self._capped = fixed and len(self.with_chips) > 2
        self._acted: dict[int, tuple[int, int]] = {}  # `to_match` and `_full_bet` as each player left them
        if street == PRE_FLOP and self.structure.bomb:
            self._end_round()
        elif not any(blinds):
            self._pass_turn(-1)
        elif len(blinds) == 2:
            self._pass_turn(blinds[1] > blinds[0])
        else:
            regulars = (player for player in self.live if player not in self.structure.newcomers)
            self._pass_turn(max(regulars, key=lambda player: (blinds[player], player), default=-1))

    def _put_in(self, player: int, amount: int) -> int:
        if amount >= self.stacks[player]:
            amount = self.stacks[player]
            self.with_chips = [other for other in self.with_chips if other != player]
        self.stacks[player] -= amount
        self.bets[player] += amount
        return amount

    def _owed(self, player: int) -> int:
        """What a player who has chips must add to call."""
        alone = len(self.with_chips) == 1
        return (max(self.bets[other] for other in self.live) if alone else self.to_match) - self.bets[player]

    def _pass_turn(self, after: int) -> None:
        can_act = self.with_chips if len(self.live) > 1 else []
        first = bisect_right(can_act, after)
        for n in range(first - len(can_act), first):
            if ((player := can_act[n]) not in self._acted and len(can_act) > 1) or self._owed(player):
                self.actor = player
                return
        self.actor = None
        self._end_round()

    def _end_round(self) -> None:
        goes_on = self.street < RIVER and len(self.with_chips) > 1
        called = sorted(self.bets)[-2]
        for player, bet in enumerate(self.bets) if self.to_match else ():
            self.paid[player] += bet
            if bet > called:
                self.paid[player] -= bet - called
                self.stacks[player] += bet - called
                self.returned[player] += bet - called
                self.with_chips = [other for other in self.live if self.stacks[other]]
        self.bets = [0] * len(self.bets)
        if goes_on:
            self._begin_round(STREETS[STREETS.index(self.street) + 1])

    def pot_raise(self) -> PotRaise:
        structure, counted, middle = self.structure, self.bets, self.dead + sum(self.paid)
        if self.street == PRE_FLOP:
            floor = structure.small_bet * structure.small_blind_as_big
            counted = [max(bet, due, due and floor) for bet, due in zip(self.bets, structure.blinds, strict=True)]
            middle -= sum(self.antes) * structure.antes_out
        return PotRaise(middle, sum(bet for player, bet in enumerate(counted) if player != self.actor), self.to_match)

    def _total_to_cover_all(self, player: int) -> int:
        """The total that would put every opponent all in."""
        return max([self.stacks[other] + self.bets[other] for other in self.live if other != player])

    def _why_no_raise(self, player: int, covers_all: int) -> str | None:
        if self.stacks[player] + self.bets[player] <= self.to_match:
            return "calling takes the whole stack"
        if covers_all <= self.to_match:
            return "nobody is left who can answer a raise"
        if self._capped and self.structure.raises is not None and self._bet_count > self.structure.raises:
            return f"the round is capped at a bet and {self.structure.raises} raises"
        if player not in self._acted:
            return None
        matched, full_bet = self._acted[player]
        if self.structure.limit == "fixed":
            return None if self._full_bet > full_bet else "an all-in of under half a bet does not reopen the betting"
        return None if self.to_match - matched >= self._least_raise else "a short all-in does not reopen the betting"

    def options(self) -> Options:
        player = self.actor
        assert player is not None
        everything, least = self.stacks[player] + self.bets[player], self.to_match + self._least_raise
        if self.structure.limit == "fixed":
            least = most = self._full_bet + self._bet_size
        else:
            most = max(least, self.pot_raise().total) if self.structure.limit == "pot" else everything
        call, covers_all = min(self._owed(player), self.stacks[player]), self._total_to_cover_all(player)
        sizes = min(least, everything, covers_all), min(most, everything)
        return Options(call, *sizes, everything, self._why_no_raise(player, covers_all))

    def allowed(self) -> str:
        """What the player to act may do, in words."""
        options, write = self.options(), self._write
        call = f"call {write(options.call)}" if options.call else "check"
        if options.barred:
            return f"fold or {call}"
        sizes = write(options.least) + f" up to {write(options.most)}" * (options.most > options.least)
        return f"fold, {call} or {'raise to' if self.to_match else 'bet'} {sizes}"

    def _is_only_a_call(self, total: int) -> bool:
        """Whether a raise to this total is one that nobody can answer, or an all-in that raises nothing."""
        player = self.actor or 0
        if total == self.stacks[player] + self.bets[player] <= self.to_match:
            return True
        return self._total_to_cover_all(player) <= self.to_match and total >= self.bets[player] + self._owed(player)

    def _broken_rule(self, action: BetAction, total: int) -> str | None:
        if action != "raise":
            return "there is a bet to match" if action == "check" and self._owed(self.actor or 0) else None
        options, write = self.options(), self._write
        if options.barred and not self._is_only_a_call(total):
            return options.barred
        if total > options.everything:
            return f"that is more than the stack of {write(options.everything)}"
        if options.barred:
            return None
        if self.structure.limit == "fixed" and not options.least <= total <= options.most:
            return f"fixed-limit goes up by {write(self._bet_size)} on this street"
        if total > options.most:
            return f"that is over the pot limit of {write(options.most)}"
        if total < options.least:
            rule = "raise is the last full bet or raise" if self.to_match else "bet is the big blind"
            return f"the least {rule}, {write(self._least_raise)}"
        if total % self.structure.chip and total not in (options.least, options.most):
            return f"the smallest chip is {write(self.structure.chip)}"
        return None

    def act(self, player: int, action: BetAction, total: int = 0, any_raise: bool = False) -> None:
        """Takes one action. With `any_raise`, a raise need only be one that the player has the chips for.

        If it is illegal, raises InputError with the rule and what is allowed, and changes nothing.
        """
        name = self.names[player]
        if self.actor is None:
            raise InputError(f"{name} cannot act: the betting is over")
        if player != self.actor:
            raise InputError(f"{name} is out of turn: it is on {self.names[self.actor]}, who may {self.allowed()}")
        excused = any_raise and action == "raise" and self.to_match < total <= self.stacks[player] + self.bets[player]
        if not excused and (rule := self._broken_rule(action, total)):
            attempt = "check" if action == "check" else f"{'raise to' if self.to_match else 'bet'} {self._write(total)}"
            raise InputError(f"{name} cannot {attempt}: {rule}. {name} may {self.allowed()}")
        kind: MoveKind = action
        if action == "fold":
            self.live.remove(player)
            self.with_chips.remove(player)
        elif action == "raise" and not self._is_only_a_call(total):
            kind = "raise" if self.to_match else "bet"
            self._raise_to(player, total)
        else:
            kind = "call" if self._put_in(player, self._owed(player)) else "check"
            self.returned[player] += total - self.bets[player] if action == "raise" else 0
        self.moves.append(Move(self.street, player, kind, self.bets[player], not self.stacks[player]))
        self._acted[player] = (self.to_match, self._full_bet)
        self._pass_turn(player)

    def _raise_to(self, player: int, total: int) -> None:
        if 2 * (total - self._full_bet) >= self._bet_size:  # only fixed-limit goes by these two
            self._full_bet, self._bet_count = total, self._bet_count + 1
        self._least_raise = max(self._least_raise, total - self.to_match)
        self.to_match = total
        self._put_in(player, total - self.bets[player])
