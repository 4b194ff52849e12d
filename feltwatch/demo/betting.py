"""Simulated chips: the players' stacks, their bets, and the pot that is pushed to a winner."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from feltwatch.demo.dealer import Dealer
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.simulation.film import CHIPS
from feltwatch_vision.simulation.props import Pose, Prop

_TO_THE_LEFT = 3.4  # card widths from a player to their chips
_STACKS = ((0.33, 0.5), (-0.33, 0.55), (0.0, 1.1))  # card widths along the table's edge, and in from it


class Betting:
    """Moves chips at a table where people are seated. No amount means anything, and no stack runs out."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer, self._pot, self._homes = dealer, list[Prop](), dict[int, Pose]()
        film = dealer.film
        for seat, chair in film.chairs.items():
            beside = np.array([-chair.forward[1], chair.forward[0]])
            edge, inward = film.table.edge_toward(chair.place - _TO_THE_LEFT * beside)
            for colour, (along, ahead) in zip(CHIPS, _STACKS, strict=False):
                self._homes[seat] = film.on_the_cloth(edge + along * np.array([-inward[1], inward[0]]) + ahead * inward)
                self._put((colour, dealer.rng.randint(4, 14)), self._homes[seat], 0)

    def _put(self, chips: tuple[str, int], pose: Pose, time: float) -> Prop:
        self._dealer.film.props.append(prop := Prop(None, chips=chips))
        prop.put(time, pose)
        return prop

    def _slide(self, stacks: list[Prop], to: Pose, seat: int = 0) -> None:
        dealer, spread = self._dealer, 0.4 * self._dealer.film.card_width
        arrives, leaves = dealer.reach(stacks[0].pose, seat, 0.4, then=to)
        for stack in stacks:
            stack.move(arrives, leaves, replace(to, x=dealer.rng.gauss(to.x, spread), y=dealer.rng.gauss(to.y, spread)))

    def round(self, seats: Iterable[int]) -> None:
        """Each puts out the same bet, and the dealer draws them into the pot."""
        dealer, bets = self._dealer, []
        chips = (dealer.rng.choice(CHIPS[: len(_STACKS)]), dealer.rng.randint(1, 5))
        for seat in seats:
            place = dealer.toward_middle(seat, 1.6, -0.8)
            arrives, leaves = dealer.reach(self._homes[seat], seat, 0.4, then=place)
            bets.append(self._put(chips, self._homes[seat], arrives))
            bets[-1].move(arrives, leaves, place)
            dealer.now -= 0.4
        dealer.wait(0.8)
        board = dealer.middle(BOARD_ZONE)
        self._slide(bets, replace(board, x=board.x - dealer.muck_side * 4.4 * dealer.film.card_width))
        self._pot += bets

    def pay(self, seat: int) -> None:
        if self._pot:
            self._slide(self._pot, self._homes[seat], seat)
        for stack in self._pot:
            stack.gone = self._dealer.now
        self._pot = []
