"""What a few counted stacks are likely to be worth, and which amounts people are likely to bet."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import exp, pi, sqrt
from math import log as ln

from feltwatch_vision.sightings import StackSighting

_TEMPER = 0.85  # the power that a count's probability is raised to, since the counter's mistakes go together
_MOST_SUMS = 40  # that are kept while stacks are added up
_SUREST = 0.999  # the most that a stack is trusted to be there at all
_EXTRA_CHIP = (0.3, 1.2)  # the cost of each chip more than the fewest that make an amount, and the most for them all
_OTHER_BENEATH = 0.05  # the odds of a short stack's lowest chip, which lies in its shade, being of another colour
_SHORT = 7  # chips
_SPLIT = 0.15  # the odds of a few chips of one colour being put out as two or more short stacks, and not loose
_ONE_MISSED = 0.1  # the odds of a chip of the bet lying under a hand or behind the rest
_MISREAD = 0.012  # the likelihood of an amount near the one that was read, though no count of the stacks gives it
_UNRELATED = 0.001  # likewise, but it falls more slowly for amounts that are far from that one
_USUAL_BET = (0.55, 0.95)  # the median of a bet or raise as a share of the pot, and the spread of its logarithm
_ODD_SIZES = 0.2  # the share of bets whose size has nothing to do with the pot's
_ROUNDINGS = (0.4, 0.45, 0.15)  # the shares of bets that are made in the smallest chip, the next, and the one after
Sums = Counter[tuple[int, int]]  # the probability of each amount, with the number of chips that make it


@dataclass(frozen=True)
class Reading:
    """What some chips may be worth, likeliest first, with the likelihoods. It is `rough` if they were tossed."""

    amounts: tuple[tuple[int, float], ...]
    rough: bool = False

    @cached_property
    def _by_amount(self) -> dict[int, float]:
        return dict(self.amounts)

    @cached_property
    def _costs(self) -> dict[int, float]:
        return {}

    @cached_property
    def likeliest(self) -> list[int]:
        """Those above nothing that are worth trying."""
        return [amount for amount, chance in self.amounts if amount > 0 and chance > 0.02 * self.amounts[0][1]][:6]

    @property
    def chance_of_nothing(self) -> float:
        return sum(chance for amount, chance in self.amounts if amount <= 0)

    def cost_of(self, amount: int) -> float:
        """It allows for a stack that was hidden, or wholly misread."""
        if amount not in self._costs:
            ratios = [min(amount / near, near / amount) for near in self.likeliest[:3] if amount > 0]
            ratio = max(ratios, default=0.01)
            misread = min(1, 4 * self.amounts[0][1]) * (_MISREAD * ratio**1.5 + _UNRELATED * ratio**0.5)
            chance = self._by_amount.get(amount, 0)
            self._costs[amount] = -ln(0.5 * chance + 6 * misread if self.rough else chance + misread)
        return self._costs[amount]


def _with_others_beneath(chips: Sequence[int], values: Mapping[str, int]) -> Iterator[tuple[int, float]]:
    """What a short stack is worth if its lowest chips are really of a neighbouring value, with the odds of that.

    `chips` are the values that were counted, from the top down.
    """
    ladder = sorted({*values.values()})
    rung = bisect_left(ladder, chips[0])
    for other, beneath in product(ladder[max(0, rung - 1) : rung + 2], range(1, min(3, len(chips)))):
        if other != chips[-beneath]:
            yield sum(chips[:-beneath]) + other * beneath, _OTHER_BENEATH / beneath


def _sums_of(
    stack: StackSighting, values: Mapping[str, int], sign: int, counted: float, is_loose: bool = False
) -> Sums:
    """`counted` is the probability that the stack belongs in the sum at all."""
    tempered = [count.probability**_TEMPER for count in stack.counts]
    weights = [
        w * (_SPLIT if is_loose and 1 < count.chips < 5 else 1) for w, count in zip(tempered, stack.counts, strict=True)
    ]
    scale, sums = counted * min(1, sum(tempered)) / (sum(weights) or 1), Sums({(0, 0): 1 - counted})
    for count, weight in zip(stack.counts, weights, strict=True):
        chips = [values.get(run.colour, 0) for run in count.runs for _ in range(run.count)]
        sums[sign * sum(chips), sign * count.chips] += weight * scale
        if sign > 0 and count.chips <= _SHORT:
            for worth, odds in _with_others_beneath(chips, values):
                sums[worth, count.chips] += weight * scale * odds
    return sums


def _fewest_chips(amount: int, values: Iterable[int]) -> int:
    chips = 0
    for value in sorted(values, reverse=True):
        chips, amount = chips + amount // value, amount % value
    return chips


def read_amounts(
    new: Sequence[StackSighting], gone: Sequence[tuple[StackSighting, float]], values: Mapping[str, int], rough: bool
) -> Reading:
    """What was added by the `new` stacks. Each that has `gone` comes with the probability that it is now among them."""
    tops = [stack.counts[0].runs[0].colour for stack in new]
    parts = [
        _sums_of(s, values, 1, min(_SUREST, s.confidence), tops.count(top) > 1)
        for s, top in zip(new, tops, strict=True)
    ]
    sums = Sums({(0, 0): 1} | {(value, 1): _ONE_MISSED / len(values) for value in values.values()})
    for part in [*parts, *(_sums_of(stack, values, -1, chance) for stack, chance in gone)]:
        grown = Sums()
        for (amount, chips), chance in sums.most_common(_MOST_SUMS):
            for (more, more_chips), other in part.items():
                grown[amount + more, chips + more_chips] += chance * other
        sums = grown
    amounts = Counter[int]()
    for (amount, chips), chance in sums.items():
        extra = max(0, chips - _fewest_chips(amount, values.values())) if amount > 0 else 0
        amounts[amount] += chance * exp(-min(_EXTRA_CHIP[0] * extra, _EXTRA_CHIP[1]))  # type: ignore[assignment]
    return Reading(tuple((amount, float(f"{chance:.2g}")) for amount, chance in amounts.most_common(_MOST_SUMS)), rough)


@lru_cache(maxsize=4096)
def size_cost(total: int, to_match: int, pot: int, chips: tuple[int, ...]) -> float:
    """The cost of betting or raising to that total. `pot` has the call in it, and `chips` are from the smallest."""
    size, (usual, spread) = total - to_match, _USUAL_BET
    off = ln(size / (usual * max(pot, 1))) / spread
    density = ((1 - _ODD_SIZES) * exp(-off * off / 2) / (spread * sqrt(2 * pi)) + _ODD_SIZES / 6) / size
    steps = (share * chip for share, chip in zip(_ROUNDINGS, chips, strict=False) if total % chip == 0)
    return -ln(min(0.5, density * (sum(steps) or 0.01 * chips[0])))
