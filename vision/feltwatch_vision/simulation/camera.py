"""A camera that stands anywhere around a simulated table, with a real one's faults."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.layout.zones import Layout, Polygon, SeatZone
from feltwatch_vision.simulation.film import Film, card_sprite, sample_times
from feltwatch_vision.simulation.props import card_outline
from feltwatch_vision.types import Array, Picture, Point

_ROOM = (52, 56, 62)  # BGR of what lies beyond the table
_HUNT_EVERY = 7.0  # seconds between a lens's hunts for focus
_HUNT_LASTS = 1.6  # seconds that a hunt takes
_DRIFT_EVERY = 11.0  # seconds for the exposure to swing and return, out of step with the focus
_KEY_FRAME_EVERY = 2.0  # seconds, as in a webcam's stream
_BLOCK = 16  # pixels: a codec's block
_WORTH_SENDING = 5  # grey levels by which a block must change to be sent again
_KEY_FRAME_SHARE = 0.7  # of the bits, which go to whole frames


@dataclass(frozen=True)
class Stand:
    """Where the camera is, looking at the table's middle. Angles are in degrees, and `distance` in table lengths."""

    elevation: float = 90  # above the table
    bearing: float = 0  # around it, from the middle of its near side
    roll: float = 0
    distance: float = 1.0
    field: float = 62  # of view, from side to side
    bend: float = 0  # how far the lens pulls the picture's corners in, as a share of their distance from the middle
    size: tuple[int, int] = (1920, 1080)

    @property
    def focal_length(self) -> float:
        return self.size[0] / 2 / math.tan(math.radians(self.field / 2))

    @property
    def rotation(self) -> Array:
        """From the table's axes (right, near, down) to the camera's (right, down, ahead)."""
        turns = ((0, 0, self.roll), (self.elevation - 90, 0, 0), (0, 0, self.bearing))
        roll, pitch, bearing = (cv2.Rodrigues(np.radians(turn))[0] for turn in turns)
        return np.asarray(roll @ pitch @ bearing)

    def _bent(self, offsets: Array) -> Array:
        return np.asarray(1 - self.bend * (offsets**2).sum(axis=-1, keepdims=True) / (np.hypot(*self.size) / 2) ** 2)

    def project(self, points: Array) -> Array:
        """Pixels, for points in table lengths from the table's middle."""
        seen = points @ self.rotation.T + (0, 0, self.distance)
        straight = bent = seen[..., :2] / seen[..., 2:] * self.focal_length
        for _ in range(12):
            bent = straight * self._bent(bent).clip(0.5)
        return np.asarray(bent + np.array(self.size) / 2)

    def on_table(self, pixels: Array) -> Array:
        """Where each pixel's ray meets the table's plane, or far away if it never does."""
        offsets = pixels - np.array(self.size) / 2
        rays = np.insert(offsets / self._bent(offsets) / self.focal_length, 2, 1, axis=-1) @ self.rotation
        eye = -self.distance * self.rotation[2]
        return np.asarray(eye[:2] - rays[..., :2] * eye[2] / np.maximum(rays[..., 2:], 1e-3))


@dataclass(frozen=True)
class Flaws:
    """What a real camera does wrong, and by how much."""

    hunting: float = 0  # the worst blur, in pixels
    drift: float = 0  # of the exposure, as a share
    kilobits: float | None = None  # a second


@dataclass(frozen=True)
class _Held:
    card: Card
    spot: Point
    lean: float
    start: float
    end: float


@lru_cache(maxsize=4)
def _sampling(stand: Stand, film_size: tuple[int, int]) -> tuple[Array, Array]:
    """The map that a camera samples the table by, at twice the size: halving it averages the light as a sensor does."""
    pixels = np.stack(np.meshgrid(*(np.arange(2 * side) / 2 - 0.25 for side in stand.size)), axis=-1)
    spots = (stand.on_table(pixels) * film_size[0] + np.array(film_size) / 2).clip(-9, 30000).astype(np.float32)
    return cv2.convertMaps(spots[..., 0], spots[..., 1], cv2.CV_16SC2)


