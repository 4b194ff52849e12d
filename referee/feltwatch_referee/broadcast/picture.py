"""The camera's picture of the table, for a stream. It costs nothing while nobody is watching."""

import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import cv2

from feltwatch_referee.broadcast.delay import Clock, DelayLine
from feltwatch_referee.broadcast.spool import Spool, Spooled
from feltwatch_referee.venue.low_priority import give_way
from feltwatch_referee.views.hand import HandView
from feltwatch_vision.drawing.annotation import Label, annotate
from feltwatch_vision.drawing.flat_view import flat_view
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Picture

PictureStyle = Literal["clean", "annotated", "flat"]
_SHORTEST_GAP = 0.06  # seconds: every other frame of thirty a second
_LONGEST_GAP = 2.0  # seconds; with fewer frames it is no longer a moving picture
_MOST_BYTES = 3_000_000_000  # of delayed pictures on disk; a long delay thins the frames to fit
_SHARE_OF_DISK = 0.5  # of what is free, if that is less
_LINGER = 30.0  # seconds beyond the delay, so that a change of scene does not empty the delay line
_STALE = 2.0  # seconds after which a picture is no longer passed off as live


def public_labels(cards: Sequence[SeenCard], hand: HandView) -> list[Label]:
    """Labels for the cards that the public view names, and for no others."""
    public = {entry.card for row in (*hand.boards, *(seat.cards for seat in hand.seats)) for entry in row}
    makes = [made for seat in hand.seats for made in seat.makes if made]
    winning = {card for made in makes for card in made.high_cards * made.wins_high + made.low_cards * made.wins_low}
    shown = (seen for seen in cards if seen.sure and str(seen.card) in public)
    return [Label(seen, seen.card, str(seen.card) in winning) for seen in shown]


@dataclass
class _Channel:
    line: DelayLine[tuple[int, Spooled]]
    wanted_until: float = float("-inf")


class PictureFeed:
    """Encodes and delays the picture in each style. The camera sets `flipped`, `labels` and `framing`."""

    def __init__(
        self, folder: Path | None = None, clock: Clock = time.monotonic, tables: Callable[[], int] = lambda: 1
    ) -> None:
        self._folder, self._spool, self._room = folder, Spool(folder), float(_MOST_BYTES)
        self._tables = tables  # how many share the disk
        self.flipped, self.closed = False, False
        self.labels: list[Label] = []
        self.framing = OVERHEAD
        self._clock = clock
        self._channels = {style: _Channel(DelayLine(clock)) for style in get_args(PictureStyle)}
        self._encoder = ThreadPoolExecutor(1, "picture", give_way)
        self._encoding: Future[None] | None = None
        self._due, self._gap = float("-inf"), _SHORTEST_GAP

    def _measure_room(self) -> None:
        with suppress(OSError):  # the folder has been moved, and the host has been told
            free = shutil.disk_usage(self._folder or tempfile.gettempdir()).free
            self._room = min(_MOST_BYTES, 1 + _SHARE_OF_DISK * free)

    def set_delay(self, seconds: float) -> None:
        self._measure_room()
        for channel in self._channels.values():
            channel.line.delay = seconds

    @property
    def is_encoding(self) -> bool:
        return not (self._encoding is None or self._encoding.done())

    def wants_frame(self) -> bool:
        now, idle = self._clock(), not (self.closed or self.is_encoding)
        for channel in (channel for channel in self._channels.values() if now >= channel.wanted_until):
            channel.line.get()  # drops the frames that are now too old
        return idle and now >= self._due and any(now < channel.wanted_until for channel in self._channels.values())

    def take(self, picture: Picture) -> None:
        self._due = self._clock() + self._gap
        self._encoding = self._encoder.submit(self._encode, picture, self.labels)

    def _encode(self, picture: Picture, labels: list[Label]) -> None:
        picture = cv2.flip(picture, 1) if self.flipped else picture
        jpegs = {}
        for style, channel in self._channels.items():
            if self._clock() < channel.wanted_until:
                shown = flat_view(picture, self.framing) if style == "flat" else picture
                jpegs[style] = frame_jpeg(annotate(shown, labels) if style == "annotated" else shown, 1920, quality=80)
        needed = sum(self._channels[style].line.delay * len(jpeg) for style, jpeg in jpegs.items())  # bytes at 1 fps
        room = self._room / self._tables()
        self._gap = min(max(_SHORTEST_GAP, needed / room), _LONGEST_GAP)
        if needed / room > _LONGEST_GAP:  # the picture is blank until there is room
            self._measure_room()
            return
        for style, jpeg in jpegs.items():
            line = self._channels[style].line
            with suppress(OSError):  # a full disk blanks the picture, and the host is told of the disk
                line.put((time.time_ns(), self._spool.put(jpeg, self._clock(), line.delay)))

    def frame(self, style: PictureStyle) -> tuple[int, Spooled] | None:
        """A number that changes with the picture, and where its JPEG is. None when the camera gave nothing then."""
        channel = self._channels[style]
        channel.wanted_until = self._clock() + channel.line.delay + _LINGER
        showing = channel.line.get()
        return showing[0] if showing and showing[1] < _STALE + self._gap else None

    def close(self) -> None:
        self.closed = True
