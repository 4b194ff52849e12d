"""Says which card a crop shows. The crop is of an index, or of a whole card."""

from dataclasses import dataclass

import numpy as np

from feltwatch_vision.detection.crops import normalise
from feltwatch_vision.detection.network import Network, softmax
from feltwatch_vision.letters import LETTERS, rank_probabilities
from feltwatch_vision.types import Array, Picture

_BATCH = 10  # crops a run: small enough to share between two threads


@dataclass(frozen=True)
class Predictions:
    """For each crop, the probability that it shows a card at all, and that of each card and each letter.

    `shifts` are corrections to its keypoints, in spans.
    """

    presence: Array
    probabilities: Array
    letters: Array | None
    shifts: Array


def run_on_crops(network: Network, crops: list[Picture]) -> Array:
    batches = np.array_split(np.stack(crops), -(-len(crops) // _BATCH))
    return np.vstack(network.run(batches, normalise)).astype(float)


def classify(network: Network, crops: list[Picture]) -> Predictions:
    """Runs a network that gives each crop's suit, and its letter or its rank."""
    outputs = run_on_crops(network, crops)
    ranks, suits, presence = softmax(outputs[:, :-9]), softmax(outputs[:, -9:-5]), outputs[:, -5].clip(-30, 30)
    letters = ranks if ranks.shape[1] == len(LETTERS) else None
    cards = (ranks if letters is None else rank_probabilities(letters))[:, :, None] * suits[:, None, :]
    shifts = outputs[:, -4:].reshape(-1, 2, 2).clip(-0.3, 0.3)
    return Predictions(1 / (1 + np.exp(-presence)), cards.reshape(-1, 52), letters, shifts)
