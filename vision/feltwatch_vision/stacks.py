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
class RunReport:
    """A run as `read` prints it. Its middle is in fractions of the picture."""

    colour: str
    count: int
    sure: bool
    x: float
    y: float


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

    def report(self, width: int, height: int) -> list[RunReport]:
        top, step, reports = complex(*self.top), (complex(*self.foot) - complex(*self.top)) / self.counts[0].chips, []
        for run in self.runs:
            middle, top = top + step * run.count / 2, top + step * run.count
            x, y = (round(min(max(at / side, 0), 1), 4) for at, side in ((middle.real, width), (middle.imag, height)))
            reports.append(RunReport(run.colour, run.count, self.doubt is None, x, y))
        return reports
