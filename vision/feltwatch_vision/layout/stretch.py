"""Measures foreshortening: how a slanted view distorts what lies on the table.

A stretch is one complex number. Its size is the logarithm of the long axis over the short, and its angle is twice the
long axis's. So stretches add and average, and a view from straight above has none.
"""

import numpy as np

from feltwatch_vision.types import Array


def stretch_of(maps: Array) -> Array:
    """The stretch that each 2 x 2 map leaves in its output."""
    a, b, c, d = maps[..., 0, 0], maps[..., 0, 1], maps[..., 1, 0], maps[..., 1, 1]
    turning, skewing = (a + d) + 1j * (c - b), (a - d) + 1j * (c + b)
    ratio = skewing / np.conj(turning)
    size = np.abs(ratio).clip(1e-9, 1 - 1e-9)
    return np.asarray(2 * np.arctanh(size) * ratio / size)


def stretching(stretches: Array | complex) -> Array:
    """The 2 x 2 map that makes each stretch, with no turn and no change of area."""
    stretches = np.asarray(stretches, complex)
    size = np.abs(stretches).clip(1e-9)
    even, skew = np.cosh(size / 2), np.sinh(size / 2) * stretches / size
    return np.moveaxis(np.array([[even + skew.real, skew.imag], [skew.imag, even - skew.real]]), (0, 1), (-2, -1))


def index_turn(downs: Array) -> Array:
    """The factor that rotates a stretch measured on an upright index to one on an index that points along `downs`."""
    pointing = downs[..., 0] + 1j * downs[..., 1]
    return np.asarray(-pointing / np.conj(pointing))
