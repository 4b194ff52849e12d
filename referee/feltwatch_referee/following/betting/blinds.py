"""Weighs who has the button by the chips that were put out before the deal, since the blinds are on its left."""

from collections.abc import Sequence

from feltwatch_engine.hand.values import starting_at
from feltwatch_referee.following.betting.arrivals import Arrival

_NO_BLIND = 5.0  # the most that it costs for such chips to be no blind: they may be a straddle, or change


def blind_costs(arrivals: Sequence[Arrival], seats: list[int], blinds: tuple[int, int]) -> dict[int, float]:
    """For each of the `seats`, which are clockwise, the cost of its having the button."""

    def misfit(arrival: Arrival, posting: Sequence[int]) -> float:
        near = dict(arrival.seats)
        owed = zip(posting, blinds, strict=False)
        each = (near[seat] + arrival.reading.cost_of(blind) for seat, blind in owed if seat in near)
        return min(_NO_BLIND, arrival.unexplained, *each)

    def cost_of(button: int) -> float:
        posting = starting_at(button, seats)[len(seats) > 2 :]  # heads up, the button posts the small blind
        return sum(misfit(arrival, posting) for arrival in arrivals if arrival.is_early)

    return {seat: cost_of(seat) for seat in seats}
