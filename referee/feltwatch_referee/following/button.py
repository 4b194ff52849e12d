"""Weighs who has the button: by the puck, the order of the deal, who shuffled, the blinds and whose turn it was."""

from collections.abc import Collection, Sequence
from itertools import combinations, takewhile
from math import log as ln

from feltwatch_engine.hand.values import starting_at
from feltwatch_referee.following.chips import Bet
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.geometry import AT_ONCE, LYING
from feltwatch_vision.sightings import Sightings


def button_costs(
    deal: Deal, dealt: Collection[int], bets: Sequence[Bet], log: Sightings, constraints: Constraints
) -> dict[int, float]:
    """The cost of each of the seats that were `dealt` in having it. Empty if nothing was seen."""
    seats, end = [seat for seat in log.seats if seat in dealt], max(deal.first.values(), default=0)
    during = (s for s in log.seen if s.kind == "button" and s.lain >= AT_ONCE and s.end > end)
    puck = min(during, key=lambda sighting: max(sighting.since, end) - sighting.lain / 1000, default=None)
    first = {seat: time for seat, time in deal.first.items() if seat in dealt}
    away = {seat: min(abs(puck.at - log.seats[seat]), abs(puck.at - deal.homes[seat])) if puck else 1 for seat in seats}
    if not first or (puck is None and deal.dealer is None and end - min(first.values()) < LYING / 2):
        return {}
    due = next(seat for seat in starting_at(constraints.button or 0, [*log.seats]) if seat in seats)
    if puck:  # a dead button lies at an empty seat on the left of whoever acts last
        empty = takewhile(lambda seat: seat not in seats, starting_at(due, [*log.seats])[1:])
        away[due] = min([away[due], *(abs(puck.at - log.seats[seat]) for seat in empty)])
    is_whole = deal.round.is_whole if deal.round else 0
    blinds = {bet.seat for bet in bets if bet.time < end}

    def cost(button: int) -> float:
        in_turn = [*starting_at(button, seats)[1:], button]
        # The deck in the dealer's hand may have been taken for the first card.
        seen = [
            seat for seat in in_turn if seat in first and (seat != deal.dealer or first[seat] > min(first.values()))
        ]
        out_of_order = sum(first[earlier] > first[later] + LYING / 2 for earlier, later in combinations(seen, 2))
        total = costs.puck_farther * min(1.2, ln((away[button] + 0.5) / (min(away.values()) + 0.5)))
        total += costs.dealt_out_of_order * min(out_of_order, 2) + costs.button_jumped * (
            button != due and constraints.night.hands > 0
        )
        total += costs.dealt_first * (seen[-1:] == [button] and first[button] == min(first.values()))
        total += costs.begun_elsewhere * is_whole * (seen[0] != min(seen, key=first.__getitem__) if seen else 0)
        total += costs.dealt_by_another * (deal.dealer in seats and deal.dealer != button)
        return total + costs.blind_out_of_place * len(blinds - {*in_turn[:2]})

    return {seat: cost(seat) for seat in seats}
