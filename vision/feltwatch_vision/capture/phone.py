"""A phone's pictures, which arrive as JPEGs, made into a source of frames."""

import io
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from PIL.Image import DecompressionBombError
from PIL.JpegImagePlugin import JpegImageFile

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.driver import Tap
from feltwatch_vision.capture.frames import LONGEST_STEP, SAMPLE_EVERY, Frame
from feltwatch_vision.capture.live import SourceFault, Timeouts
from feltwatch_vision.capture.thumbnails import is_blind, thumbnail
from feltwatch_vision.types import Picture

LARGEST_PICTURE = 8_000_000  # bytes; a grainy 4K picture takes about three million
_SIDES = (64, 4096)  # the fewest and the most pixels
MOST_A_SECOND = 16  # pictures: twice what the page sends, since a network delivers them in bursts
_SLOW = 0.25  # seconds to make and send a picture, beyond which a card can cross the table unseen
_RECENT = 3.0  # seconds over which the rate is measured


class TooFrequent(InputError):
    """More pictures were sent than are ever read."""


@dataclass(frozen=True)
class Stamp:
    """What the phone sends with a picture.

    `taken` is in seconds on the phone's clock, and `turn` is as in `Frame`. The previous picture took `spent` seconds.
    """

    taken: float
    turn: int = 0
    spent: float = 0.0


@dataclass(frozen=True)
class Traffic:
    """The recent rate of pictures and of megabits, per second."""

    pictures: float
    megabits: float
    slow: bool


@dataclass(frozen=True)
class _Arrival:
    picture: Picture
    stamp: Stamp
    checksum: int


def decoded_jpeg(jpeg: bytes) -> Picture:
    """Its size is checked first, since a small file can hold a vast picture."""
    limits = f"a picture has {_SIDES[0]} to {_SIDES[1]} pixels a side"
    try:
        sides = JpegImageFile(io.BytesIO(jpeg)).size
    except DecompressionBombError:
        raise InputError(f"{limits}, and this one has far more") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("that is not a JPEG that can be read") from None
    if min(sides) < _SIDES[0] or max(sides) > _SIDES[1]:
        raise InputError(f"{limits}, not {sides[0]} × {sides[1]}")
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    if picture is None:
        raise InputError("the JPEG is cut short or damaged")
    return picture


class Uplink:
    """Receives one phone's pictures and keeps only the newest, so that slow analysis never builds up lag."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._arrival = clock, threading.Condition()
        # The allocator keeps freed pictures for the thread that made them, which over a server's threads is 200 MB.
        self._decoder = ThreadPoolExecutor(1, "phone")
        self._newest = deque[_Arrival](maxlen=1)
        self._offered_at = deque[float](maxlen=MOST_A_SECOND)
        self._received = deque[tuple[float, int, float]](maxlen=round(_RECENT * MOST_A_SECOND))  # when, bytes and spent

    def receive(self, read: Callable[[], bytes], stamp: Stamp) -> None:
        """Takes the JPEG that `read` returns. If pictures are coming too fast, `read` is not called."""
        with self._arrival:
            if len(self._offered_at) == MOST_A_SECOND and self._clock() - self._offered_at[0] < 1:
                raise TooFrequent(f"more than {MOST_A_SECOND} pictures came in a second")
            self._offered_at.append(self._clock())
        arrival = _Arrival(self._decoder.submit(decoded_jpeg, jpeg := read()).result(), stamp, zlib.crc32(jpeg))
        with self._arrival:
            self._newest.append(arrival)
            self._received.append((self._clock(), len(jpeg), stamp.spent))
            self._arrival.notify()

    def next_arrival(self, patience: float) -> _Arrival | None:
        with self._arrival:
            return self._newest.pop() if self._arrival.wait_for(lambda: self._newest, patience) else None

    def clear(self) -> None:
        with self._arrival:
            self._newest.clear()

    @property
    def traffic(self) -> Traffic | None:
        """None while the phone is silent."""
        with self._arrival:
            recent = [(size, spent) for when, size, spent in self._received if self._clock() - when < _RECENT]
        if not recent:
            return None
        sizes, spent = zip(*recent, strict=True)
        return Traffic(len(recent) / _RECENT, 8e-6 * sum(sizes) / _RECENT, median(spent) > _SLOW)


class PhoneSource:
    """A phone's pictures as frames, timed as the phone took them. It treats gaps and faults as `LiveSource` does."""

    live = True

    def __init__(
        self,
        uplink: Uplink,
        stop: threading.Event,
        on_fault: Callable[[SourceFault, str | None], None],
        tap: Tap | None = None,
        patience: Timeouts | None = None,
    ) -> None:
        self._uplink, self._stop, self._on_fault, self._tap = uplink, stop, on_fault, tap
        self._report_after, self.granted = (patience or Timeouts()).report_after, ""

    def frames(self) -> Iterator[Frame]:
        self._uplink.clear()  # a picture that is already waiting may be old
        clock, last = 0.0, None
        received_at = changed_at = time.monotonic()
        while not self._stop.is_set():
            arrival, now = self._uplink.next_arrival(0.1), time.monotonic()
            if arrival is None:
                if now - received_at > self._report_after:
                    self._on_fault(
                        "no-frames", None if last else "it has sent none yet, so scan the camera's code on the laptop"
                    )
                continue
            picture, step = arrival.picture, arrival.stamp.taken - last.stamp.taken if last else 0
            changed_at = changed_at if last and last.checksum == arrival.checksum else now
            last, self.granted = arrival, f"{picture.shape[1]} × {picture.shape[0]}"
            if now - changed_at > self._report_after and not is_blind(thumbnail(picture)):
                self._on_fault("frozen", None)
            else:
                if self._tap and self._tap.wants_frame():
                    self._tap.take(picture)
                clock += min(step, LONGEST_STEP) if step > 0 else SAMPLE_EVERY  # a phone's clock may be set back
                yield Frame(picture, clock, arrival.stamp.turn)
            received_at = time.monotonic()

    def close(self) -> None:
        self._uplink.clear()
