"""Tells the sightings of face-down cards from those of the puck, and joins them into a track for each pile."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from feltwatch_referee.following.measures import AT_REST, MOMENT, REACH, TOUCHING, centre
from feltwatch_vision.sightings import Sighting, Sightings

SLOW_ROUND = 8.0  # seconds in which a slow dealer goes once round a full table
_ON_THE_PUCK = 0.5  # card widths
_WIDEST_PILE = 3.4  # card widths; more is a wash, or no cards at all


def pucks(log: Sightings) -> list[Sighting]:
    return [seen for seen in log.seen if seen.kind == "button" and seen.lain >= MOMENT]


def pucks_at(time: float, log: Sightings) -> list[complex]:
    return [puck.at for puck in pucks(log) if puck.since < time < puck.until]


def _is_the_puck(pile: Sighting, puck: Sighting) -> bool:
    is_as_small = abs(pile.extent) < 1.25 * abs(puck.extent)
    return abs(pile.at - puck.at) < _ON_THE_PUCK and is_as_small and pile.overlaps_in_time(puck)


def resting_backs(log: Sightings) -> list[Sighting]:
    """The backs that lay still, in the order that they came. A puck that was taken for backs is left out."""
    piles, discs = (s for s in log.seen if s.kind == "backs" and s.counts and s.lain >= AT_REST), pucks(log)
    return sorted((p for p in piles if not any(_is_the_puck(p, puck) for puck in discs)), key=lambda p: p.since)


def moving_backs(log: Sightings) -> list[Sighting]:
    """The backs that were seen only for an instant, as they were thrown, dealt or shuffled."""
    return [s for s in log.seen if s.kind == "backs" and s.counts and s.lain < AT_REST]


@dataclass(eq=False)
class PileTrack:
    """The sightings of backs in one place, from when they came to bare cloth, with no break between them."""

    sightings: list[Sighting]

    @cached_property
    def at(self) -> complex:
        return centre([seen.at for seen in self.sightings[:2]])  # later it may be pulled back, or picked up

    @cached_property
    def since(self) -> float:
        return self.sightings[0].since

    @cached_property
    def until(self) -> float:
        return max(seen.until for seen in self.sightings)

    @cached_property
    def seconds_seen(self) -> float:
        return sum(seen.lain for seen in self.sightings)

    @cached_property
    def changes(self) -> list[float]:
        """The times at which it changed, as when another card landed on it."""
        return [seen.since for seen in self.sightings[1:] if not seen.unchanged]

    @cached_property
    def period(self) -> float:
        """Seconds from its first card to its second. It is 0 if no change came when a second card might have."""
        return next((time - self.since for time in self.changes if MOMENT / 3 < time - self.since < SLOW_ROUND), 0)

    def changed_after(self, seconds: float) -> bool:
        return any(abs(time - self.since - seconds) < MOMENT / 3 for time in self.changes)

    def is_in_rhythm_with(self, other: "PileTrack") -> bool:
        """Whether each got a second card about as long after its first."""
        return self.period > 0 and other.period > 0 and abs(self.period - other.period) < MOMENT / 3

    def was_moved_here(self, piles: Sequence["PileTrack"]) -> bool:
        """Whether another of these piles left from nearby just as this one came."""
        gone = (other for other in piles if -MOMENT / 3 < self.since - other.until < 1.5 * MOMENT)
        return any(other.since < self.since - MOMENT and abs(other.at - self.at) < 2 * REACH for other in gone)


def track_piles(backs: Sequence[Sighting]) -> list[PileTrack]:
    tracks, recent = list[list[Sighting]](), list[tuple[float, list[Sighting]]]()
    for seen in (seen for seen in backs if max(abs(seen.extent.real), abs(seen.extent.imag)) < _WIDEST_PILE):
        recent = [(until, track) for until, track in recent if seen.since < until + MOMENT]
        near = next((n for n, (_, track) in enumerate(recent) if abs(track[0].at - seen.at) < TOUCHING), None)
        until, track = (seen.until, []) if near is None else recent.pop(near)
        tracks += [] if track else [track]
        track.append(seen)
        recent.append((max(until, seen.until), track))
    return [PileTrack(track) for track in tracks]
