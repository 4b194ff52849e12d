"""Runs the chosen source through the tracker and the referee on its own thread, so that no page waits for it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass

import cv2

from engine.errors import InputError
from referee.referee import Referee
from referee.streaming.picture import PictureFeed, public_labels
from vision.arrays import Picture
from vision.coach import is_mirrored
from vision.layout import Layout
from vision.models import ModelChoice
from vision.reader import IndexReader
from vision.sources import LiveSource, Source, SourceChoice
from vision.tracker import TableView, Tracker

_RETRY_AFTER = 3.0  # seconds
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Glimpse:
    picture: Picture
    view: TableView


class Camera:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._lock = threading.RLock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self.choice: SourceChoice | None = None
        self.glimpse: Glimpse | None = None
        self.feed = PictureFeed()
        self.model = ModelChoice(**referee.setting("model") or {})
        self.flipped = bool(referee.setting("flipped"))
        self._reading = threading.Lock()  # a reader serves one thread at a time
        self._reader: IndexReader | None = None

    def set_model(self, model: ModelChoice) -> None:
        reader = model.load(self._referee.folder)
        self._referee.set_setting("model", asdict(model))
        with self._reading:
            self.model, self._reader = model, reader

    def flip(self, flipped: bool) -> None:
        self._referee.set_setting("flipped", flipped)
        self.flipped = flipped

    def _loaded_reader(self) -> IndexReader:
        with self._reading:
            self._reader = self._reader or self.model.load(self._referee.folder)
            return self._reader

    def looks_mirrored(self) -> bool:
        if (glimpse := self.glimpse) is None:
            return False
        reader = self._loaded_reader()
        with self._reading:
            return is_mirrored(reader, glimpse.picture)

    def use(self, choice: SourceChoice | None) -> None:
        """Starts a source from its beginning, and remembers it for next time."""
        with self._lock:
            self._stop.set()
            self._referee.remember_source(choice)
            self.resume()

    def resume(self) -> None:
        """Starts the remembered source. A file goes on from where it was, so no hand is booked twice."""
        with self._lock:
            self._stop.set()
            choice, start = self._referee.remembered_source()
            self.choice, self.glimpse = choice, None
            if choice:
                self.run(lambda: choice.open(start), choice.label, retry=choice.kind != "file")
            else:
                self._referee.report_camera("none", "No camera")

    def set_layout(self, layout: Layout) -> None:
        with self._lock:
            self._referee.set_layout(layout)
            if self.choice and self.choice.kind == "file":  # it played on while the zones were drawn
                self.resume()

    def run(self, open_source: Callable[[], Source], label: str, retry: bool = False) -> None:
        with self._lock:
            self._stop.set()
            self._stop = threading.Event()
            self._referee.report_camera("opening", f"Opening {label}…")
            arguments = (open_source, label, retry, self._stop, self._thread)
            self._thread = threading.Thread(target=self._keep_watching, args=arguments, name="tracker", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self.feed.close()
        with self._lock:
            self._stop.set()
        if self._thread:
            self._thread.join(timeout=5)

    def _report(self, stop: threading.Event, state: str, text: str) -> None:
        with self._lock:
            if not stop.is_set():
                self._referee.report_camera(state, text)

    def _keep_watching(
        self,
        open_source: Callable[[], Source],
        label: str,
        retry: bool,
        stop: threading.Event,
        before: threading.Thread | None,
    ) -> None:
        if before:
            before.join(timeout=5)  # it may hold the very device that is wanted
        while not stop.is_set():
            try:
                with closing(open_source()) as source:
                    self._watch(source, label, stop)
                self._report(stop, "ended", f"{label} has ended")
                return
            except InputError as error:
                self._report(stop, "lost", str(error))
            except Exception as error:  # the night goes on by tapping, whatever broke
                _log.exception("reading %s failed", label)
                self._report(stop, "lost", f"Reading {label} failed: {error}")
            if not stop.is_set():
                self.glimpse = None
            if not retry or stop.wait(_RETRY_AFTER):
                return

    def _watch(self, source: Source, label: str, stop: threading.Event) -> None:
        referee = self._referee
        tracker: Tracker | None = None
        set_up, clock_start = None, None
        if isinstance(source, LiveSource):
            source.tap = self.feed
        for frame in source.frames():
            if not source.live:
                clock_start = clock_start or time.monotonic() - frame.time
                stop.wait(max(0.0, clock_start + frame.time - time.monotonic()))
            reader, layout, flipped = self._loaded_reader(), referee.layout, self.flipped
            if tracker is None or set_up != (reader, layout, flipped):
                tracker, set_up = Tracker(reader, layout), (reader, layout, flipped)
                referee.restart_watching()
            self.feed.flipped = flipped
            if not source.live and self.feed.wants_frame():
                self.feed.take(frame.picture)
            picture = cv2.flip(frame.picture, 1) if flipped else frame.picture
            with self._reading:
                view = tracker.update(picture, frame.time)
            with self._lock:
                if stop.is_set():
                    return
                self.glimpse = Glimpse(picture, view)
                if referee.layout == layout:
                    referee.observe(view, picture)
                self.feed.labels = public_labels(view.cards, referee.snapshot(for_dealer=False)["hand"])
            if view.blind:
                self._report(stop, "dark", f"{label} is dark: check the lights and the lens cover")
            else:
                self._report(stop, "live" if source.live else "playing", f"{label}: {source.granted}")
