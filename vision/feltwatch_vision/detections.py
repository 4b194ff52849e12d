"""What is detected in one picture: face-up and face-down cards, chips, the dealer button, and arms."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Point

Kind = Literal["backs", "faces", "button", "cover", "chips"]
KINDS: tuple[Kind, ...] = ("backs", "faces", "button", "cover", "chips")
CHIP_COLOURS = ("white", "red", "green", "blue", "black", "purple", "orange", "yellow", "pink", "brown", "grey")
CLASSES = (*KINDS[:-1], *(f"{colour} chips" for colour in CHIP_COLOURS))  # the table detector's, in order

# The least score at which a detection is trusted. A button's is high because a white chip looks like one, and a
# cover's is low because scores fall with a box's accuracy and an arm has no clear end.
_SURE: dict[Kind, float] = {"backs": 0.5, "faces": 0.5, "button": 0.6, "cover": 0.35, "chips": 0.5}
_SAME_BOX = 0.85  # of the larger of two boxes, which they must share to count as the same
AnyCard = TypeVar("AnyCard", bound=SeenCard, covariant=True)


@dataclass(frozen=True)
class Position:
    """The middle of a detection, as `read` prints it, in fractions of the camera's picture."""

    x: float
    y: float


@dataclass(frozen=True)
class Detection:
    """One box from the table detector. `box` is its left, top, right and bottom in the camera's picture.

    "backs" and "faces" are one or more overlapping cards, face down and face up. "chips" are a stack, or a run of one
    colour in it, and `colours` has the probability of each of CHIP_COLOURS. A "cover" is whatever hides the table.
    """

    kind: Kind
    box: tuple[float, float, float, float]
    confidence: float
    colours: tuple[float, ...] = ()

    @property
    def sure(self) -> bool:
        return self.confidence >= _SURE[self.kind]

    @property
    def colour(self) -> str | None:
        return CHIP_COLOURS[self.colours.index(max(self.colours))] if self.colours else None

    @property
    def middle(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def size(self) -> Point:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    @property
    def area(self) -> float:
        return self.size[0] * self.size[1]

    def report(self, width: int, height: int) -> Position:
        return Position(round(self.middle[0] / width, 4), round(self.middle[1] / height, 4))

    def is_nearly(self, other: "Detection") -> bool:
        """Whether the two have much the same box."""
        return self.shared_with(other) >= _SAME_BOX * max(self.area, other.area)

    def shared_with(self, other: "Detection") -> float:
        """The area that the two boxes have in common."""
        ours, theirs = self.box, other.box
        wide = min(ours[2], theirs[2]) - max(ours[0], theirs[0])
        return wide * max(min(ours[3], theirs[3]) - max(ours[1], theirs[1]), 0) if wide > 0 else 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Detections(Generic[AnyCard]):
    """Everything that was detected in a photo or a frame. Code that takes this needs to know of no network.

    `cards` lie face up on the table, and `raised` ones are held up or on a screen. `boxes` include low-scoring ones.
    """

    cards: list[AnyCard] = field(default_factory=list)
    raised: list[AnyCard] = field(default_factory=list)
    boxes: list[Detection] = field(default_factory=list)

    def sure(self, kind: Kind) -> list[Detection]:
        """The trusted boxes of one kind, with the highest score first."""
        return sorted((box for box in self.boxes if box.kind == kind and box.sure), key=lambda box: -box.confidence)
