"""The ways to set a deal, as a page shows them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SplitView:
    """One way, and its `place` among them all. With a board, it `makes` a hand."""

    place: int
    hands: list[list[str]]
    strength: float
    makes: str | None


@dataclass(frozen=True)
class SplitsView:
    """The strongest of so many `ways`, and the one in which the cards were `given`."""

    ways: int
    margin: float
    best: list[SplitView]
    given: SplitView
