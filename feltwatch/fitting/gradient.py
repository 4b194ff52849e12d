"""Automatic differentiation, so that the follower's own code gives the gradient of any cost."""

import numpy as np

from feltwatch_vision.types import Array


class Traced(float):
    """A float that records the arithmetic that made it. `min` and `max` return an argument, so they work too."""

    __slots__ = ("_gradient", "_operands")
    _gradient: Array | None
    _operands: tuple[float, float, float, float]  # each operand, and the derivative with respect to it

    @classmethod
    def parameters(cls, values: Array) -> list["Traced"]:
        made = [cls(value) for value in values]
        for parameter, row in zip(made, np.eye(len(values), dtype=np.float32), strict=True):
            parameter._gradient = row
        return made

    def _result(self, value: float, by_self: float, other: float, by_other: float) -> "Traced":
        made = Traced(value)
        made._gradient, made._operands = None, (self, by_self, other, by_other)
        return made

    @property
    def gradient(self) -> Array:
        if self._gradient is None:
            first, by_first, second, by_second = self._operands
            assert isinstance(first, Traced)
            self._gradient = first.gradient if by_first == 1 else by_first * first.gradient
            if isinstance(second, Traced) and by_second:
                self._gradient = self._gradient + by_second * second.gradient
        return self._gradient

    def __add__(self, other: float) -> "Traced":
        return self._result(self.real + other.real, 1, other, 1)

    def __sub__(self, other: float) -> "Traced":
        return self._result(self.real - other.real, 1, other, -1)

    def __rsub__(self, other: float) -> "Traced":
        return self._result(other.real - self.real, -1, other, 1)

    def __mul__(self, other: float) -> float:
        if other is False:  # as most features are
            return 0.0
        return self._result(self.real * other.real, other.real, other, self.real)

    def __truediv__(self, other: float) -> "Traced":
        return self._result(self.real / other.real, 1 / other.real, other, -self.real / other.real**2)

    def __rtruediv__(self, other: float) -> "Traced":
        return self._result(other.real / self.real, -other.real / self.real**2, other, 1 / self.real)

    def __neg__(self) -> "Traced":
        return self._result(-self.real, -1, 0, 0)

    __radd__, __rmul__ = __add__, __mul__
