"""Reads a video file, upright and by its own timestamps."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame, format_in_words
from feltwatch_vision.types import Picture

MOST_PIXELS = 16_000_000  # in a frame: an action camera's 5.3K. Decoding 8K alone can take 1 GB
_PIXELS_IN_FLIGHT = 30_000_000  # among the decoder's threads, each of which holds frames of its own
_SMALLEST_SIDE = 64  # pixels; FFmpeg takes some other files for tiny videos
_READ_AHEAD = 20_000_000  # bytes of frames, or one frame if that is more: enough to keep the decoder busy
_MOST_AHEAD = 6  # frames
_STATE_THEIR_LENGTH = ("mov", "avi", "matroska")  # FFmpeg's names, which cover MP4 and WebM; others' are estimated
_ENOUGH_IF_WHOLE = 0.5  # of the stated time; a whole file that plays less is damaged within
_ENOUGH_IF_UNKNOWN = 0.9  # of the stated time, for a file that cannot be seen to be whole
_SLACK = 2.0  # seconds by which a short clip's sound may outlast its picture
_LOST = 0.5  # seconds of frames that cannot be decoded, in which something may have happened at the table
_TEXT_CODECS = ("ansi", "bintext", "xbin", "idf")  # FFmpeg plays a text file as a film of a terminal
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_LONGEST_SIDE = 4096  # pixels; larger frames are halved, since several are held at once and no card needs more


def _within_bounds(picture: Picture) -> Picture:
    while max(picture.shape[:2]) > _LONGEST_SIDE:
        picture = cv2.resize(picture, None, None, 0.5, 0.5, cv2.INTER_AREA)
    return picture


class VideoFile:
    """The frames of a video between two times, in seconds."""

    live = False

    def __init__(self, path: Path, start: float = 0.0, end: float = inf, threads: int | None = None) -> None:
        self._path, self._start, self._end = path, start, end
        with ExitStack() as opening:
            self._container = self._open(opening)
            self._stream = self._container.streams.video[0]
            codec = self._stream.codec_context
            if codec.width * codec.height > MOST_PIXELS:
                raise InputError(
                    f"{path}: its frames are over the limit of {MOST_PIXELS // 10**6} megapixels. Save it as 4K"
                )
            self._opened = opening.pop_all()
        self._stream.thread_type = "AUTO"
        codec.thread_count = threads or min(cv2.getNumberOfCPUs(), _PIXELS_IN_FLIGHT // (codec.width * codec.height))
        self._rate = float(self._stream.average_rate or self._stream.guessed_rate or 30)
        self._tick, self._first = float(self._stream.time_base or 0), self._stream.start_time or 0
        self.seconds = (self._stream.duration or 0) * self._tick or (self._container.duration or 0) / av.time_base
        self._format = self._container.format.name.split(",")[0]
        # FFmpeg shortens a cut AVI's duration, but not its count of frames.
        self._stated = self._stream.frames * self._tick if self._format == "avi" else self.seconds
        self.granted = format_in_words(codec.width, codec.height, codec.name, self._rate)
        self._to_8_bits, self._to_bgr = VideoReformatter(), VideoReformatter()
        self._failures, self._read_to = 0, 0.0  # frames that could not be decoded, and where the whole packets end

    def _open(self, opening: ExitStack) -> av.container.InputContainer:
        """FFmpeg gets the open file, so that it takes no name for an address or a pattern, and opens nothing else."""
        try:
            file = opening.enter_context(self._path.open("rb"))
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None
        with suppress(av.FFmpegError, OSError):
            container = av.open(file, "r", metadata_errors="replace", container_options={"protocol_whitelist": "none"})
            opening.enter_context(container)
            codec = container.streams.video[0].codec_context if container.streams.video else None
            if codec and codec.name not in _TEXT_CODECS and min(codec.width, codec.height) >= _SMALLEST_SIDE:
                return container
        raise InputError(f"{self._path}: empty, damaged or not a video")

    def _decoded(self) -> Iterator[av.VideoFrame]:
        """Every frame from just before the start. Those that cannot be decoded are counted, and passed over."""
        if self._start and self._tick:
            with suppress(av.FFmpegError):  # it is then read from its beginning
                self._container.seek(self._first + int(max(0, self._start - 1) / self._tick), stream=self._stream)
        # `_is_broken` tells if it ended early. PyAV ends with IndexError if damage has made FFmpeg invent a stream.
        with suppress(av.FFmpegError, IndexError):
            # Where only the whole file has a duration, it may be the sound that lasts so long.
            for packet in self._container.demux([self._stream] if self._stream.duration else []):
                if packet.time_base and not packet.is_corrupt:
                    ends = (packet.pts or packet.dts or 0) + (packet.duration or 0)
                    self._read_to = max(self._read_to, float(ends * packet.time_base))
                try:
                    yield from self._stream.decode(packet) if packet.stream is self._stream else ()
                except av.FFmpegError:
                    self._failures += 1

    def _picture(self, frame: av.VideoFrame) -> Picture:
        """An HDR film's tones are left as they are. They read as well, and mapping them takes ten times as long."""
        turn = _TURNS.get(round(frame.rotation) % 360)
        if frame.format.components[0].bits > 8:  # in two steps, each of which FFmpeg has a quick way for
            frame = self._to_8_bits.reformat(frame, format="yuv420p")
        picture = _within_bounds(self._to_bgr.reformat(frame, format="bgr24").to_ndarray())
        return np.ascontiguousarray(picture) if turn is None else cv2.rotate(picture, turn)

    def frames(self) -> Iterator[Frame]:
        """It goes on past damage, and says where that was once there are no more."""
        now, due, lost = -1.0, self._start, list[str]()
        for frame in self._decoded():
            stamp, before = -inf if frame.pts is None else (frame.pts - self._first) * self._tick, now
            now = stamp if stamp > now else max(0.0, now + 1 / self._rate)  # some containers stamp nothing
            if self._failures and before >= self._start and now - before > _LOST + 1 / self._rate:
                lost.append(f"from {before:.0f} s to {now:.0f} s")
            if now > self._end:
                break
            if now >= due:
                due = now + SAMPLE_EVERY - 1e-4
                yield Frame(self._picture(frame), now)
        if now < 0 and not self._start:
            raise InputError(f"{self._path}: holds no frame that can be decoded")
        if now <= self._end and self._is_broken(now):
            raise InputError(
                f"{self._path}: cut short or damaged, it stops at {max(now, 0):.0f} s of {self._stated:.0f} s"
            )
        if lost:
            raise InputError(f"{self._path}: damaged, so nothing was seen {lost[0]}{', and later' * (len(lost) > 1)}")

    def _is_broken(self, last_frame: float) -> bool:
        """Whether the file ends before the time that it states, or far less of it can be decoded."""
        if self._format not in _STATE_THEIR_LENGTH:
            return 0 <= last_frame < _ENOUGH_IF_UNKNOWN * self.seconds - _SLACK
        starts = self._first * self._tick if self._format == "mov" else 0  # the others state an end, not a length
        is_cut = self._read_to + 1.5 / self._rate < starts + self._stated
        return is_cut or 0 <= last_frame < _ENOUGH_IF_WHOLE * self.seconds - _SLACK

    def close(self) -> None:
        self._opened.close()


def read_ahead(frames: Iterator[Frame]) -> Generator[Frame, None, None]:
    """Decodes the next few frames on another thread while the caller works. Close it before the source."""
    with ThreadPoolExecutor(1) as decoder:
        coming = deque([decoder.submit(next, frames, None)])
        while frame := coming.popleft().result():
            while len(coming) < np.clip(_READ_AHEAD // frame.picture.nbytes, 1, _MOST_AHEAD):
                coming.append(decoder.submit(next, frames, None))
            yield frame
