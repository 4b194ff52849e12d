"""A queue that holds each item back for a set time."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Clock = Callable[[], float]


class DelayLine(Generic[Item]):
    """Each item is given out once it is `delay` seconds old, until the next one is.

    A longer delay never rewinds: the current item stays until the next is due.
    """

    def __init__(self, clock: Clock) -> None:
        self.delay, self._reached = 0.0, float("-inf")
        self._clock, self._lock = clock, threading.Lock()
        self._waiting: deque[tuple[float, Item]] = deque()
        self._showing: tuple[float, Item] | None = None

    def _advance(self) -> None:
        self._reached = max(self._reached, self._clock() - self.delay)
        while self._waiting and self._waiting[0][0] <= self._reached:
            self._showing = self._waiting.popleft()

    def put(self, item: Item) -> None:
        with self._lock:
            self._waiting.append((self._clock(), item))
            self._advance()

    def get(self) -> tuple[Item, float] | None:
        """The newest item that is old enough, and how long ago it became so."""
        with self._lock:
            self._advance()
            return self._showing and (self._showing[1], self._reached - self._showing[0])

    def stands_still_for(self) -> float:
        """Seconds until it moves on, after a start or a longer delay."""
        with self._lock:
            self._advance()
            reached = self._waiting[0][0] if self._waiting and self._showing is None else self._reached
            return max(0.0, reached + self.delay - self._clock())
