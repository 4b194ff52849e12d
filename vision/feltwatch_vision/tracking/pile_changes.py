"""Notices when a card lands on a pile of backs, even if the pile's outline does not change."""

import cv2
import numpy as np

from feltwatch_vision.tracking.felt import log_colours
from feltwatch_vision.types import Picture

_DRIFT = 0.2  # in a colour's logarithm: how much of a patch's change may be the light
_MARKED = 0.14  # likewise: a cell that changes by more has had an edge or a print move over it
_MARKED_SHARE = 0.025  # of a pile's cells, which is less than one more card's edge
_GRAIN = 5.5  # grey levels by which a cell may change more than its neighbours; noise is under 3, and a card over 7
_GRAIN_SHARE = 0.05  # of a pile's cells
_NEIGHBOURS = (5, 5)  # cells, over which a shadow is even


def _is_marked(before: Picture, after: Picture) -> bool:
    change = log_colours(after) - log_colours(before)
    change -= np.median(change.reshape(-1, 3), axis=0).clip(-_DRIFT, _DRIFT)
    return bool((np.abs(change).max(axis=-1) > _MARKED).mean() > _MARKED_SHARE)


def _has_new_grain(before: Picture, after: Picture) -> bool:
    change = after.astype(np.float32) - before
    return bool((np.abs(change - cv2.blur(change, _NEIGHBOURS)).max(axis=-1) > _GRAIN).mean() > _GRAIN_SHARE)


class PileAppearance:
    """A pile's patch of the thumbnail, as it was at first and when it was last still.

    A change counts only if `had_motion` was set, for motion over the pile, since a lens that refocuses changes it too.
    """

    def __init__(self, patch: Picture) -> None:
        self._first = self._at_rest = patch.copy()
        self.had_motion = False

    def has_changed(self, patch: Picture) -> bool:
        """Whether a card has been added or taken. Nothing may be moving in the patch."""
        if not self.had_motion or patch.shape != self._first.shape or not patch.size:
            return False
        changed = _is_marked(self._first, patch) or _has_new_grain(self._at_rest, patch)
        self._at_rest, self.had_motion = patch.copy(), False
        return changed
