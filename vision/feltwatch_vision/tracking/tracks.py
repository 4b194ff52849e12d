"""One index over time: its readings, averaged so that the sharpest count most."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from feltwatch_vision.detection.crops import cut_crop
from feltwatch_vision.readings import Index
from feltwatch_vision.types import Picture

_VOTES_KEPT = 6  # readings that an average reaches back over, so that old ones fade


def sharpness_weight(picture: Picture, index: Index) -> float:
    """The weight of one reading. It grows steeply with sharpness, so blurred readings are soon outvoted."""
    crop = cv2.GaussianBlur(cut_crop(picture, index.pictured)[6:-6, 8:-8, 1].astype(np.float32), (3, 3), 0)
    return float(cv2.Laplacian(crop, cv2.CV_32F).std() / (crop.std() + 1) + 1e-3) ** 5


@dataclass(eq=False)
class Track:
    """One index that has not moved, averaged over its readings. `reported` is set once it has been in a scan."""

    id: int
    since: float
    index: Index
    voted_at: float
    total_weight: float
    votes: int = 1
    reported: bool = False

    def matches(self, index: Index) -> bool:
        in_place = np.abs(index.keypoints - self.index.keypoints).max() < 0.4 * index.span
        same_name = np.sqrt(index.probabilities * self.index.probabilities).sum() > 0.3
        return bool(in_place and same_name and index.legible == self.index.legible)

    def vote(self, picture: Picture, index: Index, time: float) -> None:
        if time > self.voted_at:
            self.votes, self.voted_at = self.votes + 1, time
        old, added = self.index, sharpness_weight(picture, index)
        self.total_weight = self.total_weight * (1 - (self.votes > _VOTES_KEPT) / _VOTES_KEPT) + added
        weight, surround = added / self.total_weight, index.surround
        if surround and old.surround:
            stretch = old.surround.stretch + weight * (surround.stretch - old.surround.stretch)
            surround = replace(surround, stretch=stretch)
        presence = float(old.presence + weight * (index.presence - old.presence))
        probabilities = old.probabilities + weight * (index.probabilities - old.probabilities)
        letters = index.letters
        if letters is not None and old.letters is not None:
            letters = old.letters + weight * (letters - old.letters)
        self.index = replace(index, presence=presence, probabilities=probabilities, surround=surround, letters=letters)
