"""Reads a video file, upright and by its own timestamps."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from math import inf
from pathlib import Path

import cv2

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.containers import promised_length
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame, describe_format

MOST_PIXELS = 36_000_000  # in a frame: 8K and a little more
_SMALLEST_SIDE = 64
_READ_AHEAD = 6  # frames


class VideoFile:
    live = False

    def __init__(self, path: Path, start: float = 0.0, end: float = inf) -> None:
        self._path, self._start, self._end = path, start, end
        with ExitStack() as opening:
            self._capture = self._open(opening)
            width, height = (self._capture.get(side) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
            if not self._capture.isOpened() or height < _SMALLEST_SIDE or self._is_text():
                raise InputError(f"{path}: empty, damaged or not a video")
            if width * height > MOST_PIXELS:
                raise InputError(f"{path}: its frames are over the limit of {MOST_PIXELS // 10**6} megapixels")
            self._opened = opening.pop_all()
        self.granted = describe_format(self._capture)
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 30.0
        self.seconds = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT) / self._rate)

    def _open(self, opening: ExitStack) -> cv2.VideoCapture:
        try:
            file, name = opening.enter_context(self._path.open("rb")), str(self._path.resolve())
            promised = promised_length(file)
            self._is_cut = None if promised is None else promised > self._path.stat().st_size
            file.seek(0)
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None
        # OpenCV crashes on a name that is not valid Unicode, so it gets the open file instead.
        unnameable = name != name.encode(errors="replace").decode()
        capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, []) if unnameable else cv2.VideoCapture(name, cv2.CAP_FFMPEG)  # type: ignore[call-overload]
        opening.callback(capture.release)
        return capture

    def _is_text(self) -> bool:
        """FFmpeg would play a .txt file as a film of a terminal."""
        return int(self._capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"ansi")

    def _stamp(self) -> float:
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000

    def _seek(self) -> None:
        """OpenCV seeks by the average frame rate, so it may overshoot where the rate varies."""
        for target in (self._start - 1, self._start / 2, 0):
            self._capture.set(cv2.CAP_PROP_POS_MSEC, max(0, target) * 1000)
            if target <= 0 or (self._capture.grab() and self._stamp() < self._start):
                return

    def frames(self) -> Iterator[Frame]:
        if self._start:
            self._seek()
        now, due = -1.0, self._start
        while self._capture.grab():
            now = stamp if (stamp := self._stamp()) > now else now + 1 / self._rate  # some containers stamp nothing
            if now > self._end:
                return
            if now >= due:
                due = now + SAMPLE_EVERY - 1e-4
                decoded, picture = self._capture.retrieve()
                if decoded:
                    yield Frame(picture, now)
        if now < 0 and not self._start:
            raise InputError(f"{self._path}: holds no frame that can be decoded")
        # A whole file that stops well short is damaged within. One of no stated length gets less benefit of the doubt.
        if self._is_cut or 0 <= now < (0.9 if self._is_cut is None else 0.5) * self.seconds - 2:
            raise InputError(
                f"{self._path}: cut short or damaged, it stops at {max(now, 0):.0f} s of {self.seconds:.0f} s"
            )

    def close(self) -> None:
        self._opened.close()


def read_ahead(frames: Iterator[Frame]) -> Generator[Frame, None, None]:
    """Decodes the next few frames on another thread while the caller works. Close it before the source."""
    with ThreadPoolExecutor(1) as decoder:
        coming = deque(decoder.submit(next, frames, None) for _ in range(_READ_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(next, frames, None))
            yield frame
