"""The host's choice of where frames come from: a webcam, a phone, a network stream or a video file."""

import hashlib
import re
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture import devices
from feltwatch_vision.capture.devices import Controls, Opened, Webcam
from feltwatch_vision.capture.video import VideoFile

SourceKind = Literal["camera", "phone", "stream", "file"]
_FINGERPRINT = 4_000_000  # bytes from the start, which stay the same while a recording grows
_STREAM_SCHEMES = ("rtsp", "rtsps", "rtmp", "http", "https", "udp", "tcp")


@dataclass(frozen=True)
class SourceChoice:
    """A source as it is stored in the settings.

    A webcam's `name` and `path` find it again when its number changes. A phone's `address` says what it is paired for.
    """

    kind: SourceKind
    address: str
    name: str = ""
    path: str = ""

    @property
    def label(self) -> str:
        if self.kind in ("camera", "phone"):
            return self.name or f"Camera {self.address}"
        return Path(self.address).name if self.kind == "file" else re.sub(r"//.*@|\?.*", _redacted, self.address)

    def fingerprint(self) -> str | None:
        """A hash that identifies a recording even if it is renamed. None for anything but a readable file."""
        if self.kind == "file":
            with suppress(OSError), Path(self.address).open("rb") as file:
                return hashlib.sha256(file.read(_FINGERPRINT)).hexdigest()
        return None

    def open_device(self, controls: Controls) -> Opened:
        if self.kind == "stream":
            return devices.open_stream(self.address)
        return devices.open_webcam(Webcam(int(self.address), self.name, self.path), controls)


TABLE_PHONE = SourceChoice("phone", "table", "Phone camera")


def _redacted(secret: re.Match[str]) -> str:
    return "//" if secret[0].startswith("//") else ""


def list_cameras(controls: Controls) -> list[SourceChoice]:
    webcams = devices.list_webcams(controls)
    return [SourceChoice("camera", str(webcam.number), webcam.name, webcam.path) for webcam in webcams]


def choose_source(text: str, controls: Controls | None = None) -> SourceChoice:
    """The source that a camera's number, a stream's URL, a file's path or the word "phone" names."""
    text = text.strip().strip('"')  # Windows' "Copy as path" adds quotes
    if re.fullmatch(r"[0-9]{1,3}", text):
        listed = list_cameras(controls or Controls())
        return next((camera for camera in listed if camera.address == text), SourceChoice("camera", text))
    if scheme := re.match(r"([a-zA-Z][a-zA-Z0-9+]+)://", text):
        if scheme[1].lower() not in _STREAM_SCHEMES:
            raise InputError(f"cannot open {scheme[0]} streams: use one of {', '.join(_STREAM_SCHEMES)}")
        return SourceChoice("stream", text)
    try:
        path = Path(text).expanduser()
        is_file = path.is_file()
    except (OSError, RuntimeError):
        is_file = False  # not even a possible path
    if is_file:
        with closing(VideoFile(path)) as video:
            if len(list(islice(video.frames(), 2))) < 2:
                raise InputError(f"{path}: one picture, not a video")
        return SourceChoice("file", str(path.resolve()))
    if text.lower() == "phone":
        return TABLE_PHONE
    raise InputError(f"{text!r} is not a camera number, a stream URL or a file that exists")
