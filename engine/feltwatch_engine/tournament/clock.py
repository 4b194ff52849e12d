"""A tournament's clock. Where it stands follows from when it was last set and the time now, so nothing has to tick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from feltwatch_engine.tournament.levels import Level


@dataclass(frozen=True)
class Clock:
    """It was `elapsed` seconds into the level at `index`, at the Unix time `since`. With no `since` it stands still.

    Time that the host has added to a level may put `elapsed` below zero.
    """

    index: int = 0
    elapsed: float = 0
    since: float | None = None
    is_started: bool = False

    def at(self, now: float, levels: Sequence[Level]) -> "Clock":
        """The same clock, as read at that time. The last level goes on for ever."""
        index = min(self.index, len(levels) - 1)
        elapsed = self.elapsed + (0 if self.since is None else max(0, now - self.since))
        while index < len(levels) - 1 and elapsed >= 60 * levels[index].minutes:
            index, elapsed = index + 1, elapsed - 60 * levels[index].minutes
        return replace(self, index=index, elapsed=elapsed, since=None if self.since is None else now)

    def level_ends(self, now: float, levels: Sequence[Level]) -> float:
        """The Unix time at which the present level gives way to the next, which may be never."""
        read = self.at(now, levels)
        goes_on = read.since is None or read.index == len(levels) - 1
        return inf if goes_on else now + 60 * levels[read.index].minutes - read.elapsed

    def running_from(self, time: float) -> "Clock":
        """For a clock that stands still."""
        return replace(self, since=time, is_started=True)
