"""Records each stack of chips that the scans show as a sighting."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from feltwatch_vision.sightings import StackSighting
from feltwatch_vision.stacks import Stack

_ALREADY_THERE = 1.0  # seconds from the first scan, within which a stack was there before the camera looked
_HISTORY = 25.0  # seconds for which a stack that has gone is kept beyond its hand: it shows where a player's chips are
_MOST_KEPT = 600  # which is several times what a long hand has


class StackSightings:
    """The sightings of stacks, from a little before the hand that is being followed."""

    def __init__(self, known: Iterable[StackSighting] = ()) -> None:
        self._seen = dict(enumerate(known))
        self._next_key = len(self._seen)
        self.interrupt()

    def interrupt(self) -> None:
        """Notes that the next scan's ids do not follow on from the last's."""
        self._keys: dict[int, int] = {}
        self._resumed_at: float | None = None

    @property
    def seen(self) -> tuple[StackSighting, ...]:
        return tuple(self._seen.values())

    def see(self, stacks: Mapping[int, Stack], now: float, came_from: Callable[[complex], complex | None]) -> None:
        self._resumed_at = now if self._resumed_at is None else self._resumed_at
        for number, stack in stacks.items():
            if (known := self._seen.get(self._keys.get(number, -1))) and known.counts is stack.counts:
                self._seen[self._keys[number]] = known.seen_until(now)
            elif known:
                self._seen[self._keys[number]] = replace(
                    known, until=now, counts=stack.counts, confidence=round(stack.confidence, 2)
                )
            else:
                at, was_there = (
                    complex(*(round(part, 1) for part in stack.foot)),
                    now - self._resumed_at < _ALREADY_THERE,
                )
                source = None if was_there else came_from(at)
                self._seen[self._next_key] = StackSighting(
                    at, now, now, stack.counts, round(stack.confidence, 2), was_there, source
                )
                self._keys[number], self._next_key = self._next_key, self._next_key + 1
        for key in (
            sorted(self._seen, key=lambda key: self._seen[key].until)[:-_MOST_KEPT]
            if len(self._seen) > _MOST_KEPT
            else ()
        ):
            del self._seen[key]

    def forget_before(self, time: float) -> None:
        self._seen = {key: seen for key, seen in self._seen.items() if seen.until > time - _HISTORY}
        self._keys = {number: key for number, key in self._keys.items() if key in self._seen}
