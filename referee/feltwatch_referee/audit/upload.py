"""Audits a video that a page sends, in a process of its own, so that it does not slow a live table."""

import json
import secrets
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import StoredGame
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.audit.video import FilmedHand
from feltwatch_referee.venue.low_priority import start_aside
from feltwatch_vision.detection.models import ModelChoice

LARGEST_VIDEO = 50_000_000_000  # bytes: a whole night from a phone
VIDEO, REPORT = "video", "report.html"  # in an upload's folder
_PREFIX = "feltwatch-upload-"
_LEFT_FREE = 1_000_000_000  # bytes of the disk, for the night's own results


@dataclass(frozen=True)
class VideoView:
    """How far the audit of a video has got, in seconds of it, and what it has found.

    `notes` say what could not be followed. With an `error`, the hands are those that came before it.
    """

    id: str
    stage: Literal["sending", "reading", "done"] = "sending"
    reached: float = 0
    seconds: float = 0
    hands: list[FilmedHand] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    has_report: bool = False


@dataclass(frozen=True)
class VideoJob:
    """A video's name and size, how to audit it, and the data folder with any taught deck."""

    name: str
    size: int
    game: StoredGame
    rules: HouseRules
    model: ModelChoice
    data: Path | None


JOB, VIEW = TypeAdapter(VideoJob), TypeAdapter(VideoView)


class VideoUpload:
    """One video. It comes in pieces, is audited once it is whole, and is then deleted."""

    def __init__(self, job: VideoJob) -> None:
        if not 0 < job.size <= LARGEST_VIDEO:
            cause = f"over the limit of {LARGEST_VIDEO // 10**9} GB" if job.size > 0 else "the file is empty"
            raise InputError(f"{job.name}: {cause}")
        if job.size + _LEFT_FREE > shutil.disk_usage(job.data or tempfile.gettempdir()).free:
            raise InputError(f"{job.name}: the host's disk has no room for a copy of it")
        self._scratch = tempfile.TemporaryDirectory(prefix=_PREFIX, dir=job.data, ignore_cleanup_errors=True)
        self._job, self._folder, self._received = job, Path(self._scratch.name), 0
        self._stop: list[Callable[[], object]] = []
        self.view = VideoView(secrets.token_hex(8))

    def add(self, start: int, piece: bytes) -> None:
        if self.view.stage != "sending" or start != self._received or start + len(piece) > self._job.size:
            raise InputError(f"{self._job.name}: it came out of order, so choose it again")
        try:
            with (self._folder / VIDEO).open("ab") as file:
                self._received += file.write(piece)
        except OSError as error:
            raise InputError(f"{self._job.name}: it could not be copied ({error.strerror})") from None
        if self._received == self._job.size:
            self.view = replace(self.view, stage="reading")
            job = json.dumps(JOB.dump_python(self._job, mode="json"))
            worker = start_aside("feltwatch_referee.audit.upload_worker", str(self._folder), job)
            listener = threading.Thread(target=self._listen, args=(worker,), name="audit", daemon=True)
            listener.start()
            self._stop = [worker.kill, listener.join]

    def _listen(self, worker: "subprocess.Popen[bytes]") -> None:
        with worker:
            for line in worker.stdout or ():
                with suppress(ValidationError):  # a user's own model may print as it loads
                    news = VIEW.validate_json(line)
                    self.view = replace(news, id=self.view.id, hands=self.view.hands + news.hands)
        with suppress(OSError):
            (self._folder / VIDEO).unlink()
        failure = f"{self._job.name}: reading it stopped unexpectedly" if worker.returncode else None
        self.view = replace(self.view, stage="done", error=self.view.error or failure)

    @property
    def report(self) -> bytes | None:
        return (self._folder / REPORT).read_bytes() if self.view.has_report else None

    def close(self) -> None:
        for step in self._stop:
            step()
        self._scratch.cleanup()


class AuditedVideo:
    """The one video that is open. Another takes its place."""

    def __init__(self, data: Path | None) -> None:
        for leftover in data.glob(f"{_PREFIX}*") if data else ():  # from a crash
            shutil.rmtree(leftover, ignore_errors=True)
        self._upload: VideoUpload | None = None
        self._lock = threading.RLock()

    def begin(self, job: VideoJob) -> VideoView:
        with self._lock:
            self.close()
            self._upload = VideoUpload(job)
            return self._upload.view

    @contextmanager
    def opened(self, video: str) -> Iterator[VideoUpload]:
        with self._lock:
            if self._upload is None or self._upload.view.id != video:
                raise InputError("that video is no longer open: choose it again")
            yield self._upload

    def close(self) -> None:
        with self._lock:
            if self._upload:
                self._upload.close()
            self._upload = None
