"""A camera or a stream that recovers from faults: it reports each one, and opens the device again."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from feltwatch_vision.capture.devices import STREAM_TIMEOUT, Opened
from feltwatch_vision.capture.driver import Driver, Tap
from feltwatch_vision.capture.frames import LONGEST_STEP, Frame
from feltwatch_vision.capture.thumbnails import is_blind, thumbnail
from feltwatch_vision.types import Picture

SourceFault = Literal["no-frames", "frozen"]
_SAMPLE_STEP = 5  # pixels between those that are compared, chosen not to line up with a codec's blocks
_MOST_STUCK = 4  # threads that hang in a driver, after which no more are started


@dataclass(frozen=True)
class Timeouts:
    """A live source's time-outs, in seconds.

    A fault is reported after `report_after`, and the device is closed after `waiting`. The pause before each new
    attempt doubles from `first_rest` to `longest_rest`.
    """

    report_after: float = 2.4
    waiting: float = 10.0
    opening: float = 45.0  # in place of `waiting`: some Windows drivers take half a minute to open
    first_rest: float = 0.5
    longest_rest: float = 4.0
    closing: float = STREAM_TIMEOUT + 1  # for the drivers' threads to end, even on a silent stream


class LiveSource:
    """Frames from a camera or a stream.

    Its clock stops while there are none, so that a gap is never taken for time with an empty table. `on_fault` is
    called with each fault and its cause, if known. The next frame means that the fault is over.
    """

    live = True

    def __init__(
        self,
        open_device: Callable[[], Opened],
        stop: threading.Event,
        on_fault: Callable[[SourceFault, str | None], None],
        tap: Tap | None = None,
        patience: Timeouts | None = None,
    ) -> None:
        self._open_device, self._stop, self._on_fault, self._tap = open_device, stop, on_fault, tap
        self._patience = patience or Timeouts()
        self.driver: Driver | None = None
        self._closing: list[threading.Thread] = []
        self._sample: Picture | None = None
        self._time, self._given_at, self._changed_at = 0.0, time.monotonic(), time.monotonic()
        self._pause = self._patience.first_rest

    @property
    def granted(self) -> str:
        return self.driver.granted if self.driver else ""

    def frames(self) -> Iterator[Frame]:
        while not self._stop.is_set():
            self._closing = [thread for thread in self._closing if thread.is_alive()]
            if len(self._closing) < _MOST_STUCK:
                self.driver = Driver(self._open_device, self._tap)
                self._closing.append(self.driver.thread)
                yield from self._until_it_fails(self.driver)
                self.driver.close()
            else:
                self._on_fault("no-frames", "its driver has hung, so plug it in again or restart Feltwatch")
            self._stop.wait(self._pause)
            self._pause = min(2 * self._pause, self._patience.longest_rest)

    def _is_repeat(self, sample: Picture) -> bool:
        """Whether the picture is exactly the last one. A real sensor's noise makes every frame different."""
        before, self._sample = self._sample, sample
        return before is not None and np.array_equal(before, self._sample)

    def _until_it_fails(self, driver: Driver) -> Iterator[Frame]:
        received_at = good_at = time.monotonic()
        while not self._stop.is_set():
            picture, now = driver.next_picture(0.1), time.monotonic()
            if picture is None:
                if driver.ended or now - received_at > self._patience.report_after:
                    self._on_fault("no-frames", driver.failure)
                patience = self._patience.waiting if driver.opened_at else self._patience.opening
                if driver.ended or now - max(good_at, driver.opened_at) > patience:
                    return
                continue
            sample = cv2.resize(picture, None, None, 1 / _SAMPLE_STEP, 1 / _SAMPLE_STEP, cv2.INTER_NEAREST)
            received_at, black = now, is_blind(thumbnail(sample))
            self._changed_at = self._changed_at if self._is_repeat(sample) else now
            frozen = not black and now - self._changed_at > self._patience.report_after
            if frozen:
                self._on_fault("frozen", None)
            else:
                self._time, self._given_at = self._time + min(now - self._given_at, LONGEST_STEP), now
                yield Frame(picture, self._time)
            if not (black or frozen):
                received_at, good_at, self._pause = time.monotonic(), time.monotonic(), self._patience.first_rest
            elif now - max(good_at, driver.opened_at) > self._patience.waiting:
                return

    def close(self) -> None:
        """Waits for the drivers' threads, since one that woke inside OpenCV while Python shut down would abort it."""
        if self.driver:
            self.driver.close()
        deadline = time.monotonic() + self._patience.closing
        for thread in self._closing:
            thread.join(timeout=max(0, deadline - time.monotonic()))
