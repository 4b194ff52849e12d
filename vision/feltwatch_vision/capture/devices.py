"""Lists webcams, opens webcams and network streams, and reports the settings that a driver refused."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import cv2

from feltwatch_engine.errors import InputError

SIZES = {"largest": (3840, 2160), "1080p": (1920, 1080), "720p": (1280, 720)}  # drivers grant the nearest they have
_BACKENDS = {
    "win32": {"DirectShow": cv2.CAP_DSHOW, "Media Foundation": cv2.CAP_MSMF},
    "darwin": {"AVFoundation": cv2.CAP_AVFOUNDATION},
    "linux": {"V4L2": cv2.CAP_V4L2, "GStreamer": cv2.CAP_GSTREAMER},
}
STREAM_TIMEOUT = 5  # seconds that FFmpeg waits to open a stream, or for its next frame
_EVENT_LOOP_STEP = 0.1  # seconds
TO_GET_FFMPEG = "Install Feltwatch again: on an Intel Mac, under macOS 15; on Windows on ARM, with an x64 Python"
NO_FFMPEG = f"this machine's OpenCV was built without FFmpeg, so it opens no network stream. {TO_GET_FFMPEG}"
ControlLevel = int | Literal["auto"] | None  # None leaves the camera as it was


@dataclass(frozen=True)
class Controls:
    """The host's settings for a webcam."""

    backend: str | None = None
    size: Literal["largest", "1080p", "720p"] = "largest"
    focus: ControlLevel = None
    exposure: ControlLevel = None


@dataclass(frozen=True)
class Webcam:
    number: int
    name: str
    path: str


@dataclass(frozen=True)
class Opened:
    """An open device, with a sentence for each setting that its driver ignored.

    `waits_to_retrieve` is for DirectShow, whose `grab` always succeeds at once: only `retrieve` waits for a frame.
    """

    capture: cv2.VideoCapture
    ignored: list[str] = field(default_factory=list)
    waits_to_retrieve: bool = False


def backends() -> dict[str, int]:
    """This system's camera backends by name, the usual one first."""
    known = _BACKENDS.get(sys.platform, _BACKENDS["linux"])
    return {name: api for name, api in known.items() if cv2.videoio_registry.hasBackend(api)} or known


def _api(controls: Controls) -> int:
    return backends().get(controls.backend or "", next(iter(backends().values())))


def _is_macos() -> bool:
    return cv2.CAP_AVFOUNDATION in backends().values()


def has_levels() -> bool:
    """Whether a webcam's focus and exposure can be set. OpenCV's backend for macOS has neither."""
    return not _is_macos()


def has_ffmpeg() -> bool:
    return bool(cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG))


def run_camera_event_loop(going_on: Callable[[], bool]) -> None:
    """Runs the main thread's event loop for as long as `going_on` returns True.

    macOS shows its permission prompt, and notices that a camera was plugged in, only while that loop runs.
    """
    on_a_mac = _is_macos()
    while going_on():
        if on_a_mac:
            from Foundation import NSDate, NSRunLoop

            NSRunLoop.mainRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(_EVENT_LOOP_STEP))
        time.sleep(_EVENT_LOOP_STEP)  # a loop with nothing to wait for returns at once


def list_webcams(controls: Controls) -> list[Webcam]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras  # its wheel for Windows on ARM lacks the compiled part

        return [Webcam(camera.index, camera.name, camera.path or "") for camera in enumerate_cameras(_api(controls))]
    except (ImportError, OSError, NotImplementedError):
        return []


def _apply(capture: cv2.VideoCapture, controls: Controls) -> list[str]:
    exposure_modes = (1, 3) if _api(controls) == cv2.CAP_V4L2 else (0, 1)  # manual, automatic
    ignored = []
    for name, wanted, switch, (manual, automatic), level in (
        ("focus", controls.focus, cv2.CAP_PROP_AUTOFOCUS, (0, 1), cv2.CAP_PROP_FOCUS),
        ("exposure", controls.exposure, cv2.CAP_PROP_AUTO_EXPOSURE, exposure_modes, cv2.CAP_PROP_EXPOSURE),
    ):
        if wanted == "auto" and not capture.set(switch, automatic):
            ignored.append(f"The driver refused automatic {name}.")
        elif isinstance(wanted, int):
            capture.set(switch, manual)
            if not capture.set(level, wanted):
                ignored.append(f"The driver refused to set the {name}.")
            elif (granted := capture.get(level)) != wanted:
                ignored.append(f"The driver gave {name} {granted:g}, not {wanted}.")
    return ignored


def open_webcam(wanted: Webcam, controls: Controls) -> Opened:
    """Opens a webcam at the size asked for.

    A camera with a name is found by that and its path, since its number changes when others are plugged in.
    """
    same_name = [camera for camera in list_webcams(controls) if camera.name == wanted.name] if wanted.name else [wanted]
    if not same_name:
        raise InputError("it is not plugged in")
    capture = cv2.VideoCapture(max(same_name, key=lambda camera: camera.path == wanted.path).number, _api(controls))
    # MJPG goes on both sides of the size: Linux wants it first, and DirectShow forgets it when the size changes.
    mjpg, (width, height) = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")), SIZES[controls.size]
    for setting in (mjpg, (cv2.CAP_PROP_FRAME_WIDTH, width), (cv2.CAP_PROP_FRAME_HEIGHT, height), mjpg):
        capture.set(*setting)
    ignored = _apply(capture, controls) if capture.isOpened() and has_levels() else []
    return Opened(capture, ignored, waits_to_retrieve=_api(controls) == cv2.CAP_DSHOW)


def open_stream(address: str) -> Opened:
    if not has_ffmpeg():
        raise InputError(NO_FFMPEG)
    milliseconds = 1000 * STREAM_TIMEOUT
    time_outs = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, milliseconds, cv2.CAP_PROP_READ_TIMEOUT_MSEC, milliseconds]
    return Opened(cv2.VideoCapture(address, cv2.CAP_FFMPEG, time_outs))
