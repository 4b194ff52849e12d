"""Finds and counts the stacks of chips in a photo."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection.stack_counter import as_candidate, count_at, pooled
from feltwatch_vision.detection.stack_crops import FOR_PHOTOS
from feltwatch_vision.detection.stack_finder import Candidate, find_stacks
from feltwatch_vision.stacks import Stack
from feltwatch_vision.types import Picture

CHIP_WIDTH = 0.62  # card widths: 39 mm of 63
IS_CHIPS = 0.5  # the confidence from which a candidate is taken to be a stack
_IS_CHIPS_IN_A_PHOTO = 0.9  # likewise, where there is a whole room to mistake and no later look
_PLAINLY_CHIPS = 0.995  # that of one stack at least; without one, the rest are a court card's robe or a banknote's seal
_LONG_SIDES = (768, 288, 104)  # pixels of the copies that are searched, each for chips of another size
_SMALLEST_SIDE = 16  # pixels; a narrower picture holds no chip that can be counted
_WORTH_A_SECOND_LOOK = 0.1  # the confidence of the first
_FARTHEST = 0.33  # of the nearest stack's diameter; a smaller one is three times as far, and is not what was pictured
_SPREAD_OUT = 0.88  # the roundness of a top that is seen from 62 degrees above the table
_SAME_TOP = 0.25  # diameters, measured on the table, within which two tops are one, or two feet
_PART_OF_IT = 0.75  # of a stack's diameter; something smaller that is on it is its label or a spot


def is_part_of(other: Stack, stack: Stack) -> bool:
    """Whether the other is the same stack, the lower part of it, or something that is printed on it."""
    top, foot, other_top = complex(*stack.top), complex(*stack.foot), complex(*other.top)
    along = min(1, max(0, ((other_top - top) / (foot - top)).real)) if foot != top else 0
    if other.diameter < _PART_OF_IT * stack.diameter:
        return abs(other_top - top - along * (foot - top)) < 0.45 * stack.diameter
    near = _SAME_TOP * max(stack.diameter, other.diameter) * (1 + stack.roundness) / 2
    return abs(other_top - top) < near or abs(complex(*other.foot) - foot) < near


def distinct_stacks(stacks: Iterable[Stack]) -> list[Stack]:
    """Each stack once. Of two that are equally sure, the larger is the chip and the smaller is printed on it."""
    kept: list[Stack] = []
    for stack in sorted(stacks, key=lambda stack: -stack.confidence * stack.diameter**0.3):
        if not any(is_part_of(stack, other) for other in kept):
            kept.append(stack)
    return kept


def _as_photographed(stack: Stack) -> Stack:
    """Whoever photographs chips from above has spread them out, so one chip is far likelier than a stack."""
    if stack.roundness < _SPREAD_OUT or stack.doubt is None:
        return stack
    weights = [count.probability / count.chips**2 for count in stack.counts]
    counts = (
        replace(c, probability=round(w / (sum(weights) or 1), 3)) for c, w in zip(stack.counts, weights, strict=True)
    )
    return replace(stack, counts=tuple(sorted(counts, key=lambda count: -count.probability)))


def _counted(picture: Picture, candidates: Sequence[Candidate]) -> list[Stack]:
    """The first look says where each stack really is, and two more count it there."""
    first = count_at(FOR_PHOTOS, picture, candidates)
    placed = [
        as_candidate(stack) for stack in distinct_stacks(s for s in first if s.confidence >= _WORTH_A_SECOND_LOOK)
    ]
    looks = zip(
        *(count_at(FOR_PHOTOS, picture, placed, mirrored=mirrored, by_seams=True) for mirrored in (True, False)),
        strict=True,
    )
    return distinct_stacks(_as_photographed(s) for s in map(pooled, looks) if s.confidence >= _IS_CHIPS_IN_A_PHOTO)


def count_stacks(picture: Picture) -> list[Stack]:
    """Every stack and loose chip, from left to right."""
    if min(picture.shape[:2]) < _SMALLEST_SIDE:
        return []
    pyramid = Pyramid(picture)
    scales = {min(1.0, side / max(pyramid.size)) for side in _LONG_SIDES}
    candidates = [found for scale in sorted(scales) for found in find_stacks(pyramid, scale)]
    stacks = _counted(picture, candidates)
    if not any(stack.confidence >= _PLAINLY_CHIPS for stack in stacks):
        return []
    least = _FARTHEST * max(stack.diameter for stack in stacks)
    return sorted((stack for stack in stacks if stack.diameter >= least), key=lambda stack: stack.top)
