"""Where frames come from: a webcam, a network stream or a video file. All give frames with their time."""

import re
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

import cv2

from engine.errors import InputError
from vision.arrays import Picture
from vision.tracker import SAMPLE_EVERY

_STREAM_SCHEMES = ("rtsp", "rtsps", "rtmp", "http", "https", "udp", "tcp", "srt")
_LARGEST = (3840, 2160)  # drivers grant the nearest size they have
_STREAM_PATIENCE_MS = 5000
_FRAME_PATIENCE = 3.0  # seconds
_SMALLEST_SIDE = 64
_READ_AHEAD = 6  # frames


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time: float  # seconds on the source's own clock


class Source(Protocol):
    """Opening happens in the constructor, and may be slow."""

    granted: str
    live: bool  # False for a recording, which the reader must pace and which has an end

    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...


class Tap(Protocol):
    """A second user of a live source's frames, at a rate of its own. Neither call may block."""

    def wants_frame(self) -> bool: ...

    def take(self, picture: Picture) -> None: ...


@dataclass(frozen=True)
class SourceChoice:
    """A camera is remembered by name and path, since its number changes when others are plugged in."""

    kind: Literal["camera", "stream", "file"]
    address: str
    name: str = ""
    path: str = ""

    @property
    def label(self) -> str:
        if self.kind == "camera":
            return self.name or f"Camera {self.address}"
        return Path(self.address).name if self.kind == "file" else re.sub(r"//.*@|\?.*", _redacted, self.address)

    def open(self, start: float = 0.0) -> Source:
        if self.kind == "file":
            return VideoFile(Path(self.address), start)
        return LiveSource(self._open_stream() if self.kind == "stream" else self._open_camera(), self.label)

    def _open_stream(self) -> cv2.VideoCapture:
        patience = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            _STREAM_PATIENCE_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            _STREAM_PATIENCE_MS,
        ]
        return cv2.VideoCapture(self.address, cv2.CAP_FFMPEG, patience)

    def _open_camera(self) -> cv2.VideoCapture:
        address = self.address
        if self.name:
            namesakes = [camera for camera in list_cameras() if camera.name == self.name]
            if not namesakes:
                raise InputError(f"{self.name} is not plugged in")
            address = max(namesakes, key=lambda camera: camera.path == self.path).address
        capture = cv2.VideoCapture(int(address), _camera_backend())
        # MJPG goes on both sides of the size: Linux wants it first, and DirectShow forgets it when the size changes.
        mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        for setting in (mjpg, (cv2.CAP_PROP_FRAME_WIDTH, _LARGEST[0]), (cv2.CAP_PROP_FRAME_HEIGHT, _LARGEST[1]), mjpg):
            capture.set(*setting)
        return capture


def _redacted(secret: re.Match[str]) -> str:
    return "//" if secret[0].startswith("//") else ""


def _camera_backend() -> int:
    return {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)


def list_cameras() -> list[SourceChoice]:
    from cv2_enumerate_cameras import enumerate_cameras

    try:
        found = enumerate_cameras(_camera_backend())
    except (OSError, NotImplementedError):
        return []
    return [SourceChoice("camera", str(camera.index), camera.name, camera.path or "") for camera in found]


def choose_source(text: str) -> SourceChoice:
    """From a camera's number, a stream's URL or a file's path."""
    text = text.strip().strip('"')  # Windows' "Copy as path" adds quotes
    if re.fullmatch(r"[0-9]{1,3}", text):
        return next((camera for camera in list_cameras() if camera.address == text), SourceChoice("camera", text))
    if scheme := re.match(r"([a-zA-Z][a-zA-Z0-9+]+)://", text):
        if scheme[1].lower() not in _STREAM_SCHEMES:
            raise InputError(f"cannot open {scheme[0]} streams: use one of {', '.join(_STREAM_SCHEMES)}")
        return SourceChoice("stream", text)
    try:
        path = Path(text).expanduser()
        if path.is_file():
            return SourceChoice("file", str(path.resolve()))
    except (OSError, RuntimeError):
        pass  # not even a possible path
    raise InputError(f"{text!r} is not a camera number, a stream URL or a file that exists")


def _granted(capture: cv2.VideoCapture) -> str:
    width, height = (round(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
    rate = capture.get(cv2.CAP_PROP_FPS)
    parts = [f"{width} × {height}", code.decode() if code.isalnum() else "", f"{rate:.0f} fps" if rate > 0 else ""]
    return ", ".join(filter(None, parts))


class VideoFile:
    live = False

    def __init__(self, path: Path, start: float = 0.0) -> None:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        self._path, self._start = path, start
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        if not self._capture.isOpened() or self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) < _SMALLEST_SIDE:
            raise InputError(f"{path}: empty, damaged or not a video")
        self.granted = _granted(self._capture)
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 30.0
        self.seconds = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT) / self._rate)

    def frames(self) -> Iterator[Frame]:
        if self._start:
            self._capture.set(cv2.CAP_PROP_POS_MSEC, self._start * 1000)
        now, due = -1.0, 0.0
        while self._capture.grab():
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            now = stamp if stamp > now else now + 1 / self._rate  # some containers stamp nothing
            if now >= due:
                due = now + SAMPLE_EVERY - 1e-4
                decoded, picture = self._capture.retrieve()
                if decoded:
                    yield Frame(picture, now)
        if now < 0 and not self._start:
            raise InputError(f"{self._path}: holds no frame that can be decoded")
        if now >= 0 and now < 0.9 * self.seconds - 2:
            raise InputError(f"{self._path}: cut short or damaged, it stops at {now:.0f} s of {self.seconds:.0f} s")

    def close(self) -> None:
        self._capture.release()


def read_ahead(frames: Iterator[Frame]) -> Generator[Frame, None, None]:
    """Decodes the next few frames on another thread while the caller works. Close it before the source."""
    with ThreadPoolExecutor(1) as decoder:
        coming = deque(decoder.submit(next, frames, None) for _ in range(_READ_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(next, frames, None))
            yield frame


class LiveSource:
    """A thread drains the device and keeps only the newest frame, so slow reading never builds up lag."""

    live = True

    def __init__(self, capture: cv2.VideoCapture, label: str) -> None:
        if not capture.isOpened():
            raise InputError(f"{label} did not open: it may be unplugged, in use by another program, or not permitted")
        self.granted = _granted(capture)
        self._capture, self._label = capture, label
        self._newest: Frame | None = None
        self.tap: Tap | None = None
        self._stopped = False
        self._arrival = threading.Condition()
        threading.Thread(target=self._drain, name="camera", daemon=True).start()

    def _drain(self) -> None:
        started, due = time.monotonic(), 0.0
        while not self._stopped and self._capture.grab():
            now, tap = time.monotonic() - started, self.tap if self.tap and self.tap.wants_frame() else None
            if now < due and not tap:
                continue
            decoded, picture = self._capture.retrieve()
            if decoded and tap:
                tap.take(picture)
            if decoded and now >= due:
                due = now + SAMPLE_EVERY
                with self._arrival:
                    self._newest = Frame(picture, now)
                    self._arrival.notify()
        self._capture.release()
        self.close()

    def frames(self) -> Iterator[Frame]:
        while True:
            with self._arrival:
                self._arrival.wait_for(lambda: self._newest or self._stopped, _FRAME_PATIENCE)
                frame, self._newest = self._newest, None
            if frame is None:
                raise InputError(f"{self._label} sends no frames: check its cable, and that no other program holds it")
            yield frame

    def close(self) -> None:
        with self._arrival:
            self._stopped = True
            self._arrival.notify()
