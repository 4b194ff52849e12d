"""Weighs who has the button: by the puck, the order of the deal, who shuffled, the blinds and whose turn it was."""

from collections.abc import Collection, Sequence
from itertools import combinations, takewhile
from math import log as ln

from feltwatch_engine.hand.values import starting_at
from feltwatch_referee.following.chips import Bet
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.measures import AT_REST
from feltwatch_referee.following.piles import pucks
from feltwatch_vision.sightings import Sightings


def button_costs(
    deal: Deal, dealt: Collection[int], bets: Sequence[Bet], log: Sightings, constraints: Constraints
) -> dict[int, float]:
    """For each seat that was `dealt` in, the cost of its having the button. Empty if nothing was seen that says."""
    seats, end = [seat for seat in log.seats if seat in dealt], max(deal.first_card_at.values(), default=0)
    puck = min((s for s in pucks(log) if s.end > end), key=lambda s: max(s.since, end) - s.lain / 1000, default=None)
    first = {seat: time for seat, time in deal.first_card_at.items() if seat in dealt}
    away = {s: min(abs(puck.at - log.seats[s]), abs(puck.at - deal.positions[s])) if puck else 1 for s in seats}
    if not first or (puck is None and deal.dealer is None and end - min(first.values()) < AT_REST / 2):
        return {}
    due = next(seat for seat in starting_at(constraints.button or 0, [*log.seats]) if seat in seats)
    if puck:  # a dead button lies at an empty seat on the left of whoever acts last
        empty = takewhile(lambda seat: seat not in seats, starting_at(due, [*log.seats])[1:])
        away[due] = min([away[due], *(abs(puck.at - log.seats[seat]) for seat in empty)])
    completeness = deal.first_round.completeness if deal.first_round else 0
    blinds, began = {bet.seat for bet in bets if bet.time < end}, min(first.values())

    def cost_of(button: int) -> float:
        in_turn, has_jumped = [*starting_at(button, seats)[1:], button], button != due and constraints.earlier.hands > 0
        # The deck in the dealer's hand may have been taken for the first card.
        seen = [seat for seat in in_turn if seat in first and (seat != deal.dealer or first[seat] > began)]
        out_of_order = sum(first[earlier] > first[later] + AT_REST / 2 for earlier, later in combinations(seen, 2))
        cost = costs.puck_farther * min(1.2, ln((away[button] + 0.5) / (min(away.values()) + 0.5)))
        cost += costs.dealt_out_of_order * min(out_of_order, 2) + costs.button_jumped * has_jumped
        cost += costs.button_dealt_first * (seen[-1:] == [button] and first[button] == began)
        cost += costs.deal_began_elsewhere * completeness * (seen[0] != min(seen, key=first.__getitem__) if seen else 0)
        cost += costs.dealt_by_another * (deal.dealer in seats and deal.dealer != button)
        return cost + costs.blind_out_of_place * len(blinds - {*in_turn[:2]})

    return {seat: cost_of(seat) for seat in seats}
