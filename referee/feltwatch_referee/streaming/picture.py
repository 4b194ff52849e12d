"""The table picture for a stream. It costs nothing while nobody is watching."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, get_args

import cv2

from feltwatch_referee.streaming.delay import Clock, DelayLine
from feltwatch_referee.wire.hand import HandView
from feltwatch_vision.drawing.annotation import Label, annotate
from feltwatch_vision.drawing.flat_view import flat_view
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Picture

PictureStyle = Literal["clean", "annotated", "flat"]
_SHORTEST_GAP = 0.06  # seconds: every other frame of thirty a second
_MOST_BYTES = 96_000_000  # of one delayed picture; a long delay thins the frames to fit
_LINGER = 30.0  # seconds beyond the delay, so that a change of scene does not empty the line
_STALE = 2.0  # seconds after which a picture is no longer passed off as live


def public_labels(cards: Sequence[SeenCard], hand: HandView) -> list[Label]:
    """Labels for the cards that the public view names, and for no others."""
    public = {entry.card for row in (*hand.boards, *(seat.cards for seat in hand.seats)) for entry in row}
    makes = [made for seat in hand.seats for made in seat.makes if made]
    lit = {card for made in makes for card in made.high_cards * made.wins_high + made.low_cards * made.wins_low}
    return [Label(card, card.card, str(card.card) in lit) for card in cards if card.sure and str(card.card) in public]


@dataclass
class _Channel:
    line: DelayLine[tuple[int, bytes]]
    wanted_until: float = float("-inf")


class PictureFeed:
    """Encodes and delays the table picture in each style.

    The camera keeps `flipped`, `labels` and `framing` up to date, and offers frames as they arrive.
    """

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.flipped, self.closed = False, False
        self.labels: list[Label] = []
        self.framing = OVERHEAD
        self._clock = clock
        self._channels = {style: _Channel(DelayLine(clock)) for style in get_args(PictureStyle)}
        self._encoder = ThreadPoolExecutor(1, "picture")
        self._encoding: Future[None] | None = None
        self._due, self._gap = float("-inf"), _SHORTEST_GAP

    def set_delay(self, seconds: float) -> None:
        for channel in self._channels.values():
            channel.line.delay = seconds

    def wants_frame(self) -> bool:
        now, idle = self._clock(), not self.closed and (self._encoding is None or self._encoding.done())
        return idle and now >= self._due and any(now < channel.wanted_until for channel in self._channels.values())

    def take(self, picture: Picture) -> None:
        self._due = self._clock() + self._gap
        self._encoding = self._encoder.submit(self._encode, picture, self.labels)

    def _encode(self, picture: Picture, labels: list[Label]) -> None:
        picture = cv2.flip(picture, 1) if self.flipped else picture
        for style, channel in self._channels.items():
            if self._clock() < channel.wanted_until:
                shown = flat_view(picture, self.framing) if style == "flat" else picture
                jpeg = frame_jpeg(annotate(shown, labels) if style == "annotated" else shown, 1920, quality=80)
                channel.line.put((time.time_ns(), jpeg))
                self._gap = max(_SHORTEST_GAP, channel.line.delay * len(jpeg) / _MOST_BYTES)

    def frame(self, style: PictureStyle) -> tuple[int, bytes] | None:
        """A number that changes with the picture, and its JPEG. None when the camera gave nothing then."""
        channel = self._channels[style]
        channel.wanted_until = self._clock() + channel.line.delay + _LINGER
        showing = channel.line.get()
        return showing[0] if showing and showing[1] < _STALE + self._gap else None

    def close(self) -> None:
        self.closed = True
