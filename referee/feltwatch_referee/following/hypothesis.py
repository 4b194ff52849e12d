"""One whole account of a hand: its board, its tabled hands, how each seat stands, and who has won."""

from fractions import Fraction
from math import inf
from typing import Literal, NamedTuple

from feltwatch_referee.following.play import Play
from feltwatch_referee.following.seat_evidence import Fate
from feltwatch_referee.following.showing import Showing

_SOME_PLAY = 16.0  # seconds from the first round, by which people have settled into how they keep their cards
_TAKEN_UP = 4.0  # seconds from lifting a hand to tabling it
Shares = frozenset[tuple[int, Fraction]]
Result = Shares | Literal["misdeal"] | None  # None while nobody is known to have won
Fates = dict[int, list[Fate]]  # for each seat, the ways in which it may stand, with the one that is taken first


class Hypothesis(NamedTuple):
    """One account of all the sightings. With a `last_live` seat, the board's cards after `won` are a rabbit hunt.

    The pot of a showdown was `paid` to that seat, if it was seen to go.
    """

    cost: float
    play: Play
    result: Result
    fates: Fates
    tabled: dict[int, Showing]
    last_live: int | None = None
    won: float = inf
    paid: int | None = None

    @property
    def cost_of_the_seats(self) -> float:
        """The part of its cost by which the seats stand otherwise than they best might."""
        return total_cost(self.fates) - self.play.least_for_the_seats

    @property
    def kept_in_sight(self) -> dict[int, bool]:
        """For each hand that was tabled after some play, whether its backs had been in sight until then."""
        late = {seat: hand for seat, hand in self.tabled.items() if hand.began > self.play.deal.end + _SOME_PLAY}
        return {
            seat: self.play.seats[seat].last_seen > hand.began - _TAKEN_UP
            for seat, hand in late.items()
            if seat != self.play.deal.dealer
        }

    def seats(self, *states: str) -> list[int]:
        return [seat for seat, fates in self.fates.items() if fates[0].state in states]


def total_cost(fates: Fates) -> float:
    return sum(ways[0].cost for ways in fates.values())
