"""Composes the table detector's scenes: a part of a room, as a camera at any height and distance sees it."""

from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.detections import CHIP_COLOURS, CLASSES
from feltwatch_vision.simulation import people
from feltwatch_vision.simulation.furniture import empty_room
from feltwatch_vision.simulation.renderer import Renderer, Thing
from feltwatch_vision.simulation.surfaces import any_colour, felt
from feltwatch_vision.simulation.things import CHIP_RADIUS, CHIP_THICKNESS, card_panel, chip_set, drink, puck, walls
from feltwatch_vision.simulation.view import CameraPose, View
from feltwatch_vision.training import rooms, table_things
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.back_designs import dark_back, design_back
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.scenes import Scene
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Picture

TABLE_SCENE_SIZE = 224  # pixels a side
_CARD_WIDTHS = (16.0, 29.0, 70.0)  # pixels: the least, the commonest and the most that the network learns
_DARK_DECKS = 0.12  # the share of scenes with such backs, which a phone or a black mat makes hard
_CLOSE_UPS = (0.12, 60.0, 420.0)  # their share, and their cards' least and most pixels: a pip is then no small card
_LOWEST_CAMERA = 19.0  # degrees; the far side of a table is seen from lower than its middle
_LEAST_SHOWN = {"backs": 0.3, "faces": 0.12, "button": 0.2, "cover": 0.8, "chips": 0.11}  # square card widths
_FEWEST_PIXELS = 24  # of anything that is labelled
_RIM = 0.07  # of a card's width; cards that overlap by less are two piles
_USUAL_CHIPS = np.array([5, 5, 4, 4, 4, 1.2, 1, 1.2, 0.7, 0.6, 0.7])  # how common each of CHIP_COLOURS is
_Pose = tuple[Array, float]  # a middle, in card widths from the group's, and an angle in degrees


def _poses(rng: Generator, face_down: bool) -> list[_Pose]:
    kinds = ["one", "one", "one", "loose", "fan", "fan", "row", "row", "row", "grid", "column"]
    kind = pick(rng, kinds + ["stack", "loose", "loose", "loose", "muck"] * face_down)
    if kind == "one":
        return [(np.zeros(2), 0)]
    if kind == "grid":
        steps = rng.uniform(1.04, 1.25, 2) * (1, 1.5)
        return [((np.array(cell) - (1, 0.5)) * steps, rng.normal(0, 1.5)) for cell in np.ndindex(3, 2)]
    if kind == "stack":
        return [(rng.normal(0, 0.02, 2), rng.normal(0, 2)) for _ in range(rng.integers(2, 5))]
    if kind in ("loose", "muck"):
        count = int(rng.integers(2, 5) if kind == "loose" else rng.integers(4, 14))
        spread, twist = (0.2, 20.0) if kind == "loose" else (0.42, 90.0)
        spread, twist = spread * rng.uniform(0.3, 1.3), twist * rng.uniform(0.2, 1.5)
        return [(rng.normal(0, spread, 2), rng.normal(0, twist)) for _ in range(count)]
    step, twist = {
        "fan": ((rng.uniform(0.15, 0.75), rng.normal(0, 0.05)), rng.uniform(0, 10)),
        "row": ((rng.uniform(1.08, 1.45), 0), 0),
        "column": ((0, rng.uniform(0.15, 0.45)), 0),
    }[kind]
    count = int(rng.integers(2, 6 if kind == "row" or rng.random() < 0.8 else 11))
    return [(np.array(step) * (n - count / 2), twist * (n - count / 2) + rng.normal(0, 1.5)) for n in range(count)]


def _any_view(rng: Generator, target: Array, card_width: float) -> View:
    """A small picture of the target, cut from anywhere in a whole frame."""
    elevation = rng.uniform(70, 90) if rng.random() < 0.38 else rng.uniform(_LOWEST_CAMERA, pick(rng, [40, 70]))
    roll = rng.uniform(0, 360) if rng.random() < (0.5 if elevation > 60 else 0.08) else rng.normal(0, 5)
    bearing = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4) + rng.normal(0, 6)
    distance = max(rng.uniform(9, 36), 1.4 * TABLE_SCENE_SIZE / card_width)
    view = CameraPose(elevation, bearing, roll, distance, size=(TABLE_SCENE_SIZE,) * 2).view()
    aside = rng.uniform(-1, 1, 2) * (0.45, 0.1)
    rotation = cv2.Rodrigues(np.array([aside[1], aside[0], 0]))[0] @ view.rotation
    view = replace(view, eye=view.eye + np.append(target, 0), rotation=rotation, focal_length=card_width * distance)
    return replace(view, centre=tuple(2 * np.array(view.centre) - view.project(np.append(target, 0))))


