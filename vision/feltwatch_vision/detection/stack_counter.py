"""Runs a counter: a network that says whether a candidate is chips, how many, and of what colours."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from statistics import fmean

import cv2
import numpy as np

from feltwatch_vision.detection.network import shipped, softmax
from feltwatch_vision.detection.seams import FINEST_SEAMS, seam_scores
from feltwatch_vision.detection.stack_crops import CounterKind, Framing
from feltwatch_vision.detection.stack_finder import Candidate
from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.stacks import Count, Doubt, Run, Stack
from feltwatch_vision.types import Array, Picture

SURE = 0.95  # the probability from which a count is sure
_MOST_COUNTS = 6  # that are kept for a stack
_LEAST_LIKELY = 0.004  # of a count that is kept
_NEW_COLOUR = 0.6  # the cost of a chip's colour differing from that of the one above it
_ONE_COLOUR = 0.96  # the probability of the top's colour, on the top and down the side, from which it is all of that
_TOO_SMALL = 2.2  # pixels of each chip's edge, under which its neighbours cannot be told from it
_FROM_ABOVE = 0.95  # the roundness of a top that is seen from 72 degrees above the table
_THICKNESS = 0.085  # diameters: 3.3 mm of 39
_MISLEADING = 0.1  # how often a stack's height is far from what its count would give
_SEAMS_WEIGHT = 0.4  # of their log-likelihood, since neighbouring rows say much the same
_SEAMS_TEMPER = 0.4  # the power that the joint probabilities are raised to, which fits held-out scenes best
_EDGE = 4  # pixels; a stack that seems to end nearer than this to the picture's edge may go on beyond it
_AT_ONCE = 8  # crops to a run of the network


def _runs(costs: Array, colours: Sequence[str]) -> Counter[tuple[Run, ...]]:
    """The probability of each likely way to colour the chips. `costs` has a row for each chip from the top down."""
    paths: list[tuple[tuple[int, ...], float]] = [((colour,), cost) for colour, cost in enumerate(costs[0].tolist())]
    for row in costs[1:].tolist():  # Viterbi's search, for each colour of the lowest chip
        best, least = min(paths, key=itemgetter(1))
        before = (min(path, (best, least + _NEW_COLOUR), key=itemgetter(1)) for path in paths)
        paths = [((*path, colour), cost + row[colour]) for colour, (path, cost) in enumerate(before)]
    found = {(colour,) * len(costs): total for colour, total in enumerate(costs.sum(axis=0).tolist())} | dict(paths)
    chances = softmax(-np.array([*found.values()])).tolist()
    likely = ((path, chance) for path, chance in zip(found, chances, strict=True) if chance >= _LEAST_LIKELY)
    return Counter({tuple(Run(colours[n], len([*run])) for n, run in groupby(path)): chance for path, chance in likely})


def _counts(top: Array, count_logits: Array, rows: Array, colours: Sequence[str]) -> Counter[tuple[Run, ...]]:
    """The probability of each likely way to count the stack."""
    in_play, found = [CHIP_COLOURS.index(colour) for colour in colours], Counter[tuple[Run, ...]]()
    top_costs, chances = -np.log(softmax(top[in_play])), softmax(count_logits)
    coloured_above = (softmax(rows[:, 1:][:, in_play]) * rows[:, :1]).cumsum(axis=0)
    above, surest = coloured_above.sum(axis=1), int(top_costs.argmin())
    is_one_colour = min(coloured_above[-1, surest] / above[-1], np.exp(-top_costs[surest])) > _ONE_COLOUR
    for count in (np.flatnonzero(chances >= _LEAST_LIKELY) + 1).tolist():
        if is_one_colour:  # as nearly every stack is, which spares the search
            found[Run(colours[surest], count),] = chances[count - 1].item()
            continue
        seams = np.linspace(0, above[-1], count + 1)
        shares = np.diff([np.interp(seams, above, colour) for colour in coloured_above.T]).T + 1e-4
        costs = -np.log(shares / shares.sum(axis=1, keepdims=True)) / count**0.5  # the rows' errors go together
        costs[0] = top_costs
        found.update({runs: chance * chances[count - 1].item() for runs, chance in _runs(costs, colours).items()})
    return found


def _likeliest(found: Counter[tuple[Run, ...]]) -> tuple[Count, ...]:
    return tuple(Count(runs, round(probability, 3)) for runs, probability in found.most_common(_MOST_COUNTS))


def _doubt(stack: Stack, is_hidden: bool) -> Doubt | None:
    if is_hidden:
        return "hidden"
    if stack.roundness >= _FROM_ABOVE:
        return "from above"
    if stack.counts[0].probability >= SURE:
        return None
    return "too small" if stack.diameter * _THICKNESS * (1 - stack.roundness**2) ** 0.5 < _TOO_SMALL else "unclear"


def _with_seams(logits: Array, scores: Array) -> Array:
    """The count's logits, given its seams too. Its height misleads if the chips are thin or the picture stretched."""
    by_height, counts = softmax(logits), np.arange(1, len(logits) + 1)
    near = np.exp(-((np.log(counts / (by_height @ counts)) / 0.35) ** 2) / 2)
    return np.asarray(
        _SEAMS_TEMPER * (np.log(by_height + _MISLEADING * near / near.sum() + 1e-30) + _SEAMS_WEIGHT * scores)
    )


