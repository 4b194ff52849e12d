"""A simulated video of a table in a room: props that move along a timeline, drawn as solids at any moment."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

import cv2
import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame
from feltwatch_vision.simulation import people, things
from feltwatch_vision.simulation.faces import draw_back, draw_face, house_style
from feltwatch_vision.simulation.furniture import Table, empty_room
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.renderer import Renderer, Thing
from feltwatch_vision.simulation.solids import Light
from feltwatch_vision.simulation.sprites import draw_button
from feltwatch_vision.simulation.surfaces import felt, wood
from feltwatch_vision.simulation.view import CameraPose, View
from feltwatch_vision.types import Array, Colour, Picture, Point

CHIPS = ("red", "blue", "black", "white", "green")
_OVERSAMPLE = 1.5  # a card is drawn this much larger and shrunk, for smooth edges
_OVERHEAD = 3.0  # table lengths to the camera that hangs above it
_HAND_HEIGHT = 0.45  # card widths from the table to the middle of a hand that rests on it
_PAPER = (222, 228, 230)  # BGR
_GRAIN = 31  # different patterns of a sensor's noise


@cache
def card_sprite(card: Card | None, width: int) -> Picture:
    if card is None:
        return draw_back(width, (60, 45, 150))
    return cv2.GaussianBlur(draw_face(card, house_style(), width).picture, (0, 0), 0.7)


def sample_times(start: float, end: float) -> list[float]:
    return list(np.arange(start, end, SAMPLE_EVERY).tolist())


@dataclass(frozen=True, eq=False)
class Chair:
    """Where someone sits, and the way that they face, in the room. `rests` are where their two hands lie."""

    place: Array
    forward: Array
    rests: tuple[Array, Array]


@dataclass(frozen=True, eq=False)
class Arm:
    """An arm's joints, in the room. `side` is 1 for the right and -1 for the left. Only someone seated has a neck."""

    seat: int
    side: int
    neck: Array | None
    shoulder: Array
    elbow: Array
    palm: Array


