"""Names for the arrays that vision passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Picture = NDArray[Any]  # height x width x BGR, 8 bits
Mask = NDArray[Any]  # height x width, 0 to 255
Colour = tuple[float, float, float]  # BGR
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # left, top, right, bottom