class _SceneBuilder:
    """A scene that is being built. `piles` numbers each card, and overlapping cards of one kind share a number."""

    def __init__(self, rng: Generator, art: Art) -> None:
        self.rng, self.art, self.deck = rng, art, RandomDeck(rng, art, reshaped=False)
        self.table, self.ink = rooms.any_table(rng, art), rooms.cloth_ink(rng)
        self._is_dark = rng.random() < _DARK_DECKS
        if self._is_dark and rng.random() < 0.35:
            self.table = replace(self.table, cloth=felt(rng, any_colour(rng, 22, 70), 0.03, 192))
        self.card_width = float(np.exp(rng.triangular(*np.log(_CARD_WIDTHS))))
        if rng.random() < _CLOSE_UPS[0]:
            self.card_width = float(np.exp(rng.uniform(*np.log(_CLOSE_UPS[1:]))))
        self.edge, self.inward = self.table.edge_toward(rng.normal(0, 1, 2))
        target = self.edge + self.inward * (rng.uniform(-1, 3) if rng.random() < 0.4 else rng.uniform(3, 7))
        self.view = _any_view(rng, target, self.card_width)
        self.things: list[Thing] = []
        self.piles: dict[Thing, int] = {}
        self.taken: list[Array] = []
        spots = np.stack([along[8:-8:6, 8:-8:6].ravel() for along in self.view.on_level(0)], axis=1).astype(float)
        beyond = self.table.beyond_the_edge(*spots.T)
        self.free, self.outside = spots[beyond < -0.7], spots[(beyond > 7) & (beyond < 25)]
        self.room = len(self.free) / len(spots) * min(2.2, 42 / self.card_width)  # about 1 at a middling size
        self._contact, self._gloss = rng.uniform(0, 0.6), pick(rng, [0.02, 0.15, 0.45])

    def place(self) -> Array:
        """Somewhere on the table and in sight, mostly clear of the rest."""
        tries = self.free[self.rng.integers(len(self.free), size=3)]
        self.taken.append(max(tries, key=lambda spot: min((np.hypot(*(spot - o)) for o in self.taken), default=0)))
        return self.taken[-1]

    def new_back(self) -> Picture:
        if self._is_dark:
            return dark_back(self.rng, self.art, self.rng.uniform(1.38, 1.56))
        cloth = cv2.mean(self.table.cloth)[:3] if self.rng.random() < 0.22 else None
        return design_back(self.rng, self.art, self.rng.uniform(1.38, 1.56), cloth)

    def _face(self) -> Picture:
        return self.deck.deal(max(56, round(self.card_width * 1.3)))[1].picture

    def _card(self, back: Picture | None, middle: Array, degrees: float, tilt: float = 0) -> Thing:
        picture = cv2.convertScaleAbs(self._face() if back is None else back, alpha=self.rng.uniform(0.93, 1.03))
        panel = card_panel(picture, middle, degrees, tilt, self._contact, rooms.any_sheen(self.rng, self._gloss))
        return Thing([panel], "faces" if back is None else "backs", lying=not middle[2])

    def deal(self, back: Picture) -> None:
        rng, place = self.rng, self.place()
        face_down = rng.random() < (0.66 if self.card_width < _CARD_WIDTHS[2] else 0.25)
        angle = rng.uniform(0, 360) if rng.random() < 0.6 else 90.0 * rng.integers(4)
        if face_down and rng.random() < 0.12:  # the deck, or half of it
            (lid,) = self._card(back, np.append(place, height := rng.uniform(0.08, 0.28)), angle).solids
            edges = pick(rng, [any_colour(rng, 190, 240), any_colour(rng, 190, 240), cv2.mean(back)[:3]])
            self.things.append(Thing([*walls(lid, height, edges), lid], "backs"))  # type: ignore[arg-type]
            return
        if any(np.hypot(*(place - other)) < 2 for other in self.taken[:-1]) and rng.random() < 0.8:
            return
        poses, turn = _poses(rng, face_down), cv2.getRotationMatrix2D((0, 0), -angle, 1)[:, :2]
        if rng.random() < 0.14:  # some are turned the other way: on the muck, or in a hand that is half shown
            others = range(len(poses) // 2) if rng.random() < 0.5 else range(len(poses) // 2, len(poses))
        else:
            others = range(0)
        boxed, smear = rng.random() < 0.15, tuple(rng.integers(-4, 5, 2).tolist()) if rng.random() < 0.07 else (0, 0)
        for n, (offset, twist) in enumerate(poses):
            spot = place + turn @ offset
            if boxed and (n == 0 or np.hypot(*(offset - poses[n - 1][0])) > 1.1):
                self.things.append(rooms.printed_box(spot + rng.normal(0, 0.03, 2), angle, 1.15, self.ink, 2))
            card = self._card(back if face_down != (n in others) else None, np.append(spot, 0), angle + twist)
            self.things.append(card := replace(card, smear=smear))
            self.piles[card] = len(self.things)

    def print_on_the_cloth(self) -> None:
        rng = self.rng
        for _ in range(rng.poisson(0.8)):
            self.things.append(rooms.printed_sign(rng, self.art, pick(rng, list(self.free)), self.ink))
        if rng.random() < 0.22:
            start, size, turn = pick(rng, list(self.free)), rng.uniform(1, 1.3), np.pi / 2 * rng.integers(2)
            step, pen = np.array([np.cos(turn), np.sin(turn)]) * size * rng.uniform(1, 1.25), int(rng.integers(2, 5))
            for n in range(-2, 3):
                self.things.append(rooms.printed_box(start + n * step, np.degrees(turn), size, self.ink, pen))

    def add_chips(self, groups: int) -> None:
        rng, radius = self.rng, CHIP_RADIUS * self.rng.uniform(0.92, 1.12)
        colours = rng.choice(CHIP_COLOURS, 4, replace=False, p=_USUAL_CHIPS / _USUAL_CHIPS.sum()).tolist()
        chips = chip_set(rng, colours) if groups else []
        for _ in range(groups):
            middle = pick(rng, self.taken) if self.taken and rng.random() < 0.12 else self.place()
            heap, feet = rng.random() < 0.35, list[Array]()
            for spot in middle + rng.normal(0, rng.uniform(0.3, 0.7), (rng.integers(1, 11), 2)):
                under = sum(np.hypot(*(spot - foot)) < 2 * radius for foot in feet)
                if heap or not under:
                    feet.append(spot)
                    height = under * CHIP_THICKNESS
                    counts = [1] if heap else pick(rng, [[1], [2], [4], [7], [12], [20], [3, 2], [6, 4]])
                    for chip, count in zip(rng.permutation(len(chips)), counts, strict=False):
                        self.things.append(chips[chip].stack(np.append(spot, height), count, rng, radius))
                        height += count * CHIP_THICKNESS

    def add_buttons(self) -> None:
        for kind, draw in ((None, table_things.other_button), ("button", table_things.dealer_button)):
            if self.rng.random() < 0.4 * min(1, 2 * self.room):
                sizes = self.rng.uniform((0.36, 0, 0.04), (0.62, 360, 0.2)).tolist()
                self.things.append(Thing([puck(draw(self.rng, self.art)[0], self.place(), *sizes)], kind))  # type: ignore[arg-type]

    def seat_someone(self, back: Picture) -> None:
        rng, person = self.rng, people.anyone(self.rng)
        edge, inward = self.table.edge_toward(self.edge + rng.normal(0, 4, 2))
        chair = edge - inward * (people.BEHIND_THE_EDGE + self.table.rail / 2)
        beside = np.array([-inward[1], inward[0]])
        rests = (edge + inward * rng.uniform(0, 3) + side * beside * rng.uniform(0.3, 3) for side in (-1, 1))
        palms = [np.append(rest, 0.4) for rest in rests]
        if self.taken and rng.random() < 0.65:
            palms[rng.integers(2)] = np.append(pick(rng, self.taken) + rng.normal(0, 1, 2), rng.uniform(0.35, 1.6))
        elif rng.random() < 0.6:  # cards in the hand
            palms[1][2] = rng.uniform(1, 2.5)
            self._hold(back, palms[1] + np.append(1.1 * inward, 0.2), float(np.degrees(np.arctan2(*beside[::-1]))))
        neck = people.neck_of(chair, palms)
        self.things += people.trunk(person, chair, neck, inward)
        for side, palm in zip((-1, 1), palms, strict=True):
            shoulder = people.shoulder_of(neck, inward, side)
            elbow = people.elbow_of(shoulder, palm, side)
            limbs = people.arm(person, shoulder, elbow, palm, side, *rng.random(2) ** 1.5)
            smear = tuple(rng.integers(-4, 5, 2).tolist()) if rng.random() < 0.1 else (0, 0)
            self.things += [replace(limb, smear=smear) for limb in limbs]

    def _hold(self, back: Picture, middle: Array, degrees: float) -> None:
        tilt, fan, pile = self.rng.uniform(10, 75), self.rng.uniform(0, 0.3), len(self.things)
        along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0.1])
        for n in range(pick(self.rng, [1, 2, 2, 4])):
            for side, turned in ((None, 0), (back, 180)):
                card = self._card(side, middle + n * fan * along, degrees + 30 * n * fan, tilt + turned)
                self.things.append(card)
                self.piles[card] = -pile - turned

    def _join_piles(self) -> None:
        lying = [card for card in self.piles if card.lying]
        corners = {card: card.solids[0].hull[:, :2] for card in lying}
        inner = {card: (c + (c.mean(axis=0) - c) * 2 * _RIM).astype(np.float32) for card, c in corners.items()}
        for one, other in combinations(lying, 2):
            apart = one.kind == other.kind and self.piles[one] != self.piles[other]
            if apart and cv2.intersectConvexConvex(inner[one], inner[other])[0] > 0:
                old, new = self.piles[other], self.piles[one]
                self.piles = {card: new if pile == old else pile for card, pile in self.piles.items()}

    def labels(self, in_front: Array) -> Array:
        """A row for each thing that shows enough: its class, and its box's middle and size as fractions."""
        self._join_piles()
        covers = [number for number, thing in enumerate(self.things) if thing.kind == "cover"]
        in_front[np.isin(in_front, covers) & (self.table.beyond_the_edge(*self.view.on_level(0)) > 0)] = -1
        groups: dict[object, list[int]] = {}
        for number in np.unique(in_front).tolist():
            if number >= 0 and (thing := self.things[number]).kind:
                groups.setdefault(self.piles.get(thing, thing), []).append(number)
        rows = []
        for numbers in groups.values():
            thing, shown = self.things[numbers[0]], np.isin(in_front, numbers).view(np.uint8)
            square = self.view.project(thing.solids[-1].anchor + np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)]))
            least = _LEAST_SHOWN[str(thing.kind)] * abs(np.linalg.det(square[1:] - square[0]))
            if cv2.countNonZero(shown) >= max(least, _FEWEST_PIXELS):
                x, y, width, height = np.array(cv2.boundingRect(shown)) / TABLE_SCENE_SIZE
                name = f"{thing.colour} chips" if thing.colour else str(thing.kind)
                rows.append((CLASSES.index(name), x + width / 2, y + height / 2, width, height))
        return np.array(rows, np.float32).reshape(-1, 5)