def _stack(
    kind: CounterKind, output: Array, framing: Framing, colours: Sequence[str], picture: Picture, by_seams: bool
) -> Stack:
    presence, hidden, geometry, top_colour, counts, rows = np.split(output.astype(float), np.cumsum(kind.outputs)[:-1])
    shift, lean = (framing.step(*step) for step in geometry[:4].reshape(2, 2).tolist())
    top, diameter = framing.top + shift, float(framing.diameter * np.exp(geometry[4]))
    confidence, foot = float(1 / (1 + np.exp(-presence[0].clip(-30, 30)))), top + lean
    roundness, thickness = float(geometry[5].clip(0.05, 1)), abs(lean) / (int(counts.argmax()) + 1)
    front = foot + roundness * diameter / 2 * framing.down / abs(framing.down)
    is_cut_off = not (_EDGE < front.real < picture.shape[1] - _EDGE and _EDGE < front.imag < len(picture) - _EDGE)
    is_hidden = bool(hidden[0] > 0) or is_cut_off
    if by_seams and confidence > 0.5 and not is_hidden and thickness >= FINEST_SEAMS:
        placed = Framing.of(kind, top, foot, diameter, framing.is_mirrored)
        counts = _with_seams(counts, seam_scores(picture, placed.for_seams(abs(lean), roundness, thickness)))
    found = _counts(top_colour, counts, rows.reshape(kind.rows, -1), colours) if confidence > 0.1 else Counter()
    likeliest = _likeliest(found) or (Count((Run(colours[0], 1),), 0),)
    stack = Stack((top.real, top.imag), (foot.real, foot.imag), diameter, roundness, likeliest, None, confidence)
    return replace(stack, doubt=_doubt(stack, is_hidden))


def count_at(
    kind: CounterKind,
    picture: Picture,
    candidates: Sequence[Candidate],
    colours: Collection[str] = (),
    mirrored: bool = False,
    by_seams: bool = False,
) -> list[Stack]:
    """One look at each candidate. `colours` are those in play, if known. A `mirrored` look gives a second opinion.

    Counting `by_seams` too takes several times as long.
    """
    framings = [Framing.of(kind, each.top, each.foot, each.diameter, mirrored, each.pitch) for each in candidates]
    in_play = [colour for colour in CHIP_COLOURS if colour in colours] or CHIP_COLOURS

    def crops_from(first: int) -> Array:
        return np.stack([cv2.cvtColor(each.crop(picture), cv2.COLOR_BGR2RGB) for each in framings[first:][:_AT_ONCE]])

    batches = shipped(kind.name).run(range(0, len(framings), _AT_ONCE), crops_from)
    outputs = (output for batch in batches for output in batch)
    return [
        _stack(kind, output, framing, in_play, picture, by_seams)
        for output, framing in zip(outputs, framings, strict=True)
    ]


def as_candidate(stack: Stack) -> Candidate:
    return Candidate(complex(*stack.top), complex(*stack.foot), stack.diameter)


def pooled(looks: Sequence[Stack]) -> Stack:
    """Several looks at one stack, as one. They see the same chips, so their probabilities are averaged."""
    found = Counter[tuple[Run, ...]]()
    for look in looks:
        found.update({count.runs: count.probability / len(looks) for count in look.counts})
    stack = replace(looks[-1], counts=_likeliest(found), confidence=fmean(look.confidence for look in looks))
    return replace(stack, doubt=_doubt(stack, 2 * sum(look.doubt == "hidden" for look in looks) >= len(looks)))
