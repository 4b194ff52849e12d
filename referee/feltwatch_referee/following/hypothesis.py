"""One complete explanation of a hand: its board, its tabled hands, what became of each seat, and who has won."""

from fractions import Fraction
from math import inf
from typing import Literal, NamedTuple

from feltwatch_referee.following.play import Play
from feltwatch_referee.following.seat_evidence import Outcome
from feltwatch_referee.following.shown_hand import ShownHand

_SETTLED_IN = 16.0  # seconds after the first round, by which people keep their cards as they usually do
_LIFTING = 4.0  # seconds from lifting a hand to tabling it
Shares = frozenset[tuple[int, Fraction]]  # each winning seat, with its share of the pot
Outcomes = dict[int, list[Outcome]]  # for each seat, the outcome that is chosen, and then any alternatives to it


class Hypothesis(NamedTuple):
    """One explanation of all the sightings. In a fold-out, board cards that came after the win are a rabbit hunt."""

    cost: float
    play: Play
    result: Shares | Literal["misdeal"] | None  # None while nobody is known to have won
    outcomes: Outcomes
    tabled: dict[int, ShownHand]
    uncontested: int | None = None  # the winner of a fold-out
    won_at: float = inf  # the time of its last fold
    paid_to: int | None = None  # the seat that was seen to get the pot of a showdown

    @property
    def winners(self) -> set[int]:
        return {seat for seat, _ in self.result} if isinstance(self.result, frozenset) else set()

    @property
    def kept_in_sight(self) -> dict[int, bool]:
        """For each hand that was tabled well after the deal, whether its backs had been in sight until then."""
        deal, seats = self.play.deal, self.play.seats
        late = ((seat, hand) for seat, hand in self.tabled.items() if hand.first_up > deal.round_end + _SETTLED_IN)
        return {seat: seats[seat].last_seen > hand.first_up - _LIFTING for seat, hand in late if seat != deal.dealer}

    def seats(self, *states: str) -> list[int]:
        return [seat for seat, outcomes in self.outcomes.items() if outcomes[0].state in states]


def total_cost(outcomes: Outcomes) -> float:
    return sum(own[0].cost for own in outcomes.values())