class _Codec:
    """Spends most of its bits on a key frame, and between them sends only the blocks that have changed."""

    def __init__(self, kilobits: float) -> None:
        self._most_bytes = kilobits * 125 * _KEY_FRAME_EVERY * _KEY_FRAME_SHARE
        self._quality, self._key_frame = 0, -1
        self._sent: Picture
        self._shown: Picture

    @staticmethod
    def _coded(picture: Picture, quality: int) -> Array:
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]

    def carry(self, picture: Picture, time: float) -> Picture:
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


class Shot:
    """A film as one camera takes it. The film's picture is the table top."""

    def __init__(self, film: Film, stand: Stand, faults: Flaws | None = None) -> None:
        self._film, self._faults, self.size = film, faults or Flaws(), stand.size
        self._moves, self._stands = [float("-inf")], [stand]
        self._held: list[_Held] = []
        self._codec = _Codec(self._faults.kilobits) if self._faults.kilobits else None

    def bump(self, time: float, stand: Stand) -> None:
        self._moves.append(time)
        self._stands.append(stand)

    def hold_up(self, card: Card, spot: Point, start: float, end: float, lean: float = 80) -> None:
        """Holds a card over a spot of the film, facing the camera, and `lean` degrees from lying flat."""
        self._held.append(_Held(card, spot, lean, start, end))

    def _in_space(self, spots: Array) -> Array:
        return np.asarray(np.insert((spots - np.array(self._film.size) / 2) / self._film.size[0], 2, 0, axis=-1))

    def pictured(self, spots: Array) -> Array:
        """Where spots of the film lie in the first picture."""
        return self._stands[0].project(self._in_space(spots))

    def layout(self, drawn: Layout) -> Layout:
        """The film's zones as they lie in the first picture."""
        zones: list[Polygon] = [
            tuple((x, y) for x, y in (self.pictured(zone) / self.size).clip(0, 1).round(4).tolist())
            for zone in drawn.in_pixels(*self._film.size)
        ]
        return Layout(zones[0], tuple(SeatZone(s.name, zone) for s, zone in zip(drawn.seats, zones[1:], strict=True)))

    def _draw_held(self, picture: Picture, stand: Stand, held: _Held) -> None:
        sprite = card_sprite(held.card, round(self._film.card_width))
        height, width = sprite.shape[:2]
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        turn = cv2.Rodrigues(np.radians((0, 0, -stand.bearing)))[0] @ cv2.Rodrigues(np.radians((held.lean, 0, 0)))[0]
        corners = np.insert(flat - (width / 2, 1.3 * height), 2, 0, axis=1) @ turn.T / self._film.size[0]
        pixels = stand.project(corners + self._in_space(np.array(held.spot)))
        matrix = cv2.getPerspectiveTransform(flat, (2 * pixels + 0.5).astype(np.float32))
        paint, cover = (
            cv2.warpPerspective(layer, matrix, picture.shape[1::-1]) for layer in (sprite, card_outline(width, height))
        )
        cv2.copyTo(paint, cv2.compare(cover, np.array(200), cv2.CMP_GT), picture)

    def picture(self, time: float) -> Picture:
        stand, faults = self._stands[bisect_right(self._moves, time) - 1], self._faults
        whole, fraction = _sampling(stand, self._film.size)
        picture = cv2.remap(self._film.picture(time), whole, fraction, cv2.INTER_LINEAR, borderValue=_ROOM)
        for held in (held for held in self._held if held.start <= time < held.end):
            self._draw_held(picture, stand, held)
        picture = cv2.resize(picture, stand.size, interpolation=cv2.INTER_AREA)
        if (blur := faults.hunting * math.sin(math.pi * min(1, time % _HUNT_EVERY / _HUNT_LASTS))) > 0.3:
            picture = cv2.GaussianBlur(picture, (0, 0), blur)
        if faults.drift:
            picture = cv2.convertScaleAbs(picture, alpha=1 + faults.drift * math.sin(math.tau * time / _DRIFT_EVERY))
        return self._codec.carry(picture, time) if self._codec else picture

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        return (Frame(self.picture(time), time) for time in sample_times(start, end))
