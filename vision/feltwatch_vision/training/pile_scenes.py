"""Composes the pile detector's scenes: cards face down and face up, the dealer button, and what else a table holds."""

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.readings import SHAPE_KINDS
from feltwatch_vision.simulation.props import card_outline, draw_arm, lay, placement
from feltwatch_vision.training import table_things
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.back_designs import design_back
from feltwatch_vision.training.clutter import SKINS, crop_of, random_table, smooth_noise
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.scenes import Scene, viewpoint
from feltwatch_vision.training.styles import RandomDeck, any_colour, pick
from feltwatch_vision.training.table_things import Sprite
from feltwatch_vision.types import Array, Picture

PILE_SCENE_SIZE = 192  # pixels a side
_BACKS, _FACES, _BUTTON, _OTHER = range(len(SHAPE_KINDS) + 1)
_CARD_WIDTHS = (20.0, 56.0)  # pixels: the sizes of card that the network learns
_LEAST_SHOWN = (0.3, 0.4, 0.2)  # by class, square card widths that must show for a label
_RIM = 0.07  # card widths
Pose = tuple[Array, float]  # a middle, in card widths from the group's, and an angle in degrees


class _Table:
    """A scene being drawn. Cards of one class that overlap are one pile, and its box is what shows of it."""

    def __init__(self, rng: Generator, picture: Picture, card_width: float) -> None:
        self.picture, self.card_width = picture, card_width
        self._view, self._shadow = viewpoint(rng), max(0, rng.uniform(-0.1, 0.5))
        self._laid = np.zeros((_OTHER + 1, *picture.shape[:2]), np.uint8)  # less their rims, so that touching is no tie
        self._rim = np.ones((2 * round(card_width * _RIM) + 1,) * 2, np.uint8)
        self._on_top = np.full(picture.shape[:2], _OTHER, np.uint8)

    def lay(self, kind: int, sprite: Sprite, wide: float, centre: Array, degrees: float) -> None:
        """Lays a sprite `wide` card widths across, at `centre`, in pixels."""
        picture, outline = sprite
        shrink = 1.3 * wide * self.card_width / picture.shape[1]
        if shrink < 0.9:
            size = (max(2, round(picture.shape[1] * shrink)), max(2, round(picture.shape[0] * shrink)))
            picture, outline = (cv2.resize(part, size, interpolation=cv2.INTER_AREA) for part in sprite)
        scale = wide * self.card_width / picture.shape[1]
        matrix = self._view @ placement(outline.shape[::-1], centre - PILE_SCENE_SIZE / 2, degrees, scale)
        matrix[:, 2] += PILE_SCENE_SIZE / 2
        cover = np.zeros_like(self._on_top)
        lay(self.picture, picture, outline, matrix, self._shadow, cover)
        self._laid[kind] |= cv2.erode(cover, self._rim)
        self._on_top[cover > 0] = kind

    def smear(self, before: Picture, rng: Generator) -> None:
        """Blurs what was laid since `before`, as if it were moving."""
        reach = max(2, round(self.card_width * rng.uniform(0.05, 0.3)))
        streak, turn = np.zeros((2 * reach + 1,) * 2, np.float32), rng.uniform(0, np.pi)
        for step in np.linspace(-reach, reach, pick(rng, [2, 3, 12, 12])):
            streak[reach + round(step * np.sin(turn)), reach + round(step * np.cos(turn))] += 1
        change = cv2.filter2D(self.picture.astype(np.float32) - before, -1, streak / streak.sum())
        self.picture[:] = np.clip(before + change, 0, 255)

    def labels(self) -> Array:
        """A row for each pile or button: its class, and its box's middle and size in fractions of the scene."""
        rows = []
        for kind, least in enumerate(_LEAST_SHOWN):
            count, piles = cv2.connectedComponents(self._laid[kind], connectivity=4)
            for pile in range(1, count):
                shown = cv2.dilate((piles == pile).astype(np.uint8), self._rim) & (self._on_top == kind)
                if shown.sum() >= least * self.card_width**2:
                    x, y, width, height = np.array(cv2.boundingRect(shown)) / PILE_SCENE_SIZE
                    rows.append((kind, x + width / 2, y + height / 2, width, height))
        return np.array(rows, np.float32).reshape(-1, 5)


