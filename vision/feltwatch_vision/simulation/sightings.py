"""Works out the sightings that a camera would give for a film from where things lie, with no pixels and no network."""

import cmath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf, radians, tan, tau
from random import Random
from typing import Self

import numpy as np

from feltwatch_engine.cards import DECK
from feltwatch_vision.capture.frames import SAMPLE_EVERY
from feltwatch_vision.sightings import Sighting, SightingKind
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.tracking.trails import LONGEST
from feltwatch_vision.types import Array

_ARM = 0.8  # card widths from the middle of an arm, within which it hides what lies under it
_ONE_PILE = 1.05  # card widths from the middle of a pile, within which a card joins it
_HIDDEN = 1.5  # seconds after which backs that come into sight again are another sighting
_PILE, _HEAP, _INDEX = 1.4 + 1.6j, 0.8 + 0.8j, 0.15j  # the extents of sightings


@dataclass(frozen=True)
class DetectorFaults:
    """One camera's errors. Each is a probability, except the `false` detections, which are rates per minute."""

    backs_lost: float = 0.05  # that a pile is never detected
    blind_spots: tuple[complex, ...] = ()  # positions around which backs are never detected
    muck_lost: bool = False  # whether backs are detected only near the chairs
    change_unseen: float = 0.15  # that a card lands on a pile unnoticed
    change_imagined: float = 0.3  # that a pile seems changed after an arm has passed over it
    held_seen: float = 0.5
    flights_seen: float = 0.3
    trails_seen: float = 0.75
    chips_lost: float = 0.1
    chips_linger: float = 0.06  # that chips stay in the log long after they have gone
    card_doubted: float = 0.003
    hand_unread: float = 0.008  # as under a glare, or when it is held up to be shown
    false_backs: float = 1.0
    false_chips: float = 2.0
    false_cards: float = 0.2
    raised_by: complex = 0j  # the apparent shift of something that is held one card's width above the table

    @classmethod
    def any(cls, rng: Random) -> Self:
        """Random faults, in the range that the shipped detector shows on simulated videos."""
        return cls(
            backs_lost=min(0.3, rng.expovariate(15)),
            change_unseen=rng.uniform(0, 0.25),
            change_imagined=rng.uniform(0.2, 0.9),
            held_seen=rng.uniform(0.1, 0.9),
            flights_seen=rng.uniform(0.1, 0.85),
            trails_seen=rng.uniform(0.75, 1),
            chips_lost=rng.uniform(0, 0.14),
            chips_linger=rng.uniform(0, 0.12),
            false_backs=rng.expovariate(0.4),
            false_chips=rng.expovariate(0.5),
            raised_by=cmath.rect(1 / tan(radians(rng.uniform(32, 89))), rng.uniform(0, tau)),
        )

    def seldom(self) -> Self:
        """The same with a third of the errors, as over a plain table in good light."""
        rarer = ("backs_lost", "change_unseen", "change_imagined", "chips_lost", "false_backs", "false_chips")
        return replace(self, **{name: getattr(self, name) / 3 for name in rarer})


@dataclass(frozen=True)
class _StillPeriod:
    """A period in which a prop lies still. It was brought from `source`, and is then taken to `target`."""

    prop: Prop
    pose: Pose
    at: complex
    start: float
    end: float
    source: complex | None
    target: complex | None


@dataclass
class _Pile:
    """Things that lie together, since the last time that any came or went."""

    at: complex
    start: float
    came: _StillPeriod | None
    is_lost: bool
    rests: list[_StillPeriod] = field(default_factory=list)


