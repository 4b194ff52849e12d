"""The camera's picture of the table, for a stream. With no delay, it costs nothing while nobody is watching."""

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
_STANDBY_GAP = 1.0  # seconds between the frames that a delay keeps of a style that nobody is watching
_STANDBY_THINNING = 10  # or so many of the usual gaps, if that is longer
_STALE = 2.0  # seconds after which a picture is no longer passed off as live


def _public_cards(hand: HandView) -> dict[str, bool]:
    """The cards that the view names, and whether each plays for a winner."""
    public = (entry.card for row in (*hand.boards, *(seat.cards for seat in hand.seats)) for entry in row)
    makes = [made for seat in hand.seats for made in seat.makes if made]
    winning = {card for made in makes for card in made.high_cards * made.wins_high + made.low_cards * made.wins_low}
    return {card: card in winning for card in public if card}


def public_labels(cards: Sequence[SeenCard], hand: HandView) -> list[Label]:
    """Labels for the cards that the public view names, and for no others."""
    public = _public_cards(hand)
    return [Label(seen, seen.card, public[str(seen.card)]) for seen in cards if seen.sure and str(seen.card) in public]


@dataclass(frozen=True, slots=True)
class _Frame:
    """One JPEG. The next is due `gap` seconds later. `labels` are the cards named on it, and whether each is lit."""

    number: int
    jpeg: Spooled
    gap: float
    labels: tuple[tuple[str, bool], ...]

    def agrees_with(self, hand: HandView | None) -> bool:
        public = _public_cards(hand) if hand else {}
        return all(card in public and (public[card] or not is_lit) for card, is_lit in self.labels)


@dataclass
class _Channel:
    line: DelayLine[_Frame]
    wanted_until: float = float("-inf")
    frame_size: int = 0  # bytes

    def showing(self) -> _Frame | None:
        frame, age = self.line.get() or (None, 0)
        return frame if frame and age < _STALE + frame.gap else None


class PictureFeed:
    """Encodes and delays the picture in each style. The camera sets `flipped`, `labels` and `framing`.

    The broadcast sets the style that the host has `chosen`, and `hand_on_air`. Under a delay that style is always kept
    in full, and the others at a frame a second, so that an overlay has a picture from the moment that it is opened.
    """

    def __init__(
        self, folder: Path | None = None, clock: Clock = time.monotonic, tables: Callable[[], int] = lambda: 1
    ) -> None:
        self._folder, self._spool, self._room = folder, Spool(folder), float(_MOST_BYTES)
        self._tables = tables  # how many share the disk
        self.flipped, self.closed = False, False
        self.labels: list[Label] = []
        self.framing = OVERHEAD
        self.chosen: str | None = None
        self.hand_on_air: Callable[[], HandView | None] = lambda: None
        self.size: tuple[int, int] | None = None  # of the camera's picture, in pixels
        self._clock, self._delay = clock, 0.0
        self._channels: dict[PictureStyle, _Channel] = {s: _Channel(DelayLine(clock)) for s in get_args(PictureStyle)}
        self._encoder = ThreadPoolExecutor(1, "picture", give_way)
        self._encoding: Future[None] | None = None
        self._due = self._standby_due = float("-inf")
        self._gap = _SHORTEST_GAP

    def _measure_room(self) -> None:
        with suppress(OSError):  # the folder has been moved, and the host has been told
            free = shutil.disk_usage(self._folder or tempfile.gettempdir()).free
            self._room = min(_MOST_BYTES, 1 + _SHARE_OF_DISK * free)

    def set_delay(self, seconds: float) -> None:
        self._measure_room()
        self._delay = seconds
        for channel in self._channels.values():
            channel.line.delay = seconds

    @property
    def is_encoding(self) -> bool:
        return not (self._encoding is None or self._encoding.done())

    def _wanted(self, now: float) -> set[PictureStyle]:
        """The styles to keep in full. A labelled frame may have to give way to a clean one."""
        wanted = {style for style, channel in self._channels.items() if now < channel.wanted_until}
        if self._delay:
            wanted |= {style for style in self._channels if style == self.chosen}
            wanted |= {"clean"} if "annotated" in wanted else set()
        return wanted

    def _is_standby_due(self, now: float) -> bool:
        return self._delay > 0 and now >= self._standby_due

    def wants_frame(self) -> bool:
        now, idle = self._clock(), not (self.closed or self.is_encoding)
        for channel in (channel for channel in self._channels.values() if now >= channel.wanted_until):
            channel.line.get()  # drops the frames that are now too old
        return idle and now >= self._due and (self._is_standby_due(now) or bool(self._wanted(now)))

    def take(self, picture: Picture) -> None:
        self._due, self.size = self._clock() + self._gap, (picture.shape[1], picture.shape[0])
        self._encoding = self._encoder.submit(self._encode, picture, self.labels)

    def _gap_that_fits(self, wanted: set[PictureStyle]) -> float:
        """The seconds between frames at which a whole delay's worth of them fills this table's share of the room."""
        sizes = (c.frame_size / (1 if style in wanted else _STANDBY_THINNING) for style, c in self._channels.items())
        return self._delay * sum(sizes) / (self._room / self._tables())

    def _encode(self, picture: Picture, labels: list[Label]) -> None:
        picture, now, jpegs = cv2.flip(picture, 1) if self.flipped else picture, self._clock(), {}
        wanted, takes_all = self._wanted(now), self._is_standby_due(now)
        for style in self._channels if takes_all else wanted:
            shown = flat_view(picture, self.framing) if style == "flat" else picture
            jpegs[style] = frame_jpeg(annotate(shown, labels) if style == "annotated" else shown, 1920, quality=80)
            self._channels[style].frame_size = len(jpegs[style])
        fitting = self._gap_that_fits(wanted)
        self._gap = min(max(_SHORTEST_GAP, fitting), _LONGEST_GAP)
        standby_gap = max(_STANDBY_GAP, _STANDBY_THINNING * self._gap)
        self._standby_due = now + standby_gap if takes_all else self._standby_due
        if fitting > _LONGEST_GAP:  # the picture is blank until there is room
            self._measure_room()
            return
        for style, jpeg in jpegs.items():
            named = tuple((str(label.name), label.lit) for label in labels if style == "annotated")
            with suppress(OSError):  # a full disk blanks the picture, and the host is told of the disk
                spooled = self._spool.put(jpeg, self._clock(), self._delay)
                gap = self._gap if style in wanted else standby_gap
                self._channels[style].line.put(_Frame(time.time_ns(), spooled, gap, named))

    def frame(self, style: PictureStyle) -> tuple[int, Spooled] | None:
        """A number that changes with the picture, and where its JPEG is. None when the camera gave nothing then.

        A frame goes out with no labels if one of them has since turned out to be wrong.
        """
        channel = self._channels[style]
        channel.wanted_until = self._clock() + self._delay + _LINGER
        frame = channel.showing()
        if frame and frame.labels and self._delay and not frame.agrees_with(self.hand_on_air()):
            frame = self._channels["clean"].showing()
        return (frame.number, frame.jpeg) if frame else None

    def close(self) -> None:
        self.closed = True
