"""Follows each card, pile, heap of chips and button through the scans, and records it as a sighting."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from statistics import median, quantiles

import numpy as np

from feltwatch_engine.cards import card_names
from feltwatch_vision.detection.table import USUAL_CARDS_ACROSS, covered_by
from feltwatch_vision.detections import Detection
from feltwatch_vision.plane import OVERHEAD, Plane
from feltwatch_vision.readings import pictured_width
from feltwatch_vision.sightings import Log, Sighting, SightingKind, Sightings
from feltwatch_vision.tracking import trails
from feltwatch_vision.tracking.felt import Felt, is_unchanged, patch, same_colour
from feltwatch_vision.tracking.pile_changes import PileAppearance
from feltwatch_vision.tracking.stack_sightings import StackSightings
from feltwatch_vision.tracking.tracker import Scan, TableCard
from feltwatch_vision.types import Array

_GAP = 1.0  # seconds put between two runs of frames, whose clocks are unrelated
_SAME_CARD = 0.6  # card widths that a card's middle may seem to shift by, as more of its corners are read
_SAME_SPOT = 0.25  # card widths within which a card with a different reading is still the same card
_SAME_CORNER = 0.06  # card widths within which an index has not moved
_PARALLEL = 0.95  # the cosine of 18 degrees
_SAME_BOX = 0.55  # of the larger of two boxes, which they share if they are one pile
_WHOLE_BOX = 0.85  # likewise, for a low-scoring box to show all of a known pile, with no arm over it
_SAME_SIZE = 2.0  # the factor by which the areas of two hands' boxes may differ
_MOVING_SHARE = 0.1  # of a box's cells that may be moving while it counts as still
_PASSING = 0.2  # seconds; a thing that was visible for less was only passing, and is given up at once
_HIDDEN = 1.5  # seconds; backs that were hidden for longer begin a new sighting
_CHECK_EVERY = 0.5  # seconds between checks for a missing thing, where nothing moves
_LEARN_EVERY = 1.5  # seconds between samples of the bare table, so that a pausing hand is not taken for it
_PILE_SIDE = 1.45  # card widths: the side of a square as large as a small pile's box
_ONE_HEAP = 0.8  # card widths from a heap's first chip to its last
_REMEASURE = 1.15  # the factor by which cards must disagree with the width in use
_SMALLER = 0.62  # of that width; a card that is narrower still is not on the table
_MOST_KEPT = 800  # sightings of one hand, which is several times what a long one has


def _place(point: Iterable[float]) -> complex:
    return complex(*(round(float(value), 1) for value in point))


def _patch_under(found: Detection, scan: Scan) -> Array:
    return patch(scan.small, _place(found.middle), _place(found.size))


def _overlap(found: Detection, sighting: Sighting) -> float:
    first, last = sighting.at - sighting.extent / 2, sighting.at + sighting.extent / 2
    box = Detection("backs", (first.real, first.imag, last.real, last.imag), 1)
    return found.shared_with(box) / max(found.area, box.area, 1)


class SightingTracker:
    """Turns scans into the sightings of one hand after another. Its clock runs on through restarts and pauses.

    `cards` are the visible face-up cards, by sighting id. `changes` counts the sightings begun, ended or renamed.
    """

    def __init__(self, log: Log | None = None, first_id: int = 1) -> None:
        self._seen = {sighting.id: sighting for sighting in log.pictured.seen} if log else {}
        self._next_id = max([first_id, *(number + 1 for number in self._seen)])
        self.now = log.pictured.now if log else 0.0
        self._plane = Plane(np.reshape(log.to_table, (3, 3))) if log else OVERHEAD
        self._measured_on: Plane | None = self._plane if log else None
        self.stacks = StackSightings(log.pictured.stacks if log else ())
        self._leftovers: set[int] = set()
        self._disputed: set[int] = set()
        self.changes, self.size, self.card_came_at = 0, (0, 0), float("-inf")
        self.interrupt()

    def interrupt(self) -> None:
        """Notes that the next scan does not follow on from the last."""
        self.stacks.interrupt()
        self._offset: float | None = None
        self._felt: Felt | None = None
        self._moved: Array | None = None
        self._has_measured, self._measured_by = False, list[TableCard]()
        self.cards: dict[int, TableCard] = {}
        self._dismissed: set[Detection] = set()
        self._pile_patches: dict[int, PileAppearance] = {}
        self._tracks: dict[int, int] = {}
        self._corners: dict[int, list[complex]] = {}
        self._trails, self._heaps = trails.Trails(), dict[Detection, int]()
        self._chips_as_seen: dict[int, tuple[Detection, Array]] = {}

    def move(self, fractions: Array, size: tuple[int, int]) -> None:
        """Follows a camera bump. `fractions` maps fractions of the old picture to those of a new one of this size."""
        before, self.size = self.size if all(self.size) else size, size
        matrix = np.diag([*size, 1]) @ fractions @ np.diag([1 / before[0], 1 / before[1], 1])
        moved = self.log.pictured.mapped(Plane(matrix).flat)
        self.stacks = StackSightings(moved.stacks)
        for seen in moved.seen:
            box = complex(abs(seen.extent.real), abs(seen.extent.imag))  # a turn leaves a box's diagonal reversed
            self._seen[seen.id] = seen if seen.kind == "card" else replace(seen, extent=box)
        self._plane = Plane(self._plane.matrix @ np.linalg.inv(matrix))
        self.interrupt()

    @property
    def log(self) -> Log:
        """The sightings so far. The seats and the table's middle are left for the referee to fill in."""
        pictured = Sightings(tuple(self._seen.values()), self.now, 0j, {}, self.stacks.seen)
        return Log(pictured, tuple(self._plane.matrix.ravel().tolist()))

    @property
    def counting(self) -> list[TableCard]:
        """The visible face-up cards that are not left over from an earlier hand."""
        return [card for number, card in self.cards.items() if number not in self._leftovers]

    def forget(self, finished: Callable[[Sighting], bool], changed: bool = True) -> None:
        """Drops the `finished` sightings. Any that are still on the table are ignored until they are moved."""
        for sighting in [sighting for sighting in self._seen.values() if finished(sighting)]:
            if sighting.until >= self.now or (sighting.left is None and sighting.kind == "card"):
                self._seen[sighting.id] = replace(sighting, counts=False)
                self._leftovers.add(sighting.id)
            else:
                self._drop(sighting.id)
        self.changes += changed

    def recall(self, log: Log) -> None:
        """Takes back the sightings of a hand that was not over after all."""
        self._leftovers -= {sighting.id for sighting in log.pictured.seen}
        self._seen = dict(sorted((self._seen | {sighting.id: sighting for sighting in log.pictured.seen}).items()))
        self.changes += 1

    def _drop(self, number: int) -> None:
        del self._seen[number]
        self._pile_patches.pop(number, None)
        self._corners.pop(number, None)
        self._chips_as_seen.pop(number, None)
        self._leftovers.discard(number)
        self._disputed.discard(number)

    def see(self, scan: Scan) -> None:
        if self._offset is None or self._felt is None or scan.size != self.size:
            self._offset, self.size = (self.now + _GAP - scan.time) if self._next_id > 1 else 0.0, scan.size
            self._felt, self._learnt_at, self._resumed_at = Felt(scan.small), scan.time, scan.time
            self._moved = None
        self._before, self.now = self.now, round(scan.time + self._offset, 3)
        if not scan.cards or scan.cards is not self._measured_by:
            self._measure(scan)
        measured_by, self._measured_by = self._measured_by, scan.cards
        settled, self.cards = {card: number for number, card in self.cards.items()}, {}
        self._open = [sighting.id for sighting in self._seen.values() if sighting.left is None]
        if scan.blind:
            return
        self._trails.see(scan.moving, self.now, self.size[0])
        self.stacks.see(scan.stacks, self.now, lambda at: self._came_from(at, self.now))
        for card in sorted(scan.cards, key=lambda card: -card.confidence):
            if (known := self._seen.get(settled.get(card, 0))) and known.until == self._before < self.now:
                self.cards[self._extend(known).id] = card  # the very same reading
            else:
                self._see_card(card, round(max(card.since, self._resumed_at) + self._offset, 3))
        for number in (self._tracks[card.id] for card in scan.raised if self._tracks.get(card.id) in self._seen):
            self._update(self._seen[number], counts=False)
        # The tracker repeats a box while nothing there changes, so one that was dismissed stays dismissed.
        dismissed, self._dismissed = self._dismissed if scan.cards is measured_by else set(), set()
        for found in sorted(scan.boxes, key=lambda found: -found.confidence):
            if found.kind == "cover" or found.kind == "chips":
                continue
            if found in dismissed or (found.kind == "faces" and covered_by(found, scan.cards + scan.raised)):
                self._dismissed.add(found)
            else:
                self._see_box(found, found.kind, scan, self._felt)
        self._see_chips(scan, self._felt)
        self._check_missing(scan, self._felt)
        if scan.time - self._learnt_at >= _LEARN_EVERY:
            lying = [s for s in self._seen.values() if s.left is None]
            room = [(s.at, (2 + 2j) * self._width_at(s.at) if s.kind == "card" else 1.2 * s.extent) for s in lying]
            self._felt.learn(scan.small, room)
            self._learnt_at = scan.time
        for number in sorted(self._seen, key=lambda n: self._seen[n].lain)[: max(0, len(self._seen) - _MOST_KEPT)]:
            self._drop(number)

    def _measure(self, scan: Scan) -> None:
        """Scales the plane to card widths: by whole cards if there are any, and until then by the backs."""
        whole = [card for card in scan.cards if card.sure and card.whole]
        if self._has_measured:  # smaller ones are on a screen
            sizes = ((card, pictured_width([card]) or 0) for card in whole)
            whole = [card for card, size in sizes if size > _SMALLER * self._width_at(_place(card.pictured))]
        if len(whole) >= 3 or (whole and (scan.plane_is_known or sum(card.sure for card in scan.cards) >= 3)):
            width = median(card.width for card in whole)
            known = np.linalg.norm(self._plane.matrix[0, :2]) / np.linalg.norm(scan.plane.matrix[0, :2])
            # Cards that are partly covered, as in a wash, seem narrower than they are, and never wider.
            ratio = float(known * width)
            mismatch = ratio if self._has_measured else max(ratio, 1 / ratio)
            if scan.plane is not self._measured_on or mismatch > _REMEASURE:
                self._plane = Plane(np.diag([1 / width, 1 / width, 1]) @ scan.plane.matrix)
                self._measured_on, self._has_measured = scan.plane, self._has_measured or len(whole) >= 3
        elif self._measured_on is None:
            piles = [s.extent for s in self._seen.values() if s.kind == "backs" and s.lain > _PASSING]
            sides = [abs(extent.real * extent.imag) ** 0.5 / _PILE_SIDE for extent in piles]
            width = quantiles(sides, n=3)[0] if len(sides) > 2 else max(scan.size) / USUAL_CARDS_ACROSS
            self._plane = Plane(np.diag([1 / width, 1 / width, 1]))

    def _width_at(self, at: complex) -> float:
        """The width of a card at that position, in the camera's pixels."""
        matrix = self._plane.matrix
        depth = max(float(matrix[2] @ (at.real, at.imag, 1)), 0.02)
        return float((depth**3 / abs(np.linalg.det(matrix))) ** 0.5)

    def _unmatched(self, kind: str) -> list[Sighting]:
        """The sightings of a kind that have not ended, and have not yet been matched in this scan."""
        lying = (self._seen[number] for number in self._open)
        return [s for s in lying if s.kind == kind and s.left is None and s.until < self.now]

    def _begin(self, sighting: Sighting) -> Sighting:
        self._seen[sighting.id], self._next_id = sighting, self._next_id + 1
        self.changes += 1
        return sighting

    def _came_from(self, at: complex, time: float) -> complex | None:
        start = self._trails.start_of(at, time, self._width_at(at))
        return start and _place((start.real, start.imag))

    def _update(self, old: Sighting, **changes: object) -> Sighting:
        new = self._seen[old.id] = replace(old, **changes)  # type: ignore[arg-type]
        back = new.until > old.until < self._before
        was, now = ((seen.left, seen.sure, seen.counts, seen.guesses[:1]) for seen in (old, new))
        self.changes += back or was != now
        return new

    def _extend(self, sighting: Sighting, **changes: object) -> Sighting:
        watched = self.now - self._before if sighting.until >= self._before else 0
        seen_for = round(sighting.lain + min(watched, _GAP), 3)
        if sighting.kind in ("backs", "chips") and sighting.lain < _PASSING <= seen_for and not sighting.unchanged:
            changes["came_from"] = self._came_from(sighting.at, sighting.since)
        if changes or sighting.until < self._before:
            return self._update(sighting, until=self.now, lain=seen_for, **changes)
        self._seen[sighting.id] = sighting.extended_to(self.now, seen_for)
        return self._seen[sighting.id]

    def _in_dispute(self) -> list[Sighting]:
        return [self._seen[number] for number in self._disputed if self._seen[number].left is None]

    def _see_card(self, card: TableCard, since: float) -> None:
        names, at, (rank, suit) = tuple(card_names(card.guesses)), _place(card.pictured), card.corners[0].pictured
        step, width = _place(suit - rank), self._width_at(at)
        corners = [_place(corner.pictured[0]) for corner in card.corners]

        def gap(other: Sighting) -> float:
            return abs(other.at - at) / width

        def is_same_card(other: Sighting) -> bool:
            parallel = abs((other.extent * step.conjugate()).real) >= _PARALLEL * abs(other.extent * step)
            if other.guesses[0] == names[0]:
                # With one side covered, a card that has four corners seems to lie a card's width away.
                shared = (abs(a - b) < _SAME_CORNER * width for a in corners for b in self._corners.get(other.id, ()))
                return parallel and (gap(other) < _SAME_CARD or any(shared))
            related = names[0] in other.guesses or other.guesses[0] in names or self._tracks.get(card.id) == other.id
            return parallel and gap(other) < _SAME_SPOT and related and not (other.sure and card.sure)

        matches = filter(is_same_card, self._unmatched("card"))
        known = min(matches, key=lambda other: (other.guesses[0] != names[0], gap(other)), default=None)
        shows_most = not known or (card.whole >= known.whole and len(corners) >= len(self._corners.get(known.id, ())))
        if known:
            # One corner alone cannot name a card whose two corners have disagreed.
            better = card.disputed or ((card.sure or not known.sure) and (shows_most or known.id not in self._disputed))
            reading = {"guesses": names, "sure": card.sure} if better else {}
            place = {"at": at, "extent": step, "whole": card.whole} if better and shows_most else {}
            sighting = self._extend(known, counts=known.id not in self._leftovers, **reading, **place)
        elif not card.whole and any(gap(s) < _SAME_SPOT and names[0] in s.guesses for s in self._in_dispute()):
            return  # one of its two corners, which have not been joined this time
        else:
            new = Sighting(self._next_id, "card", at, step, since, self.now, round(self.now - since, 3))
            sighting = self._begin(replace(new, guesses=names, sure=card.sure, whole=card.whole))
        if not known or known.sure < card.sure:
            self.card_came_at = self.now
        if shows_most or card.disputed:
            (self._disputed.add if card.disputed else self._disputed.discard)(sighting.id)
        if shows_most:
            self._corners[sighting.id] = corners
        self.cards[sighting.id], self._tracks[card.id] = card, sighting.id

    def _looks_like_backs(self, faint: Detection, scan: Scan, felt: Felt) -> bool:
        """Whether a low-scoring box is not bare table, and has the colour and size of backs that are sure."""

        def face(found: Detection) -> Array:
            return patch(scan.small, _place(found.middle), _place(found.size) / 2)

        sure = (found for found in scan.boxes if found.sure and found.kind == "backs")
        peers = (found for found in sure if 1 / _SAME_SIZE < faint.area / found.area < _SAME_SIZE)
        alike = any(face(faint).size and face(peer).size and same_colour(face(faint), face(peer)) for peer in peers)
        return alike and not felt.is_bare(scan.small, at := _place(faint.middle), self._width_at(at))

    def _continued_by(self, found: Detection, kind: SightingKind) -> Sighting | None:
        """The sighting of that kind that the detection continues, if any."""
        nearest = max(self._unmatched(kind), key=lambda other: _overlap(found, other), default=None)
        return nearest if nearest and _overlap(found, nearest) >= _SAME_BOX else None

    def _see_faint(self, found: Detection, at_rest: bool, scan: Scan, felt: Felt) -> None:
        if known := self._continued_by(found, "faint"):
            self._extend(known)
        elif at_rest and self._looks_like_backs(found, scan, felt):
            self._begin(Sighting(self._next_id, "faint", _place(found.middle), _place(found.size), self.now, self.now))
        elif at_rest and any(other.kind == "backs" and other.sure for other in scan.boxes):
            self._dismissed.add(found)

    def _see_box(self, found: Detection, kind: SightingKind, scan: Scan, felt: Felt) -> None:
        at, extent, known = _place(found.middle), _place(found.size), self._continued_by(found, kind)
        at_rest = not (moving := patch(scan.moving, at, extent)).size or moving.mean() <= _MOVING_SHARE
        pile_patch = self._pile_patches.get(known.id) if known else None
        changed = False
        if known and pile_patch:
            pile_patch.had_motion |= bool(moving.any()) or known.until < self._before
            in_view = at_rest and (found.sure or _overlap(found, known) >= _WHOLE_BOX)
            changed = in_view and pile_patch.has_changed(patch(scan.small, known.at, known.extent))
        if known and not changed and (found.kind != "backs" or self.now - known.until < _HIDDEN):
            sighting = self._extend(known, **({"at": at, "extent": extent} if pile_patch is None else {}))
        elif found.sure or changed:
            same = (bool(known) and not changed) or scan.time - self._resumed_at < _PASSING
            new = Sighting(self._next_id, kind, at, extent, self.now, self.now, unchanged=same)
            sighting = self._begin(replace(new, on_cloth=felt.is_cloth_around(scan.small, at, extent)))
            if known:
                self._update(known, left=self.now)
        else:
            if found.kind == "backs":
                self._see_faint(found, at_rest, scan, felt)
            return
        if at_rest and found.kind == "backs" and sighting.id not in self._pile_patches:
            self._pile_patches[sighting.id] = PileAppearance(patch(scan.small, at, extent))

    def _see_chips(self, scan: Scan, felt: Felt) -> None:
        heaps, known = {heap.id: heap for heap in self._unmatched("chips")}, self._heaps
        self._heaps = {}
        for found in (found for found in scan.boxes if found.kind == "chips"):
            if (number := known.get(found)) not in heaps:
                reach = _ONE_HEAP * self._width_at(at := _place(found.middle))
                number = next((heap.id for heap in heaps.values() if abs(heap.at - at) < reach), None)
                if number is None:
                    is_print = felt.is_background(scan.small, at, _place(found.size))
                    heap = Sighting(self._next_id, "chips", at, reach * (1 + 1j), self.now, self.now)
                    number, heaps[heap.id] = heap.id, self._begin(replace(heap, unchanged=is_print))
                self._chips_as_seen[number] = found, _patch_under(found, scan).copy()
            self._heaps[found] = number
        for heap in (heaps[number] for number in set(self._heaps.values())):
            if heap.until < self.now:
                self._extend(heap)

    def _check_missing_chips(self, heap: Sighting, scan: Scan, felt: Felt) -> None:
        """Ends a missing heap's sighting, once the hand that took the chips has had time to stop."""
        width, as_seen = self._width_at(heap.at), self._chips_as_seen.get(heap.id)
        if as_seen is not None and is_unchanged(as_seen[1], _patch_under(as_seen[0], scan)):
            self._extend(heap)  # the detector has only overlooked them
        elif heap.lain < _PASSING:
            self._update(heap, left=self.now)
        elif self.now - heap.until >= trails.LONGEST and felt.is_bare(scan.small, heap.at, width):
            end = self._trails.end_of(heap.at, heap.until, width)
            self._update(heap, left=self.now, drawn_to=end and _place((end.real, end.imag)))

    def _check_missing(self, scan: Scan, felt: Felt) -> None:
        """Ends the sightings of things that have left. A place where nothing moves is checked only now and then."""
        present = [s for s in self._seen.values() if s.until >= self.now]
        moved = scan.moving if self._moved is None else scan.moving | self._moved
        self._moved, is_due = scan.moving, self.now // _CHECK_EVERY > self._before // _CHECK_EVERY
        for missing in [s for s in map(self._seen.__getitem__, self._open) if s.left is None and s.until < self.now]:
            has_just_gone = missing.until >= self._before
            if not (has_just_gone or is_due or patch(moved, missing.at, 2 * missing.extent).any()):
                continue
            if missing.kind == "chips":
                self._check_missing_chips(missing, scan, felt)
                continue
            self.changes += has_just_gone
            width = self._width_at(missing.at)
            if successor := next((s for s in present if self._replaces(s, missing, width)), None):
                self._update(missing, left=max(missing.until, min(successor.since, self.now)))
            elif (missing.kind != "card" and missing.lain < _PASSING) or felt.is_bare(scan.small, missing.at, width):
                self._update(missing, left=self.now)
        for number in [number for number in self._leftovers if self._seen[number].left is not None]:
            self._drop(number)
        self._tracks = {track: number for track, number in self._tracks.items() if number in self._seen}

    def _replaces(self, new: Sighting, old: Sighting, width: float) -> bool:
        """Whether a visible thing shows that the old one has left: it is the same card, or it lies in its place."""
        if new.kind == old.kind == "card" and new.sure and new.guesses[0] == old.guesses[0]:
            return new.since >= old.until - _PASSING
        offset = old.at - new.at
        if new.kind == "card" and old.kind != "card":
            within = abs(offset.real) < old.extent.real / 3 and abs(offset.imag) < old.extent.imag / 3
            return within and (new.sure or old.kind == "faces") and self.now - old.until > 2 * _PASSING
        if new.kind == "card":
            return new.sure and new.whole and new.since >= old.until and abs(offset) < _SAME_SPOT * width
        covers = abs(offset.real) < 0.35 * new.extent.real and abs(offset.imag) < 0.35 * new.extent.imag
        return new.id in self._pile_patches and covers and (new.id > old.id or old.kind == "backs")
