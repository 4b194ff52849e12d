"""Runs the chosen source through the tracker and the referee on its own thread, so that no page waits for it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2

from feltwatch_engine.errors import InputError
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.broadcast.picture import PictureFeed, public_labels
from feltwatch_referee.cameras.faults import camera_fault
from feltwatch_referee.cameras.phone_size import PhoneSize
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_referee.cameras.recording.intake import Intake
from feltwatch_referee.table.set_up import mark_seats_uncertain
from feltwatch_referee.table.status import CameraState, CameraStatus
from feltwatch_referee.views.snapshots import Snapshots
from feltwatch_vision.capture.devices import Controls
from feltwatch_vision.capture.driver import Driver
from feltwatch_vision.capture.frames import Source
from feltwatch_vision.capture.live import LiveSource, SourceFault, Timeouts
from feltwatch_vision.capture.phone import PhoneSource, Uplink
from feltwatch_vision.capture.sources import TABLE_PHONE, SourceChoice, SourceKind
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.drawing.flat_view import framing
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.quality import is_mirrored
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Picture

Opener = Callable[[threading.Event], Source]  # it is given the event that stops the run
_RETRY_AFTER = 3.0  # seconds before a live source that failed is opened again
_COVERED_FOR = 2.0  # seconds of another colour in mid-hand before the host is told; less is a passing shoulder
_LAST_FRAME = 5.0  # seconds that a slow machine may need to finish its current frame
_SMALL_WIDTH = 480  # pixels across the picture on the dealer's screen
_STILL_PICTURE = 2.0  # seconds for which that picture is reused while nothing moves
_ASK_EVERY = 0.25  # seconds between looks at whether set-up is over, for a file that has ended
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LatestFrame:
    """The newest picture, and the scan of it."""

    picture: Picture
    scan: Scan


class Camera:
    """The chosen source, model and controls, and the thread that reads it."""

    def __init__(self, intake: Intake, snapshots: Snapshots, timeouts: Timeouts | None = None) -> None:
        self._intake, self._table, self._snapshots = intake, intake.table, snapshots
        self._folder, self._settings = snapshots.venue.folder, intake.table.settings
        self._timeouts = timeouts or Timeouts()
        self._source: Source | None = None
        self.controls = self._settings.controls.get()
        self._lock = threading.RLock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self.choice: SourceChoice | None = None
        self._last_choice: SourceChoice | None = None  # remembered while no source is chosen
        self.latest: LatestFrame | None = None
        self.feed = PictureFeed(self._folder, tables=lambda: len(snapshots.venue.tables))
        # The name that a phone is paired under, if it is this table's camera.
        self.post = TABLE_PHONE.address + f":{self._table.number}" * (self._table.number != FIRST_TABLE)
        self.uplink, self.phone_size = Uplink(), PhoneSize()
        self.model = self._settings.model.get()
        self.flipped = self._settings.flipped.get()
        self._reading = threading.Lock()  # a reader serves one thread at a time
        self._reader: IndexReader | None = None
        self._small: tuple[tuple[float, float], bytes] | None = None

    def set_model(self, model: ModelChoice) -> None:
        reader = model.load(self._folder)
        self._settings.model.set(model)
        with self._reading:
            self.model, self._reader = model, reader

    def flip(self, flipped: bool) -> None:
        self._settings.flipped.set(flipped)
        if flipped != self.flipped:
            mark_seats_uncertain(self._table)
        self.flipped = flipped

    def _loaded_reader(self) -> IndexReader:
        with self._reading:
            self._reader = self._reader or self.model.load(self._folder)
            return self._reader

    def looks_mirrored(self) -> bool:
        if (latest := self.latest) is None:
            return False
        reader = self._loaded_reader()
        with self._reading:
            return is_mirrored(reader, latest.picture)

    def small_jpeg(self, latest: LatestFrame) -> bytes:
        """The picture for the dealer's screen. While nothing moves, it is made again only now and then."""
        shows = (float(latest.scan.changed_at.max()), latest.scan.time // _STILL_PICTURE)
        if (small := self._small) is None or small[0] != shows:
            small = self._small = (shows, frame_jpeg(latest.picture, _SMALL_WIDTH))
        return small[1]

    def set_controls(self, controls: Controls) -> None:
        with self._lock:
            self._settings.controls.set(controls)
            self.controls = controls
            if self.choice and self.choice.kind == "camera":
                self.resume()

    @property
    def driver(self) -> Driver | None:
        """The open camera or stream."""
        return self._source.driver if isinstance(self._source, LiveSource) else None

    def use(self, choice: SourceChoice | None, in_set_up: bool = False) -> None:
        """Starts a source, and remembers it for next time."""
        with self._lock:
            if choice is None:  # switching the picture off does not wait for the disk
                self._start(None, 0)
            if in_set_up and choice and self._last_choice not in (None, choice):
                mark_seats_uncertain(self._table)
            self._settings.remember_source(choice, in_set_up, mid_hand=self._table.live is not None)
            self.resume()

    def resume(self) -> None:
        """Starts the remembered source. A file goes on from where it was, so no hand is booked twice."""
        with self._lock:
            self._start(*self._settings.remembered_source())

    def _start(self, choice: SourceChoice | None, start: float) -> None:
        self._stop.set()
        self.choice, self.latest, self._source = choice, None, None
        self._last_choice = choice or self._last_choice
        if choice is None:
            self._intake.report_camera(CameraStatus("none", "No camera"))
        elif choice.kind == "file":
            self.run(lambda _: VideoFile(Path(choice.address), start), choice.label)
        else:
            self.run(lambda stop: self._open_live(choice, stop), choice.label, choice.kind)

    def _open_live(self, choice: SourceChoice, stop: threading.Event) -> Source:
        def on_fault(state: SourceFault, cause: str | None) -> None:
            self._report(stop, state, camera_fault(state, choice.kind, choice.label, cause))

        if choice.kind == "phone":
            self.phone_size = PhoneSize()
            return PhoneSource(self.uplink, stop, on_fault, self.feed, self._timeouts)
        return LiveSource(lambda: choice.open_device(self.controls), stop, on_fault, self.feed, self._timeouts)

    def finish_set_up(self) -> None:
        """Ends set-up, so that what the camera sees is recorded from now on."""
        with self._lock:
            self._intake.set_up_is_saved()
            if self.choice and self.choice.kind == "file":  # it played on during set-up
                self.resume()

    def run(self, open_source: Opener, label: str, kind: SourceKind = "file") -> None:
        with self._lock:
            self._stop.set()
            self._stop = threading.Event()
            self._intake.report_camera(CameraStatus("opening", f"Opening {label}…"))
            arguments = (open_source, label, kind, self._stop, self._thread)
            self._thread = threading.Thread(target=self._keep_watching, args=arguments, name="tracker", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self.feed.close()
        with self._lock:
            self._stop.set()
        if self._thread:
            self._thread.join(timeout=self._timeouts.closing + _LAST_FRAME)

    def _report(self, stop: threading.Event, state: CameraState, text: str) -> None:
        with self._lock:
            if not stop.is_set():
                self._intake.report_camera(CameraStatus(state, text))
                self.latest = None if state in ("lost", "no-frames") else self.latest

    def _keep_watching(
        self, open_source: Opener, label: str, kind: SourceKind, stop: threading.Event, before: threading.Thread | None
    ) -> None:
        if before:
            before.join(timeout=self._timeouts.closing + _LAST_FRAME)  # it may hold the very device that is wanted
        while not stop.is_set():
            try:
                with closing(open_source(stop)) as source:
                    self._source = source
                    self._watch(source, label, kind, stop)
                self._report(stop, "ended", f"{label} has ended")
                return
            except InputError as error:
                self._report(stop, "lost", str(error))
            except Exception as error:  # the night goes on by tapping, whatever broke
                _log.exception("reading %s failed", label)
                self._report(stop, "lost", f"Reading {label} failed: {error}")
            if kind == "file" or stop.wait(_RETRY_AFTER):
                return

    def _watch(self, source: Source, label: str, kind: SourceKind, stop: threading.Event) -> None:
        pipeline, clock_start, last_clear_at, file_was_ignored = Pipeline(self._intake), None, 0.0, False
        self._loaded_reader()
        for frame in source.frames():
            if not source.live:
                clock_start = clock_start or time.monotonic() - frame.time
                stop.wait(max(0.0, clock_start + frame.time - time.monotonic()))
            reader, flipped = self._loaded_reader(), self.flipped
            self.feed.flipped = flipped
            if not source.live and self.feed.wants_frame():
                self.feed.take(frame.picture)
            picture = cv2.flip(frame.picture, 1) if flipped else frame.picture
            with self._reading:
                scan = pipeline.read(reader, picture, frame.time, flipped, frame.turn)
            with self._lock:
                if stop.is_set():
                    return
                if file_was_ignored and not self._intake.waits_for_set_up:
                    break
                file_was_ignored = self._intake.waits_for_set_up and bool(self.choice and self.choice.kind == "file")
                self.latest = LatestFrame(picture, scan)
                pipeline.pass_on(scan, picture)
                self.feed.labels = public_labels(scan.cards, self._snapshots.public().hand)
                self.feed.framing = framing(scan, zones := self._table.seating.zones(scan.size))
                if kind == "phone":
                    self.phone_size.see(self.uplink, scan, zones.values())
            # Between hands, or for a moment, another colour is more likely a lamp or a shoulder than a fault.
            last_clear_at = last_clear_at if scan.blind and self._table.live else frame.time
            if scan.fault and (scan.fault == "black" or frame.time - last_clear_at > _COVERED_FOR):
                self._report(stop, scan.fault, camera_fault(scan.fault, kind, label))
            else:
                self._report(stop, "live" if source.live else "playing", f"{label}: {source.granted}")
        if file_was_ignored:
            self._resume_after_set_up(stop)

    def _resume_after_set_up(self, stop: threading.Event) -> None:
        """Takes a file back to its last event. It played on during set-up, and none of that was recorded."""
        while self._intake.waits_for_set_up and not stop.wait(_ASK_EVERY):
            continue
        with self._lock:
            if not stop.is_set():
                self.resume()
