"""Makes the video of a night's highlights, in a process of its own, so that it does not slow a live table."""

import secrets
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import first_error
from feltwatch_referee.sharing.shots import JOB, JOB_AS_JSON, PICTURES, RATE, VIDEO, Shot, VideoJob
from feltwatch_referee.venue.low_priority import start_aside

LONGEST = 120  # seconds, which is well above what a page draws
_SHOTS = TypeAdapter(list[Shot])
FindFootage = Callable[[int], Path | None]  # gives a hand's clip, if it may be shared


@dataclass(frozen=True)
class HighlightsProgress:
    """How far a video has got. `done` is the share of its frames."""

    id: str
    stage: Literal["encoding", "ready", "failed"] = "encoding"
    done: float = 0


def _read_job(drawn: bytes, find_footage: FindFootage) -> tuple[VideoJob, bytes]:
    """`drawn` is a line of JSON that lists the shots, followed by their pictures."""
    listed, _, pictures = drawn.partition(b"\n")
    try:
        shots = _SHOTS.validate_json(listed)
    except ValidationError as error:
        raise InputError(f"the video's first line must list its shots ({first_error(error)})") from None
    if sum(shot.size for shot in shots) != len(pictures):
        raise InputError("the video's pictures do not match its list of shots")
    if not 0 < sum(shot.frames for shot in shots) <= LONGEST * RATE:
        raise InputError(f"a video lasts from one frame to {LONGEST} seconds")
    clips = {}
    for hand in filter(None, (shot.footage for shot in shots)):
        if (clip := find_footage(hand)) is None:
            raise InputError("a hand's footage is gone, or shows a card that is private: press Share again")
        clips[hand] = clip
    return VideoJob(shots, clips), pictures


class _Encoding:
    def __init__(self, job: VideoJob, pictures: bytes) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="feltwatch-highlights-", ignore_cleanup_errors=True)
        self.folder, self.progress = Path(self._scratch.name), HighlightsProgress(secrets.token_hex(8))
        (self.folder / PICTURES).write_bytes(pictures)
        (self.folder / JOB).write_bytes(JOB_AS_JSON.dump_json(job))
        self._encoder = start_aside("feltwatch_referee.sharing.video_encoder", str(self.folder))
        frames = sum(shot.frames for shot in job.shots)
        self._listener = threading.Thread(target=self._listen, args=(frames,), name="highlights", daemon=True)
        self._listener.start()

    def _listen(self, frames: int) -> None:
        with self._encoder:
            for line in self._encoder.stdout or ():
                self.progress = replace(self.progress, done=int(line) / frames)
        self.progress = replace(self.progress, stage="failed" if self._encoder.returncode else "ready")

    def close(self) -> None:
        self._encoder.kill()
        self._listener.join()
        self._scratch.cleanup()


class HighlightsVideo:
    """The one video that is being made, or waits to be fetched. Another takes its place."""

    def __init__(self) -> None:
        self._encoding: _Encoding | None = None
        self._lock = threading.RLock()

    def begin(self, drawn: bytes, find_footage: FindFootage) -> HighlightsProgress:
        job, pictures = _read_job(drawn, find_footage)
        with self._lock:
            self.close()
            try:
                self._encoding = _Encoding(job, pictures)
            except OSError as error:
                raise InputError(f"the video could not be made ({error.strerror})") from None
            return self._encoding.progress

    def _named(self, video: str) -> _Encoding:
        if (encoding := self._encoding) is None or encoding.progress.id != video:
            raise InputError("that video was stopped, or another page has begun one: press Share again")
        return encoding

    def progress(self, video: str) -> HighlightsProgress:
        return self._named(video).progress

    def mp4(self, video: str) -> bytes:
        with self._lock:
            if (encoding := self._named(video)).progress.stage != "ready":
                raise InputError("that video is not ready")
            return (encoding.folder / VIDEO).read_bytes()

    def close(self, video: str | None = None) -> None:
        """Stops the video and deletes it. Given an id, it leaves any other video alone."""
        with self._lock:
            if self._encoding and video in (None, self._encoding.progress.id):
                self._encoding.close()
                self._encoding = None
