"""Cuts a stack of chips out of a picture, upright and at one size, as a counter takes it."""

from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.plane import box_around
from feltwatch_vision.types import Picture

MOST_CHIPS = 30  # in one stack
ROW_HEIGHT = 2  # pixels of a crop for which a counter gives a number of chips and a colour
WHITE_PITCH = 0.125  # diameters: the pitch that a white first row stands for
_TOP_AT = complex(19.5, 34)  # where the middle of the top chip is put
_DIAMETER = (31.0, 60.0)  # pixels to a chip's diameter, across and down. A count needs the finer rows
_UPRIGHT = 0.02j  # diameters added to a stack's lean, so that one that is seen from above is not turned at random
_FINEST = 1.4  # picture pixels to each row of a crop; a finer picture is shrunk first, since a warp does not average
SEAMS_WIDTH = 32  # pixels across the crop in which seams are sought, which is as long as the stack needs
_SEAMS_APART = 7.0  # its rows to a chip
_SEAMS_MARGIN = 24  # its rows above the stack's side and below it


@dataclass(frozen=True)
class CounterKind:
    """One of the networks that count a stack, and the crop that it takes."""

    name: str
    size: tuple[int, int]  # pixels across and down
    tallest: float  # pixels from the top's middle to the foot's; a taller stack is squashed to fit
    is_given_the_pitch: bool = False

    @property
    def rows(self) -> int:
        return self.size[1] // ROW_HEIGHT

    @property
    def outputs(self) -> tuple[int, ...]:
        """How many say whether it is a stack, whether its foot is hidden, its geometry, its top's colour and its count.

        The last are for the rows, each of which has its chips and their colour.
        """
        return 1, 1, 6, len(CHIP_COLOURS), MOST_CHIPS, self.rows * (1 + len(CHIP_COLOURS))


FOR_PHOTOS = CounterKind("stack_counter", (40, 144), 90)
FOR_BETS = CounterKind("bet_counter", (40, 96), 36, True)  # what a table's own camera sees is small, and mostly short


@dataclass(frozen=True)
class Framing:
    """Where a stack's crop lies in the picture. `across` and `down` are the picture's steps for one of its pixels.

    A stack's pitch is the picture's step from one of its chips to the next below, in diameters. A counter that is given
    it reads it from the shade of the crop's first row, which is black where it is not known.
    """

    top: complex
    across: complex
    down: complex
    diameter: float
    size: tuple[int, int]
    top_at: complex = _TOP_AT
    pitch: float | None = None

    @classmethod
    def of(
        cls, kind: CounterKind, top: complex, foot: complex, diameter: float, mirrored: bool = False, pitch: complex = 0
    ) -> "Framing":
        lean = pitch or foot - top + _UPRIGHT * diameter or 1j
        down = lean / abs(lean) * max(diameter / _DIAMETER[1], abs(foot - top) / kind.tallest)
        across = lean / abs(lean) * (1j if mirrored else -1j) * diameter / _DIAMETER[0]
        return cls(top, across, down, diameter, kind.size, pitch=abs(pitch) if kind.is_given_the_pitch else None)

    @property
    def is_mirrored(self) -> bool:
        return (self.down / self.across).imag < 0

    def for_seams(self, height: float, roundness: float, thickness: float) -> "Framing":
        """A narrower and longer crop of the same stack's side. `thickness` is a chip's, as the picture shows it."""
        step = thickness / _SEAMS_APART
        length = 8 * round(((height + 0.1 * self.diameter) / step + 2 * _SEAMS_MARGIN) / 8)
        top_at = complex(SEAMS_WIDTH / 2 - 0.5, _SEAMS_MARGIN - roundness * self.diameter / 2 / step)
        down = self.down / abs(self.down) * step
        return Framing(self.top, 0.9 * self.across, down, self.diameter, (SEAMS_WIDTH, length), top_at)

    def step(self, across: float, down: float) -> complex:
        """The step in the picture for one of so many diameters in the crop."""
        return self.diameter * (across * self.across / abs(self.across) + down * self.down / abs(self.down))

    def in_diameters(self, step: complex) -> tuple[float, float]:
        """The opposite of `step`."""
        across, down = ((step * abs(axis) / axis).real / self.diameter for axis in (self.across, self.down))
        return across, down

    def row_of(self, at: complex) -> float:
        return self.top_at.imag + ((at - self.top) / self.down).real

    def crop(self, picture: Picture) -> Picture:
        origin, across, down = (
            self.top - self.top_at.real * self.across - self.top_at.imag * self.down,
            self.across,
            self.down,
        )
        if (scale := _FINEST / abs(down)) < 0.9:
            corners = np.array([origin + x * across + y * down for x in (0, self.size[0]) for y in (0, self.size[1])])
            left, top, right, bottom = box_around(
                np.column_stack([corners.real, corners.imag]), (0, 0, picture.shape[1], len(picture))
            )
            if min(right - left, bottom - top) * scale >= 2:
                picture = cv2.resize(picture[top:bottom, left:right], None, None, scale, scale, cv2.INTER_AREA)
                origin = (origin - complex(left, top) + 0.5 + 0.5j) * scale - (0.5 + 0.5j)
                across, down = across * scale, down * scale
        origin, across = origin - across / 4, across / 2  # it is cut twice as wide, and then averaged
        matrix = np.array([(across.real, down.real, origin.real), (across.imag, down.imag, origin.imag)])
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * self.size[0], self.size[1])
        crop = cv2.resize(cv2.warpAffine(picture, matrix, size, None, flags, borderValue=(128,) * 3), self.size)
        if self.pitch is not None:
            crop[0] = min(255, ceil(255 * self.pitch / WHITE_PITCH))
        return crop