def _cloth(rng: Generator, art: Art, card_width: float) -> Picture:
    table = random_table(rng, art, PILE_SCENE_SIZE)
    if rng.random() < 0.15:  # wood
        grain = smooth_noise(rng, PILE_SCENE_SIZE, int(rng.integers(2, 7)), int(rng.integers(30, 150)))
        grain = (grain.T if rng.random() < 0.5 else grain)[..., None] * rng.uniform(0.03, 0.15)
        wood = np.array([rng.uniform(0.3, 0.75), rng.uniform(0.62, 0.85), 1]) * rng.uniform(80, 215)
        table = np.clip(wood * (1 + grain), 0, 255).astype(np.uint8, order="C")
    elif art.photos and rng.random() < 0.2:
        share = rng.uniform(0.4, 1)
        photo = crop_of(pick(rng, art.photos), rng, PILE_SCENE_SIZE, PILE_SCENE_SIZE)
        table = cv2.addWeighted(photo, share, table, 1 - share, 0)
    if rng.random() < 0.3:  # the table's edge, and a rail, a floor or a mat beyond it
        beyond = smooth_noise(rng, PILE_SCENE_SIZE, 2) > rng.uniform(0, 0.8)
        table[beyond] = random_table(rng, art, PILE_SCENE_SIZE)[beyond]
    if rng.random() < 0.15:  # boxes printed where the board goes
        start, angle, ink = rng.uniform(0, PILE_SCENE_SIZE, 2), rng.uniform(0, 360), any_colour(rng, 60, 255)
        along, size = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]), rng.uniform(1, 1.25)
        for n in range(-2, 3):
            centre, sides = start + along * n * card_width * size * 1.15, np.array([1, 1.4]) * card_width * size
            corners = cv2.boxPoints((tuple(centre), tuple(sides), angle)).round().astype(np.int32)
            cv2.polylines(table, [corners], True, ink, 1 + int(card_width > 45), cv2.LINE_AA)
    return table


def _poses(rng: Generator, face_down: bool) -> list[Pose]:
    kinds = ["one", "one", "loose", "fan", "fan", "row", "grid", "column"]
    kind = pick(rng, kinds + ["stack", "loose", "loose", "muck"] * face_down)
    if kind == "one":
        return [(np.zeros(2), 0)]
    if kind == "grid":
        steps = rng.uniform(1.03, 1.25, 2) * (1, 1.5)
        return [((np.array(cell) - (1, 0.5)) * steps, rng.normal(0, 1.5)) for cell in np.ndindex(3, 2)]
    if kind == "stack":
        lean = rng.normal(0, 0.012, 2)
        return [(lean * n + rng.normal(0, 0.008, 2), rng.normal(0, 1.2)) for n in range(rng.integers(2, 10))]
    if kind in ("loose", "muck"):
        count = int(rng.integers(2, 6) if kind == "loose" else rng.integers(4, 14))
        spread, twist = (0.2, 20.0) if kind == "loose" else (0.42, 90.0)
        spread, twist = spread * rng.uniform(0.3, 1.3), twist * rng.uniform(0.2, 1.5)
        return [(rng.normal(0, spread, 2), rng.normal(0, twist)) for _ in range(count)]
    step, twist = {
        "fan": ((rng.uniform(0.15, 0.75), rng.normal(0, 0.05)), rng.uniform(0, 10)),
        "row": ((rng.uniform(1.02, 1.4), 0), 0),
        "column": ((0, rng.uniform(0.1, 0.45)), 0),
    }[kind]
    count = int(rng.integers(2, 6))
    return [(np.array(step) * (n - count / 2), twist * (n - count / 2) + rng.normal(0, 1.5)) for n in range(count)]


def _deal(table: _Table, rng: Generator, deck: RandomDeck, back: Picture, centre: Array) -> None:
    face_down, angle = rng.random() < 0.58, rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4)
    poses, turn = _poses(rng, face_down), cv2.getRotationMatrix2D((0, 0), -float(angle), 1)[:, :2]
    turned_up = int(rng.integers(1, 3)) if rng.random() < 0.12 else 0  # on the muck, or in a game of patience
    for n, (offset, twist) in enumerate(poses):
        down = face_down and n < len(poses) - turned_up
        picture = back if down else deck.deal(max(56, round(table.card_width * 1.3)))[1].picture
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.92, 1.03))
        sprite = (picture, card_outline(*picture.shape[1::-1]))
        table.lay(_BACKS if down else _FACES, sprite, 1, centre + turn @ offset * table.card_width, angle + twist)


