"""Starts, pauses and moves a tournament's clock."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.rules import LONGEST_LEVEL
from feltwatch_engine.tournament_events import ClockSet, TournamentEvent
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.tournament.steps import TournamentAction, running
from feltwatch_referee.venue.venue import Venue


class RunClock(TournamentAction):
    """Starts the clock, pauses it, or lets it go on."""

    do: Literal["run-clock"]
    running: bool

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        clock = running(venue).clock_at(now := venue.books.now())
        if self.running == (clock.since is not None):
            raise InputError("the clock is already running" if self.running else "the clock is not running")
        return ClockSet(clock.running_from(now) if self.running else replace(clock, since=None))


class MoveClock(TournamentAction):
    """Goes forward or back to the start of a level or a break, and then adds `seconds` to the time that it has left."""

    do: Literal["move-clock"]
    levels: Annotated[int, Field(ge=-100, le=100)] = 0
    seconds: Annotated[int, Field(ge=-60 * LONGEST_LEVEL, le=60 * LONGEST_LEVEL)] = 0

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament = running(venue)
        clock, levels = tournament.clock_at(venue.books.now()), tournament.rules.levels
        if not self.levels and not self.seconds:
            raise InputError("say how far to move the clock")
        if (index := max(0, clock.index + self.levels)) >= len(levels):
            raise InputError("there is no later level: add one in the tournament's rules")
        elapsed = (0 if self.levels else clock.elapsed) - self.seconds
        return ClockSet(replace(clock, index=index, elapsed=min(elapsed, 60 * levels[index].minutes)))
