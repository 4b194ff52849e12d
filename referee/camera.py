"""Runs the chosen source through the tracker and the referee on its own thread, so that no page waits for it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from engine.errors import InputError
from referee.referee import Referee
from vision.arrays import Picture
from vision.layout import Layout
from vision.reader import Reader
from vision.sources import Source, SourceChoice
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
        reader = Reader()
        while not stop.is_set():
            try:
                with closing(open_source()) as source:
                    self._watch(source, reader, label, stop)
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

    def _watch(self, source: Source, reader: Reader, label: str, stop: threading.Event) -> None:
        referee = self._referee
        tracker: Tracker | None = None
        layout, clock_start = None, None
        for frame in source.frames():
            if not source.live:
                clock_start = clock_start or time.monotonic() - frame.time
                stop.wait(max(0.0, clock_start + frame.time - time.monotonic()))
            if tracker is None or referee.layout != layout:
                layout = referee.layout
                tracker = Tracker(reader, layout)
                referee.restart_watching()
            view = tracker.update(frame.picture, frame.time)
            with self._lock:
                if stop.is_set():
                    return
                self.glimpse = Glimpse(frame.picture, view)
                if referee.layout == layout:
                    referee.observe(view, frame.picture)
            if view.blind:
                self._report(stop, "dark", f"{label} is dark: check the lights and the lens cover")
            else:
                self._report(stop, "live" if source.live else "playing", f"{label}: {source.granted}")
