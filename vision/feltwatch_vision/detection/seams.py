"""Counts a stack by the seams between its chips, where the picture is fine enough to show them.

A stack's height only gives its count to within a tenth or so, which for twenty chips is two.
"""

import cv2
import numpy as np

from feltwatch_vision.detection.network import shipped
from feltwatch_vision.detection.stack_crops import MOST_CHIPS, Framing
from feltwatch_vision.types import Array, Picture

FINEST_SEAMS = 2.8  # pixels from one seam to the next, under which they cannot be told apart
_END_SHIFTS = np.arange(-3.0, 4.0)  # rows by which each end of the side may differ from where the network puts it
_NARROWING = np.array([1.0, 1.08, 1.2])  # of the foot's distance over the top's, since farther chips look thinner
_IN_STEP = 1.6  # the log-likelihood of a row whose phase is as a count would have it, if the network is certain


def chips_above(share: Array, narrowing: Array | float) -> Array:
    """The share of a stack's chips that lie above a point, which is that share of the way down its side."""
    return np.asarray(share / (share + (1 - share) * narrowing))


def _scores(rows: Array) -> Array:
    """The log-likelihood of each count. `rows` has the log odds that each is of the side, and its phase."""
    odds, phases = rows[0].clip(-5, 5), rows[1] + 1j * rows[2]
    sums = np.append(0, odds.cumsum())
    last = int((sums - np.minimum.accumulate(sums)).argmax())  # the likeliest run of rows to be the side
    first = int(sums[: last + 1].argmin())
    starts, ends = (first + _END_SHIFTS)[:, None, None], (last + _END_SHIFTS)[None, :, None]
    near = slice(max(0, first - len(_END_SHIFTS)), last + len(_END_SHIFTS))
    shares = (np.arange(len(odds))[near] + 0.5 - starts) / np.maximum(ends - starts, 1)
    on_side = (shares > 0) & (shares < 1)
    turn = np.exp(-2j * np.pi * chips_above(shares.clip(0, 1), _NARROWING[:, None, None, None])).astype(np.complex64)
    as_side, weighed, scores = (on_side * odds[near]).sum(axis=-1), (on_side * phases[near]).astype(np.complex64), []
    for _ in range(MOST_CHIPS):
        weighed = weighed * turn  # each count turns the phase once more
        scores.append((0.5 * as_side + _IN_STEP * weighed.real.sum(axis=-1)).max())
    return np.array(scores)


def seam_scores(picture: Picture, framing: Framing) -> Array:
    """The log-likelihood of each count from one, up to a constant."""
    network = shipped("stack_seams")
    ((rows,),) = network.run([cv2.cvtColor(framing.crop(picture), cv2.COLOR_BGR2RGB)], lambda crop: crop[None])
    return _scores(rows.reshape(2, 3, -1).transpose(1, 2, 0).reshape(3, -1).astype(float))