class SightingSimulator:
    """Gives a film's sightings, in card widths from the middle of the table."""

    def __init__(self, film: Film, end: float, faults: DetectorFaults, seed: int) -> None:
        self._film, self._end, self._faults, self._rng = film, end, faults, Random(seed)
        self._seen: list[Sighting] = []
        arms = [prop for prop in film.props if prop.is_arm]
        self._reaches = {round(time, 2): self._place(arm.poses[0]) for arm in arms for time in arm.times[1:3]}
        times = [np.arange(arm.times[0], min(arm.gone, end), SAMPLE_EVERY) for arm in arms]
        palms = [np.interp(t, arm.times, [*map(self._place, arm.poses)]) for arm, t in zip(arms, times, strict=True)]
        rests = [np.full(len(palm), palm[0] if len(palm) else 0) for palm in palms]
        order = np.argsort(np.concatenate(times))
        self._arm_times, self._palms, self._elbows = (np.concatenate(part)[order] for part in (times, palms, rests))

    def _place(self, pose: Pose) -> complex:
        width, height = self._film.size
        return complex(pose.x - width / 2, pose.y - height / 2) / self._film.card_width

    def _near(self, at: complex, spread: float) -> complex:
        return at + complex(self._rng.gauss(0, spread), self._rng.gauss(0, spread))

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _still_periods(self) -> Iterator[_StillPeriod]:
        for prop in (prop for prop in self._film.props if not prop.is_arm):
            places, ends = [*map(self._place, prop.poses)], [*prop.times[1:], inf]
            for n, (pose, start) in enumerate(zip(prop.poses, prop.times, strict=True)):
                end = min(ends[n], prop.gone, self._end)
                if end > start + SAMPLE_EVERY and (ends[n] == inf or prop.poses[n + 1] == pose):
                    at = places[n] + pose.height * self._faults.raised_by
                    target = places[n + 2] if n + 2 < len(places) else None
                    yield _StillPeriod(prop, pose, at, start, end, places[n - 1] if n else None, target)

    def visible(self, at: complex, start: float, end: float, is_held: bool = False) -> list[tuple[float, float]]:
        """The periods between two times in which no arm hides a place. A held card is lost at intervals instead."""
        first, last = np.searchsorted(self._arm_times, (start - SAMPLE_EVERY, end))
        elbows, steps = self._elbows[first:last], self._palms[first:last] - self._elbows[first:last] + 1e-6
        along = np.clip(((at - elbows) / steps).real, 0, 1.1)
        hidden: Array = self._arm_times[first:last][np.abs(at - elbows - along * steps) < _ARM]
        periods, breaks = [], np.arange(start, end, self._rng.uniform(1, 8))[1:] if is_held else hidden
        for time in [*breaks.tolist(), end + SAMPLE_EVERY]:
            if time - SAMPLE_EVERY > start + SAMPLE_EVERY:
                periods.append((start, time - SAMPLE_EVERY))
            start = max(start, time + 1.1 * SAMPLE_EVERY)
        return periods

    def _bare_at(self, at: complex, end: float) -> float | None:
        clear = self.visible(at, end, min(self._end, end + 30))
        late = self._rng.expovariate(0.15) * self._chance(0.15)
        return clear[0][0] + 2 * SAMPLE_EVERY + late if clear else None

    def _trail(self, time: float, other_end: complex | None) -> complex | None:
        """The far end of a hand's path, if it is seen: the thing's other place, the arm's owner, or a wrong place."""
        if not self._chance(self._faults.trails_seen):
            return None
        arm = self._reaches.get(round(time, 2))
        at = other_end if arm is None or (other_end is not None and self._chance(0.5)) else arm
        end_point = self._rng.choice([*self._reaches.values()]) if self._chance(0.04) else at
        return None if end_point is None else self._near(end_point, 1.0)

    def _add(
        self, kind: SightingKind, at: complex, extent: complex, since: float, until: float, **more: object
    ) -> None:
        seen = Sighting(0, kind, at, extent, since, until, until - since, until + SAMPLE_EVERY)
        self._seen.append(replace(seen, **more))  # type: ignore[arg-type]

    def _piles(self, rests: list[_StillPeriod], are_chips: bool) -> Iterator[tuple[_Pile, float, _StillPeriod]]:
        """Each state of each pile, with its end and what ended it. A heap of chips lasts until all are gone."""
        events = [(time, comes, n) for n, rest in enumerate(rests) for time, comes in ((rest.start, 1), (rest.end, 0))]
        piles, owners = list[_Pile](), dict[int, _Pile]()
        for time, comes, n in sorted(events):
            rest = rests[n]
            if comes:
                found = next((p for p in piles if abs(p.at - rest.at) < _ONE_PILE - 0.25 * are_chips), None)
                piles += [] if found else [_Pile(rest.at, time, rest, self._are_lost(rest.at))]
                owners[n] = found or piles[-1]
            pile = owners[n]
            is_last = not comes and len(pile.rests) == 1
            if is_last or (pile.rests and not are_chips and not self._chance(self._faults.change_unseen)):
                yield replace(pile), time, rest
                pile.start, pile.came = time, rest if comes else None
            pile.rests = [*pile.rests, rest] if comes else [other for other in pile.rests if other is not rest]
            if not pile.rests:
                piles = [other for other in piles if other is not pile]
            elif not are_chips:
                pile.at = sum(other.at for other in pile.rests) / len(pile.rests)

    def _are_lost(self, at: complex) -> bool:
        faults = self._faults
        in_the_middle = faults.muck_lost and all(abs(at - complex(*c.place)) > 6.5 for c in self._film.chairs.values())
        in_a_blind_spot = any(abs(at - spot) < 3.5 for spot in faults.blind_spots)
        return in_the_middle or in_a_blind_spot or self._chance(faults.backs_lost)

    def _see_backs(self, pile: _Pile, end: float) -> None:
        is_held, faults = bool(pile.rests[0].pose.height), self._faults
        if end < pile.start + SAMPLE_EVERY or pile.is_lost or (is_held and not self._chance(faults.held_seen)):
            return
        runs: list[tuple[float, float, bool]] = []
        found = pile.start + self._rng.uniform(0, self._rng.choice((0.2, 4)) if is_held else 0.2)  # fingers hide it
        for start, stop in self.visible(pile.at, min(found, end), end, is_held):
            is_changed = not runs or self._chance(faults.change_imagined)
            if is_changed or start - runs[-1][1] > _HIDDEN:
                runs.append((start, stop, is_changed))
            else:
                runs[-1] = (runs[-1][0], stop, runs[-1][2])
        for n, (start, stop, is_changed) in enumerate(runs):
            left = runs[n + 1][0] if n + 1 < len(runs) else end if end - stop < 0.3 and self._chance(0.7) else None
            came = pile.came if n == 0 and is_changed else None
            source = self._trail(came.start, came.source) if came and self._chance(0.8) else None
            source = source and pile.at + (source - pile.at) * self._rng.choice((1, self._rng.uniform(0.3, 1)))
            passing = self._trail(0, self._rng.choice([*self._reaches.values()])) if n and is_changed else None
            on_cloth = not self._chance(0.5 if is_held else 0.03)
            self._add(
                "backs", self._near(pile.at, 0.08), _PILE, start, stop, left=left or self._bare_at(pile.at, end),
                unchanged=not is_changed, on_cloth=on_cloth, came_from=source or passing,
            )  # fmt: skip

    def _see_flight(self, rest: _StillPeriod) -> None:
        if rest.source is not None and abs(rest.at - rest.source) > 2 and not self._are_lost(rest.at):
            for share in (share for share in (0.3, 0.7) if self._chance(self._faults.flights_seen)):
                time = rest.start - 0.35 * (1 - share)
                self._add("backs", self._near(rest.source + share * (rest.at - rest.source), 0.2), _PILE, time, time)

    def _see_chips(self, heap: _Pile, end: float, last: _StillPeriod) -> None:
        faults, periods = self._faults, self.visible(heap.at, heap.start, end)
        if not periods or not heap.came or self._chance(faults.chips_lost):
            return
        since, until, target = periods[0][0], periods[-1][1], self._trail(end, last.target)
        if self._chance(faults.chips_linger):
            until, target = min(self._end, until + self._rng.expovariate(0.02)), None
        left = None if self._chance(0.02) else (bare := self._bare_at(heap.at, until)) and max(until + LONGEST, bare)
        self._add(
            "chips", self._near(heap.at, 0.15), _HEAP, since, until, left=left, drawn_to=target,
            unchanged=heap.start == 0 or self._chance(0.04), came_from=self._trail(heap.start, heap.came.source),
        )  # fmt: skip

    def _see_cards(self, rests: list[_StillPeriod]) -> None:
        hands = Counter(round(rest.start, 3) for rest in rests if abs(rest.at) > 3.5)
        unread = {time for time, cards in hands.items() if cards > 1 and self._chance(self._faults.hand_unread)}
        rests = [rest for rest in rests if round(rest.start, 3) not in unread]
        for n, rest in enumerate(rests):
            order, near = (rest.start, rest.prop.lifts[-1]), rests[max(0, n - 30) : n + 30]
            over = (o for o in near if (o.start, o.prop.lifts[-1]) > order)
            gaps = [abs(o.at - rest.at) for o in over if o.start < rest.start + 1 and o.end > rest.end - 1]
            periods = self.visible(rest.at, rest.start + self._rng.uniform(0.05, 0.3), rest.end)
            if not periods or min(gaps, default=inf) < 0.25 or (sum(gap < 1 for gap in gaps) > 3 and self._chance(0.7)):
                continue
            is_sure, other = not self._chance(self._faults.card_doubted), str(self._rng.choice(DECK))
            self._add(
                "card", self._near(rest.at, 0.04), _INDEX * cmath.rect(1, radians(rest.pose.angle)), periods[0][0],
                periods[-1][1], left=self._bare_at(rest.at, rest.end), sure=is_sure,
                whole=min(gaps, default=inf) > 0.95, guesses=(str(rest.prop.card), other),
            )  # fmt: skip

    def _see_button(self, rests: list[_StillPeriod]) -> None:
        at = 0j
        for n, rest in enumerate(rests):
            at = at if n and self._chance(0.1) else rest.at  # it is often left behind
            if self._chance(0.9):
                since = rest.start + 0.4
                self._add("backs" if self._chance(0.05) else "button", at, _HEAP, since, max(rest.end, since))

    def _add_false_detections(self) -> None:
        """False backs recur in a few places, as on a shirt or a phone. False chips appear beside the stacks."""
        rng, faults, chairs = self._rng, self._faults, [complex(*c.place) for c in self._film.chairs.values()] or [0j]
        usual = [self._near(rng.choice(chairs) * rng.uniform(0.5, 1.2), 1.5) for _ in range(3)]
        stacks = [seen.at for seen in self._seen if seen.kind == "chips" and seen.since < 1] or usual
        kinds: tuple[SightingKind, ...] = ("backs", "chips", "card")
        for kind, rate in zip(kinds, (faults.false_backs, faults.false_chips, faults.false_cards), strict=True):
            time = rng.expovariate(rate / 60 + 1e-9)
            while time < self._end:
                at = self._near(rng.choice(chairs) * rng.random(), 2)
                until = min(self._end, time + rng.expovariate(3 if kind == "card" else rng.choice((1, 1, 0.1))))
                if kind == "card":
                    self._add(kind, at, _INDEX, time, until, guesses=(str(rng.choice(DECK)),), sure=self._chance(0.3))
                elif kind == "backs":
                    at = at if self._chance(0.2) else self._near(rng.choice(usual), 0.2)
                    self._add(kind, at, _PILE, time, until, on_cloth=self._chance(0.4))
                else:
                    at = at if self._chance(0.15) else self._near(rng.choice(stacks), 0.7)
                    drawn_to = self._trail(0, self._near(at, 3))
                    self._add(kind, at, _HEAP, time, until, left=until + LONGEST, drawn_to=drawn_to)
                time += rng.expovariate(rate / 60)

    def sightings(self) -> list[Sighting]:
        """Every sighting, in the order in which they began."""
        rests = defaultdict[str, list[_StillPeriod]](list)
        for rest in sorted(self._still_periods(), key=lambda rest: rest.start):
            prop, is_up = rest.prop, rest.prop.card and rest.pose.face_up and not rest.pose.height
            rests["button" if prop.is_button else "chips" if prop.chips else "card" if is_up else "backs"].append(rest)
        for pile, end, _ in self._piles(rests["backs"], are_chips=False):
            self._see_backs(pile, end)
        for rest in {round(rest.start, 1): rest for rest in rests["backs"]}.values():
            self._see_flight(rest)
        for heap, end, last in self._piles(rests["chips"], are_chips=True):
            self._see_chips(heap, end, last)
        self._see_button(rests["button"])
        self._see_cards(rests["card"])
        self._add_false_detections()
        return [replace(seen, id=n) for n, seen in enumerate(sorted(self._seen, key=lambda seen: seen.since), 1)]
