"""A film of a table: cards and arms moved along a timeline, rendered for any moment."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame
from feltwatch_vision.simulation.faces import draw_back, draw_face, house_style
from feltwatch_vision.simulation.props import card_outline, draw_arm, draw_button, draw_chip, lay, placement
from feltwatch_vision.types import Array, Colour, Mask, Picture, Point

_OVERSAMPLE = 1.5  # a card is drawn this much larger and shrunk, for smooth edges
_SKINS: tuple[Colour, ...] = ((140, 170, 222), (92, 128, 184), (60, 88, 135))  # BGR
_SLEEVES: tuple[Colour, ...] = ((60, 45, 40), (50, 50, 125), (125, 120, 115))  # BGR


@dataclass(frozen=True)
class Pose:
    """Where a prop lies at one moment, and how."""

    x: float
    y: float
    angle: float = 0.0
    face_up: bool = True


@dataclass(eq=False)
class Prop:
    """A card, the dealer button, or else an arm.

    It glides between its poses, and exists from the first until `gone`.
    """

    card: Card | None
    look: int = 0
    is_button: bool = False
    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)
    lifts: list[float] = field(default_factory=list)  # when it last went on top
    gone: float = float("inf")

    @property
    def is_arm(self) -> bool:
        return self.card is None and not self.is_button

    @property
    def pose(self) -> Pose:
        return self.poses[-1]

    def put(self, time: float, pose: Pose, on_top: bool = False) -> None:
        self.times.append(time)
        self.poses.append(pose)
        self.lifts.append(time if on_top or not self.lifts else self.lifts[-1])

    def move(self, start: float, end: float, pose: Pose, on_top: bool = True) -> None:
        self.put(start, self.pose, on_top)
        self.put(end, pose)

    def at(self, time: float) -> tuple[Pose, float] | None:
        """Its pose and its height in the pile."""
        n = bisect_right(self.times, time) - 1
        if n < 0 or time >= self.gone:
            return None
        if n == len(self.times) - 1:
            return self.poses[n], self.lifts[n]
        start, end = self.poses[n : n + 2]
        share = (time - self.times[n]) / (self.times[n + 1] - self.times[n])
        share *= share * (3 - 2 * share)
        x, y, angle = (a + (b - a) * share for a, b in ((start.x, end.x), (start.y, end.y), (start.angle, end.angle)))
        return Pose(x, y, angle, end.face_up if share > 0.5 else start.face_up), self.lifts[n]


_Layer = tuple[list[tuple[Prop, Pose]], Picture]  # what has been drawn, lowest first, and the result


@cache
def card_sprite(card: Card | None, width: int) -> Picture:
    if card is None:
        return draw_back(width, (60, 45, 150))
    return cv2.GaussianBlur(draw_face(card, house_style(), width).picture, (0, 0), 0.7)


@cache
def _arm(palm: int, look: int) -> tuple[Picture, Mask]:
    return draw_arm(palm, palm * 7, _SKINS[look % 3], _SLEEVES[look // 3 % 3])


def sample_times(start: float, end: float) -> list[float]:
    return list(np.arange(start, end, SAMPLE_EVERY).tolist())


class Film:
    """The table from straight above. Positions are in pixels. `sprite` draws a card, or with None a back."""

    def __init__(self, size: tuple[int, int], card_width: float, felt: Colour, seed: int, light: float = 1.0) -> None:
        self.size, self.card_width, self.light = size, card_width, light
        self.props: list[Prop] = []
        self.sprite: Callable[[Card | None, int], Picture] = card_sprite
        self.blackouts: list[tuple[float, float]] = []
        self._rng = np.random.default_rng(seed)
        width, height = size
        y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32)
        weave = cv2.blur(self._rng.standard_normal((height, width), np.float32), (3, 3))
        self._table = ((1.05 - 0.17 * (x * x + y * y) + 0.07 * weave)[..., None] * felt).clip(0, 255).astype(np.uint8)
        self._grain = self._rng.integers(0, 6, (height + 32, width, 3), np.uint8)
        self._still: _Layer = ([], self._table)
        self._beneath = self._still  # what lies under the cards that are moving

    def add_chips(self, centre: Point, count: int) -> None:
        diameter = round(self.card_width * 0.6)
        kinds = (((40, 40, 185), "5"), ((150, 75, 30), "10"), ((35, 35, 35), "25"))
        for n in range(count):
            spot = np.array(centre) + self._rng.normal(0, diameter, 2) * (0.7, 0.2)
            chip, outline = draw_chip(diameter, *kinds[n % 3])
            lay(self._table, chip, outline, placement((diameter, diameter), spot, self._rng.uniform(0, 360)))

    def _draw(self, picture: Picture, prop: Prop, pose: Pose) -> None:
        if prop.is_button:
            sprite, outline = draw_button(round(self.card_width * 0.85))
            matrix: Array = placement(outline.shape[::-1], (pose.x, pose.y), pose.angle)
        elif prop.is_arm:
            palm = round(self.card_width * 1.15)
            sprite, outline = _arm(palm, prop.look)
            matrix = placement((palm * 2, palm * 2), (pose.x, pose.y), pose.angle)
        else:
            sprite = self.sprite(prop.card if pose.face_up else None, round(self.card_width * _OVERSAMPLE))
            outline = card_outline(sprite.shape[1], sprite.shape[0])
            matrix = placement(outline.shape[::-1], (pose.x, pose.y), pose.angle, 1 / _OVERSAMPLE)
        lay(picture, sprite, outline, matrix, 0.35)

    def _layer(self, props: list[tuple[Prop, Pose]], drawn: _Layer) -> _Layer:
        """The table with these on it, painted over what is already drawn if that is how they begin."""
        done, picture = drawn if props[: len(drawn[0])] == drawn[0] else ([], self._table)
        picture = picture.copy() if len(props) > len(done) else picture
        for prop, pose in props[len(done) :]:
            self._draw(picture, prop, pose)
        return props, picture

    def picture(self, time: float) -> Picture:
        present = [(prop, found) for prop in self.props if (found := prop.at(time))]
        present.sort(key=lambda pair: (pair[0].is_arm, pair[1][1]))
        cards = [(prop, pose) for prop, (pose, _) in present if not prop.is_arm]
        if cards != self._still[0]:
            unmoved = takewhile(lambda pair: pair[0] == pair[1], zip(cards, self._still[0], strict=False))
            self._beneath = self._layer([card for card, _ in unmoved], self._beneath)
            self._still = self._layer(cards, self._beneath)
        _, picture = self._layer([(prop, pose) for prop, (pose, _) in present], self._still)
        light = 0.02 if any(start <= time < end for start, end in self.blackouts) else self.light
        shift = round(time * 1000) * 7 % 31
        return cv2.addWeighted(picture, light, self._grain[shift : shift + self.size[1]], 1, -2)

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        return (Frame(self.picture(time), time) for time in sample_times(start, end))
