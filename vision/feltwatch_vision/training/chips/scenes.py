"""Composes scenes of chips, from a phone's close-up to a bet that a table's camera sees, among other round things."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.detection.stack_crops import MOST_CHIPS
from feltwatch_vision.simulation import people
from feltwatch_vision.simulation.furniture import empty_room
from feltwatch_vision.simulation.renderer import Renderer, Thing
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.simulation.things import CHIP_RADIUS, card_panel, drink, puck
from feltwatch_vision.simulation.view import CameraPose, View
from feltwatch_vision.training import rooms, table_things
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.back_designs import design_back
from feltwatch_vision.training.chips.designs import ChipSet, any_chip_set
from feltwatch_vision.training.chips.distractions import distractions
from feltwatch_vision.training.chips.stack_solid import Finish, UnevenStack
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Picture

SCENES_A_ROOM = 4  # three with other chips each, since a room takes as long to draw as its chips, and one with none
# A stack's label: its top's and its foot's middles, the 2 x 2 axes of its top's ellipse, the share of that which shows,
# whether its foot does, and how many chips it has. From the top down come their colours, and the nearest point of each
# seam, with the table as the last.
LABEL = np.dtype([
    ("top", "f4", 2), ("foot", "f4", 2), ("top_axes", "f4", (2, 2)), ("top_shown", "f4"), ("foot_shown", "?"),
    ("count", "i1"), ("colours", "i1", MOST_CHIPS), ("seams", "f4", (MOST_CHIPS + 1, 2)),
])  # fmt: skip
_CLOSE_UPS = 0.6  # their share of the rooms
FAR_SIDE = 176  # pixels, of a scene that is not a close-up
# Pixels: a scene's side, and its chips' least and most diameter.
_CLOSE, _FAR, _BETS = (208, 52.0, 96.0), (FAR_SIDE, 15.0, 60.0), (208, 23.0, 66.0)
_ON_A_TOP = np.array([(r * np.cos(a), r * np.sin(a), 0) for r in (0.45, 0.85) for a in np.arange(8) * np.pi / 4])


@dataclass(frozen=True)
class ChipScene:
    jpeg: bytes
    labels: Array


def _any_view(rng: Generator, size: int, diameter: float, is_close: bool) -> View:
    close_ups = [(6, 25), (10, 35), (18, 45), (22, 55), (25, 60), (10, 50), (70, 90)]
    elevation = rng.uniform(*pick(rng, close_ups if is_close else [(25, 65), (35, 88)]))
    roll = rng.uniform(0, 360) if rng.random() < (0.6 if elevation > 62 else 0.04) else rng.normal(0, 4)
    distance = max(np.exp(rng.uniform(0.45, 2)) if is_close else rng.uniform(7, 30), 0.6 * size / diameter)
    view, target = CameraPose(elevation, rng.uniform(0, 360), roll, distance, size=(size, size)).view(), np.zeros(3)
    target[2] = 0.3 * (elevation < 60) + 0.25 * (elevation < 25)
    aside = rng.uniform(-1, 1, 2) * (0.28, 0.45) * rng.random() ** 0.5
    rotation, focal = cv2.Rodrigues(np.append(aside, 0))[0] @ view.rotation, diameter / (2 * CHIP_RADIUS) * distance
    view = replace(view, eye=view.eye + target, rotation=rotation, focal_length=0.95 * focal)
    return replace(view, centre=tuple(2 * np.array(view.centre) - view.project(target)))


def _backdrop(rng: Generator, art: Art, view: View) -> Picture:
    size = view.size[0]
    if rng.random() < 0.22:
        return distractions(rng, art, size)
    table, shift = rooms.any_table(rng, art), np.append(rng.normal(0, 3, 2), 0)
    picture = empty_room(table, replace(view, eye=view.eye + shift))
    if rng.random() < 0.2:  # a coarse grain or weave, seen from close
        grain: Array = smooth_noise(rng, size, *rng.integers(6, 110, 2).tolist()) * rng.uniform(0.03, 0.35)
        grain = cv2.warpAffine(grain, cv2.getRotationMatrix2D((size / 2,) * 2, rng.uniform(0, 180), 1.5), view.size)
        picture = (picture * (1 + grain[..., None])).clip(0, 255).astype(np.uint8)
    if (beyond := np.hypot(*view.on_level(0)) > rng.uniform(3, 14)).any() and rng.random() < 0.7:  # the room
        cv2.copyTo(distractions(rng, art, size), beyond.view(np.uint8), picture)
    return picture


def _develop(rng: Generator, picture: Picture, diameter: float) -> bytes:
    """Adds what a lens and a phone's own processing do, before the light and the sensor."""
    if rng.random() < 0.2:  # flare, in the colour of the room
        veil = np.array(cv2.mean(picture)[:3]) * 0.4 + any_colour(rng, 90, 140)
        picture = cv2.addWeighted(picture, 1, np.full_like(picture, veil), rng.uniform(0.05, 0.3), 0)
    if rng.random() < 0.15:  # local tone mapping
        lightness, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2LAB))
        lightness = cv2.createCLAHE(rng.uniform(1.5, 5), (3, 3)).apply(lightness)
        picture = cv2.cvtColor(cv2.merge([lightness, *colour]), cv2.COLOR_LAB2BGR)
    return photograph(picture, rng, pick(rng, [5, 10, 14, 14, 20]) * min(1, diameter / 35), 0.2)


