"""Looks around each index: is there a card, and how does the view stretch it?"""

import numpy as np

from feltwatch_vision.detection.crops import cut_surround, normalise
from feltwatch_vision.detection.network import shipped
from feltwatch_vision.layout.stretch import index_turn
from feltwatch_vision.readings import Surround
from feltwatch_vision.types import Array, Picture

_BATCH = 10  # crops a run: small enough to share between two threads


class Surrounds:
    """The surround network."""

    def __init__(self) -> None:
        self._network = shipped("surround")

    def look(self, picture: Picture, keypoints: Array) -> list[Surround]:
        if not len(keypoints):
            return []

        def crops(batch: Array) -> Array:
            return normalise(np.stack([cut_surround(picture, found) for found in batch]))

        batches = np.array_split(keypoints, -(-len(keypoints) // _BATCH))
        outputs = np.vstack(self._network.run(batches, crops)).astype(float)
        stretches = (outputs[:, 1] + 1j * outputs[:, 2]) * index_turn(keypoints[:, 1] - keypoints[:, 0])
        on_card, doubts = 1 / (1 + np.exp(-outputs[:, 0].clip(-30, 30))), np.exp(outputs[:, 3:].clip(-5, 1))
        return list(map(Surround, on_card.tolist(), stretches.tolist(), map(tuple, doubts.tolist())))
