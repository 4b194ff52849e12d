"""What was seen over time: this thing lay here, from then until then. A place is a complex number, x + yj."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import numpy as np

from feltwatch_vision.plane import Plane
from feltwatch_vision.types import Array

# A card is one that was read, or doubted. "faces" are face-up cards of which nothing could be read.
# A "faint" find has the colour of this deck's backs. It may be more of them, or a resting hand.
SightingKind = Literal["card", "backs", "faint", "faces", "button", "chips"]


@dataclass(frozen=True, slots=True)
class Sighting:
    """One thing in one place, untouched. If it is moved, or a card lands on a pile, another sighting begins.

    It was last in sight at `until`, and has been in sight for `lain` seconds. `left` is when its place was seen without
    it; while that is None, it may only be hidden. `extent` is a card's step from rank to suit, or the diagonal of any
    other thing's box. One that does not `count` is off the table, or is left over from an earlier hand.
    Backs are `unchanged` if they did not come: they lay there as the watch began, or have only come into sight again.
    They are not `on_cloth` if nothing around them has the cloth's colour, as when they are held up.
    Chips are a heap about a card wide. They were `drawn_to` the place where the hand that took them came to rest.
    Chips and backs `came_from` the place where the hand that brought them set out, if that was seen.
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
    def _rest(self) -> tuple[float | None, tuple[str, ...], bool, bool, bool, bool, bool]:
        return self.left, self.guesses, self.sure, self.whole, self.counts, self.unchanged, self.on_cloth

    def placed(self, at: complex, extent: complex, *trails: complex | None) -> "Sighting":
        """The same elsewhere. This and `lasting` run all the time, and are several times as fast as `replace`."""
        return Sighting(self.id, self.kind, at, extent, self.since, self.until, self.lain, *self._rest, *trails)

    def lasting(self, until: float, lain: float) -> "Sighting":
        trails = self.drawn_to, self.came_from
        return Sighting(self.id, self.kind, self.at, self.extent, self.since, until, lain, *self._rest, *trails)

    def before(self, time: float) -> "Sighting":
        """As it stood at a time before its place was seen bare."""
        until, lain, rest = min(self.until, time), min(self.lain, time - self.since), self._rest[1:]
        trails = None, self.came_from
        return Sighting(self.id, self.kind, self.at, self.extent, self.since, until, lain, None, *rest, *trails)

    def seen_with(self, other: "Sighting") -> bool:
        """Whether both were in sight at once, where `lay_with` allows for one being hidden."""
        return max(self.since, other.since) <= min(self.until, other.until)

    def lay_with(self, other: "Sighting") -> bool:
        return self.since < other.end and other.since < self.end


@dataclass(frozen=True)
class Sightings:
    """All that has been seen of one hand, with the table's `middle` and a point for each seat, clockwise.

    A hand is followed from them on the table's plane, in card widths.
    """

    seen: tuple[Sighting, ...]
    now: float
    middle: complex
    seats: dict[int, complex]

    def in_sight(self, sighting: Sighting) -> bool:
        return sighting.until >= self.now

    def mapped(self, through: Callable[[Array], Array]) -> "Sightings":
        """The same on another plane. `through` maps N x (x, y)."""
        ends = [end for s in self.seen for end in (s.at, s.at + s.extent, s.drawn_to or 0, s.came_from or 0)]
        places = np.array([self.middle, *self.seats.values(), *ends])
        middle, *rest = (through(np.column_stack([places.real, places.imag])) @ (1, 1j)).tolist()
        moved = zip(self.seen, *(rest[len(self.seats) + n :: 4] for n in range(4)), strict=True)
        seen = (s.placed(at, tip - at, s.drawn_to and to, s.came_from and start) for s, at, tip, to, start in moved)
        return Sightings(tuple(seen), self.now, middle, dict(zip(self.seats, rest, strict=False)))

    def before(self, time: float) -> "Sightings":
        """As they stood at an earlier time."""
        seen = (s if s.end <= time else s.before(time) for s in self.seen if s.since < time)
        return replace(self, seen=tuple(seen), now=time)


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

    def lying_on(self, seconds: float) -> "Log":
        """As it would be if the cards now read and the backs lay for so much longer, and nothing else changed."""
        log, now = self.pictured, self.pictured.now + seconds
        seen = (
            replace(s, until=now, lain=s.lain + seconds * (s.sure or s.kind == "backs")) if log.in_sight(s) else s
            for s in log.seen
        )
        return replace(self, pictured=replace(log, seen=tuple(seen), now=now))
