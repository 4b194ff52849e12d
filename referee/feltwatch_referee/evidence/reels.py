"""Keeps a reel of each recent hand, which is its frames on disk, for showdown clips and saved cases."""

import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

import cv2
import numpy as np

from feltwatch_referee.storage.folder import REELS, make_private
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.types import Picture

_MOST_BYTES = 500_000_000  # for all hands: about ten minutes of play at 1080p
_MOST_FOR_A_HAND = 250_000_000  # bytes; a longer hand loses its middle
_OPENING = 150_000_000  # bytes of that, which are kept for its start
_LEAD_IN = 6.0  # seconds before a hand opens, which hold the start of its deal
_WIDEST = 1920  # pixels
_QUALITY = 75  # of the JPEGs, at which cards read as well as before
_MOST_WAITING = 16  # frames; a slow disk loses frames, and never holds up the camera


def _size(reel: Path) -> int:
    return sum(file.stat().st_size for file in reel.iterdir())


def hand_name(hand: int, opened: float) -> str:
    """The name of a hand's files. The time is in it since a restored database may give a hand's id out again."""
    return f"{round(opened * 1000)}-{hand}"


def _hand_of(file: Path) -> int:
    digits = file.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 0


def latest_first(files: Iterable[Path], latest: int) -> list[Path]:
    """By the ids of their hands, since the clock may have been set in between.

    Any that are after the `latest` hand's come last, as they are left over from a history that was rolled back.
    """
    return sorted(files, key=lambda file: (_hand_of(file) * (_hand_of(file) <= latest), file.name), reverse=True)


class Reels:
    """A folder for each hand, with a JPEG for each frame in which something moved, named by its millisecond.

    A reel is a convenience: one that cannot be written is simply missing. Each table has its own `Reels`.
    """

    _being_filmed: ClassVar[dict["Reels", Path | None]] = {}  # no table deletes the reel that another is writing

    def __init__(self, data: Path) -> None:
        self._folder = data / REELS
        self._worker = ThreadPoolExecutor(1, "reels")
        self._waiting: deque[Future[None]] = deque()
        self._lead_in: deque[tuple[float, bytes]] = deque()
        self._current: Path | None = None
        self._spent, self._after_opening = 0, deque[tuple[Path, int]]()

    def _reel(self, hand: int, opened: float) -> Path:
        return self._folder / hand_name(hand, opened)

    def add(self, picture: Picture, time: float, hand: tuple[int, float] | None) -> None:
        """Takes a frame of the hand with this id and time of opening, or one from between hands."""
        while self._waiting and self._waiting[0].done():
            self._waiting.popleft()
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(self._worker.submit(self._keep, picture, time, self._reel(*hand) if hand else None))

    def _keep(self, picture: Picture, time: float, reel: Path | None) -> None:
        self._lead_in.append((time, frame_jpeg(picture, _WIDEST, _QUALITY)))
        while not time - _LEAD_IN <= self._lead_in[0][0] <= time:
            self._lead_in.popleft()
        self._being_filmed[self] = reel
        if reel is None:
            return
        frames, self._lead_in = self._lead_in, deque()
        with suppress(OSError):
            if reel != self._current or not reel.exists():
                self._begin(reel)
            for when, jpeg in frames:
                self._spent += (file := reel / f"{round(when * 1000):012}.jpg").write_bytes(jpeg)
                if self._spent > _OPENING:
                    self._after_opening.append((file, len(jpeg)))
            while self._spent > _MOST_FOR_A_HAND and self._after_opening:
                file, size = self._after_opening.popleft()
                self._spent -= size
                file.unlink(missing_ok=True)

    def _begin(self, reel: Path) -> None:
        self._folder.mkdir(exist_ok=True)
        make_private(self._folder)
        reel.mkdir(exist_ok=True)
        self._current, self._spent, kept = reel, _size(reel), _MOST_FOR_A_HAND
        self._after_opening.clear()
        in_use = set(self._being_filmed.values())
        for older in latest_first(set(self._folder.iterdir()) - in_use, _hand_of(reel)):
            if (kept := kept + _size(older)) > _MOST_BYTES:
                shutil.rmtree(older)

    def files(self, hand: int, opened: float) -> list[Path]:
        self._worker.submit(int).result()  # whatever was waiting has then been written
        return sorted(self._reel(hand, opened).glob("*.jpg"))

    def close(self) -> None:
        self._worker.shutdown()
        self._being_filmed.pop(self, None)


def reel_frames(files: list[Path]) -> Iterator[Frame]:
    for file in files:
        with suppress(OSError):  # newer hands may have pushed it out meanwhile
            if (picture := cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_COLOR)) is not None:
                yield Frame(picture, int(file.stem) / 1000)


def prune_reels(data: Path, before: float) -> None:
    """Deletes the reels of hands opened before a time."""
    for reel in (data / REELS).glob("[0-9]*-[0-9]*"):
        if reel.name.split("-")[0].zfill(15) < f"{round(before * 1000):015}":
            shutil.rmtree(reel, ignore_errors=True)
