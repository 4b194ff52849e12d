"""Keeps the stacks of chips counted in a live picture, by looking only where something has changed and come to rest."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import median

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import CELL, Pyramid
from feltwatch_vision.detection.chips import CHIP_WIDTH, IS_CHIPS, distinct_stacks, is_part_of
from feltwatch_vision.detection.stack_counter import as_candidate, count_at, pooled
from feltwatch_vision.detection.stack_crops import FOR_BETS
from feltwatch_vision.detection.stack_finder import BEST_DIAMETER, CLOSE_DIAMETER, Candidate, find_stacks
from feltwatch_vision.detection.tiles import merged, padded
from feltwatch_vision.stacks import Stack
from feltwatch_vision.tracking.felt import patch, same_colour
from feltwatch_vision.tracking.motion import MotionGate, boxes_around, difference, textured
from feltwatch_vision.tracking.pitch import PitchMap
from feltwatch_vision.types import Array, Mask, Picture

_CHANGED_SHARE = 0.25  # of the cells that a chip would cover, for the place to be searched
_HIDDEN = 0.5  # of a top's cells that must have changed for it to count as hidden until the next search
_CONTEXT = 0.5  # diameters that the finder is shown beyond the cells that it searches
_SAME_TOP = 0.07  # diameters by which a top may seem to shift. One more chip moves it by about as much
_LOOKS_AT = (0.0, 0.1, 0.9)  # seconds after a stack is found; by the last, the hand and its shadow have gone
_REMEMBERED = 40.0  # seconds for which a hidden stack is known again when it shows
_LOOSE = 0.3  # diameters from top to foot, under which it may be one of several chips that overlap
_OVERLAPPING = 0.8  # diameters between the tops of such chips, at the most
_TALL = 5  # chips
_ENOUGH_SIZES = 5  # stacks, from which their own size is used and not the cards'
_AROUND = 6.0  # diameters across a part of the table that an arm does not mostly cover
_MAY_BE_A_LABEL = 0.72  # of the usual diameter; all that the finder sees of a plain chip may be its label
_SIZES = (0.5, 1.8)  # the least and the most diameter, over the usual one; the near side of a table looks larger
_Cells = tuple[slice, slice]
_Search = Callable[[Iterable[Sequence[float]], float, float], Iterable[Candidate]]  # of boxes, a margin and a scale


@dataclass(eq=False)
class _Track:
    """One stack that has lain untouched, and the latest looks at it."""

    id: int
    since: float
    seen_at: float
    stack: Stack
    cells: _Cells
    looks: deque[Stack] = field(default_factory=lambda: deque(maxlen=2 * len(_LOOKS_AT)))
    was_found: bool = True  # by the last search of its place

    def add(self, look: Stack) -> None:
        self.looks.append(look)
        self.stack, self.was_found = pooled(self.looks), True

    @property
    def is_tall_and_counted(self) -> bool:
        """Players keep touching their own stacks, and one whose top has not moved is not worth counting again."""
        return len(self.looks) >= len(_LOOKS_AT) and self.stack.counts[0].chips >= _TALL

    def is_at(self, top: complex) -> bool:
        return abs(top - complex(*self.stack.top)) < _SAME_TOP * self.stack.diameter

    def agrees_with(self, look: Stack) -> bool:
        likely = {count.runs for count in self.stack.counts if count.probability > 0.05}
        return self.is_at(complex(*look.top)) and any(c.runs in likely for c in look.counts if c.probability > 0.05)


def _cells(top: complex, diameter: float) -> _Cells:
    """The thumbnail's cells under the middle of a top."""
    first, last = ((top + side * 0.3 * diameter * (1 + 1j)) / CELL for side in (-1, 1))
    rows, columns = (
        slice(max(0, int(a)), max(1, int(b) + 1)) for a, b in ((first.imag, last.imag), (first.real, last.real))
    )
    return rows, columns


def _has_a_top_near(candidate: Candidate, others: Iterable[Candidate], reach: float) -> bool:
    return any(abs(candidate.top - other.top) < reach for other in others)


def _is_mostly(marks: Mask, cells: _Cells) -> bool:
    return bool((part := marks[cells]).size and cv2.countNonZero(part) >= _HIDDEN * part.size)


