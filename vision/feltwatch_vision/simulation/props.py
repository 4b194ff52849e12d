"""What moves in a film, and where it is at any moment."""

from bisect import bisect_right
from dataclasses import dataclass, field

from feltwatch_engine.cards import Card


@dataclass(frozen=True)
class Pose:
    """A prop's position and angle. A held card has a `height`, in card widths, and is raised by `tilt` degrees."""

    x: float
    y: float
    angle: float = 0.0
    face_up: bool = True
    height: float = 0.0
    tilt: float = 0.0


@dataclass(eq=False)
class Prop:
    """Something that moves: a card, the dealer button, a `packet` of so many cards, `chips`, or an arm from a `seat`.

    It glides between its poses, and exists from the first of them until `gone`.
    """

    card: Card | None
    seat: int = 0
    is_button: bool = False
    packet: int = 0
    chips: tuple[str, int] | None = None  # their colour and their number
    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)
    lifts: list[float] = field(default_factory=list)  # for each pose, when the prop was last put on top of the others
    gone: float = float("inf")

    @property
    def is_arm(self) -> bool:
        return not (self.card or self.is_button or self.packet or self.chips)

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
        """Its pose, and when it was last put on top, which orders a pile. None if it does not exist then."""
        n = bisect_right(self.times, time) - 1
        if n < 0 or time >= self.gone:
            return None
        if n == len(self.times) - 1:
            return self.poses[n], self.lifts[n]
        start, end = self.poses[n : n + 2]
        share = (time - self.times[n]) / (self.times[n + 1] - self.times[n])
        share *= share * (3 - 2 * share)
        ends = ((pose.x, pose.y, pose.angle, pose.height, pose.tilt) for pose in (start, end))
        x, y, angle, height, tilt = (a + (b - a) * share for a, b in zip(*ends, strict=True))
        return Pose(x, y, angle, end.face_up if share > 0.5 else start.face_up, height, tilt), self.lifts[n]