class _Room:
    """A table with cards, pucks and drinks on it, on which chips can be laid out again and again."""

    _unusual_sets = 0.02

    def __init__(self, rng: Generator, art: Art, sizes: tuple[int, float, float]) -> None:
        self._rng, self._art, self._is_close = rng, art, sizes == _CLOSE
        size, least, most = sizes
        self._size, self._diameter = size, rng.uniform(least, most)
        self._view = _any_view(rng, self._size, self._diameter, self._is_close)
        spots = rng.uniform(-1, 1, (400, 2)) * min(0.55 * size / self._diameter, 0.55 * np.linalg.norm(self._view.eye))
        off_centre = np.abs(self._view.project(np.insert(spots, 2, 0.1, axis=1)) / size - 0.5).max(axis=1)
        self._spots = spots[off_centre <= max(0.45, off_centre.min())]
        self._crowding = min(3.0, (size / self._diameter / 4.2) ** 1.5)
        self._renderer = Renderer(self._view, rooms.any_light(rng), _backdrop(rng, art, self._view))
        self._pucks: list[tuple[Array, float]] = []
        self._things = self._belongings()

    def _place(self) -> Array:
        return np.asarray(self._spots[self._rng.integers(len(self._spots))])

    def _place_for(self, tallest: int, is_first: bool) -> Array:
        """Of a few places, the one where a stack of that height is most nearly in the middle of the picture."""
        places = [self._place() for _ in range(25 if self._is_close and is_first else 1 + tallest // 6)]
        return min(
            places, key=lambda at: np.abs(self._view.project(np.append(at, tallest / 45)) - self._size / 2).max()
        )

    def _belongings(self) -> list[Thing]:
        rng, art, ink = self._rng, self._art, rooms.cloth_ink(self._rng)
        things = [rooms.printed_sign(rng, art, self._place(), ink) for _ in range(rng.poisson(0.5))]
        things += [rooms.printed_box(self._place(), rng.uniform(0, 360), 1.1, ink, 3) for _ in range(rng.poisson(0.3))]
        if cards := rng.poisson(0.7 * self._crowding) * (rng.random() < 0.6):
            deck, back = RandomDeck(rng, art, reshaped=False), design_back(rng, art, 1.4)
            for _ in range(cards):
                picture = back if rng.random() < 0.5 else deck.deal(max(56, round(1.7 * self._diameter)))[1].picture
                things.append(
                    Thing([card_panel(picture, np.append(self._place(), 0), rng.uniform(0, 360))], lying=True)
                )
        if rng.random() < (0.08 if self._is_close else 0.4):
            face = pick(rng, [table_things.dealer_button] * 2 + [table_things.other_button])(rng, art)[0]
            self._pucks.append((place := self._place(), radius := rng.uniform(0.33, 0.6)))
            things.append(Thing([puck(face, place, radius, rng.uniform(0, 360), rng.uniform(0.04, 0.2))]))
        if rng.random() < 0.1 and not self._is_close:
            self._pucks.append((place := self._place(), 0.7))
            things.append(drink(rng, place))
        return things

    def _arm(self) -> list[Thing]:
        rng = self._rng
        palm, turn = np.append(self._place(), rng.uniform(0.4, 1.2)), rng.uniform(0, 2 * np.pi)
        palm[:2] += (away := np.array([np.cos(turn), np.sin(turn)])) * rng.uniform(1.2, 2.4)
        shoulder, side = palm + np.append(7 * away, 3), pick(rng, [-1, 1])
        return people.arm(
            people.anyone(rng), shoulder, people.elbow_of(shoulder, palm, side), palm, side, *rng.random(2)
        )

    def _count(self, tallest: int) -> int:
        """Bets are mostly a few chips, and what is photographed from close is a whole stack."""
        most = pick(self._rng, [6, *[tallest] * 5] if self._is_close else [3, 5, tallest, tallest])
        return int(self._rng.integers(1, min(most, tallest) + 1))

    def _runs(self, count: int) -> Array:
        """The number of the run of one colour that each chip of a stack is in."""
        rng = self._rng
        is_mixed = rng.random() < 0.14
        return (rng.random(count) < pick(rng, [1.5, 1.5, 3]) / count).cumsum() if is_mixed else np.zeros(count, int)

    def _stack(self, chips: ChipSet, foot: Array, count: int, unevenness: float, finish: Finish) -> UnevenStack:
        rng = self._rng
        steps = rng.normal(0, unevenness * CHIP_RADIUS, (count, 2)) * rng.choice([1, 1, 1, 2.2], (count, 1))
        places = foot[:2] + steps + 0.35 * steps.cumsum(axis=0) - 1.35 * steps[0]
        turns = rng.uniform(0, 2 * np.pi, count) * (rng.random() < 0.92) + rng.uniform(0, 2 * np.pi)
        runs = self._runs(count)
        kinds = (rng.integers(len(chips.colours)) + runs) % len(chips.colours)
        height, laid = count * chips.thickness * 2 * CHIP_RADIUS, np.column_stack([places, turns, kinds])
        facing = np.arctan2(*self._view.eye[1::-1]) + rng.normal(0, 0.5)
        return UnevenStack(foot, CHIP_RADIUS, height, chips.pictures, chips.pictures, facing, chips=laid, finish=finish)

    def _lay_out(self, chips: ChipSet) -> list[UnevenStack]:
        rng, stacks = self._rng, list[UnevenStack]()
        sheen = pick(rng, [0.03, 0.12, 0.3]) * rng.random()
        finish = Finish(
            *rng.uniform((0.6, 0, sheen, -0.2, 0.05, 0.02), (1.2, 0.45, sheen, 0.25, 0.6, 0.12)).clip(0).tolist()
        )
        unevenness = pick(rng, [0.015, 0.035, 0.07]) * rng.uniform(0.3, 1)
        is_from_above = self._is_close and self._view.eye[2] > 2.5 * np.hypot(*self._view.eye[:2])
        is_posed = self._is_close and not is_from_above and rng.random() < 0.8  # side by side, to be counted
        for _ in range(1 if is_posed else (1 + rng.poisson(0.9 * self._crowding)) * (rng.random() < 0.93)):
            kind = pick(rng, ["stacks"] * (1 if is_from_above else 8) + ["loose", "loose", "heap"] * (not is_posed))
            tallest = pick(rng, [7, 7, 12, 16, 21, 21, 22, MOST_CHIPS] if kind == "stacks" else [1, 1, 1, 3])
            tallest = max(1, min(tallest, int(self._view.eye[2] / (2 * CHIP_RADIUS * chips.thickness)) - 1))
            spot = self._place_for(tallest, not stacks)
            for _ in range(pick(rng, [1, 2, 3, 3] if is_posed else [1, 1, 2, 2, 3, 5]) + 2 * (kind != "stacks")):
                under = [s for s in stacks if np.hypot(*(s.foot[:2] - spot)) < 2 * CHIP_RADIUS]
                is_clear = all(np.hypot(*(at - spot)) > radius + CHIP_RADIUS for at, radius in self._pucks)
                height = max((s.foot[2] + s.height for s in under), default=0.0)
                leans = all(np.hypot(*(s.foot[:2] - spot)) > 0.75 * CHIP_RADIUS for s in under) and height < 0.17
                if is_clear and (not under or (kind == "heap" and leans)):
                    count = self._count(tallest)
                    stacks.append(self._stack(chips, np.append(spot, height), count, unevenness, finish))
                turn, gap = (
                    rng.uniform(0, 2 * np.pi),
                    rng.uniform(0.8, 2) if kind == "heap" else 2 + rng.exponential(0.35),
                )
                if is_posed:
                    turn = np.arctan2(*self._view.eye[1::-1]) + (len(stacks) % 2 - 0.5) * np.pi + rng.normal(0, 0.35)
                    spot = stacks[0].foot[:2] if stacks else spot
                spot = spot + CHIP_RADIUS * gap * np.array([np.cos(turn), np.sin(turn)])
        return stacks

    def _label(self, stack: UnevenStack, chips: ChipSet, shown: Array) -> tuple[object, ...]:
        view, top = self._view, stack.centres()[-1]

        def share_shown(points: Array) -> float:
            x, y = np.round(view.project(points)).astype(int).T
            inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < self._size)
            return float(shown[y[inside], x[inside]].sum() / len(points))

        def axes(at: Array) -> Array:
            spokes = CHIP_RADIUS * np.eye(3)[:2]
            return np.asarray((view.project(at + spokes) - view.project(at - spokes)).T / 2)

        angles = np.arctan2(*(view.eye - stack.foot)[1::-1]) + np.linspace(-0.9, 0.9, 7)
        rim = stack.foot + 0.9 * CHIP_RADIUS * np.column_stack([np.cos(angles), np.sin(angles), np.full(7, 0.1)])
        colours = np.array(chips.colours)[stack.chips[::-1, 3].astype(int)]
        seen = share_shown(top + CHIP_RADIUS * _ON_A_TOP), share_shown(rim) > 0.25
        facing = CHIP_RADIUS * np.array([np.cos(angles[3]), np.sin(angles[3]), 0])
        seams, spare = view.project(np.vstack([stack.centres()[::-1], stack.foot]) + facing), MOST_CHIPS - len(colours)
        chip_by_chip = np.pad(colours, (0, spare)), np.pad(seams, ((0, spare), (0, 0)))
        return view.project(top), view.project(stack.foot), axes(top), *seen, len(colours), *chip_by_chip

    def scene(self) -> ChipScene:
        chips = any_chip_set(self._rng, self._unusual_sets)
        stacks = self._lay_out(chips)
        things = [*(Thing([stack]) for stack in stacks), *self._things]
        picture = self._renderer.picture(
            things + (self._arm() if self._rng.random() < 0.12 and not self._is_close else [])
        )
        in_front = self._renderer.in_front()
        labels = [self._label(stack, chips, in_front == number) for number, stack in enumerate(stacks)]
        return ChipScene(_develop(self._rng, picture, self._diameter), np.array(labels, LABEL))


class _BettingRoom(_Room):
    """A part of a table as its own camera sees it, crowded with bets: stacks that are mostly short, and often mixed."""

    _unusual_sets = 0.2

    def __init__(self, rng: Generator, art: Art) -> None:
        super().__init__(rng, art, _BETS)
        self._crowding = 1.5 * self._crowding + 1

    def _count(self, tallest: int) -> int:
        usual = pick(self._rng, [1, 1, 2, 2, 2, 3, 3, 4, 4, 5, *self._rng.integers(5, (8, 12, 22)).tolist()])
        return int(min(usual, tallest))

    def _runs(self, count: int) -> Array:
        rng, begins_a_run = self._rng, np.zeros(count, int)
        changes = min(count - 1, pick(rng, [0] * 11 + [1] * 4 + [2]))
        begins_a_run[1 + rng.permutation(count - 1)[:changes]] = 1
        return begins_a_run.cumsum()


def compose_bets(art: Art, seed: int, room_number: int) -> list[ChipScene]:
    room = _BettingRoom(np.random.default_rng([seed, 32, room_number]), art)
    return [room.scene() for _ in range(SCENES_A_ROOM)]


def compose_chips(art: Art, seed: int, room_number: int) -> list[ChipScene]:
    rng = np.random.default_rng([seed, 31, room_number])
    room = _Room(rng, art, _CLOSE if rng.random() < _CLOSE_UPS else _FAR)
    without_chips = ChipScene(_develop(rng, distractions(rng, art, _FAR[0]), 30), np.array([], LABEL))
    return [*(room.scene() for _ in range(SCENES_A_ROOM - 1)), without_chips]
