"""A night that Feltwatch did not keep, and of which only the date and the results are known."""

from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.amounts import Currency


@dataclass(frozen=True)
class PastResult:
    """What a player won or lost, in minor units or in points.

    `aliases` are what the file called them, so that the next file is matched to the same person.
    """

    player: int
    amount: Fraction
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class PastNight:
    """The `day` is written as 2027-01-31. With no `currency`, the results are points. They need not sum to zero.

    `source` is the name of the file that it came from, or is empty if it was typed. `game` is the file's own mark
    for this one game, if it has such a thing, by which two games of one day are told apart.
    """

    day: str
    currency: Currency | None
    results: tuple[PastResult, ...]
    source: str = ""
    game: str = ""

    @property
    def amounts(self) -> dict[int, Fraction]:
        return {result.player: result.amount for result in self.results}
