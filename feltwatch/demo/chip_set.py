"""The chips of a simulated cash game, and how people make up an amount from those that they have."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_vision.detections import CHIP_COLOURS

Chips = Counter[str]  # by colour

# The blinds, and the values of the chips that they are played with, in cents. Each value divides the next.
_GAMES = (
    ((100, 200), (100, 500, 2500, 10000, 50000)),
    ((100, 200), (100, 500, 1000, 5000, 10000)),
    ((100, 300), (100, 500, 2500, 10000)),
    ((25, 50), (25, 100, 500, 2500, 10000)),
    ((50, 100), (50, 100, 500, 2500)),
    ((10, 20), (10, 50, 100, 500)),
    ((200, 500), (100, 500, 2500, 10000, 50000)),
    ((500, 1000), (500, 2500, 10000, 50000)),
)
_USUAL_COLOURS = (("white", "red", "green", "black", "purple"), ("white", "red", "blue", "green", "black"))


@dataclass(frozen=True)
class ChipSet:
    """`values` are in minor units, from the lowest up, and each divides the next."""

    values: dict[str, int]
    blinds: tuple[int, int]

    @classmethod
    def any(cls, rng: Random) -> "ChipSet":
        blinds, values = rng.choice(_GAMES)
        colours = rng.choice((*_USUAL_COLOURS, rng.sample(CHIP_COLOURS, 5)))
        return cls(dict(zip(colours, values[: rng.randint(3, len(values))], strict=False)), blinds)

    @property
    def stakes(self) -> Stakes:
        return Stakes("cash", chip=min(self.values.values()), small_blind=self.blinds[0], big_blind=self.blinds[1])

    def worth(self, chips: Chips) -> int:
        return sum(self.values[colour] * count for colour, count in chips.items())

    def buy(self, amount: int) -> Chips:
        """What a bank hands over: ten or more of each low colour, and the rest in the fewest chips."""
        chips = Chips()
        for colour, value in self.values.items():
            chips[colour] = min(10, amount // value)
            amount -= chips[colour] * value
        for colour, value in reversed(self.values.items()):
            more, amount = divmod(amount, value)
            chips[colour] += more
        return +chips

    def _fewest(self, chips: Chips, amount: int) -> Chips:
        """As much of the amount as these chips can make."""
        taken = Chips()
        for colour, value in reversed(self.values.items()):
            taken[colour] = min(chips[colour], amount // value)
            amount -= taken[colour] * value
        return +taken

    def take(self, chips: Chips, amount: int, in_small_chips: bool = False) -> Chips:
        """Takes exactly that amount out of `chips`, some of which are first changed for smaller ones if need be."""
        while short := amount - self.worth(taken := self._fewest(chips, amount)):
            left, steps = chips - taken, pairwise(self.values)
            low, high = next((low, high) for low, high in steps if left[high] and self.values[high] > short)
            chips.update({high: -1, low: self.values[high] // self.values[low]})
        if in_small_chips:
            smaller = self._fewest(chips - Chips({(highest := next(iter(taken))): chips[highest]}), amount)
            taken = smaller if self.worth(smaller) == amount and smaller.total() <= 20 else taken
        chips.subtract(taken)
        return taken

    def colour_up(self, chips: Chips, most: int) -> None:
        """Changes chips for higher ones, until there are no more than so many of any colour but the highest."""
        for low, high in pairwise(self.values):
            while chips[low] > most:
                chips.update({low: -(self.values[high] // self.values[low]), high: 1})
