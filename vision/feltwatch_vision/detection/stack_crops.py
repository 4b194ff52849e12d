"""Cuts a stack of chips out of a picture, upright and at one size, as the stack counter takes it."""

import cv2
import numpy as np

from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.types import Array, Picture

MOST_CHIPS = 30  # in one stack
STACK_CROP = (56, 112)  # pixels across and down
ROW_HEIGHT = 2  # pixels of a crop for which the counter gives a number of chips and a colour
ROWS = STACK_CROP[1] // ROW_HEIGHT
# How many outputs the counter has: for whether it is a stack, whether its foot is hidden, its geometry, its top's
# colour, its count, and its rows.
COUNTER_OUTPUTS = (1, 1, 6, len(CHIP_COLOURS), MOST_CHIPS, ROWS * (1 + len(CHIP_COLOURS)))
TOP_AT = complex(27.5, 24)  # where the middle of the top chip is put
CROP_DIAMETER = 42.0  # pixels across a chip, unless the stack is too tall to fit
_TALLEST = 68.0  # pixels from the top's middle to the foot's
_UPRIGHT = 0.02j  # diameters added to a stack's lean, so that one that is seen from above is not turned at random


def crop_step(top: complex, foot: complex, diameter: float) -> complex:
    """The step in the picture for one pixel to the right in the stack's crop."""
    down = foot - top + _UPRIGHT * diameter or 1j
    return down / abs(down) / 1j * max(diameter / CROP_DIAMETER, abs(foot - top) / _TALLEST)


def stack_crop(picture: Picture, top: complex, step: complex) -> Array:
    """The picture should be no more than about twice as fine as the crop, since a warp does not average."""
    origin = top - TOP_AT * step
    matrix = np.array([(step.real, -step.imag, origin.real), (step.imag, step.real, origin.imag)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(picture, matrix, STACK_CROP, flags=flags, borderValue=(128, 128, 128)))
