"""The checks behind `feltwatch doctor`. They store nothing, and a part that will not load fails only its own check."""

import os
import platform
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from feltwatch_engine.cards import parse_cards
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_vision.capture.sources import SourceChoice

_TEST_CARDS = "As Kh 9d 7c 2s"
_SLOW_READ = 0.5  # seconds to read those cards, at which a showdown would be ruled seconds late
_WATCHED_FOR = 1.5  # seconds of each webcam's frames
_OPENS_WITHIN = 20.0  # seconds, which leaves time to answer a permission prompt
_AMPLE_DISK = 1_000_000_000  # bytes: a night's pictures and video
_SYNCED = ("onedrive", "dropbox", "mobile documents", "iclouddrive", "cloudstorage", "google drive", "my drive")
_PERMISSION = {
    "darwin": "Allow your terminal under System Settings, Privacy & Security, Camera.",
    "win32": "Let desktop apps use it under Settings, Privacy & security, Camera.",
}
_REINSTALL = "Install Feltwatch again: from a clone, delete .venv and run it once more."
_LIBRARIES = "Run: sudo apt install libgl1 libglib2.0-0 libxcb1"


@dataclass(frozen=True)
class Check:
    """One thing that was checked. A night can be run despite a `warn`, but a `fail` must be put right first."""

    subject: str
    result: Literal["ok", "warn", "fail"]
    found: str
    remedy: str | None = None


def _machine() -> Iterator[Check]:
    cores = os.cpu_count() or 1
    found = f"{platform.platform()}, Python {platform.python_version()}, {cores} cores"
    if cores < 2:
        yield Check("Machine", "warn", found, "Rulings may come late. Choose 720p under Settings, Camera controls.")
    else:
        yield Check("Machine", "ok", found)


def _sleep() -> Iterator[Check]:
    from wakepy import keep

    with keep.presenting(on_fail="pass") as awake:
        if awake.active:
            yield Check("Sleep", "ok", "It can be kept awake, with its lid open")
        else:
            yield Check("Sleep", "warn", "It would not promise to stay awake", "Switch its sleep off for the night.")


def _video() -> Iterator[Check]:
    import cv2

    from feltwatch_vision.capture.devices import TO_GET_FFMPEG, has_ffmpeg

    if has_ffmpeg():
        yield Check("Video", "ok", f"OpenCV {cv2.__version__} opens streams")
    else:
        yield Check("Video", "warn", "OpenCV has no FFmpeg, so it opens no network stream", f"{TO_GET_FFMPEG}.")


def _model() -> Iterator[Check]:
    from feltwatch_vision.detection.models import ModelChoice
    from feltwatch_vision.detection.photo import read_photo
    from feltwatch_vision.simulation.film import Film
    from feltwatch_vision.simulation.props import Pose, Prop

    film, dealt = Film((1280, 720), 96, (70, 110, 30), 0), parse_cards(_TEST_CARDS)
    for n, card in enumerate(dealt):
        film.props.append(prop := Prop(card))
        prop.put(0, Pose(420 + 110 * n, 360))
    read = partial(read_photo, ModelChoice().load(None), film.picture(1))
    right, started = len({card.card for card in read().cards if card.sure} & set(dealt)), time.perf_counter()
    read()
    seconds = time.perf_counter() - started
    found = f"It read {right} of {len(dealt)} simulated cards in {1000 * seconds:.0f} ms"
    if right < len(dealt):
        yield Check("Model", "fail", found, _REINSTALL)
    elif seconds > _SLOW_READ:
        yield Check("Model", "warn", found, "That is slow. Plug the laptop in, and close other programs.")
    else:
        yield Check("Model", "ok", found)


def _webcam(choice: "SourceChoice") -> Check:
    from feltwatch_vision.capture.devices import Controls, run_camera_event_loop
    from feltwatch_vision.capture.driver import Driver
    from feltwatch_vision.capture.frames import SAMPLE_EVERY
    from feltwatch_vision.capture.thumbnails import is_blind, thumbnail

    driver, deadline = Driver(partial(choice.open_device, Controls()), None), time.monotonic() + _OPENS_WITHIN
    run_camera_event_loop(lambda: not (driver.granted or driver.ended) and time.monotonic() < deadline)
    time.sleep(_WATCHED_FOR * bool(driver.granted))
    picture, rate = driver.next_picture(0), driver.rate or 0
    driver.close()
    run_camera_event_loop(lambda: driver.thread.is_alive() and time.monotonic() < deadline)
    allow = _PERMISSION.get(sys.platform, "Check that you are in the video group.")
    free = f"Close any program that has it, such as OBS or Feltwatch itself. {allow} Then run this again."
    if picture is None:
        return Check("Camera", "fail", f"{choice.label} gives no frames", free)
    found = f"{choice.label}: {driver.granted}, and {rate:.0f} a second measured"
    if is_blind(thumbnail(picture)):
        return Check("Camera", "warn", f"{found}, all black", f"Uncover it. {free}")
    if rate < 1 / SAMPLE_EVERY:
        return Check("Camera", "warn", found, "Add light, or choose a smaller size under Settings, Camera controls.")
    return Check("Camera", "ok", found)


