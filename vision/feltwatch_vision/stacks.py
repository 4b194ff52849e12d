"""A stack of chips in a picture, and what it was counted as. A loose chip is a stack of one."""

from dataclasses import dataclass
from typing import Literal

from feltwatch_vision.types import Point

# Why a count is not sure: something covers part of the stack, its chips are too small in the picture to be told apart,
# it is seen from so nearly above that its side does not show, or none of those.
Doubt = Literal["hidden", "too small", "from above", "unclear"]


@dataclass(frozen=True)
class Run:
    """Chips of one colour that lie on each other."""

    colour: str
    count: int


@dataclass(frozen=True)
class Count:
    """One way to count a stack: its runs from the top down, and the probability that this is right."""

    runs: tuple[Run, ...]
    probability: float

    @property
    def chips(self) -> int:
        return sum(run.count for run in self.runs)


@dataclass(frozen=True)
class Stack:
    """`top` is the middle of its top face and `foot` that of its underside, in the picture's pixels.

    The top is an ellipse, `diameter` long and `roundness` times as wide. `counts` has the likeliest first.
    """

    top: Point
    foot: Point
    diameter: float
    roundness: float
    counts: tuple[Count, ...]
    doubt: Doubt | None
    confidence: float = 1  # that it is chips at all

    @property
    def runs(self) -> tuple[Run, ...]:
        return self.counts[0].runs
