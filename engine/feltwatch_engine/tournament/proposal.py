"""Proposes a tournament's starting stack and levels, from the players, the chips in the case and the hours."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, product
from math import ceil, gcd, inf, log

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.levels import Level

FEWEST_HOURS, MOST_HOURS = 0.5, 12
MOST_CHIP_VALUES = 10
LARGEST_CHIP = 1_000_000
MOST_EXTRA_STACKS = 500

_BREAK_MINUTES = 10
_LEVEL_MINUTES = (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60)
_SPARE_LEVELS = 3  # after the expected end, in case play runs on
_FEWEST_BIG_BLINDS, _MOST_BIG_BLINDS = 20, 500  # in a starting stack
_FEWEST_SMALL_CHIPS = 4  # in a starting stack, so that the first blinds can be paid
_MOST_OF_A_COLOUR = 30  # in a starting stack
_USUAL_STACK = 5_000
_USUAL_RISE = 1.4  # from one level's blinds to the next
# A round amount is one of these times a power of ten. Each has a cost, so that the rounder is chosen if both will do.
_ROUND = {1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 15: 0, 6: 0.005, 8: 0.005, 25: 0.01, 75: 0.01, 12: 0.03, 125: 0.04, 16: 0.06}


@dataclass(frozen=True)
class Proposal:
    """A starting stack, how many chips of each value make it, and the levels and breaks.

    Play should end after about `expected_minutes`. A few levels follow that, in case it does not.
    """

    stack: int
    chips_each: dict[int, int]
    levels: tuple[Level, ...]
    expected_minutes: int


@dataclass(frozen=True)
class _Outline:
    """One way to fill the hours. The lower its cost, the nearer it is to what is usual."""

    cost: float
    chips_each: dict[int, int]
    small_blinds: dict[int, float]  # all that could be used, each with its cost
    last_small_blind: int
    level_count: int
    minutes: int


def propose(players: int, case: Mapping[int, int], hours: float, antes: bool, extra_stacks: int) -> Proposal:
    """The most usual structure that ends in about that many hours, and that the case has the chips for.

    The case gives the count of each value of chip. `extra_stacks` is how many late entries, rebuys, re-entries and
    add-ons to expect. An ante is a big-blind ante.
    """
    _check(players, case, hours, extra_stacks)
    case = {value: count for value, count in sorted(case.items()) if count}
    if all(larger % smaller for smaller, larger in combinations(case, 2)):
        raise InputError("the case needs at least two values of chip, of which one can make change for the other")
    if found := _best(players, case, hours, antes, extra_stacks):
        return found
    enough_for = 1 + bisect(
        range(2, players), False, key=lambda fewer: not _best(fewer, case, hours, antes, extra_stacks)
    )
    extra = f" and {extra_stacks} extra stack{'s' * (extra_stacks > 1)}" * (extra_stacks > 0)
    raise InputError(
        f"these {sum(case.values()):,} chips are too few for {players} players{extra}"
        + f", but would do for {enough_for}" * (enough_for > 1)
        + f": each player needs {_FEWEST_SMALL_CHIPS} small chips and {_FEWEST_BIG_BLINDS} big blinds or more, "
        "with larger chips left over for colouring up"
    )


def _best(players: int, case: dict[int, int], hours: float, antes: bool, extra_stacks: int) -> Proposal | None:
    for outline in sorted(_outlines(players, case, hours, antes, extra_stacks), key=lambda outline: outline.cost):
        stack, levels = _worth(outline.chips_each), _levels(outline, list(case), antes)
        in_play = stack * (players + extra_stacks)
        # After the last colour-up, the chips that are neither gone nor too large to bet must make up all the stacks.
        gone = {value for values in colour_ups(levels, case).values() for value in values}
        smallest, largest = min(outline.chips_each), max(stack, in_play // 5)
        kept = {value: count for value, count in case.items() if value not in gone and smallest <= value <= largest}
        if _worth(kept) >= in_play:
            return Proposal(stack, outline.chips_each, levels, _minutes_in_all(outline.level_count, outline.minutes))
    return None


def colour_ups(levels: Sequence[Level], chip_values: Iterable[int]) -> dict[int, list[int]]:
    """The values of chip to take out of play, by the index of the break or level at whose start to do it.

    Chips go at the first break after the last level that needs them, or at once if no break is left. The two largest
    values always stay, and chips that not even the first level needs are taken to be still in the case.
    """
    values = sorted(set(chip_values))
    going: dict[int, list[int]] = {}
    for smallest, next_smallest in pairwise([0, *_can_be_smallest(values[:-1], values)]):
        needing = [at for at, level in enumerate(levels) if _needs_less_than(level, next_smallest)]
        leaving = [value for value in values if smallest <= value < next_smallest]
        if needing and leaving and needing[-1] + 1 < len(levels):
            later = range(needing[-1] + 1, len(levels))
            going.setdefault(next((at for at in later if levels[at].is_break), later[0]), []).extend(leaving)
    return going


def _needs_less_than(level: Level, chip: int) -> bool:
    return not level.is_break and any(amount % chip for amount in (level.small_blind, level.big_blind, level.ante))


def _can_be_smallest(candidates: Iterable[int], values: Sequence[int]) -> list[int]:
    """The chips that can make change for every larger one. A 10 cannot, if there is a 25."""
    return [chip for chip in candidates if all(value % chip == 0 for value in values if value > chip)]


def _check(players: int, case: Mapping[int, int], hours: float, extra_stacks: int) -> None:
    if not 2 <= players <= MOST_PLAYERS:
        raise InputError(f"a tournament has from 2 to {MOST_PLAYERS} players")
    if not FEWEST_HOURS <= hours <= MOST_HOURS:
        raise InputError(f"levels can be proposed for {FEWEST_HOURS} to {MOST_HOURS} hours")
    if not 0 <= extra_stacks <= MOST_EXTRA_STACKS:
        raise InputError(f"there can be from 0 to {MOST_EXTRA_STACKS} extra stacks")
    if not 1 <= len(case) <= MOST_CHIP_VALUES:
        raise InputError(f"the case must have from 1 to {MOST_CHIP_VALUES} values of chip")
    if min(case) < 1 or max(case) > LARGEST_CHIP or min(case.values()) < 0:
        raise InputError(f"a chip's value must be from 1 to {LARGEST_CHIP:,}, and its count cannot be below zero")


def _outlines(players: int, case: dict[int, int], hours: float, antes: bool, extra_stacks: int) -> Iterator[_Outline]:
    """An outline for each smallest chip, stack and length of level that can go together."""
    usual_depth = 50 * hours**0.55  # big blinds: about 100 for an evening
    # Directors reckon that play ends with about 20 big blinds on the table, and sooner with antes.
    big_blinds_at_end = 30 if antes else 20
    level_counts = {minutes: _level_count(hours, minutes) for minutes in _LEVEL_MINUTES}
    for smallest in case:
        usable = {value: count for value, count in case.items() if value % smallest == 0}
        amounts = _round_amounts(smallest)
        blinds = _small_blinds(amounts, list(usable))
        for stack, roundness in amounts.items():
            depth = stack / (2 * smallest)
            if not _FEWEST_BIG_BLINDS <= depth <= _MOST_BIG_BLINDS:
                continue
            stack_cost, chips = _starting_chips(stack, {value: count // players for value, count in usable.items()})
            left = {value: count - players * chips.get(value, 0) for value, count in usable.items()}
            if not chips or not _can_give(left, stack, extra_stacks):
                continue
            stack_cost += log(depth / usual_depth) ** 2 + 0.02 * log(stack / _USUAL_STACK) ** 2 + 20 * roundness
            at_end = stack * (players + extra_stacks) / big_blinds_at_end / 2
            last = min(blinds, key=lambda blind: abs(log(blind / at_end)))
            for minutes, count in level_counts.items():
                if 3 <= count <= sum(blind <= last for blind in blinds) and last <= smallest * 1.8**count:
                    rise = log(last / smallest / 2) / (count - 2)  # the first rise always doubles the blinds
                    lateness = _minutes_in_all(count, minutes) / (60 * hours) - 1
                    cost = stack_cost + 40 * (rise - log(_USUAL_RISE)) ** 2 + 150 * lateness**2
                    cost += (minutes % 5 > 0) * 0.1 + max(0, log(15 / minutes)) + max(0, log(minutes / 30))
                    yield _Outline(cost, chips, blinds, last, count, minutes)


def _round_amounts(smallest_chip: int) -> dict[int, float]:
    """The round amounts that this chip can make, from the least up, each with its cost."""
    scale = 1 if str(smallest_chip).rstrip("0") in ("1", "2", "5", "25") else smallest_chip
    amounts = {scale * digits * 10**power: cost for digits, cost in _ROUND.items() for power in range(13)}
    return {amount: amounts[amount] for amount in sorted(amounts) if amount % smallest_chip == 0}


def _small_blinds(amounts: dict[int, float], values: list[int]) -> dict[int, float]:
    """The amounts that need no chip which should have been coloured up by the time that the blinds are so high."""
    chips = _can_be_smallest(values[:-1], values)
    return {
        amount: cost
        for amount, cost in amounts.items()
        if all(amount % chip == 0 for chip in chips if 3 * chip < amount)
    }


def _starting_chips(stack: int, most: dict[int, int]) -> tuple[float, dict[int, int]]:
    """The handiest chips that make the stack, with at most so many of each value, and their cost. Empty if none do."""
    values = [value for value in most if value <= stack // 2]

    @cache
    def best(at: int, left: int) -> tuple[float, dict[int, int]]:
        if left == 0:
            return 0.3 * max(0, 3 - at), {}  # fewer than three colours make a dull stack
        if at == len(values) or left % gcd(*values[at:]):
            return inf, {}
        value, usual = values[at], 9 if at < 2 else 4
        found: tuple[float, dict[int, int]] = inf, {}
        for count in range(0 if at else _FEWEST_SMALL_CHIPS, min(most[value], left // value, _MOST_OF_A_COLOUR) + 1):
            cost, larger = best(at + 1, left - count * value)
            cost += (0.5 if at < 2 else 0.1) * log((count + 0.5) / (usual + 0.5)) ** 2 + 0.05 * max(0, count - 12)
            if cost < found[0]:
                found = cost, {value: count} | larger if count else larger
        return found

    return best(0, stack)


def _can_give(chips: dict[int, int], stack: int, times: int) -> bool:
    """Whether these chips make that many more stacks, each of the largest chips that are left."""
    chips = dict(chips)
    for _ in range(times):
        owed = stack
        for value in reversed(chips):
            count = min(chips[value], owed // value)
            chips[value] -= count
            owed -= count * value
        if owed:
            return False
    return True


def _worth(chips: Mapping[int, int]) -> int:
    return sum(value * count for value, count in chips.items())


def _break_count(level_count: int, minutes: int) -> int:
    return ceil(level_count / (90 // minutes)) - 1 if level_count * minutes > 100 else 0


def _minutes_in_all(level_count: int, minutes: int) -> int:
    return level_count * minutes + _BREAK_MINUTES * _break_count(level_count, minutes)


def _level_count(hours: float, minutes: int) -> int:
    counts = range(1, ceil(60 * hours / minutes) + 1)
    return min(counts, key=lambda count: abs(_minutes_in_all(count, minutes) - 60 * hours))


def _levels(outline: _Outline, chip_values: list[int], antes: bool) -> tuple[Level, ...]:
    blinds = _smoothest_rise(outline.small_blinds, outline.last_small_blind, outline.level_count)
    for _ in range(_SPARE_LEVELS):
        higher = {blind: cost for blind, cost in outline.small_blinds.items() if blind > blinds[-1]}
        blinds.append(min(higher, key=lambda blind: log(blind / blinds[-1] / _USUAL_RISE) ** 2 + higher[blind]))
    first_ante = max(1, outline.level_count // 4) if antes else len(blinds)
    levels = [
        Level(blind, 2 * blind, 2 * blind * (at >= first_ante), outline.minutes) for at, blind in enumerate(blinds)
    ]
    for at in reversed(_breaks(outline.level_count, outline.minutes, set(colour_ups(levels, chip_values)))):
        levels.insert(at, Level(0, 0, 0, _BREAK_MINUTES, is_break=True))
    return tuple(levels)


def _smoothest_rise(costs: dict[int, float], last: int, count: int) -> list[int]:
    """So many of these blinds, from the least to `last`, that each rise is as nearly as can be in the same ratio."""
    blinds = [blind for blind in costs if blind <= last]
    paths = {blinds[0]: (0.0, blinds[:1])}  # the cheapest way to each blind, in the levels so far
    for _ in range(count - 1):
        paths = {
            blind: min(
                (cost + log(blind / lower) ** 2 + costs[blind], [*path, blind])
                for lower, (cost, path) in paths.items()
                if lower < blind
            )
            for blind in blinds
            if blind > min(paths)
        }
    return paths[last][1]


def _breaks(level_count: int, minutes: int, colour_ups_at: set[int]) -> list[int]:
    """The levels that a break comes before: about evenly spaced, but moved to where chips can be coloured up."""
    count = _break_count(level_count, minutes)
    even = [round(level_count * number / (count + 1)) for number in range(1, count + 1)]

    def cost(breaks: tuple[int, ...]) -> float:
        spells = [(end - start) * minutes for start, end in pairwise([0, *breaks, level_count])]
        too_long_or_short = sum(3 * max(0, spell - 90) for spell in spells) + max(0, 40 - spells[-1])
        too_long_or_short += sum(max(0, 60 - spell) for spell in spells[:-1])
        return (
            too_long_or_short + sum(spell**2 for spell in spells) / 1000 - 8 * len(colour_ups_at.intersection(breaks))
        )

    breaks = list(min(product(*((at, at + 1, at - 1) for at in even)), key=cost))
    for at in range(level_count, level_count + _SPARE_LEVELS):
        spell, left = (at - max(breaks, default=0)) * minutes, (level_count + _SPARE_LEVELS - at) * minutes
        if spell >= 60 and spell + left > 105:
            breaks.append(at)
    return breaks