def _cameras() -> Iterator[Check]:
    from feltwatch_vision.capture.devices import Controls
    from feltwatch_vision.capture.sources import list_cameras

    if not (listed := list_cameras(Controls())):
        yield Check("Camera", "warn", "No webcam was found", "Plug one in, or choose “A phone” under Tonight.")
    yield from map(_webcam, listed)


def _database(folder: Path) -> Check:
    from feltwatch_referee.storage import database
    from feltwatch_referee.storage.folder import FILE_NAME, acknowledged, command_for

    last_acknowledged = acknowledged(folder)  # first, since Feltwatch may be running
    if not (folder / FILE_NAME).exists() and not last_acknowledged:
        return Check("Database", "ok", "There is none yet")
    restore = command_for("restore", folder)
    try:
        with database.reading(folder) as connection:
            damage = database.find_damage(connection, last_acknowledged)
    except sqlite3.Error as error:
        damage = database.explain(error)
    except InputError as error:
        return Check("Database", "fail", str(error), f"Upgrade Feltwatch if it says so; else run {restore}.")
    if damage:
        return Check("Database", "fail", damage[0].upper() + damage[1:], f"Run {restore}.")
    return Check("Database", "ok", "It is sound")


def _data(folder: Path) -> Iterator[Check]:
    from feltwatch_referee.storage.folder import command_for

    folder, elsewhere = folder.resolve(), "Give a folder on this machine's own disk with --data."
    try:
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
        free = shutil.disk_usage(existing).free
    except (OSError, StopIteration) as error:
        cause = getattr(error, "strerror", "there is no such disk")
        yield Check("Data folder", "fail", f"{folder} cannot be written: {cause}", elsewhere)
        return
    found = f"{folder}, with {free / 1e9:.1f} GB free"
    if str(folder).startswith("\\\\") or any(part.lower().startswith(_SYNCED) for part in folder.parts):
        yield Check("Data folder", "warn", f"{found}, is shared or synced, which can damage a database", elsewhere)
    elif free < _AMPLE_DISK:
        prune = command_for("prune --older-than 30", folder)
        yield Check("Data folder", "warn", found, f"Free some space, or run {prune}.")
    else:
        yield Check("Data folder", "ok", found)
    yield _database(folder)


def _ports(port: int) -> Iterator[Check]:
    from feltwatch_dashboard.ports import listen, phone_port

    for number, user in ((port, "the dashboard"), (phone_port(port), "a phone camera")):
        try:
            listen(number).close()
        except InputError:
            remedy = "Stop the program that has it, which may be Feltwatch itself, or choose another with --port."
            yield Check("Port", "fail", f"{number}, for {user}, is in use or not allowed", remedy)
        else:
            yield Check("Port", "ok", f"{number}, for {user}, is free")


def _network() -> Iterator[Check]:
    from feltwatch_dashboard.addresses import lan_addresses

    if addresses := lan_addresses():
        yield Check("Network", "ok", f"Phones would use {addresses[0]}. The firewall cannot be checked from here")
    else:
        yield Check("Network", "warn", "This machine is on no network", "To use phones, join their Wi-Fi.")


def check_up(folder: Path, port: int) -> Iterator[Check]:
    checks: dict[str, Callable[[], Iterator[Check]]] = {
        "Machine": _machine,
        "Sleep": _sleep,
        "Video": _video,
        "Model": _model,
        "Camera": _cameras,
        "Data folder": partial(_data, folder),
        "Port": partial(_ports, port),
        "Network": _network,
    }
    for subject, check in checks.items():
        try:
            yield from check()
        except (ImportError, OSError, ValueError) as error:
            remedy = _LIBRARIES if isinstance(error, ImportError) and ".so" in str(error) else _REINSTALL
            yield Check(subject, "fail", f"It will not load: {' '.join(str(error).split())}", remedy)