class Film:
    """A table whose props move over time. They are placed in pixels of `picture`, which looks straight down.

    A `SimulatedCamera` gives any other view. `sprite` draws a card, or a back for None.
    Until someone is seated, arms come from outside the picture.
    """

    def __init__(self, size: tuple[int, int], card_width: float, cloth: Colour, seed: int, light: float = 1.0) -> None:
        self.size, self.card_width, self.light, self._seed = size, card_width, light, seed
        self.props: list[Prop] = []
        self.sprite: Callable[[Card | None, int], Picture] = card_sprite
        self.blackouts: list[tuple[float, float]] = []
        self.chairs: dict[int, Chair] = {}
        self.fixtures: list[Thing] = []
        rng = self._rng = np.random.default_rng(seed)
        self.table = Table((size[0] / card_width + 0.2, size[1] / card_width + 0.2), felt(rng, cloth), wood(rng) // 3)
        self.lamp = Light(np.array([0.2, -0.2, 0.96]), ambient=0.65)
        self._chips = dict(zip(CHIPS, things.chip_set(rng, list(CHIPS)), strict=True))
        self._person = cache(lambda seat: people.anyone(np.random.default_rng([seed, seat])))
        self._built: dict[Hashable, list[Thing]] = {}

    def in_the_room(self, spots: Array | Point) -> Array:
        """Converts positions on the cloth from pixels to card widths."""
        return np.asarray((np.array(spots) - np.array(self.size) / 2) / self.card_width)

    def on_the_cloth(self, place: Array) -> Pose:
        return Pose(*(place[:2] * self.card_width + np.array(self.size) / 2).tolist())

    def use_chips(self, colours: list[str]) -> None:
        """Replaces the usual chips with a set of these colours."""
        self._chips = dict(zip(colours, things.chip_set(np.random.default_rng(self._seed), colours), strict=True))

    def add_chips(self, centre: Point, count: int) -> None:
        """Short stacks that no one touches."""
        for n in range(count):
            place = self.in_the_room(centre) + self._rng.normal(0, 0.6, 2) * (0.7, 0.2)
            self.fixtures.append(self._chips[CHIPS[n % 3]].stack(np.append(place, 0.02 * n), 1 + n % 3, self._rng))

    def seat(self, number: int, facing: Point) -> Chair:
        """Seats someone at the edge of the table, behind that spot."""
        edge, forward = self.table.edge_toward(self.in_the_room(facing))
        beside, rail = np.array([-forward[1], forward[0]]), self.table.rail
        rim, height = edge - (0.5 + rail / 2) * forward, _HAND_HEIGHT + rail / 4
        left, right = (np.append(rim + x * beside, height) for x in (-1.7, 1.7))
        self.chairs[number] = Chair(edge - (people.BEHIND_THE_EDGE + rail) * forward, forward, (right, left))
        return self.chairs[number]

    def present(self, time: float) -> list[tuple[Prop, Pose]]:
        """The props that exist at that time, from the lowest in a pile to the highest."""
        found = [(prop, at) for prop in self.props if (at := prop.at(time))]
        return [(prop, pose) for prop, (pose, _) in sorted(found, key=lambda pair: pair[1][1])]

    def _palm(self, pose: Pose) -> Array:
        return np.append(self.in_the_room((pose.x, pose.y)), _HAND_HEIGHT + 0.2 + pose.height)

    def arms(self, present: list[tuple[Prop, Pose]], time: float) -> list[Arm]:
        """Those that are reaching, and the idle ones of everyone seated, who fidget now and then."""
        reaching, arms = [(prop.seat, pose) for prop, pose in present if prop.is_arm], []
        for seat, pose in (pair for pair in reaching if pair[0] not in self.chairs):
            palm, turn = self._palm(pose), math.radians(pose.angle)
            back = np.array([-math.sin(turn), math.cos(turn), 0.12])
            arms.append(Arm(seat, 1, None, palm + 9.5 * back, palm + 5.1 * back, palm))
        for seat, chair in self.chairs.items():
            restless = max(0.0, math.sin(0.31 * time + 2.4 * (seat + self._seed)) - 0.4)
            fidget = restless * np.array([math.sin(2.3 * time), math.cos(1.7 * time), 0])
            busy = [self._palm(pose) for owner, pose in reaching if owner == seat][-2:]
            palms = [*busy, *(chair.rests[0], chair.rests[1] + fidget)[len(busy) :]]
            neck = people.neck_of(chair.place, palms)
            for side, palm in zip((1, -1), palms, strict=True):
                shoulder = people.shoulder_of(neck, chair.forward, side)
                arms.append(Arm(seat, side, neck, shoulder, people.elbow_of(shoulder, palm, side), palm))
        return arms

    def _build(self, prop: Prop, pose: Pose) -> list[Thing]:
        place, width = self.in_the_room((pose.x, pose.y)), round(self.card_width * _OVERSAMPLE)
        if prop.is_button:
            return [Thing([things.puck(draw_button(width)[0], place, 0.42, pose.angle)], "button")]
        if prop.chips:
            colour, count = prop.chips
            return [self._chips[colour].stack(np.append(place, pose.height), count, np.random.default_rng(count))]
        thickness, back = prop.packet * things.CARD_THICKNESS, self.sprite(None, width)
        middle = np.append(place, pose.height + thickness)
        upper, lower = (self.sprite(prop.card, width), back)[:: 1 if pose.face_up else -1]
        panels = [things.card_panel(upper, middle, pose.angle, pose.tilt)]
        if prop.packet:
            panels += things.walls(panels[0], thickness, _PAPER)
        elif pose.tilt:
            panels.append(things.card_panel(lower, middle, pose.angle, pose.tilt + 180))
        return [Thing(panels, "faces" if pose.face_up and prop.card else "backs", lying=not middle[2])]

    def things(self, time: float) -> list[Thing]:
        """The things to draw. One that has not moved since the last call is the same object, and is not redrawn."""
        present = self.present(time)
        builders: dict[Hashable, Callable[[], list[Thing]]] = {
            (prop, pose): partial(self._build, prop, pose) for prop, pose in present if not prop.is_arm
        }
        for arm in self.arms(present, time):
            person, joints = self._person(arm.seat), (arm.shoulder, arm.elbow, arm.palm)
            builders[arm.seat, np.array(joints).tobytes()] = partial(people.arm, person, *joints, arm.side, 0.25, 0.2)
            if arm.neck is not None:
                chair, neck = self.chairs[arm.seat], arm.neck
                builders[chair, neck.tobytes()] = partial(people.trunk, person, chair.place, neck, chair.forward)
        self._built = {key: self._built.get(key) or build() for key, build in builders.items()}
        return [*self.fixtures, *(thing for built in self._built.values() for thing in built)]

    def view_from(self, stand: CameraPose) -> View:
        return stand.view(self.size[0] / self.card_width)

    def camera(self, stand: CameraPose) -> Callable[[float], Picture]:
        """The picture from that stand at any time, with a sensor's noise."""
        view, (width, height) = self.view_from(stand), stand.size
        x, y = np.mgrid[-1:1:9j, -1:1:9j].astype(np.float32)
        vignette = cv2.resize(np.dstack([1.05 - 0.17 * (x * x + y * y)] * 3), stand.size, interpolation=cv2.INTER_CUBIC)
        renderer = Renderer(view, self.lamp, cv2.multiply(empty_room(self.table, view), vignette, dtype=cv2.CV_8U))
        grain = np.random.default_rng(self._seed).integers(0, 6, (height + _GRAIN, width, 3), np.uint8)

        def picture(time: float) -> Picture:
            light = 0.02 if any(start <= time < end for start, end in self.blackouts) else self.light
            shift = round(time * 1000) * 7 % _GRAIN
            return cv2.addWeighted(renderer.picture(self.things(time)), light, grain[shift : shift + height], 1, -2)

        return picture

    @property
    def overhead(self) -> CameraPose:
        return CameraPose(distance=_OVERHEAD, field=2 * math.degrees(math.atan(0.5 / _OVERHEAD)), size=self.size)

    @cached_property
    def _from_above(self) -> Callable[[float], Picture]:
        return self.camera(self.overhead)

    def picture(self, time: float) -> Picture:
        return self._from_above(time)

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        return (Frame(self.picture(time), time) for time in sample_times(start, end))
