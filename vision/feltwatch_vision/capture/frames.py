"""A frame, and the interface that every source of frames has."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import cv2

from feltwatch_vision.types import Picture

SAMPLE_EVERY = 0.125  # seconds between the frames that are analysed; the others need not be decoded
LONGEST_STEP = 0.5  # seconds that a live source's clock moves between two frames, however long the gap was


@dataclass(frozen=True)
class Frame:
    """One picture, and when it was taken."""

    picture: Picture
    time: float  # seconds on the source's own clock
    turn: int = 0  # degrees by which a phone says that its screen is turned


class Source(Protocol):
    """A webcam, a phone, a stream, a video file or the demo. `granted` describes its actual size and frame rate."""

    live: bool  # False for a recording, which the reader must pace and which has an end

    @property
    def granted(self) -> str: ...

    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...


def describe_format(capture: cv2.VideoCapture, picture: Picture | None = None) -> str:
    """The size, codec and rate in words. A frame's real size is preferred to what the driver claims."""
    claimed = (round(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH))
    height, width = claimed if picture is None else picture.shape[:2]
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
    return format_in_words(width, height, code.decode() if code.isalnum() else "", capture.get(cv2.CAP_PROP_FPS))


def format_in_words(width: int, height: int, codec: str, rate: float) -> str:
    return ", ".join(filter(None, [f"{width} × {height}", codec, f"{rate:.0f} fps" if rate > 0 else ""]))
