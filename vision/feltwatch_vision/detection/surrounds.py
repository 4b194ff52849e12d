"""Runs the surround network, which says whether an index is on a card and how the view foreshortens it."""

import numpy as np

from feltwatch_vision.detection.classifier import run_on_crops
from feltwatch_vision.detection.crops import cut_surround
from feltwatch_vision.detection.network import shipped
from feltwatch_vision.layout.stretch import index_turn
from feltwatch_vision.readings import Surround
from feltwatch_vision.types import Array, Picture


def read_surrounds(picture: Picture, keypoints: Array) -> list[Surround]:
    if not len(keypoints):
        return []
    outputs = run_on_crops(shipped("surround"), [cut_surround(picture, index) for index in keypoints])
    stretches = (outputs[:, 1] + 1j * outputs[:, 2]) * index_turn(keypoints[:, 1] - keypoints[:, 0])
    on_card, errors = 1 / (1 + np.exp(-outputs[:, 0].clip(-30, 30))), np.exp(outputs[:, 3:].clip(-5, 1))
    return list(map(Surround, on_card.tolist(), stretches.tolist(), map(tuple, errors.tolist())))
