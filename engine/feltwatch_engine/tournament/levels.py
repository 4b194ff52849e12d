"""One row of a tournament's structure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """Blinds that last for some minutes, or a break, whose amounts are 0.

    The tournament's rules say whether the big blind pays the ante for the table, or everyone pays it.
    """

    small_blind: int
    big_blind: int
    ante: int
    minutes: int
    is_break: bool = False
