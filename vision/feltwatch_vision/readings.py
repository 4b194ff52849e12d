"""What is read in one picture: corner indices, and the cards that they make."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist
from statistics import median
from typing import Self

import numpy as np

from feltwatch_engine.cards import Card
from feltwatch_vision.letters import LETTERS, UNKNOWN
from feltwatch_vision.plane import OVERHEAD, Plane
from feltwatch_vision.types import Array

SURE = 0.9  # the confidence from which a card is acted on without asking
BEYOND_DOUBT = 0.98  # the confidence from which it is not read a second time

_DIAGONAL = 1.25  # card widths between opposite indices, on most decks
_SPANS_ACROSS = 6.5  # spans to a card's width; it is rougher, since a jumbo deck has about 4
_WORTH_NAMING = 0.5  # the confidence below which a card with no legible index is reported without a name


def spans(keypoints: Array) -> Array:
    """The distance from rank to suit, for N x (rank, suit) x (x, y). It is the unit of length on a card."""
    return np.asarray(np.linalg.norm(keypoints[..., 1, :] - keypoints[..., 0, :], axis=-1))


@dataclass(frozen=True)
class Surround:
    """What the surround network says of the area around an index.

    `on_card` is the probability that the index is on a card, and `stretch` is how the camera's view distorts it.
    `stretch_errors` are the expected errors of that stretch: along the index, and in shear.
    """

    on_card: float
    stretch: complex
    stretch_errors: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Index:
    """The rank and suit printed in one corner of a card.

    `keypoints` is (rank, suit) x (x, y), in pixels of `plane`. `probabilities` has one for each card of DECK, and
    `presence` is the probability that it is an index at all. One that is not `legible` is a placeholder in the corner
    of a card that was found by its outline. `letters` has a probability for each of LETTERS, if the reader gives them.
    """

    keypoints: Array
    presence: float
    probabilities: Array
    legible: bool = True
    plane: Plane = OVERHEAD
    surround: Surround | None = None
    letters: Array | None = None

    @cached_property
    def belief(self) -> float:
        """The probability that it is an index, and that its likeliest card is the right one."""
        return self.presence * float(self.probabilities.max())

    @cached_property
    def letter(self) -> str | None:
        return None if self.letters is None else LETTERS[self.letters.argmax()]

    @cached_property
    def pictured(self) -> Array:
        """The keypoints in the camera's own picture."""
        return self.plane.pictured(self.keypoints)

    def on(self, plane: Plane) -> "Index":
        return self if plane is self.plane else replace(self, keypoints=plane.flat(self.pictured), plane=plane)

    @cached_property
    def centre(self) -> Array:
        return np.asarray((self.keypoints[0] + self.keypoints[1]) / 2)

    @cached_property
    def span(self) -> float:
        return dist(*self.keypoints.tolist())

    @cached_property
    def down(self) -> Array:
        """The unit vector from rank to suit, which points along the card."""
        return np.asarray((self.keypoints[1] - self.keypoints[0]) / self.span)


@dataclass(frozen=True)
class CardReport:
    """A card as `read` prints it and a page shows it. `x` and `y` are fractions of the camera's picture."""

    card: str | None
    sure: bool
    confidence: float
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class SeenCard:
    """A face-up card. `guesses` are its likeliest names, best first; lengths are pixels of its plane."""

    guesses: tuple[Card, ...]
    confidence: float
    centre: Array
    corners: tuple[Index, ...]

    @property
    def card(self) -> Card:
        return self.guesses[0]

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def span(self) -> float:
        return self.corners[0].span

    @property
    def down(self) -> Array:
        return self.corners[0].down

    @cached_property
    def whole(self) -> bool:
        """Whether an index shows at each end of the card."""
        return any(corner.down @ self.down < 0 for corner in self.corners)

    @cached_property
    def disputed(self) -> bool:
        """Whether it is unsure because two corners are each sure of a different name, as when one is half covered."""
        names = {int(corner.probabilities.argmax()) for corner in self.corners if corner.probabilities.max() >= SURE}
        return not self.sure and len(names) > 1

    @property
    def plane(self) -> Plane:
        return self.corners[0].plane

    @property
    def pictured(self) -> Array:
        """Its centre in the camera's own picture."""
        return self.plane.pictured(self.centre)

    @cached_property
    def width(self) -> float:
        """Roughly how wide it is."""
        facing = (corner for corner in self.corners if corner.down @ self.down < 0)
        first = self.corners[0].centre
        diagonal = max((float(np.linalg.norm(corner.centre - first)) for corner in facing), default=None)
        return diagonal / _DIAGONAL if diagonal else _SPANS_ACROSS * self.span

    def on(self, plane: Plane) -> Self:
        if plane is self.plane:
            return self
        return replace(self, centre=plane.flat(self.pictured), corners=tuple(c.on(plane) for c in self.corners))

    def report(self, width: int, height: int) -> CardReport:
        x, y = (self.pictured / (width, height)).clip(0, 1).round(4).tolist()
        legible = self.corners[0].legible and self.corners[0].letter != UNKNOWN
        name = str(self.card) if legible or self.confidence > _WORTH_NAMING else None
        return CardReport(name, self.sure, round(self.confidence, 4), x, y)


def pictured_width(cards: Iterable[SeenCard]) -> float | None:
    """The median width of the sure cards, in the camera's pixels. Only whole cards count, if there are any."""
    sure = [card for card in cards if card.sure]
    widths = [
        card.width * float(np.sqrt(card.plane.pixels_at(card.centre).prod()))
        for card in [card for card in sure if card.whole] or sure
    ]
    return median(widths) if widths else None
