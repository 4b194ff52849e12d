"""Reads one open camera or stream. Any call to a driver may hang, so all of them are made on a separate thread."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

import cv2

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.devices import Opened
from feltwatch_vision.capture.frames import SAMPLE_EVERY, describe_format
from feltwatch_vision.types import Picture

_SHORTEST_FRAME = 0.002  # seconds a frame, at least, since a dead driver may return at once for ever
_DAMAGED_FRAMES = 30  # in a row, after which the device is taken to have gone
_SLOW_FAILURE = 1.0  # seconds; a grab that takes longer to fail means that the stream has stopped


class Tap(Protocol):
    """A second consumer of a live source's frames, at its own rate. Neither call may block."""

    def wants_frame(self) -> bool: ...

    def take(self, picture: Picture) -> None: ...


class Driver:
    """One open camera or stream. It keeps only the newest frame, so slow analysis never builds up lag."""

    def __init__(self, open_device: Callable[[], Opened], tap: Tap | None) -> None:
        self.granted, self.ignored = "", list[str]()
        self.failure: str | None = None
        self.opened_at = 0.0
        self._tap, self._newest, self.ended = tap, deque[Picture](maxlen=1), False
        self._came_at = deque[float](maxlen=60)
        self._arrival = threading.Condition()
        self.thread = threading.Thread(target=self._run, args=(open_device,), name="camera", daemon=True)
        self.thread.start()

    @property
    def rate(self) -> float | None:
        """Frames a second, as they really arrive."""
        times = self._came_at.copy()
        return (len(times) - 1) / (time.monotonic() - times[0]) if len(times) > 5 else None

    def _run(self, open_device: Callable[[], Opened]) -> None:
        try:
            opened = open_device()
            try:
                self.ignored, self.opened_at = opened.ignored, time.monotonic()
                self._drain(opened)
            finally:
                opened.capture.release()
        except (InputError, cv2.error) as error:
            self.failure = " ".join(str(error).split())
        finally:
            self.close()

    def _drain(self, opened: Opened) -> None:
        capture, due, grabbed_at = opened.capture, 0.0, 0.0
        failures = 0
        while not self.ended and capture.isOpened() and failures < _DAMAGED_FRAMES:
            began = time.monotonic()
            if not capture.grab():  # a damaged frame fails at once, and a silent stream only after a long wait
                failures += 1 if time.monotonic() - began < _SLOW_FAILURE else _DAMAGED_FRAMES
                continue
            failures = 0
            now, tap = time.monotonic(), self._tap if self._tap and self._tap.wants_frame() else None
            if now - grabbed_at < _SHORTEST_FRAME:
                time.sleep(_SHORTEST_FRAME)
            grabbed_at, wanted = now, tap or now >= due or opened.waits_to_retrieve
            decoded, picture = capture.retrieve() if wanted else (False, None)
            if decoded or not wanted:
                self._came_at.append(time.monotonic())
            if not decoded or picture is None or not picture.size:
                continue
            self.granted = self.granted or describe_format(capture, picture)
            if tap:
                tap.take(picture)
            if now >= due:
                due = now + SAMPLE_EVERY
                with self._arrival:
                    self._newest.append(picture)
                    self._arrival.notify()

    def next_picture(self, timeout: float) -> Picture | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest or self.ended, timeout)
            return self._newest.pop() if self._newest else None

    def close(self) -> None:
        with self._arrival:
            self.ended = True
            self._arrival.notify()
