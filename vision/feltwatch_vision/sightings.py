"""What was seen over time: which thing lay where, from when until when. A position is a complex number, x + yj."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import numpy as np

from feltwatch_vision.plane import Plane
from feltwatch_vision.stacks import Count
from feltwatch_vision.types import Array

# A "card" is face up and was read, surely or not. "faces" are face-up cards of which nothing could be read.
# "faint" is a low-scoring detection in the colour of this deck's backs: perhaps cards, or perhaps a resting hand.
SightingKind = Literal["card", "backs", "faint", "faces", "button", "chips"]


@dataclass(frozen=True, slots=True)
class Sighting:
    """One thing seen untouched in one place. If it is moved, or a card lands on a pile, another sighting begins.

    It was last visible at `until`, and `lain` is how many seconds it has been visible in all. `left` is when its place
    was seen without it; while that is None, it may only be hidden. `extent` is a card's step from rank to suit, or the
    diagonal of any other thing's box. `counts` is False if it is off the table, or left over from an earlier hand.
    Backs are `unchanged` if they did not just arrive, but were there as the camera started or were only uncovered. They
    are not `on_cloth` if nothing around them has the cloth's colour, as when they are held up. Chips are a heap about a
    card wide. `came_from` is where the hand that brought chips or backs started, and `drawn_to` is where the hand that
    took chips away stopped, if those were seen.
    """

    id: int
    kind: SightingKind
    at: complex
    extent: complex
    since: float
    until: float
    lain: float = 0.0
    left: float | None = None
    guesses: tuple[str, ...] = ()
    sure: bool = False
    whole: bool = False
    counts: bool = True
    unchanged: bool = False
    on_cloth: bool = True
    drawn_to: complex | None = None
    came_from: complex | None = None

    @property
    def end(self) -> float:
        """When it stopped lying there, as far as is known."""
        return inf if self.left is None else self.left

    @property
    def _other_fields(self) -> tuple[float | None, tuple[str, ...], bool, bool, bool, bool, bool]:
        return self.left, self.guesses, self.sure, self.whole, self.counts, self.unchanged, self.on_cloth

    def moved_to(self, at: complex, extent: complex, *trails: complex | None) -> "Sighting":
        """A copy in another position. This and `extended_to` run on every frame, and are far faster than `replace`."""
        return Sighting(self.id, self.kind, at, extent, self.since, self.until, self.lain, *self._other_fields, *trails)

    def extended_to(self, until: float, seen_for: float) -> "Sighting":
        rest, trails = self._other_fields, (self.drawn_to, self.came_from)
        return Sighting(self.id, self.kind, self.at, self.extent, self.since, until, seen_for, *rest, *trails)

    def before(self, time: float) -> "Sighting":
        """A copy as it was known at an earlier time, when the thing had not yet left."""
        until, seen_for, rest = min(self.until, time), min(self.lain, time - self.since), self._other_fields[1:]
        trails = None, self.came_from
        return Sighting(self.id, self.kind, self.at, self.extent, self.since, until, seen_for, None, *rest, *trails)

    def seen_with(self, other: "Sighting") -> bool:
        """Whether both were visible at the same time."""
        return max(self.since, other.since) <= min(self.until, other.until)

    def overlaps_in_time(self, other: "Sighting") -> bool:
        """Whether both were on the table at the same time, visible or hidden."""
        return self.since < other.end and other.since < self.end


@dataclass(frozen=True, slots=True)
class StackSighting:
    """One stack of chips, or one loose chip, seen untouched with its foot in one place, and last visible at `until`.

    `counts` and `confidence` are as in a `Stack`. It is `unchanged` if it was there as the camera started.
    """

    at: complex
    since: float
    until: float
    counts: tuple[Count, ...]
    confidence: float = 1.0
    unchanged: bool = False
    came_from: complex | None = None

    def moved_to(self, at: complex, came_from: complex | None) -> "StackSighting":
        return StackSighting(at, self.since, self.until, self.counts, self.confidence, self.unchanged, came_from)

    def seen_until(self, time: float) -> "StackSighting":
        return StackSighting(self.at, self.since, time, self.counts, self.confidence, self.unchanged, self.came_from)


@dataclass(frozen=True)
class Sightings:
    """Every sighting of one hand, with the table's `middle` and a point for each seat, clockwise.

    The referee takes them on the table's plane, measured in card widths. There are `stacks` only where the camera
    counts the bets, and they say nothing about who won.
    """

    seen: tuple[Sighting, ...]
    now: float
    middle: complex
    seats: dict[int, complex]
    stacks: tuple[StackSighting, ...] = ()

    def in_sight(self, sighting: Sighting) -> bool:
        return sighting.until >= self.now

    def mapped(self, through: Callable[[Array], Array]) -> "Sightings":
        """The same sightings in other coordinates. `through` maps N x (x, y)."""
        ends = [end for s in self.seen for end in (s.at, s.at + s.extent, s.drawn_to or 0, s.came_from or 0)]
        feet = [end for stack in self.stacks for end in (stack.at, stack.came_from or 0)]
        places = np.array([*feet, self.middle, *self.seats.values(), *ends])
        every = (through(np.column_stack([places.real, places.imag])) @ (1, 1j)).tolist()
        middle, *rest = every[len(feet) :]
        stacks = (s.moved_to(every[2 * n], s.came_from and every[2 * n + 1]) for n, s in enumerate(self.stacks))
        moved = zip(self.seen, *(rest[len(self.seats) + n :: 4] for n in range(4)), strict=True)
        seen = (s.moved_to(at, tip - at, s.drawn_to and to, s.came_from and start) for s, at, tip, to, start in moved)
        return Sightings(tuple(seen), self.now, middle, dict(zip(self.seats, rest, strict=False)), tuple(stacks))

    def before(self, time: float) -> "Sightings":
        """The sightings as they were known at an earlier time."""
        seen = (s if s.end <= time else s.before(time) for s in self.seen if s.since < time)
        stacks = (s if s.until <= time else s.seen_until(time) for s in self.stacks if s.since < time)
        return replace(self, seen=tuple(seen), now=time, stacks=tuple(stacks))


@dataclass(frozen=True)
class Log:
    """Sightings in the camera's picture, and the homography from there to the table, in card widths."""

    pictured: Sightings
    to_table: tuple[float, ...]

    def __post_init__(self) -> None:
        unnamed = any(seen.kind == "card" and not seen.guesses for seen in self.pictured.seen)
        if unnamed or len(self.to_table) != 9:
            raise ValueError("each card needs a guess, and the homography nine numbers")

    def on_table(self) -> Sightings:
        return self.pictured.mapped(Plane(np.reshape(self.to_table, (3, 3))).flat)

    def extended_by(self, seconds: float) -> "Log":
        """The log as it would be if the sure cards and the backs stayed visible for so many seconds more."""
        log, now = self.pictured, self.pictured.now + seconds
        seen = (
            replace(s, until=now, lain=s.lain + seconds * (s.sure or s.kind == "backs")) if log.in_sight(s) else s
            for s in log.seen
        )
        stacks = (stack.seen_until(now) if stack.until >= log.now else stack for stack in log.stacks)
        return replace(self, pictured=replace(log, seen=tuple(seen), now=now, stacks=tuple(stacks)))
