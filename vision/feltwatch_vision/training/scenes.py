"""Composes labelled training scenes. A scene depends only on the art, the seed and its number."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.layout.stretch import stretch_of
from feltwatch_vision.simulation.sprites import card_outline, lay, placement
from feltwatch_vision.training.art import Art
from feltwatch_vision.training.clutter import add_arm, random_back, random_table, scatter_chips
from feltwatch_vision.training.optics import photograph
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Mask, Picture

SCENE_SIZE = 256  # pixels a side: a few cards, and quick to train on
SPAN_RANGE = (7.5, 30.0)  # pixels: the sizes of index that the networks learn
NO_CARD = -1  # the label of a rank and suit that are printed on something else
_OVERSAMPLE = 1.5  # a card is drawn this much larger and shrunk, for smooth edges
# Points across a glyph, in fractions of it, that tell how much of it shows.
_PROBES = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 5) for y in np.linspace(-0.42, 0.42, 5)])


@dataclass(frozen=True)
class Scene:
    """One picture with its labels.

    `labels` has a row per index: rank x, y, suit x, y, `RandomDeck.label`, the share visible, and the two parts
    of the view's stretch. A rank and suit printed on something else have NO_CARD for their label.
    """

    jpeg: bytes
    labels: Array


class Canvas:
    """A scene being drawn. It keeps track of how much of each index later cards and props have hidden."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.cover: Mask = np.zeros(picture.shape[:2], np.uint8)
        self._rows: list[list[float]] = []
        self._probes: Array = np.zeros((0, 2, len(_PROBES), 2), int)
        self._visible: Array = np.zeros((0, 2, len(_PROBES)), bool)

    def note_cover(self) -> None:
        self._visible &= self.cover[self._probes[..., 1], self._probes[..., 0]] == 0
        self.cover[:] = 0

    def add_indices(self, card: int, boxes: Array, matrix: Array) -> None:
        centres = boxes[..., :2] @ matrix[:, :2].T + matrix[:, 2]
        probes = (boxes[:, :, None, :2] + _PROBES * boxes[:, :, None, 2:]) @ matrix[:, :2].T + matrix[:, 2]
        self._rows += [[*pair.ravel(), card] for pair in centres]
        self._visible = np.vstack([self._visible, ((probes >= 0) & (probes < SCENE_SIZE)).all(axis=-1)])
        self._probes = np.vstack([self._probes, probes.clip(0, SCENE_SIZE - 1).astype(int)])

    def labels(self, view: Array) -> Array:
        shares, stretch = self._visible.mean(axis=2), complex(stretch_of(view))
        stretches = np.full((len(shares), 2), (stretch.real, stretch.imag))
        rows = np.column_stack([np.array(self._rows).reshape(-1, 5), shares.min(axis=1), stretches])
        return np.asarray(rows[shares.max(axis=1) > 0.5], np.float32)


def foreshortening(rng: Generator, squash: float) -> Array:
    """A 2 x 2 map that squashes along a random direction."""
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]
    return np.asarray(turn.T @ np.diag([squash**0.6, squash**-0.4]) @ turn)


def viewpoint(rng: Generator) -> Array:
    return foreshortening(rng, rng.uniform(0.85, 1) if rng.random() < 0.62 else rng.uniform(0.48, 0.85))


def _group(rng: Generator, width: float, span: float) -> list[tuple[Array, float]]:
    """Centres and angles of a fan, a row or a column, with its first index somewhere in the scene."""
    kind = pick(rng, ["fan", "fan", "fan", "row", "column", "heap"])
    angle, corner = rng.uniform(0, 360), rng.uniform(0.05, 0.95, 2) * SCENE_SIZE
    step, twist = {
        "fan": ((rng.uniform(0.85 * span, max(2 * span, width * 0.5)), rng.normal(0, span * 0.2)), rng.uniform(0, 12)),
        "row": ((width * rng.uniform(1.0, 1.2), 0), 0),
        "column": ((0, span * rng.uniform(2.0, 3.2)), 0),
        "heap": ((width * 0.5, width * 0.3), rng.uniform(20, 170)),
    }[kind]
    poses = []
    for _ in range(rng.integers(3, 7) if kind == "fan" else rng.integers(1, 4)):
        turn = cv2.getRotationMatrix2D((0, 0), -angle, 1)[:, :2]
        poses.append((corner + turn @ (width * 0.42, width * 0.55), angle))
        corner = corner + turn @ (step + rng.normal(0, span * 0.1, 2))
        angle += twist + rng.normal(0, 2)
    return poses


def deal_onto(table: Canvas, rng: Generator, art: Art, deck: RandomDeck, view: Array, span: float) -> None:
    width = span / deck.span()
    drawn_width, shadow = min(330, round(width * _OVERSAMPLE)), rng.uniform(0.05, 0.5)
    if rng.random() < 0.3:
        scatter_chips(table.picture, table.cover, rng, width)
    for _ in range(0 if rng.random() < 0.03 else rng.integers(2, 5)):
        face_down = rng.random() < 0.1
        for centre, angle in _group(rng, width, span):
            card, face = deck.deal(drawn_width)
            sprite = random_back(rng, art, drawn_width) if face_down else face.picture
            size = (sprite.shape[1], sprite.shape[0])
            matrix = view @ placement(size, centre - SCENE_SIZE / 2, angle, width / drawn_width)
            matrix[:, 2] += SCENE_SIZE / 2
            sprite = cv2.convertScaleAbs(sprite, alpha=rng.uniform(0.92, 1.02))
            lay(table.picture, sprite, card_outline(*size), matrix, shadow, table.cover)
            table.note_cover()
            if not face_down:
                # Boxes are measured from pixel edges, and OpenCV maps pixel centres.
                table.add_indices(deck.label(card), face.indices - (0.5, 0.5, 0, 0), matrix)
    for prop, chance in ((scatter_chips, 0.15), (add_arm, 0.15)):
        if rng.random() < chance:
            prop(table.picture, table.cover, rng, width)
    table.note_cover()


def compose_scene(art: Art, seed: int, number: int, reshaped: bool = False) -> Scene:
    rng = np.random.default_rng([seed, number])
    table, deck, view = Canvas(random_table(rng, art, SCENE_SIZE)), RandomDeck(rng, art, reshaped), viewpoint(rng)
    span = float(np.exp(rng.uniform(*np.log(SPAN_RANGE))))
    deal_onto(table, rng, art, deck, view, span)
    return Scene(photograph(table.picture, rng, span), table.labels(view))
