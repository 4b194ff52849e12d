"""Finds and counts the stacks of chips in a photo."""

from collections.abc import Collection, Iterable, Sequence

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection.stack_counter import as_candidate, count_at, pooled
from feltwatch_vision.detection.stack_finder import Candidate, find_stacks
from feltwatch_vision.stacks import Stack
from feltwatch_vision.types import Picture

CHIP_WIDTH = 0.62  # card widths: 39 mm of 63
IS_CHIPS = 0.5  # the confidence from which a candidate is taken to be a stack
_IS_CHIPS_IN_A_PHOTO = 0.9  # likewise, where there is a whole room to mistake and no later look
_LONG_SIDES = (768, 288, 104)  # pixels of the copies that are searched, each for chips of another size
_SMALLEST_SIDE = 16  # pixels; a narrower picture holds no chip that can be counted
_WORTH_A_SECOND_LOOK = 0.1  # the confidence of the first
_SAME_TOP = 0.25  # diameters, measured on the table, within which two tops are one
_PART_OF_IT = 0.65  # of a stack's diameter; something smaller that is on it is its label or a spot


def _is_part_of(other: Stack, stack: Stack) -> bool:
    top, lean, gap = (
        complex(*stack.top),
        complex(*stack.foot) - complex(*stack.top),
        complex(*other.top) - complex(*stack.top),
    )
    if other.diameter < _PART_OF_IT * stack.diameter:
        along = min(1, max(0, (gap / lean).real)) if lean else 0
        return abs(complex(*other.top) - top - along * lean) < 0.45 * stack.diameter
    return abs(gap) < _SAME_TOP * max(stack.diameter, other.diameter) * (1 + stack.roundness) / 2


def distinct_stacks(stacks: Iterable[Stack]) -> list[Stack]:
    """Each stack once. Of two that are equally sure, the larger is the chip and the smaller is printed on it."""
    kept: list[Stack] = []
    for stack in sorted(stacks, key=lambda stack: -stack.confidence * stack.diameter**0.3):
        if not any(_is_part_of(stack, other) for other in kept):
            kept.append(stack)
    return kept


def _counted(picture: Picture, candidates: Sequence[Candidate], colours: Collection[str]) -> list[Stack]:
    """The first look says where each stack really is, and two more count it there."""
    first = count_at(picture, candidates, colours)
    placed = [
        as_candidate(stack) for stack in distinct_stacks(s for s in first if s.confidence >= _WORTH_A_SECOND_LOOK)
    ]
    looks = zip(
        *(count_at(picture, placed, colours, mirrored, by_seams=True) for mirrored in (True, False)), strict=True
    )
    return distinct_stacks(stack for stack in map(pooled, looks) if stack.confidence >= _IS_CHIPS_IN_A_PHOTO)


def count_stacks(picture: Picture, colours: Collection[str] = ()) -> list[Stack]:
    """Every stack and loose chip, from left to right. `colours` are those in play, if they are known."""
    if min(picture.shape[:2]) < _SMALLEST_SIDE:
        return []
    pyramid = Pyramid(picture)
    scales = {min(1.0, side / max(pyramid.size)) for side in _LONG_SIDES}
    candidates = [found for scale in sorted(scales) for found in find_stacks(pyramid, scale)]
    return sorted(_counted(picture, candidates, colours), key=lambda stack: stack.top)
