"""A camera that stands anywhere around a simulated table, with a real one's faults."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.layout.zones import Layout, Polygon, SeatZone
from feltwatch_vision.simulation.film import Film, sample_times
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.view import CameraPose
from feltwatch_vision.types import Array, Picture, Point

_HUNT_EVERY = 7.0  # seconds between a lens's hunts for focus
_HUNT_LASTS = 1.6  # seconds that a hunt takes
_DRIFT_EVERY = 11.0  # seconds for the exposure to swing and return, out of step with the focus
_KEY_FRAME_EVERY = 2.0  # seconds, as in a webcam's stream
_BLOCK = 16  # pixels: a codec's block
_WORTH_SENDING = 5  # grey levels by which a block must change to be sent again
_KEY_FRAME_SHARE = 0.7  # of the bits, which go to whole frames


@dataclass(frozen=True)
class CameraFaults:
    """What a real camera does wrong, and by how much."""

    hunting: float = 0  # the worst blur, in pixels
    drift: float = 0  # of the exposure, as a share
    kilobits: float | None = None  # a second


class _Codec:
    """Imitates a video codec: most bits go to key frames, and between them only changed blocks are sent."""

    def __init__(self, kilobits: float) -> None:
        self._most_bytes = kilobits * 125 * _KEY_FRAME_EVERY * _KEY_FRAME_SHARE
        self._quality, self._key_frame = 0, -1
        self._sent: Picture
        self._shown: Picture

    @staticmethod
    def _coded(picture: Picture, quality: int) -> Array:
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]

    def transmit(self, picture: Picture, time: float) -> Picture:
        if (key_frame := int(time // _KEY_FRAME_EVERY)) != self._key_frame:
            fitting = (q for q in range(90, 10, -10) if len(self._coded(picture, q)) <= self._most_bytes)
            self._quality, self._key_frame = next(fitting, 10), key_frame
            self._sent, self._shown = ~picture, picture
        size = picture.shape[1::-1]
        change = cv2.resize(cv2.absdiff(picture, self._sent), None, None, 1 / _BLOCK, 1 / _BLOCK, cv2.INTER_AREA)
        blocks = (change.max(axis=2) > _WORTH_SENDING).astype(np.uint8)
        changed = cv2.resize(blocks, size, interpolation=cv2.INTER_NEAREST)
        decoded = np.asarray(cv2.imdecode(self._coded(picture, self._quality), cv2.IMREAD_COLOR))
        self._sent = cv2.copyTo(picture, changed, self._sent)
        self._shown = cv2.copyTo(decoded, changed, self._shown.copy())
        return self._shown


class SimulatedCamera:
    """A simulated camera that films a `Film` from one position, until it is bumped to another."""

    def __init__(self, film: Film, stand: CameraPose, faults: CameraFaults | None = None) -> None:
        self._film, self._faults, self.size = film, faults or CameraFaults(), stand.size
        self._moves, self._stands = [float("-inf")], [stand]
        self._camera = cache(film.camera)
        self._codec = _Codec(self._faults.kilobits) if self._faults.kilobits else None

    def bump(self, time: float, stand: CameraPose) -> None:
        self._moves.append(time)
        self._stands.append(stand)

    def hold_up(self, card: Card, spot: Point, start: float, end: float, lean: float = 80) -> None:
        """Holds a card over a spot of the film, facing the camera, and `lean` degrees from lying flat."""
        bearing, rise = math.radians(self._stands[0].bearing), math.radians(lean)
        toward = np.array([math.sin(bearing), math.cos(bearing)])
        x, y = np.array(spot) - 1.1 * self._film.card_width * math.cos(rise) * toward
        self._film.props.append(prop := Prop(card, gone=end))
        prop.put(start, Pose(x, y, -self._stands[0].bearing, height=1.1 * math.sin(rise), tilt=lean))

    def pictured(self, spots: Array) -> Array:
        """Where points of the film lie in the picture before any bump."""
        return self._film.view_from(self._stands[0]).project(np.insert(self._film.in_the_room(spots), 2, 0, axis=-1))

    def layout(self, drawn: Layout) -> Layout:
        """The film's zones as they lie in the picture before any bump."""
        zones: list[Polygon] = [
            tuple((x, y) for x, y in (self.pictured(zone) / self.size).clip(0, 1).round(4).tolist())
            for zone in drawn.in_pixels(*self._film.size)
        ]
        return Layout(zones[0], tuple(SeatZone(s.name, zone) for s, zone in zip(drawn.seats, zones[1:], strict=True)))

    def picture(self, time: float) -> Picture:
        stand, faults = self._stands[bisect_right(self._moves, time) - 1], self._faults
        picture = self._camera(stand)(time)
        if (blur := faults.hunting * math.sin(math.pi * min(1, time % _HUNT_EVERY / _HUNT_LASTS))) > 0.3:
            picture = cv2.GaussianBlur(picture, (0, 0), blur)
        if faults.drift:
            picture = cv2.convertScaleAbs(picture, alpha=1 + faults.drift * math.sin(math.tau * time / _DRIFT_EVERY))
        return self._codec.transmit(picture, time) if self._codec else picture

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        return (Frame(self.picture(time), time) for time in sample_times(start, end))
