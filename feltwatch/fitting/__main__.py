"""Fits the follower's costs, and writes them beside it: python -m feltwatch.fitting [NIGHTS [PASSES]]

Each pass follows the same simulated nights with the costs so far, and then finds those that make the right answers
likeliest. A cost that the nights say little about stays near where it started.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from itertools import chain
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from feltwatch.demo.sighted_game import SightedGame
from feltwatch.fitting.choices import choices
from feltwatch.fitting.gradient import Traced
from feltwatch_referee.following.costs import FITTED, Costs, costs
from feltwatch_vision.types import Array

_NIGHTS, _PASSES, _HANDS_A_NIGHT = 300, 3, 6
_POOR_CAMERAS = 0.3  # the fraction of nights with one
# The standard deviation of each cost's prior, as a fraction of its starting value plus an offset. The simulation has
# few of the odd things that happen to face-up cards at a real table, so their costs have a narrow prior.
_SPREAD, _SPREAD_OF_FACES, _SPREAD_OFFSET = 0.12, 0.03, 0.5
_OUTLIER = 6.0  # the most loss from one choice, so that a choice that no costs could get right does not skew them all
_STARTS = asdict(Costs())
Answers = tuple[Array, Array, Array]  # for one choice: each answer's cost, its gradient, and whether it is right


def answers_of(values: Array, seed: int) -> list[Answers]:
    """Follows one simulated night with these values for the costs, and gives its choices."""
    vars(costs).update(zip(_STARTS, Traced.parameters(values), strict=True))
    found, constant = [], np.zeros(len(values), np.float32)
    for choice in choices(SightedGame(seed, _HANDS_A_NIGHT, _POOR_CAMERAS), Random(seed)):
        finite = [(cost, right) for cost, right in choice if np.isfinite(cost)]
        if len({right for _, right in finite}) == 2:
            best, is_right = min(finite)
            finite += [] if is_right else [(best + _OUTLIER, True)]
            gradients = np.array([cost.gradient if isinstance(cost, Traced) else constant for cost, _ in finite])
            answer_costs, right = (np.array(part) for part in zip(*finite, strict=True))
            found.append((answer_costs, (gradients - gradients[0]).astype(np.float16), right))
    return found


def fitted(answers: list[Answers], values: Array) -> tuple[Array, float]:
    """The values that make the right answers likeliest, and the mean loss for each choice with the values given."""
    answer_costs, gradients, right = (np.concatenate(part) for part in zip(*answers, strict=True))
    gradients, sizes = csr_array(gradients.astype(np.float32)), [len(part[0]) for part in answers]
    firsts, starts = np.cumsum([0, *sizes[:-1]]), np.array([*_STARTS.values()])
    is_of_faces = np.arange(len(starts)) < [*_STARTS].index("deal")
    deviations = (starts + _SPREAD_OFFSET) * np.where(is_of_faces, _SPREAD_OF_FACES, _SPREAD)

    def softmin(each: Array) -> tuple[Array, Array]:
        """The cost of each choice's answers taken together, and each answer's probability within its choice."""
        least = np.minimum.reduceat(each, firsts)
        weights = np.exp(np.repeat(least, sizes) - each)
        totals = np.add.reduceat(weights, firsts)
        return least - np.log(totals), weights / np.repeat(totals, sizes)

    def loss(trial: Array) -> tuple[float, Array]:
        moved = answer_costs + gradients @ (trial - values)
        (of_all, chances), (of_the_right, right_chances) = softmin(moved), softmin(np.where(right, moved, np.inf))
        z_scores = (trial - starts) / deviations
        slope = gradients.T @ (right_chances - chances) + z_scores / deviations
        return float((of_the_right - of_all).sum() + (z_scores**2).sum() / 2), slope

    found = minimize(loss, values, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(values))
    return found.x, loss(values)[0] / len(answers)


def main(nights: int = _NIGHTS, passes: int = _PASSES) -> None:
    values = np.array([*_STARTS.values()])
    with ProcessPoolExecutor() as pool:
        for number in range(passes):
            answers = [*chain.from_iterable(pool.map(partial(answers_of, values), range(nights), chunksize=5))]
            better, loss = fitted(answers, values)
            values = better if number == 0 else (values + 2 * better) / 3  # the best hypotheses shift as the costs do
            print(f"Pass {number + 1}: {len(answers)} choices, with a mean cost of {loss:.4f}", flush=True)
            FITTED.write_text(json.dumps(dict(zip(_STARTS, values.round(2).tolist(), strict=True)), indent=0) + "\n")


if __name__ == "__main__":
    if len(sys.argv) > 3 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    main(*map(int, sys.argv[1:]))
