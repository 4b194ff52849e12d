"""Cuts an index out of a picture, upright and at one size. Training and reading share this."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

CROP_WIDTH, CROP_HEIGHT = 40, 56
CROP_SPAN = 20
BODY_SIZE = (48, 72)  # of a whole card, for the body network
# Where the rank's and the suit's centres land in a crop.
CROP_KEYPOINTS = np.array([(19.5, 19.0), (19.5, 19.0 + CROP_SPAN)])
_RANK_CENTRE = CROP_KEYPOINTS[0].tolist()


def crop_to_picture(keypoints: Array) -> Array:
    """The 2 x 3 map from crop to picture, given (rank, suit) x (x, y)."""
    (rank_x, rank_y), (suit_x, suit_y) = keypoints.tolist()
    x, y, (across, down) = (suit_x - rank_x) / CROP_SPAN, (suit_y - rank_y) / CROP_SPAN, _RANK_CENTRE
    return np.array([[y, x, rank_x - y * across - x * down], [-x, y, rank_y + x * across - y * down]])


def cut_crop(picture: Picture, keypoints: Array) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (CROP_WIDTH, CROP_HEIGHT)
    return cv2.warpAffine(picture, crop_to_picture(keypoints), size, None, flags, cv2.BORDER_REPLICATE)


def normalise(crops: Array) -> Array:
    """N x H x W x 3 crops to the reader's N x 3 x H x W input, free of exposure and colour cast."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    values /= values.mean(axis=(2, 3), keepdims=True) + 4
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + 0.02
    return values
