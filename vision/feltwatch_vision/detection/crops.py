"""Cuts an index out of a picture, upright and at one size. Training and reading share this."""

from math import dist

import cv2
import numpy as np

from feltwatch_vision.types import Array, Picture, Point

CROP_WIDTH = 40  # pixels; the sizes here are the networks' own, and part of a taught deck's format
CROP_HEIGHT = 56  # pixels, with room below the suit for a jumbo index
CROP_SPAN = 20  # pixels from the rank's centre to the suit's, in a crop
BODY_SIZE = (48, 72)  # pixels of a whole card, for the body network
SURROUND_SIZE = (80, 48)  # pixels of an index's near and wide views side by side, for the surround network
_WIDE_SPAN = 3  # pixels to a span in the wide view, which then holds a whole card
_WIDE_RANK = (19.5, 11.0)  # the pixel where the rank's centre lands in it
_NEAR_SPAN = 9  # pixels to a span in the near view, which shows how the print is stretched
_NEAR_RANK = (19.5, 15.0)  # the pixel where the rank's centre lands in it
_RANK_CENTRE = (19.5, 19.0)  # the pixel where the rank's centre lands in a crop
CROP_KEYPOINTS = np.array(_RANK_CENTRE) + np.array([(0, 0), (0, CROP_SPAN)])


def crop_to_picture(keypoints: Array, span: float = CROP_SPAN, rank: Point = _RANK_CENTRE) -> Array:
    """The 2 x 3 map from crop to picture, given (rank, suit) x (x, y)."""
    (rank_x, rank_y), (suit_x, suit_y) = keypoints.tolist()
    x, y, (across, down) = (suit_x - rank_x) / span, (suit_y - rank_y) / span, rank
    return np.array([[y, x, rank_x - y * across - x * down], [-x, y, rank_y + x * across - y * down]])


def cut_crop(picture: Picture, keypoints: Array) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (CROP_WIDTH, CROP_HEIGHT)
    return cv2.warpAffine(picture, crop_to_picture(keypoints), size, None, flags, cv2.BORDER_REPLICATE)


def _cut_shrunk(picture: Picture, keypoints: Array, span: int, rank: Point, halvings: int) -> Picture:
    """A small view around an index. It is cut large and then halved, since a warp does not average as it shrinks."""
    over = 2**halvings
    size, flags = (SURROUND_SIZE[0] // 2 * over, SURROUND_SIZE[1] * over), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    to_picture = crop_to_picture(keypoints, span * over, ((rank[0] + 0.5) * over - 0.5, (rank[1] + 0.5) * over - 0.5))
    crop = cv2.warpAffine(picture, to_picture, size, None, flags, cv2.BORDER_REPLICATE)
    for _ in range(halvings):
        crop = cv2.resize(crop, None, None, 0.5, 0.5, cv2.INTER_AREA)
    return crop


def cut_surround(picture: Picture, keypoints: Array) -> Picture:
    """The surround network's input."""
    pixels = dist(*keypoints.tolist())
    views, halvings = ((_NEAR_SPAN, _NEAR_RANK), (_WIDE_SPAN, _WIDE_RANK)), 1 + (pixels > 32) + (pixels > 80)
    return np.hstack([_cut_shrunk(picture, keypoints, span, rank, halvings) for span, rank in views])


def normalise(crops: Array) -> Array:
    """Turns N x H x W x 3 crops into a network's N x 3 x H x W input, and removes exposure and colour cast."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    values /= values.mean(axis=(2, 3), keepdims=True) + 4
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + 0.02
    return values
