"""Finds corner indices with the YOLO pose model's ONNX export, at the picture's own resolution."""

import cv2
import numpy as np

from feltwatch_vision.detection.network import Network
from feltwatch_vision.detection.suppression import distinct_indices
from feltwatch_vision.detection.tiles import split
from feltwatch_vision.readings import spans
from feltwatch_vision.types import Array, Box, Picture

_MOST_CELLS = 3000  # output cells, of which one index has about ten; more would be slow to compare
_STRIDE = 16  # pixels; the network needs sides that are multiples of this


def find_indices(network: Network, picture: Picture, threshold: float) -> tuple[Array, Array]:
    """Keypoints, as N x (rank, suit) x (x, y), and their scores. It does not say which card each is."""

    def prepared(tile: Box) -> Array:
        part = picture[tile[1] : tile[3], tile[0] : tile[2]]
        below, right = -part.shape[0] % _STRIDE, -part.shape[1] % _STRIDE
        return network.input_from(cv2.copyMakeBorder(part, 0, below, 0, right, cv2.BORDER_REPLICATE))

    tiles, found = split((0, 0, picture.shape[1], picture.shape[0]), to_share=cv2.getNumThreads() > 1), []
    for (cells,), (left, top, _, _) in zip(network.run(tiles, prepared), tiles, strict=True):
        # Each cell has a box, a score and two keypoints.
        found.append(cells[4:9, cells[4] >= threshold].T + np.array([0, left, top, left, top]))
    rows = np.vstack(found)
    rows = rows[np.argsort(-rows[:, 0])[:_MOST_CELLS]]
    keypoints, scores = rows[:, 1:].reshape(-1, 2, 2) - 0.5, rows[:, 0]
    large = spans(keypoints) > 4
    kept = [n for n in distinct_indices(keypoints, scores, 0.4) if large[n]]
    return keypoints[kept], scores[kept]
