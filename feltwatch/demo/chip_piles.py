"""Where a simulated table's chips lie: in the players' stacks, in their bets, on their cards and in the pot."""

import cmath
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from math import inf, tau
from typing import Literal

import numpy as np

from feltwatch.demo.chip_set import Chips, ChipSet
from feltwatch.demo.dealer import Dealer
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.simulation.things import CHIP_RADIUS, CHIP_THICKNESS
from feltwatch_vision.stacks import Run

Role = Literal["stack", "bet", "pot", "guard", "winnings"]
Laying = Literal["by colour", "side by side", "overlapping", "mixed"]
Runs = tuple[Run, ...]  # from the top down

TALLEST = 20  # chips in one stack
_APART = 2.1 * CHIP_RADIUS  # card widths between the middles of stacks that nearly touch
_MOST_LOOSE = 7  # more chips than this are put out in stacks
_CLEARANCE = 0.95  # card widths from the middle of a card, the button or a drink


@dataclass(eq=False)
class Pile:
    """A stack or a loose chip, for as long as it lies still at `place`, in card widths from the table's middle.

    `seat` is whose it is, or 0 in the pot.
    """

    place: complex
    runs: Runs
    role: Role
    seat: int
    since: float
    until: float = inf
    props: list[Prop] = field(default_factory=list, repr=False)

    @property
    def count(self) -> int:
        return sum(run.count for run in self.runs)


def chips_in(piles: Collection[Pile]) -> Chips:
    return sum((Chips({run.colour: run.count}) for pile in piles for run in pile.runs), Chips())


class ChipPiles:
    """Lays chips on a dealer's film, clear of each other and of the cards, and keeps a record of every pile."""

    def __init__(self, dealer: Dealer, chip_set: ChipSet) -> None:
        self._dealer, self._film, self._rng, self._values = dealer, dealer.film, dealer.rng, chip_set.values
        self.record: list[Pile] = []
        self._lying: list[Pile] = []
        self._film.use_chips([*chip_set.values])

    def at(self, time: float) -> list[Pile]:
        """Those that lie still at that time, whether or not an arm hides them."""
        return [pile for pile in self.record if pile.since <= time < pile.until]

    def lying(self, role: Role, seat: int | None = None) -> list[Pile]:
        return [pile for pile in self._lying if pile.role == role and seat in (None, pile.seat)]

    def place_of(self, pose: Pose) -> complex:
        return complex(*self._film.in_the_room((pose.x, pose.y)))

    def pose_at(self, place: complex) -> Pose:
        return self._film.on_the_cloth(np.array([place.real, place.imag]))

    def _free_place(self, near: complex) -> complex:
        dealer, board = self._dealer, self.place_of(self._dealer.middle(BOARD_ZONE))
        poses = [pose for seat in self._film.chairs for pose in (dealer.middle(seat), dealer.button_place(seat))]
        taken = [*map(self.place_of, poses + [prop.pose for hand in dealer.hands.values() for prop in hand])]
        taken += [board + 1.17 * n for n in range(-2, 3)]
        taken += [complex(*thing.solids[0].anchor[:2]) for thing in self._film.fixtures]
        place, reach = near, 0.3
        while (
            any(abs(place - pile.place) < _APART for pile in self._lying)
            or any(abs(place - other) < _CLEARANCE for other in taken)
            or self._film.table.beyond_the_edge(np.array(place.real), np.array(place.imag)) > -1.2 * CHIP_RADIUS
        ):
            place, reach = near + cmath.rect(reach, self._rng.uniform(0, tau)), reach + 0.02
        return place

    def _rest(self, pile: Pile) -> Pile:
        self.record.append(pile)
        self._lying.append(pile)
        return pile

    def put(self, pile: Pile, carried: tuple[float, Pose] | None = None, height: float = 0) -> Pile:
        """Makes a pile appear, or has it `carried` from a place at a time."""
        for run in reversed(pile.runs):
            pile.props.append(prop := Prop(None, chips=(run.colour, run.count)))
            if carried:
                prop.put(carried[0], replace(carried[1], height=height))
            self._dealer.add(prop, replace(self.pose_at(pile.place), height=height), pile.since)
            height += run.count * CHIP_THICKNESS
        return self._rest(pile)

    def remove(self, piles: Collection[Pile], time: float) -> None:
        for pile in piles:
            self._lying.remove(pile)
            pile.until = time
            for prop in pile.props:
                prop.gone = time

    def _in_stacks(self, chips: Chips, is_mixed: bool = False) -> list[Runs]:
        runs = [Run(colour, chips[colour]) for colour in self._values if chips[colour]]
        if is_mixed and chips.total() <= TALLEST:
            return [tuple(runs)]
        return [(Run(r.colour, min(TALLEST, r.count - n)),) for r in runs[::-1] for n in range(0, r.count, TALLEST)]

    def lay(
        self,
        chips: Chips,
        laying: Laying,
        near: complex,
        owner: tuple[Role, int],
        time: float,
        carried: tuple[float, Pose] | None = None,
    ) -> None:
        if laying in ("by colour", "mixed") or chips.total() > _MOST_LOOSE:
            for runs in self._in_stacks(chips, laying == "mixed"):
                self.put(Pile(self._free_place(near), runs, *owner, time), carried)
            return
        place, heading = self._free_place(near), self._rng.uniform(0, tau)
        for n, colour in enumerate(chips.elements()):
            height = 0.5 * CHIP_THICKNESS * (n > 0 and laying == "overlapping")
            self.put(Pile(place, (Run(colour, 1),), *owner, time), carried, height)
            step = cmath.rect(self._rng.uniform(0.22, 0.42), heading + self._rng.gauss(0, 0.5))
            place = place + step if laying == "overlapping" else self._free_place(near)

    def restack(self, seat: int, chips: Chips, home: complex, time: float) -> None:
        """Makes a player's stacks hold these chips. One that has not changed is not touched."""
        wanted, vacated = self._in_stacks(chips), dict[str, complex]()
        for pile in self.lying("stack", seat):
            if pile.runs in wanted:
                wanted.remove(pile.runs)
            else:
                self.remove([pile], time)
                vacated[pile.runs[0].colour] = pile.place
        for runs in sorted(wanted, key=lambda runs: runs[0].colour not in vacated):
            place = vacated.pop(runs[0].colour, None) or self._free_place(home)
            self.put(Pile(place, runs, "stack", seat, time))

    def slide(self, piles: Sequence[Pile], to: complex, owner: tuple[Role, int], by: int = 0) -> None:
        """The arm of the seat `by`, or the dealer's, moves the piles together."""
        arrives, leaves = self._dealer.reach(self.pose_at(piles[0].place), by, 0.5, then=self.pose_at(to))
        for pile in piles:
            self._lying.remove(pile)
            pile.until = arrives
        for pile in piles:
            place, lift = self._free_place(to), pile.props[0].pose.height
            for prop in pile.props:
                prop.move(arrives, leaves, replace(self.pose_at(place), height=prop.pose.height - lift))
            self._rest(Pile(place, pile.runs, *owner, leaves, props=pile.props))
