"""Fits the follower's costs, and writes them beside it: python -m feltwatch.fitting [NIGHTS [PASSES]]

Each pass follows the same simulated nights with the costs so far, and then finds those that make the right answers
likeliest. A cost that the nights say little about stays near where it started.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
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
_POOR_CAMERAS = 0.3
# How far a cost is expected to be from its start, as a share of that. The simulation has few of the odd things that
# happen to face-up cards at a real table, so their costs have little room.
_LEEWAY, _LEEWAY_OF_FACES, _LEAST_LEEWAY = 0.12, 0.03, 0.5
_AN_OUTLIER = 6.0  # the most that one choice may cost, so that what no cost could explain does not drag them all down
_STARTS = asdict(Costs())
Answers = tuple[Array, Array, Array]  # of one choice: their costs, the gradients of those, and which are right


def answers_of(values: Array, seed: int) -> list[Answers]:
    vars(costs).update(zip(_STARTS, Traced.parameters(values), strict=True))
    found, flat = [], np.zeros(len(values), np.float32)
    for choice in choices(SightedGame(seed, _HANDS_A_NIGHT, _POOR_CAMERAS), Random(seed)):
        finite = [(cost, right) for cost, right in choice if np.isfinite(cost)]
        if len({right for _, right in finite}) == 2:
            best, is_right = min(finite)
            finite += [] if is_right else [(best + _AN_OUTLIER, True)]
            gradients = np.array([cost.gradient if isinstance(cost, Traced) else flat for cost, _ in finite])
            answer_costs, right = (np.array(part) for part in zip(*finite, strict=True))
            found.append((answer_costs, (gradients - gradients[0]).astype(np.float16), right))
    return found


def fitted(answers: list[Answers], values: Array) -> tuple[Array, float]:
    """The values that make the right answers likeliest, and the mean surprise of those with the values given."""
    answer_costs, gradients, right = (np.concatenate(part) for part in zip(*answers, strict=True))
    sizes, starts, gradients = (
        [len(part[0]) for part in answers],
        np.array([*_STARTS.values()]),
        csr_array(gradients.astype(np.float32)),
    )
    firsts, leeway = (
        np.cumsum([0, *sizes[:-1]]),
        (starts + _LEAST_LEEWAY)
        * np.where(np.arange(len(starts)) < [*_STARTS].index("deal"), _LEEWAY_OF_FACES, _LEEWAY),
    )

    def softmin(of: Array) -> tuple[Array, Array]:
        least = np.minimum.reduceat(of, firsts)
        weights = np.exp(np.repeat(least, sizes) - of)
        totals = np.add.reduceat(weights, firsts)
        return least - np.log(totals), weights / np.repeat(totals, sizes)

    def loss(trial: Array) -> tuple[float, Array]:
        moved = answer_costs + gradients @ (trial - values)
        (of_all, chances), (of_the_right, right_chances) = softmin(moved), softmin(np.where(right, moved, np.inf))
        strayed = (trial - starts) / leeway
        slope = gradients.T @ (right_chances - chances) + strayed / leeway
        return float((of_the_right - of_all).sum() + (strayed**2).sum() / 2), slope

    found = minimize(loss, values, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(values))
    return found.x, loss(values)[0] / len(answers)


def main(nights: int = _NIGHTS, passes: int = _PASSES) -> None:
    values = np.array([*_STARTS.values()])
    with ProcessPoolExecutor() as pool:
        for number in range(passes):
            answers = [
                one for night in pool.map(partial(answers_of, values), range(nights), chunksize=5) for one in night
            ]
            better, surprise = fitted(answers, values)
            values = better if number == 0 else (values + 2 * better) / 3  # the best paths shift as the costs do
            print(f"Pass {number + 1}: {len(answers)} choices, with a mean cost of {surprise:.4f}", flush=True)
            FITTED.write_text(json.dumps(dict(zip(_STARTS, values.round(2).tolist(), strict=True)), indent=0) + "\n")


if __name__ == "__main__":
    if len(sys.argv) > 3 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    main(*map(int, sys.argv[1:]))