def _stack_chips(table: _Table, rng: Generator, centre: Array) -> None:
    wide = rng.uniform(0.5, 0.72) if rng.random() < 0.65 else rng.uniform(0.72, 1.3)  # a close-up has no card for scale
    lean, spread = rng.normal(0, 0.07 * wide, 2), rng.uniform(0.3, 0.9) * wide
    sprite = table_things.chip(rng)
    for _ in range(rng.integers(1, 8)):
        sprite, foot = table_things.chip(rng) if rng.random() < 0.5 else sprite, rng.normal(0, spread, 2)
        for n in range(pick(rng, [1, 1, 1, 3, 7, 12])):
            table.lay(_OTHER, sprite, wide, centre + (foot + lean * n) * table.card_width, rng.uniform(0, 360))


def _lay_money(table: _Table, rng: Generator, art: Art, centre: Array) -> None:
    wide, angle = rng.uniform(1.2, 3), 90 * rng.integers(4) + rng.normal(0, pick(rng, [3, 40]))
    turn = cv2.getRotationMatrix2D((0, 0), -float(angle), 1)[:, :2]
    for cell in np.ndindex(*rng.integers(1, (3, 4))):
        spot = centre + turn @ ((np.array(cell) - 0.5) * (1.06, 0.64)) * wide * table.card_width
        table.lay(_OTHER, table_things.money(rng, art), wide, spot, angle + rng.normal(0, 3))


def _reach(table: _Table, rng: Generator, target: Array) -> None:
    """An arm, or something as unlike one as a sleeve or a glove can be, with its fingers near the target."""
    arm, outline = draw_arm(40, 240, pick(rng, [*SKINS, any_colour(rng)]), any_colour(rng))
    if rng.random() < 0.5:
        folds = smooth_noise(rng, 240, int(rng.integers(3, 60)))[:, :80, None] * rng.uniform(5, 40)
        arm = np.clip(arm + folds, 0, 255).astype(np.uint8)
    if rng.random() < 0.3:
        outline = cv2.dilate(outline, np.ones((9, 9), np.uint8))
    angle, wide = rng.uniform(0, 360), rng.uniform(1.7, 3)
    backwards = np.array([-np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    centre = target + (backwards * wide * rng.uniform(1.1, 1.7) + rng.normal(0, 0.3, 2)) * table.card_width
    table.lay(_OTHER, (arm, outline), wide, centre, angle)


def compose_piles(art: Art, seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number, len(SHAPE_KINDS)])
    card_width = float(np.exp(rng.uniform(*np.log(_CARD_WIDTHS))))
    table, deck = _Table(rng, _cloth(rng, art, card_width), card_width), RandomDeck(rng, art, remoulded=False)
    room = PILE_SCENE_SIZE / card_width / 5  # about 1 at a middling size
    taken: list[Array] = []
    cloth = tuple(np.median(table.picture[::8, ::8], axis=(0, 1)).tolist())

    def place() -> Array:
        """Mostly clear of the rest."""
        tries = rng.uniform(0.04, 0.96, (3, 2)) * PILE_SCENE_SIZE
        taken.append(max(tries, key=lambda spot: min((np.hypot(*(spot - other)) for other in taken), default=0)))
        return taken[-1]

    for _ in range(rng.poisson(0.7 * room)):
        table.lay(_OTHER, *table_things.belonging(rng, art, deck), place(), rng.uniform(0, 360))
    if rng.random() < 0.2:
        _lay_money(table, rng, art, place())

    def new_back() -> Picture:
        return design_back(rng, art, rng.uniform(1.38, 1.56), cloth if rng.random() < 0.22 else None)

    back = new_back()
    for _ in range(0 if rng.random() < 0.04 else 1 + rng.poisson(1.9 * room**1.5)):
        back = new_back() if rng.random() < 0.4 else back
        before = table.picture.copy()
        _deal(table, rng, deck, back, place())
        if rng.random() < 0.1:
            table.smear(before, rng)
    cards = list(taken) or [place()]
    for _ in range(rng.poisson(0.8 * room)):
        _stack_chips(table, rng, place())
    for kind, draw in ((_OTHER, table_things.other_button), (_BUTTON, table_things.dealer_button)):
        if rng.random() < 0.4:
            table.lay(kind, draw(rng, art), rng.uniform(0.68, 1.25), place(), rng.uniform(0, 360))
    for _ in range(rng.poisson(0.5)):
        _reach(table, rng, pick(rng, cards))
    return Scene(photograph(table.picture, rng, rng.uniform(5, 13)), table.labels())
