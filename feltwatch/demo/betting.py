"""Simulated chips: the players' stacks, their bets, and the pot that is pushed to a winner."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from feltwatch.demo.dealer import Dealer
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.simulation.film import CHIPS
from feltwatch_vision.simulation.props import Pose, Prop

_TO_THE_LEFT = 3.0  # card widths from a player to their chips
_STACK_OFFSETS = ((0.33, 0.5), (-0.33, 0.55), (0.0, 1.1))  # card widths along the table's edge, and in from it


class Betting:
    """Moves chips at a table where people are seated. No amount means anything, and no stack runs out.

    The pot lies `pot_at` card widths from the board's middle. A fraction of the bets is `splashed` straight into it.
    The person in the chair that `only_deals` has no chips.
    """

    def __init__(self, dealer: Dealer, pot_at: complex = 4.4, splashed: float = 0.0, only_deals: int = 0) -> None:
        self._dealer, self._pot_at, self._splashed = dealer, pot_at, splashed
        self._pot, self._bets, self._stacks = list[Prop](), list[Prop](), dict[int, Pose]()
        film = dealer.film
        for seat, chair in film.chairs.items():
            beside = np.array([-chair.forward[1], chair.forward[0]])
            edge, inward = film.table.edge_toward(chair.place - _TO_THE_LEFT * beside)
            sideways = np.array([-inward[1], inward[0]])
            for colour, (along, ahead) in zip(CHIPS, _STACK_OFFSETS, strict=False):
                self._stacks[seat] = film.on_the_cloth(edge + along * sideways + ahead * inward)
                stack = dealer.add(Prop(None, chips=(colour, dealer.rng.randint(4, 14))), self._stacks[seat], 0)
                stack.gone = 0 if seat == only_deals else stack.gone

    def _slide(self, stacks: Sequence[Prop], to: Pose, seat: int = 0) -> None:
        arrives, leaves = self._dealer.reach(stacks[0].pose, seat, 0.5, then=to)
        for stack in stacks:
            stack.move(arrives, leaves, self._dealer.near(to, 0.4, 0))

    @property
    def _middle_of_the_pot(self) -> Pose:
        board, step = self._dealer.middle(BOARD_ZONE), self._pot_at * self._dealer.film.card_width
        return replace(board, x=board.x - self._dealer.muck_side * step.real, y=board.y + step.imag)

    def post(self, seats: Sequence[int]) -> None:
        """Puts out the blinds, unless they are still out after a misdeal."""
        for seat in () if self._bets or self._pot else seats:
            self.bet(seat)

    def bet(self, seat: int) -> None:
        dealer, rng = self._dealer, self._dealer.rng
        place = dealer.toward_middle(seat, rng.uniform(0.8, 2.4), rng.choice((-1, -1, 1)) * rng.uniform(0.5, 1.5))
        if splashed := (bool(self._pot) or self._splashed == 1) and rng.random() < self._splashed:
            place = dealer.near(self._middle_of_the_pot, 0.5, 0)
        arrives, leaves = dealer.reach(self._stacks[seat], seat, 0.4, then=place)
        chips = Prop(None, chips=(rng.choice(CHIPS[: len(_STACK_OFFSETS)]), rng.randint(1, 5)))
        dealer.add(chips, self._stacks[seat], arrives).move(arrives, leaves, place)
        (self._pot if splashed else self._bets).append(chips)

    def gather(self) -> None:
        """The dealer draws the bets into the pot, a few at a time."""
        self._dealer.wait(0.6)
        while self._bets:
            count = self._dealer.rng.randint(1, 4)
            self._slide(self._bets[:count], self._middle_of_the_pot)
            self._pot, self._bets = self._pot + self._bets[:count], self._bets[count:]

    def pay(self, seats: Sequence[int], pushed: bool = False) -> None:
        """Each seat takes a share of the pot and the bets, or has it `pushed` to them by the dealer."""
        out, dealer = self._pot + self._bets, self._dealer
        for n, seat in enumerate(seats):
            if share := out[n :: len(seats)]:
                place = dealer.rng.choice((self._stacks[seat], dealer.toward_middle(seat, 0.3, -1.6)))
                self._slide(share, dealer.near(place, 0.5, 0), 0 if pushed else seat)
                stacked = dealer.now + dealer.rng.choice((0, 1, 3))
                for stack in share:
                    stack.gone = stacked
        self._pot, self._bets = [], []