class LiveStacks:
    """Holds the stacks that are visible in the latest frame, in `in_sight`. An id lasts while one lies untouched."""

    def __init__(self, small: Picture) -> None:
        self._as_searched, self._ids, self._tracks = small ^ 128, count(1), list[_Track]()
        self._sizes, self.pitches = deque[float](maxlen=40), PitchMap()
        self.in_sight: dict[int, Stack] = {}

    def see(
        self, pyramid: Pyramid, gate: MotionGate, time: float, table: Array, card_width: float, colours: Collection[str]
    ) -> None:
        """`table` marks the thumbnail's cells that may hold chips."""
        small = pyramid.thumbnail
        diameter = median(self._sizes) if len(self._sizes) >= _ENOUGH_SIZES else CHIP_WIDTH * card_width
        changed, side = difference(small, self._as_searched) > int(1.5 * gate.threshold), round(diameter / CELL) | 1
        still = ~cv2.dilate(gate.moving.view(np.uint8), np.ones((side // 3 | 1,) * 2, np.uint8)).view(bool)
        share = cv2.blur((changed & still & table).view(np.uint8) * np.uint8(255), (side, side))
        if (wanted := (share > 255 * _CHANGED_SHARE) & still).any():
            stale = cv2.dilate(wanted.view(np.uint8), np.ones((side // 2 | 1,) * 2, np.uint8)) & still
            self._search(pyramid, stale, time, diameter, colours)
            cv2.copyTo(small, stale, self._as_searched)
            changed &= stale == 0
        hidden = changed.view(np.uint8)
        found = (track for track in self._tracks if track.was_found)
        visible = [t for t in found if not _is_mostly(hidden, t.cells)]
        for track in visible:
            track.seen_at = time
        self._look_again(pyramid.picture, visible, still.view(np.uint8), time, colours)
        self._tracks = [track for track in self._tracks if 0 <= time - track.seen_at < _REMEMBERED]
        self.in_sight = {track.id: track.stack for track in visible if track.stack.confidence >= IS_CHIPS}

    def _search(self, pyramid: Pyramid, stale: Mask, time: float, diameter: float, colours: Collection[str]) -> None:
        searched = [track for track in self._tracks if _is_mostly(stale, track.cells)]
        for track in searched:
            track.was_found = False
        tall = [track for track in searched if track.is_tall_and_counted]

        def new_in(boxes: Iterable[Sequence[float]], margin: float, scale: float) -> Iterator[Candidate]:
            tiles = merged((padded(box, margin * diameter, pyramid.size) for box in boxes), may_overlap=True)
            found = find_stacks(pyramid, scale, tiles) if tiles else []
            sized = (each for each in found if _SIZES[0] < each.diameter / diameter < _SIZES[1])
            for each in (each for each in sized if _is_mostly(stale, _cells(each.top, each.diameter))):
                if known := next((track for track in tall if track.is_at(each.top)), None):
                    known.was_found = True
                else:
                    yield each

        changes = boxes_around(_with_texture(stale, pyramid.thumbnail), CELL)
        new = _with_overlapping_chips([*new_in(changes, _CONTEXT, BEST_DIAMETER / diameter)], diameter, new_in)
        new += [each._replace(diameter=diameter) for each in new if each.diameter < _MAY_BE_A_LABEL * diameter]
        if new:
            counted = self._count(pyramid.picture, new, colours)
            self._take(looks := distinct_stacks(look for look in counted if look.confidence >= IS_CHIPS / 2), time)
            self.pitches.look_at(pyramid.picture, looks)
        # The next bet may land just where the last did, so a stack that has gone must not be known again.
        for track in searched:
            if not track.was_found and _is_bare(pyramid.thumbnail, track.stack):
                self._tracks.remove(track)

    def _count(
        self, picture: Picture, found: list[Candidate], colours: Collection[str], mirrored: bool = False
    ) -> list[Stack]:
        pitched = [each._replace(pitch=self.pitches.at(each.top)) for each in found]
        return count_at(FOR_BETS, picture, pitched, colours, mirrored)

    def _take(self, looks: list[Stack], time: float) -> None:
        for look in looks:
            if (track := next((t for t in reversed(self._tracks) if t.agrees_with(look)), None)) is None:
                if any(other.was_found and is_part_of(look, other.stack) for other in self._tracks):
                    continue  # the search reached a stack that has not changed
                self._tracks.append(
                    track := _Track(next(self._ids), time, time, look, _cells(complex(*look.top), look.diameter))
                )
                self._sizes.extend([look.diameter] * (look.confidence > 0.9))
            track.add(look)

    def _look_again(
        self, picture: Picture, tracks: list[_Track], still: Mask, time: float, colours: Collection[str]
    ) -> None:
        young = (track for track in tracks if len(track.looks) < len(_LOOKS_AT))
        due = (track for track in young if time - track.since >= _LOOKS_AT[len(track.looks)])
        at_rest = [track for track in due if _is_mostly(still, track.cells)]
        for mirrored in (False, True) if at_rest else ():
            these = [track for track in at_rest if len(track.looks) % 2 == mirrored]
            at_rest = [track for track in at_rest if track not in these]
            looks = self._count(picture, [as_candidate(track.stack) for track in these], colours, mirrored)
            for track, look in zip(these, looks, strict=True):
                track.add(look)


def _with_overlapping_chips(found: list[Candidate], diameter: float, search: _Search) -> list[Candidate]:
    """Searches again, more closely, around the short stacks. At its usual size the finder takes two chips for one."""
    if not (loose := [each for each in found if abs(each.foot - each.top) < _LOOSE * diameter]):
        return found
    size = median(each.diameter if each.diameter > _MAY_BE_A_LABEL * diameter else diameter for each in loose)
    tops = [(each.top.real, each.top.imag) * 2 for each in loose]
    around = search(tops, _OVERLAPPING + _CONTEXT, CLOSE_DIAMETER / size)
    closer = [each for each in around if _has_a_top_near(each, loose, _OVERLAPPING * diameter)]
    return closer + [each for each in found if not _has_a_top_near(each, closer, _OVERLAPPING / 2 * diameter)]


def _with_texture(marks: Mask, small: Picture) -> Mask:
    """The marked cells that are not featureless, as bare cloth and a plain sleeve are."""
    left, top, wide, tall = cv2.boundingRect(marks)
    part, kept = (slice(max(0, top - 2), top + tall + 2), slice(max(0, left - 2), left + wide + 2)), marks.copy()
    kept[part] &= textured(small[part])
    return kept


def _is_bare(small: Picture, stack: Stack) -> bool:
    """Whether a stack's place has the colour of the table around it. An arm that hides it has another."""
    spot, around = (patch(small, complex(*stack.top), size * stack.diameter * (1 + 1j)) for size in (0.6, _AROUND))
    return not spot.size or same_colour(spot, around)