def compose_table(art: Art, seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, 3])
    builder = _SceneBuilder(rng, art)
    back = builder.new_back()
    if len(builder.free):
        builder.print_on_the_cloth()
        for _ in range(rng.poisson(0.15 + 0.6 * builder.room)):
            builder.things.append(rooms.belonging(rng, art, builder.deck, builder.place()))
        if rng.random() < 0.13:
            builder.things += rooms.banknotes(rng, art, builder.place())
        for _ in range(0 if rng.random() < 0.07 else 1 + rng.poisson(2.2 * builder.room**1.5)):
            back = builder.new_back() if rng.random() < 0.5 else back
            builder.deal(back)
        builder.add_chips(rng.poisson(0.3 + 0.5 * builder.room + 1.5 * (builder.card_width > _CARD_WIDTHS[2])))
        builder.add_buttons()
        builder.things += [drink(rng, builder.place()) for _ in range(rng.poisson(0.2 * builder.room))]
    for _ in range(rng.poisson(1.5) if len(builder.outside) else 0):
        builder.things.append(rooms.furnishing(rng, art, pick(rng, list(builder.outside))))
    for _ in range(pick(rng, [0, 0, 0, 1, 1, 1, 2])):
        builder.seat_someone(back)
    renderer = Renderer(builder.view, rooms.any_light(rng), empty_room(builder.table, builder.view))
    picture = renderer.picture(builder.things)
    return Scene(photograph(picture, rng, rng.uniform(4, 12), 0.35), builder.labels(renderer.in_front()))
