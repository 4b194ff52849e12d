"""Finds corner indices with the YOLO pose model's ONNX export, at the picture's own resolution."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

_STRIDE = 16


def spans(keypoints: Array) -> Array:
    """The distance from rank to suit, for N x (rank, suit) x (x, y). It is the unit of length on a card."""
    return np.asarray(np.linalg.norm(keypoints[..., 1, :] - keypoints[..., 0, :], axis=-1))


def distinct(keypoints: Array, scores: Array, radius: float = 0.5) -> list[int]:
    """The best of each group of finds that lie within `radius` spans of one another."""
    centres, reach = keypoints.mean(axis=1), spans(keypoints) * radius
    open_finds, kept = np.ones(len(scores), bool), []
    for n in np.argsort(-scores, kind="stable"):
        if open_finds[n]:
            kept.append(int(n))
            open_finds &= np.linalg.norm(centres - centres[n], axis=1) > np.maximum(reach, reach[n])
    return kept


class Detector:
    def __init__(self, onnx: bytes) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8))

    def find(self, picture: Picture, threshold: float) -> tuple[Array, Array]:
        """Keypoints, as N x (rank, suit) x (x, y), and their scores."""
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(picture, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_REPLICATE)
        self._network.setInput(cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True))
        rows = self._network.forward()[0]  # a box, a score and two keypoints for each cell
        rows = rows[:, rows[4] >= threshold].T
        keypoints, scores = rows[:, 5:9].reshape(-1, 2, 2).astype(float) - 0.5, rows[:, 4]
        kept = [n for n in distinct(keypoints, scores, 0.4) if spans(keypoints[n]) > 4]
        return keypoints[kept], scores[kept]
